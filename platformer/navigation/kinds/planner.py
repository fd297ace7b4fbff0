"""`planner`: thinks as many moves ahead as it takes, and runs errands to open its way."""

import math
import random
from bisect import insort
from collections.abc import Hashable
from typing import Final

from platformer import reasons
from platformer.character.buttons import DOWN, NONE, UP, WALK, Buttons, towards
from platformer.navigation.following.route_follower import RouteFollower
from platformer.navigation.guessing.links import Link
from platformer.navigation.locks import Errand, LockSense, Opener
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.places.nodes import Support
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.rehearsal import is_settled
from platformer.navigation.routes.errand_search import ErrandSearch
from platformer.navigation.routes.route_search import RouteRequest, RouteSearch
from platformer.navigation.settings import NavigationSettings
from platformer.physics.geometry import around, overlap
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot, floor_under
from platformer.units import ticks

_MOST_TRIES: Final = 3  # at one opener, before it plans without that opener
_TRIES_LAST: Final = ticks(10)  # how long a try counts, once it has nothing else to try
_GLANCE: Final = ticks(0.1)  # between looks at whether its route search has failed
_PATIENCE: Final = ticks(1.5)  # with an errand that makes no progress
_LONGEST_PAUSE: Final = ticks(3)  # after an errand, while it works out the way on
_SAME_GOAL: Final = 1.5  # tiles
_PLAIN_REASONS: Final = (reasons.HEADING, reasons.TO_TAKEOFF, reasons.THINKING, reasons.ARRIVED)

_OWN_TURN_EVERY: Final = 16  # so that everyone has somewhere to head for meanwhile
_MOST_LENT: Final = 25_000  # work, after which a search goes on by itself: it may be shut in
_PULL: Final = 1.5  # seconds by which a way on to a known route is preferred
_PER_WAITER: Final = 0.75  # seconds added to the second look, for each other search in the queue
_MOST_WAITERS: Final = 6  # that count for that


class SharedSearch(RouteSearch):
    """A route search that pools its time to think with others that are after the same goal.

    A search ends where it meets a route that another has found. So a crowd is served soonest if its
    searches are finished one by one, from the goal outwards, and each adds only its own last
    stretch.
    """

    def __init__(self, request: RouteRequest) -> None:
        super().__init__(request)
        body = request.probe.body
        self._distance = math.hypot(self.spot.x - body.x, self.spot.y - body.y)
        self._turns = 0
        self._queue = self._graph.queues.setdefault(self._goal, [])
        insort(self._queue, self, key=lambda it: it._distance)
        self._is_queued = True

    def advance(self, allowance: int) -> None:
        """Lend most turns to the search nearest the goal. The first is enough on known ground."""
        lends = self._queue and self._turns % _OWN_TURN_EVERY and not self.done
        self._turns += 1
        (self._queue[0] if lends else self)._think(allowance)

    def _think(self, allowance: int) -> None:
        super().advance(allowance)
        if self.resting or self.improvising or self.spent > _MOST_LENT:
            self._leave_queue()

    def estimate(self, edge: Link) -> float:
        return super().estimate(edge) - _PULL * (edge.node in self._known_routes.links)

    def _second_look(self) -> float:
        """While many wait, a plain route that is a little slower is better than a long search."""
        waiters = min(max(len(self._queue) - 1, 0), _MOST_WAITERS)
        return super()._second_look() + _PER_WAITER * waiters

    def _leave_queue(self) -> None:
        if self._is_queued:
            self._is_queued = False
            self._queue.remove(self)
            if not self._queue:
                del self._graph.queues[self._goal]

    def stop(self) -> None:
        super().stop()
        self._leave_queue()


