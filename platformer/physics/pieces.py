"""What terrain is made of: convex pieces, and what each kind does to bodies and to rays."""

from typing import Final, Literal, NamedTuple

from platformer.units import Point

Kind = Literal["solid", "one_way", "spikes", "ladder", "spring"]

SPIKE_HEIGHT: Final = 0.5  # tiles: how much of its cell a grid's spikes fill
SPRING_HEIGHT: Final = 8.0  # tiles that a spring throws a body, unless the level says otherwise
LEVEL_EDGE: Final = "the level's edge"  # the id of the wall at either end


class Material(NamedTuple):
    symbol: str  # in a grid
    solid: bool = False  # stops bodies from every side, and sight, blows and shots
    floor: bool = False  # can be stood on
    hurts: bool = False
    climbable: bool = False
    springy: bool = False
    fills_cell: bool = True  # if not, world/ground/building.py gives it its shape


MATERIALS: Final[dict[Kind, Material]] = {
    "solid": Material("#", solid=True, floor=True),
    "one_way": Material("=", floor=True, fills_cell=False),
    "spikes": Material("^", hurts=True, fills_cell=False),
    "ladder": Material("H", climbable=True),
    "spring": Material("S", solid=True, floor=True, springy=True),
}


class Piece(NamedTuple):
    """A convex polygon, anticlockwise, or a line of two points."""

    points: tuple[Point, ...]
    kind: Kind
    id: str = ""  # of the door or block that it is. Plain terrain has none.
    crumbles_after: int | None = None  # ticks from the first step on it
    pointing: tuple[int, int] = (0, 1)  # of spikes: away from what they are fixed to
