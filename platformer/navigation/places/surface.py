"""A stretch of fixed ground that one kind of body can walk from end to end."""

from bisect import bisect_right
from typing import Final, Literal

from platformer.character.body import Body, BodyView
from platformer.character.controller import Controller
from platformer.character.motion import Near, walk
from platformer.physics.obstacles import Face, Obstacle, sweep
from platformer.state import Fixed
from platformer.units import Box, Point, clamp

Footing = Literal["firm", "spring", "crumbling"]
# A surface also ends where its footing gives way to another, and at a seam.
End = Literal["edge", "wall", "spikes", "seam", "firm", "spring", "crumbling"]
Span = tuple[float, float]

_LEG: Final = 16.0  # tiles traced with one look at the terrain
_SEAM: Final = 256.0  # tiles between cuts, so that no surface costs much to trace or to forget
_HAIR: Final = 1e-4  # tiles
_LEVEL: Final = 0.02  # tiles; feet this near the line are on it
_SPIKE_BERTH: Final = 0.2  # tiles that it keeps from spikes when it stands


def footing_of(obstacle: Obstacle) -> Footing:
    if obstacle.springy:
        return "spring"
    return "firm" if obstacle.piece.crumbles_after is None else "crumbling"


def is_firm(controller: Controller, body: BodyView) -> bool:
    """Whether what holds the body up will last."""
    if body.ground is None or body.ground.obstacle.piece.crumbles_after is None:
        return True
    return any(footing_of(floor) == "firm" for floor in controller.underfoot(body.x, body.y))


class Surface(Fixed):
    """Its points are places for the feet, so it overhangs each edge by half a body."""

    def __init__(self, controller: Controller, body: Body) -> None:
        """Trace it both ways from a grounded body, by the controller's own rules."""
        assert body.ground is not None
        self.footing: Footing = footing_of(body.ground.obstacle)
        self.firm = self.footing == "firm"
        self.swept: tuple[Span, ...] = ()  # where moving platforms pass; set as it is surveyed
        one_way: list[Span] = []
        before, left_end = self._trace(controller, body.copy(), -1, one_way)
        after, right_end = self._trace(controller, body.copy(), 1, one_way)
        self.ends: dict[int, End] = {-1: left_end, 1: right_end}
        points = [*reversed(before), (body.x, body.y), *after]
        self.xs, self.ys = tuple([x for x, _ in points]), tuple([y for _, y in points])
        self.low, self.high = self.xs[0], self.xs[-1]
        self.bottom, self.top = min(self.ys), max(self.ys)
        self.one_way = join_spans(one_way)  # the parts that can be jumped or dropped through

        berths = {
            "edge": controller.width * 0.4,
            "spikes": _SPIKE_BERTH,
            "spring": _SPIKE_BERTH,
            "crumbling": controller.width + _SPIKE_BERTH,  # any touch sets it off
        }
        half = (self.high - self.low) / 2
        # Where it is comfortable to stand.
        self.left = self.low + min(berths.get(left_end, 0.0), half)
        self.right = self.high - min(berths.get(right_end, 0.0), half)

    def _trace(
        self, controller: Controller, ghost: Body, way: int, one_way: list[Span]
    ) -> tuple[list[Point], End]:
        """Walk a ghost to one end. Returns the corners on the way, and what ended it."""
        points: list[Point] = []
        seam = (ghost.x // _SEAM + (way > 0)) * _SEAM
        while face := ghost.ground:
            x, y = ghost.x, ghost.y
            if footing_of(face.obstacle) != self.footing:
                return points, footing_of(face.obstacle)
            if (x - seam) * way > -1e-6:
                return points, "seam"
            leg = way * min(
                abs((face.right if way > 0 else face.left) - x) + 0.01, _LEG, abs(seam - x)
            )
            rise = abs(leg * face.slope) + controller.step_height + 0.1
            box = min(x, x + leg) - 0.1, y - rise, max(x, x + leg) + 0.1, y + rise
            nearby = controller.obstacles.within(box)
            near, spikes = nearby.obstacles, nearby.spikes
            ghost.vx = float(way)
            walk(ghost, near, leg, controller.step_height, faces=1)
            end_x = ghost.x
            hit = sweep(spikes, x, y, end_x - x, face.height(end_x) - y)
            if hit:
                end_x = x + (end_x - x) * hit[0]
            spring = _spring_between(near, face, x, end_x) if self.footing != "spring" else None
            end_x = end_x if spring is None else spring
            points.append((end_x, face.height(end_x)))
            if face.obstacle.one_way:
                one_way.append((min(x, end_x), max(x, end_x)))
            if spring is not None:
                return points, "spring"
            if hit or any(spike.contains(ghost.x, ghost.y) for spike in spikes):
                return points, "spikes"
            if not ghost.vx:
                return points, "wall"
            if abs(ghost.y - points[-1][1]) > 1e-3:  # a step
                points.append((ghost.x, ghost.y))
        return points, "edge"

    @property
    def box(self) -> Box:
        return self.low, self.bottom, self.high, self.top

    def point(self, x: float) -> Point:
        """The point of it that is nearest to an x."""
        x = clamp(x, self.low, self.high)
        return x, self.height(x)

    def is_one_way(self, x: float) -> bool:
        return any(low <= x <= high for low, high in self.one_way)

    def end(self, way: int) -> float:
        return self.high if way > 0 else self.low

    def height(self, x: float) -> float:
        if self.top == self.bottom:
            return self.top
        xs, ys = self.xs, self.ys
        after = bisect_right(xs, x)
        if after == 0 or after == len(xs):
            return ys[after - 1 if after else 0]
        share = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
        return ys[after - 1] + (ys[after] - ys[after - 1]) * share

    def holds(self, x: float, y: float) -> bool:
        """Whether feet at a point are on it."""
        return self.low - 1e-3 <= x <= self.high + 1e-3 and abs(self.height(x) - y) < _LEVEL

    def nearest(self, x: float) -> Point:
        """The point nearest to an x at which it is comfortable to stand."""
        x = clamp(x, self.left, self.right)
        return x, self.height(x)

    def swept_at(self, x: float) -> Span | None:
        for span in self.swept:
            if span[0] < x < span[1]:
                return span
        return None

    def first_swept(self, start: float, end: float) -> Span | None:
        """The first swept part on the way between two x."""
        low, high = (start, end) if start < end else (end, start)
        spans = [span for span in self.swept if span[0] < high and span[1] > low]
        return spans[0 if start < end else -1] if spans and high - low >= 0.1 else None

    def refuge(self, x: float, coming_from: float) -> float:
        """The nearest x that no platform disturbs, on the side that it comes from if possible."""
        span = self.swept_at(x)
        if span is None:
            return x
        sides = [side for side in (span[0] - 0.05, span[1] + 0.05) if self.low < side < self.high]
        return min(sides, key=lambda side: abs(side - coming_from), default=x)


def _spring_between(near: Near, face: Face, start: float, end: float) -> float | None:
    """The last x along a face before any of the feet is on a spring, if one is in the way."""
    stops = []
    for spring in [it for it in near if it.springy]:
        rim = spring.left - _HAIR if end > start else spring.right + _HAIR
        level = abs(face.height(rim) - spring.top) < _LEVEL
        if level and min(start, end) - _HAIR <= rim <= max(start, end):
            stops.append(rim)
    return min(stops, key=lambda x: abs(x - start), default=None)


def join_spans(spans: list[Span]) -> tuple[Span, ...]:
    """The same ground in order, with spans that touch made one."""
    joined: list[Span] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + 1e-3:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return tuple(joined)
