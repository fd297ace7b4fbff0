"""A run that was played or recorded, written out as a test file."""

import json
import os
import re
import textwrap
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Final

from platformer.content.characters.overrides import with_archetype_path
from platformer.content.errors import BadInput, Problem
from platformer.content.files import new_file, reporting_failure
from platformer.content.folders import CONFIG, is_yaml, level_files
from platformer.content.load import LoadedLevel, load_level, resolve_again
from platformer.content.project import project_folder
from platformer.content.script import format_script
from platformer.content.test_file import TESTS
from platformer.paths import user_folder
from platformer.recording.format import Origin
from platformer.recording.inputs import Run
from platformer.recording.session import Session
from platformer.testing.loading import load_test
from platformer.testing.running import Failure, ScenarioRun
from platformer.units import TICKS_PER_SECOND
from platformer.wording import figure
from platformer.world.archetype import archetype_name
from platformer.world.commands import (
    AddEnemy,
    Cheat,
    Command,
    Drive,
    ReplaceLevel,
    Retune,
    TakeOver,
    Teleport,
    level_after,
)
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level

Values = dict[tuple[str, str], Any]  # by an archetype's name and a dotted key

_SCHEMA: Final = "assets/schemas/test.json"
_NEARBY: Final = 12  # tiles; with nobody selected, an enemy this near is what the test is about
_LEEWAY: Final = 1.0, 0.5  # tiles across and up, round the place where it is expected
_WIDTH: Final = 96  # of the lines of buttons
_WHOLE: Final = ("do", "on")  # settings that are one value, however they are written


@dataclass(frozen=True)
class Moment:
    """What is on screen when a run is kept."""

    frame: Frame
    selected: str | None
    ticks: range  # the stretch that the test is about; it runs from tick 0 to the last of them


