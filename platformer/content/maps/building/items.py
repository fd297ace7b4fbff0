"""Which item each pickup is, and which doors its keys open."""

from collections.abc import Collection, Iterator

from platformer.content.errors import Problem
from platformer.content.maps.document import Document, Feature
from platformer.content.maps.meaning.reading import Meanings, having, recast
from platformer.content.maps.meaning.vocabulary import (
    DOORS,
    KEY,
    Purpose,
    item_named,
    key_named,
    known_as,
    names_a_lock,
)
from platformer.units import Point
from platformer.world.things.item import COIN, Item, ItemKind


class MapItems:
    """Makes a gate of each door that a key opens. `known` are the game's kinds of item."""

    def __init__(self, document: Document, meanings: Meanings, known: Collection[str]) -> None:
        self._document, self._meanings, self._known = document, meanings, known
        self.notices: list[Problem] = []
        self.kinds = {each: self._kind(each) for each in having(meanings, Purpose.ITEM)}
        self._placed = set(self.kinds.values())
        self._held = {
            door: kind for item, kind in self.kinds.items() for _, door in document.linked(item)
        }
        doors = having(meanings, *DOORS, Purpose.SOLID, None)
        self.keys = {door: key for door in doors if (key := self._key_of(door))}
        recast(meanings, self.keys, Purpose.GATE)
        asked = {*known, *self.keys.values()}
        if KEY in self.keys.values():  # a lock that names no key takes any that no other lock names
            spare = (item for item, kind in self.kinds.items() if kind not in asked)
            self.kinds |= dict.fromkeys(spare, KEY)

    def items(self) -> list[Item]:
        placed = {(at, kind) for each, kind in self.kinds.items() for at in item_feet(each)}
        return [Item(at=at, item=kind) for at, kind in sorted(placed)]

    def new_kinds(self) -> dict[str, ItemKind]:
        """The map's own keys, such as `red_key`, which the game does not declare."""
        return {kind: ItemKind() for kind in self.kinds.values() if kind not in self._known}

    def _kind(self, feature: Feature) -> str:
        if stated := self._meanings[feature].kind:
            return stated
        asked = str(feature.get("item", "")).strip()
        for name in (asked, *feature.labels, *feature.tags):
            if kind := known_as(name, self._known) or item_named(name):
                return kind
        if asked:
            cause = f'there is no item called "{asked}", so it is a coin. Declare it in `items`'
            self.notices.append(self._document.problem(cause, feature))
        layer = feature.layer.name
        follows_layer = not self._meanings[feature].own
        return (follows_layer and (known_as(layer, self._known) or item_named(layer))) or COIN

    def _key_of(self, door: Feature) -> str | None:
        purpose = self._meanings[door].purpose
        if purpose in DOORS:
            linked = (self.kinds.get(item) for _, item in self._document.linked(door))
            if key := self._held.get(door) or next(filter(None, linked), None):
                return key
            if key := known_as(str(door.get("key", "")), self._known):
                return key
        # Another game's lock counts only if its key lies in the map. Its exit stays the goal.
        if purpose is Purpose.DOOR and door.get("key") is None and not door.is_edge_on:
            return None
        wanted = list(self._keys_wanted(door, purpose in DOORS))
        if named := next((key for key in wanted if key in self._placed and key != KEY), None):
            return named
        has_a_key = any(kind.endswith(KEY) for kind in self._placed)
        is_a_barrier = purpose not in (Purpose.GATE, Purpose.DOOR)  # with no other use
        return KEY if KEY in wanted and has_a_key and is_a_barrier else None

    def _keys_wanted(self, door: Feature, is_door: bool) -> Iterator[str]:
        """What a class such as "BlueLock", or a door's `lockedWith` or `locked`, asks for."""
        yield from (key_named(label) for label in door.labels if names_a_lock(label))
        for name, value in door.properties.items() if is_door else ():
            key = key_named(str(value))
            is_plain = str(value).strip().lower() in ("true", "1", "", KEY)
            if names_a_lock(name) and (is_plain or key != KEY):
                yield key
            if names_a_lock(name) and is_plain:
                yield KEY


def item_feet(feature: Feature) -> list[Point]:
    """An item's cell is centred on its object, whatever its size."""
    rise = (feature.box[3] - feature.box[1]) / 2 - 0.5
    return [(x, round(y + rise, 6)) for x, y in feature.feet]
