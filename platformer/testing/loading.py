"""Reading a test file into a level, buttons and expectations that are ready to run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Final

from platformer.character.buttons import Buttons
from platformer.content import limits
from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.characters.overrides import with_archetype_path
from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_file, parse_text
from platformer.content.documents.tree import Items, Node, Scalar, find, nearest
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import is_file, shown
from platformer.content.folders import (
    CONFIG,
    config_folder,
    files_within,
    find_level,
    is_yaml,
    level_files,
)
from platformer.content.levels.kinds import is_test
from platformer.content.load import NO_OPTIONS, LoadedLevel, Options, load_level, resolve_again
from platformer.content.maps import is_map
from platformer.content.project import project_folder
from platformer.content.script import read_script, script_in
from platformer.content.test_file import DEFAULT_SECONDS, TESTS, SandboxEntry, TestFile
from platformer.paths import SHIPPED_CONFIG, beside
from platformer.playtest.bots import load_bot, sets_for_level
from platformer.recording.format import Origin
from platformer.testing.conditions import read_condition
from platformer.testing.running import Expectation, Kind, Scenario
from platformer.tuning import level_changes
from platformer.units import TICKS_PER_SECOND, ticks
from platformer.wording import quoted, suggestion
from platformer.world.archetype import Spawn, archetype_name
from platformer.world.commands import Cheat, Command, TakeOver, Teleport
from platformer.world.level import Level

_KINDS: Final[tuple[Kind, ...]] = ("eventually", "never", "always", "finally")


def find_tests(paths: Iterable[Path]) -> list[Path]:
    """Those files, and the tests within those folders, once each."""
    found: dict[Path, Path] = {}
    for path in paths:
        files = [it for it in files_within(path) if _may_be_test(it)] if path.is_dir() else [path]
        if not files:
            raise BadInput(Problem(shown(path), "there are no tests in this folder"))
        found |= {file.resolve(): file for file in files}
    return list(found.values())


def is_test_file(path: Path) -> bool:
    """Raises BadInput if it is YAML that cannot be read."""
    return is_yaml(path) and is_test(parse_file(path, str(path)))


def _may_be_test(path: Path) -> bool:
    try:
        return is_test_file(path)
    except BadInput:  # which is reported when it is loaded
        return True


def load_test(path: Path, flags: Options = NO_OPTIONS, text: str | None = None) -> Scenario:
    """`flags` go on top of the file's own. `text` stands in for the file. Raises BadInput."""
    tree = parse_file(path, str(path)) if text is None else parse_text(text, str(path), path)
    if not is_test(tree):
        raise BadInput(tree.place.problem("this is no test: it has neither 'level' nor 'expect'"))
    return _TestReader(path, tree, flags).load()


