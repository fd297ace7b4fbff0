"""Guesses what is ground. No one name can say that: it depends on the rest of the map."""

import math
import re
from functools import cache
from typing import Final

from platformer.content.maps.document import UNIT_SQUARE, Feature, Layer, cells_of, count_of
from platformer.content.maps.meaning.interpreter import Interpreter
from platformer.content.maps.meaning.reading import Reading, quoted_names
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
from platformer.content.maps.meaning.vocabulary import FLOORS, TERRAIN, UNSURE_GROUND, Purpose

_MAIN_LAYER: Final = re.compile(r"(main|world|level|map|tiles|tilemap)([ _]?layer)?", re.I)
_PLAIN_GRID: Final = re.compile("int_?grid", re.I)


def guess_ground(reading: Reading, interpreter: Interpreter) -> None:
    """Revise a first reading in the light of the whole map."""
    _weigh_hidden_layers(reading)
    if reading.hints.solid is None:
        _read_grid_values(reading)
        if not _has_painted_ground(reading) and (layer := _find_unnamed_ground(reading)):
            _take_as_ground(reading, layer, interpreter)
    _discount_illustrations(reading)
    _discount_points(reading)


def take_a_lone_full_layer(reading: Reading, interpreter: Interpreter) -> None:
    """A map's only layer, if it has no gaps, paints the air too. The review finds which tile."""
    document = reading.document
    if len(document.painted) == 1 and not reading.having(*FLOORS, Purpose.ONE_WAY):
        (layer,) = document.painted
        is_usable = len(layer.features) > 1 and not reading.layers[layer].stated
        if is_usable and document.is_filled_by(layer):
            _take_as_ground(reading, layer, interpreter)


def settle_ground(reading: Reading) -> None:
    """Make all ground solid or one-way. Thin "platforms" beside other ground are one-way."""
    reading.recast(reading.having(Purpose.GROUND), Purpose.SOLID)
    platforms = reading.having(Purpose.PLATFORM)
    beside_ground = width_of(reading.having(Purpose.SOLID)) >= width_of(platforms) / 2
    thin = thin_platforms(reading) if reading.hints.one_way is None and beside_ground else set()
    ledges = [it for it in platforms if it in thin and not moves(reading, it)]
    reading.recast(platforms, Purpose.SOLID if reading.hints.solid is None else Purpose.ART)
    reading.recast(ledges, Purpose.ONE_WAY)
    if other := {reading[it].name: Purpose.SOLID for it in ledges if not it.is_line}:
        taken = f"{quoted_names(other)} can be jumped through, being thin"
        reading.doubt(taken, "that should be solid", other)


def thin_platforms(reading: Reading) -> set[Feature]:
    """The "platforms" that are at most a tile tall, or in a layer that seldom stacks them."""
    thin = {it for it in reading.having(Purpose.PLATFORM) if it.object and it.height <= 1}
    for layer in reading.document.painted:
        tiles = reading.having(Purpose.PLATFORM, among=layer.features)
        cells = cells_of(tiles)
        if sum((x, y + 1) in cells for x, y in cells) <= len(cells) / 5:
            thin.update(tiles)
    return thin


def _take_as_ground(reading: Reading, layer: Layer, interpreter: Interpreter) -> None:
    interpreter.read_layer(reading, layer, reading.layers[layer]._replace(purpose=Purpose.GROUND))


def _weigh_hidden_layers(reading: Reading) -> None:
    """A hidden layer of marker tiles counts, but a second, hidden "Ground" is only a draft."""
    shown = [layer for layer in reading.document.painted if layer.visible]
    shows_ground = any(reading.layers[layer].purpose in FLOORS for layer in shown)
    art = {feature.tile for layer in shown for feature in layer.features}
    for layer in reading.document.painted:
        meaning = reading.layers[layer]
        if layer.visible or meaning.stated or layer.kind == "values":
            continue
        terrain = reading.having(*FLOORS, *TERRAIN, among=layer.features)
        has_plain_art = any(feature.tile in art for feature in terrain)
        are_markers = not has_plain_art and all(reading[it].own for it in terrain)
        if meaning.purpose in UNSURE_GROUND and shows_ground and not are_markers:
            reading.recast((it for it in terrain if not reading[it].stated), Purpose.ART)
            taken = f"the hidden {meaning.why} is taken as a draft"
            reading.doubt(taken, "it is ground", {layer.name: Purpose.SOLID})
        elif meaning.purpose in (Purpose.SPIKES, Purpose.ITEM) or (
            not meaning.purpose and has_plain_art
        ):
            taken = f"{meaning.why} counts, though it is hidden"
            reading.doubt(taken, "it is a draft", {layer.name: Purpose.ART})


