"""The kinds of terrain. Each says for itself what it does to bodies and to rays."""

from typing import Final, Literal, NamedTuple

Kind = Literal["solid", "one_way", "spikes", "ladder", "spring"]

SPIKE_HEIGHT: Final = 0.5  # tiles: how much of its cell a grid's spikes fill
SPRING_HEIGHT: Final = 8.0  # tiles that a spring throws a body, unless the level says otherwise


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
