"""The world as a host game sees it."""

import math
from collections.abc import Mapping
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Final, Literal, Self

from platformer.content import limits
from platformer.content.archetypes import Archetypes, archetype_name
from platformer.content.convert import sound_part
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import config_folder
from platformer.content.load import Options, load_level
from platformer.content.tree import Place, Source, from_plain
from platformer.library.sprites import Shapes, level_of_sprites
from platformer.library.values import Buttons, Character, Event, PixelGrid, Platform
from platformer.recording.format import Origin
from platformer.recording.session import Session
from platformer.recording.store import check_target
from platformer.recording.writer import Recorder
from platformer.units import TICK, TICKS_PER_SECOND, Box, Point
from platformer.world.archetype import Archetype
from platformer.world.commands import AddEnemy, Teleport, level_after
from platformer.world.level import PLAYER_ID, Level, Spawn

if TYPE_CHECKING:
    from platformer.ui.overlay.embedded import EmbeddedOverlay

FilePath = str | PathLike[str]

_MOST_TICKS_AT_ONCE: Final = 5  # after a stall the game slows, rather than racing to catch up
_PRESSES: Final = Buttons.JUMP | Buttons.ATTACK


class World:
    """Terrain, a player and enemies. Make one with `from_level` or `from_sprites`.

    Positions are in pixels, with y up. Mistakes in files and arguments raise `BadInput`.
    """

    def __init__(self, level: Level, grid: PixelGrid, seed: int, origin: Origin) -> None:
        self._level, self._grid, self._seed, self._origin = level, grid, seed, origin
        self._archetypes = Archetypes(origin.options.config)
        self._characters = {spawn.id: Character(spawn, grid, self._start) for spawn in level.spawns}
        self._load_notices: tuple[Problem, ...] = ()
        self._session: Session | None = None
        self._recorder: Recorder | None = None
        self._record_to: Path | None = None  # until the recorder begins
        self._overlay: EmbeddedOverlay | None = None
        self._overlay_drawn_at = 0  # a tick
        self._unspent = 0.0  # seconds
        self._tapped = Buttons.NONE

    @classmethod
    def from_level(
        cls,
        level: FilePath,
        *,
        tile_size: float,
        player: FilePath = PLAYER_ID,
        config: FilePath | None = None,
        seed: int = 0,
    ) -> Self:
        """From a shipped level's name, a level file or a Tiled map, with all that it places.

        `tile_size` is how many of your pixels a tile is: for a map, its tile width times your
        scaling. `player` is an archetype, and `config` a folder of your own archetypes.
        """
        options = Options(config=Path(config) if config else None, player=str(player))
        loaded = load_level(Path(level), options)
        world = cls(loaded.level, PixelGrid(_checked_size(tile_size)), seed, Origin.of(loaded))
        world._load_notices = loaded.notices
        return world

    @classmethod
    def from_sprites(
        cls,
        solid: Shapes,
        *,
        tile_size: float,
        start: Point,
        one_way: Shapes = (),
        hazards: Shapes = (),
        area: Box | None = None,
        player: FilePath = PLAYER_ID,
        config: FilePath | None = None,
        seed: int = 0,
    ) -> Self:
        """From the hit boxes of sprites that never move, or from lists of corners.

        `start` is where the player's feet are. `area` is (left, bottom, right, top): its sides
        are walls, and a fall two tiles below it kills.
        """
        options = Options(config=config_folder(Path(config) if config else None))
        archetypes = Archetypes(options.config)
        hero = archetypes.resolve(archetypes.reference(str(player)), enemy=False)
        spawn = Spawn.model_construct(
            id=PLAYER_ID, at=start, settings=hero.settings, archetype=hero.reference
        )
        level, grid = level_of_sprites(
            {"solid": solid, "one_way": one_way, "spikes": hazards},
            spawn,
            _checked_size(tile_size),
            area,
        )
        return cls(level, grid, seed, Origin(options=options))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop_recording()

    def add_enemy(
        self,
        archetype: FilePath,
        at: Point,
        *,
        id: str | None = None,
        facing: Literal[-1, 1] = 1,
        settings: Mapping[str, object] | None = None,
    ) -> Character:
        """Add an enemy with its feet at `at`. `settings` is laid out like an archetype file."""
        place = Place(Source("add_enemy"))
        if id in self._characters:
            raise BadInput(place.problem(f"the id {id!r} is taken"))
        if facing not in (-1, 1):
            raise BadInput(place.problem("facing must be 1 for right or -1 for left"))
        changes = from_plain(dict(settings), place) if settings else None
        reference = self._archetypes.reference(str(archetype), place)
        numbered = (f"{archetype_name(reference)}-{number}" for number in count(1))
        spawn = Spawn(
            id=id or next(name for name in numbered if name not in self._characters),
            at=self._in_tiles(at, place),
            settings=self._archetypes.resolve(reference, changes, enemy=True).settings,
            archetype=reference,
            overrides=sound_part(changes, Archetype) if changes else {},
            facing=facing,
        )
        if self._session and (self._session.frame.tick or self._recorder or self._session.waiting):
            self._session.send(AddEnemy(spawn=spawn))
        else:  # nothing has happened yet, so it can be there from the start
            self._level, self._session = level_after(self._level, AddEnemy(spawn=spawn)), None
        self._characters[spawn.id] = Character(spawn, self._grid, self._start)
        return self._characters[spawn.id]

    def place_player(self, at: Point) -> None:
        """Put the player's feet here at the next tick: once, or every frame if you move it."""
        command = Teleport(to=self._in_tiles(at, Place(Source("place_player"))))
        session = self._start()
        session.waiting[:] = (each for each in session.waiting if not isinstance(each, Teleport))
        session.send(command)

    def step(self, buttons: Buttons = Buttons.NONE) -> list[Event]:
        """Run one tick, a sixtieth of a second, and return what happened in it."""
        session = self._start()
        if self._overlay and self.tick > self._overlay_drawn_at + TICKS_PER_SECOND:
            self._overlay = None
        session.watch("library", bool(self._overlay or self._recorder or self._record_to))
        tick = session.step(int(buttons) & int(~Buttons.NONE))
        if self._overlay:
            self._overlay.show(session.world.level, tick.frame)
        self._follow(session)
        if self._recorder:
            self._recorder.add(*tick)
        elif self._record_to:
            self._begin_recording()
        return [
            Event(event.type, event.actor, self._grid.pixels(event.x, event.y), event.by)
            for event in tick.frame.events
        ]

    def update(self, delta_time: float, buttons: Buttons = Buttons.NONE) -> list[Event]:
        """Run as many ticks as `delta_time` seconds call for. Call it from `on_update`."""
        self._unspent = min(self._unspent + max(0, delta_time), _MOST_TICKS_AT_ONCE * TICK)
        self._tapped |= buttons & _PRESSES  # kept, if this frame is too short for a tick
        events: list[Event] = []
        while self._unspent > TICK / 2:  # to the nearest tick, so that jitter at 60 Hz skips none
            self._unspent -= TICK
            events += self.step(buttons | self._tapped)
            self._tapped = Buttons.NONE
        return events

    @property
    def player(self) -> Character:
        return self._characters[PLAYER_ID]

    @property
    def enemies(self) -> list[Character]:
        """The living, and the dead until their bodies go."""
        session = self._start()
        coming = [each.spawn.id for each in session.waiting if isinstance(each, AddEnemy)]
        here = [actor.id for actor in session.frame.actors[1:]]
        return [self._characters[id] for id in here + coming]

    @property
    def platforms(self) -> list[Platform]:
        poses = zip(self._start().frame.platforms, self._level.platforms, strict=True)
        return [
            Platform(self._grid.pixels(x, y), self._grid.scaled(*platform.size), -angle)
            for (x, y, angle), platform in poses
        ]

    @property
    def shots(self) -> list[Point]:
        """Where the projectiles in flight are."""
        return [self._grid.pixels(shot.x, shot.y) for shot in self._start().frame.shots]

    @property
    def coins(self) -> list[Point]:
        """The centres of the coins not yet taken."""
        taken = set(self._start().frame.coins)
        left = (foot for index, foot in enumerate(self._level.coins) if index not in taken)
        return [self._grid.pixels(x, y + 0.5) for x, y in left]

    @property
    def tick(self) -> int:
        return self._session.frame.tick if self._session else 0

    @property
    def won(self) -> bool:
        return self._start().frame.won

    @property
    def notices(self) -> list[str]:
        """What was guessed about a map, and who was moved out of a wall. Nothing is printed."""
        return [*map(str, self._load_notices), *self._start().world.warnings]

    def draw_overlay(self, *, shapes: bool = False, legend: bool = False) -> None:
        """Draw the enemies' senses and reasons through the active arcade camera.

        `shapes` adds the terrain and bodies as they collide. Rays appear from the next tick.
        """
        from platformer.ui.overlay.embedded import EmbeddedOverlay  # which imports arcade

        session = self._start()
        if self._overlay is None:
            self._overlay = EmbeddedOverlay(session.world.level, session.frame, *self._grid)
        self._overlay_drawn_at = self.tick
        self._overlay.draw(shapes=shapes, legend=legend)

    def record(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write a recording from now until `stop_recording`, for `platformer replay`."""
        self.stop_recording()
        check_target(Path(path), overwrite)
        self._record_to = Path(path)
        if self.tick == 0:
            self._begin_recording()

    def stop_recording(self) -> None:
        """Finish the recording, if there is one. Leaving a `with` block does this too."""
        recorder, self._recorder, self._record_to = self._recorder, None, None
        if recorder:
            recorder.close()

    def _begin_recording(self) -> None:
        """In mid-run this waits for a tick, since the last one was run with nobody watching."""
        session = self._start()
        session.watch("library", True)
        path, self._record_to = self._record_to, None
        self._recorder = Recorder(
            session.world, path, origin=self._origin, overwrite=True, past=session.run.copy()
        )

    def _start(self) -> Session:
        """The simulation, built on first use so that adding a crowd builds it only once."""
        if self._session is None:
            self._session, self._overlay = Session(self._level, self._seed), None
            self._follow(self._session)
        return self._session

    def _follow(self, session: Session) -> None:
        for actor in session.frame.actors:
            self._characters[actor.id]._latest = actor

    def _in_tiles(self, at: Point, place: Place) -> Point:
        x, y = self._grid.tiles(*at)
        if not (abs(x) <= limits.COORDINATE and abs(y) <= limits.COORDINATE):
            raise BadInput(place.problem(f"{at} is not a position anywhere near the level"))
        return x, y


def _checked_size(tile_size: float) -> float:
    if not 0 < tile_size < math.inf:
        raise BadInput(
            Problem("", f"tile_size must be a positive number of pixels, not {tile_size}")
        )
    return tile_size
