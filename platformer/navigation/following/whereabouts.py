"""Which place a body is on, and how much room it has there."""

import math

from platformer.character.body import BodyView
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Support
from platformer.navigation.places.platforms import platform_top
from platformer.navigation.places.surface import Span, Surface
from platformer.navigation.places.survey import Survey
from platformer.physics.obstacles import Face


class Whereabouts:
    """Follows one body from place to place. Where places overlap, it keeps to the body's route."""

    __slots__ = ("_body", "_face", "_survey", "place")

    def __init__(self, survey: Survey, body: BodyView) -> None:
        self._survey, self._body = survey, body
        self.place: Support | None = None  # as it was last located
        self._face: Face | None = None  # that the body then stood on

    def follow_change(self) -> None:
        """The terrain has changed, so the same face may now be part of another surface."""
        self._face = None

    def locate(self, route: list[Link], aim: Support | None) -> Support | None:
        """For a body that is not in the air. `aim` is the place that its goal is on."""
        body, place, face = self._body, self.place, self._body.ground
        is_firm = isinstance(place, Surface) and place.firm and place.low <= body.x <= place.high
        if is_firm and face is not None and face.is_same_as(self._face):
            return place
        self._face = face
        if face is None:
            self.place = self._ladder(route)
        else:
            self.place = face.obstacle.mover or self._surface(route, aim)
        return self.place

    def _ladder(self, route: list[Link]) -> Ladder | None:
        """Ladders overlap where they join."""
        survey, x, y = self._survey, self._body.x, self._body.y
        likely = [link.onto for link in route[:1] if link.kind == "climb"] + [self.place]
        ladders = [it for it in likely if isinstance(it, Ladder) and survey.has(it)]
        return next((it for it in ladders if it.holds(x, y)), None) or survey.ladder_at(x, y)

    def _surface(self, route: list[Link], aim: Support | None) -> Surface:
        """Surfaces overlap on broken ground."""
        survey, body, before = self._survey, self._body, self.place
        found = survey.under(body)
        if route and found.firm and isinstance(before, Surface) and before.firm:
            is_on_both = survey.has(before) and before.holds(body.x, body.y)
            if is_on_both and found is not route[0].onto and found is not aim:
                return before
        return found

    def limits(self) -> Span:
        """The x between which a grounded body can stand on its place with no rehearsal."""
        body, place = self._body, self.place
        assert body.ground is not None
        if not isinstance(place, Surface):
            top, berth = platform_top(body.ground.obstacle), self._survey.fixed.width * 0.6
            return (top.low + berth, top.high - berth) if top else (body.x, body.x)
        left = -math.inf if place.ends[-1] == "seam" else place.left
        right = math.inf if place.ends[1] == "seam" else place.right
        for low, high in place.swept:
            left = max(left, high) if high <= body.x else left
            right = min(right, low) if low >= body.x else right
        return left, right
