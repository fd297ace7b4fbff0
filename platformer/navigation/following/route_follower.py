"""Keeping a route of links up to date, and following it."""

import math
import random
from abc import abstractmethod
from typing import Final

from platformer import reasons
from platformer.character.body import LADDER
from platformer.character.buttons import DASH, DOWN, JUMP, NONE, Buttons, towards
from platformer.character.controller import Controller
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.following.explaining import why_stuck
from platformer.navigation.following.link_follower import LinkFollower
from platformer.navigation.following.whereabouts import Whereabouts
from platformer.navigation.guessing.links import Link
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Support
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Planning
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.navigation.routes.route_search import RouteRequest, RouteSearch
from platformer.navigation.search import Arrival
from platformer.navigation.settings import NavigationSettings
from platformer.navigation.steering import approach, can_dash
from platformer.navigation.timing.crossing import waiting_buttons
from platformer.physics.geometry import overlap
from platformer.physics.movers import Mover
from platformer.reasons import Reason
from platformer.sensors.notes import MoveMark
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.units import TICK, Point, clamp, ticks

_SAME_GOAL: Final = 1.5  # tiles; a goal that has moved less gives the same plan
_STALE: Final = ticks(4)  # after which it looks again for a route that it did not find
_PATIENCE: Final = ticks(0.4)  # of thinking, after which it sets off for the best spot so far
# A change of goal or terrain wastes a search of the buttons. It then waits this long for the next.
_SETTLING: Final = ticks(1)
_THERE: Final = 0.3  # tiles; it does not set off, or turn, for less


