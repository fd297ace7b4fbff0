"""Far from every opponent, a calm enemy stops thinking. At rest, it then costs nothing."""

import math
from typing import Final

from platformer.units import Box
from platformer.world.actor import Actor
from platformer.world.population.roster import Roster

_CHECK_EVERY: Final = 15  # ticks between checks of whether one who is awake may sleep
_BESIDE: Final = 9.0  # tiles; more than half of the widest body


class Sleep:
    def __init__(self, roster: Roster) -> None:
        self._roster, self._teams = roster, roster.teams
        self._furthest = 0.0  # the greatest sleep_beyond of any who has lain down
        self._at_rest: list[Actor] = []

    def holds(self, actor: Actor, tick: int) -> bool:
        """Whether one with a `sleep_beyond` sleeps through this tick."""
        is_new = actor.brain.view.patrol.home is None
        if not (actor.asleep or is_new or (tick + actor.number) % _CHECK_EVERY == 0):
            return False
        body = actor.body
        actor.asleep = self._is_calm(actor, tick) and not self._teams.any_opponent_within(
            actor.team, body.x, body.y, actor.sleep_beyond
        )
        # One that a platform might sweep must still be moved.
        if actor.asleep and not (
            body.vx or body.vy or actor.controller.obstacles.around(body.x, body.y).movers
        ):
            self._at_rest.append(actor)
            if actor.controller.flying:
                actor.brain.navigator.retire()  # it cannot give way, so it holds no cells
        return actor.asleep

    def _is_calm(self, actor: Actor, tick: int) -> bool:
        brain, ground = actor.brain, actor.body.ground
        is_busy = brain.navigator.committed or actor.attack.under_way(tick) or brain.has_errand
        is_roused = brain.wary or brain.awareness.tracking or tick <= actor.stunned_until
        if is_busy or is_roused:
            return False
        if actor.controller.flying:  # it hovers, and so could not dodge a platform
            return not actor.controller.obstacles.around(actor.body.x, actor.body.y).movers
        if ground is None or ground.obstacle.mover is not None:
            return False
        floors = actor.controller.underfoot(actor.body.x, actor.body.y)
        return all(floor.piece.crumbles_after is None for floor in floors)

    def settle(self) -> None:
        """Lay down those who fell asleep at rest. Call it after everyone has thought."""
        if self._at_rest:
            self._furthest = max(self._furthest, *(it.sleep_beyond for it in self._at_rest))
            self._roster.lay_down(self._at_rest)
            self._at_rest = []

    def wake_those_approached(self) -> None:
        for comer in self._teams.opponents_of_sleepers() if self._furthest else ():
            x, y = comer.body.x, comer.body.y
            for it in self._teams.sleepers_between(
                comer.team, x - self._furthest, x + self._furthest
            ):
                if math.hypot(it.body.x - x, it.body.y - y) <= it.sleep_beyond:
                    self._roster.wake(it)

    def wake_those_by(self, box: Box) -> None:
        """Wake the sleepers near a box in which the terrain has changed."""
        for sleeper in self._teams.sleepers_between(None, box[0] - _BESIDE, box[2] + _BESIDE):
            if box[1] - 2 * _BESIDE <= sleeper.body.y <= box[3] + 1:
                self._roster.wake(sleeper)
