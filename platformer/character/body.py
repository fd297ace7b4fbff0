"""All that the controller changes. It is small, so that a rehearsal can copy it."""

from typing import Protocol

from platformer.physics.obstacles import Face


class Body:
    __slots__ = (
        "buffer",
        "carry_x",
        "carry_y",
        "coyote",
        "dropped",
        "facing",
        "ground",
        "hang",
        "jump_held",
        "rising",
        "vx",
        "vy",
        "x",
        "y",
    )

    def __init__(self, x: float, y: float, facing: int = 1) -> None:
        self.x, self.y = x, y  # the middle of the feet
        self.vx = self.vy = 0.0  # its own speed, in tiles a second
        self.carry_x = self.carry_y = 0.0  # the speed of the platform that it is on, or just left
        self.facing = facing
        self.ground: Face | None = None
        self.jump_held = False
        self.rising = False  # in a jump that letting go of Jump would cut short
        self.dropped = False  # this press of Down has been used
        self.coyote = self.buffer = self.hang = 0  # ticks left of each

    def copy(self) -> "Body":
        twin = Body(self.x, self.y, self.facing)
        twin.vx, twin.vy, twin.ground = self.vx, self.vy, self.ground
        twin.carry_x, twin.carry_y = self.carry_x, self.carry_y
        twin.jump_held, twin.rising, twin.dropped = self.jump_held, self.rising, self.dropped
        twin.coyote, twin.buffer, twin.hang = self.coyote, self.buffer, self.hang
        return twin

    def throw(self, vx: float, vy: float) -> None:
        """Knock it off its feet."""
        self.vx, self.vy = vx, vy
        self.ground = None
        self.rising = False
        self.coyote = self.buffer = self.hang = 0


class BodyView(Protocol):
    """A body as sensors, navigators and brains know it: the type checker refuses any write."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def vx(self) -> float: ...
    @property
    def vy(self) -> float: ...
    @property
    def facing(self) -> int: ...
    @property
    def ground(self) -> Face | None: ...
    @property
    def jump_held(self) -> bool: ...
    def copy(self) -> Body: ...