class RouteFollower(Navigator):
    """What `careful` and `planner` share. Each gives it a different `RouteSearch`."""

    __slots__ = (
        "_aim", "_began", "_complete", "_follower", "_holds_back", "_improvises_from", "_interval",
        "_links", "_next_plan", "_search", "_spot", "_still_until", "_terrain", "_thinking",
        "_tick", "_version", "_whereabouts", "_why_stuck", "graph",
    )  # fmt: skip

    def __init__(
        self, probe: Probe, settings: NavigationSettings, rng: random.Random, planning: Planning
    ) -> None:
        super().__init__(probe, settings, rng, planning)
        self.graph = NavGraph.of(self.controller, planning)
        self._follower = LinkFollower(self.graph, probe, settings, rng)
        self._tick = 0
        self._terrain, self._version = probe.terrain, probe.terrain.version
        self.graph.catch_up()
        self._whereabouts = Whereabouts(self.graph.survey, self.body)
        self._spot: Spot | None = None  # where its goal stands,
        self._aim: Support | None = None  # and the place that that is on
        self._links: list[Link] = []  # of its route, without the walks between them
        self._complete = False  # the links lead to the aim, or as far as it plans ahead
        self._search: RouteSearch | None = None  # the last one begun
        self._thinking = False  # it has not yet taken the answer of that search
        self._began = self._next_plan = 0  # ticks
        self._improvises_from = 0  # a tick
        self._why_stuck: Reason | None = None
        self._holds_back = False  # a better plan may come, so it goes nowhere that has no way back
        self._still_until = 0  # a tick, until which it stays where it is while it has no route
        self._interval = max(1, ticks(settings.replan_interval))

    @abstractmethod
    def _new_search(self, request: RouteRequest) -> RouteSearch: ...

    @property
    def path(self) -> tuple[Point, ...]:
        return self._follower.path

    @property
    def moves(self) -> tuple[MoveMark, ...]:
        return self._follower.marks

    def _relay(self, buttons: Buttons) -> Buttons:
        """Pass on the link follower's buttons, and make its report the navigator's own."""
        reason, self.committed = self._follower.reason, self._follower.is_playing
        if reason is not None:
            self.reason = reason
            self.status = "stuck" if reason[0] == reasons.NO_SAFE_MOMENT else "moving"
        return buttons

    def reset(self) -> None:
        super().reset()
        self._follower.reset()
        self._forget_plan()

    def adopt(self, old: Navigator) -> None:
        if isinstance(old, RouteFollower) and old.committed:
            self._follower.adopt(old._follower)
            self.reason, self.committed = old.reason, True
        super().adopt(old)

    def hop(self, rise: float, tick: int) -> Buttons:
        self._follower.tick, self._follower.reason = tick, None
        return self._relay(self._follower.hop(rise))

    def ticks_at_risk(self, size: BodySettings, movement: MovementSettings) -> int:
        own = self.controller
        if not self.committed or (size, movement) == (own.size, own.movement):
            return 0
        if movement.flying or movement.clings:
            return 0
        return self._follower.ticks_at_risk(Controller(self._terrain, size, movement))

    def _forget_plan(self) -> None:
        self._stop_thinking()
        self._search = None
        self._set_route([], False)

    def _stop_thinking(self) -> None:
        if self._search is not None:
            if self._search.has_improvised:
                self._improvises_from = self._terrain.tick + _SETTLING
            self._search.stop()
        self._thinking = False

    def _follow_changes(self) -> None:
        """Forget as much of its plan as a change of terrain may have spoilt or bettered."""
        lost, self._version = self.graph.losses_since(self._version), self._terrain.version
        self._spot = None
        self._whereabouts.follow_change()
        if isinstance(self._aim, Surface) and not self.graph.survey.has(self._aim):
            self._aim = None
        for box in lost:
            self._follower.follow_change(box)
        searched = self._search.box if self._search is not None else None
        if any(link.gone for link in self._links):
            self._forget_plan()
        elif searched is not None and any(overlap(box, searched) for box in lost):
            self._stop_thinking()
            self._search = self._why_stuck = None

    def steer(self, goal: Goal, tick: int) -> Buttons:
        follower = self._follower
        self._tick = tick
        follower.tick, follower.reason = tick, None
        if self._version != self._terrain.version:
            self._follow_changes()
        if self.committed and (buttons := follower.play()) is not None:
            return buttons
        if self.body.ground is None and self.body.mode != LADDER:
            buttons, self.committed = self._relay(follower.rescue()), True
            return buttons
        self.committed = False
        if self._lacks_a_speed and (why := self._without_speed(goal)):
            return self.wait(why)
        where = self._whereabouts
        if where.place is None and self.planning.work_left <= 0 and self.body.ground is not None:
            self.status, self.reason = "moving", (reasons.THINKING,)
            return NONE  # a crowd that starts at once takes turns to trace its first floors
        place, spot = where.locate(self._links, self._aim), goal.footing()
        if place is None or (isinstance(place, Surface) and not place.firm):
            return self._get_off(place, goal)
        if spot != self._spot:
            self._spot, aim = spot, self._aim
            if not (isinstance(aim, Surface) and spot.deck is None and aim.holds(spot.x, spot.y)):
                self._aim = self.graph.place_of(spot, self.probe)
        if place is self._aim:
            if self._search is not None:
                self._forget_plan()
            return self._close_in(place, goal)

        search = self._search
        if search is not None and search.aim is self._aim and tick < self._next_plan:
            running = NONE if self._thinking else follower.run_on(place)
            if running:
                return running
        self._plan(place, spot)
        if self._links:
            buttons = self._relay(follower.take(place, self._links, (spot.x, spot.y)))
            if not self._complete and self.reason[0] == reasons.TO_TAKEOFF:
                self.reason = self._why_no_route()
            return buttons
        return self._do_without(place, goal, spot)

    def _locate(self) -> Support | None:
        """The place that the body is on, in the terrain as it is now."""
        if self._version != self._terrain.version:
            self._follow_changes()
        return self._whereabouts.locate(self._links, self._aim)

    def _space(self, direction: int) -> float:
        """How far it can go that way with no rehearsal."""
        if self.body.ground is None:
            return math.inf
        self._locate()
        left, right = self._whereabouts.limits()
        return right - self.body.x if direction > 0 else self.body.x - left

    def may_stray(self, direction: int) -> bool:
        controller = self.controller
        speed = min(max(self.body.vx * direction, 0) + controller.grip, controller.run_speed)
        return self._space(direction) > controller.stopping_distance(speed) + speed * TICK

    def may_turn(self, direction: int) -> bool:
        controller, place = self.controller, self._whereabouts.place
        speed = min(controller.grip, controller.walk_speed)
        tap = speed * TICK + controller.stopping_distance(speed)
        if self._space(direction) > tap:
            return True
        # It may use a little of the berth that it keeps, if there is any.
        spare = (
            (place.end(direction) - self.body.x) * direction if isinstance(place, Surface) else 0
        )
        return self._space(direction) > -0.05 and spare > 2 * tap

    def _close_in(self, place: Support, goal: Goal) -> Buttons:
        """Walk or climb up to a goal that is on the same place."""
        body = self.body
        if isinstance(place, Ladder):
            return self._climb_to(place, goal)
        offset = goal.x - body.x
        distance, stop = abs(offset), goal.near + goal.queue
        if distance > stop or (goal.queue and distance < stop - _THERE):
            x = goal.x - math.copysign(stop, offset)
        else:
            x = body.x
        self.status, self.reason = "moving", (reasons.HEADING, distance)
        buttons = self._go(place, x, goal.stroll)
        if not buttons and not body.vx and not self._follower.passing and not self.committed:
            self.status = "arrived"
            self.reason = (reasons.QUEUEING, goal.queue) if goal.queue else (reasons.ARRIVED,)
        return buttons

    def _climb_to(self, ladder: Ladder, goal: Goal) -> Buttons:
        y = ladder.point(goal.y - math.copysign(goal.queue, goal.y - self.body.y))[1]
        y = clamp(y, min(ladder.bottom + _THERE, y + _THERE), max(ladder.top - _THERE, y - _THERE))
        self.status, self.reason = "moving", (reasons.CLIMBING, y)
        buttons = self._relay(self._follower.climb(ladder, y))
        if not buttons and not self._follower.passing and not self.committed:
            self.status, self.reason = "arrived", (reasons.ARRIVED,)
        return buttons

    def _get_off(self, crumbling: Surface | None, goal: Goal) -> Buttons:
        """Leave a crumbling floor or, given None, a part of a ladder that the survey lacks."""
        self.status, self.reason = "moving", (reasons.HEADING, abs(goal.x - self.body.x))
        if crumbling is None:
            return DOWN if self.body.vy or self._tick % 2 else JUMP
        buttons = self._follower.escape(crumbling)
        return self._go(crumbling, goal.x) if buttons is None else self._relay(buttons)

    def _go(self, place: Surface | Mover, x: float, stroll: bool = False) -> Buttons:
        """Walk towards an x, as far as it is safe to on this place."""
        body = self.body
        if isinstance(place, Mover):
            left, right = self._whereabouts.limits()
            x = clamp(x, left, right) if left < right else (left + right) / 2
        else:
            x = place.left if x < place.left else place.right if x > place.right else x
            if place.swept:
                if abs(x - body.x) < _THERE and place.swept_at(body.x) and place is not self._aim:
                    x = place.refuge(body.x, body.x)
                if place.first_swept(body.x, x):
                    return self._relay(self._follower.walk(place, x, stroll))
        self._follower.stop_trying()
        # Once under way it goes right there, so that a tap to turn round does not set it off again.
        if abs(x - body.x) < _THERE / 3 and (x - body.x) * body.vx <= 0:
            return NONE
        controller = self.controller
        may_dash = controller.dash_speed and not stroll and isinstance(place, Surface)
        if may_dash and can_dash(controller, body, abs(x - body.x) - controller.longest_stop):
            return towards(x - body.x) | DASH
        return approach(controller, x - body.x, body.vx, True, stroll)

    def _do_without(self, place: Support, goal: Goal, spot: Spot) -> Buttons:
        """With no link to take, get as near as its own surface goes, and wait there."""
        body = self.body
        self.status = "moving"
        self.reason = self._why_no_route()
        if not isinstance(place, Surface) or (self._thinking and self._tick < self._still_until):
            self.status = "moving" if self._thinking else "stuck"
            return waiting_buttons(self.controller, body, self._tick)
        x = place.nearest(spot.x)[0]
        if goal.queue:
            x -= math.copysign(goal.queue, spot.x - body.x)
        buttons = self._go(place, place.refuge(x, body.x))
        search = self._search
        if (
            buttons
            or body.vx
            or search is None
            or (self._thinking and (self._holds_back or not self._why_stuck))
        ):
            return buttons
        if self._why_stuck is None and search.refused_drop and spot.y < body.y:
            self._why_stuck = reasons.DROP_TOO_DEEP, search.refused_drop, self.settings.max_drop
        self._why_stuck = self._why_stuck or why_stuck(self.graph, self.probe, place, spot)
        return self.wait(self._why_stuck)

    def _why_no_route(self) -> Reason:
        if not self._thinking or self._search is None:
            return (reasons.TO_BEST_SPOT,)
        return (reasons.IMPROVISING if self._search.improvising else reasons.THINKING,)

    def _plan(self, place: Support, spot: Spot) -> None:
        """Take its search's answer, drop the links that it has passed, and search if need be."""
        tick, search = self._tick, self._search
        if self._thinking and search is not None:
            patient_until = max(self._began + _PATIENCE, self._still_until)
            if search.found is not None or (search.done and not self._holds_back):
                self._thinking = False
                self._take_route(place, search.found or search.best, search.found is not None)
            elif tick % 10 == 0 and not self._links and tick >= patient_until:
                self._take_route(place, search.meanwhile, False)

        links = self._links
        if links and links[0].source is not place:
            arrived = [n for n, link in enumerate(links) if link.onto is place]
            self._set_route(links[arrived[-1] + 1 :] if arrived else [], self._complete)
            if not self._links and not self._thinking:
                self._search = None
        elif links and max([link.banned_until for link in links[:3]]) > tick:
            self._forget_plan()

        if self._needs_plan(spot):
            self._stop_thinking()
            max_drop = self.settings.max_drop
            request = RouteRequest(self.graph, self.probe, place, spot, self._aim, max_drop, tick)
            self._search, self._thinking = self._new_search(request), True
            self._search.improvises_from = self._improvises_from
            self.planning.ponder(self._search)
            self._began, self._next_plan = tick, tick + self._interval

    def _needs_plan(self, spot: Spot) -> bool:
        search, tick = self._search, self._tick
        if search is None:
            return True
        if search.aim is not self._aim:
            return tick - self._began > 5
        if tick < self._next_plan or self._thinking:
            return False
        self._next_plan = tick + self._interval
        moved = math.dist(spot[:2], search.spot[:2]) > _SAME_GOAL and spot.deck is None
        return moved or (search.met_ban and not self._links and tick - self._began > _STALE)

    def _take_route(self, place: Support, end: Arrival[Link] | None, complete: bool) -> None:
        """Take up a route. The body may have moved on while it was worked out."""
        way = self._search.route(end) if end and self._search else []
        links = [link for link in way if link.kind != "walk"]
        here = [n for n, link in enumerate(links) if link.source is place]
        if here:
            self._set_route(links[here[0] :], complete)
        elif end is None or (way[-1] if way else end.edge).onto is place:
            self._set_route([], False)
            self._why_stuck = None
        elif not self._thinking:
            self._search = None

    def _set_route(self, links: list[Link], complete: bool) -> None:
        self._links, self._complete = links, complete
        self.route = tuple([point for link in links for point in (link.begin, link.end)])
        if links and self._spot is not None and links[-1].onto is self._aim:
            self.route += (self._spot[:2],)
        if links:
            self._why_stuck = None
        self._follower.keep_to(links)
