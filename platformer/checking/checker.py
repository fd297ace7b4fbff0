"""Finds every mistake and warning in a set of files and folders."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from platformer.checking.archetypes import archetype_warnings
from platformer.checking.assets import AssetChecker, asset_list_owner, stray_asset_list
from platformer.checking.levels import (
    endless_levels,
    level_warnings,
    reach_problems,
    searched,
    unknown_exits,
)
from platformer.checking.triggers import trigger_warnings
from platformer.checking.variables import VariableChecker
from platformer.content.characters.archetypes import ArchetypeReader, LoadedArchetype
from platformer.content.errors import BadInput, Problem
from platformer.content.files import bad_file, is_file
from platformer.content.folders import config_folder, files_within, find_level, is_yaml
from platformer.content.levels.kinds import is_level
from platformer.content.load import LoadedLevel, Options, load_archetype, load_level
from platformer.content.maps import is_map, is_map_file
from platformer.content.project import find_project, is_game_file, project_folder
from platformer.paths import PACKED_FILES, SHIPPED_ASSETS
from platformer.testing.loading import is_test_file, load_test


class ProblemSet:
    """Keeps each problem once, though a shared archetype is met in many levels, by many paths."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._seen: set[Problem] = set()

    def add(self, found: Iterable[Problem]) -> None:
        for problem in found:
            same = replace(problem, file=os.path.realpath(problem.file))
            if same not in self._seen:
                self._seen.add(same)
                self.problems.append(problem)


class Checker:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.errors, self.warnings, self.notices = ProblemSet(), ProblemSet(), ProblemSet()
        self.counts = Counter[str]()  # of each kind of file
        self.partly_checked: list[Path] = []  # levels whose search left something unsettled
        self._wrapped: set[Path] = set()  # maps that a level file explains
        self._assets_of = cache(lambda folder: AssetChecker(folder, self.notices.add))
        self._variables = VariableChecker(options)

    def gather(self, arguments: Iterable[str]) -> list[Path]:
        """The files that paths and names stand for, with maps last."""
        files: dict[Path, Path] = {}
        for argument in arguments:
            try:
                files |= {path.resolve(): path for path in self._files(argument)}
            except BadInput as error:
                self.errors.add(error.problems)
        return sorted(files.values(), key=is_map)

    def check(self, path: Path, progress: Callable[[float], None] | None = None) -> None:
        if path.resolve() in self._wrapped:
            return
        kind = "file"
        try:
            if is_game_file(path):
                kind = "game"
                project = find_project(path)
                self.warnings.add(endless_levels(project))
                self.warnings.add(self._variables.of_game(project, path))
            elif folder := asset_list_owner(path):
                kind = "asset list"
                self.warnings.add(self._assets_of(folder).list_warnings(path.stem))
            elif stray := stray_asset_list(path):
                raise BadInput(stray)
            elif is_map(path) or is_level(path):
                kind = "level"
                self._check_level(load_level(path, self.options), progress)
            elif is_test_file(path):
                kind = "test"
                self.notices.add(load_test(path, self.options).notices)
            else:
                kind = "archetype"
                self._check_archetype(load_archetype(path, self.options), path)
        except BadInput as error:
            self.errors.add(error.problems)
        self.counts[kind] += 1

    def _check_level(self, loaded: LoadedLevel, progress: Callable[[float], None] | None) -> None:
        self._wrapped.update(filter(is_map, loaded.files))
        self._add_remarks(loaded.notices)
        self.errors.add(unknown_exits(loaded))
        self.warnings.add(trigger_warnings(loaded))
        self.warnings.add(level_warnings(loaded))
        finder = searched(loaded, progress)
        self._add_remarks(reach_problems(loaded, finder))
        if not finder.is_conclusive:
            self.partly_checked.append(loaded.path)
        self.warnings.add(self._assets_of(project_folder(loaded.path)).level_warnings(loaded))
        self.warnings.add(self._variables.of_level(loaded))

    def _check_archetype(self, archetype: LoadedArchetype, path: Path) -> None:
        self.warnings.add(archetype_warnings(archetype))
        self.warnings.add(self._variables.of_archetype(archetype, path))
        self.warnings.add(self._assets_of(project_folder(path)).archetype_warnings(archetype))

    def _add_remarks(self, remarks: Iterable[Problem]) -> None:
        for it in remarks:
            (self.warnings if it.is_warning else self.notices).add([it])

    def _files(self, argument: str) -> list[Path]:
        path = Path(argument)
        if is_file(path):
            return [path]
        if not argument or not path.exists():
            archetypes = ArchetypeReader(config_folder(self.options.config))
            return archetypes.files_named(argument)[:1] or [find_level(argument)]
        found = [file for file in files_within(path) if _is_to_check(file, path)]
        if not found:
            raise bad_file(path, "there are no archetypes or levels in this folder")
        return found


def _is_to_check(file: Path, folder: Path) -> bool:
    is_packed = any(
        part == PACKED_FILES or part.endswith(".app") for part in file.relative_to(folder).parts
    )
    is_ours = is_packed or SHIPPED_ASSETS in file.resolve().parents
    return not is_ours and (is_yaml(file) or is_map_file(file))
