"""Working through a state's `do`."""

from platformer import reasons
from platformer.brain.actions.base import Action, NoAction
from platformer.brain.machine import State
from platformer.brain.rules.forms import Hindrance
from platformer.brain.rules.rule import ActionStep, EffectStep, Step
from platformer.brain.view import View
from platformer.character.buttons import Buttons
from platformer.units import TICK


class StepRunner:
    """A state's steps in turn. Each begins in the tick that finds the one before it done."""

    __slots__ = ("_index", "_is_due", "_must_settle", "_queued_at", "_view", "action", "state")

    def __init__(self, view: View, state: State) -> None:
        self._view, self.state, self._index = view, state, 0
        self._is_due = False  # the present step is an effect that it has yet to queue
        self._queued_at = -1  # the last tick in which it queued an effect
        self._must_settle = False  # whether the next action must wait for one queued in that tick
        self.action: Action = self._begin()

    def _begin(self) -> Action:
        view, step = self._view, self.state.steps[self._index]
        self._is_due = isinstance(step, EffectStep)
        if isinstance(step, EffectStep):
            return NoAction(view)
        try:
            if step.condition and not step.condition.holds(view):
                raise Hindrance(step.condition.failure(view))
            values = {parameter: read(view) for parameter, read in step.values.items()}
            action: Action = step.kind.run(view, **values)
        except Hindrance as why:
            view.outcome = reasons.PASSED_OVER, step.name, str(why)
            return NoAction(view)
        view.outcome = None
        return action

    def resume(self) -> None:
        """Go on after a stun, from the same place in the list."""
        if not self.action.resumes:
            self.action = self._begin()

    def carry_over(self, state: State) -> None:
        """Take the edited state. It keeps its place if the verbs are the same."""
        before, self.state = self.state.steps, state
        if [it.name for it in before] != [it.name for it in state.steps]:
            self._index = 0
        elif _setting_of(before[self._index]) == _setting_of(state.steps[self._index]):
            return
        self.action.leave()
        self.action = self._begin()

    def go_on(self) -> Buttons | None:
        """The present action is done. Gives the next one's buttons, or None after the last step."""
        view, steps = self._view, self.state.steps
        buttons: Buttons | None = None
        while buttons is None:
            if self._is_due:
                self._queue(steps[self._index])
            following = steps[self._index + 1] if self._index + 1 < len(steps) else None
            if self._queued_at == view.tick and self._waits_for_effects(following):
                return view.stand()
            if following is None:
                break
            self.action.leave()
            if not view.navigator.committed:
                view.navigator.reset()
            self._index += 1
            self.action = self._begin()
            buttons = self.action.tick()
        return buttons

    def _queue(self, step: Step) -> None:
        assert isinstance(step, EffectStep)
        view = self._view
        view.queue(step.rule)
        settles = any(it.kind.settles for it in step.rule.effects)
        self._must_settle = settles or (self._must_settle and self._queued_at == view.tick)
        self._is_due, self._queued_at, view.reason = False, view.tick, (reasons.DOING, step.name)

    def _waits_for_effects(self, following: Step | None) -> bool:
        """Effects are done at the end of the tick, and a step that depends on them must wait."""
        if isinstance(following, ActionStep):
            return self._must_settle or following.is_computed
        return following is None

    def progress(self, is_done: bool) -> str:
        """`done` in plain words: "its wait ended", "in 1.2 s" or "when its chase ends"."""
        steps, last = self.state.steps, self.state.steps[-1]
        until = self.action.ends_at() if self._index == len(steps) - 1 else None
        if until is not None and not is_done:
            return f"in {max(until - self._view.tick, 0) * TICK:.1f} s"
        if isinstance(last, EffectStep):
            return "its steps are done" if is_done else "when its steps are done"
        noun = last.kind.noun or last.name
        return f"its {noun} ended" if is_done else f"when its {noun} ends"


def _setting_of(step: Step) -> object:
    return step.written if isinstance(step, ActionStep) else None
