"""Between a game's pixels and the level's tiles, and the checking of what a game passes."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, TypeGuard

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.physics.geometry import bounds
from platformer.units import Box, Point

FilePath = str | PathLike[str]

_FASTEST: Final = 200  # tiles a second
_LARGEST: Final = 1e100  # so that no sum or product of arguments overflows


def refusal(name: str, wanted: str, given: object) -> BadInput:
    """`name` is the argument's."""
    shown = repr(given)
    shown = shown if len(shown) <= 60 else f"this {type(given).__name__}"
    return BadInput(Problem("", f"{name} must be {wanted}, not {shown}"))


def _is_real(given: object) -> TypeGuard[float]:
    return isinstance(given, (float, int, Real))  # the first two are much quicker to test for


def number(name: str, given: object, least: float = -math.inf) -> float:
    if _is_real(given) and max(least, -_LARGEST) <= given <= _LARGEST:
        return float(given)
    raise refusal(
        name, "a finite number" if least == -math.inf else f"a number from {least:g}", given
    )


def whole_number(name: str, given: object) -> int:
    if isinstance(given, Integral) or (isinstance(given, float) and given.is_integer()):
        return int(given)
    raise refusal(name, "a whole number", given)


def damage_of(given: object) -> int:
    if (damage := whole_number("damage", given)) < 0:
        raise refusal("damage", "0 or more", given)
    return damage


def facing_of(given: object) -> Literal[-1, 1]:
    if not _is_real(given) or given not in (-1, 1):
        raise refusal("facing", "1 for right or -1 for left", given)
    return 1 if given == 1 else -1


def numbers(name: str, given: Any, count: int, wanted: str) -> list[float]:
    """From a tuple, a list, or a vector of any library."""
    try:
        if not isinstance(given, str | bytes) and len(given) == count:
            return [number(name, given[index]) for index in range(count)]
    except (TypeError, LookupError, BadInput):
        pass
    raise refusal(name, wanted, given)


def pair(name: str, given: object) -> Point:
    match given:  # the usual case, which is many times quicker
        case (float() | int() as x, float() | int() as y) if abs(x) + abs(y) <= _LARGEST:
            return float(x), float(y)
    first, second = numbers(name, given, 2, "two finite numbers, (x, y)")
    return first, second


def listed(name: str, given: object) -> list[object]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return list(given)
    raise refusal(name, "a list", given)


def path_of(name: str, given: object) -> Path:
    if isinstance(given, str | PathLike) and "\0" not in str(given):
        return Path(given)
    raise refusal(name, "a name or a path", given)


class PixelGrid(NamedTuple):
    tile_size: float
    origin: Point = (0, 0)  # the pixel of the level's bottom-left corner
    y_down: bool = False

    def pixels(self, x: float, y: float) -> Point:
        across, up = self.vector(x, y)
        return self.origin[0] + across, self.origin[1] + up

    def tiles(self, x: float, y: float) -> Point:
        return self.vector_in_tiles(x - self.origin[0], y - self.origin[1])

    def vector(self, x: float, y: float) -> Point:
        """A speed or a step, in pixels."""
        return x * self.tile_size, (0.0 - y if self.y_down else y) * self.tile_size

    def vector_in_tiles(self, x: float, y: float) -> Point:
        return x / self.tile_size, (0.0 - y if self.y_down else y) / self.tile_size

    def box(self, name: str, sides: object) -> Box:
        """An argument of four sides, checked, in tiles. Its top and bottom may be either way up."""
        left, bottom, right, top = numbers(name, sides, 4, "(left, bottom, right, top)")
        return bounds([self.tiles(left, bottom), self.tiles(right, top)])

    def velocity(self, name: str, given: object) -> Point:
        """An argument, checked, in tiles a second."""
        velocity = self.vector_in_tiles(*pair(name, given))
        if max(map(abs, velocity)) > _FASTEST:
            raise refusal(name, f"under {_FASTEST} tiles a second", given)
        return velocity

    def size(self, width: float, height: float) -> Point:
        return width * self.tile_size, height * self.tile_size

    def position(self, name: str, given: object) -> Point:
        """An argument, checked, in tiles."""
        try:
            x, y = self.tiles(*pair(name, given))
        except BadInput:
            raise BadInput(Problem(name, f"{given!r:.60} is not a position, (x, y)")) from None
        if max(abs(x), abs(y)) > limits.COORDINATE:
            raise BadInput(Problem(name, f"{given} is not a position anywhere near the level"))
        return x, y


def checked_tile_size(given: object) -> float:
    if not (_is_real(given) and 1 / _LARGEST <= given <= _LARGEST):
        raise refusal("tile_size", "a positive number of pixels", given)
    return float(given)
