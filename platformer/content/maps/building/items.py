"""Which item each pickup is, and which doors its keys open."""

from collections.abc import Collection, Iterator

from platformer.content.maps.document import Feature
from platformer.content.maps.meaning.reading import Reading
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


def name_items(reading: Reading, known: Collection[str]) -> None:
    """Give each pickup's meaning its kind. `known` are the game's kinds of item."""
    for feature in reading.having(Purpose.ITEM):
        kind = reading[feature].kind or _kind(reading, feature, known)
        reading.recast([feature], Purpose.ITEM, kind=kind)


def _kind(reading: Reading, feature: Feature, known: Collection[str]) -> str:
    asked = str(feature.get("item", "")).strip()
    for name in (asked, *feature.labels, *feature.tags):
        if kind := known_as(name, known) or item_named(name):
            return kind
    if asked:
        cause = f'there is no item called "{asked}", so it is a coin. Declare it in `items`'
        reading.note(cause, feature)
    layer, follows_layer = feature.layer.name, not reading[feature].own
    return (follows_layer and (known_as(layer, known) or item_named(layer))) or COIN


def fit_locks(reading: Reading, known: Collection[str]) -> dict[Feature, str]:
    """Make a gate of each door that a key opens. Returns the kind of item that opens each."""
    document, kinds = reading.document, _kinds(reading)
    placed = set(kinds.values())
    referred = {door: kind for item, kind in kinds.items() for _, door in document.linked(item)}

    def given_key(door: Feature) -> str | None:
        """The item that a reference from either end gives, or the door's own `key`."""
        linked = (kinds[item] for _, item in document.linked(door) if item in kinds)
        return referred.get(door) or next(linked, None) or known_as(str(door.get("key", "")), known)

    keys = {}
    for door in reading.having(*DOORS, Purpose.SOLID, None):
        purpose = reading[door].purpose
        if key := (purpose in DOORS and given_key(door)) or _implied_key(door, purpose, placed):
            keys[door] = key
    reading.recast(keys, Purpose.GATE)
    if KEY in keys.values():  # a lock that names no key takes any that no other lock names
        asked = {*known, *keys.values()}
        reading.recast((it for it in kinds if kinds[it] not in asked), Purpose.ITEM, kind=KEY)
    return keys


def _implied_key(door: Feature, purpose: Purpose | None, placed: set[str]) -> str | None:
    """Another game's lock counts only if its key lies in the map. Its exit stays the goal."""
    if purpose is Purpose.DOOR and door.get("key") is None and not door.is_edge_on:
        return None
    wanted = list(_keys_wanted(door, purpose in DOORS))
    if named := next((key for key in wanted if key in placed and key != KEY), None):
        return named
    has_a_key = any(kind.endswith(KEY) for kind in placed)
    is_a_barrier = purpose not in (Purpose.GATE, Purpose.DOOR)  # with no other use
    return KEY if KEY in wanted and has_a_key and is_a_barrier else None


def _keys_wanted(door: Feature, is_door: bool) -> Iterator[str]:
    """What a class such as "BlueLock", or a door's `lockedWith` or `locked`, asks for."""
    yield from (key_named(label) for label in door.labels if names_a_lock(label))
    for name in filter(names_a_lock, door.properties if is_door else ()):
        value = str(door.properties[name])
        if value.strip().lower() in ("true", "1", "", KEY):
            yield from (key_named(value), KEY)
        elif key_named(value) != KEY:
            yield key_named(value)


def read_items(reading: Reading) -> list[Item]:
    placed = {(at, kind) for each, kind in _kinds(reading).items() for at in item_feet(each)}
    return [Item(at=at, item=kind) for at, kind in sorted(placed)]


def new_kinds(reading: Reading, known: Collection[str]) -> dict[str, ItemKind]:
    """The map's own keys, such as `red_key`, which the game does not declare."""
    return {kind: ItemKind() for kind in _kinds(reading).values() if kind not in known}


def _kinds(reading: Reading) -> dict[Feature, str]:
    return {feature: reading[feature].kind for feature in reading.having(Purpose.ITEM)}


def item_feet(feature: Feature) -> list[Point]:
    """An item's cell is centred on its object, whatever its size."""
    rise = feature.height / 2 - 0.5
    return [(x, round(y + rise, 6)) for x, y in feature.feet]
