"""The floors that an analysis has got to, as lines to draw."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from platformer.navigation.places.nodes import Foothold
from platformer.reach.moves.ground import Ground
from platformer.reach.moves.ways import FootSpot
from platformer.reach.search.analysis import Analysis
from platformer.reach.search.graph import Node
from platformer.reach.steps import Steps
from platformer.units import Point

Shade = Literal["reached", "no way back", "trap"]


class Stretch(NamedTuple):
    shade: Shade
    points: tuple[Point, ...]  # of the feet


def stretches(analysis: Analysis, ways_back: Collection[Node] | None) -> Steps[list[Stretch]]:
    """Without `ways_back`, no floor is yet known to lack one.

    A spot has a way back if it has one in any state. If not, it is a trap if it is one in any.
    """
    search, trapped = analysis.search, analysis.trapped
    by_spot: defaultdict[FootSpot, list[Node]] = defaultdict(list)
    for node in search.graph:
        if node.spot.on != "nothing":
            by_spot[node.spot].append(node)
    shades: dict[FootSpot, Shade] = {}
    places: dict[Foothold, Ground] = {}
    found: list[Stretch] = []
    for number, (spot, nodes) in enumerate(by_spot.items()):
        has_way_back = ways_back is None or any(it in ways_back for it in nodes)
        if (all if has_way_back else any)(it in trapped for it in nodes):
            shades[spot] = "trap"
        else:
            shades[spot] = "reached" if has_way_back else "no way back"
        ground = search.ground(nodes[0])
        if ground.controller.flying:
            found += [Stretch(shades[spot], (spot.point,))] * (spot.x % 1 == spot.y % 1 == 0.5)
        elif (place := ground.place_of(spot)) is not None:
            places[place] = ground
        if number % 200 == 0:
            yield
    drawn: set[tuple[FootSpot, FootSpot]] = set()
    for place, ground in places.items():
        found += _along(ground.spots_of(place), shades, drawn)
        yield
    return found


def _along(
    spots: list[FootSpot], shades: dict[FootSpot, Shade], drawn: set[tuple[FootSpot, FootSpot]]
) -> Iterator[Stretch]:
    """The same floor is met with different doors open, and `drawn` keeps it from being repeated."""
    pairs = list(zip(spots, spots[1:] or spots, strict=False))

    def shade_of(pair: tuple[FootSpot, FootSpot]) -> Shade | None:
        return shades.get(pair[0]) if pair[1] in shades and pair not in drawn else None

    runs = [(shade, list(run)) for shade, run in groupby(pairs, shade_of)]
    for shade, run in runs:
        if shade is not None:
            drawn.update(run)
            yield Stretch(shade, (run[0][0].point, *(end.point for _, end in run)))
