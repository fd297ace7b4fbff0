"""Actions that stay on the spot."""

from platformer import reasons
from platformer.brain.actions.base import OVERHEAD, Action, PatientAction
from platformer.brain.rules.forms import Radius, Seconds
from platformer.brain.rules.verbs import action
from platformer.brain.view import View
from platformer.character.buttons import NONE, Buttons
from platformer.units import TICKS_PER_SECOND, ticks


@action("wait", ends=False)
class Wait(Action):
    """Presses nothing. It is never done, unless it is given seconds: `{wait: 0.5}`."""

    resumes = True

    def __init__(self, view: View, seconds: Seconds = 0.0) -> None:
        super().__init__(view)
        self._until = view.tick + ticks(seconds) if seconds else None

    def tick(self) -> Buttons | None:
        if self._until is not None and self.view.tick >= self._until:
            return None
        self.view.reason = (reasons.WAITING,)
        return self.view.stand()

    def ends_at(self) -> int | None:
        return self._until


@action("face", noun="turn")
class FaceTarget(PatientAction):
    """Turns towards its target. Done while it faces it, or has none."""

    needs_target = True

    def press(self) -> Buttons | None:
        view, target = self.view, self.view.target
        if target is None:
            view.outcome = (reasons.NO_TARGET,)
            return None
        view.reason = view.outcome = (reasons.FACING, view.awareness.who)
        return view.fighter.turn() if view.ahead(target.x) < -OVERHEAD else None


@action("look", noun="search")
class Look(Action):
    """Looks one way and then the other. Done after `behaviour.look_time`."""

    resumes = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._length = ticks(view.settings.behaviour.look_time)
        self._until = view.tick + self._length

    def tick(self) -> Buttons | None:
        view, left = self.view, self._until - self.view.tick
        view.searching = left > 0
        view.reason = reasons.GLANCING, view.settings.behaviour.look_time
        if left <= 0:
            return None
        if view.navigator.committed:
            return view.steer()
        return view.fighter.turn() if left == self._length // 2 else NONE

    def leave(self) -> None:
        self.view.searching = False

    def ends_at(self) -> int:
        return self._until


@action("shout")
class Shout(Action):
    """Tells allies within so many tiles where its target is. Done at once."""

    needs_target = resumes = True

    def __init__(self, view: View, radius: Radius = 10.0) -> None:
        super().__init__(view)
        self._radius, self._has_shouted = radius, False

    def tick(self) -> None:
        self.view.outcome = reasons.SHOUTING, self._radius
        if not self._has_shouted:
            self._has_shouted = True
            self.view.shout(self._radius)


@action("rest", noun="wait")
class Rest(Action):
    """Waits for a time from `behaviour.idle_time`. Done when it then has somewhere to patrol."""

    resumes = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        seconds = view.rng.uniform(*view.settings.behaviour.idle_time)
        self._until = view.tick + ticks(seconds)
        self._is_over = self._is_hemmed_in = False
        view.reason = view.outcome or (reasons.IDLING, seconds)

    def tick(self) -> Buttons | None:
        view, tick = self.view, self.view.tick
        if self._is_over:
            return None
        is_ready = tick > self._until and view.can_stop and not view.navigator.committed
        if not is_ready or (home := view.home) is None:
            return view.stand()
        self._is_over = view.patrol.begin(view.navigator, view.settings.behaviour, home, tick)
        self._until = tick + TICKS_PER_SECOND // 2
        self._is_hemmed_in = not self._is_over
        return None if self._is_over else NONE

    def ends_at(self) -> int | None:
        return None if self._is_hemmed_in else self._until + 1


@action("notice", noun="pause")
class Notice(Action):
    """Stands, having noticed its target. Done after `behaviour.alert_time`."""

    resumes = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        seconds = view.settings.behaviour.alert_time
        self._until = view.tick + ticks(seconds)
        view.reason = reasons.ALERTED, seconds, view.awareness.who

    def tick(self) -> Buttons | None:
        return self.view.stand() if self.view.tick < self._until else None

    def ends_at(self) -> int:
        return self._until


@action("reel", noun="stun")
class Reel(Action):
    """Presses nothing. Done when the stun of a blow is over."""

    def tick(self) -> Buttons | None:
        return NONE if self.view.tick <= self.view.me.stunned_until else None

    def ends_at(self) -> int:
        return self.view.me.stunned_until + 1


@action("give_up", noun="pause")
class GiveUp(Action):
    """Forgets its target, which takes a tick."""

    resumes = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        view.awareness.forget()
        view.reason = view.outcome or view.reason
        self._has_paused = False

    def tick(self) -> Buttons | None:
        if self._has_paused:
            return None
        self._has_paused = True
        return self.view.stand()
