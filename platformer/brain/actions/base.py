"""What every action has in common, and the two that no file names."""

from typing import Any, Final

from platformer.brain.rules.verbs import ACTIONS
from platformer.brain.view import View
from platformer.character.buttons import Buttons
from platformer.state import Memory

OVERHEAD: Final = 0.05  # tiles; a target this near its middle is on neither side


class Action:
    """What a state does. One is made each time that the state is entered."""

    travels = False  # `view.goal` is where it is going
    queues = False  # it takes a place among those who chase the same target
    needs_target = False  # if it has none, an opponent that it has only heard will do
    resumes = False  # after a stun it goes on from where it was, and is not begun again

    __slots__ = ("view",)

    def __init__(self, view: View) -> None:
        self.view = view
        if self.needs_target:
            view.awareness.make_do_with_noise()

    def tick(self) -> Buttons | None:
        """The buttons for this tick, or None while it is done."""
        raise NotImplementedError

    def leave(self) -> None:
        """The state is over, the next action of its list begins, or a stun interrupts it."""

    def ends_at(self) -> int | None:
        """The tick in which it will be done, if it knows."""
        return None


class PatientAction(Action):
    """An action that lets the navigator finish any jump or ride, which its buttons would spoil."""

    def tick(self) -> Buttons | None:
        return self.view.steer() if self.view.navigator.committed else self.press()

    def press(self) -> Buttons | None:
        """As `tick`, while no such move is under way."""
        raise NotImplementedError


class NoAction(Action):
    """Stands for an effect, or for an action that is passed over."""

    resumes = True

    def tick(self) -> None:
        return None


class Plugged(PatientAction):
    """A plug-in's action. It holds the name and not the function, so that it can be saved."""

    resumes = True

    def __init__(self, view: View, name: str, settings: dict[str, Any]) -> None:
        super().__init__(view)
        self._name, self._settings = name, settings
        self._memory = Memory()

    def press(self) -> Buttons | None:
        plugin = ACTIONS[self._name].plugin
        assert plugin is not None
        return plugin(self.view, self._settings, self._memory.contents)
