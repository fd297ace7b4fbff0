"""The read-only picture of one tick, which the window, recorder and trace all share."""

from typing import NamedTuple

from platformer.character.buttons import Buttons
from platformer.reasons import Reason
from platformer.sensors.notes import Arc, Ray
from platformer.units import Box, Point


class FrameEvent(NamedTuple):
    """Something that happened during a tick.

    Types: jumped, landed, windup, swung, fired, blocked (a projectile met terrain), hit, died,
    crushed, respawned, alerted, lost (an enemy lost the player), coin, checkpoint, opened (the
    goal), won, and moved (out of terrain that it was placed in).
    """

    type: str
    actor: str
    x: float
    y: float
    by: str | None = None  # for hit and died: an actor's id, or spikes, pit or crushed


class Cone(NamedTuple):
    """A field of view, which points the way that its owner faces."""

    x: float
    y: float
    radius: float
    angle: float


class Mind(NamedTuple):
    """Why an enemy did what it did. Present only while the world is watched."""

    reason: Reason  # for its buttons
    sight: Reason  # why it does or does not see the player
    readings: tuple[Reason, ...]  # what its other sensors said this tick
    cone: Cone | None
    rays: tuple[Ray, ...]  # cast this tick; vision is cast only at its interval
    arcs: tuple[Arc, ...]  # rehearsed this tick
    path: tuple[Point, ...]  # the rehearsed move that it is now playing
    route: tuple[Point, ...]  # the planned way from here
    goal: Point | None  # where it wants to be


class ActorFrame(NamedTuple):
    """One character. Its size and look are in the level's spawn of the same id."""

    id: str
    x: float
    y: float
    vx: float
    vy: float
    facing: int
    grounded: bool
    health: int
    buttons: Buttons
    state: str | None  # None for the player
    phase: str  # of its attack: windup, recovery or empty
    progress: float  # through that phase, from 0 to 1
    stunned: bool
    invulnerable: bool
    searching: bool  # an enemy that has lost the player and looks about
    scan: Box | None  # the melee hit scan made this tick
    mind: Mind | None


class Shot(NamedTuple):
    """A projectile in flight."""

    id: int
    owner: str
    x: float
    y: float
    vx: float
    vy: float


class Pose(NamedTuple):
    """A platform's centre and its anticlockwise angle in degrees."""

    x: float
    y: float
    angle: float


class Frame(NamedTuple):
    tick: int
    actors: tuple[ActorFrame, ...]  # the player first; an enemy leaves when its corpse goes
    platforms: tuple[Pose, ...]  # in the level's order
    shots: tuple[Shot, ...]
    events: tuple[FrameEvent, ...]
    coins: tuple[int, ...]  # indices of the coins taken
    checkpoint: int | None  # index of the last one touched
    goal_open: bool
    won: bool
    controlled: str  # the id of the actor that gets the buttons
    invulnerable: bool  # the two cheats
    unseen: bool
