"""Doubts about what a settled reading has left out, or has taken against the map's own words."""

import math
from collections.abc import Iterable
from typing import Final

from platformer.content.maps.document import Layer, cells_of, count_of
from platformer.content.maps.images import is_opaque
from platformer.content.maps.meaning.reading import Reading, quoted_names
from platformer.content.maps.meaning.surfaces import (
    SURE,
    is_traced,
    surface,
    top_cells,
    unnamed_shapes,
)
from platformer.content.maps.meaning.vocabulary import Purpose, names_a_rope, purpose_of

_ONLY_DRAWN: Final = (None, Purpose.FOREGROUND, Purpose.ART, Purpose.UNSUPPORTED)


def doubt_omissions(reading: Reading) -> None:
    """What the level file has settled is not doubted, and no layer is doubted twice."""
    hints = reading.hints
    if hints.solid is None:
        unused = (layer for layer in reading.document.painted if _may_be_ground(reading, layer))
        names = _in_the_open(reading, unused)
        _doubt(reading, names, "layer {} is only drawn", "it is ground", Purpose.SOLID)
        _doubt_unused_shapes(reading)
    guessed = (it for it in reading.having(Purpose.SPIKES) if not reading[it].stated)
    names = [it.layer.name for it in guessed if reading.layers[it.layer].purpose is Purpose.ART]
    taken = "the hazards in layer {} hurt, though it is scenery"
    _doubt(reading, names, taken, "they are only art", Purpose.ART)
    if hints.solid is None:
        overruled = (it.layer for it in reading.having(*_ONLY_DRAWN) if reading[it].says_solid)
        names = _in_the_open(reading, dict.fromkeys(overruled))
        taken = "layer {} is only drawn, though parts say that they collide"
        _doubt(reading, names, taken, "it is ground", Purpose.SOLID)
    if hints.spikes is None:
        labels = (label for it in reading.having(None, Purpose.MOVING) for label in it.labels)
        names = [label for label in labels if purpose_of(label) is Purpose.SPIKES]
        taken = "a name alone makes no hazard of {}"
        _doubt(reading, names, taken, "that should hurt", Purpose.SPIKES)
    if hints.ladders is None:
        ropes = filter(
            names_a_rope, (reading[it].name for it in reading.having(Purpose.UNSUPPORTED))
        )
        _doubt(reading, ropes, "{} is only drawn", "it can be climbed", Purpose.LADDER)


def _doubt(
    reading: Reading, names: Iterable[str], taken: str, unless: str, purpose: Purpose
) -> None:
    """Add one doubt about all the names, if there are any. `taken` has a `{}` for them."""
    if other := dict.fromkeys(names, purpose):
        reading.doubt(taken.format(quoted_names(other)), unless, other)


def _may_be_ground(reading: Reading, layer: Layer) -> bool:
    """Whether nothing explains a layer, or it is a foreground of blocks rather than of tufts."""
    purposes = {reading[feature].purpose for feature in layer.features}
    if purposes != {Purpose.FOREGROUND}:
        return purposes == {None}
    blocks = (it for it in layer.features if is_opaque(reading.images.of(it.picture)))
    return count_of(blocks) > count_of(layer.features) / 2


def _doubt_unused_shapes(reading: Reading) -> None:
    """Where shapes are the ground, other unnamed shapes that outline tiles may be ground too."""
    document = reading.document
    if all(feature.tile for feature in reading.having(Purpose.SOLID)):
        return
    art = cells_of(feature for layer in document.sparse for feature in layer.features)

    def outlines_art(layer: Layer) -> bool:
        tops = list(surface(document, unnamed_shapes(reading, layer)))
        return sum((x, math.floor(y - 0.5)) in art for x, y in tops) > SURE * len(tops)

    names = [it.name for it in _undoubted(reading, document.layers) if outlines_art(it)]
    taken = "the unnamed shapes in layer {} are ignored"
    _doubt(reading, names, taken, "they are ground", Purpose.SOLID)


def _undoubted(reading: Reading, layers: Iterable[Layer]) -> list[Layer]:
    mentioned = {name for doubt in reading.doubts for name in doubt.other}
    return [layer for layer in layers if layer.name not in mentioned]


def _in_the_open(reading: Reading, layers: Iterable[Layer]) -> list[str]:
    """The names of the visible layers among these whose tops no ground follows."""
    document = reading.document
    seen = [
        it for it in _undoubted(reading, layers) if it.visible and not document.is_filled_by(it)
    ]
    tops = top_cells(document, reading.having(Purpose.SOLID, Purpose.ONE_WAY)) if seen else set()
    return [layer.name for layer in seen if not is_traced(document, layer, tops)]
