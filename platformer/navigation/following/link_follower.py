"""Getting to the next link of a route, and finding a script for it."""

import math
import random
from collections.abc import Sequence
from typing import Final

from platformer import reasons
from platformer.character.body import HARMED
from platformer.character.buttons import DASH, LEFT, NONE, RIGHT, Buttons, towards
from platformer.navigation.following.explaining import why_moving
from platformer.navigation.following.script_player import ScriptPlayer
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold, Support
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import Move
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.navigation.settings import NavigationSettings
from platformer.navigation.steering import approach, can_dash, climb
from platformer.navigation.timing.crossing import Crossing, waiting_buttons
from platformer.navigation.timing.departure_search import DepartureSearch
from platformer.physics.movers import Mover
from platformer.sensors.probe import Probe
from platformer.units import TICK, Point, ticks

_BAN: Final = ticks(20)  # for a link that failed when it came to it
_BAN_BOARDING: Final = ticks(2)  # where it may be only staying aboard that failed
_FIRST_LEAD: Final = 6  # ticks ahead of now at which the search for a departure begins
_LONGEST_LEAD: Final = ticks(10)
_LISTING_WORK: Final = 4  # for each candidate move
_LONGEST_STALL: Final = ticks(1)
_RUNG: Final = 0.2  # tiles from its start at which a move off a ladder is rehearsed
# Tiles from the start of an improvised move at which it is tried, since no walk ends exactly there.
_ASIDE: Final[tuple[float, ...]] = (0.0, 0.03, -0.03, 0.08, -0.08, 0.15, -0.15)
_BERTH: Final = 0.05  # tiles short of swept ground that it waits


