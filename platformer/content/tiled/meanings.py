"""What each thing in a map says it is, or a level file says it is, taken one at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Final, NamedTuple

from platformer.content.errors import Problem
from platformer.content.scalars import closest
from platformer.content.tiled import schema
from platformer.content.tiled.document import Document, Layer, Thing
from platformer.content.tiled.hints import MapHints, UnknownName
from platformer.content.tiled.vocabulary import (
    TERRAIN,
    Role,
    is_on,
    names_a_kill_zone,
    role_of,
    role_of_properties,
)

PLACEABLE: Final = (Role.PLAYER, Role.COIN, Role.GOAL, Role.CHECKPOINT)
FLOORS: Final = (Role.SOLID, Role.GROUND, Role.PLATFORM)
HINT_KEYS: Final = {
    Role.SOLID: "solid",
    Role.ONE_WAY: "one_way",
    Role.SPIKES: "spikes",
    Role.LADDER: "ladders",
    Role.SPRING: "springs",
    Role.GATE: "doors",
    Role.CRUMBLING: "crumbling",
    Role.BREAKABLE: "breakable",
}

_HAZARDS: Final = ("spikes", "hazard")
_MOST_SPRINGS: Final = 60  # in a layer; one with more is named for the season
_PLAIN: Final = {*TERRAIN, *PLACEABLE, Role.ENEMY, Role.MOVING_PLATFORM, Role.UNSUPPORTED, Role.ART}
# A thing's own word beats its layer's, but for these: a "wall" in a layer of scenery is scenery.
_GIVES_WAY_TO: Final = {
    Role.GROUND: _PLAIN,
    Role.FOREGROUND: _PLAIN,
    Role.START: _PLAIN - {*TERRAIN},
    Role.PLATFORM: {Role.ONE_WAY, Role.MOVING_PLATFORM, Role.MOVING, Role.ART},
    Role.SPIKES: {Role.MOVING},
    Role.DOOR: {Role.GOAL, Role.CHECKPOINT, Role.ART},
}


class Meaning(NamedTuple):
    role: Role | None  # None: nothing says
    why: str  # such as 'layer "Terrain"', for the user
    archetype: str = ""  # of an enemy; empty for the default
    stated: bool = False  # by the level file
    own: bool = True  # rather than its layer's

    @property
    def name(self) -> str:
        """The quoted part of `why`, by which a level file can mean the same things."""
        return self.why.partition('"')[2][:-1]


Meanings = dict[Thing, Meaning]


def having(meanings: Meanings, *roles: Role | None) -> Meanings:
    return {thing: meaning for thing, meaning in meanings.items() if meaning.role in roles}


def recast(meanings: Meanings, things: Iterable[Thing], role: Role | None, why: str = "") -> None:
    for thing in things:
        meanings[thing] = meanings[thing]._replace(role=role, why=why or meanings[thing].why)


class Interpreter:
    """The nearest word wins: a thing's own before its layer's, and the level file's at each."""

    def __init__(
        self, document: Document, hints: MapHints, is_archetype: Callable[[str], bool]
    ) -> None:
        _check_names(document, hints)
        self._stated = _stated_meanings(hints)
        self._is_archetype = cache(is_archetype)
        self._overruled = {r for r, key in HINT_KEYS.items() if getattr(hints, key) is not None}
        if Role.SOLID in self._overruled:
            self._overruled.add(Role.GROUND)
        if {Role.SOLID, Role.ONE_WAY} <= self._overruled:
            self._overruled.add(Role.PLATFORM)

    def of_layer(self, layer: Layer) -> Meaning:
        said = _stated(self._stated, _layer_names(layer))
        guess = Meaning(self._layer_role(layer), f'layer "{layer.name}"')
        return (said or guess)._replace(own=False)

    def _layer_role(self, layer: Layer) -> Role | None:
        if layer.has_parallax:
            return Role.ART
        roles = [_role_of_layer(spec) for spec in layer.lineage]
        role = next((role for role in roles if role is not None), None)
        if role is Role.SPRING and sum(len(thing.cells) for thing in layer.things) > _MOST_SPRINGS:
            return None
        if role is Role.GROUND and Role.ART in roles:
            return Role.ART
        return None if role in self._overruled else role

    def of_things(self, layer: Layer, of_layer: Meaning) -> Meanings:
        meanings = {thing: self._of_thing(thing, of_layer) for thing in layer.things}
        marks = (meaning.role for thing, meaning in meanings.items() if thing.tile)
        if of_layer.role in (Role.GROUND, Role.PLATFORM) and Role.SOLID in marks:
            # Where some tiles say that they collide, the rest of the layer does not.
            for thing, meaning in meanings.items():
                if thing.tile and not meaning.own:
                    meanings[thing] = meaning._replace(role=Role.ART)
        return meanings

    def _of_thing(self, thing: Thing, of_layer: Meaning) -> Meaning:
        if of_layer.stated and of_layer.role is Role.ART:
            return of_layer
        if said := _stated(self._stated, _own_names(thing)):
            return said
        own = next((g for g in self._guesses(thing) if g.role not in self._overruled), None)
        return of_layer if own is None or _gives_way(thing, own, of_layer) else own

    def _guesses(self, thing: Thing) -> Iterator[Meaning]:
        """The most telling first."""
        if thing.object and thing.object.text:
            yield Meaning(Role.SIGN, "text")
        named = [Meaning(_role_of_label(thing, label), f'"{label}"') for label in thing.labels]
        first = named[0].role if named else None
        if first is None and thing.get("opens") is not None:
            yield Meaning(Role.SWITCH, 'property "opens"')
        if first in (None, Role.ENEMY, Role.START):
            yield from self._archetypes(thing)
        # A "coin" with a `solid` property is a coin, but a "wall" with `one_way` is one-way.
        if first not in (None, *FLOORS, Role.ART, Role.FOREGROUND, Role.START):
            yield named[0]
        if mark := role_of_properties(thing.properties):
            yield Meaning(mark[0], f'property "{mark[1]}"')
        yield from sorted((m for m in named if m.role), key=lambda m: m.role is Role.START)

    def _archetypes(self, thing: Thing) -> Iterator[Meaning]:
        if asked := str(thing.get("archetype", "")).strip():
            yield Meaning(Role.ENEMY, f'"{asked}"', asked)
        for label in thing.labels:
            if role_of(label) is not Role.PLAYER:
                spellings = filter(self._is_archetype, (label.lower(), label))
                yield from (Meaning(Role.ENEMY, f'"{label}"', name) for name in spellings)


