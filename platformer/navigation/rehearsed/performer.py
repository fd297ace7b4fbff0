"""Turning the next link of a route into rehearsed buttons, and playing them."""

import math
from collections.abc import Iterator, Sequence
from typing import Final

from platformer import reasons
from platformer.character.buttons import NONE, Buttons, towards
from platformer.navigation.navigator import Navigator
from platformer.navigation.rehearsed.candidates import live_candidates
from platformer.navigation.rehearsed.crossing import stance
from platformer.navigation.rehearsed.links import Link
from platformer.navigation.rehearsed.nav_graph import NavGraph
from platformer.navigation.rehearsed.rehearsal import Move, Place, Rehearsal
from platformer.navigation.rehearsed.rescue import rescues, steering_for
from platformer.navigation.rehearsed.script import Script
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.rehearsed.timing import Timing
from platformer.navigation.steering import approach
from platformer.physics.geometry import bounds
from platformer.physics.pieces import Mover
from platformer.units import ticks

_BAN: Final = ticks(20)  # for a link that failed when it came to it
_BAN_BOARDING: Final = ticks(2)  # where it may be only staying aboard that failed
_RESCUE_EVERY: Final = 10  # ticks
_BERTH: Final = 0.05  # tiles short of swept ground that it waits


class Performer:
    """It never leaves the ground on unrehearsed buttons. It reports through its navigator."""

    def __init__(self, navigator: Navigator, graph: NavGraph) -> None:
        self._navigator, self._graph = navigator, graph
        self._probe, self._planning = navigator.probe, navigator.planning
        self._body, self._controller = navigator.body, navigator.controller
        self.tick = 0
        self._script: Script | None = None
        self._inherited: Script | None = None  # from the performer that it replaced
        self._link: Link | None = None  # of its route, that it is trying to take
        self._attempts: Iterator[tuple[Move, bool]] = iter(())  # at that link
        self._timing: Timing | None = None
        self._passing: list[Link] = []  # past a platform, along its own surface
        self._next_rescue = 0

    def reset(self) -> None:
        self._script = self._inherited = None
        self.stop_trying()

    def adopt(self, old: "Performer") -> None:
        self._inherited = old._script or old._inherited

    def _take_over(self, script: Script) -> Buttons | None:
        """Finish a move that was rehearsed with other settings or terrain, if it still works."""
        self._inherited = None
        rest = tuple(script.buttons[self.tick - script.first_tick :])
        x = script.points[-1][0] if script.points else self._body.x
        move = steering_for(x, 0.0)._replace(routine=rest)
        rehearsal = self._rehearse(move, None, False) if rest else None
        if rehearsal is None:
            return None
        self._script = Script.of(rehearsal)
        self._navigator.path = rehearsal.outline(self.tick)
        return rehearsal.buttons[0]

    def stop_trying(self) -> None:
        if self._link is not None or self._passing or self._timing is not None:
            self._link, self._passing = None, []
            self._stop_timing()

    @property
    def passing(self) -> bool:
        """Whether it is working out a way past a platform that sweeps its floor."""
        return bool(self._passing)

    def keep_to(self, links: Sequence[Link]) -> None:
        """Give up the link that it is trying, unless a new route begins with it."""
        if self._link is not None and self._link not in links[:1]:
            self.stop_trying()

    def _stop_timing(self) -> None:
        if self._timing is not None:
            self._timing.abandon()
            self._timing, self._navigator.path = None, ()

    def _rehearse(self, move: Move, onto: Place | None, from_start: bool) -> Rehearsal | None:
        """Try a move from the live state. Returns the rehearsal if it works."""
        max_drop = self._navigator.settings.max_drop if onto else 0.0  # a fall is no choice
        rehearsal = Rehearsal(self._controller, self._body, self.tick, max_drop)
        works = rehearsal.perform(move, onto, from_start)
        rehearsal.note(self._probe)
        self._planning.work_left -= rehearsal.bill()
        return rehearsal if works and rehearsal.buttons else None

    def _begin(self, rehearsal: Rehearsal, code: str) -> Buttons:
        self.stop_trying()
        self._script = Script.of(rehearsal)
        self._navigator.path = rehearsal.outline(self.tick)
        self._navigator.reason = (code, *rehearsal.points[-1])
        self._navigator.status, self._navigator.committed = "moving", True
        if limit := self._navigator.settings.jump_error:
            error = self._navigator.rng.uniform(-limit, limit)
            if fumbled := self._script.fumbled(self.tick, ticks(error)):
                self._script, self._navigator.reason = fumbled, (reasons.FUMBLING, error, limit)
        return self.play() or NONE

    def play(self) -> Buttons | None:
        """The next buttons of its script, if it has one and is still on its path."""
        if self._script is None:
            return self._take_over(self._inherited) if self._inherited else None
        buttons = self._script.at(self.tick, self._body)
        if buttons is None:
            self._script, self._navigator.path, self._navigator.committed = None, (), False
        return buttons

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
        here, there = (self._body.x, self._body.y), (x, surface.height(x))
        old = self._passing[-1].end[0] if self._passing else math.inf
        if abs(old - x) > 1 or surface.swept_at(old) != surface.swept_at(x):
            self._passing = [Link("walk", surface, here, surface, there)]
        if all(leg.banned_until <= self.tick for leg in self._passing):
            return self._cross(self._passing)
        movers = self._controller.obstacles.within(bounds([here, there])).movers
        if len(self._passing) > 1 or not movers:
            return self._navigator.wait((reasons.NO_SAFE_MOMENT,))
        self._passing = [
            Link("ride", surface, here, movers[0], here),
            Link("ride", movers[0], there, surface, there),
        ]
        return NONE

    def take(self, place: Place, links: Sequence[Link], goal_x: float) -> Buttons:
        """Work on the first link of a route."""
        link = links[0]
        self._navigator.status, self._navigator.reason = (
            "moving",
            (reasons.TO_TAKEOFF, link.begin[0]),
        )
        if isinstance(place, Mover):
            return self._cross(links)
        if link.timed:
            return self._line_up(place, links)
        return self._leap(place, link, links[1].begin[0] if len(links) > 1 else goal_x)

    def _leap(self, surface: Surface, link: Link, next_x: float) -> Buttons:
        """It rehearses just before it would have to brake, so that a good run-up is not wasted."""
        body, move = self._body, link.move
        assert move is not None and move.takeoff is not None
        low, high = sorted((move.start, move.takeoff))
        brake = self._controller.longest_stop + 0.2
        if not low - brake < body.x < high + brake or surface.first_swept(body.x, move.start):
            return self.walk(surface, move.start)
        if self._link is not link:
            self.stop_trying()
            self._link = link
            self._attempts = live_candidates(link, body.x, next_x, self._graph.ballistics)
        while self._planning.work_left > 0:
            attempt = next(self._attempts, None)
            if attempt is None:
                self._ban(link)
                break
            if rehearsal := self._rehearse(attempt[0], link.onto, attempt[1]):
                jumps = attempt[0].hold > 0
                return self._begin(rehearsal, reasons.JUMPING if jumps else reasons.DROPPING)
        return approach(self._controller, move.start - body.x, body.vx, True)

    def _line_up(self, surface: Surface, links: Sequence[Link]) -> Buttons:
        """Stand clear of the platform, with room for a run-up, and time the link from there."""
        body, link = self._body, links[0]
        if self._timing is not None and self._timing.legs[0] is link:
            return self._cross(links)
        gap = link.end[0] - link.begin[0]
        runway = self._graph.ballistics.runway_for(self._controller.run_speed) * (abs(gap) > 0.5)
        x = surface.nearest(link.begin[0] - math.copysign(runway, gap))[0]
        x = surface.refuge(link.move.start if link.move else x, body.x)
        buttons = self.walk(surface, x)
        is_there = abs(x - body.x) < (0.05 if buttons else 0.5) and not body.vx
        return self._cross(links) if is_there and not self._navigator.committed else buttons

    def _cross(self, links: Sequence[Link]) -> Buttons:
        """Wait for the moment to take the links as far as the next fixed ground."""
        tick = self.tick
        if self._timing is None or self._timing.legs[0] is not links[0]:
            self._stop_timing()
            ashore = (n for n, link in enumerate(links, 1) if isinstance(link.onto, Surface))
            legs = links[: next(ashore, len(links))]
            self._timing = Timing(legs, self._graph, self._navigator, tick)
            self._link = None if links is self._passing else links[0]
        passage, legs = self._timing.passage(tick), self._timing.legs
        if passage is None:
            self._navigator.reason, self._navigator.path = (reasons.TIMING,), ()
        elif passage.rehearsal is None:
            leg = legs[passage.failed]
            self._ban(leg, briefly=leg is legs[-1] and isinstance(leg.onto, Mover))
        elif tick == passage.departure:
            return self._begin(passage.rehearsal, reasons.RIDING)
        else:
            self._navigator.reason = (reasons.AWAITING, passage.departure)
            self._navigator.path = self._navigator.path or passage.rehearsal.outline(
                passage.departure
            )
        return stance(self._controller, self._body, tick)

    def _ban(self, link: Link, briefly: bool = False) -> None:
        """Longer each time, or it could tour a few hopeless links for ever."""
        link.failures += 1
        link.banned_until = self.tick + (_BAN_BOARDING if briefly else _BAN * link.failures**2)
        self._link = None
        self._stop_timing()

    def rescue(self) -> Buttons:
        """In the air with no rehearsed buttons: find some that land safely."""
        self._navigator.reason, self._navigator.committed = (reasons.FALLING,), True
        if self.tick < self._next_rescue or self._planning.work_left <= 0:
            return NONE
        self._next_rescue = self.tick + _RESCUE_EVERY
        hope = NONE
        for move in rescues(self._graph, self._probe, self.tick):
            if rehearsal := self._rehearse(move, None, False):
                return self._begin(rehearsal, reasons.SAVING_ITSELF)
            hope = hope or towards(move.aim - self._body.x)
        return hope