class LinkFollower(ScriptPlayer):
    """Takes one link at a time, and never leaves the ground on unrehearsed buttons."""

    __slots__ = (
        "_has_others", "_improvises", "_link", "_passing", "_run", "_search", "_stalled",
        "_untried",
    )  # fmt: skip

    def __init__(
        self, graph: NavGraph, probe: Probe, settings: NavigationSettings, rng: random.Random
    ) -> None:
        super().__init__(graph, probe, settings, rng)
        self._link: Link | None = None  # the one of its route that it is trying to take
        self._untried: list[tuple[Move, bool]] = []  # for that link, and whether to run up first
        self._has_others = False  # that link has more candidates, for when those have failed
        self._improvises = False  # for that link, as no candidate works from where the body is
        self._search: DepartureSearch | None = None
        self._passing: Link | None = None  # a walk or a climb past a moving platform
        # While the take-off is far off: the surface, the button to hold, and the x to run to.
        self._run: tuple[Support, Buttons, float] | None = None
        self._stalled = 0  # ticks for which it has climbed without moving

    def stop_trying(self) -> None:
        if self._link is not None or self._passing is not None or self._search is not None:
            self._link = self._passing = None
            self._stop_search()

    @property
    def passing(self) -> bool:
        """Whether it is working out a way past a platform that sweeps its floor."""
        return self._passing is not None

    def keep_to(self, links: Sequence[Link]) -> None:
        """Give up the link that it is trying, unless a new route begins with it."""
        self._run = None
        if self._link is not None and self._link not in links[:1]:
            self.stop_trying()

    def _stop_search(self) -> None:
        if self._search is not None:
            self._search.stop()
            self._search, self.path = None, ()

    def climb(self, ladder: Ladder, y: float) -> Buttons:
        """Climb to a height of its ladder, timing the way if a moving platform comes near."""
        buttons = climb(self._controller, y - self._body.y)
        if not (buttons and ladder.swept):
            return buttons and self._past_spikes(buttons, towards(ladder.x - self._body.x))
        link = self._passing
        if link is None or abs(link.end[1] - y) > 1:
            link = Link.along(ladder, (self._body.x, self._body.y), (ladder.x, y))
        return self._pass(link)

    def _past_spikes(self, lift: Buttons, aside: Buttons) -> Buttons:
        """Climb without touching spikes, which the ladder may draw the body towards."""
        body, controller = self._body, self._controller
        if not controller.obstacles.around(body.x, body.y).spikes:
            return lift
        for buttons in lift, lift | aside, aside:
            self._planning.spend(3)
            if not controller.step(body.copy(), buttons, self.tick) & HARMED:
                return buttons
        return NONE

    def walk(self, surface: Surface, x: float, stroll: bool = False) -> Buttons:
        """Walk to a point of its surface, timing the way past any moving platform."""
        body = self._body
        if surface.swept and (danger := surface.first_swept(body.x, x)):
            way = 1 if x > body.x else -1
            near, far = danger[::way]
            to_go = near - way * _BERTH - body.x
            if to_go * way > 0.1 or (body.vx and not surface.swept_at(body.x)):
                return approach(self._controller, to_go, body.vx, True)
            return self._get_past(surface, x if (x - far) * way < 0 else far + way * 2 * _BERTH)
        return approach(self._controller, x - body.x, body.vx, True, stroll)

    def _get_past(self, surface: Surface, x: float) -> Buttons:
        """Cross ground that a platform sweeps: on foot at the right moment, or else over it."""
        link = self._passing
        old = x if link is None else link.end[0]
        if link is None or abs(old - x) > 1 or surface.swept_at(old) != surface.swept_at(x):
            link = Link.along(surface, (self._body.x, self._body.y), (x, surface.height(x)))
        return self._pass(link)

    def _pass(self, link: Link) -> Buttons:
        self._passing = link
        if link.banned_until > self.tick:
            self.reason = (reasons.NO_SAFE_MOMENT,)
            return NONE
        return self._cross([link])

    def take(self, place: Support, links: Sequence[Link], goal: Point) -> Buttons:
        """Work on the first link of a route."""
        link, self._run = links[0], None
        self.reason = reasons.TO_TAKEOFF, link.begin[0]
        if isinstance(place, Mover) or (self._improvises and self._link is link):
            return self._cross(links)
        if link.timed:
            return self._line_up(place, links) if isinstance(place, Surface) else self._cross(links)
        buttons = self._approach(place, link)
        if buttons is not None:
            return buttons
        if self._link is not link:
            self.stop_trying()
            self._link, self._improvises = link, False
            self._list_moves(link, links[1].begin if len(links) > 1 else goal)
        return self._leap(link)

    def _approach(self, place: Foothold, link: Link) -> Buttons | None:
        """The buttons towards a link's take-off, or None once it is time to rehearse the move.

        That is just before it would have to brake, so that a good run-up is not wasted.
        """
        body, move = self._body, link.move
        assert move is not None and move.takeoff is not None
        if isinstance(place, Ladder):
            if abs(move.start - body.y) < _RUNG + self._controller.climb_speed * TICK:
                return None
            self._stalled = 0 if body.vy else self._stalled + 1
            if self._stalled > _LONGEST_STALL:
                self._stalled = 0
                self._ban(link)
            self.reason = (reasons.CLIMBING, move.start)
            return self.climb(place, move.start)
        low, high = sorted((move.start, move.takeoff))
        brake = self._controller.longest_stop + 0.2
        if low - brake < body.x < high + brake and not place.first_swept(body.x, move.start):
            return None
        if place.swept:
            return self.walk(place, move.start)
        way, until = (RIGHT, low - brake) if body.x < low else (LEFT, high + brake)
        if not self._controller.dash_speed:
            self._run = place, way, until
        else:  # it keeps the dash for the move, if that needs it
            cooling = self._controller.movement.dash.cooldown * self._controller.run_speed / 2
            if can_dash(self._controller, body, abs(until - body.x) - cooling * move.dashes):
                return way | DASH
        return self.walk(place, move.start)

    def run_on(self, place: Support) -> Buttons:
        """The button towards its take-off, while that is too far off to need thought. Else none."""
        if self._run is None:
            return NONE
        surface, way, until = self._run
        short = self._body.x < until if way == RIGHT else self._body.x > until
        return way if short and surface is place else NONE

    def _list_moves(self, link: Link, next_stop: Point) -> None:
        """List the moves to try: those that suit a body under way, then the one that proved it."""
        proved, body = link.move, self._body
        assert proved is not None and proved.takeoff is not None
        self._has_others = not proved.routine
        if proved.routine:
            self._untried = [(proved._replace(start=proved.start + it), True) for it in _ASIDE]
            return
        overshot = proved.speed > 0 and (proved.takeoff - body.x) * proved.way <= -0.05
        short_cuts = self._graph.manoeuvre_for[link.kind].short_cuts(link, proved, body, next_stop)
        self._untried = [(move, overshot) for move in short_cuts]
        if proved.speed and not overshot:
            self._untried.append((proved, False))
        self._untried.append((proved, True))

    def _leap(self, link: Link) -> Buttons:
        """Rehearse the listed moves while the budget lasts, and begin the first that works."""
        while self._planning.work_left > 0 and not self._improvises:
            if self._untried:
                move, from_start = self._untried.pop(0)
                script = self._rehearse(move, link.onto, from_start)
                if script is not None:
                    self._untried = []
                    return self._begin(script, why_moving(link, script))
            elif self._has_others:
                self._has_others = False
                self._untried = [(it, True) for it in self._graph.moves(link) if it != link.move]
                self._planning.spend(_LISTING_WORK * len(self._untried))
            else:
                self._improvises = True
        assert link.move is not None
        if self._body.ground is None:
            return NONE
        return approach(self._controller, link.move.start - self._body.x, self._body.vx, True)

    def _line_up(self, surface: Surface, links: Sequence[Link]) -> Buttons:
        """Stand clear of the platform, with room for a run-up, and time the link from there."""
        body, link = self._body, links[0]
        if self._search is not None and self._search.crossing.legs[0] is link:
            return self._cross(links)
        gap = link.end[0] - link.begin[0]
        runway = self._graph.ballistics.runway_for(self._controller.run_speed) * (abs(gap) > 0.5)
        x = surface.nearest(link.begin[0] - math.copysign(runway, gap))[0]
        x = surface.refuge(link.move.start if link.move else x, body.x)
        buttons = self.walk(surface, x)
        is_there = abs(x - body.x) < (0.05 if buttons else 0.5) and not body.vx
        return self._cross(links) if is_there and not self.is_playing else buttons

    def _cross(self, links: Sequence[Link]) -> Buttons:
        """Wait for the moment to take the links as far as the next fixed ground."""
        tick, search = self.tick, self._search
        if search is None or search.crossing.legs[0] is not links[0]:
            havens = (n for n, link in enumerate(links, 1) if _ends_in_safety(link))
            search = self._seek_departure(links[: next(havens, len(links))], _FIRST_LEAD)
            self._link = None if links[0] is self._passing else links[0]
        passage, legs = search.passage, search.crossing.legs
        search.crossing.earliest = tick + search.lead
        if not search.done:
            self.reason = (reasons.TIMING,)
        elif passage is None:
            leg = legs[search.failed_leg]
            self._ban(leg, briefly=leg is legs[-1] and isinstance(leg.onto, Mover))
        elif tick > passage.departure or not passage.script.is_near(tick, self._body):
            # The thinking outlasted the lead, so it looks further ahead.
            self._seek_departure(legs, min(search.lead * 3, _LONGEST_LEAD))
            self.reason = (reasons.TIMING,)
        elif tick == passage.departure:
            return self._begin(passage.script, (reasons.RIDING,))
        else:
            self.reason = reasons.AWAITING, passage.departure
            self.path = self.path or passage.script.outline(passage.departure)
        return waiting_buttons(self._controller, self._body, tick)

    def _seek_departure(self, legs: Sequence[Link], lead: int) -> DepartureSearch:
        self._stop_search()
        start = Rehearsal(self._controller, self._body, self.tick, self._settings.max_drop)
        crossing = Crossing(self._graph, self._probe, legs)
        search = self._search = DepartureSearch(crossing, start, lead)
        self._planning.ponder(search)
        return search

    def _ban(self, link: Link, briefly: bool = False) -> None:
        """Keep a link out of routes: longer each time, or it could tour hopeless links for ever."""
        link.failures += 1
        ban = _BAN_BOARDING if briefly else _BAN * link.failures**2
        link.banned_until = float(self.tick + ban)
        link.note_change()
        self._link = None
        self._stop_search()


def _ends_in_safety(link: Link) -> bool:
    """Whether a link leads to somewhere that it can wait for as long as it likes."""
    onto, x = link.onto, link.end[0]
    if isinstance(onto, Surface):
        return not onto.swept_at(onto.refuge(x, x))
    return isinstance(onto, Ladder) and not onto.swept
