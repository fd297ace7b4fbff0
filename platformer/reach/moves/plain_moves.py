"""The ways from each spot that a planner would know: walks, falls, jumps, rides and flights.

The planner's graph guesses the moves, and each is proved with the real controller when it matters.
"""

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial
from typing import Final

from platformer.character.buttons import LEFT, NONE, RIGHT, Buttons, towards
from platformer.navigation.guessing.links import Link
from platformer.navigation.kinds.planner import Planner
from platformer.navigation.navigator import Goal
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.navigation.settings import NavigationSettings
from platformer.physics.movers import Mover
from platformer.physics.obstacles import embedded_in, sweep
from platformer.reach.moves.ground import FootSpot, Ground, Way, platform_under
from platformer.reach.steps import Steps
from platformer.sensors.probe import Probe
from platformer.sensors.settings import SensorSettings
from platformer.units import ticks

_LONGEST_RIDE: Final = ticks(150)
_RIDE_WORK: Final = 120_000  # that a planner may spend on one
_LONGEST_STEP_OFF: Final = ticks(2)  # from the last spot of a floor to its edge
_STUCK_FOR: Final = ticks(0.5)  # before a planner is believed
_BLOCKED: Final = 10.0  # doubt, for a move that seems to have rock in the way
_FLIGHTS: Final = ((0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))  # tiles


