"""Reads each feature by itself: by what the map calls it, or by what a level file says of it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.maps.document import Document, Feature, Heading, Layer, count_of
from platformer.content.maps.hints import MapContext, MapHints, RoomChoice
from platformer.content.maps.images import Images
from platformer.content.maps.meaning.reading import Meaning, Reading
from platformer.content.maps.meaning.vocabulary import (
    FLOORS,
    PLACEABLE,
    TERRAIN,
    UNSURE_GROUND,
    Purpose,
    is_on,
    item_named,
    known_as,
    names_a_container,
    names_a_kill_zone,
    purpose_of,
    purpose_of_properties,
)
from platformer.wording import closest
from platformer.world.things.item import COIN

HINT_KEYS: Final = {
    Purpose.SOLID: "solid",
    Purpose.ONE_WAY: "one_way",
    Purpose.SPIKES: "spikes",
    Purpose.LADDER: "ladders",
    Purpose.SPRING: "springs",
    Purpose.GATE: "doors",
    Purpose.CRUMBLING: "crumbling",
    Purpose.BREAKABLE: "breakable",
}

_WALLS: Final = (Purpose.SOLID, Purpose.GROUND)
# A tile that says that it is one of these is so even in a layer of scenery.
_DELIBERATE: Final = {*TERRAIN, *PLACEABLE, Purpose.ENEMY} - {Purpose.SOLID}
_HAZARDS: Final = ("spikes", "hazard")
_MOST_SPRINGS: Final = 60  # a "Spring" layer with more tiles is named for the season
_PLAIN: Final = {
    *TERRAIN,
    *PLACEABLE,
    Purpose.ENEMY,
    Purpose.MOVING_PLATFORM,
    Purpose.UNSUPPORTED,
    Purpose.ART,
}
# A feature's own word beats its layer's, but for these: a "wall" in a layer of scenery is scenery.
_GIVES_WAY_TO: Final = {
    Purpose.GROUND: _PLAIN,
    Purpose.FOREGROUND: _PLAIN,
    Purpose.START: _PLAIN - {*TERRAIN},
    Purpose.PLATFORM: {Purpose.ONE_WAY, Purpose.MOVING_PLATFORM, Purpose.MOVING, Purpose.ART},
    Purpose.SPIKES: {Purpose.MOVING},
    Purpose.DOOR: {Purpose.GOAL, Purpose.CHECKPOINT, Purpose.ART},
}


def room_choice(hints: MapHints, context: MapContext) -> RoomChoice:
    """The room that the level file names, or else how to tell the room that holds the start."""
    stated = {name.lower() for name, what in hints.spawns.items() if what == Purpose.PLAYER}
    ranks: dict[Purpose | None, int] = {Purpose.START: 1, Purpose.PLAYER: 2}

    def start_rank(name: str) -> int:
        return 3 if name.lower() in stated else ranks.get(purpose_of(name), 0)

    return RoomChoice([hints.room] if hints.room else [], start_rank, context.place_of("room"))


class Interpreter:
    """Reads what a feature says of itself, and then what its layer says.

    At each of the two, the level file's word beats a guess from the map's own names.
    """

    def __init__(self, document: Document, hints: MapHints, context: MapContext) -> None:
        _check_names(document, hints, context)
        self._document, self._hints = document, hints
        self._stated = _stated_meanings(hints, context)
        self._is_archetype, self._items = cache(context.is_archetype), context.items
        # A list in the level file names everything of its purpose, so nothing else is guessed so.
        self._overruled = {it for it, key in HINT_KEYS.items() if getattr(hints, key) is not None}
        if Purpose.SOLID in self._overruled:
            self._overruled.add(Purpose.GROUND)
        if {Purpose.SOLID, Purpose.ONE_WAY} <= self._overruled:
            self._overruled.add(Purpose.PLATFORM)

    def first_reading(self) -> Reading:
        """Each feature at its word, with no regard to the rest of the map."""
        reading = Reading(self._document, self._hints, Images())
        for layer in self._document.layers:
            said = _stated(self._stated, _layer_names(layer))
            guess = Meaning(self._layer_purpose(layer), f'layer "{layer.name}"')
            reading.layers[layer] = (said or guess)._replace(own=False)
            self.read_layer(reading, layer, reading.layers[layer])
        return reading

    def read_layer(self, reading: Reading, layer: Layer, of_layer: Meaning) -> None:
        """Read the layer's features, taking the layer itself to mean `of_layer`."""
        reading.update((it, self._of_feature(it, of_layer)) for it in layer.features)
        tiles = [feature for feature in layer.features if feature.tile]
        is_unsure = of_layer.purpose in UNSURE_GROUND and layer.kind != "values"
        if is_unsure and reading.having(Purpose.SOLID, among=tiles):
            # Where some tiles say that they collide, the rest of the layer does not.
            reading.recast((it for it in tiles if not reading[it].own), Purpose.ART)

    def _layer_purpose(self, layer: Layer) -> Purpose | None:
        if layer.has_parallax or layer.kind == "auto":
            return Purpose.ART
        purposes = [_purpose_of_layer(heading) for heading in layer.lineage]
        purpose = next((purpose for purpose in purposes if purpose is not None), None)
        if purpose is Purpose.SPRING and count_of(layer.features) > _MOST_SPRINGS:
            return None
        if purpose is Purpose.GROUND and Purpose.ART in purposes:
            return Purpose.ART
        return None if purpose in self._overruled else purpose

    def _of_feature(self, feature: Feature, of_layer: Meaning) -> Meaning:
        if (of_layer.stated and of_layer.purpose is Purpose.ART) or feature.layer.kind == "auto":
            return of_layer
        if said := _stated(self._stated, _own_names(feature)):
            return said
        own = next((g for g in self._guesses(feature) if g.purpose not in self._overruled), None)
        if own is None:
            is_guessed_loot = of_layer.purpose is Purpose.ITEM and not of_layer.stated
            if is_guessed_loot and any(map(names_a_container, feature.labels)):
                return Meaning(Purpose.UNSUPPORTED, f'"{feature.label}"')
            return of_layer
        if of_layer.purpose is Purpose.ENEMY and own.purpose in _WALLS and not feature.tile:
            return own._replace(purpose=Purpose.FENCE)
        if _gives_way(feature, own, of_layer):
            return of_layer._replace(
                says_solid=own.purpose is Purpose.SOLID and not feature.is_line
            )
        return own

    def _guesses(self, feature: Feature) -> Iterator[Meaning]:
        """All that the feature's own words suggest, the most telling first."""
        if feature.object and feature.object.text is not None:
            yield Meaning(Purpose.SIGN, "text")
        if feature.object and str(feature.get("do", "")).strip():
            words = (*feature.labels, feature.layer.name)
            if not feature.labels or any("trigger" in word.lower() for word in words):
                yield Meaning(Purpose.TRIGGER, 'property "do"')
        named = [
            Meaning(_purpose_of_label(feature, label), f'"{label}"') for label in feature.labels
        ]
        label, first = feature.label, named[0].purpose if named else None
        if first is None and feature.get("opens") is not None:
            yield Meaning(Purpose.SWITCH, 'property "opens"')
        if first is Purpose.DOOR and is_on(feature.get("exit") or False):
            yield named[0]._replace(purpose=Purpose.GOAL)
        if first in (None, Purpose.ENEMY, Purpose.START) or item_named(label):
            yield from self._archetypes(feature)
        for name in (label, str(feature.get("item", "")) if first is None else ""):
            if known_as(name, self._items) and not names_a_container(label):
                yield Meaning(Purpose.ITEM, f'"{name}"')
        # A "coin" with a `solid` property is a coin, but a "wall" with `one_way` is one-way.
        if first not in (None, *FLOORS, Purpose.ART, Purpose.FOREGROUND, Purpose.START):
            yield named[0]
        if mark := purpose_of_properties(feature.properties):
            yield Meaning(mark[0], f'property "{mark[1]}"')
        yield from sorted((m for m in named if m.purpose), key=lambda m: m.purpose is Purpose.START)
        tagged = (Meaning(purpose_of(tag), f'"{tag}"') for tag in feature.tags)
        yield from (meaning for meaning in tagged if meaning.purpose)

    def _archetypes(self, feature: Feature) -> Iterator[Meaning]:
        if asked := str(feature.get("archetype", "")).strip():
            yield Meaning(Purpose.ENEMY, f'"{asked}"', asked)
        for label in feature.labels:
            if purpose_of(label) is not Purpose.PLAYER:
                spellings = filter(self._is_archetype, (label.lower(), label))
                yield from (Meaning(Purpose.ENEMY, f'"{label}"', name) for name in spellings)


