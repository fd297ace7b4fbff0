"""Settles what is ground, which no one name can say: it depends on the rest of the map."""

import json
import math
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Final

from platformer.content.errors import BadInput
from platformer.content.scalars import counted
from platformer.content.tiled.document import UNIT_SQUARE, Cell, Document, Layer, Thing
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.meanings import FLOORS, Interpreter, Meaning, Meanings
from platformer.content.tiled.platforms import moves
from platformer.content.tiled.vocabulary import Role
from platformer.physics.geometry import upper_edges

_MAIN_LAYER: Final = re.compile(r"(main|world|level|map|tiles|tilemap)([ _]?layer)?", re.I)
_UNSURE: Final = (Role.GROUND, Role.PLATFORM)
_SHOWN_ONLY: Final = (None, *_UNSURE, Role.SPIKES, Role.COIN)  # these mean nothing when hidden


def decide(document: Document, hints: MapHints, is_archetype: Callable[[str], bool]) -> Meanings:
    """What everything in the map is. All ground comes back as solid or one-way."""
    guess = _Guess(document, Interpreter(document, hints, is_archetype))
    if hints.solid is None and not guess.has_painted_ground():
        guess.find_unnamed_ground()
    guess.discount_illustrations()
    guess.settle(solid=hints.solid is None, one_way=hints.one_way is None)
    if not guess.things(Role.SOLID, Role.ONE_WAY):
        raise _no_sound_guess(document)
    return guess.meanings


class _Guess:
    def __init__(self, document: Document, interpreter: Interpreter) -> None:
        self.document, self.interpreter = document, interpreter
        self.layers = {layer: interpreter.of_layer(layer) for layer in document.layers}
        self.painted = [layer for layer in self.layers if layer.has_tiles and layer.things]
        self._discount_hidden_layers()
        self.meanings: Meanings = {}
        for layer, meaning in self.layers.items():
            self.meanings |= interpreter.of_things(layer, meaning)

    def things(self, *roles: Role | None) -> list[Thing]:
        return [thing for thing, meaning in self.meanings.items() if meaning.role in roles]

    def _recast(self, things: Iterable[Thing], role: Role, why: str = "") -> None:
        for thing in things:
            meaning = self.meanings[thing]
            self.meanings[thing] = meaning._replace(role=role, why=why or meaning.why)

    def _discount_hidden_layers(self) -> None:
        """A collision layer is often hidden; a second, hidden "Ground" is only a draft."""
        shows_ground = any(
            each.visible and self.layers[each].role in FLOORS for each in self.painted
        )
        for layer in self.painted:
            meaning = self.layers[layer]
            is_the_ground = meaning.role in _UNSURE and not shows_ground
            if meaning.role in _SHOWN_ONLY and not (
                layer.visible or meaning.stated or is_the_ground
            ):
                self.layers[layer] = Meaning(Role.ART, meaning.why, stated=True, own=False)

    def has_painted_ground(self) -> bool:
        """A few tiles of class "slope" do not count: they say nothing of the tiles beside them."""
        return any(
            not thing.object and (meaning.role is Role.SOLID or not meaning.own)
            for thing, meaning in self.meanings.items()
            if meaning.role in FLOORS
        )

    def find_unnamed_ground(self) -> None:
        """Try tile collision shapes, shapes that trace the tiles, then a lone layer."""
        drawn = self.things(*FLOORS)
        if drawn and self._traces_a_layer(drawn):
            return
        shaped = [thing for layer in self.layers for thing in self._shaped_ground(layer)]
        self._recast(shaped, Role.GROUND, "tile collision shapes")
        walls = self.things(Role.SOLID, Role.GROUND)
        if any(not thing.object for thing in shaped) or _width(walls) > self.document.width / 2:
            return
        sketches = [shapes for shapes in map(self._unnamed_shapes, self.layers) if shapes]
        tracing = [shapes for shapes in sketches if self._traces_a_layer(shapes)]
        if len(tracing) == 1:
            self._recast(tracing[0], Role.SOLID)
        elif layer := self._lone_layer():
            as_ground = self.layers[layer]._replace(role=Role.GROUND)
            self.meanings |= self.interpreter.of_things(layer, as_ground)
        elif len(sketches) == 1 and not (self.painted or drawn or shaped):
            self._recast(sketches[0], Role.SOLID)

    def _shaped_ground(self, layer: Layer) -> list[Thing]:
        """The tiles with collision shapes, unless only the odd slope was given one."""
        if self.layers[layer].role not in (None, Role.FOREGROUND):
            return []
        unsaid = [t for t in layer.things if t.tile and not self.meanings[t].own]
        shaped = [thing for thing in unsaid if thing.tile and thing.tile.shapes]
        squared = any(thing.tile and UNIT_SQUARE in thing.tile.outlines() for thing in shaped)
        return shaped if squared or _count(shaped) >= _count(unsaid) / 2 else []

    def _unnamed_shapes(self, layer: Layer) -> list[Thing]:
        unsaid = (thing for thing in layer.things if self.meanings[thing].role is None)
        return [thing for thing in unsaid if not (thing.tile or thing.labels) and _width([thing])]

    def _lone_layer(self) -> Layer | None:
        """The one tile layer that could be ground, in the best class of layers that has any."""
        sparse = [
            layer
            for layer in self.painted
            if layer.parallax == (1, 1)
            and not (self.layers[layer].stated or _fills(self.document, layer))
        ]
        unnamed, front, scenery = (
            [layer for layer in sparse if self.layers[layer].role is role]
            for role in (None, Role.FOREGROUND, Role.ART)
        )
        main = [layer for layer in unnamed if _MAIN_LAYER.fullmatch(layer.name)]
        best = main or unnamed or ([] if self.things(*FLOORS) else front or scenery)
        return best[0] if len(best) == 1 else None

    def _traces_a_layer(self, things: list[Thing]) -> bool:
        tops = self._tops(things)
        return any(self._is_traced(layer, tops) for layer in self.painted if layer.visible)

    def _is_traced(self, layer: Layer, tops: set[Cell]) -> bool:
        """Whether most of the layer's upper surface lies in these cells."""
        cells = _cells(layer.things)
        roof = self.document.height - 1
        surface = {(x, y) for x, y in cells if y < roof and (x, y + 1) not in cells}
        return len(surface & tops) > len(surface) / 2

    def _tops(self, things: list[Thing]) -> set[Cell]:
        """The cells that the upper edges of these things pass through or lie on."""
        tops = _cells(thing for thing in things if not thing.object)
        outlines = (outline for thing in things if thing.object for outline in thing.outlines)
        for (x1, y1), (x0, y0) in (edge for outline in outlines for edge in upper_edges(outline)):
            for column in range(max(0, round(x0)), min(self.document.width, round(x1))):
                y = y0 + (y1 - y0) * (column + 0.5 - x0) / (x1 - x0)
                tops.update(((column, math.floor(y - 0.3)), (column, math.floor(y + 0.3))))
        return tops

    def discount_illustrations(self) -> None:
        """A layer named "Ground" is only art if collision shapes or tiles are drawn over it."""
        shapes = [t for t in self.things(*FLOORS, Role.ONE_WAY) if not t.tile]
        solid = [t for t in self.things(Role.SOLID) if t.tile]
        marked = {thing.layer for thing in solid}  # such a layer does not illustrate itself
        tops = cache(lambda: self._tops(shapes + solid))
        for layer in self.painted if shapes or solid else ():
            unsure = [t for t in layer.things if self.meanings[t].role in _UNSURE]
            if unsure and layer not in marked and self._is_traced(layer, tops()):
                self._recast(unsure, Role.ART)

    def settle(self, *, solid: bool, one_way: bool) -> None:
        """Thin "platforms" beside other ground are one-way. The flags say what may be guessed."""
        self._recast(self.things(Role.GROUND), Role.SOLID)
        platforms = self.things(Role.PLATFORM)
        beside_ground = _width(self.things(Role.SOLID)) >= _width(platforms) / 2
        thin_layers = {
            layer for layer in self.painted if _is_thin(set(platforms) & {*layer.things})
        }
        for thing in platforms:
            thin = thing.box[3] - thing.box[1] <= 1 if thing.object else thing.layer in thin_layers
            if one_way and thin and beside_ground and not moves(self.document, thing, Role.SOLID):
                self._recast([thing], Role.ONE_WAY)
            else:
                self._recast([thing], Role.SOLID if solid else Role.ART)


