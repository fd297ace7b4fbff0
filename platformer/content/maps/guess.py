"""Settles what is ground, which no one name can say: it depends on the rest of the map."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Final

from platformer.content.documents.scalars import counted
from platformer.content.errors import BadInput
from platformer.content.maps.document import UNIT_SQUARE, Cell, Document, Feature, Layer
from platformer.content.maps.interface import MapHints
from platformer.content.maps.meanings import FLOORS, Interpreter, Meanings, having, recast
from platformer.content.maps.platforms import moves
from platformer.content.maps.report import Doubt, as_yaml, quoted_names
from platformer.content.maps.vocabulary import TERRAIN, Purpose, names_a_rope, purpose_of
from platformer.physics.geometry import upper_edges

_MAIN_LAYER: Final = re.compile(r"(main|world|level|map|tiles|tilemap)([ _]?layer)?", re.I)
_PLAIN_GRID: Final = re.compile("int_?grid", re.I)
_UNSURE: Final = (Purpose.GROUND, Purpose.PLATFORM)
_SURE: Final = 0.8  # a share that is as good as all, in a map drawn by hand


def decide(
    document: Document, hints: MapHints, is_archetype: Callable[[str], bool]
) -> tuple[Meanings, list[Doubt]]:
    """What everything in the map is. All ground comes back as solid or one-way."""
    guess = _Guess(document, Interpreter(document, hints, is_archetype))
    if hints.solid is None:
        guess.read_grid_values()
    if hints.solid is None and not guess.has_painted_ground():
        guess.find_unnamed_ground()
    guess.discount_illustrations()
    guess.settle(solid=hints.solid is None, one_way=hints.one_way is None)
    if not guess.features(Purpose.SOLID, Purpose.ONE_WAY):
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
        self.painted = [layer for layer in self.layers if layer.has_tiles and layer.features]
        self.doubts: list[Doubt] = []
        self.meanings: Meanings = {}
        for layer, meaning in self.layers.items():
            self.meanings |= interpreter.of_features(layer, meaning)
        self._weigh_hidden_layers()

    def features(self, *purposes: Purpose | None) -> list[Feature]:
        return list(having(self.meanings, *purposes))

    def _recast(self, features: Iterable[Feature], purpose: Purpose, why: str = "") -> None:
        recast(self.meanings, features, purpose, why)

    def _weigh_hidden_layers(self) -> None:
        """Markers count though they are hidden, but a second, hidden "Ground" is only a draft."""
        shown = [layer for layer in self.painted if layer.visible]
        shows_ground = any(self.layers[layer].purpose in FLOORS for layer in shown)
        art = {feature.tile for layer in shown for feature in layer.features}
        for layer in self.painted:
            meaning = self.layers[layer]
            if layer.visible or meaning.stated or layer.kind == "values":
                continue
            terrain = [t for t in layer.features if self.meanings[t].purpose in (*FLOORS, *TERRAIN)]
            has_plain_art = any(feature.tile in art for feature in terrain)
            are_markers = not has_plain_art and all(self.meanings[t].own for t in terrain)
            if meaning.purpose in _UNSURE and shows_ground and not are_markers:
                self._recast((t for t in terrain if not self.meanings[t].stated), Purpose.ART)
                taken = f"the hidden {meaning.why} is taken as a draft"
                self.doubts.append(Doubt(taken, "it is ground", {layer.name: Purpose.SOLID}))
            elif meaning.purpose in (Purpose.SPIKES, Purpose.COIN) or (
                not meaning.purpose and has_plain_art
            ):
                taken = f"{meaning.why} counts, though it is hidden"
                self.doubts.append(Doubt(taken, "it is a draft", {layer.name: Purpose.ART}))

    def read_grid_values(self) -> None:
        """A grid of values exists mostly for collision, so a value that says nothing is solid.

        That does not hold in a grid with a name of its own, such as "Biomes", beside real ground.
        """
        grids = [layer for layer in self.painted if layer.kind == "values"]
        purposes = {it: {self.meanings[each].purpose for each in it.features} for it in grids}
        with_ground = [layer for layer in grids if purposes[layer].intersection(FLOORS)]
        unexplained: dict[str, Purpose] = {}
        for layer in grids:
            values = {feature: self.meanings[feature] for feature in layer.features}
            self._recast(having(values, Purpose.GROUND), Purpose.SOLID)
            if with_ground and layer not in with_ground and not _PLAIN_GRID.match(layer.name):
                continue
            for feature in having(values, None):
                name = feature.labels[0] if feature.labels else layer.name
                self._recast([feature], Purpose.SOLID, f'"{name}"' if feature.labels else "")
                unexplained[name] = Purpose.ART
        if unexplained:
            taken = f"nothing says what {quoted_names(unexplained)} means, so it is solid"
            self.doubts.append(Doubt(taken, "it is not", unexplained))

    def has_painted_ground(self) -> bool:
        """A few tiles of class "slope" do not count: they say nothing of the tiles beside them."""
        return any(
            not feature.object and (meaning.purpose is Purpose.SOLID or not meaning.own)
            for feature, meaning in self.meanings.items()
            if meaning.purpose in FLOORS
        )

    def find_unnamed_ground(self) -> None:
        """Try tile collision shapes, shapes that trace the tiles, then a lone layer."""
        drawn = self.features(*FLOORS)
        if drawn and self._traces_a_layer(drawn):
            return
        shaped = self._shaped_tiles()
        self._recast(shaped, Purpose.GROUND, "tile collision shapes")
        if any(not feature.object for feature in shaped):
            return
        if drawn and (layer := self._beyond(drawn)):
            self._take_as_ground(layer)
            taken = f'layer "{layer.name}" is ground too, since the named shapes do not follow it'
            self.doubts.append(Doubt(taken, "it is only art", {layer.name: Purpose.ART}))
        elif _width(self.features(Purpose.SOLID, Purpose.GROUND)) <= self.document.width / 2:
            self._choose_sketch_or_layer(is_blank=not (self.painted or drawn or shaped))

    def _choose_sketch_or_layer(self, *, is_blank: bool) -> None:
        """Take as ground either one layer's unnamed shapes (a sketch), or one layer of tiles."""
        sketches = [shapes for shapes in map(self._unnamed_shapes, self.layers) if shapes]
        tracing = [shapes for shapes in sketches if self._traces_a_layer(shapes)]
        fitting = tracing or [shapes for shapes in sketches if self._follows_tiles(shapes)]
        layer = self._lone_layer(beside_floors=bool(self.features(*FLOORS)))
        if len(fitting) == 1 or (is_blank and len(sketches) == 1):
            sketch = (fitting or sketches)[0]
            self._recast(sketch, Purpose.SOLID)
            if layer and not tracing:
                name = sketch[0].layer.name
                taken = f'the unnamed shapes in layer "{name}" are the ground'
                other = {layer.name: Purpose.SOLID, name: Purpose.ART}
                self.doubts.append(Doubt(taken, f'the tiles of "{layer.name}" are', other))
        elif layer:
            self._take_as_ground(layer)
            if sketches:
                name = max(sketches, key=_width)[0].layer.name
                taken = f'the tiles of layer "{layer.name}" are the ground'
                other = {name: Purpose.SOLID, layer.name: Purpose.ART}
                self.doubts.append(Doubt(taken, f'the unnamed shapes in "{name}" are', other))

    def _take_as_ground(self, layer: Layer) -> None:
        as_ground = self.layers[layer]._replace(purpose=Purpose.GROUND)
        self.meanings |= self.interpreter.of_features(layer, as_ground)

    def _beyond(self, shapes: list[Feature]) -> Layer | None:
        """The one layer that could be ground, if these shapes are too little to be all of it.

        They are if they are few or narrow, or if standing on them would be standing inside it.
        """
        layer = self._lone_layer(beside_floors=False)
        if layer is None or self.layers[layer].purpose is Purpose.ART:
            return None
        cells, tops = _cells(layer.features), list(_surface(shapes, self.document.width))
        buried = sum((x, math.floor(y + 0.5)) in cells for x, y in tops)
        are_few = len(shapes) <= 2 and self.layers[layer].purpose is None
        are_narrow = _width(shapes) < self.document.width / 4
        return layer if are_few or are_narrow or buried > len(tops) / 2 else None

    def _follows_tiles(self, shapes: list[Feature]) -> bool:
        """Whether their tops lie where one tile gives way to another, as a pool's bed does."""
        tops = list(_surface(shapes, self.document.width))
        for layer in filter(lambda layer: layer.visible, self.painted):
            painted = {cell: feature for feature in layer.features for cell in _cells([feature])}
            pairs = (
                [painted.get((x, math.floor(y + side))) for side in (-0.5, 0.5)] for x, y in tops
            )
            on_edges = sum(below is not None and below is not above for below, above in pairs)
            if on_edges >= max(_SURE * len(tops), len({x for x, _ in painted}) / 2):
                return True
        return False

    def _shaped_tiles(self) -> list[Feature]:
        """Those on hidden layers count only if no others have collision shapes."""
        shaped = [feature for layer in self.layers for feature in self._shaped_ground(layer)]
        shown = [feature for feature in shaped if feature.object or feature.layer.visible]
        return shown if any(not feature.object for feature in shown) else shaped

    def _shaped_ground(self, layer: Layer) -> list[Feature]:
        """The tiles with collision shapes, unless only the odd slope was given one."""
        if self.layers[layer].purpose not in (None, Purpose.FOREGROUND):
            return []
        unsaid = [t for t in layer.features if t.tile and not self.meanings[t].own]
        shaped = [feature for feature in unsaid if feature.tile and feature.tile.shapes]
        squared = any(feature.tile and UNIT_SQUARE in feature.tile.shapes for feature in shaped)
        return shaped if squared or _count(shaped) >= _count(unsaid) / 2 else []

    def _unnamed_shapes(self, layer: Layer) -> list[Feature]:
        unsaid = (feature for feature in layer.features if self.meanings[feature].purpose is None)
        return [
            feature
            for feature in unsaid
            if not (feature.tile or feature.labels) and _width([feature])
        ]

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
            [layer for layer in sparse if self.layers[layer].purpose is purpose]
            for purpose in (None, Purpose.FOREGROUND, Purpose.ART)
        )
        main = [layer for layer in unnamed if _MAIN_LAYER.fullmatch(layer.name)]
        best = main or unnamed or ([] if beside_floors else front or scenery)
        return best[0] if len(best) == 1 else None

    def _traces_a_layer(self, features: list[Feature]) -> bool:
        tops = self._tops(features)
        return any(self._is_traced(layer, tops) for layer in self.painted if layer.visible)

    def _is_traced(self, layer: Layer, tops: set[Cell]) -> bool:
        """Whether most of the layer's upper surface lies in these cells."""
        cells = _cells(layer.features)
        roof = self.document.height - 1
        surface = {(x, y) for x, y in cells if y < roof and (x, y + 1) not in cells}
        return len(surface & tops) > len(surface) / 2

    def _tops(self, features: list[Feature]) -> set[Cell]:
        """The cells that the upper edges of these features pass through or lie on."""
        tops = _cells(feature for feature in features if not feature.object)
        for x, y in _surface(features, self.document.width):
            tops.update(((x, math.floor(y - 0.3)), (x, math.floor(y + 0.3))))
        return tops

    def discount_illustrations(self) -> None:
        """A layer named "Ground" is only art if collision shapes or tiles are drawn over it."""
        shapes = [t for t in self.features(*FLOORS, Purpose.ONE_WAY) if not t.tile]
        solid = [t for t in self.features(Purpose.SOLID) if t.tile]
        marked = {feature.layer for feature in solid}  # such a layer does not illustrate itself
        tops = cache(lambda: self._tops(shapes + solid))
        for layer in self.painted if shapes or solid else ():
            unsure = [t for t in layer.features if self.meanings[t].purpose in _UNSURE]
            if unsure and layer not in marked and self._is_traced(layer, tops()):
                self._recast(unsure, Purpose.ART)

    def settle(self, *, solid: bool, one_way: bool) -> None:
        """Thin "platforms" beside other ground are one-way. The flags say what may be guessed."""
        self._recast(self.features(Purpose.GROUND), Purpose.SOLID)
        platforms = self.features(Purpose.PLATFORM)
        beside_ground = _width(self.features(Purpose.SOLID)) >= _width(platforms) / 2
        thin_layers = {
            layer for layer in self.painted if _is_thin(set(platforms) & {*layer.features})
        }
        for feature in platforms:
            thin = (
                feature.box[3] - feature.box[1] <= 1
                if feature.object
                else feature.layer in thin_layers
            )
            if (
                one_way
                and thin
                and beside_ground
                and not moves(self.document, feature, Purpose.SOLID)
            ):
                self._recast([feature], Purpose.ONE_WAY)
            else:
                self._recast([feature], Purpose.SOLID if solid else Purpose.ART)
        ledges = (self.meanings[feature] for feature in platforms if not feature.is_line)
        if names := [meaning.name for meaning in ledges if meaning.purpose is Purpose.ONE_WAY]:
            taken = f"{quoted_names(names)} can be jumped through, being thin"
            self.doubts.append(
                Doubt(taken, "that should be solid", dict.fromkeys(names, Purpose.SOLID))
            )

    def doubt_nameless_layers(self) -> None:
        """Tiles that nothing explains, and whose tops are in the open, may well be ground too."""
        explained = {name for doubt in self.doubts for name in doubt.other}
        tops = cache(lambda: self._tops(self.features(Purpose.SOLID, Purpose.ONE_WAY)))
        names = [
            layer.name
            for layer in self.painted
            if layer.visible
            and layer.name not in explained
            and all(self.meanings[feature].purpose is None for feature in layer.features)
            and not (_fills(self.document, layer) or self._is_traced(layer, tops()))
        ]
        if names:
            taken = f"layer {quoted_names(names)} is only drawn"
            self.doubts.append(Doubt(taken, "it is ground", dict.fromkeys(names, Purpose.SOLID)))

    def doubt_ropes(self) -> None:
        unused = having(self.meanings, Purpose.UNSUPPORTED).values()
        if names := [meaning.name for meaning in unused if names_a_rope(meaning.name)]:
            taken = f"{quoted_names(names)} is only drawn"
            self.doubts.append(
                Doubt(taken, "it can be climbed", dict.fromkeys(names, Purpose.LADDER))
            )

    def doubt_harmless_names(self) -> None:
        unused = self.features(None, Purpose.MOVING)
        names = [name for t in unused for name in t.labels if purpose_of(name) is Purpose.SPIKES]
        if names:
            taken = f"a name alone makes no hazard of {quoted_names(names)}"
            self.doubts.append(
                Doubt(taken, "that should hurt", dict.fromkeys(names, Purpose.SPIKES))
            )


