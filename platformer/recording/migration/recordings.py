"""Each older format of recording has one `Upgrade`, which turns its data into the next format's.

A new field or setting that has a default needs nothing here. To rename or reshape one, edit the
newest upgrade. To start a format, raise `format.VERSION` and add an upgrade to `_UPGRADES`.
"""

from collections.abc import Iterable
from typing import Any, ClassVar, Final, NamedTuple

from pydantic_core import from_json, to_json

from platformer import snapshots
from platformer.reasons.wording import fields_of
from platformer.recording.format import COMMANDS, unpack
from platformer.recording.frames import Named
from platformer.recording.migration.first_saves import resumed
from platformer.recording.migration.snapshots import up_to_date
from platformer.units import Point
from platformer.world.commands import Command
from platformer.world.level import Level
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Block
from platformer.world.things.door import Switch
from platformer.world.things.item import Item
from platformer.world.things.posts import Checkpoint, GoalPost


class Upgrade:
    """Each method changes its first argument in place."""

    renamed: ClassVar[dict[str, dict[str, str]]] = {}  # by kind of row: old and new column names

    def header(self, header: Named) -> None:
        """The header, apart from its level."""

    def level(self, level: Named) -> None:
        """The header's level, or that of a `replace_level` command."""

    def settings(self, settings: Named) -> None:
        """A character's settings. Any key may be absent, since each `set` comes here too."""

    def command(self, command: Named) -> None:
        """A command, apart from the level or settings that it carries."""

    def frame(self, frame: Named, level: Level) -> None:
        """A frame whose rows are dicts, under their newest names. `level` is today's form of it."""


class _From1(Upgrade):
    def frame(self, frame: Named, level: Level) -> None:
        """There was one player, one team of enemies and one attack."""
        fliers = {spawn.id for spawn in level.spawns if spawn.settings.movement.flying}
        for actor in frame["actors"]:
            wary = actor["state"] in ("alert", "chase", "hitstun")
            actor["team"] = "player" if actor["id"] == "player" else "enemies"
            actor["target"] = "player" if wary else None
            actor["attack_name"] = "attack" if actor["attack_phase"] else None
            actor["wary"] = wary
            footing = "ground" if actor["grounded"] else "air"
            actor["mode"] = "flight" if actor["id"] in fliers else footing


_BLOCK_KEYS: Final = {
    "door": ("guards",),
    "crumbling": ("delay", "back_after"),
    "breakable": ("health",),
}


class _From2(Upgrade):
    renamed: ClassVar = {"ActorFrame": {"phase": "attack_phase"}}
    _numbered: tuple[object, list[list[int]]] = None, []  # the last level's things, by kind

    def level(self, level: Named) -> None:
        """Each kind of thing had a list of its own, and each block the settings of every kind."""
        things = level["things"] = []
        for key, kind in (("coins", "item"), ("checkpoints", "checkpoint"), ("goals", "goal")):
            things += [{"kind": kind, "at": at} for at in level.pop(key, ())]
        for block in level.pop("blocks", ()):
            own = ("kind", "box", "id", *_BLOCK_KEYS[block["kind"]])
            things.append({key: block[key] for key in own if key in block})
        for key, kind in (("switches", "switch"), ("signs", "sign")):
            things += [{"kind": kind, **thing} for thing in level.pop(key, ())]

    def _things(self, frame: Named, level: Level) -> None:
        """Each kind of thing had a column of its own, which gave indices into its own list."""
        if self._numbered[0] is not level.things:
            kinds = Item, Checkpoint, GoalPost, Block, Switch
            self._numbered = level.things, [list(level.having(kind)) for kind in kinds]
        coins, checkpoints, goals, blocks, switches = self._numbered[1]
        states = [(coins[index], "taken", 0) for index in frame["coins"]]
        if frame["checkpoint"] is not None:
            states.append((checkpoints[frame["checkpoint"]], "reached", 0))
        states += [(number, "shut", 0) for number in goals if not frame["goal_open"]]
        states += [(blocks[b["block"]], b["state"], b["progress"]) for b in frame.get("blocks", ())]
        states += [(switches[index], "on", 0) for index in frame.get("switches", ())]
        frame["things"] = [
            {"number": n, "kind": level.things[n].kind, "state": state, "progress": progress}
            for n, state, progress in sorted(states)
        ]
        frame["actors"][0]["items"] = [("coin", len(frame["coins"]))] if frame["coins"] else []

    def frame(self, frame: Named, level: Level) -> None:
        self._things(frame, level)
        for mind in filter(None, (actor.get("mind") for actor in frame["actors"])):
            for key in ("reason", "sight", "hearing"):
                if mind.get(key):
                    mind[key] = _with_names(mind[key])

    def header(self, header: Named) -> None:
        header["nested"] = {
            "Frame": {
                "actors": "ActorFrame[]",
                "platforms": "Pose[]",
                "shots": "Shot[]",
                "events": "Event[]",
                "noises": "Noise[]",
                "blocks": "BlockFrame[]",
            },
            "ActorFrame": {"mind": "Mind"},
            "Mind": {
                "cone": "Cone",
                "rays": "Ray[]",
                "arcs": "Arc[]",
                "exits": "ClosedExit[]",
                "moves": "MoveMark[]",
            },
            "Arc": {"moves": "MoveMark[]"},
        }