class Planner(RouteFollower):
    """Before it follows a route to its goal, it follows one to each of its `errands`."""

    def __init__(
        self, probe: Probe, settings: NavigationSettings, rng: random.Random, planning: Planning
    ) -> None:
        super().__init__(probe, settings, rng, planning)
        self.errands: tuple[Errand, ...] = ()  # still to run, in order
        self._errand_search: ErrandSearch | None = None
        self._planned_for: Spot | None = None  # the goal of the last such search,
        self._planned_with: Hashable = None  # and all else that its answer depends on
        self._goal_spot: Spot | None = None
        self._goal_place: Support | None = None
        self._next_errand_plan = 0  # a tick
        self._held_up = 0  # ticks for which its errand has come no nearer to being done
        self._tries: dict[int, tuple[int, int]] = {}  # by opener: how many, and the last one's tick
        self._racing: tuple[Opener, int] | None = None  # a timed switch, and the tick it goes off

    def _new_search(self, request: RouteRequest) -> RouteSearch:
        search = SharedSearch(request)
        search.easier_idea = self._errand_search
        return search

    def reset(self) -> None:
        """It keeps its errands, since what opens its way is the same after a blow or a pause."""
        super().reset()
        if self._errand_search is not None:
            self._errand_search.stop()
            self._errand_search, self._holds_back = None, False
            self._plan_again()

    def adopt(self, old: Navigator) -> None:
        if isinstance(old, Planner):
            self._tries = old._tries
        super().adopt(old)

    def steer(self, goal: Goal, tick: int) -> Buttons:
        locks = self.locks
        if locks is None:
            return super().steer(goal, tick)
        self._cross_off(locks, tick)
        if not self.committed and is_settled(self.body):
            self._plan_errands(locks, goal.footing(), tick)
        if self.errands and self._whereabouts.place is not self._goal_place:
            return self._run(self.errands[0], locks, tick)
        buttons = super().steer(goal, tick)
        is_under_way = self.status == "moving" and self.reason[0] in _PLAIN_REASONS
        if self._racing is not None and is_under_way:
            self.reason = reasons.RACING_DOOR, self._racing[0].name, self._racing[0].lasts
        return buttons

    # Planning errands

    def _plan_again(self) -> None:
        self._planned_for, self._next_errand_plan = None, 0

    def _plan_errands(self, locks: LockSense, spot: Spot, tick: int) -> None:
        search = self._errand_search
        if search is not None and search.done:
            errands, self._errand_search = search.errands(), None
            # It has gone on with its errands meanwhile, so the first few may be done.
            self._take_errands(tuple([it for it in errands if not locks.is_done(it.opener)]), tick)
        place = self._locate()
        if spot != self._goal_spot:
            self._goal_spot, self._goal_place = spot, self.graph.place_of(spot, self.probe)
        if place is self._goal_place:
            if self._racing is not None and not self._lies_before(self._racing[0], spot):
                self._racing = None
        elif self._errand_search is None and tick >= self._next_errand_plan and place is not None:
            self._next_errand_plan = tick + self._interval
            if not isinstance(place, Surface) or place.firm:
                self._consider(locks, place, spot, tick)
        self._holds_back = self._errand_search is not None and not self.errands
        if self._errand_search is not None and self._errand_search.has_keys:
            self._still_until = tick + 2  # or it might spend one on whichever door is nearest

    def _lies_before(self, switch: Opener, spot: Spot) -> bool:
        """Whether a door of the switch is between the body and a spot on the same floor."""
        left, right = sorted((self.body.x, spot.x))
        return any(left < door[2] and door[0] < right for door in switch.doors)

    def _follow_changes(self) -> None:
        super()._follow_changes()
        self._goal_spot = None

    def _consider(self, sense: LockSense, place: Support, spot: Spot, tick: int) -> None:
        """Begin a search for errands, if its answer may differ from the last."""
        is_same_goal = self._planned_for is not None and self._is_at_goal(self._planned_for, spot)
        if is_same_goal and (self.errands or self._complete):
            return
        locks = sense.now()
        if self.status == "stuck":
            self._tries = {n: it for n, it in self._tries.items() if tick < it[1] + _TRIES_LAST}
        openers = [
            it for it in locks.openers if self._tries.get(it.number, (0, 0))[0] < _MOST_TRIES
        ]
        self.planning.spend(1 + len(locks.openers))
        if openers and all(it.kind == "hunch" for it in openers) and not self._is_cut_off():
            self._next_errand_plan = tick + _GLANCE
            if not self.errands:
                return
        numbers = tuple([(it.number, it.who) for it in openers])
        facts = place, numbers, locks.carried, self._version, self.graph.improvised
        if is_same_goal and facts == self._planned_with:
            return
        self._planned_for, self._planned_with = spot, facts
        if not openers:
            self._take_errands((), tick)
            return
        request = RouteRequest(
            self.graph, self.probe, place, spot, None, self.settings.max_drop, tick
        )
        self._errand_search = ErrandSearch(request, locks._replace(openers=tuple(openers)))
        self.planning.ponder(self._errand_search)
        if self._search is not None:
            self._search.easier_idea = self._errand_search

    def _is_at_goal(self, earlier: Spot, spot: Spot) -> bool:
        """Whether the spot that it planned for will still do for where its goal is now."""
        if isinstance(self._goal_place, Surface) and self._goal_place.holds(earlier.x, earlier.y):
            return True
        is_near = spot.deck is not None or math.dist(earlier[:2], spot[:2]) < _SAME_GOAL
        return is_near and earlier.deck is spot.deck

    def _take_errands(self, errands: tuple[Errand, ...], tick: int) -> None:
        if errands[:1] != self.errands[:1]:
            self._held_up, self._still_until = 0, tick + _LONGEST_PAUSE
            self._forget_plan()
        self.errands = errands

    # Running them

    def _cross_off(self, locks: LockSense, tick: int) -> None:
        """Drop the first errand once it is done, or can no longer be."""
        if self._racing is not None:
            switch, until = self._racing
            middle = around(self.body.x, self.body.y + self.controller.height / 2, 0.1)
            is_through = any(overlap(middle, door) for door in switch.doors)
            if is_through:
                self._tries.pop(switch.number, None)
            if is_through or tick > until:
                self._racing = None
        if not self.errands:
            return
        opener = self.errands[0].opener
        if locks.is_done(opener):
            self._take_errands(self.errands[1:], tick)
            if opener.lasts:  # it may not get through in time, so this counts as a try
                self._count_try(opener, tick)
                self._racing = opener, tick + ticks(opener.lasts)
        elif opener.kind == "lock" and not locks.carries(opener.item):
            self._give_up(tick)

    def _count_try(self, opener: Opener, tick: int) -> None:
        tries = _MOST_TRIES if opener.kind == "hunch" else 1
        self._tries[opener.number] = self._tries.get(opener.number, (0, 0))[0] + tries, tick

    def _give_up(self, tick: int) -> None:
        self._take_errands((), tick)
        self._plan_again()

    def _run(self, errand: Errand, locks: LockSense, tick: int) -> Buttons:
        """Go to an errand and use its opener. It gives up if that makes no progress."""
        errand = self._follow_character(errand, locks)
        opener, is_there = errand.opener, self._held_up and self._is_at(errand)
        buttons = NONE if is_there and not self.committed else super().steer(Goal(*errand.at), tick)
        if not self.committed and (is_there or self.status == "arrived"):
            self._held_up += 1
            self.reason, buttons = errand.reason, self._use(errand, locks, tick)
        elif self.status == "stuck" or self._is_cut_off():
            self._held_up += _PATIENCE // 10
        if self.reason[0] in _PLAIN_REASONS:
            self.reason = errand.reason
        self.status, self.route = "moving", self.route or (errand.at,)
        if self._held_up > _PATIENCE + ticks(2 * opener.takes) and not self.committed:
            # A guard must be beaten however long it takes, and a door may have shut on the way.
            if opener.kind == "hunch" or (self._is_at(errand) and opener.kind != "guard"):
                self._count_try(opener, tick)
            self._give_up(tick)
        return buttons

    def _follow_character(self, errand: Errand, locks: LockSense) -> Errand:
        """The errand, moved to where its character now stands if that one has walked off."""
        at = locks.whereabouts(errand.opener.who)
        if at is not None and abs(at[0] - errand.at[0]) > _SAME_GOAL:
            errand = errand._replace(at=floor_under(self.probe, *at)[:2])
            self.errands = (errand, *self.errands[1:])
        return errand

    def _is_cut_off(self) -> bool:
        """Whether its route search has run out of guesses."""
        search = self._search
        return search is not None and search.found is None and (search.done or search.improvising)

    def _is_at(self, errand: Errand) -> bool:
        return math.dist(errand.at, (self.body.x, self.body.y)) < 0.5 and is_settled(self.body)

    def _use(self, errand: Errand, locks: LockSense, tick: int) -> Buttons:
        """Hit the opener, jump for it or edge up to it, from as near as its route goes."""
        body, (left, bottom, right, _) = self.body, errand.opener.box
        way = 1 if left + right > 2 * body.x else -1
        edge = towards(way) | (WALK if self.controller.walk_speed else NONE)
        if errand.opener.kind == "block":
            gap = max(left - body.x, body.x - right) - self.controller.width / 2
            return locks.blow(tick) if body.facing == way and gap < 0.05 else edge
        if errand.opener.who:
            return NONE
        if body.ground is None:
            return UP if bottom > body.y else DOWN
        if errand.rise:
            return self.hop(errand.rise, tick) if self.planning.work_left > 0 else NONE
        return edge if (errand.at[0] - body.x) * way > -0.05 else NONE