class _TestReader:
    def __init__(self, path: Path, tree: Node, flags: Options) -> None:
        self._path, self._tree, self._flags = path, tree, flags
        self._spec = convert(tree, TestFile)
        self._flag_nodes: dict[str, Node] = {}  # by the name that a flag has in messages

    def load(self) -> Scenario:
        spec = self._spec
        if spec.bot and spec.inputs:
            raise self._refusal("either a bot plays or `inputs` do: keep only one", "bot")
        script = self._script()
        usual = len(script) if spec.inputs else ticks(DEFAULT_SECONDS)
        last_tick = usual if spec.seconds is None else ticks(spec.seconds)
        sets = self._sets(spec.set, "set")
        with self._blaming("level"):
            loaded = self._level(sets)
        with self._blaming("bot"):
            bot = load_bot(self._file(spec.bot), loaded.options.config, sets) if spec.bot else None
        commands, level = self._commands(loaded, last_tick)
        return Scenario(
            str(self._path),
            spec.name,
            loaded.level,
            Origin.of(loaded),
            self._seeds(),
            last_tick,
            script,
            bot,
            commands,
            self._expectations(loaded, level, last_tick),
            tuple(self._placed(it, "level") for it in loaded.notices),
        )

    def _refusal(self, cause: str, *trail: str | int) -> BadInput:
        return BadInput(nearest(self._tree, *trail).place.problem(cause))

    @contextmanager
    def _blaming(self, *trail: str | int) -> Iterator[None]:
        """Place any problem that has no file of its own at the key that `trail` leads to."""
        try:
            yield
        except BadInput as error:
            raise refusal(self._placed(it, *trail) for it in error.problems) from None

    def _placed(self, problem: Problem, *trail: str | int) -> Problem:
        """A problem that would be blamed on a flag, or on nothing, points into this file."""
        if problem.file in self._flag_nodes:
            return self._flag_nodes[problem.file].place.problem(problem.cause)
        if problem.file in ("", "--bot"):
            return nearest(self._tree, *trail).place.problem(problem.cause)
        return problem

    def _file(self, typed: str) -> str:
        """A name stays as it is, and a path leads from this file."""
        return str(beside(self._path, typed)) if is_yaml(typed) else typed

    def _script(self) -> Sequence[Buttons]:
        node = find(self._tree, "inputs")
        if isinstance(node, Items):
            node = Scalar(node.place, ", ".join(self._spec.inputs or ()))
        if not (self._spec.inputs and isinstance(node, Scalar)):
            return ()
        file = beside(self._path, node.text.strip())
        if is_file(file):
            return read_script(file)
        if re.fullmatch(r"[^\n,]*\.[A-Za-z]+\s*", node.text):
            raise self._refusal(f"there is no input script at {shown(file)}", "inputs")
        return script_in(node)

    def _seeds(self) -> Sequence[int]:
        seeds = self._spec.seeds
        if isinstance(seeds, int):
            return range(seeds)
        if not 0 < len(seeds) <= limits.SEEDS:
            raise self._refusal(f"seeds must list from 1 to {limits.SEEDS:,} of them", "seeds")
        return tuple(dict.fromkeys(seeds))

    def _sets(self, typed: Sequence[str], *trail: str | int) -> tuple[str, ...]:
        """Those that are typed at `trail`, and then those of the command line."""
        sets = [with_archetype_path(flag, self._file) for flag in typed]
        for index, flag in enumerate(sets):
            self._flag_nodes[f"--set {flag}"] = nearest(self._tree, *trail, index)
        return (*sets, *self._flags.sets)

    def _for_the_level(self, sets: Iterable[str]) -> tuple[str, ...]:
        return sets_for_level(sets, [self._spec.bot] if self._spec.bot else [])

    def _level(self, sets: Iterable[str]) -> LoadedLevel:
        spec, game = self._spec, _game_folder(self._path)
        path = self._level_file(spec.level, game) if isinstance(spec.level, str) else self._path
        config = self._flags.config
        if config is None and spec.config:
            config = beside(self._path, spec.config)
            if not config.is_dir():
                raise self._refusal(f"there is no folder {shown(config)}", "config")
        elif config is None and game and (game / CONFIG).is_dir():
            config = (game / CONFIG).resolve()
        options = Options(
            config=config_folder(None, path) if config == SHIPPED_CONFIG else config,
            player=spec.player and self._file(spec.player),
            start=spec.start,
            sets=self._for_the_level(sets),
            vars=(*spec.vars.items(), *self._flags.vars),
        )
        self._flag_nodes |= {f"--var {it}": nearest(self._tree, "vars", it) for it in spec.vars}
        with self._blaming("player"):
            ArchetypeReader(config_folder(options.config, path)).reference(options.player or "")
        return load_level(path, options)

    def _level_file(self, typed: str, game: Path | None) -> Path:
        if is_yaml(typed) or is_map(Path(typed)):
            if not is_file(path := beside(self._path, typed)):
                raise self._refusal(f"there is no level at {shown(path)}", "level")
            return path
        neighbour = beside(self._path, f"{typed}.yaml")
        if is_file(neighbour) and not _may_be_test(neighbour):
            return neighbour
        levels = level_files(game)
        return levels.get(typed.lower()) or find_level(typed, levels)

    def _commands(
        self, loaded: LoadedLevel, last_tick: int
    ) -> tuple[dict[int, list[Command]], Level]:
        """What the `sandbox` does on each tick, and the level as that leaves it."""
        commands: dict[int, list[Command]] = {}
        level, options, cheat = loaded.level, loaded.options, Cheat()
        for index, entry in sorted(enumerate(self._spec.sandbox), key=lambda it: it[1].tick):
            here, given = ("sandbox", index), commands.setdefault(entry.tick, [])
            if entry.tick > last_tick:
                raise self._refusal(f"the run ends before this, at tick {last_tick}", *here, "tick")
            if entry.set is not None:
                sets = self._for_the_level(self._sets(entry.set, *here, "set"))
                options = options.model_copy(update={"sets": sets})
            if entry.set is not None or entry.spawn or entry.at:
                with self._blaming(*here):
                    wanted = resolve_again(self._with_spawn(level, options, entry, here), options)
                given += level_changes.commands(level, wanted)
                level = wanted
            if entry.teleport:
                given.append(Teleport(to=entry.teleport))
            if changed := entry.model_dump(include={"invulnerable", "unseen"}, exclude_none=True):
                given.append(cheat := cheat.model_copy(update=changed))
            if entry.take_over:
                given.append(TakeOver(actor=entry.take_over))
                ids = [spawn.id for spawn in level.spawns]
                if entry.take_over not in ids and "#" not in entry.take_over:
                    hint = suggestion(entry.take_over, ids)
                    cause = f"nobody here is called {quoted(entry.take_over)}. {hint}"
                    raise self._refusal(cause, *here, "take_over")
        return commands, level

    def _with_spawn(
        self, level: Level, options: Options, entry: SandboxEntry, here: tuple[str, int]
    ) -> Level:
        if not (entry.spawn or entry.at):
            return level
        if not (entry.spawn and entry.at):
            raise self._refusal("`spawn` and `at` go together", *here)
        place = nearest(self._tree, *here, "spawn").place
        reference = ArchetypeReader(options.config).reference(entry.spawn, place)
        taken = {spawn.id for spawn in level.spawns}
        if entry.id in taken:
            raise self._refusal(f"another has the id {quoted(entry.id)}", *here, "id")
        ids = (f"{archetype_name(reference)}-{number}" for number in count(1))
        spawn = Spawn(
            id=entry.id or next(it for it in ids if it not in taken),
            at=entry.at,
            archetype=reference,
            facing=-1 if entry.facing == "left" else 1,
        )
        return level.model_copy(update={"enemies": (*level.enemies, spawn)})

    def _expectations(
        self, loaded: LoadedLevel, level: Level, last: int
    ) -> tuple[Expectation, ...]:
        found, problems = [], list[Problem]()
        for index, entry in enumerate(self._spec.expect):
            node, keys = nearest(self._tree, "expect", index), entry.model_dump(by_alias=True)
            kind = next(kind for kind in _KINDS if kind in keys)
            texts = keys[kind] if kind == "eventually" else (keys[kind],)
            for number, text in enumerate(texts):
                try:
                    read_condition(text, nearest(node, kind, number), loaded, level)
                except BadInput as error:
                    problems += error.problems
            before = keys.get("before")
            first, end = ticks(keys.get("after", 0)), last if before is None else ticks(before)
            if first > min(end, last):
                limit = f"the run's {last / TICKS_PER_SECOND:g} s" if first > last else "`before`"
                cause = f"`after` is later than {limit}, so this would never be looked at"
                problems.append(nearest(node, "after").place.problem(cause))
            found.append(Expectation(kind, texts, first, min(end, last), node.place.line))
        if problems:
            raise refusal(problems)
        return tuple(found)


def _game_folder(test: Path) -> Path | None:
    """The game whose levels and archetypes a test can name, wherever it is run from."""
    above = (folder.parent for folder in test.resolve().parents if folder.name == TESTS)
    return next((it for it in above if (it / CONFIG).is_dir()), None) or project_folder(test)