def _with_names(reason: Any) -> tuple[Any, ...]:
    """A reason left out whom and which attack, when they were the player and its only one."""
    unnamed, names = fields_of(reason[0])
    given = [*reason[1 + unnamed :], *[""] * len(names)]
    usual = ["attack" if name == "attack" else "player" for name in names]
    return (
        (
            *reason[: 1 + unnamed],
            *(it or default for it, default in zip(given, usual, strict=False)),
        )
        if names
        else tuple(reason)
    )


_UPGRADES: Final = (_From1(), _From2())
_NEW_TABLES: Final = (  # each with the format that added it, and a query that stands in for it
    ("edits", 2, "SELECT tick FROM commands"),
    ("keyframes", 3, "SELECT 0 AS tick, NULL AS base, NULL AS data WHERE 0"),
)


class Migration:
    """Every upgrade from one format to today's. Malformed data raises one of `MALFORMED`."""

    def __init__(self, version: int) -> None:
        self._version = version
        self._upgrades = _UPGRADES[version - 1 :]

    def stand_in_tables(self) -> dict[str, str]:
        """For each table that the format lacks, a query that gives the rows it would have."""
        return {name: query for name, since, query in _NEW_TABLES if self._version < since}

    def buttons(self, data: bytes) -> bytes:
        """Format 1 had one byte for each tick, where there are now two."""
        return b"".join(bytes((low, 0)) for low in data) if self._version < 2 else data

    def header(self, header: Named) -> Named:
        for upgrade in self._upgrades:
            upgrade.header(header)
            _rename_columns(header, upgrade.renamed)
        level = header["level"]
        game = level.pop("resume", None)
        self.level(level)
        if game:  # format 2 began a loaded world's run at tick 0, with its first save
            world = resumed(Level.model_validate(level), game, header["seed"], 0)
            header["start"] = 0, to_json(snapshots.encode((world,))).decode()
        elif start := header.get("start"):
            start[1] = up_to_date(start[1].encode()).decode()
        return header

    def level(self, level: Named) -> Named:
        for upgrade in self._upgrades:
            _migrate_level(upgrade, level)
        return level

    def commands(self, commands: list[Named]) -> list[Named]:
        for upgrade in self._upgrades:
            for command in commands:
                match command["type"]:
                    case "replace_level":
                        _migrate_level(upgrade, command["level"])
                    case "add_enemy":
                        _migrate_spawns(upgrade, [command["spawn"]])
                    case "retune":
                        _migrate_settings(upgrade, command["settings"])
                upgrade.command(command)
        return commands

    def frame(self, frame: Named, level: Level) -> None:
        for upgrade in self._upgrades:
            upgrade.frame(frame, level)


class FirstSave(NamedTuple):
    """What a library's save of format 1 held."""

    world: Simulation
    waiting: tuple[Command, ...]  # for its next tick
    grid: tuple[float, Point, bool]  # the host's tile size, its origin, and whether its y is down
    numbered: dict[str, int]  # the last number in an id, by archetype


def first_save(packed: bytes) -> FirstSave:
    saved = from_json(unpack(packed))
    migration, game = Migration(2), saved["level"].pop("resume")
    level = Level.model_validate(migration.level(saved["level"]))
    waiting = COMMANDS.validate_python(migration.commands(saved["waiting"]))
    world = resumed(level, game, saved["seed"], saved["tick"])
    grid = float(saved["tile_size"]), tuple(saved["origin"]), saved["y_down"]
    return FirstSave(world, waiting, grid, saved["numbered"])


MALFORMED: Final = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


def _rename_columns(header: Named, renamed: dict[str, dict[str, str]]) -> None:
    for kind, names in renamed.items():
        columns, nested = header["fields"].get(kind, []), header.get("nested", {}).get(kind, {})
        columns[:] = [names.get(name, name) for name in columns]
        nested |= {new: nested.pop(old) for old, new in names.items() if old in nested}


def _migrate_level(upgrade: Upgrade, level: Named) -> None:
    level.pop("resume", None)
    _migrate_spawns(upgrade, [level["player"], *level.get("enemies", ())])
    upgrade.level(level)


def _migrate_spawns(upgrade: Upgrade, spawns: Iterable[Named]) -> None:
    for spawn in spawns:
        _migrate_settings(upgrade, spawn.get("settings", {}))
        _migrate_settings(upgrade, spawn.get("overrides", {}))


def _migrate_settings(upgrade: Upgrade, settings: dict[str, Any]) -> None:
    for summoned in settings.get("summoned", {}).values():
        _migrate_settings(upgrade, summoned)
    for part in (*settings.get("states", {}).values(), *settings.get("phases", {}).values()):
        if isinstance(part, dict) and part.get("set"):
            upgrade.settings(part["set"])
    upgrade.settings(settings)