def _count(things: Iterable[Thing]) -> int:
    return sum(len(thing.cells) for thing in things)


def _fills(document: Document, layer: Layer) -> bool:
    """A backdrop, which as ground would leave nowhere to be."""
    return document.height > 3 and _count(layer.things) >= 0.97 * document.width * document.height


def _width(things: Iterable[Thing]) -> float:
    """Laid end to end."""
    return sum((thing.box[2] - thing.box[0]) * len(thing.cells) for thing in things)


def _cells(things: Iterable[Thing]) -> set[Cell]:
    """The top-left cell of each painted tile."""
    cells: set[Cell] = set()
    for thing in things:
        left, top = round(thing.box[0]), round(thing.box[3]) - 1
        cells.update((left + x, top + y) for x, y in thing.cells)
    return cells


def _is_thin(things: Iterable[Thing]) -> bool:
    cells = _cells(things)
    return sum((x, y + 1) in cells for x, y in cells) <= len(cells) / 5


def _no_sound_guess(document: Document) -> BadInput:
    filled = [layer for layer in document.layers if layer.things]
    if not filled:
        return BadInput(document.problem("the map has no ground: it holds no tiles or objects"))
    likeliest = max(
        filled, key=lambda it: (it.has_tiles, not _fills(document, it), _count(it.things))
    )
    lines = [
        "cannot tell what is ground. The layers are:",
        *(f"  {_described(layer)}" for layer in document.layers),
        f"Name the solid ones in a file beside the map, {document.path.stem}.yaml, and play that:",
        f"  map: {_as_yaml(document.path.name)}",
        f"  solid: [{_as_yaml(likeliest.name)}]",
        "  one_way: []",
    ]
    return BadInput(document.problem("\n".join(lines)))


def _described(layer: Layer) -> str:
    if layer.spec.type == "imagelayer":
        return f'"{layer.name}": an image'
    classes = list(dict.fromkeys(thing.labels[0] for thing in layer.things if thing.labels))
    holds = counted(_count(layer.things), "tile" if layer.has_tiles else "object")
    return f'"{layer.name}": {holds}' + (f" ({', '.join(classes[:8])})" if classes else "")


def _as_yaml(name: str) -> str:
    plain = re.fullmatch(r"[A-Za-z][\w .-]{4,}\w", name)  # too long to be `no`, `null` or `false`
    return name if plain else json.dumps(name, ensure_ascii=False)
