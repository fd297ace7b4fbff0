"""What a game passes: it is checked, and its pixels are turned into the level's tiles."""

import math
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, Protocol, TypeGuard

from platformer.character.buttons import ALL_BUTTONS
from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.physics.geometry import bounds, corners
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


def buttons_of(given: object) -> int:
    if not isinstance(given, int | Integral):
        raise refusal("buttons", "Buttons, such as Buttons.LEFT | Buttons.JUMP", given)
    return int(given) & ALL_BUTTONS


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


class HitBox(Protocol):
    def get_adjusted_points(self) -> Sequence[Sequence[float]]: ...


class Sprite(Protocol):
    """All that is asked of an arcade sprite."""

    @property
    def hit_box(self) -> HitBox: ...


class Rectangle(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class HasRectangle(Protocol):
    """A pygame sprite."""

    @property
    def rect(self) -> Rectangle | None: ...


Thing = Sprite | Rectangle | HasRectangle | Sequence[Point]
Things = Iterable[Thing]


def outline_of(name: str, thing: Any) -> list[Point]:
    """Its corners in pixels, as it is now. `name` is the argument that it came in."""
    if hasattr(getattr(thing, "hit_box", None), "get_adjusted_points"):
        points = thing.hit_box.get_adjusted_points()
    elif box := box_of(name, thing) or box_of(name, getattr(thing, "rect", None)):
        points = corners(box)
    else:
        points = thing
    try:
        outline = [pair(name, point) for point in listed(name, points)]
    except BadInput:
        outline = []
    if not outline:
        wanted = "a sprite, something with left, right, top and bottom, or a list of corners"
        raise refusal(name, f"{wanted} that are finite numbers", thing)
    return outline


def box_of(name: str, thing: Any) -> Box | None:
    """None if it does not have the four sides."""
    sides = ("left", "bottom", "right", "top")
    if not all(hasattr(thing, side) for side in sides):
        return None
    left, bottom, right, top = (number(f"{name}: {side}", getattr(thing, side)) for side in sides)
    return left, bottom, right, top
