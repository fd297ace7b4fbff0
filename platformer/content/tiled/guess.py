"""Settles what is ground, which no one name can say: it depends on the rest of the map."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Final

from platformer.content.errors import BadInput
from platformer.content.scalars import counted
from platformer.content.tiled.document import UNIT_SQUARE, Cell, Document, Layer, Thing
from platformer.content.tiled.doubts import Doubt, as_yaml, quoted_names
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.meanings import FLOORS, Interpreter, Meanings, having, recast
from platformer.content.tiled.platforms import moves
from platformer.content.tiled.vocabulary import TERRAIN, Role, names_a_rope, role_of
from platformer.physics.geometry import upper_edges

_MAIN_LAYER: Final = re.compile(r"(main|world|level|map|tiles|tilemap)([ _]?layer)?", re.I)
_UNSURE: Final = (Role.GROUND, Role.PLATFORM)
_SURE: Final = 0.8  # a share that is as good as all, in a map drawn by hand


def decide(
    document: Document, hints: MapHints, is_archetype: Callable[[str], bool]
) -> tuple[Meanings, list[Doubt]]:
    """What everything in the map is. All ground comes back as solid or one-way."""
    guess = _Guess(document, Interpreter(document, hints, is_archetype))
    if hints.solid is None and not guess.has_painted_ground():
        guess.find_unnamed_ground()
    guess.discount_illustrations()
    guess.settle(solid=hints.solid is None, one_way=hints.one_way is None)
    if not guess.things(Role.SOLID, Role.ONE_WAY):
        raise _no_sound_guess(document)
    if hints.solid is None:
        guess.doubt_nameless_layers()
    if hints.spikes is None:
        guess.doubt_harmless_names()
    if hints.ladders is None:
        guess.doubt_ropes()
    return guess.meanings, guess.doubts


class _Guess:
    def __init__(self, document: Document, interpreter: Interpreter) -> None:
        self.document, self.interpreter = document, interpreter
        self.layers = {layer: interpreter.of_layer(layer) for layer in document.layers}
        self.painted = [layer for layer in self.layers if layer.has_tiles and layer.things]
        self.doubts: list[Doubt] = []
        self.meanings: Meanings = {}
        for layer, meaning in self.layers.items():
            self.meanings |= interpreter.of_things(layer, meaning)
        self._weigh_hidden_layers()

    def things(self, *roles: Role | None) -> list[Thing]:
        return list(having(self.meanings, *roles))

    def _recast(self, things: Iterable[Thing], role: Role, why: str = "") -> None:
        recast(self.meanings, things, role, why)

    def _weigh_hidden_layers(self) -> None:
        """Markers count though they are hidden, but a second, hidden "Ground" is only a draft."""
        shown = [layer for layer in self.painted if layer.visible]
        shows_ground = any(self.layers[layer].role in FLOORS for layer in shown)
        art = {thing.tile for layer in shown for thing in layer.things}
        for layer in self.painted:
            meaning = self.layers[layer]
            if layer.visible or meaning.stated:
                continue
            terrain = [t for t in layer.things if self.meanings[t].role in (*FLOORS, *TERRAIN)]
            has_plain_art = any(thing.tile in art for thing in terrain)
            are_markers = not has_plain_art and all(self.meanings[t].own for t in terrain)
            if meaning.role in _UNSURE and shows_ground and not are_markers:
                self._recast((t for t in terrain if not self.meanings[t].stated), Role.ART)
                taken = f"the hidden {meaning.why} is taken as a draft"
                self.doubts.append(Doubt(taken, "it is ground", {layer.name: Role.SOLID}))
            elif meaning.role in (Role.SPIKES, Role.COIN) or (not meaning.role and has_plain_art):
                taken = f"{meaning.why} counts, though it is hidden"
                self.doubts.append(Doubt(taken, "it is a draft", {layer.name: Role.ART}))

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
        shaped = self._shaped_tiles()
        self._recast(shaped, Role.GROUND, "tile collision shapes")
        if any(not thing.object for thing in shaped):
            return
        if drawn and (layer := self._beyond(drawn)):
            self._take_as_ground(layer)
            taken = f'layer "{layer.name}" is ground too, since the named shapes do not follow it'
            self.doubts.append(Doubt(taken, "it is only art", {layer.name: Role.ART}))
        elif _width(self.things(Role.SOLID, Role.GROUND)) <= self.document.width / 2:
            self._choose_sketch_or_layer(is_blank=not (self.painted or drawn or shaped))

    def _choose_sketch_or_layer(self, *, is_blank: bool) -> None:
        """A sketch is a layer's shapes that have no names."""
        sketches = [shapes for shapes in map(self._unnamed_shapes, self.layers) if shapes]
        tracing = [shapes for shapes in sketches if self._traces_a_layer(shapes)]
        fitting = tracing or [shapes for shapes in sketches if self._follows_tiles(shapes)]
        layer = self._lone_layer(beside_floors=bool(self.things(*FLOORS)))
        if len(fitting) == 1 or (is_blank and len(sketches) == 1):
            sketch = (fitting or sketches)[0]
            self._recast(sketch, Role.SOLID)
            if layer and not tracing:
                name = sketch[0].layer.name
                taken = f'the unnamed shapes in layer "{name}" are the ground'
                other = {layer.name: Role.SOLID, name: Role.ART}
                self.doubts.append(Doubt(taken, f'the tiles of "{layer.name}" are', other))
        elif layer:
            self._take_as_ground(layer)
            if sketches:
                name = max(sketches, key=_width)[0].layer.name
                taken = f'the tiles of layer "{layer.name}" are the ground'
                other = {name: Role.SOLID, layer.name: Role.ART}
                self.doubts.append(Doubt(taken, f'the unnamed shapes in "{name}" are', other))

    def _take_as_ground(self, layer: Layer) -> None:
        as_ground = self.layers[layer]._replace(role=Role.GROUND)
        self.meanings |= self.interpreter.of_things(layer, as_ground)

    def _beyond(self, shapes: list[Thing]) -> Layer | None:
        """The one layer that could be ground, if these shapes are too little to be all of it.

        They are if they are few or narrow, or if standing on them would be standing inside it.
        """
        layer = self._lone_layer(beside_floors=False)
        if layer is None or self.layers[layer].role is Role.ART:
            return None
        cells, tops = _cells(layer.things), list(_surface(shapes, self.document.width))
        buried = sum((x, math.floor(y + 0.5)) in cells for x, y in tops)
        are_few = len(shapes) <= 2 and self.layers[layer].role is None
        are_narrow = _width(shapes) < self.document.width / 4
        return layer if are_few or are_narrow or buried > len(tops) / 2 else None

    def _follows_tiles(self, shapes: list[Thing]) -> bool:
        """Whether their tops lie where one tile gives way to another, as a pool's bed does."""
        tops = list(_surface(shapes, self.document.width))
        for layer in filter(lambda layer: layer.visible, self.painted):
            painted = {cell: thing for thing in layer.things for cell in _cells([thing])}
            pairs = (
                [painted.get((x, math.floor(y + side))) for side in (-0.5, 0.5)] for x, y in tops
            )
            on_edges = sum(below is not None and below is not above for below, above in pairs)
            if on_edges >= max(_SURE * len(tops), len({x for x, _ in painted}) / 2):
                return True
        return False

    def _shaped_tiles(self) -> list[Thing]:
        """Those on hidden layers count only if no others have collision shapes."""
        shaped = [thing for layer in self.layers for thing in self._shaped_ground(layer)]
        shown = [thing for thing in shaped if thing.object or thing.layer.visible]
        return shown if any(not thing.object for thing in shown) else shaped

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

    def _lone_layer(self, *, beside_floors: bool) -> Layer | None:
        """The one tile layer that could be ground, in the best class of layers that has any."""
        sparse = [
            layer
            for layer in self.painted
            if layer.visible
            and not layer.has_parallax
            and not (self.layers[layer].stated or _fills(self.document, layer))
        ]
        unnamed, front, scenery = (
            [layer for layer in sparse if self.layers[layer].role is role]
            for role in (None, Role.FOREGROUND, Role.ART)
        )
        main = [layer for layer in unnamed if _MAIN_LAYER.fullmatch(layer.name)]
        best = main or unnamed or ([] if beside_floors else front or scenery)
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
        for x, y in _surface(things, self.document.width):
            tops.update(((x, math.floor(y - 0.3)), (x, math.floor(y + 0.3))))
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
        ledges = (self.meanings[thing] for thing in platforms if not thing.is_line)
        if names := [meaning.name for meaning in ledges if meaning.role is Role.ONE_WAY]:
            taken = f"{quoted_names(names)} can be jumped through, being thin"
            self.doubts.append(
                Doubt(taken, "that should be solid", dict.fromkeys(names, Role.SOLID))
            )

    def doubt_nameless_layers(self) -> None:
        """Tiles that nothing explains, and whose tops are in the open, may well be ground too."""
        explained = {name for doubt in self.doubts for name in doubt.other}
        tops = cache(lambda: self._tops(self.things(Role.SOLID, Role.ONE_WAY)))
        names = [
            layer.name
            for layer in self.painted
            if layer.visible
            and layer.name not in explained
            and all(self.meanings[thing].role is None for thing in layer.things)
            and not (_fills(self.document, layer) or self._is_traced(layer, tops()))
        ]
        if names:
            taken = f"layer {quoted_names(names)} is only drawn"
            self.doubts.append(Doubt(taken, "it is ground", dict.fromkeys(names, Role.SOLID)))

    def doubt_ropes(self) -> None:
        unused = having(self.meanings, Role.UNSUPPORTED).values()
        if names := [meaning.name for meaning in unused if names_a_rope(meaning.name)]:
            taken = f"{quoted_names(names)} is only drawn"
            self.doubts.append(Doubt(taken, "it can be climbed", dict.fromkeys(names, Role.LADDER)))

    def doubt_harmless_names(self) -> None:
        unused = self.things(None, Role.MOVING)
        names = [name for t in unused for name in t.labels if role_of(name) is Role.SPIKES]
        if names:
            taken = f"a name alone makes no hazard of {quoted_names(names)}"
            self.doubts.append(Doubt(taken, "that should hurt", dict.fromkeys(names, Role.SPIKES)))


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


def _surface(things: Iterable[Thing], width: int) -> Iterator[tuple[int, float]]:
    """Each column that the upper edges of these objects cross, with the height there."""
    outlines = (outline for thing in things if thing.object for outline in thing.outlines)
    for (x1, y1), (x0, y0) in (edge for outline in outlines for edge in upper_edges(outline)):
        for column in range(max(0, round(x0)), min(width, round(x1))):
            yield column, y0 + (y1 - y0) * (column + 0.5 - x0) / (x1 - x0)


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
        f"  map: {as_yaml(document.path.name)}",
        f"  solid: [{as_yaml(likeliest.name)}]",
        "  one_way: []",
    ]
    return BadInput(document.problem("\n".join(lines)))


def _described(layer: Layer) -> str:
    if layer.spec.type == "imagelayer":
        return f'"{layer.name}": an image'
    classes = list(dict.fromkeys(thing.labels[0] for thing in layer.things if thing.labels))
    holds = counted(_count(layer.things), "tile" if layer.has_tiles else "object")
    return f'"{layer.name}": {holds}' + (f" ({', '.join(classes[:8])})" if classes else "")
