"""An action that a plug-in has declared."""

from typing import Any

from platformer.brain.rules.verbs import ACTIONS, Action
from platformer.brain.view import View
from platformer.character.buttons import Buttons
from platformer.state import Memory


class Plugged(Action):
    """It holds the plug-in's name and not its function, so that it can be saved."""

    resumes = True

    def __init__(self, view: View, name: str, settings: dict[str, Any]) -> None:
        super().__init__(view, settings)
        self._name, self._settings = name, settings
        self._memory = Memory()

    def tick(self) -> Buttons | None:
        if self.view.navigator.committed:  # the state before left a jump to finish
            return self.view.steer()
        plugin = ACTIONS[self._name].plugin
        assert plugin is not None
        return plugin(self.view, self._settings, self._memory.contents)
