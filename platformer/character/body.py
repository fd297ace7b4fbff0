"""A body, which is all that the controller changes, and the outcomes that a step reports."""

from typing import Final, NamedTuple, Protocol

from platformer.physics.obstacles import Face

# The modes of a body.
GROUND: Final = "ground"
AIR: Final = "air"
WALL: Final = "wall"  # sliding down one
LADDER: Final = "ladder"
DASHING: Final = "dash"
CLING: Final = "cling"  # to a wall or a ceiling
FLIGHT: Final = "flight"
RECOIL: Final = "recoil"  # thrown by spikes

# The outcomes of a step, as bits.
JUMPED: Final = 1  # off the ground or a ladder
LANDED: Final = 2
SPIKED: Final = 4
CRUSHED: Final = 8
FELL: Final = 16
DASHED: Final = 32
AIR_JUMPED: Final = 64
WALL_JUMPED: Final = 128
BOUNCED: Final = 256  # on a spring

HARMED: Final = SPIKED | CRUSHED | FELL

# The event that is reported for each outcome that does no harm.
EVENTS: Final = {
    JUMPED: "jumped",
    AIR_JUMPED: "air_jumped",
    WALL_JUMPED: "wall_jumped",
    DASHED: "dashed",
    LANDED: "landed",
    BOUNCED: "bounced",
}


class Hold(NamedTuple):
    """The surface that a crawler is on."""

    normal_x: float
    normal_y: float
    way: int  # where its head points: 1 is clockwise round a block


class Body:
    """It is small, so that a rehearsal can copy it."""

    __slots__ = (
        "air_jumps_used", "buffer", "carry_x", "carry_y", "coyote", "dash_cooldown", "dash_used",
        "dropped", "facing", "ground", "hang", "held", "hold", "jump_held", "left_ladder", "limp",
        "recoil_end", "recoil_way", "rising", "slipping", "special", "timer", "vx", "vy",
        "wall_grace", "wall_side", "x", "y",
    )  # fmt: skip

    def __init__(self, x: float, y: float, facing: int = 1) -> None:
        self.x, self.y = x, y  # the middle of the feet
        self.vx = self.vy = 0.0  # its own speed, in tiles a second
        self.carry_x = self.carry_y = 0.0  # the speed of the platform that it is on, or just left
        self.facing = facing
        self.ground: Face | None = None
        self.special = ""  # its mode, when that is not plain ground or air
        self.timer = 0  # ticks left of a dash or a recoil
        self.limp = False  # dead: spikes and springs leave it lying
        self.held = 0  # the buttons of the last tick, to tell a new press from a held one
        self.jump_held = False
        self.rising = False  # in a jump that letting go of Jump would cut short
        self.dropped = False  # this press of Down has been used
        self.coyote = self.buffer = self.hang = 0  # ticks left of each
        self.air_jumps_used = 0
        self.dash_used = False  # it has made its one dash in the air
        self.dash_cooldown = 0  # ticks
        self.wall_side = 0  # of the last wall that it touched: -1 for the left, 1 for the right
        self.wall_grace = 0  # ticks left in which to jump off that wall
        self.left_ladder = False  # if so, an Up that is still held does not take hold again
        self.recoil_way = self.recoil_end = 0.0  # a recoil's direction, and the x where it is clear
        self.hold: Hold | None = None
        self.slipping = False  # it has lost its hold, and takes no other until it lands

    @property
    def mode(self) -> str:
        if self.ground is None:
            return self.special or AIR
        return GROUND if self.special == CLING else self.special or GROUND

    @property
    def onward(self) -> int:
        """1 if Right takes it forwards, and -1 if Left does. On a ceiling that is not `facing`."""
        return self.facing if self.hold is None else self.hold.way

    def copy(self) -> "Body":
        twin = Body.__new__(Body)  # `__init__` would double the cost
        twin.x, twin.y, twin.facing = self.x, self.y, self.facing
        twin.vx, twin.vy, twin.ground = self.vx, self.vy, self.ground
        twin.carry_x, twin.carry_y = self.carry_x, self.carry_y
        twin.special, twin.timer, twin.limp = self.special, self.timer, self.limp
        twin.held, twin.left_ladder = self.held, self.left_ladder
        twin.jump_held, twin.rising, twin.dropped = self.jump_held, self.rising, self.dropped
        twin.coyote, twin.buffer, twin.hang = self.coyote, self.buffer, self.hang
        twin.air_jumps_used = self.air_jumps_used
        twin.dash_used, twin.dash_cooldown = self.dash_used, self.dash_cooldown
        twin.wall_side, twin.wall_grace = self.wall_side, self.wall_grace
        twin.recoil_way, twin.recoil_end = self.recoil_way, self.recoil_end
        twin.hold, twin.slipping = self.hold, self.slipping
        return twin

    def key(self) -> tuple[object, ...]:
        """Equal for two bodies that would move alike."""
        return (
            self.x, self.y, self.vx, self.vy, self.carry_x, self.carry_y, self.facing, self.ground,
            self.special, self.timer, self.limp, self.held, self.left_ladder, self.jump_held,
            self.rising, self.dropped, self.coyote, self.buffer, self.hang, self.air_jumps_used,
            self.dash_used, self.dash_cooldown, self.wall_side, self.wall_grace, self.recoil_way,
            self.recoil_end, self.hold, self.slipping,
        )  # fmt: skip

    def throw(self, vx: float, vy: float) -> None:
        """Knock it off its feet, and out of any move."""
        self.vx, self.vy = vx, vy
        self.ground = self.hold = None
        self.rising, self.slipping = False, True
        self.coyote = self.buffer = self.hang = self.wall_grace = 0
        if self.special != FLIGHT and self.special != RECOIL:
            self.left_ladder = self.special == LADDER
            self.special = ""

    def refresh(self) -> None:
        """Give back the air jumps and the dash."""
        self.air_jumps_used = self.wall_grace = 0
        self.dash_used = False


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
    def hold(self) -> Hold | None: ...
    @property
    def onward(self) -> int: ...
    @property
    def mode(self) -> str: ...
    @property
    def held(self) -> int: ...
    @property
    def jump_held(self) -> bool: ...
    @property
    def air_jumps_used(self) -> int: ...
    @property
    def dash_used(self) -> bool: ...
    @property
    def dash_cooldown(self) -> int: ...
    @property
    def wall_side(self) -> int: ...
    @property
    def wall_grace(self) -> int: ...
    def copy(self) -> Body: ...
    def key(self) -> tuple[object, ...]: ...
