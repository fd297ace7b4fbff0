"""Turns frames that come at any rate, and keys that move at any moment, into whole ticks."""

from collections import deque
from typing import Final

from platformer.character import buttons
from platformer.character.buttons import Buttons
from platformer.units import TICK

BUTTON_OF: Final = {
    "left": buttons.LEFT,
    "right": buttons.RIGHT,
    "jump": buttons.JUMP,
    "attack": buttons.ATTACK,
    "up": buttons.UP,
    "down": buttons.DOWN,
    "dash": buttons.DASH,
    "walk": buttons.WALK,
    **{f"attack_{number}": bit for number, bit in enumerate(buttons.ATTACKS[1:], 2)},
}
SPEEDS: Final = (1, 1 / 2, 1 / 4, 1 / 10)

_MOST_TICKS: Final = 6  # for one frame; after a stall, time is dropped and not caught up
_MOST_CHANGES: Final = 4  # presses and releases of one button that may wait for their ticks


class Pacer:
    def __init__(self) -> None:
        self.speed: float = 1
        self.blend = 1.0  # how much of the next tick's time has passed

    def ticks_due(self, seconds: float) -> int:
        due, self.blend = divmod(self.blend + seconds * self.speed / TICK, 1)
        return min(int(due), _MOST_TICKS)

    def slow_down(self) -> None:
        """Go to the next slower speed, and from the slowest back to full."""
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]


class ButtonLatch:
    """Gives each press and each release at least one tick, however quickly they came."""

    def __init__(self) -> None:
        self._held = buttons.NONE
        self._changes = {button: deque[bool]() for button in BUTTON_OF.values()}

    def set(self, button: Buttons, down: bool) -> None:
        changes = self._changes[button]
        if down != (changes[-1] if changes else bool(self._held & button)):
            if len(changes) < _MOST_CHANGES:
                changes.append(down)
            else:
                changes.pop()  # they alternate, so this leaves the same final state

    def release_all(self) -> None:
        self._held = buttons.NONE
        for changes in self._changes.values():
            changes.clear()

    def take(self) -> Buttons:
        """The buttons for the next tick."""
        for button, changes in self._changes.items():
            if changes:
                self._held = self._held | button if changes.popleft() else self._held & ~button
        return self._held
