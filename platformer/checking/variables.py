"""Variables that nothing sets or that nothing reads, which are likely slips."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformer.content.characters.archetypes import LoadedArchetype, PlacedMention
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import Node, find, problem_at
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import LEVELS, config_folder, files_within, is_yaml
from platformer.content.levels.kinds import levels_within
from platformer.content.load import LoadedLevel, Options, load_archetype, load_level
from platformer.content.project import Project, project_folder
from platformer.wording import quoted
from platformer.world.level import PLAYER_ID


def _mentions_in_game(folder: Path | None, config: Path | None) -> list[PlacedMention]:
    """All that a game's levels and archetypes name. A broken file names nothing."""
    found: list[PlacedMention] = []
    for path in levels_within(folder / LEVELS) if folder else ():
        with suppress(BadInput):
            found += load_level(path).mentions
    for path in filter(is_yaml, files_within(config) if config else ()):
        with suppress(BadInput):
            found += load_archetype(path).mentions
    return found


class VariableChecker:
    """It reads the rest of a game only for a variable that its own file does not account for."""

    def __init__(self, options: Options) -> None:
        self._config = options.config
        self._mentions_in_game = cache(_mentions_in_game)

    def of_archetype(
        self, resolved: LoadedArchetype, file: Path, in_level: Sequence[PlacedMention] = ()
    ) -> Iterator[Problem]:
        for name in resolved.settings.vars:
            lacking = _lacking(name, resolved.mentions) & _lacking(f"*.{name}", in_level)
            if lacking and not _uses_plugins(resolved.mentions):
                others = self._in_game_of(file)
                lacking &= _lacking(f"*.{name}", others)
                if resolved.name == PLAYER_ID:  # who is `self` in triggers and items
                    lacking &= _lacking(name, [*in_level, *others])
                yield from _warning(name, lacking, resolved.tree, ", or move it to `numbers`")

    def of_level(self, loaded: LoadedLevel) -> Iterator[Problem]:
        mentions = loaded.mentions
        for resolved in loaded.archetypes:
            yield from self.of_archetype(resolved, loaded.path, mentions)
        for key in () if _uses_plugins(mentions) else loaded.level.vars:
            owner, _, name = key.partition(".")
            if owner == "level" and loaded.tree and find(loaded.tree, "vars", name):
                yield from _warning(name, _lacking(key, mentions), loaded.tree)

    def of_game(self, project: Project, file: Path) -> Iterator[Problem]:
        mentions = self._in_game_of(file) if project.game.vars else []
        for name in () if _uses_plugins(mentions) else project.game.vars:
            yield from _warning(name, _lacking(f"game.{name}", mentions), parse_file(file))

    def _in_game_of(self, file: Path) -> list[PlacedMention]:
        return self._mentions_in_game(project_folder(file), config_folder(self._config, file))


def _uses_plugins(mentions: Iterable[PlacedMention]) -> bool:
    """A plug-in may read or set any variable."""
    return any(it.kind == "plugin" for it in mentions)


def _lacking(name: str, mentions: Iterable[PlacedMention]) -> set[str]:
    return {"set", "read"} - {it.kind for it in mentions if it.name == name}


def _warning(name: str, lacking: set[str], tree: Node, cure: str = "") -> Iterator[Problem]:
    causes = {
        ("set",): f"is never set, so it keeps its first value. Set it with `let`{cure}",
        ("read",): "is never read: no condition or expression names it",
        ("read", "set"): "is never set and never read",
    }
    if lacking:
        cause = f"{quoted(name)} {causes[tuple(sorted(lacking))]}"
        yield problem_at(tree, ("vars", name), cause, in_key=True)
