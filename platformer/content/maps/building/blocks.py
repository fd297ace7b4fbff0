"""Doors, switches, and blocks that crumble or break."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, TypeAlias

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.content.maps.building.things import doors_named
from platformer.content.maps.document import Document, Feature, count_of
from platformer.content.maps.meaning.reading import Meanings, having, recast
from platformer.content.maps.meaning.vocabulary import DOORS, Purpose, is_on
from platformer.physics.geometry import bounds
from platformer.units import Box
from platformer.world.things.blocks import Breakable, Crumbling
from platformer.world.things.door import Door
from platformer.world.things.switch import Switch

_Block: TypeAlias = Door | Crumbling | Breakable
_KINDS: Final[dict[Purpose, tuple[type[_Block], tuple[str, ...]]]] = {  # with their properties
    Purpose.GATE: (Door, ()),
    Purpose.CRUMBLING: (Crumbling, ("delay", "back_after")),
    Purpose.BREAKABLE: (Breakable, ("health",)),
}
_OPENS: Final = ("opens", "door", "target")  # properties of a switch; the first is the proper one
_ON_DEATH: Final = re.compile("kill|death|die|open|guard", re.I)  # in an enemy's reference
_INERT: Final = (None, Purpose.UNSUPPORTED)
_RELAYS: Final = 50  # behind one switch
_LARGEST: Final = 1_000_000  # seconds, or health
_THINNEST: Final = 0.1  # tiles


class MapBlocks:
    """Makes a gate of whatever a switch or a trigger opens, and of any "door" that has guards."""

    def __init__(self, document: Document, meanings: Meanings) -> None:
        self._document, self._meanings = document, meanings
        self.notices: list[Problem] = []
        self._opened = {each: self._doors_of(each) for each in having(meanings, Purpose.SWITCH)}
        self._guarded: dict[Feature, list[Feature]] = defaultdict(list)
        self._follow_links()
        for switch, doors in self._opened.items():
            recast(meanings, doors, Purpose.GATE)
            if not doors:
                recast(meanings, [switch], Purpose.UNSUPPORTED)
                cause = "ignored: it opens nothing. Give it the property `opens`, naming a door"
                self.notices.append(document.problem(cause, switch))
        guarded = [it for it in meanings if _references(it, "guards") and self._is_door(it)]
        ordered = [door for name in doors_named(meanings) for door in self._called(name)]
        recast(meanings, [*guarded, *self._guarded, *ordered], Purpose.GATE)

    def _follow_links(self) -> None:
        """A reference wires a door to a switch or a guard, from either end and under any name."""
        for source in [each for each in self._meanings if each.object and each.object.links]:
            purpose = self._meanings[source].purpose
            if purpose is Purpose.SWITCH:
                self._opened[source] += self._doors_among(
                    it for _, it in self._document.linked(source)
                )
            for name, target in self._document.linked(source):
                if target in self._opened and self._is_door(source):
                    self._opened[target].append(source)
                elif purpose is Purpose.ENEMY and _ON_DEATH.search(name):
                    for door in self._doors_among([target]):
                        self._guarded[door].append(source)

    def _doors_among(self, targets: Iterable[Feature]) -> list[Feature]:
        """Those that are doors, and the doors behind those that only pass a signal on."""
        reached, relays = list(targets), set[Feature]()
        for target in reached:
            if self._is_a_relay(target) and target not in relays and len(relays) < _RELAYS:
                relays.add(target)
                reached += (behind for _, behind in self._document.linked(target))
        return list(filter(self._is_door, reached))

    def _is_a_relay(self, feature: Feature) -> bool:
        return feature in self._meanings and self._meanings[feature].purpose in _INERT

    def _is_door(self, feature: Feature) -> bool:
        """Only its words tell a door from a lift that a switch starts."""
        if feature not in self._meanings:
            return False
        is_gate = any("gate" in label.lower() for label in feature.labels)
        return is_gate or self._meanings[feature].purpose in DOORS

    def guards(self) -> set[Feature]:
        names = (
            name
            for door in having(self._meanings, Purpose.GATE)
            for name in _references(door, "guards")
        )
        linked = {guard for guards in self._guarded.values() for guard in guards}
        return linked.union(*map(self._document.named, names))

    def blocks(self, ids: Mapping[Feature, str], keys: Mapping[Feature, str]) -> Iterator[_Block]:
        """`ids` are those of the enemies, and `keys` are the items that open doors."""
        found = having(self._meanings, *_KINDS)
        if count_of(found) > limits.POLYGONS:
            cause = f"too many doors and blocks that go: the limit is {limits.POLYGONS:,}"
            raise BadInput(self._document.problem(cause))
        for feature, meaning in found.items():
            assert meaning.purpose is not None
            kind, settings = _KINDS[meaning.purpose]
            said = self._said(feature, settings)
            if kind is Door:
                said = {"id": _door_id(feature), "guards": self._guards(feature, ids)}
                said |= {"key": keys.get(feature, ""), "open": _starts_open(feature)}
            yield from (kind(box=box, **said) for box in block_boxes(feature))

    def switches(self) -> Iterator[Switch]:
        for feature in having(self._meanings, Purpose.SWITCH):
            opens = tuple(dict.fromkeys(map(_door_id, self._opened[feature])))
            said = self._said(feature, ("time", "by"))
            yield from (Switch(at=foot, opens=opens, **said) for foot in feature.feet)

    def _doors_of(self, switch: Feature) -> list[Feature]:
        """What a switch opens: objects, or the tiles of whole layers."""
        doors: list[Feature] = []
        for key in _OPENS:
            for name in _references(switch, key):
                found = self._called(name)
                if key == _OPENS[0] and not found:
                    cause = f'it opens "{name}", which is no object or layer of the map'
                    self.notices.append(self._document.problem(cause, switch).as_warning())
                present = (door for door in found if door is not switch)
                doors += present if key == _OPENS[0] else filter(self._is_door, present)
        return doors

    def _called(self, name: str) -> list[Feature]:
        """The objects that have this id or name, or else all of the layer that has it."""
        layers = (it for it in self._document.layers if it.name.lower() == name.lower())
        found = self._document.named(name) or [each for it in layers for each in it.features]
        scripted = (Purpose.TRIGGER, Purpose.MARK)  # which may well share its name
        return [
            it
            for it in found
            if it in self._meanings and self._meanings[it].purpose not in scripted
        ]

    def _guards(self, door: Feature, ids: Mapping[Feature, str]) -> tuple[str, ...]:
        guards = [ids[guard] for guard in self._guarded.get(door, ()) if guard in ids]
        for name in _references(door, "guards"):
            found = [ids[guard] for guard in self._document.named(name) if guard in ids]
            if not found:
                cause = (
                    f'no enemy in the map is called "{name}", so the door opens only if the level '
                    "gives one that id"
                )
                self.notices.append(self._document.problem(cause, door).as_warning())
            guards += found or [name]
        return tuple(dict.fromkeys(guards))

    def _said(self, feature: Feature, keys: tuple[str, ...]) -> dict[str, Any]:
        """Those of its properties that are among `keys`."""
        try:
            return {key: _value(feature, key) for key in keys if feature.get(key) is not None}
        except ValueError as error:
            raise BadInput(self._document.problem(str(error), feature)) from None


def _value(feature: Feature, key: str) -> object:
    """Raises ValueError, with a cause fit for the user."""
    if key == "by":
        if (who := str(feature.get(key)).strip().lower()) not in ("anyone", "player"):
            raise ValueError("by must be anyone or player")
        return who
    value = feature.number(key)
    if key == "health" and (value < 1 or value % 1):
        raise ValueError("health must be a whole number from 1")
    if value < 0:
        raise ValueError(f"{key} is in seconds, and cannot be negative")
    if value > _LARGEST:
        raise ValueError(f"{key} must be at most {_LARGEST:,}")
    return int(value) if key == "health" else value


def _references(feature: Feature, key: str) -> list[str]:
    """Ids or names, with commas between them. Tiled writes 0 for no object."""
    said = (part.strip() for part in str(feature.get(key, "")).split(","))
    return [part for part in said if part and is_on(part)]


def _starts_open(door: Feature) -> bool:
    return str(door.get("open", door.get("opened"))).strip().lower() in ("true", "1")


def _door_id(door: Feature) -> str:
    """Parts that have one name are one door."""
    if door.object is None:
        return door.layer.name
    return door.object.name.strip() or f"door-{door.object.id}"


def block_boxes(feature: Feature) -> Iterator[Box]:
    """The upright box round what collides of each copy."""
    left, bottom, right, top = bounds(point for outline in feature.outlines for point in outline)
    bottom, right = min(bottom, top - _THINNEST), max(right, left + _THINNEST)
    return ((left + x, bottom + y, right + x, top + y) for x, y in feature.cells)
