"""A walker's jump to strike a target that stays overhead: on a ladder, or hovering."""

from typing import Final, NamedTuple

from platformer import reasons
from platformer.brain.skills.footwork import Choice
from platformer.brain.view import View
from platformer.character.body import HARMED
from platformer.character.buttons import JUMP, NONE, Buttons
from platformer.character.combat import Attack, exposed, scan_box
from platformer.physics.geometry import overlap
from platformer.reasons import Reason
from platformer.sensors.notes import Arc
from platformer.sensors.target import Target
from platformer.units import ticks

_STAYS_FOR: Final = ticks(0.4)  # that the target must keep its height, which no jump's top does
_DRIFT: Final = 0.3  # tiles that it may rise or sink meanwhile
_RETRY: Final = ticks(0.5)  # between rehearsals
_LONGEST_JUMP: Final = 180  # ticks
_DEEP: Final = 0.4  # tiles of overlap in height that make a blow sure
_DIP: Final = 0.5  # tiles lower than it took off that it may land


class _Plan(NamedTuple):
    jump_at: int  # ticks
    attack_at: int
    strike_at: int
    button: Buttons


class Leap:
    def __init__(self, view: View) -> None:
        self._view = view
        self.plan: _Plan | None = None
        self._height, self._since = 0.0, view.tick  # of its target
        self._retry_at = 0
        self._reason: Reason | None = None

    def consider(self, target: Target, attack: Attack) -> Choice | None:
        """For one that stands, with no way nearer. None if its target is not overhead."""
        view, tick = self._view, self._view.tick
        if abs(target.y - self._height) > _DRIFT:
            self._height, self._since, self._reason = target.y, tick, None
        above = target.y - (view.body.y + view.controller.height)
        if above < -0.02 or tick < self._since + _STAYS_FOR or view.body.ground is None:
            return None
        jump_height, who = view.controller.movement.jump_height, view.awareness.who
        if above >= jump_height:
            return NONE, (reasons.TOO_HIGH, above, jump_height, who)
        is_ready = view.me.attack.is_ready(attack.name, tick) and not view.body.vx
        if is_ready and tick >= self._retry_at and view.navigator.planning.work_left > 0:
            self._retry_at = tick + _RETRY
            if view.ahead(target.x) < -view.controller.width / 4:
                return view.fighter.turn(), (reasons.FACING, who)
            self.plan = self._rehearse(target, attack)
            self._reason = (
                (reasons.LEAPING, above, who) if self.plan else (reasons.UNSAFE_LEAP, who)
            )
        if self.plan and self._reason:
            return self.play(), self._reason
        if self._reason and self._reason[0] == reasons.UNSAFE_LEAP:
            return NONE, self._reason
        return NONE, view.fighter.cooling(tick) or (reasons.THINKING,)

    def play(self) -> Buttons:
        plan, tick = self.plan, self._view.tick
        assert plan is not None
        if tick >= plan.strike_at and self._view.can_stop:
            self.plan = None
        jump = JUMP if plan.jump_at <= tick <= plan.strike_at else NONE
        return jump | (plan.button if tick == plan.attack_at else NONE)

    def _rehearse(self, target: Target, attack: Attack) -> _Plan | None:
        """Jump until the blow is sure, then fall. A long wind-up starts before the jump does."""
        view, controller = self._view, self._view.controller
        ghost, path = view.body.copy(), [(view.body.x, view.body.y)]
        reach = attack.settings.reach if attack.settings.kind == "melee" else None
        strike: int | None = None  # ticks after the jump
        is_safe = False
        for step in range(_LONGEST_JUMP):
            happened = controller.step(ghost, JUMP if strike is None else NONE, view.tick + step)
            view.navigator.planning.work_left -= 1
            path.append((ghost.x, ghost.y))
            own = controller.box(ghost)
            hits = overlap(own if reach is None else scan_box(own, ghost.facing, reach), target.box)
            is_sure = own[3] - target.y >= _DEEP or ghost.vy <= 0
            if (
                strike is None
                and hits
                and is_sure
                and exposed(controller.whole_terrain, own, target.box)
            ):
                strike = step
            if happened & HARMED or ghost.ground is not None:
                is_safe = not happened & HARMED and ghost.y > view.body.y - _DIP
                break
        if view.probe.notes is not None:
            view.probe.notes.arcs.append(
                Arc("" if is_safe and strike is not None else "missed", tuple(path))
            )
        if strike is None or not is_safe:
            return None
        windup = 0 if reach is None else ticks(attack.settings.windup)
        strike_at = view.tick + max(strike, windup)
        return _Plan(strike_at - strike, strike_at - windup, strike_at, attack.button)
