"""A recorded run with today's settings in place of those that it was played with."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from pathlib import Path
from typing import Any, Final

from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.errors import BadInput, Problem
from platformer.content.load import Options, first_values, load_level, resolve_again
from platformer.recording.archetypes import require_runnable
from platformer.recording.differences import SettingChange, setting_changes
from platformer.recording.inputs import CommandLog, Run
from platformer.recording.reader import Recording
from platformer.world.archetype import Archetype, Spawn
from platformer.world.commands import AddEnemy, Command, ReplaceLevel, Retune, level_after
from platformer.world.level import PLAYER_ID, Level

_LEVEL: Final = "level"  # stands in for an actor, where a change belongs to none


@dataclass(frozen=True)
class CurrentSettings:
    run: Run
    changes: list[tuple[str, SettingChange]]  # each with its actor
    files: tuple[Path, ...]  # where the settings came from
    notices: tuple[Problem, ...]
    since: int = 0  # the tick on which they take effect; before it, `run` is as recorded


def read_current(
    recording: Recording, flags: Options, seed: int | None = None, since: int = 0
) -> CurrentSettings:
    """Read every archetype again. `flags` go on top of those that the run was recorded with."""
    if not 0 <= since <= recording.last_tick:
        recording.require(since)
    if start := recording.header.start:  # what a saved world holds can only be retuned
        since = max(since, start.tick + 1)
    if since and (flags.start or flags.vars or seed is not None):
        cause = "--start, --var and --seed change a run from its first tick: leave them out"
        raise BadInput(Problem("a loaded world" if start else f"--from {since}", cause))
    recorded, origin = require_runnable(recording.run(), recording.path), recording.header.origin
    if flags.config and not flags.config.is_dir():
        raise BadInput(Problem(str(flags.config), "there is no such config folder"))
    config, notices = flags.config or origin.options.config, []
    if config and not config.is_dir():
        cause = "is gone, so only shipped archetypes are found: name another folder with --config"
        config, notices = None, [Problem(str(config), cause)]
    player, sets = flags.player or origin.options.player, (*origin.options.sets, *flags.sets)
    options = origin.options.model_copy(update={"config": config, "player": player, "sets": sets})
    try:
        current = _Rereader(origin.level, options, flags.sets, notices.copy()).read(recorded)
    except BadInput as error:
        raise BadInput(*error.problems, *notices) from None
    if since:
        return replace(current, run=_switched(recorded, current.run, since), since=since)
    return _begun_as_asked(current, flags, seed)


def _begun_as_asked(current: CurrentSettings, flags: Options, seed: int | None) -> CurrentSettings:
    """With the first tick changed by --var, --start and --seed."""
    run, level = current.run, current.run.level
    values = first_values(level.vars, set(), flags)
    player = level.player.model_copy(update={"at": flags.start or level.player.at})
    seed = run.seed if seed is None else seed
    asked = [
        *((_LEVEL, SettingChange(name, level.vars[name], values[name])) for name in values),
        (PLAYER_ID, SettingChange("start", list(level.player.at), list(player.at))),
        (_LEVEL, SettingChange("seed", run.seed, seed)),
    ]
    changes = [*current.changes, *((who, it) for who, it in asked if it.recorded != it.now)]
    level = level.model_copy(update={"vars": values, "player": player})
    return replace(current, run=replace(run, level=level, seed=seed), changes=changes)


def _switched(recorded: Run, current: Run, tick: int) -> Run:
    """A run that follows `recorded` up to `tick`, where everyone gets `current`'s settings."""

    def settings_before(run: Run) -> dict[str, Archetype]:
        earlier = (it for when, given in run.commands.items() if when < tick for it in given)
        return {it.id: it.settings for it in reduce(level_after, earlier, run.level).spawns}

    old, new = settings_before(recorded), settings_before(current)
    retunes = [Retune(actors=(it,), settings=new[it]) for it in new if new[it] != old[it]]
    commands = recorded.commands.copy()
    commands.cut_back(tick - 1)
    commands.add(tick, (*retunes, *current.commands.get(tick, ())))
    for when in filter(lambda when: when > tick, current.commands):
        commands.add(when, current.commands[when])
    return replace(recorded, commands=commands)


