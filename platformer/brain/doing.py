"""Working through a state's `do`."""

from platformer.brain.machine import State
from platformer.brain.registry import Action
from platformer.brain.view import View
from platformer.character.buttons import Buttons


class Doing:
    """A state's actions in turn. Each begins in the tick that finds the one before it done."""

    __slots__ = ("_index", "_view", "action", "state")

    def __init__(self, view: View, state: State) -> None:
        self._view, self.state, self._index = view, state, 0
        self.action: Action = self._begin()

    def _begin(self) -> Action:
        step = self.state.steps[self._index]
        action = step.kind.make(self._view, step.setting)
        self._view.outcome = None
        return action

    def resume(self) -> None:
        """Go on after a stun, from the same place in the list."""
        if not self.action.resumes:
            self.action = self._begin()

    def tick(self) -> Buttons | None:
        """The buttons for this tick, or None while the last action is done."""
        buttons = self.action.tick()
        while buttons is None and self._index + 1 < len(self.state.steps):
            self.action.leave()
            if not self._view.navigator.committed:
                self._view.navigator.reset()
            self._index += 1
            self.action = self._begin()
            buttons = self.action.tick()
        return buttons
