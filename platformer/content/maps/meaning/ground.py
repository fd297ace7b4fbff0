"""Settles what is ground, which no one name can say: it depends on the rest of the map."""

import math
import re
from collections.abc import Iterable
from functools import cache
from typing import Final

from platformer.content.maps.document import (
    UNIT_SQUARE,
    Document,
    Feature,
    Layer,
    cells_of,
    count_of,
)
from platformer.content.maps.meaning.interpreter import Interpreter
from platformer.content.maps.meaning.reading import Doubt, Meanings, having, quoted_names, recast
from platformer.content.maps.meaning.surfaces import (
    follow_tiles,
    is_traced,
    surface,
    top_cells,
    trace_a_layer,
    unnamed_shapes,
    width_of,
)
from platformer.content.maps.meaning.tracks import moves
from platformer.content.maps.meaning.vocabulary import FLOORS, TERRAIN, Purpose

_MAIN_LAYER: Final = re.compile(r"(main|world|level|map|tiles|tilemap)([ _]?layer)?", re.I)
_PLAIN_GRID: Final = re.compile("int_?grid", re.I)
_UNUSED: Final = (None, Purpose.FOREGROUND)
_UNSURE: Final = (Purpose.GROUND, Purpose.PLATFORM)


class GroundGuess:
    def __init__(self, document: Document, interpreter: Interpreter) -> None:
        self.document, self.interpreter = document, interpreter
        self.layers = {layer: interpreter.of_layer(layer) for layer in document.layers}
        self.painted = document.painted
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
            elif meaning.purpose in (Purpose.SPIKES, Purpose.ITEM) or (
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
        if with_ground:  # then a layer of tiles called "Floor" most likely only shows it
            for feature, meaning in having(self.meanings, Purpose.GROUND).items():
                if feature.layer.kind == "tiles" and not meaning.own:
                    recast(self.meanings, [feature], None)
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
        if drawn and trace_a_layer(self.document, drawn):
            return
        shaped = self._shaped_tiles()
        self._recast(shaped, Purpose.GROUND, "tile collision shapes")
        if any(not feature.object for feature in shaped):
            return
        if drawn and (layer := self._beyond(drawn)):
            self._take_as_ground(layer)
            taken = f'layer "{layer.name}" is ground too, since the named shapes do not follow it'
            self.doubts.append(Doubt(taken, "it is only art", {layer.name: Purpose.ART}))
        elif width_of(self.features(Purpose.SOLID, Purpose.GROUND)) <= self.document.width / 2:
            self._choose_sketch_or_layer(is_blank=not (self.painted or drawn or shaped))

    def _choose_sketch_or_layer(self, *, is_blank: bool) -> None:
        """Take as ground either one layer's unnamed shapes (a sketch), or one layer of tiles."""
        every = (unnamed_shapes(layer, self.meanings) for layer in self.layers)
        sketches = [shapes for shapes in every if shapes]
        tracing = [shapes for shapes in sketches if trace_a_layer(self.document, shapes)]
        fitting = tracing or [shapes for shapes in sketches if follow_tiles(self.document, shapes)]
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
                name = max(sketches, key=width_of)[0].layer.name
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
        cells, tops = cells_of(layer.features), list(surface(self.document, shapes))
        buried = sum((x, math.floor(y + 0.5)) in cells for x, y in tops)
        are_few = len(shapes) <= 2 and self.layers[layer].purpose is None
        are_narrow = width_of(shapes) < self.document.width / 4
        return layer if are_few or are_narrow or buried > len(tops) / 2 else None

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
        return shaped if squared or count_of(shaped) >= count_of(unsaid) / 2 else []

    def _lone_layer(self, *, beside_floors: bool) -> Layer | None:
        """The one tile layer that could be ground, in the best class of layers that has any."""
        sparse = [
            layer
            for layer in self.painted
            if layer.visible
            and not layer.has_parallax
            and not (self.layers[layer].stated or self.document.is_filled_by(layer))
        ]
        unnamed, front, scenery = (
            [layer for layer in sparse if self.layers[layer].purpose is purpose]
            for purpose in (None, Purpose.FOREGROUND, Purpose.ART)
        )
        main = [layer for layer in unnamed if _MAIN_LAYER.fullmatch(layer.name)]
        best = main or unnamed or ([] if beside_floors else front or scenery)
        return best[0] if len(best) == 1 else None

    def discount_illustrations(self) -> None:
        """A layer named "Ground" is only art if collision shapes or tiles are drawn over it."""
        shapes = [t for t in self.features(*FLOORS, Purpose.ONE_WAY) if not t.tile]
        solid = [t for t in self.features(Purpose.SOLID) if t.tile]
        marked = {feature.layer for feature in solid}  # such a layer does not illustrate itself
        tops = cache(lambda: top_cells(self.document, shapes + solid))
        for layer in self.painted if shapes or solid else ():
            unsure = [t for t in layer.features if self.meanings[t].purpose in _UNSURE]
            if unsure and layer not in marked and is_traced(self.document, layer, tops()):
                for feature in unsure:
                    self.meanings[feature] = self.meanings[feature]._replace(
                        purpose=Purpose.ART, is_illustration=True
                    )
        for layer in self.painted if shapes else ():
            unused = [t for t in layer.features if self.meanings[t].purpose in _UNUSED]
            if unused and is_traced(self.document, layer, tops()):
                for feature in unused:
                    self.meanings[feature] = self.meanings[feature]._replace(is_illustration=True)

    def size_up_points(self) -> None:
        """A point has no size to stand on or climb. One that says that it hurts fills a tile."""
        for feature, meaning in having(self.meanings, *TERRAIN, *FLOORS).items():
            if feature.is_point and not (meaning.purpose is Purpose.SPIKES and meaning.own):
                self._recast([feature], Purpose.UNSUPPORTED)

    def take_a_lone_full_layer(self) -> None:
        """A map's only layer, if it has no gaps, paints the air too. The judge finds that tile."""
        if len(self.painted) == 1 and not self.features(*FLOORS, Purpose.ONE_WAY):
            (layer,) = self.painted
            is_usable = len(layer.features) > 1 and not self.layers[layer].stated
            if is_usable and self.document.is_filled_by(layer):
                self._take_as_ground(layer)

    def thin_platforms(self) -> set[Feature]:
        platforms = set(self.features(Purpose.PLATFORM))
        thin = {layer for layer in self.painted if _is_thin(platforms & {*layer.features})}
        return {
            feature
            for feature in platforms
            if (feature.box[3] - feature.box[1] <= 1 if feature.object else feature.layer in thin)
        }

    def settle(self, *, solid: bool, one_way: bool) -> None:
        """Thin "platforms" beside other ground are one-way. The flags say what may be guessed."""
        self._recast(self.features(Purpose.GROUND), Purpose.SOLID)
        platforms = self.features(Purpose.PLATFORM)
        beside_ground = width_of(self.features(Purpose.SOLID)) >= width_of(platforms) / 2
        thin = self.thin_platforms() if one_way and beside_ground else set()
        for feature in platforms:
            if feature in thin and not moves(self.document, feature, Purpose.SOLID):
                self._recast([feature], Purpose.ONE_WAY)
            else:
                self._recast([feature], Purpose.SOLID if solid else Purpose.ART)
        ledges = (self.meanings[feature] for feature in platforms if not feature.is_line)
        if names := [meaning.name for meaning in ledges if meaning.purpose is Purpose.ONE_WAY]:
            taken = f"{quoted_names(names)} can be jumped through, being thin"
            self.doubts.append(
                Doubt(taken, "that should be solid", dict.fromkeys(names, Purpose.SOLID))
            )


def _is_thin(features: Iterable[Feature]) -> bool:
    cells = cells_of(features)
    return sum((x, y + 1) in cells for x, y in cells) <= len(cells) / 5
