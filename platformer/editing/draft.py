"""A level that is being edited: its text, the steps that can be undone, and its file."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Final

from platformer import paths
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import find
from platformer.content.errors import BadInput, Problem
from platformer.content.files import TextFile, is_file, read_text, shown, write_atomically
from platformer.content.folders import LEVELS, is_yaml
from platformer.content.levels.kinds import is_test
from platformer.content.load import LoadedLevel, Options, load_level
from platformer.content.project import demo_project
from platformer.content.watcher import Watcher
from platformer.editing.level_text import LevelText
from platformer.editing.merging import Conflict, merged
from platformer.editing.objects import forget_guard

NEW_LEVEL: Final = (
    "grid: |\n" + f"  {'.' * 32}\n" * 11 + f"  ..P{'.' * 26}G..\n" + f"  {'#' * 32}\n" * 2
)
_MAY_NAME_ENEMIES: Final = re.compile(r"guards\W|[^\W\d]-\d", re.IGNORECASE)
_UNDO_CHARACTERS: Final = 50_000_000  # in all the steps that are kept


class ChangedMeanwhile(BadInput):
    """The file has an edit of someone else's that cannot be joined with the draft's."""


class Draft:
    def __init__(self, path: Path, options: Options, folder: Path | None = None) -> None:
        """A file that does not exist is a new level. A shipped one is saved under `folder`.

        Raises BadInput if the level cannot be read, or is a map.
        """
        self.path, self._options, self._folder = path.resolve(), options, folder or Path.cwd()
        self.is_new = not is_file(path)
        if not self.is_new and is_yaml(path) and is_test(parse_file(path)):
            raise BadInput(Problem(shown(path), "this is a test: edit it as text"))
        if not (self.is_new and is_yaml(path)):
            _refuse_map(load_level(path, options))
        self._file = TextFile(NEW_LEVEL, "utf_8") if self.is_new else read_text(path)
        self.is_shipped = not self.is_new and _is_shipped(self.path)
        self.level = self._saved = LevelText(self._file.text)
        self._undo: list[LevelText] = []
        self._redo: list[LevelText] = []
        self.loaded = self._load(self.level)
        self._watcher = Watcher()
        self._watched: LoadedLevel | None = None

    @property
    def is_changed(self) -> bool:
        return self.level.text != self._saved.text

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def files_changed(self, seconds: float) -> bool:
        """Let time pass. True once for each change to a file that the level is read from."""
        if self._watched is not self.loaded:
            self._watched = self.loaded
            self._watcher.watch(self.loaded.files, self.loaded.read_at)
        return bool(self._watcher.changed(seconds))

    def change(self, level: LevelText, *, same_step: bool = False) -> None:
        """With `same_step`, it replaces the last change, so a drag is one undo. Raises BadInput."""
        before = self._undo[-1] if same_step else self.level
        level = self._with_guards_kept(before, level)
        self.loaded, self.level = self._load(level), level
        if level.text == before.text:
            del self._undo[len(self._undo) - same_step :]
        elif not same_step:
            self._undo.append(before.rewritten(before.text))  # without what it has parsed
            self._redo.clear()
            del self._undo[: -1 - _UNDO_CHARACTERS // len(level.text)]

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def _step(self, source: list[LevelText], other: list[LevelText]) -> None:
        if source:
            self.loaded = self._load(source[-1])
            other.append(self.level)
            self.level = source.pop()

    def take_in_file(self) -> bool:
        """Read the files again. True if the level's own has changed. Raises BadInput.

        Its change is made to every step, so that no undo takes it out again.
        """
        file = read_text(self.path) if is_file(self.path) else self._file
        if file.text == self._saved.text:
            self.loaded = self._load(self.level)
            return False
        theirs = self._saved.rewritten(file.text)
        try:
            _refuse_map(self._load(theirs))
            level = merged(self._saved, self.level, theirs)
            self.loaded, self.level = self._load(level), level
        except (BadInput, Conflict) as error:
            why = error.problems[0] if isinstance(error, BadInput) else "it changes what you have"
            cause = f"{self.path.name} was edited elsewhere, and that cannot be taken in: {why}"
            raise ChangedMeanwhile(Problem("", cause)) from None
        for steps in (self._undo, self._redo):
            _merge_into(steps, self._saved, theirs)
        self._file, self._saved, self.is_new = file, theirs, False
        self.loaded = replace(self.loaded, unsaved_text=level.text if self.is_changed else None)
        return True

    def drop_changes(self) -> None:
        """Go back to the file as it is now. Raises BadInput if that cannot be read."""
        self.level, self._undo, self._redo = self._saved, [], []
        self.take_in_file()

    def save(self) -> Path:
        """Raises BadInput, and ChangedMeanwhile rather than write over an edit."""
        if self.is_shipped:
            folder = self._folder / LEVELS
            in_checkout = folder.resolve() == paths.SHIPPED_LEVELS
            return self.save_copy(self._folder if in_checkout else folder)
        self.take_in_file()
        return self._write(self.path)

    def save_copy(self, folder: Path | None = None) -> Path:
        """Save under a name that no file has. The copy is what is edited from then on."""
        folder, stem = folder or self.path.parent, self.path.stem
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        candidates = (folder / f"{name}{self.path.suffix}" for name in names)
        return self._write(next(path for path in candidates if not path.exists()))

    def _write(self, path: Path) -> Path:
        try:
            data = self.level.text.encode(self._file.encoding)
            path.parent.mkdir(parents=True, exist_ok=True)
        except (OSError, UnicodeError) as error:
            raise BadInput(Problem(shown(path), f"cannot be written: {error}")) from None
        write_atomically(path, data)
        self._file = self._file._replace(text=self.level.text)
        self.path, self._saved = path.resolve(), self.level
        self.is_new = self.is_shipped = False
        self.loaded = self._load(self.level)
        return path

    def _load(self, level: LevelText) -> LoadedLevel:
        loaded = load_level(self.path, self._options, level.text)
        is_on_file = not self.is_new and level.text == self._saved.text
        return replace(loaded, unsaved_text=None) if is_on_file else loaded

    def _with_guards_kept(self, before: LevelText, after: LevelText) -> LevelText:
        """Enemies with no id are numbered in order, so an edit can hand one's name to another."""
        if not _MAY_NAME_ENEMIES.search(before.text):
            return after
        old, new = self._enemies(before), self._enemies(after)
        for name, place in old.items():
            is_gone = len(new) < len(old) and place not in new.values()
            if is_gone:
                after = forget_guard(after, name)
            is_renumbered = name in new if is_gone else place in new.values()
            if is_renumbered and new.get(name) != place and _names(after, name):
                cause = f"that would renumber {name}, which the file names: give it an id there"
                raise BadInput(Problem("", cause))
        return after

    def _enemies(self, level: LevelText) -> dict[str, tuple[float, float]]:
        """Where each id starts, measured from a corner that growing does not move."""
        unguarded = level
        for entry in level.entries("blocks"):
            if level.value(*entry, "guards"):
                unguarded = unguarded.with_value((*entry, "guards"), [])
        (dx, dy), enemies = level.shift, self._load(unguarded).level.enemies
        return {it.id: (round(it.at[0] - dx, 6), round(it.at[1] - dy, 6)) for it in enemies}