def _purpose_of_label(feature: Feature, label: str) -> Purpose | None:
    """A mere name such as "floor_spike" is too little to hurt the player on: it is reported."""
    purpose, shape = purpose_of(label), feature.object
    is_mere_name = shape is not None and label == shape.name and label not in shape.classes
    is_a_zone = feature.tile is None and names_a_kill_zone(label)
    if purpose is Purpose.SPIKES and is_mere_name and not (is_a_zone or label.lower() in _HAZARDS):
        return None
    return purpose


def _purpose_of_layer(heading: Heading) -> Purpose | None:
    mark = purpose_of_properties(heading.properties)
    said = (
        str(value) for key, value in heading.properties.items() if key.lower() in ("class", "type")
    )
    purposes = map(purpose_of, (heading.class_name, *said, heading.name))
    return mark[0] if mark else next((purpose for purpose in purposes if purpose is not None), None)


def _gives_way(feature: Feature, own: Meaning, of_layer: Meaning) -> bool:
    """Whether the meaning of its layer beats the feature's own."""
    if own.purpose is Purpose.ART:
        return of_layer.stated or of_layer.purpose in (Purpose.SPIKES, Purpose.ITEM)
    if feature.is_line and of_layer.purpose is Purpose.UNSUPPORTED and own.purpose in FLOORS:
        return True  # "platform 1" in a layer of paths is where that platform goes
    if of_layer.purpose is Purpose.MARK and feature.object:
        return not any(feature.object.classes)  # a mark may be called "boss" or "exit"
    if of_layer.purpose is Purpose.FENCE:
        return own.purpose in FLOORS
    if feature.object is None and of_layer.purpose is Purpose.ART:
        # One tile may be both a wall and the backdrop of a cave, but a ledge or a ladder is meant.
        return feature.layer.has_parallax or own.purpose not in _DELIBERATE
    if of_layer.purpose is Purpose.UNSUPPORTED and own.is_from_a_property and not feature.tile:
        return own.purpose is Purpose.SOLID  # a zone of rain "collides", to learn who is in it
    if own.purpose is Purpose.SOLID and feature.object is None:
        # A tileset marks a tile for every layer, but here it is lava, a coin or a canopy.
        return of_layer.purpose not in (None, Purpose.GROUND, Purpose.PLATFORM)
    return own.purpose is not None and of_layer.purpose in _GIVES_WAY_TO.get(own.purpose, ())


