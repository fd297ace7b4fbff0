"""Every gamepad, whenever it is plugged in, as presses and releases of named keys."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

import pyglet

from platformer.look.bindings import GAMEPAD

_PUSHED: Final = 0.45  # of a stick's or trigger's travel
_LET_GO: Final = 0.3  # less, so that one that rests near the mark does not chatter


class Gamepads:
    """The `on_` methods are pyglet's events."""

    def __init__(self, press: Callable[[str], None], release: Callable[[str], None]) -> None:
        self._press, self._release = press, release
        self._down: set[tuple[object, str, str]] = set()  # gamepad, part and button
        self._manager: object = None

    def listen(self) -> None:
        with suppress(Exception):  # no input devices, or none that may be read: each system differs
            self._manager = manager = pyglet.input.ControllerManager()
            manager.push_handlers(self)
            for gamepad in manager.get_controllers():
                self.on_connect(gamepad)

    def on_connect(self, gamepad: Any) -> None:
        with suppress(OSError, pyglet.input.DeviceException):
            gamepad.open()
            gamepad.push_handlers(self)

    def on_disconnect(self, gamepad: object) -> None:
        for owner, part, button in list(self._down):
            if owner is gamepad:
                self._set(gamepad, part, button, 0)

    def on_button_press(self, gamepad: object, button: str) -> None:
        self._set(gamepad, "button", button, 1)

    def on_button_release(self, gamepad: object, button: str) -> None:
        self._set(gamepad, "button", button, 0)

    def on_trigger_motion(self, gamepad: object, trigger: str, value: float) -> None:
        self._set(gamepad, "trigger", trigger, value)

    def on_dpad_motion(self, gamepad: object, vector: tuple[float, float]) -> None:
        self._steer(gamepad, "dpad", *vector)

    def on_stick_motion(self, gamepad: object, stick: str, vector: tuple[float, float]) -> None:
        if stick == "leftstick":
            x, y = vector
            self._steer(gamepad, stick, x, y * 0.6)  # so that running does not drop through floors

    def _steer(self, gamepad: object, part: str, x: float, y: float) -> None:
        for button, amount in (("left", -x), ("right", x), ("down", -y), ("up", y)):
            self._set(gamepad, part, button, amount)

    def _set(self, gamepad: object, part: str, button: str, amount: float) -> None:
        if button not in GAMEPAD:
            return
        was_down = self._is_down(button)
        if amount >= _PUSHED:
            self._down.add((gamepad, part, button))
        elif amount < _LET_GO:
            self._down.discard((gamepad, part, button))
        if self._is_down(button) != was_down:
            (self._release if was_down else self._press)(GAMEPAD[button])

    def _is_down(self, button: str) -> bool:
        return any(held == button for _, _, held in self._down)
