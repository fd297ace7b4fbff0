"""Doors, switches, and blocks that crumble or break."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from platformer.content import limits
from platformer.content.documents.convert import part_mistakes, valid_part
from platformer.content.documents.tree import Location, Source, from_plain
from platformer.content.maps.document import Feature, count_of
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.vocabulary import BLOCKS, DOORS, Purpose, is_on
from platformer.physics.geometry import bounds
from platformer.settings import Settings
from platformer.units import Box
from platformer.world.level import AnyThing
from platformer.world.things.blocks import Breakable, Crumbling
from platformer.world.things.door import Door, Switch

_BLOCKS: Final[dict[Purpose | None, type[Crumbling | Breakable]]] = {
    Purpose.CRUMBLING: Crumbling,
    Purpose.BREAKABLE: Breakable,
}
_PROPERTIES: Final = {  # the settings that a map can give
    Crumbling: ("delay", "back_after"),
    Breakable: ("health",),
    Switch: ("time", "by"),
}
_ON_DEATH: Final = re.compile("kill|death|die|open|guard", re.I)  # in an enemy's reference
_DOOR_EFFECT: Final = re.compile(r"""\b(?:open|shut)\s*:\s*["']?([^,}\]"'\n]+)""")
_MOST_RELAYS: Final = 50  # behind one switch
_THINNEST: Final = 0.1  # tiles


class Wiring:
    """Which switches and guards open which doors.

    Making it recasts as a gate whatever a switch or a trigger opens, and any door that has guards.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading, self._document = reading, reading.document
        self._opened = {each: self._doors_of(each) for each in reading.having(Purpose.SWITCH)}
        self._guarded: dict[Feature, list[Feature]] = defaultdict(list)
        self._follow_links()
        for switch, doors in self._opened.items():
            reading.recast(doors, Purpose.GATE)
            if not doors:
                reading.recast([switch], Purpose.UNSUPPORTED)
                cause = "ignored: it opens nothing. Give it the property `opens`, naming a door"
                reading.note(cause, switch)
        guarded = [it for it in reading if _references(it, "guards") and self._is_door(it)]
        effects = (str(trigger.get("do")) for trigger in reading.having(Purpose.TRIGGER))
        names = (name.strip() for text in effects for name in _DOOR_EFFECT.findall(text))
        triggered = [door for name in names for door in self._called(name)]
        reading.recast([*guarded, *self._guarded, *triggered], Purpose.GATE)

    def guards(self) -> set[Feature]:
        """All that any door refers to as its guard."""
        doors = self._reading.having(Purpose.GATE)
        names = (name for door in doors for name in _references(door, "guards"))
        return set[Feature]().union(*self._guarded.values(), *map(self._document.named, names))

    def blocks(self, ids: Mapping[Feature, str], keys: Mapping[Feature, str]) -> Iterator[AnyThing]:
        """`ids` are those of the enemies, and `keys` are the items that open doors."""
        found = self._reading.having(*BLOCKS)
        self._document.check_count(count_of(found), limits.POLYGONS, "doors and blocks that go")
        for feature in found:
            if kind := _BLOCKS.get(self._reading[feature].purpose):
                settings = self._settings(feature, kind)
            else:
                settings = {
                    "id": _door_id(feature),
                    "guards": self._guards_of(feature, ids),
                    "key": keys.get(feature, ""),
                    "open": _starts_open(feature),
                }
            yield from ((kind or Door)(box=box, **settings) for box in block_boxes(feature))

    def switches(self) -> Iterator[Switch]:
        for feature in self._reading.having(Purpose.SWITCH):
            opens = tuple(dict.fromkeys(map(_door_id, self._opened[feature])))
            settings = self._settings(feature, Switch)
            yield from (Switch(at=foot, opens=opens, **settings) for foot in feature.feet)

    def _settings(self, feature: Feature, kind: type[Settings]) -> dict[str, Any]:
        """The feature's properties, checked as a level file's would be. Raises BadInput."""
        given = {key: str(it) for key in _PROPERTIES[kind] if (it := feature.get(key)) is not None}
        tree = from_plain(given, Location(Source("")))
        if given and (mistakes := part_mistakes(tree, kind)):
            raise self._document.refusal(mistakes[0].cause, feature)
        return valid_part(tree, kind)

    def _doors_of(self, switch: Feature) -> list[Feature]:
        """What a switch opens. Other games' `door` and `target` count only if they name a door."""
        doors: list[Feature] = []
        for name in _references(switch, "opens"):
            if not (found := self._called(name)):
                cause = f'it opens "{name}", which is no object or layer of the map'
                self._reading.warn(cause, switch)
            doors += found
        for name in (*_references(switch, "door"), *_references(switch, "target")):
            doors += filter(self._is_door, self._called(name))
        return [door for door in doors if door is not switch]

    def _called(self, name: str) -> list[Feature]:
        """The objects that have this id or name, or else all of the layer that has it."""
        layers = (it for it in self._document.layers if it.name.lower() == name.lower())
        found = self._document.named(name) or [each for it in layers for each in it.features]
        scripted = (Purpose.TRIGGER, Purpose.MARK)  # which may well share a door's name
        reading = self._reading
        return [it for it in found if it in reading and reading[it].purpose not in scripted]

    def _follow_links(self) -> None:
        """A reference wires a door to a switch or a guard, from either end and under any name."""
        for source, meaning in self._reading.items():
            links = list(self._document.linked(source))
            if meaning.purpose is Purpose.SWITCH:
                self._opened[source] += self._doors_among(target for _, target in links)
            for name, target in links:
                if target in self._opened and self._is_door(source):
                    self._opened[target].append(source)
                elif meaning.purpose is Purpose.ENEMY and _ON_DEATH.search(name):
                    for door in self._doors_among([target]):
                        self._guarded[door].append(source)

    def _doors_among(self, targets: Iterable[Feature]) -> list[Feature]:
        """The targets that are doors, and the doors behind those that only pass a signal on."""
        reached, relays = list(targets), set[Feature]()
        for target in reached:
            if self._is_a_relay(target) and target not in relays and len(relays) < _MOST_RELAYS:
                relays.add(target)
                reached += (behind for _, behind in self._document.linked(target))
        return list(filter(self._is_door, reached))

    def _is_a_relay(self, feature: Feature) -> bool:
        inert = (None, Purpose.UNSUPPORTED)
        return feature in self._reading and self._reading[feature].purpose in inert

    def _is_door(self, feature: Feature) -> bool:
        """Only its words tell a door from a lift that a switch starts."""
        is_gate = any("gate" in label.lower() for label in feature.labels)
        return feature in self._reading and (is_gate or self._reading[feature].purpose in DOORS)

    def _guards_of(self, door: Feature, ids: Mapping[Feature, str]) -> tuple[str, ...]:
        guards = [ids[guard] for guard in self._guarded.get(door, ()) if guard in ids]
        for name in _references(door, "guards"):
            found = [ids[guard] for guard in self._document.named(name) if guard in ids]
            if not found:
                cause = (
                    f'no enemy in the map is called "{name}", so the door opens only if the level '
                    "gives one that id"
                )
                self._reading.warn(cause, door)
            guards += found or [name]
        return tuple(dict.fromkeys(guards))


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
    return door.name or f"door-{door.object.id}"


def block_boxes(feature: Feature) -> list[Box]:
    """The upright box round what collides of each copy."""
    left, bottom, right, top = bounds(point for outline in feature.outlines for point in outline)
    bottom, right = min(bottom, top - _THINNEST), max(right, left + _THINNEST)
    return feature.copies_of((left, bottom, right, top))
