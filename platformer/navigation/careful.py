"""`careful`: rehearses like a planner, but thinks only one move ahead."""

from collections import Counter
from typing import Final

from platformer.navigation.journey import Journey
from platformer.navigation.links import Link
from platformer.navigation.rehearsal import Place
from platformer.navigation.search import Step
from platformer.navigation.surface import Surface
from platformer.navigation.wayfinder import Wayfinder
from platformer.sensors.target import Spot

_PROGRESS: Final = 0.2  # tiles nearer, across or in height
_VISITS: Final = 2  # to one surface for one goal, so that it cannot dither
_REVISIT_PENALTY: Final = 3.0  # seconds
_HEIGHT_WEIGHT: Final = 1.0  # how much dearer a tile of height is than a tile across


class NextMove(Journey):
    """A journey that ends on the first other surface that is nearer the goal."""

    origin: Place
    visits: Counter[Place]

    def _offset(self, place: Place, link: Link) -> tuple[float, float]:
        x, y = place.nearest(self.spot.x) if isinstance(place, Surface) else link.begin
        return abs(x - self.spot.x), abs(y - self.spot.y)

    def allows(self, link: Link) -> bool:
        onto = link.onto
        if link.kind == "walk" or onto is self.aim or not isinstance(onto, Surface):
            return super().allows(link)
        if onto is self.origin or self.visits[onto] >= _VISITS:
            return False
        if not isinstance(self.origin, Surface):  # any way off a platform will do
            return super().allows(link)
        before, after = self._offset(self.origin, link), self._offset(onto, link)
        nearer = after[0] < before[0] - _PROGRESS or after[1] < before[1] - _PROGRESS
        return nearer and super().allows(link)

    def estimate(self, edge: Link) -> float:
        climb = abs(edge.end[1] - self.spot.y) * _HEIGHT_WEIGHT / self._speed
        again = self.visits[edge.onto] * _REVISIT_PENALTY if edge.onto is not self.origin else 0
        return super().estimate(edge) + climb + again

    def visit(self, step: Step[Link]) -> bool:
        onto = step.edge.onto
        return onto is self.aim or (isinstance(onto, Surface) and onto is not self.origin)


class Careful(Wayfinder):
    _visits: tuple[Place | None, Counter[Place]] | None = None  # for which aim, and to what
    _last_origin: Place | None = None

    def reset(self) -> None:
        super().reset()
        self._visits = None

    def _new_journey(self, place: Place, spot: Spot) -> Journey:
        if self._visits is None or self._visits[0] is not self._aim:
            self._visits, self._last_origin = (self._aim, Counter()), None
        self._visits[1][place] += place is not self._last_origin
        self._last_origin = place
        journey = NextMove(
            self.atlas, self.probe, spot, self._aim, self.settings.max_drop, self._tick
        )
        journey.origin, journey.visits = place, self._visits[1]
        return journey