def _count(features: Iterable[Feature]) -> int:
    return sum(len(feature.cells) for feature in features)


def _fills(document: Document, layer: Layer) -> bool:
    """Whether the layer covers the map. As ground, it would leave nowhere to be."""
    return document.height > 3 and _count(layer.features) >= 0.97 * document.width * document.height


def _width(features: Iterable[Feature]) -> float:
    """Their total width, if they were laid end to end."""
    return sum((feature.box[2] - feature.box[0]) * len(feature.cells) for feature in features)


def _cells(features: Iterable[Feature]) -> set[Cell]:
    """The top-left cell of each painted tile."""
    cells: set[Cell] = set()
    for feature in features:
        left, top = round(feature.box[0]), round(feature.box[3]) - 1
        cells.update((left + x, top + y) for x, y in feature.cells)
    return cells


def _surface(features: Iterable[Feature], width: int) -> Iterator[tuple[int, float]]:
    """Each column that the upper edges of these objects cross, with the height there."""
    outlines = (outline for feature in features if feature.object for outline in feature.outlines)
    for (x1, y1), (x0, y0) in (edge for outline in outlines for edge in upper_edges(outline)):
        for column in range(max(0, round(x0)), min(width, round(x1))):
            yield column, y0 + (y1 - y0) * (column + 0.5 - x0) / (x1 - x0)