class _Rereader:
    def __init__(
        self, level_file: str, options: Options, new_sets: Iterable[str], notices: list[Problem]
    ) -> None:
        self._level_file = level_file
        self._options = options
        self._placed: dict[str, Spawn] = {}  # as the level file has them today
        self._starting: dict[str, tuple[Archetype, Archetype]] = {}  # as recorded, and today
        self._last_tuned: dict[str, Archetype] = {}
        self._flagged = ArchetypeReader(options.config, new_sets)  # only the new --set flags
        self._notices = notices

    def read(self, recorded: Run) -> CurrentSettings:
        self._last_tuned = _last_tuned(recorded)
        self._read_level_file(recorded.level)
        level = self._level(recorded.level)
        commands = CommandLog(
            (tick, tuple(new for command in commands for new in self._command(command, level)))
            for tick, commands in recorded.commands.items()
        )
        changes = [
            _with_owner(actor, change)
            for actor, pair in self._starting.items()
            for change in setting_changes(*pair)
        ]
        files = [Path(self._level_file)] if self._level_file else []
        return CurrentSettings(
            Run(level, recorded.seed, recorded.buttons, commands),
            changes,
            (*files, *self._flagged.files),
            (*self._notices, *self._flagged.unused_flags()),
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
        self._placed = {spawn.id: spawn for spawn in level.spawns}
        if _layout(level, recorded) != _layout(recorded, recorded):
            self._note("has been edited: the layout as recorded is used")

    def _level(self, recorded: Level) -> Level:
        sourced = _with_spawns(recorded, map(self._source_of, recorded.spawns))
        level = resolve_again(sourced, self._options)
        for reference in level.spawnable.values():
            self._flagged.resolve(reference, enemy=True)
        spawns = []
        for old, new in zip(recorded.spawns, level.spawns, strict=True):
            self._flagged.resolve(new.archetype, enemy=new.id != PLAYER_ID)
            settings = self._less_what_was_saved(old, new)
            self._starting.setdefault(old.id, (old.settings, settings))
            spawns.append(new.model_copy(update={"settings": settings}))
        return _with_spawns(level, spawns)

    def _source_of(self, spawn: Spawn) -> Spawn:
        placed = self._placed.get(spawn.id)
        if placed and placed.at == spawn.at:
            source = {"archetype": placed.archetype, "overrides": placed.overrides}
            return spawn.model_copy(update=source)
        if not spawn.archetype:  # made in code: there is no file to read again
            typed = spawn.settings.model_dump(
                mode="json", exclude={"summoned"}, exclude_defaults=True
            )
            return spawn.model_copy(update={"overrides": typed})
        return spawn

    def _command(self, command: Command, level: Level) -> Iterator[Command]:
        """What was tuned during play is tuned again, but for the keys that differ today."""
        match command:
            case Retune():
                for actor in command.actors:
                    yield Retune(actors=(actor,), settings=self._kept(actor, command.settings))
            case AddEnemy():
                self._starting.pop(command.spawn.id, None)
                added = self._level(level.model_copy(update={"enemies": (command.spawn,)}))
                yield AddEnemy(spawn=added.enemies[0])
            case ReplaceLevel():
                self._level(command.level)  # to note the changes of enemies that it adds
                spawns = (
                    spawn.model_copy(update={"settings": self._kept(spawn.id, spawn.settings)})
                    for spawn in command.level.spawns
                )
                yield ReplaceLevel(level=_with_spawns(command.level, spawns))
            case _:
                yield command

    def _kept(self, actor: str, tuned: Archetype) -> Archetype:
        if actor not in self._starting:
            return tuned
        return _carried(*self._starting[actor], onto=tuned)

    def _less_what_was_saved(self, recorded: Spawn, now: Spawn) -> Archetype:
        """A value that was tuned during play and then saved is no change, unless `--set` asks."""
        last = self._last_tuned.get(recorded.id, recorded.settings)
        if last == recorded.settings:
            return now.settings
        flagged = self._flagged.resolve(now.archetype, enemy=now.id != PLAYER_ID)

        def is_asked_for(path: tuple[str, ...]) -> bool:
            place = flagged.place_of(*path)
            return place is not None and place.source.path is None

        return _carried(last, now.settings, onto=recorded.settings, force=is_asked_for)

    def _note(self, cause: str) -> None:
        self._notices.append(Problem(self._level_file, cause))


def _with_owner(actor: str, change: SettingChange) -> tuple[str, SettingChange]:
    """What triggers spawn is stored among the player's summoned, but goes by its own name."""
    if actor == PLAYER_ID and (spawned := re.fullmatch(r"summoned\.([^.]+)\.(.+)", change.key)):
        return spawned[1], change._replace(key=spawned[2])
    return actor, change


def _last_tuned(run: Run) -> dict[str, Archetype]:
    """The settings that each actor was last given during play."""
    found: dict[str, Archetype] = {}
    for command in chain.from_iterable(run.commands.values()):
        if isinstance(command, Retune):
            found |= dict.fromkeys(command.actors, command.settings)
        elif isinstance(command, ReplaceLevel):
            found |= {spawn.id: spawn.settings for spawn in command.level.spawns}
    return found


def _carried(
    old: Archetype,
    new: Archetype,
    *,
    onto: Archetype,
    force: Callable[[tuple[str, ...]], bool] = lambda path: False,
) -> Archetype:
    """`onto`, with the value from `new` wherever that differs from `old` or is forced."""

    def merge(path: tuple[str, ...], was: Any, now: Any, base: Any) -> Any:
        is_action = path[-1:] == ("do",)  # a `do` is replaced whole, never merged
        if is_action or not all(isinstance(side, dict) for side in (was, now, base)):
            return now if was != now or force(path) else base
        keys = base | now if list(was) == list(now) else now | base  # exits are tried in order
        values = {k: merge((*path, k), was.get(k), now.get(k), base.get(k)) for k in keys}
        return {key: value for key, value in values.items() if value is not None}

    return Archetype.model_validate(merge((), *(each.model_dump() for each in (old, new, onto))))


def _with_spawns(level: Level, spawns: Iterable[Spawn]) -> Level:
    player, *enemies = spawns
    return level.model_copy(update={"player": player, "enemies": tuple(enemies)})


def _layout(level: Level, recorded: Level) -> dict[str, Any]:
    """All but the characters' settings, and the kinds of item that the recorded level lacks."""
    settings = {"settings", "overrides", "archetype"}
    newer = level.items.keys() - recorded.items.keys()
    return level.model_dump(
        exclude={"player": settings, "enemies": {"__all__": settings}, "items": newer}
    )