def _stated_meanings(hints: MapHints, context: MapContext) -> dict[str, Meaning]:
    """What the level file says, by lower-case name. Earlier entries beat later ones."""
    stated: dict[str, Meaning] = {}
    for name in hints.ignore:
        stated[name.lower()] = Meaning(Purpose.ART, "", stated=True)
    for name, what in hints.spawns.items():
        is_item = what == COIN or (what in context.items and not context.is_archetype(what))
        is_post = what in (Purpose.PLAYER, Purpose.GOAL, Purpose.CHECKPOINT)
        purpose = Purpose.ITEM if is_item else Purpose(what) if is_post else Purpose.ENEMY
        stated.setdefault(name.lower(), Meaning(purpose, "", what, stated=True))
    for purpose, key in reversed(HINT_KEYS.items()):
        for name in getattr(hints, key) or ():
            stated.setdefault(name.lower(), Meaning(purpose, "", stated=True))
    return stated


def _stated(stated: dict[str, Meaning], names: Iterable[tuple[str, str]]) -> Meaning | None:
    """The first thing that the level file says of any of these names."""
    whys = {name.lower(): why for name, why in names} if stated else {}
    return next((said._replace(why=whys[key]) for key, said in stated.items() if key in whys), None)


def _own_names(feature: Feature) -> Iterator[tuple[str, str]]:
    """Each name by which a level file can mean the feature, with its `why`."""
    for label in (*feature.labels, *feature.tags):
        yield label, f'"{label}"'
    if feature.tile and feature.tile.number is not None:
        yield f"tile={feature.tile.number}", f'"tile={feature.tile.number}"'
    yield from _property_names(feature.properties)


def _layer_names(layer: Layer) -> Iterator[tuple[str, str]]:
    why = f'layer "{layer.name}"'
    yield "/".join(heading.name for heading in reversed(layer.lineage)), why
    for heading in layer.lineage:
        names = (heading.name, heading.class_name, *dict(_property_names(heading.properties)))
        yield from ((name.strip(), why) for name in names if name)


def _property_names(properties: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in properties.items():
        yield f"{name}={value}", f'property "{name}={value}"'
        if is_on(value):
            yield name, f'property "{name}"'


def _check_names(document: Document, hints: MapHints, context: MapContext) -> None:
    lists = {key: getattr(hints, key) or () for key in (*HINT_KEYS.values(), "ignore")}
    if not any(lists.values()):
        return
    known = _known_names(document)
    for key, names in lists.items():
        for name in names:
            if name.lower() not in known:
                layers = ", ".join(f'"{layer.name}"' for layer in document.layers)
                cause = f"{key}: {document.path.name} {_lacks(name, known)} Its layers are {layers}"
                raise BadInput(context.place_of(key, name).problem(cause))


def idle_spawns(document: Document, hints: MapHints) -> Iterator[Problem]:
    """Notes the names in `spawns` that the map lacks. One list may serve all of a game's maps."""
    known = _known_names(document) if hints.spawns else {}
    for name in hints.spawns:
        if name.lower() not in known:
            yield document.problem(f"spawns: the map {_lacks(name, known)}")


def _known_names(document: Document) -> dict[str, str]:
    """All that a level file can name, by its lower case."""
    known = {name for layer in document.layers for name, _ in _layer_names(layer)}
    for feature in document.features():
        known.update(feature.properties, (name for name, _ in _own_names(feature)))
    return {name.lower(): name for name in sorted(known)}


def _lacks(name: str, known: dict[str, str]) -> str:
    close = closest(name, known)
    hint = f' Did you mean "{known[close]}"?' if close else ""
    return f'has no layer, class or property "{name}".{hint}'