def _read_grid_values(reading: Reading) -> None:
    """A grid of values exists mostly for collision, so a value that says nothing is solid.

    That does not hold in a grid with a name of its own, such as "Biomes", beside real ground.
    """
    grids = [layer for layer in reading.document.painted if layer.kind == "values"]
    with_ground = [layer for layer in grids if reading.having(*FLOORS, among=layer.features)]
    unexplained: dict[str, Purpose] = {}
    for layer in grids:
        reading.recast(reading.having(Purpose.GROUND, among=layer.features), Purpose.SOLID)
        if with_ground and layer not in with_ground and not _PLAIN_GRID.match(layer.name):
            continue
        for value in reading.having(None, among=layer.features):
            why = f'"{value.label}"' if value.label else reading[value].why
            reading.recast([value], Purpose.SOLID, why=why)
            unexplained[value.label or layer.name] = Purpose.ART
    if with_ground:  # then a layer of tiles called "Floor" most likely only shows that ground
        floors = (it for it in reading.having(Purpose.GROUND) if it.layer.kind == "tiles")
        reading.recast((it for it in floors if not reading[it].own), None)
    if unexplained:
        taken = f"nothing says what {quoted_names(unexplained)} means, so it is solid"
        reading.doubt(taken, "it is not", unexplained)


def _has_painted_ground(reading: Reading) -> bool:
    """A few tiles of class "slope" do not count: they say nothing of the tiles beside them."""
    painted = (reading[it] for it in reading.having(*FLOORS) if not it.object)
    return any(meaning.purpose is Purpose.SOLID or not meaning.own for meaning in painted)


def _find_unnamed_ground(reading: Reading) -> Layer | None:
    """Try tiles' collision shapes, then shapes that trace the tiles, then a lone layer of tiles.

    Shapes are recast here. A layer is returned, since it must be read again as ground.
    """
    document, named = reading.document, reading.having(*FLOORS)
    if named and trace_a_layer(document, named):
        return None
    shaped = _shaped_tiles(reading)
    reading.recast(shaped, Purpose.GROUND, why="tile collision shapes")
    if any(not feature.object for feature in shaped):
        return None
    if named and (layer := _layer_beyond(reading, named)):
        taken = f'layer "{layer.name}" is ground too, since the named shapes do not follow it'
        reading.doubt(taken, "it is only art", {layer.name: Purpose.ART})
        return layer
    if width_of(reading.having(Purpose.SOLID, Purpose.GROUND)) > document.width / 2:
        return None
    return _choose_sketch_or_layer(reading, is_blank=not (document.painted or named or shaped))


def _choose_sketch_or_layer(reading: Reading, *, is_blank: bool) -> Layer | None:
    """Either take one layer's unnamed shapes (a sketch) as ground, or return a layer of tiles."""
    document = reading.document
    sketches = [shapes for layer in document.layers if (shapes := unnamed_shapes(reading, layer))]
    tracing = [shapes for shapes in sketches if trace_a_layer(document, shapes)]
    fitting = tracing or [shapes for shapes in sketches if follow_tiles(document, shapes)]
    layer = _lone_layer(reading, beside_floors=bool(reading.having(*FLOORS)))
    if len(fitting) == 1 or (is_blank and len(sketches) == 1):
        sketch = (fitting or sketches)[0]
        reading.recast(sketch, Purpose.SOLID)
        if layer and not tracing:
            name = sketch[0].layer.name
            taken = f'the unnamed shapes in layer "{name}" are the ground'
            other = {layer.name: Purpose.SOLID, name: Purpose.ART}
            reading.doubt(taken, f'the tiles of "{layer.name}" are', other)
        return None
    if layer and sketches:
        name = max(sketches, key=width_of)[0].layer.name
        taken = f'the tiles of layer "{layer.name}" are the ground'
        other = {name: Purpose.SOLID, layer.name: Purpose.ART}
        reading.doubt(taken, f'the unnamed shapes in "{name}" are', other)
    return layer


