"""The read-only picture of one tick, which the window, recorder and trace all share."""

from typing import NamedTuple

from platformer.character.body import Hold
from platformer.character.buttons import Buttons
from platformer.reasons import Reason
from platformer.sensors.notes import Arc, MoveMark, Ray
from platformer.units import Box, Point


class FrameEvent(NamedTuple):
    """Something that happened during a tick.

    Of moves: jumped, air_jumped, wall_jumped, dashed, bounced (on a spring) and landed.
    Of fights: windup, swung, fired, beamed, blasted, summoned, blocked (a shot met terrain),
    parried, deflected (by the invulnerable), stomped, hit, crushed and died.
    Of minds: entered (a state), alerted, lost (its target), heard, shouted and changed_team.
    Of rules: effect (one was done), withheld (one was not), spawned, removed, healed, teleported,
    sounded, said and triggered.
    Of blocks: switched, unlocked, shut, shook, cracked and broke.
    Of the level: took (an item), coin, checkpoint, respawned, opened (the goal), won, and moved
    (out of terrain that it was placed in).
    """

    type: str
    actor: str
    x: float
    y: float
    by: str | None = None  # for hit and died: an actor's id, or spikes, pit or crushed
    attack: str | None = None  # its name, for windup, swung, fired, hit, parried and summoned
    damage: int | None = None  # for hit and beamed
    direction: int | None = None  # for hit and parried: -1 if the blow went left, else 1
    state: str | None = None  # for entered: the new one
    cause: str | None = None  # the exit with its values: "time > paw_time (0.62 > 0.6)"
    to: Point | None = None  # for beamed: where the beam ends
    radius: float | None = None  # for blasted; for beamed, half its width
    item: str | None = None  # for took, and for spawned if it is no character
    text: str | None = None  # for said; for sounded, the sound's name; for won, the exit
    start: Point | None = None  # for teleported: where it was
    health: int | None = None  # for healed: how much it got back

    @property
    def is_harmless_hit(self) -> bool:
        """A healer's beam gives such hits, which should not look or sound like wounds."""
        return self.type == "hit" and self.damage == 0


class Cone(NamedTuple):
    """A field of view, which points the way that its owner faces."""

    x: float
    y: float
    radius: float
    angle: float


class ClosedExit(NamedTuple):
    """An exit of the present state that did not hold."""

    to: str
    condition: str  # as it was typed
    why: str  # the part that failed: "distance < 3, it is 5.2"


class Mind(NamedTuple):
    """Why an enemy did what it did. Present only while the world is watched."""

    reason: Reason  # for its buttons
    sight: Reason  # why it does or does not see its target
    readings: tuple[Reason, ...]  # what its other sensors said this tick
    cone: Cone | None
    rays: tuple[Ray, ...]  # cast this tick; vision is cast only at its interval
    arcs: tuple[Arc, ...]  # rehearsed this tick
    path: tuple[Point, ...]  # the rehearsed move that it is now playing
    route: tuple[Point, ...]  # the planned way from here
    goal: Point | None  # where it wants to be
    cause: str = ""  # why it entered its state
    exits: tuple[ClosedExit, ...] = ()
    hearing: Reason | None = None  # why it did or did not hear the last noise; None if deaf
    target_at: Point | None = None  # where it believes its target's feet to be
    moves: tuple[MoveMark, ...] = ()  # along `path`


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
    attack_phase: str  # windup, recovery or empty
    progress: float  # through that phase, from 0 to 1
    stunned: bool
    invulnerable: bool
    searching: bool  # an enemy that has lost its target and looks about
    scan: Box | None  # the melee hit scan made this tick
    mind: Mind | None
    team: str = ""
    target: str | None = None  # an actor's id
    attack_name: str | None = None  # while `attack_phase` is not empty
    mode: str = ""  # of its body: ground, air, wall, ladder, dash, cling, flight or recoil
    wary: bool = False  # its state uses the chase cone
    phases: tuple[str, ...] = ()  # those of its archetype that hold
    summoned: str = ""  # for an actor with no spawn in the level, the archetype's name
    summoner: str = ""  # for such an actor, the id of the level's own from whom it came
    asleep: bool = False  # too far from every opponent to think
    beams: tuple[Point, ...] = ()  # while it winds up a beam: where each would end
    hold: Hold | None = None  # the surface that a crawler is on
    items: tuple[tuple[str, int], ...] = ()  # what it carries, with how many
    vars: tuple[tuple[str, float], ...] = ()
    applied: tuple[str, ...] = ()  # the changes that effects have made to its settings, as JSON
    group: str = ""  # a name that it shares with others


class Shot(NamedTuple):
    """A projectile in flight."""

    id: int
    owner: str
    x: float
    y: float
    vx: float
    vy: float
    attack: str | None = None  # its name
    lands: Point | None = None  # where a lob will meet the terrain


class Noise(NamedTuple):
    """A sound made this tick, in a level that has listeners."""

    actor: str
    kind: str  # run, land, attack, shout, or host for one that a host program made
    x: float
    y: float
    radius: float  # the furthest that any listener in the level would hear it
    heard_by: tuple[str, ...]


class Made(NamedTuple):
    """What a frame must say of a thing that was made in play, since the level does not have it."""

    name: str
    x: float
    y: float


class ThingFrame(NamedTuple):
    """A thing that is not in its usual state, or that was made in play.

    An item is taken, a checkpoint reached, a goal shut, a switch on and a trigger fired. A block
    is shaking, cracked, gone or returning.
    """

    number: int  # its index in the level's things, unless it was made in play
    kind: str
    state: str
    progress: float = 0.0  # from 0 to 1, through that state
    made: Made | None = None


class Saying(NamedTuple):
    """A line in a bubble."""

    actor: str  # who may have left the level since
    text: str
    x: float  # the top of the speaker's head
    y: float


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
    things: tuple[ThingFrame, ...]  # in order of number
    won: bool
    controlled: str  # the id of the actor that gets the buttons
    invulnerable: bool  # the two cheats
    unseen: bool
    noises: tuple[Noise, ...] = ()
    vars: tuple[tuple[str, float], ...] = ()  # the level's and the game's, such as "level.wave"
    speech: tuple[Saying, ...] = ()
    # While the world is watched: each trigger whose `when` failed, by its number, with the cause.
    unmet: tuple[tuple[int, str], ...] = ()

    def actor(self, id: str | None) -> ActorFrame | None:
        return next((actor for actor in self.actors if actor.id == id), None)

    @property
    def goal_open(self) -> bool:
        return not any(thing.kind == "goal" for thing in self.things)

    @property
    def coins(self) -> int:
        """How many the player carries."""
        return dict(self.actors[0].items).get("coin", 0)
