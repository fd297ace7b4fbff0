"""A wheel sends whole notches, and a trackpad sends many fractions of one."""

from typing import Final

_ROUNDING: Final = 1e-6  # ten tenths must make a notch


class Notches:
    """Adds fractions up, for whatever moves a step at a time."""

    def __init__(self) -> None:
        self._part = 0.0

    def whole(self, amount: float) -> int:
        """The notches that this much more scrolling completes; negative for downwards."""
        if amount * self._part < 0:
            self._part = 0.0  # turning back answers at once
        self._part += amount
        notches = int(self._part * (1 + _ROUNDING))
        self._part -= notches
        return notches