def _layer_beyond(reading: Reading, shapes: list[Feature]) -> Layer | None:
    """The one layer that could be ground, if these shapes are too little to be all of the ground.

    They are too little if they are few or narrow, or if their tops are buried in that layer.
    """
    layer = _lone_layer(reading, beside_floors=False)
    if layer is None or reading.layers[layer].purpose is Purpose.ART:
        return None
    cells, tops = cells_of(layer.features), list(surface(reading.document, shapes))
    buried = sum((x, math.floor(y + 0.5)) in cells for x, y in tops)
    are_few = len(shapes) <= 2 and reading.layers[layer].purpose is None
    are_narrow = width_of(shapes) < reading.document.width / 4
    return layer if are_few or are_narrow or buried > len(tops) / 2 else None


def _shaped_tiles(reading: Reading) -> list[Feature]:
    """The tiles with collision shapes. Hidden layers count only if no visible one has any."""
    shaped = [it for layer in reading.layers for it in _shaped_tiles_of(reading, layer)]
    shown = [feature for feature in shaped if feature.object or feature.layer.visible]
    return shown if any(not feature.object for feature in shown) else shaped


def _shaped_tiles_of(reading: Reading, layer: Layer) -> list[Feature]:
    """A layer gives none if only the odd slope in it was given a collision shape."""
    if reading.layers[layer].purpose not in (None, Purpose.FOREGROUND):
        return []
    unsaid = [it for it in layer.features if it.tile and not reading[it].own]
    shaped = [it for it in unsaid if it.tile_shapes]
    has_a_square = any(UNIT_SQUARE in it.tile_shapes for it in shaped)
    return shaped if has_a_square or count_of(shaped) >= count_of(unsaid) / 2 else []


def _lone_layer(reading: Reading, *, beside_floors: bool) -> Layer | None:
    """The one tile layer that could be ground, in the best class of layers that has any."""
    sparse = [
        layer
        for layer in reading.document.sparse
        if not (layer.has_parallax or reading.layers[layer].stated)
    ]
    unnamed, front, scenery = (
        [layer for layer in sparse if reading.layers[layer].purpose is purpose]
        for purpose in (None, Purpose.FOREGROUND, Purpose.ART)
    )
    main = [layer for layer in unnamed if _MAIN_LAYER.fullmatch(layer.name)]
    best = main or unnamed or ([] if beside_floors else front or scenery)
    return best[0] if len(best) == 1 else None


def _discount_illustrations(reading: Reading) -> None:
    """A layer named "Ground" is only art if collision shapes or tiles are drawn over it."""
    document = reading.document
    shapes = [it for it in reading.having(*FLOORS, Purpose.ONE_WAY) if not it.tile]
    solid = [it for it in reading.having(Purpose.SOLID) if it.tile]
    marked = {feature.layer for feature in solid}  # such a layer does not illustrate itself
    tops = cache(lambda: top_cells(document, shapes + solid))
    for layer in document.painted if shapes or solid else ():
        unsure = [] if layer in marked else reading.having(*UNSURE_GROUND, among=layer.features)
        unused = reading.having(None, Purpose.FOREGROUND, among=layer.features) if shapes else []
        if (unsure or unused) and is_traced(document, layer, tops()):
            reading.recast(unsure, Purpose.ART, is_illustration=True)
            reading.update((it, reading[it]._replace(is_illustration=True)) for it in unused)


def _discount_points(reading: Reading) -> None:
    """A point has no size to stand on or climb. But one that says that it hurts fills a tile."""
    for feature in reading.having(*TERRAIN, *FLOORS):
        meaning = reading[feature]
        if feature.is_point and not (meaning.purpose is Purpose.SPIKES and meaning.own):
            reading.recast([feature], Purpose.UNSUPPORTED)