def _is_thin(features: Iterable[Feature]) -> bool:
    cells = _cells(features)
    return sum((x, y + 1) in cells for x, y in cells) <= len(cells) / 5


def _no_sound_guess(document: Document) -> BadInput:
    filled = [layer for layer in document.layers if layer.features and layer.kind != "auto"]
    if not filled:
        return BadInput(
            document.problem("the map has no ground: it holds no tiles or objects"),
            *document.notices,
        )
    likeliest = max(
        filled, key=lambda it: (it.has_tiles, not _fills(document, it), _count(it.features))
    )
    lines = [
        "cannot tell what is ground. The layers are:",
        *(f"  {_described(layer)}" for layer in document.layers if layer.kind != "auto"),
        f"Name the solid ones in a file beside the map, {document.path.stem}.yaml, and play that:",
        f"  map: {as_yaml(document.path.name)}",
        f"  solid: [{as_yaml(likeliest.name)}]",
        "  one_way: []",
    ]
    return BadInput(document.problem("\n".join(lines)), *document.notices)


def _described(layer: Layer) -> str:
    if layer.kind == "image":
        return f'"{layer.name}": an image'
    classes = list(dict.fromkeys(feature.labels[0] for feature in layer.features if feature.labels))
    holds = counted(_count(layer.features), "tile" if layer.has_tiles else "object")
    return f'"{layer.name}": {holds}' + (f" ({', '.join(classes[:8])})" if classes else "")
