"""Doors, switches, and blocks that crumble or break."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, TypeVar

from pydantic import ValidationError

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.content.level_file import BlockEntry, SwitchEntry
from platformer.content.tiled.document import Document, Thing
from platformer.content.tiled.meanings import Meanings, having, recast
from platformer.content.tiled.vocabulary import Role, is_on
from platformer.physics.geometry import bounds
from platformer.units import Box
from platformer.world.level import Block, BlockKind, Switch

Entry = TypeVar("Entry", BlockEntry, SwitchEntry)

_KINDS: Final[dict[Role, tuple[BlockKind, tuple[str, ...]]]] = {  # with the properties of each
    Role.GATE: ("door", ()),
    Role.CRUMBLING: ("crumbling", ("delay", "back_after")),
    Role.BREAKABLE: ("breakable", ("health",)),
}
_OPENS: Final = ("opens", "door", "target")  # properties of a switch; the first is the proper one
_THINNEST: Final = 0.1  # tiles


class MapBlocks:
    """What a switch opens or guards keep is a door, whatever its class. No other "door" is one."""

    def __init__(self, document: Document, meanings: Meanings) -> None:
        self._document, self._meanings = document, meanings
        self.notices: list[Problem] = []
        self._opened = {each: self._doors_of(each) for each in having(meanings, Role.SWITCH)}
        for switch, doors in self._opened.items():
            recast(meanings, doors, Role.GATE)
            if not doors:
                recast(meanings, [switch], Role.UNSUPPORTED)
                cause = "ignored: it opens nothing. Give it the property `opens`, naming a door"
                self.notices.append(document.problem(cause, switch))
        recast(meanings, [thing for thing in meanings if _references(thing, "guards")], Role.GATE)

    def guards(self) -> set[Thing]:
        names = (name for door in self._meanings for name in _references(door, "guards"))
        return {guard for name in names for guard in self._document.named(name)}

    def blocks(self, ids: Mapping[Thing, str]) -> Iterator[Block]:
        """`ids` are those of the enemies."""
        found = having(self._meanings, *_KINDS)
        if sum(len(thing.cells) for thing in found) > limits.POLYGONS:
            cause = f"too many doors and blocks that go: the limit is {limits.POLYGONS:,}"
            raise BadInput(self._document.problem(cause))
        for thing, meaning in found.items():
            assert meaning.role is not None
            kind, keys = _KINDS[meaning.role]
            said = {"id": _door_id(thing), "guards": self._guards(thing, ids)} if not keys else {}
            for box in block_boxes(thing):
                entry = self._checked(BlockEntry, thing, keys, kind=kind, box=box, **said)
                yield Block(**entry.model_dump())

    def switches(self) -> Iterator[Switch]:
        for thing in having(self._meanings, Role.SWITCH):
            opens = tuple(dict.fromkeys(map(_door_id, self._opened[thing])))
            for foot in thing.feet:
                entry = self._checked(SwitchEntry, thing, ("time", "by"), at=foot, opens=opens)
                yield Switch(**entry.model_dump())

    def _doors_of(self, switch: Thing) -> list[Thing]:
        """Each is an object, or a layer of tiles."""
        doors: list[Thing] = []
        for key in _OPENS:
            for name in _references(switch, key):
                layers = (it for it in self._document.layers if it.name.lower() == name.lower())
                found = self._document.named(name) or [t for it in layers for t in it.things]
                if key == _OPENS[0] and not found:
                    cause = f'it opens "{name}", which is no object or layer of the map'
                    raise BadInput(self._document.problem(cause, switch))
                doors += (door for door in found if door is not switch and door in self._meanings)
        return doors

    def _guards(self, door: Thing, ids: Mapping[Thing, str]) -> tuple[str, ...]:
        guards = []
        for name in _references(door, "guards"):
            found = [ids[guard] for guard in self._document.named(name) if guard in ids]
            if not found:
                cause = (
                    f'no enemy in the map is called "{name}", so the door opens only if the level '
                    "gives one that id"
                )
                self.notices.append(self._document.problem(cause, door).as_warning())
            guards += found or [name]
        return tuple(guards)

    def _checked(
        self, model: type[Entry], thing: Thing, keys: tuple[str, ...], **known: Any
    ) -> Entry:
        """With those of its properties that are among `keys`, held to a level file's limits."""
        try:
            for key in (key for key in keys if thing.get(key) is not None):
                known[key] = (
                    str(thing.get(key)).strip().lower() if key == "by" else thing.number(key)
                )
            return model(**known)
        except ValidationError as failure:
            error = failure.errors()[0]
            cause = f"{error['loc'][0]}: {error['msg'].lower()}"
        except ValueError as error:
            cause = str(error)
        raise BadInput(self._document.problem(cause, thing))


def _references(thing: Thing, key: str) -> list[str]:
    """Ids or names, with commas between them. Tiled writes 0 for no object."""
    said = (part.strip() for part in str(thing.get(key, "")).split(","))
    return [part for part in said if part and is_on(part)]


def _door_id(door: Thing) -> str:
    """Parts that have one name are one door."""
    if door.object is None:
        return door.layer.name
    return door.object.name.strip() or f"door-{door.object.id}"


def block_boxes(thing: Thing) -> Iterator[Box]:
    """The upright box round what collides of each copy."""
    left, bottom, right, top = bounds(point for outline in thing.outlines for point in outline)
    bottom, right = min(bottom, top - _THINNEST), max(right, left + _THINNEST)
    return ((left + x, bottom + y, right + x, top + y) for x, y in thing.cells)