def _role_of_label(thing: Thing, label: str) -> Role | None:
    """A mere name such as "floor_spike" is too little to hurt the player on: it is reported."""
    role, shape = role_of(label), thing.object
    is_mere_name = shape is not None and label == shape.name != shape.class_name
    is_a_zone = thing.tile is None and names_a_kill_zone(label)
    if role is Role.SPIKES and is_mere_name and not (is_a_zone or label.lower() in _HAZARDS):
        return None
    return role


def _role_of_layer(spec: schema.Layer) -> Role | None:
    mark = role_of_properties(spec.properties)
    said = (
        str(value) for key, value in spec.properties.items() if key.lower() in ("class", "type")
    )
    roles = map(role_of, (spec.class_name, *said, spec.name))
    return mark[0] if mark else next((role for role in roles if role is not None), None)


def _gives_way(thing: Thing, own: Meaning, of_layer: Meaning) -> bool:
    if own.role is Role.ART:
        return of_layer.stated or of_layer.role in (Role.SPIKES, Role.COIN)
    if thing.is_line and of_layer.role is Role.UNSUPPORTED and own.role in FLOORS:
        return True  # "platform 1" in a layer of paths is where that platform goes
    if thing.object is None and of_layer.role is Role.ART:
        return True
    if own.role is Role.SOLID and thing.object is None:
        # A tileset marks a tile for every layer, but here it is lava, a coin or a canopy.
        return of_layer.role not in (None, Role.GROUND, Role.PLATFORM)
    return own.role is not None and of_layer.role in _GIVES_WAY_TO.get(own.role, ())


def _stated_meanings(hints: MapHints) -> dict[str, Meaning]:
    """By lower-case name, the strongest first."""
    stated: dict[str, Meaning] = {}
    for name in hints.ignore:
        stated[name.lower()] = Meaning(Role.ART, "", stated=True)
    for name, what in hints.spawns.items():
        role = Role(what) if what in PLACEABLE else Role.ENEMY
        stated.setdefault(name.lower(), Meaning(role, "", what, stated=True))
    for role, key in reversed(HINT_KEYS.items()):
        for name in getattr(hints, key) or ():
            stated.setdefault(name.lower(), Meaning(role, "", stated=True))
    return stated


def _stated(stated: dict[str, Meaning], names: Iterable[tuple[str, str]]) -> Meaning | None:
    whys = {name.lower(): why for name, why in names} if stated else {}
    return next((said._replace(why=whys[key]) for key, said in stated.items() if key in whys), None)


def _own_names(thing: Thing) -> Iterator[tuple[str, str]]:
    """Each name by which a level file can mean it, with the words that describe that."""
    for label in thing.labels:
        yield label, f'"{label}"'
    yield from _property_names(thing.properties.items())


def _layer_names(layer: Layer) -> Iterator[tuple[str, str]]:
    why = f'layer "{layer.name}"'
    yield "/".join(spec.name for spec in reversed(layer.lineage)), why
    for spec in layer.lineage:
        names = (spec.name, spec.class_name, *dict(_property_names(spec.properties.items())))
        yield from ((name.strip(), why) for name in names if name)


def _property_names(properties: Iterable[tuple[str, object]]) -> Iterator[tuple[str, str]]:
    for name, value in properties:
        yield f"{name}={value}", f'property "{name}={value}"'
        if is_on(value):
            yield name, f'property "{name}"'


def _check_names(document: Document, hints: MapHints) -> None:
    lists = {key: getattr(hints, key) or () for key in (*HINT_KEYS.values(), "ignore")}
    if not any(lists.values()):
        return
    known = _known_names(document)
    for key, names in lists.items():
        for name in names:
            if name.lower() not in known:
                layers = ", ".join(f'"{layer.name}"' for layer in document.layers)
                cause = f"{key}: {document.path.name} {_lacks(name, known)} Its layers are {layers}"
                raise UnknownName(document.problem(cause), key, name)


def idle_spawns(document: Document, hints: MapHints) -> Iterator[Problem]:
    """No error, since one list of `spawns` may serve all the maps of a game."""
    known = _known_names(document) if hints.spawns else {}
    for name in hints.spawns:
        if name.lower() not in known:
            yield document.problem(f"spawns: the map {_lacks(name, known)}")


def _known_names(document: Document) -> dict[str, str]:
    """All that a level file can name, by its lower case."""
    known = {name for layer in document.layers for name, _ in _layer_names(layer)}
    for thing in document.things():
        known.update(thing.properties, (name for name, _ in _own_names(thing)))
    return {name.lower(): name for name in sorted(known)}


def _lacks(name: str, known: dict[str, str]) -> str:
    close = closest(name, known)
    hint = f' Did you mean "{known[close]}"?' if close else ""
    return f'has no layer, class or property "{name}".{hint}'
