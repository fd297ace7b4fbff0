"""Finds every mistake and warning in a set of files and folders."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from platformer.content.archetypes import Archetypes
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.folders import config_folder, files_within, find_level, is_yaml
from platformer.content.level_file import LevelFile
from platformer.content.load import Options, load_archetype, load_level
from platformer.content.parse import parse_file
from platformer.content.scalars import closest
from platformer.content.tiled import is_map, is_map_file
from platformer.content.tree import Table, setting_name
from platformer.paths import SHIPPED_ASSETS
from platformer.tuning.advice import archetype_warnings, level_warnings
from platformer.world.archetype import Archetype


@dataclass
class Checker:
    """Each problem is kept once, though a shared archetype is met in many levels."""

    options: Options
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # of levels and archetypes
    _wrapped: set[Path] = field(default_factory=set)  # maps that a level file explains

    def gather(self, arguments: Iterable[str]) -> list[Path]:
        """The files that paths and names stand for, with maps last."""
        files: dict[Path, Path] = {}
        for argument in arguments:
            try:
                files |= {path.resolve(): path for path in self._files(argument)}
            except BadInput as error:
                _add(self.errors, error.problems)
        return sorted(files.values(), key=is_map)

    def check(self, path: Path) -> None:
        if path.resolve() in self._wrapped:
            return
        kind = "file"
        try:
            if is_map(path) or is_level(path):
                kind = "level"
                loaded = load_level(path, self.options)
                self._wrapped.update(filter(is_map, loaded.files))
                _add(self.notices, loaded.notices)
                _add(self.warnings, level_warnings(loaded))
            else:
                kind = "archetype"
                _add(self.warnings, archetype_warnings(load_archetype(path, self.options)))
        except BadInput as error:
            _add(self.errors, error.problems)
        self.counts[kind] += 1

    def _files(self, argument: str) -> list[Path]:
        path = Path(argument)
        if is_file(path):
            return [path]
        if not argument or not path.exists():
            archetypes = Archetypes(config_folder(self.options.config))
            return archetypes.files_named(argument)[:1] or [find_level(argument)]
        found = [
            file
            for file in files_within(path)
            if (is_yaml(file) or is_map_file(file)) and SHIPPED_ASSETS not in file.resolve().parents
        ]
        if not found:
            raise BadInput(Problem(shown(path), "there are no archetypes or levels in this folder"))
        return found


def is_level(path: Path) -> bool:
    """Whether a YAML file's keys, misspelt or not, are more a level's than an archetype's."""
    tree = parse_file(path)
    keys = [setting_name(key.text) for key, _ in tree.entries] if isinstance(tree, Table) else []
    if "grid" in keys or "map" in keys:
        return True
    known = dict.fromkeys([*Archetype.model_fields, "extends"], -1)
    known |= dict.fromkeys(LevelFile.model_fields, 1) | {"name": 0}
    return sum(known.get(closest(key, known) or "", 0) for key in keys[:50]) > 0


def _add(kept: list[Problem], found: Iterable[Problem]) -> None:
    kept[:] = dict.fromkeys([*kept, *found])
