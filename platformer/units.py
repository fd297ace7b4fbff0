"""Lengths are tiles, times are seconds and angles are degrees. x grows right and y grows up."""

from typing import Final

TICKS_PER_SECOND: Final = 60
TICK: Final = 1 / TICKS_PER_SECOND  # seconds

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top


def ticks(seconds: float) -> int:
    """The nearest whole number of ticks."""
    return round(seconds * TICKS_PER_SECOND)


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
