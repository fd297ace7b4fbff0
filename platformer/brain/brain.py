"""The state machine. It says what to want, and its navigator says how to get there."""

import math
from collections.abc import Callable
from typing import Final, Literal

from platformer import reasons
from platformer.brain.awareness import Awareness
from platformer.brain.fighting import Fighter
from platformer.brain.kit import Kit, Situation
from platformer.brain.patrol import Home, Patrol
from platformer.character.buttons import NONE, Buttons
from platformer.navigation.navigator import Goal
from platformer.reasons import Reason
from platformer.units import TICKS_PER_SECOND, clamp, ticks

State = Literal["idle", "patrol", "alert", "chase", "return", "hitstun", "death"]

_PATIENCE: Final = TICKS_PER_SECOND  # ticks stuck, before it gives up a place
_LOST_FOR: Final = 15 * TICKS_PER_SECOND  # ticks with no route and no progress, likewise


class Brain:
    def __init__(self, kit: Kit, stagger: int, beat: tuple[float, float] | None, tick: int) -> None:
        self.state: State = "idle"
        self.wary = False  # it uses its chase cone
        self.reason: Reason = (reasons.THINKING,)
        self.goal = Goal()
        self.searching = False  # it has lost the player, and looks about
        self.awareness = Awareness(kit, stagger)
        self._patrol = Patrol(beat)
        self._home: Home | None = None  # known once it first stands on something
        self._until = 0  # the tick at which a timed state ends
        self._stuck_for = 0
        self._best = math.inf  # the nearest that it has been to its goal,
        self._best_at = 0  # and when
        self._acts: dict[State, Callable[[Situation], Buttons]] = {
            "idle": self._idle,
            "patrol": self._stroll,
            "alert": self._alert,
            "chase": self._chase,
            "return": self._go_home,
            "hitstun": self._reel,
        }
        self.equip(kit)
        self._rest(tick)

    def equip(self, kit: Kit) -> None:
        """Take new settings, and keep the state."""
        self.kit = kit
        self._body, self._navigator = kit.probe.body, kit.navigator
        self._flying = kit.probe.controller.flying
        self._leash = kit.behaviour.leash
        self._fighter = Fighter(kit)
        self.awareness.equip(kit)

    def think(self, situation: Situation) -> Buttons:
        if self._home is None and (self._flying or self._body.ground is not None):
            self._home = Home(self._body, situation.tick - 1)
        self.awareness.update(situation, self.wary)
        return self._acts[self.state](situation)

    def stun(self, situation: Situation, by_player: bool) -> None:
        self._enter("hitstun")
        self._until = situation.tick + ticks(self.kit.behaviour.hitstun_time)
        self.reason = (reasons.STUNNED, self.kit.behaviour.hitstun_time)
        self._navigator.reset()
        if by_player:
            self.awareness.startle(situation, self._until)

    def die(self) -> None:
        self._enter("death")
        self.reason = (reasons.DEAD,)
        self._navigator.retire()

    def _enter(self, state: State) -> None:
        self.state, self.wary = state, state in ("alert", "chase", "hitstun")
        self.searching = False
        self._stuck_for, self._best = 0, math.inf
        if not self._navigator.committed:
            self._navigator.reset()

    def _stand(self, tick: int) -> Buttons:
        """Press nothing, once any jump or ride is finished."""
        return self._navigator.steer(self.goal, tick) if self._navigator.committed else NONE

    def _from_home(self, x: float, y: float, tick: int) -> float:
        """How far a point is from home, which for a sentry is the whole of its beat."""
        if self._home is None:
            return 0.0
        home, beat = self._home.spot(tick - 1), self._patrol.beat
        return math.hypot(x - (clamp(x, min(beat), max(beat)) if beat else home.x), y - home.y)

    def _notices(self, situation: Situation) -> bool:
        """Become alert if the player is in view, and within the leash."""
        target = self.awareness.known
        if not self.awareness.sees or target is None:
            return False
        if 0 < self._leash < self._from_home(target.x, target.y, situation.tick):
            return False
        if 0 < self._leash < self._from_home(self._body.x, self._body.y, situation.tick):
            return False
        self._enter("alert")
        self._until = situation.tick + ticks(self.kit.behaviour.alert_time)
        self.reason = (reasons.ALERTED, self.kit.behaviour.alert_time)
        return True

    def _rest(self, tick: int, reason: Reason | None = None) -> Buttons:
        self._enter("idle")
        seconds = self.kit.rng.uniform(*self.kit.behaviour.idle_time)
        self._until = tick + ticks(seconds)
        self.reason = reason or (reasons.IDLING, seconds)
        return NONE

    def _idle(self, situation: Situation) -> Buttons:
        tick = situation.tick
        if self._notices(situation):
            return self._alert(situation)
        steady = (self._flying or self._body.ground is not None) and not self._navigator.committed
        if tick <= self._until or not steady or self._home is None:
            return self._stand(tick)
        if not self._patrol.begin(self.kit, self._home.spot(tick - 1), tick):
            self._until = tick + TICKS_PER_SECOND // 2
            return NONE
        self._enter("patrol")
        return self._stroll(situation)

    def _stroll(self, situation: Situation) -> Buttons:
        if self._notices(situation):
            return self._alert(situation)
        assert self._home is not None
        tick, patrol = situation.tick, self._patrol
        self.reason = patrol.reason
        buttons = patrol.step(self.kit, self._home.spot(tick - 1), tick)
        if buttons is None:
            return self._rest(tick, None if patrol.reason is self.reason else patrol.reason)
        return buttons

    def _alert(self, situation: Situation) -> Buttons:
        if situation.tick < self._until:
            return self._stand(situation.tick)
        self._enter("chase")
        return self._chase(situation)

    def _reel(self, situation: Situation) -> Buttons:
        if situation.tick <= self._until:
            return NONE
        self._enter("chase")
        return self._chase(situation)

    def _chase(self, situation: Situation) -> Buttons:
        tick, body, navigator = situation.tick, self._body, self._navigator
        target = self.awareness.known
        if target is None:
            return self._give_up(situation)
        if self._leash and not navigator.committed:
            away = self._from_home(body.x, body.y, tick)
            if away > self._leash:
                self._give_up(situation)
                self.reason = (reasons.LEASHED, away, self._leash)
                return NONE
        if tick <= self.kit.attack.recovered_at:
            self.reason = self._fighter.busy(tick)
            return self._stand(tick)

        goal = self.goal
        if goal.target is not target:
            if goal.target is None:
                goal.near = self._fighter.standing_distance(target)
            goal.x, goal.y, goal.target, goal.stroll = target.x, target.y, target, False
        if not self.awareness.tracking:
            return self._search(situation)
        self.searching, self._best_at = False, tick
        reach = self._fighter.range
        if target.box[0] - reach < body.x < target.box[2] + reach and not navigator.committed:
            can_act = self._flying or body.ground is not None
            if can_act and (choice := self._fighter.engage(target, situation)):
                self.reason = choice[1]
                return choice[0]
            goal.near = self._fighter.standing_distance(target)
        buttons = navigator.steer(goal, tick)
        self.reason = navigator.reason
        if self.reason[0] == reasons.ARRIVED and tick < self.kit.attack.ready_at:
            self.reason = (reasons.COOLING, self.kit.attack.settings.cooldown)
        return buttons or self._face(target.x)

    def _face(self, x: float) -> Buttons:
        """Turn on the spot to keep the player in its cone."""
        body = self._body
        behind = (x - body.x) * body.facing < -0.5
        if behind and not body.vx and self._navigator.status != "moving":
            return self._fighter.turn()
        return NONE

    def _search(self, situation: Situation) -> Buttons:
        """Finish the way to where the player was, and look about."""
        tick, look_time = situation.tick, ticks(self.kit.behaviour.look_time)
        if not self.searching:
            buttons = self._navigator.steer(self.goal, tick)
            self.reason = self._navigator.reason
            if not self._is_done(tick):
                return buttons
            self.searching, self._until = True, tick + look_time
        gone = self.awareness.sight[0] == reasons.NO_PLAYER
        self.reason = (reasons.PLAYER_GONE,) if gone else (reasons.LOOKING, self.kit.vision.memory)
        if tick >= self._until:
            return self._give_up(situation)
        return self._fighter.turn() if self._until - tick == look_time // 2 else NONE

    def _is_done(self, tick: int) -> bool:
        """Whether it has reached its goal, or plainly never will."""
        navigator = self._navigator
        distance = math.hypot(self.goal.x - self._body.x, self.goal.y - self._body.y)
        if distance < self._best - 0.5 or (navigator.route and navigator.status == "moving"):
            self._best, self._best_at = min(distance, self._best), tick
        self._stuck_for = self._stuck_for + 1 if navigator.status == "stuck" else 0
        hopeless = self._stuck_for > _PATIENCE or tick - self._best_at > _LOST_FOR
        return not navigator.committed and (navigator.status == "arrived" or hopeless)

    def _give_up(self, situation: Situation) -> Buttons:
        self.awareness.forget()
        self._enter("return")
        return self._stand(situation.tick)

    def _go_home(self, situation: Situation) -> Buttons:
        if self._notices(situation):
            return self._alert(situation)
        tick, goal = situation.tick, self.goal
        if self._home is None:
            return self._rest(tick)
        goal.home = self._home.spot(tick - 1)
        goal.x, goal.y, goal.target, goal.stroll = goal.home.x, goal.home.y, None, True
        goal.near = goal.queue = 0.0
        buttons = self._navigator.steer(goal, tick)
        self.reason = self._navigator.reason
        if not self._is_done(tick):
            return buttons
        if self._navigator.status == "arrived":
            return self._rest(tick)
        self._home, self._patrol.beat = None, None
        return self._rest(tick, (reasons.ADOPTED,))
