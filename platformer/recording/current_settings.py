"""A recorded run with today's settings in place of those that it was played with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

from platformer.content.archetypes import Archetypes
from platformer.content.errors import BadInput, Problem
from platformer.content.load import Options, load_level, resolve_again
from platformer.recording.differences import SettingChange, setting_changes
from platformer.recording.format import Origin
from platformer.recording.inputs import CommandLog, Run
from platformer.units import Point
from platformer.world.archetype import Archetype
from platformer.world.commands import AddEnemy, Command, ReplaceLevel, Retune
from platformer.world.level import PLAYER_ID, Level, Spawn

_LEVEL: Final = "level"  # stands in for an actor, where a change belongs to none


@dataclass(frozen=True)
class Today:
    run: Run
    changes: dict[str, list[SettingChange]]  # by actor, for those that have any
    files: tuple[Path, ...]  # where the settings came from
    notices: tuple[Problem, ...]


def read_today(recorded: Run, origin: Origin, flags: Options, seed: int | None = None) -> Today:
    """Read every archetype again. `flags` go on top of those that the run was recorded with."""
    if flags.config and not flags.config.is_dir():
        raise BadInput(Problem(str(flags.config), "there is no such config folder"))
    config, notices = flags.config or origin.options.config, []
    if config and not config.is_dir():
        cause = "is gone, so only shipped archetypes are found: name another folder with --config"
        config, notices = None, [Problem(str(config), cause)]
    options = Options(
        config=config,
        player=flags.player or origin.options.player,
        start=origin.options.start,
        sets=(*origin.options.sets, *flags.sets),
    )
    try:
        today = _Reader(origin.level, options, notices.copy()).read(recorded, flags.sets)
    except BadInput as error:
        raise BadInput(*error.problems, *notices) from None
    return _reseeded(_started_at(today, flags.start), seed)


def _started_at(today: Today, start: Point | None) -> Today:
    level = today.run.level
    if start is None or start == level.player.at:
        return today
    moved = level.model_copy(update={"player": level.player.model_copy(update={"at": start})})
    change = SettingChange("start", list(level.player.at), list(start))
    changes = today.changes | {PLAYER_ID: [*today.changes.get(PLAYER_ID, ()), change]}
    return replace(today, run=replace(today.run, level=moved), changes=changes)


def _reseeded(today: Today, seed: int | None) -> Today:
    if seed is None or seed == today.run.seed:
        return today
    change = SettingChange("seed", today.run.seed, seed)
    changes = today.changes | {_LEVEL: [*today.changes.get(_LEVEL, ()), change]}
    return replace(today, run=replace(today.run, seed=seed), changes=changes)


class _Reader:
    def __init__(self, level_file: str, options: Options, notices: list[Problem]) -> None:
        self._level_file = level_file
        self._options = options
        self._placed: dict[str, Spawn] = {}  # as the level file has them today
        self._changes: dict[str, list[SettingChange]] = {}
        self._archetypes: dict[tuple[str, bool], None] = {}  # and whether it is an enemy's
        self._notices = notices

    def read(self, recorded: Run, new_sets: tuple[str, ...]) -> Today:
        self._read_level_file(recorded.level)
        level = self._level(recorded.level)
        commands = CommandLog(
            (tick, tuple(new for command in commands for new in self._command(command, level)))
            for tick, commands in recorded.commands.items()
        )
        archetypes = Archetypes(self._options.config, new_sets)
        for reference, enemy in self._archetypes:
            archetypes.resolve(reference, enemy=enemy)
        files = [Path(self._level_file)] if self._level_file else []
        return Today(
            Run(level, recorded.seed, recorded.buttons, commands),
            {actor: changes for actor, changes in self._changes.items() if changes},
            (*files, *archetypes.files),
            (*self._notices, *archetypes.unused_flags()),
        )

    def _read_level_file(self, recorded: Level) -> None:
        """A level's `set` is a setting too. All else in the level stays as it was recorded."""
        if not self._level_file:
            return
        try:
            level = load_level(self._level_file, self._options).level
        except BadInput:
            self._note("does not load, so each enemy's recorded `set` is used")
            return
        self._placed = {spawn.id: spawn for spawn in level.enemies}
        if _layout(level) != _layout(recorded):
            self._note("has been edited: the layout as recorded is used")

    def _level(self, recorded: Level) -> Level:
        player, *enemies = map(self._source_of, recorded.spawns)
        sourced = recorded.model_copy(update={"player": player, "enemies": tuple(enemies)})
        level = resolve_again(sourced, self._options)
        for old, new in zip(recorded.spawns, level.spawns, strict=True):
            self._archetypes[new.archetype, new.id != PLAYER_ID] = None
            if old.id not in self._changes:
                self._changes[old.id] = setting_changes(old.settings, new.settings)
        return level

    def _source_of(self, spawn: Spawn) -> Spawn:
        placed = self._placed.get(spawn.id)
        if placed and placed.at == spawn.at:
            source = {"archetype": placed.archetype, "overrides": placed.overrides}
            return spawn.model_copy(update=source)
        if not spawn.archetype:  # made in code: there is no file to read again
            return spawn.model_copy(update={"overrides": spawn.settings.model_dump(mode="json")})
        return spawn

    def _command(self, command: Command, level: Level) -> Iterator[Command]:
        """What was tuned during play is tuned again, but for the keys that differ today."""
        match command:
            case Retune():
                for actor in command.actors:
                    yield Retune(actors=(actor,), settings=self._kept(actor, command.settings))
            case AddEnemy():
                self._changes.pop(command.spawn.id, None)
                added = self._level(level.model_copy(update={"enemies": (command.spawn,)}))
                yield AddEnemy(spawn=added.enemies[0])
            case ReplaceLevel():
                self._level(command.level)  # which notes the changes of any newcomers
                player, *enemies = (
                    spawn.model_copy(update={"settings": self._kept(spawn.id, spawn.settings)})
                    for spawn in command.level.spawns
                )
                cast = {"player": player, "enemies": tuple(enemies)}
                yield ReplaceLevel(level=command.level.model_copy(update=cast))
            case _:
                yield command

    def _kept(self, actor: str, settings: Archetype) -> Archetype:
        values = settings.model_dump()
        for change in self._changes.get(actor, ()):
            *groups, name = change.key.split(".")
            group = values
            for key in groups:
                group = group[key]
            group[name] = change.now
        return Archetype.model_validate(values)

    def _note(self, cause: str) -> None:
        self._notices.append(Problem(self._level_file, cause))


def _layout(level: Level) -> dict[str, Any]:
    settings = {"settings", "overrides", "archetype"}
    return level.model_dump(exclude={"player": settings, "enemies": {"__all__": settings}})
