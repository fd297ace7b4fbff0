"""What goes into the library's world and what comes out of it. Lengths are pixels."""

from dataclasses import dataclass, field
from enum import IntFlag
from typing import NamedTuple, Self

from platformer.character import buttons
from platformer.units import Point

Colour = tuple[int, int, int, int]


class Buttons(IntFlag):
    """What is held during a tick. Combine them with `|`."""

    NONE = buttons.NONE
    LEFT = buttons.LEFT
    RIGHT = buttons.RIGHT
    JUMP = buttons.JUMP
    ATTACK = buttons.ATTACK
    DOWN = buttons.DOWN
    WALK = buttons.WALK
    UP = buttons.UP
    DASH = buttons.DASH
    ATTACK_2 = buttons.ATTACKS[1]
    ATTACK_3 = buttons.ATTACKS[2]
    ATTACK_4 = buttons.ATTACKS[3]
    ATTACK_5 = buttons.ATTACKS[4]
    ATTACK_6 = buttons.ATTACKS[5]
    ATTACK_7 = buttons.ATTACKS[6]
    ATTACK_8 = buttons.ATTACKS[7]


@dataclass(frozen=True)
class Event:
    """Something that happened in a tick, such as "jumped", "hit", "died" or "won"."""

    type: str
    actor: str  # the id of the character that it happened to
    position: Point
    by: str | None  # for "hit" and "died": an id, or "spikes", "pit" or "crushed"
    damage: int | None = None  # for "hit"
    direction: int | None = None  # for "hit" and "parried": -1 if the blow went left, else 1
    attack: str | None = None  # its name
    state: str | None = None  # for "entered"
    item: str | None = None  # for "took"
    text: str | None = None  # for "said"


class Readings(NamedTuple):
    """What a character's sensors find now."""

    gap: bool  # it stands, and its next step forwards would land on nothing or on spikes
    wall: bool  # just ahead
    ledge: bool  # there is an edge near by, to drop from or to jump on to
    sees: bool  # an opponent


class Item(NamedTuple):
    name: str
    center: Point


@dataclass(frozen=True)
class Platform:
    """A moving platform, as it is now."""

    center: Point
    size: Point
    angle: float  # degrees clockwise, as for an arcade sprite
    smooth_center: Point = field(default=(0, 0), compare=False)  # for drawing after `update`


class Shot(tuple[float, float]):
    """A projectile in flight. It is also the pair (x, y) of its centre."""

    id: int  # the same for as long as it flies
    owner: str
    velocity: Point  # pixels a second
    smooth_position: Point  # for drawing after `update`

    def __new__(
        cls, position: Point, id: int = 0, owner: str = "", velocity: Point = (0, 0)
    ) -> Self:
        shot = super().__new__(cls, position)
        shot.id, shot.owner, shot.velocity, shot.smooth_position = id, owner, velocity, position
        return shot

    @property
    def position(self) -> Point:
        return self[0], self[1]


@dataclass(frozen=True)
class Route:
    """True if the body gets there."""

    points: tuple[Point, ...]  # of its feet, as far as it gets
    seconds: float
    reason: str | None  # why it does not

    def __bool__(self) -> bool:
        return self.reason is None


class Line(NamedTuple):
    points: tuple[Point, ...]  # two or more
    color: Colour  # red, green, blue and alpha, from 0 to 255
    width: float


class Polygon(NamedTuple):
    points: tuple[Point, ...]  # three or more, to be filled
    color: Colour


class Label(NamedTuple):
    text: str
    position: Point  # the middle of its lower edge
    color: Colour


@dataclass(frozen=True)
class Overlay:
    """Draw the polygons, then the lines, then the labels."""

    polygons: list[Polygon] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