def _names(level: LevelText, enemy: str) -> bool:
    """Whether the file speaks of an enemy anywhere but in its own `id`."""
    return bool(re.search(rf"(?<!id: )(?<![\w-]){re.escape(enemy)}(?![\w-])", level.text))


def _merge_into(steps: list[LevelText], base: LevelText, theirs: LevelText) -> None:
    """Make their change to each step. The steps beyond the first conflict are dropped."""
    kept: list[LevelText] = []
    with suppress(Conflict):
        for step in reversed(steps):
            kept.append(merged(base, step, theirs))
    steps[:] = reversed(kept)


def _refuse_map(loaded: LoadedLevel) -> None:
    if find(loaded.tree, "grid") is None:
        drawn = Path(loaded.level.map or loaded.path)
        editor = "LDtk" if drawn.suffix.lower() == ".ldtk" else "Tiled"
        cause = f"this level is drawn in {editor}: edit it there, and the game reloads it"
        raise BadInput(Problem(shown(drawn), cause))


def _is_shipped(path: Path) -> bool:
    """In a checkout, a level of the user's own may lie among the shipped ones."""
    if not path.is_relative_to(paths.SHIPPED_LEVELS):
        return False
    game = demo_project().game
    is_listed = path.stem in (*game.campaign, *game.extras)
    return paths.INSTALLED or is_listed or path.parent != paths.SHIPPED_LEVELS
