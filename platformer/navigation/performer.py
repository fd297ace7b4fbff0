"""Turning the next link of a route into rehearsed buttons, and playing them."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Final

from platformer import reasons
from platformer.character.buttons import JUMP, NONE, Buttons, towards
from platformer.navigation.atlas import Atlas
from platformer.navigation.ballistics import STEP_OFF
from platformer.navigation.candidates import candidates
from platformer.navigation.commons import Commons, Thought
from platformer.navigation.crossing import Crossing, Passage, stance
from platformer.navigation.links import Link
from platformer.navigation.navigator import Navigator
from platformer.navigation.rehearsal import Move, Place, Rehearsal
from platformer.navigation.settings import NavigationSettings
from platformer.navigation.steering import approach
from platformer.navigation.surface import Surface
from platformer.physics.geometry import bounds
from platformer.physics.pieces import Mover
from platformer.sensors.probe import Probe
from platformer.units import Point, clamp, ticks

_BAN: Final = ticks(20)  # for a link that failed when it came to it
_BAN_BOARDING: Final = ticks(2)  # where it was only staying aboard that failed
_FIRST_LEAD: Final = 6  # ticks that a crossing is looked for ahead of now
_RESCUE_EVERY: Final = 10  # ticks


class Performer(Navigator):
    """The half of `careful` and `planner` that never leaves the ground on unrehearsed buttons."""

    def __init__(
        self, probe: Probe, settings: NavigationSettings, rng: random.Random, commons: Commons
    ) -> None:
        super().__init__(probe, settings, rng, commons)
        self.atlas = Atlas.of(self.controller, commons)
        self._tick = 0
        self._buttons: Sequence[Buttons] = ()  # being played,
        self._points: Sequence[Point] = ()  # with where it should be before each,
        self._first_tick = 0  # from this tick
        self._link: Link | None = None  # that it is trying to take
        self._dashing: list[Link] = []  # past a platform, along its own surface
        self._next_x = 0.0  # where it will want to be after that link
        self._attempts: Iterator[tuple[Move, bool]] = iter(())
        self._crossing: Thought[Passage] | None = None
        self._lead = _FIRST_LEAD
        self._next_rescue = 0

    def reset(self) -> None:
        super().reset()
        self._buttons = ()
        self._turn_to(None)

    def _turn_to(self, link: Link | None) -> None:
        self._link, self._lead, self._dashing = link, _FIRST_LEAD, []
        self._drop_crossing()
        if link is not None and link.move is not None:
            self._attempts = self._ways_to_take(link, link.move)

    def _drop_crossing(self) -> None:
        if self._crossing is not None:
            self._crossing.abandon()
            self._crossing = None

    def _begin(self, rehearsal: Rehearsal, code: str) -> Buttons:
        self._buttons, self._points = rehearsal.buttons, rehearsal.points
        self._first_tick = rehearsal.first_tick
        self.path = rehearsal.outline(self._tick - rehearsal.first_tick)
        self.reason = (code, *rehearsal.points[-1])
        self.status, self.committed = "moving", True
        self._turn_to(None)
        if self.settings.jump_error:
            self._fumble()
        return self._play() or NONE

    def _fumble(self) -> None:
        """Shift the first jump by a random error. The rest is then played blind."""
        now = self._tick - self._first_tick
        buttons = list(self._buttons)
        jump = next((n for n in range(now, len(buttons)) if buttons[n] & JUMP), None)
        if jump is None:
            return
        error = self.rng.uniform(-1, 1) * self.settings.jump_error
        if error > 0:
            buttons[jump:jump] = [buttons[jump] & ~JUMP] * ticks(error)
        else:
            del buttons[max(now, jump + ticks(error)) : jump]
        self._buttons, self._points = buttons, ()
        self.reason = (reasons.FUMBLING, error, self.settings.jump_error)

    def _play(self) -> Buttons | None:
        """The next rehearsed buttons. None once they are used up, or the body is off their path."""
        n, body = self._tick - self._first_tick, self.body
        if n < len(self._buttons) and (not self._points or self._points[n] == (body.x, body.y)):
            return self._buttons[n]
        self._buttons, self.path, self.committed = (), (), False
        return None

    def _walk(self, surface: Surface, x: float, stroll: bool = False) -> Buttons:
        """Walk to a point of its surface, timing the way past any moving platform."""
        body = self.body
        if surface.swept and (danger := self._first_swept(surface, x)):
            way = 1 if x > body.x else -1
            near, far = danger[::way]
            wait_at = near - way * 0.05
            if (wait_at - body.x) * way > 0.1 or (body.vx and not surface.swept_at(body.x)):
                return approach(self.controller, wait_at - body.x, body.vx, True)
            return self._dash(surface, x if (x - far) * way < 0 else far + way * 0.1)
        return approach(self.controller, x - body.x, body.vx, True, stroll)

    def _dash(self, surface: Surface, x: float) -> Buttons:
        """Cross ground that a platform sweeps: on foot at the right moment, or else over it."""
        here, there = (self.body.x, self.body.y), (x, surface.height(x))
        old = self._dashing[-1].end[0] if self._dashing else math.inf
        if abs(old - x) > 1 or surface.swept_at(old) != surface.swept_at(x):
            self._turn_to(None)
            self._dashing = [Link("walk", surface, here, surface, there)]
        legs = self._dashing
        if all(leg.banned_until <= self._tick for leg in legs):
            buttons = self._cross(legs)
            self._dashing = legs
            return buttons
        movers = self.controller.room.within(bounds([here, there])).movers
        if len(legs) == 1 and movers:
            on = Link("ride", surface, here, movers[0], here)
            self._dashing = [on, Link("ride", movers[0], there, surface, there)]
            return NONE
        return self._wait((reasons.NO_SAFE_MOMENT,))

    def _first_swept(self, surface: Surface, x: float) -> tuple[float, float] | None:
        low, high = sorted((self.body.x, x))
        spans = [span for span in surface.swept if span[0] < high and span[1] > low]
        if not spans or high - low < 0.1:
            return None
        return spans[0 if x > self.body.x else -1]

    def _take(self, place: Place, links: Sequence[Link], goal_x: float) -> Buttons:
        """Work on the first link of a route."""
        link, body = links[0], self.body
        self._next_x = links[1].begin[0] if len(links) > 1 else goal_x
        self.status = "moving"
        if isinstance(place, Mover):
            return self._cross(links)
        x = link.move.start if link.move else place.nearest(link.begin[0])[0]
        self.reason = (reasons.TO_TAKEOFF, link.begin[0])
        if link.timed:
            x = place.refuge(x, body.x)
            if self._link is link and not body.vx:
                return self._cross(links)
            buttons = self._walk(place, x)
            is_there = not buttons and not body.vx and abs(x - body.x) < 0.5
            return (
                self._cross(links) if is_there or (buttons and abs(x - body.x) < 0.05) else buttons
            )

        move = link.move
        assert move is not None and move.takeoff is not None
        # It rehearses just before it would have to brake, so that a good run-up is not wasted.
        low, high = sorted((x, move.takeoff))
        brake = self.controller.longest_stop + 0.2
        is_near = low - brake < body.x < high + brake
        if not is_near or (place.swept and self._first_swept(place, x)):
            return self._walk(place, x)
        if self._link is not link:
            self._turn_to(link)
        while self.commons.work_left > 0:
            attempt = next(self._attempts, None)
            if attempt is None:
                self._failed(link, _BAN)
                break
            rehearsal = Rehearsal(self.controller, body, self._tick)
            works = rehearsal.perform(attempt[0], link.onto, from_start=attempt[1])
            rehearsal.note(self.probe)
            self.commons.work_left -= int(rehearsal.work * 1.4)
            if works and rehearsal.buttons:
                return self._begin(
                    rehearsal, reasons.JUMPING if attempt[0].hold > 0 else reasons.DROPPING
                )
        return approach(self.controller, x - body.x, body.vx, True)

    def _ways_to_take(self, link: Link, proved: Move) -> Iterator[tuple[Move, bool]]:
        """Moves, and whether to stop at the start of the run-up first."""
        assert proved.takeoff is not None
        flying = proved.speed > 0 and (proved.takeoff - self.body.x) * proved.way > -0.05
        assert isinstance(link.onto, Surface)
        aim = link.onto.nearest(clamp(self._next_x, link.end[0] - 2, link.end[0] + 2))[0]
        if proved.speed and (proved.aim - aim) * proved.way > 0.5:  # it need not land so far on
            wanted = self.atlas.ballistics.fastest_for(
                (aim - proved.takeoff) * proved.way, proved.air_time
            )
            via = proved.via or (proved.takeoff + proved.way * 0.05, link.begin[1] - 0.02)
            shorter = proved._replace(aim=aim, speed=clamp(wanted, 2, proved.speed))
            yield shorter if proved.hold else shorter._replace(via=via), not flying
        if flying:
            yield proved, False
        yield proved, True
        for move in candidates(link, self.controller, self.atlas.ballistics):
            if move != proved:
                yield move, True

    def _cross(self, links: Sequence[Link]) -> Buttons:
        """Wait for the moment to take the links as far as the next fixed ground."""
        last = next(
            (n for n, it in enumerate(links) if isinstance(it.onto, Surface)), len(links) - 1
        )
        legs, tick, body = links[: last + 1], self._tick, self.body
        if self._link is not legs[0]:
            self._turn_to(legs[0])
        if self._crossing is None:
            crossing = Crossing(self.atlas, self.probe, legs, lambda: self._tick + self._lead)
            self._crossing = self.commons.ponder(
                crossing.find(Rehearsal(self.controller, body, tick))
            )
        self.reason = (reasons.TIMING,)
        passage = self._crossing.answer
        if passage is not None and passage.rehearsal is None:
            leg = legs[passage.failed]
            staying = leg is legs[-1] and isinstance(leg.onto, Mover)
            self._failed(leg, _BAN_BOARDING if staying else _BAN)
        elif passage is not None and passage.rehearsal is not None:
            rehearsal = passage.rehearsal
            if tick > passage.departure or rehearsal.points[tick - rehearsal.first_tick] != (
                body.x,
                body.y,
            ):
                self._lead = min(self._lead * 3, ticks(10))
                self._drop_crossing()
            elif tick == passage.departure:
                return self._begin(rehearsal, reasons.RIDING)
            else:
                self.reason = (reasons.AWAITING, passage.departure)
                self.path = self.path or rehearsal.outline(passage.departure - rehearsal.first_tick)
        if self._crossing is None:
            self.path = ()
        return stance(self.controller, body, tick)

    def _failed(self, link: Link, ban: int) -> None:
        link.failures += 1
        # Longer each time, or it could tour a few hopeless links for ever.
        link.banned_until = self._tick + (ban * link.failures**2 if ban == _BAN else ban)
        self._turn_to(None)

    def _rescue(self) -> Buttons:
        """In the air with no rehearsed buttons: find some that land safely."""
        self.reason, self.committed = (reasons.FALLING,), True
        if self._tick < self._next_rescue or self.commons.work_left <= 0:
            return NONE
        self._next_rescue = self._tick + _RESCUE_EVERY
        nearest = None
        for aim, seconds in self._landings():
            rehearsal = Rehearsal(self.controller, self.body, self._tick)
            works = rehearsal.perform(Move(aim, aim, 1, 0.0, 0, aim, seconds), None)
            rehearsal.note(self.probe)
            self.commons.work_left -= int(rehearsal.work * 1.4)
            if works:
                return self._begin(rehearsal, reasons.SAVING_ITSELF)
            nearest = nearest or towards(aim - self.body.x)
        return nearest or NONE

    def _landings(self) -> Iterator[tuple[float, float]]:
        """Points to steer for, nearest first, with the seconds until it gets down to them."""
        body, ballistics = self.body, self.atlas.ballistics
        yield body.x, 0.0
        peak = body.y + max(body.vy, 0) ** 2 / (2 * self.controller.gravity)
        reach = min(ballistics.reach(0), 8)
        spots = [it.nearest(body.x) for it in self.atlas.surfaces_near(body.x, reach, self.probe)]
        spots += [
            m.centre(self._tick + 20)
            for m in self.controller.room.around(body.x, body.y, reach).movers
        ]
        for x, y in sorted(
            (it for it in spots if it[1] <= peak), key=lambda it: abs(it[0] - body.x)
        )[:4]:
            yield x, ballistics.air_time(STEP_OFF, y - peak) or 0.0
