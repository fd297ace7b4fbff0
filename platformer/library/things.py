"""The shape of whatever a game calls a wall: a sprite, a rectangle, or a list of corners."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, Protocol

from platformer.content.errors import BadInput
from platformer.library.pixels import listed, number, pair, refusal
from platformer.physics.geometry import corners
from platformer.units import Box, Point

_WANTED: Final = "a sprite, something with left, right, top and bottom, or a list of corners"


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
        raise refusal(name, f"{_WANTED} that are finite numbers", thing)
    return outline


def box_of(name: str, thing: Any) -> Box | None:
    """None if it does not have the four sides."""
    sides = ("left", "bottom", "right", "top")
    if not all(hasattr(thing, side) for side in sides):
        return None
    left, bottom, right, top = (number(f"{name}: {side}", getattr(thing, side)) for side in sides)
    return left, bottom, right, top
