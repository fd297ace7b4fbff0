"""Whether shapes follow a layer of tiles, as collision shapes follow the art that shows them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from platformer.content.maps.document import Cell, Document, Feature, Layer, cells_of
from platformer.content.maps.meaning.reading import Reading
from platformer.physics.geometry import upper_edges

SURE: Final = 0.8  # a share that is as good as all, in a map drawn by hand


def width_of(features: Iterable[Feature]) -> float:
    """The total width of the features, if their copies were laid end to end."""
    return sum(feature.width * len(feature.cells) for feature in features)


def unnamed_shapes(reading: Reading, layer: Layer) -> list[Feature]:
    """The shapes in a layer that are wide enough to stand on, and of which nothing is known."""
    unsaid = reading.having(None, among=layer.features)
    return [it for it in unsaid if it.width and not (it.tile or it.labels)]


def surface(document: Document, features: Iterable[Feature]) -> Iterator[tuple[int, float]]:
    """Each column that the upper edges of these objects cross, with the height there."""
    outlines = (outline for feature in features if feature.object for outline in feature.outlines)
    for (x1, y1), (x0, y0) in (edge for outline in outlines for edge in upper_edges(outline)):
        for column in range(max(0, round(x0)), min(document.width, round(x1))):
            yield column, y0 + (y1 - y0) * (column + 0.5 - x0) / (x1 - x0)


def top_cells(document: Document, features: Sequence[Feature]) -> set[Cell]:
    """The cells that the upper edges of these features pass through or lie on."""
    tops = cells_of(feature for feature in features if not feature.object)
    for x, y in surface(document, features):
        tops.update(((x, math.floor(y - 0.3)), (x, math.floor(y + 0.3))))
    return tops


def is_traced(document: Document, layer: Layer, tops: set[Cell]) -> bool:
    """Whether most of the layer's upper surface lies in these cells."""
    cells, roof = cells_of(layer.features), document.height - 1
    uppermost = {(x, y) for x, y in cells if y < roof and (x, y + 1) not in cells}
    return len(uppermost & tops) > len(uppermost) / 2


def trace_a_layer(document: Document, features: Sequence[Feature]) -> bool:
    """Whether the features run along the surface of any visible layer of tiles."""
    tops = top_cells(document, features)
    return any(is_traced(document, layer, tops) for layer in document.painted if layer.visible)


def follow_tiles(document: Document, shapes: Sequence[Feature]) -> bool:
    """Whether the shapes' tops lie where one tile gives way to another, as a pool's bed does."""
    tops = list(surface(document, shapes))
    for layer in filter(lambda layer: layer.visible, document.painted):
        painted = {cell: feature for feature in layer.features for cell in cells_of([feature])}
        pairs = ([painted.get((x, math.floor(y + side))) for side in (-0.5, 0.5)] for x, y in tops)
        on_edges = sum(below is not None and below is not above for below, above in pairs)
        if on_edges >= max(SURE * len(tops), len({x for x, _ in painted}) / 2):
            return True
    return False