class PlainMoves:
    def __init__(self, ground: Ground) -> None:
        self._ground, self._controller = ground, ground.controller
        self.boarded: dict[FootSpot, list[Mover]] = {}  # the platforms that each spot leads on to
        self._ways: dict[FootSpot, list[Way]] = {}
        self._rides: dict[tuple[Foothold, Foothold], FootSpot] = {}  # the one spot that offers each

    def ways_from(self, spot: FootSpot) -> Steps[list[Way]]:
        if spot not in self._ways:
            if self._controller.flying:
                ways = list(self._flights(spot))
            elif (place := self._ground.place_of(spot)) is None:
                ways = yield from self._falls(spot)
            else:
                ways = [*self._walks(spot, place), *(yield from self._guesses(spot, place))]
            self._ways[spot] = ways
        return self._ways[spot]

    def _walks(self, spot: FootSpot, place: Foothold) -> Iterator[Way]:
        """To the next spot on each side, and off any end that it is at."""
        spots, axis = self._ground.spots_of(place), isinstance(place, Ladder)
        alongs, along = [it.point[axis] for it in spots], spot.point[axis]
        before, after = bisect_left(alongs, along), bisect_right(alongs, along)
        can_walk = isinstance(place, Ladder) or self._controller.run_speed
        for end in spots[max(before - 1, 0) : after + 1] if can_walk or spot not in spots else ():
            if end != spot:
                steps = [along + (end.point[axis] - along) * n / 4 for n in range(5)]
                yield Way("walk", end, [place.point(it) for it in steps])
        if isinstance(place, Surface):
            for way in self._ground.ways_off(place, spot):
                yield from self._steps_off(spot, place, towards(way))

    def _steps_off(self, spot: FootSpot, floor: Surface, button: Buttons) -> Iterator[Way]:
        """Into whatever is beyond the end of a floor: with the button let go at once, and held."""
        for steer in (NONE, button):
            fall = self._ground.rehearsal_at(spot)
            while (
                fall.is_on(floor) and len(fall.buttons) < _LONGEST_STEP_OFF and fall.press(button)
            ):
                pass
            if self._ground.land(fall, steer) and not fall.is_on(floor):
                yield self._ground.way_of("fall", fall)

    def _falls(self, spot: FootSpot) -> Steps[list[Way]]:
        ways = []
        for steer in NONE, LEFT, RIGHT:
            fall = self._ground.rehearsal_at(spot, with_platforms=True)
            if self._ground.land(fall, steer):
                ways.append(self._ground.way_of("fall", fall))
            elif mover := platform_under(fall.ghost):
                ways += yield from self._rides_by([mover], spot, None)
            yield
        return ways

    def _guesses(self, spot: FootSpot, place: Foothold) -> Steps[list[Way]]:
        ground, ways, boarded = self._ground, [], []
        for exits in (yield from ground.exits_at(spot, place)):
            for link in exits.links:
                if link.kind == "walk" or ground.spot_near(place, link.begin) != spot:
                    continue
                if isinstance(link.onto, Mover):
                    boarded.append(link.onto)
                else:
                    end = ground.spot_near(link.onto, link.end)
                    doubt = link.penalty + 0.1 * math.dist(link.begin, link.end)
                    ways.append(Way("move", end, proof=partial(self._prove, link), doubt=doubt))
        return [*ways, *(yield from self._rides_by(boarded, spot, place))]

    def _prove(self, link: Link, way: Way) -> Steps[None]:
        """It stops early, with more doubt, when other ways had better be tried first."""
        ground, began = self._ground, link.penalty
        while link.move is None and link.penalty < began + _BLOCKED:
            if ground.graph.prove(link, ground.probe).penalty is None:
                way.proof, way.fails = None, True
                return
            yield
        if link.move is None:
            way.doubt += _BLOCKED
            return
        assert not isinstance(link.source, Mover)
        rehearsal = Rehearsal.at_rest(ground.fixed, link.source, link.move.start)
        way.proof, way.fails = None, not MoveAttempt(rehearsal, link.move, link.onto).finish()
        way.end = ground.end_of(rehearsal)
        way.points, way.buttons = rehearsal.points, rehearsal.buttons

    def _rides_by(
        self, first: list[Mover], spot: FootSpot, place: Foothold | None
    ) -> Steps[list[Way]]:
        """To each place that a platform, or a chain of them, passes."""
        movers, ways, passed = list(dict.fromkeys(first)), [], {place}
        for mover in movers:  # which grows meanwhile
            for link in (yield from self._ground.exits((mover, 0, False))).links:
                if isinstance(link.onto, Mover):
                    if link.onto not in movers:
                        movers.append(link.onto)
                elif link.onto not in passed:
                    passed.add(link.onto)
                    if place and self._rides.setdefault((place, link.onto), spot) != spot:
                        continue
                    end = self._ground.spot_near(link.onto, link.end)
                    doubt = _BLOCKED + link.seconds + 0.1 * math.dist(spot.point, link.end)
                    ways.append(Way("ride", end, proof=partial(self._ride, spot), doubt=doubt))
        self.boarded[spot] = movers
        return ways

    def _ride(self, spot: FootSpot, way: Way) -> Steps[None]:
        """A planner makes the trip, with all its waiting. If it runs out of time, the way fails."""
        assert way.end is not None
        planning, goal = self._ground.planning, Goal(*way.end.point)
        onto = self._ground.place_of(way.end)
        ride = self._ground.rehearsal_at(spot, with_platforms=True)
        planner = plain_planner(Probe(ride.ghost, self._controller, SensorSettings()), planning)
        planning.work_left = 0  # what the guesses have overspent is not this planner's debt
        planning.end_tick(0)
        limit, stuck_for = planning.work_done + _RIDE_WORK, 0
        while onto and not ride.is_on(onto) and planning.work_done < limit:
            buttons = planner.steer(goal, ride.tick)
            yield from think_it_out(planning, limit)
            stuck_for = stuck_for + 1 if planner.status == "stuck" else 0
            if not ride.press(buttons) or stuck_for > _STUCK_FOR or ride.tick > _LONGEST_RIDE:
                break
            yield
        planner.retire()
        way.proof, way.points = None, ride.points
        way.fails = not (onto and ride.is_on(onto))

    def _flights(self, spot: FootSpot) -> Iterator[Way]:
        """A flier's spots are half a tile apart, wherever it fits."""
        obstacles, (x, y) = self._ground.fixed.obstacles, spot.point
        if spot.on == "nothing":
            x, y = obstacles.nearest_free(x, y, 0)
        nearby, terrain = obstacles.around(x, y), self._controller.terrain
        near = nearby.obstacles + nearby.spikes
        for dx, dy in _FLIGHTS:
            end = FootSpot(round(2 * x) / 2 + dx, round(2 * y) / 2 + dy, "floor")
            is_within = 0 < end.x < terrain.width and 0 <= end.y <= terrain.height
            is_clear = is_within and not sweep(near, x, y, end.x - x, end.y - y)
            if is_clear and embedded_in(near, end.x, end.y) is None:
                yield Way("walk", end, [(x, y), end.point])


def plain_planner(probe: Probe, planning: Planning) -> Planner:
    """One with the default settings, which chooses the same in every run."""
    return Planner(probe, NavigationSettings(), random.Random(0), planning)


def think_it_out(planning: Planning, limit: int) -> Steps[None]:
    """End a tick, and finish every thought before the next, unless the work reaches `limit`."""
    planning.end_tick(0)
    while planning.busy and planning.work_done < limit:
        planning.end_tick(0)
        yield
