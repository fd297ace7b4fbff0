"""Doubts about what a settled reading has left out, or has taken against the map's own words."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Final

from platformer.content.maps.document import Cell, Document, Layer, cells_of, count_of
from platformer.content.maps.hints import MapHints
from platformer.content.maps.images import Images, is_opaque
from platformer.content.maps.meaning.reading import Doubt, Meaning, Meanings, having, quoted_names
from platformer.content.maps.meaning.surfaces import (
    SURE,
    is_traced,
    surface,
    top_cells,
    unnamed_shapes,
)
from platformer.content.maps.meaning.vocabulary import Purpose, names_a_rope, purpose_of

_ONLY_DRAWN: Final = (None, Purpose.FOREGROUND, Purpose.ART, Purpose.UNSUPPORTED)


class Doubter:
    """It adds to `doubts`, and passes over a layer that one of those already mentions."""

    def __init__(
        self,
        document: Document,
        meanings: Meanings,
        layers: Mapping[Layer, Meaning],
        doubts: list[Doubt],
    ) -> None:
        self._document, self._meanings, self._layers = document, meanings, layers
        self._doubts = doubts

    def look(self, hints: MapHints, images: Images) -> None:
        """What a level file has settled is not doubted."""
        if hints.solid is None:
            self._unused_layers(images)
            self._unused_shapes()
        self._hazards_in_scenery()
        if hints.solid is None:
            self._overruled_solids()
        if hints.spikes is None:
            unused = having(self._meanings, None, Purpose.MOVING)
            names = [
                it for each in unused for it in each.labels if purpose_of(it) is Purpose.SPIKES
            ]
            self._add(
                names, "a name alone makes no hazard of {}", "that should hurt", Purpose.SPIKES
            )
        if hints.ladders is None:
            drawn = (it.name for it in having(self._meanings, Purpose.UNSUPPORTED).values())
            ropes = filter(names_a_rope, drawn)
            self._add(ropes, "{} is only drawn", "it can be climbed", Purpose.LADDER)

    def _add(self, names: Iterable[str], taken: str, unless: str, purpose: Purpose) -> None:
        """Unless there are no names. `taken` has a `{}` for them."""
        if other := dict.fromkeys(names, purpose):
            self._doubts.append(Doubt(taken.format(quoted_names(other)), unless, other))

    def _unused_layers(self, images: Images) -> None:
        """Tiles that nothing explains, and whose tops are in the open, may well be ground too.

        So may a foreground, if its tiles are blocks rather than tufts and railings.
        """

        def is_suspect(layer: Layer) -> bool:
            purposes = {self._meanings[feature].purpose for feature in layer.features}
            if purposes != {Purpose.FOREGROUND}:
                return purposes == {None}
            tiles = layer.features
            blocks = (it for it in tiles if it.tile and is_opaque(images.of(it.tile.picture)))
            return count_of(blocks) > count_of(tiles) / 2

        names = self._in_the_open(filter(is_suspect, self._document.painted))
        self._add(names, "layer {} is only drawn", "it is ground", Purpose.SOLID)

    def _unused_shapes(self) -> None:
        """Where shapes are the ground, other unnamed shapes that outline tiles may be too."""
        document = self._document
        if not any(it.object and not it.tile for it in having(self._meanings, Purpose.SOLID)):
            return
        sparse = (it for it in document.painted if it.visible and not document.is_filled_by(it))
        art = cells_of(feature for layer in sparse for feature in layer.features)

        def outlines_art(layer: Layer) -> bool:
            tops = list(surface(document, unnamed_shapes(layer, self._meanings)))
            return sum((x, math.floor(y - 0.5)) in art for x, y in tops) > SURE * len(tops)

        names = [it.name for it in self._unmentioned(document.layers) if outlines_art(it)]
        taken = "the unnamed shapes in layer {} are ignored"
        self._add(names, taken, "they are ground", Purpose.SOLID)

    def _hazards_in_scenery(self) -> None:
        guessed = (
            it for it, meant in having(self._meanings, Purpose.SPIKES).items() if not meant.stated
        )
        names = (it.layer.name for it in guessed if self._layers[it.layer].purpose is Purpose.ART)
        taken = "the hazards in layer {} hurt, though it is scenery"
        self._add(names, taken, "they are only art", Purpose.ART)

    def _overruled_solids(self) -> None:
        drawn = having(self._meanings, *_ONLY_DRAWN).items()
        layers = dict.fromkeys(it.layer for it, meaning in drawn if meaning.says_solid)
        taken = "layer {} is only drawn, though parts say that they collide"
        self._add(self._in_the_open(layers), taken, "it is ground", Purpose.SOLID)

    def _unmentioned(self, layers: Iterable[Layer]) -> list[Layer]:
        mentioned = {name for doubt in self._doubts for name in doubt.other}
        return [layer for layer in layers if layer.name not in mentioned]

    def _in_the_open(self, layers: Iterable[Layer]) -> list[str]:
        """The names of the visible ones whose tops no ground follows."""
        document = self._document
        return [
            it.name
            for it in self._unmentioned(layers)
            if it.visible and not (document.is_filled_by(it) or is_traced(document, it, self._tops))
        ]

    @cached_property
    def _tops(self) -> set[Cell]:
        return top_cells(self._document, [*having(self._meanings, Purpose.SOLID, Purpose.ONE_WAY)])