class Keeper:
    """Makes the test from today's files, with what was tuned and never saved as its `set`.

    A test is simplest with the same settings from start to end. Those may send a run that was
    tuned on the way somewhere else, and then it keeps each tuning at its own tick.
    """

    def __init__(self, run: Run, origin: Origin, moment: Moment, live: Level | None = None) -> None:
        """Raises BadInput.

        `live` is the level of a game that follows its files, so that any difference from them is
        unsaved. A recording's may be a later edit, unless the run has had today's value too.
        """
        if not origin.level:
            raise BadInput(Problem("", "This level was made in code, and a test needs its file."))
        if run.start:
            raise BadInput(Problem("", "This run went on from a save, and a test starts afresh."))
        self._loaded = load_level(origin.level, origin.options)
        self._run, self._moment, self._last_tick = run.copy(), moment, moment.ticks[-1]
        self._game = project_folder(self._loaded.path, self._loaded.options.config)
        self.path = _free_path(self._game, self._loaded)
        self.failure: Failure | None = None  # of the test as it was written
        self._entries: list[tuple[int, dict[str, Any]]] = []  # for its `sandbox`
        self._tunings: list[tuple[int, Values]] = []  # every setting, from each tick on
        self._today = _values(resolve_again(self._read_commands(), self._loaded.options))
        final = _values(live) if live else self._tunings[-1][1]
        self.unsaved: Values = {
            key: value
            for key, value in self._differences(final).items()
            if live or any(it.get(key) == self._today.get(key) for _, it in self._tunings)
        }
        self._text = self._compose(is_staged=False)

    def try_out(self) -> Iterator[float]:
        """Run the test, to choose its form and to fill in `failure`. Yields the share done."""
        failures = yield from self._failures(self._text)
        if failures and len(self._tunings) > 1:
            staged = self._compose(is_staged=True)
            try:
                if not (yield from self._failures(staged)):
                    self._text, failures = staged, []
            except BadInput:  # an earlier form of a file cannot always be said with `set`
                pass
        self.failure = next(iter(failures), None)

    def write(self) -> None:
        """Raises BadInput."""
        with reporting_failure(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with new_file(self.path, overwrite=False) as draft:
            draft.write_bytes(self._text.encode())

    def _failures(self, text: str) -> Generator[float, None, list[Failure]]:
        scenario = load_test(self.path, text=text)
        playing = ScenarioRun(Session(scenario.level, self._run.seed), scenario)
        yield from (tick / self._last_tick for tick in playing.ticks())
        return playing.failures

    def _read_commands(self) -> Level:
        """Fills in the entries and the tunings. Returns today's level, with those added in play."""
        level, today = self._run.level, self._loaded.level
        self._tunings.append((0, _values(level)))
        for tick, commands in self._run.commands.items():
            if tick > self._last_tick:
                break
            for command in commands:
                level = level_after(level, command)
                if isinstance(command, AddEnemy):
                    if any(it.id == command.spawn.id for it in today.spawns):
                        continue  # it has been saved into the level's file since
                    today = level_after(today, command)
                if entry := self._entry(command):
                    self._entries.append((tick, entry))
            if any(isinstance(it, Retune | ReplaceLevel | AddEnemy) for it in commands):
                self._tunings.append((tick, _values(level)))
        return today

    def _entry(self, command: Command) -> dict[str, Any] | None:
        match command:
            case Teleport():
                return {"teleport": command.to}
            case Cheat():
                return {"invulnerable": command.invulnerable, "unseen": command.unseen}
            case TakeOver():
                return {"take_over": command.actor}
            case AddEnemy(spawn=spawn):
                facing = "left" if spawn.facing < 0 else "right"
                name = self._archetype(spawn.archetype)
                return {"spawn": name, "at": spawn.at, "facing": facing, "id": spawn.id}
            case Retune() | ReplaceLevel() | Drive():  # a bot's buttons are among the inputs
                return None
        raise BadInput(Problem("", "A host program drove this run, and a test cannot repeat that."))

    def _differences(self, values: Values) -> Values:
        """The values that today's files do not give."""
        names = {name for name, _ in self._today}
        return {k: it for k, it in values.items() if k[0] in names and self._today.get(k) != it}

    def _flags(self, values: Values) -> list[str]:
        own = [f"{name}:{key}={_as_yaml(value)}" for (name, key), value in values.items()]
        given = [with_archetype_path(it, self._archetype) for it in self._loaded.options.sets]
        return [*given, *own]

    def _compose(self, *, is_staged: bool) -> str:
        options, entries = self._loaded.options, self._entries
        flags, note = self._flags(self.unsaved), ""
        if is_staged:
            (_, flags), *later = self._stages()
            note = "  # as the run began; its tuning follows under `sandbox`"
            entries = [(tick, {"set": it}) for tick, it in later] + entries
            entries.sort(key=lambda it: it[0])
        elif self.unsaved:
            note = "  # with tuning that was not saved: once it is, delete it here"
        has_schema = self._game and (self._game / _SCHEMA).is_file()
        lines = [f"# yaml-language-server: $schema=../{_SCHEMA}"] if has_schema else []
        keys = {
            "level": self._level(),
            "config": self._config(),
            "player": options.player and self._archetype(options.player),
            "start": options.start,
            "vars": self._vars() or None,
            "seeds": [self._run.seed],
            "seconds": _seconds(self._last_tick),
        }
        lines += [f"{key}: {_as_yaml(it)}" for key, it in keys.items() if it is not None]
        if flags:
            lines += [f"set:{note}", *(f"  - {_as_yaml(flag)}" for flag in flags)]
        if entries:
            lines += ["sandbox:", *(f"  - {_as_yaml({'tick': t} | it)}" for t, it in entries)]
        lines += ["expect:  # also never, always and finally", *_expectations(self._moment)]
        return "\n".join([*lines, *self._inputs(), ""])

    def _stages(self) -> list[tuple[int, list[str]]]:
        """The flags that are in force from each tick, where they change."""
        tuned = defaultdict(list)
        for _, values in self._tunings:
            for key, value in values.items():
                tuned[key].append(value)
        changed = {key for key, had in tuned.items() if any(it != had[0] for it in had)}
        stages: list[tuple[int, list[str]]] = []
        for tick, values in self._tunings:
            then = {key: it for key, it in self._differences(values).items() if key in changed}
            is_final = all(values.get(key) == tuned[key][-1] for key in changed)
            flags = self._flags(self.unsaved if is_final else then)
            if not stages or flags != stages[-1][1]:
                stages.append((tick, flags))
        return stages

    def _inputs(self) -> list[str]:
        buttons = self._run.buttons[: self._last_tick]
        if not any(buttons):
            return []
        # No line is broken between a count and its buttons.
        held = ", ".join(it.replace(" ", "\0") for it in format_script(buttons).splitlines())
        lines = textwrap.wrap(held, _WIDTH, break_on_hyphens=False)
        return ["inputs: >", *("  " + line.replace("\0", " ") for line in lines)]

    def _vars(self) -> dict[str, float]:
        """The variables of `--var`, and those that the player brought from earlier levels."""
        options, first = self._loaded.options, self._loaded.level.vars
        return {name: first[name] for name, _ in (*options.carried, *options.vars) if name in first}

    def _level(self) -> str:
        path = self._loaded.path
        named = level_files(self._game).get(path.stem.lower())
        return path.stem if named and named.resolve() == path else self._relative(path)

    def _config(self) -> str | None:
        """None if a test would find that folder by itself."""
        config = self._loaded.options.config
        is_usual = self._game is not None and config == self._game / CONFIG
        return None if config is None or is_usual else self._relative(config)

    def _archetype(self, reference: str) -> str:
        return self._relative(Path(reference)) if is_yaml(reference) else reference

    def _relative(self, path: Path) -> str:
        try:
            return Path(os.path.relpath(path, self.path.parent)).as_posix()
        except ValueError:  # it is on another drive
            return str(path)


def _free_path(game: Path | None, loaded: LoadedLevel) -> Path:
    folder = (game or user_folder()) / TESTS
    stem = re.sub(r"[^\w-]+", "-", loaded.path.stem)
    return next(path for n in count(1) if not (path := folder / f"{stem}-{n}.yaml").exists())


def _values(level: Level) -> Values:
    """Every setting of every archetype in a level, and of those that they spawn."""
    found: Values = {}
    for spawn in {id(it.settings): it for it in level.spawns}.values():
        for reference, it in {**spawn.settings.summoned, spawn.archetype: spawn.settings}.items():
            settings = it.model_dump(mode="json", exclude={"summoned"})
            found |= {(archetype_name(reference), k): v for k, v in _flattened(settings)}
    return found


def _flattened(group: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in group.items():
        if isinstance(value, dict) and key not in _WHOLE:
            yield from ((f"{key}.{inner}", it) for inner, it in _flattened(value))
        elif value is not None:
            yield key, value


def _expectations(moment: Moment) -> list[str]:
    """The test expects its subject to get to where it is now, and into its present state."""
    frame, actor = moment.frame, _subject(moment)
    if actor.health <= 0:
        conditions = [f"{actor.id}.health <= 0"]
    else:
        spans = zip("xy", (actor.x, actor.y), _LEEWAY, strict=True)
        bounds = (f"{it - by:.1f} < {actor.id}.{axis} < {it + by:.1f}" for axis, it, by in spans)
        conditions = [" and ".join(bounds)]
        if actor.id != PLAYER_ID and actor.state and actor.state.isidentifier():
            conditions.append(f"{actor.id}.state == {actor.state}")
    after = [f"    after: {figure(_seconds(moment.ticks[0]))}"] if moment.ticks[0] else []
    conditions += ["won"] * frame.won
    return [line for it in conditions for line in (f"  - eventually: {it}", *after)]


def _subject(moment: Moment) -> ActorFrame:
    player, *others = moment.frame.actors
    nameable = [it for it in others if re.fullmatch(r"[^\W\d][\w#-]*", it.id)]

    def distance(actor: ActorFrame) -> float:
        return abs(actor.x - player.x) + abs(actor.y - player.y)

    if moment.selected is None:
        return min((it for it in nameable if distance(it) < _NEARBY), key=distance, default=player)
    return next((it for it in nameable if it.id == moment.selected), player)


def _seconds(tick: int) -> float:
    """Two decimals are enough to give the same tick back."""
    return round(tick / TICKS_PER_SECOND, 2)


def _as_yaml(value: Any) -> str:
    """On one line, and with every digit of a number, so that the run goes exactly as it did."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_as_yaml(key)}: {_as_yaml(it)}' for key, it in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_yaml, value))}]"
    if isinstance(value, str) and re.fullmatch(r"(?!null$)[\w.][\w./-]*", value, re.IGNORECASE):
        return value
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")
