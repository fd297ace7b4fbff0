"""The state of a world in mid-play, as plain data. A level that holds one begins in that state.

Its ticks count from the moment of saving, which is tick 0 of the world that resumes.
Saved games outlive releases: a field is never removed or renamed, and a new one has a default.
"""

from pydantic import Field

from platformer.character.attack_settings import AttackSettings
from platformer.settings import Settings
from platformer.units import Point
from platformer.world.saved_blocks import BlocksState


class SavedAttack(Settings):
    name: str
    held: int
    pressed_at: int
    strike_at: int
    recovered_at: int
    cooled_at: dict[str, int]


class SavedMind(Settings):
    state: str
    entered_at: int
    previous: str = ""
    forwards: int = 1
    wary: bool = False
    searching: bool = False
    order: Point | None = None  # where it has been told to go
    home: Point | None = None
    home_platform: int | None = None  # its index in the level
    beat: tuple[float, float] | None = None
    sees: bool = False
    target: str | None = None
    forget_at: int = -1
    last_seen: Point | None = None
    noise: Point | None = None


class SavedActor(Settings):
    id: str
    body: dict[str, bool | int | float | str]  # by the names of Body's fields
    grounded: bool
    health: int
    attack: SavedAttack
    mind: SavedMind | None = None
    buttons: int = 0
    stunned_until: int = -1
    invulnerable_until: int = -1
    spiked_until: int = -1
    stuns: int = 0
    died_at: int | None = None
    still: bool = False
    summoner: str | None = None
    summoned_as: str = ""


class SavedShot(Settings):
    id: int
    owner: str
    team: str
    attack: str
    settings: AttackSettings
    at: Point
    velocity: Point
    range_left: float
    lands: Point | None = None


class SavedGame(Settings):
    actors: tuple[SavedActor, ...]  # those of the level's spawns that are not here are gone
    shots: tuple[SavedShot, ...] = ()
    fired: int = 0  # shots so far, which numbers the next
    summoned: int = 0  # likewise
    coins: tuple[int, ...] = ()
    checkpoint: int | None = None
    goal_open: bool = True
    won: bool = False
    blocks: BlocksState = BlocksState()
    platform_histories: dict[int, tuple[Point, ...]] = Field(default_factory=dict)  # a host's
    own_place: Point | None = None  # where a host last put its own player
