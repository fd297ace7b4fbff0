"""The world as a host game sees it."""

import math
from collections.abc import Mapping
from numbers import Integral
from typing import Final, Literal, Self

from platformer import snapshots
from platformer.character.buttons import ALL_BUTTONS, ANY_ATTACK
from platformer.content.documents.tree import Place as Where
from platformer.content.documents.tree import Source
from platformer.content.errors import BadInput, Problem
from platformer.library import building, saves
from platformer.library.character import Character
from platformer.library.characters import Characters
from platformer.library.pixels import FilePath, number, numbers, path_of, refusal
from platformer.library.things import Rectangle, Thing, Things, box_of
from platformer.library.values import Buttons, Event, Overlay, Platform, Route, Shot
from platformer.library.watchers import Watchers
from platformer.navigation.query import RouteFinder
from platformer.physics.geometry import bounds, overlap
from platformer.reasons import describe
from platformer.units import TICK, Box, Point
from platformer.world.commands import MakeNoise, Teleport
from platformer.world.frame import FrameEvent
from platformer.world.host_commands import ChangeTerrain, Place
from platformer.world.level import PLAYER_ID
from platformer.world.things.item import COIN, LiveItem

_MOST_TICKS_AT_ONCE: Final = 5  # after a stall the game slows, rather than racing to catch up
_A_NUDGE: Final = 0.01  # tiles
_FAST: Final = 1 / 70  # seconds a frame
_PRESSES: Final = int(Buttons.JUMP | Buttons.DASH) | ANY_ATTACK


class World:
    """Terrain, a player and enemies. Make one with `from_level`, `from_sprites` or `load`.

    Lengths are pixels, with y up unless `y_down`. Mistakes in files and arguments raise `BadInput`.
    """

    def __init__(self, parts: building.Parts) -> None:
        self._session, self._host, self._grid = parts.session, parts.host, parts.host.grid
        self._terrain, self._lifts, self._load_notices = parts.terrain, parts.lifts, parts.notices
        self._characters = Characters(self._session, self._host)
        self._watchers = Watchers(self._session)

    @classmethod
    def from_level(
        cls,
        level: FilePath,
        *,
        tile_size: float,
        player: FilePath = PLAYER_ID,
        config: FilePath | None = None,
        seed: int = 0,
        own_player: bool = False,
        y_down: bool = False,
    ) -> Self:
        """From a shipped level's name, a level file or a Tiled map, with all that it places.

        `tile_size` is how many of your pixels a tile is: for a map, its tile width times your
        scaling. `player` is an archetype, and `config` a folder of your own archetypes.
        """
        parts = building.of_level(
            level, tile_size, player, config, seed, bool(own_player), bool(y_down)
        )
        return cls(parts)

    @classmethod
    def from_sprites(
        cls,
        solid: Things,
        *,
        tile_size: float,
        start: Point,
        one_way: Things = (),
        hazards: Things = (),
        ladders: Things = (),
        springs: Things = (),
        moving: Things = (),
        area: Box | Rectangle | None = None,
        player: FilePath = PLAYER_ID,
        config: FilePath | None = None,
        seed: int = 0,
        own_player: bool = False,
        y_down: bool = False,
    ) -> Self:
        """From sprites, rectangles or lists of corners. Only `moving` ones are read again.

        `start` is where the player's feet are. `area` is (left, bottom, right, top): its sides
        are walls, and a fall two tiles below it kills. With `own_player`, your game moves the
        player with `place_player`, and keeps its health.
        """
        groups = {"solid": solid, "one_way": one_way, "hazards": hazards}
        groups |= {"ladders": ladders, "springs": springs, "moving": moving}
        parts = building.of_sprites(
            groups, tile_size, start, area, player, config, seed, bool(own_player), bool(y_down)
        )
        return cls(parts)

    @classmethod
    def load(cls, data: bytes, *, moving: Things = (), config: FilePath | None = None) -> Self:
        """From what `save` gave. Hand the `moving` things over again, in the same order."""
        return cls(building.of_save(data, moving, config))

    def save(self) -> bytes:
        """Bytes from which `load` makes a world that goes on exactly as this one would."""
        session = self._session
        world, waiting = session.sound_world(), tuple(session.waiting)
        saved = saves.SavedWorld(world, self._host, waiting, session.has_begun)
        return saves.to_bytes(saved, self._tell_of_forgetting)

    def _tell_of_forgetting(self, cause: snapshots.NotPlain) -> None:
        remark = f"a save left out a plug-in's memory, since {cause}"
        if remark not in self._host.remarks:
            self._host.remarks.append(remark)

    def copy(self) -> Self:
        """A world that goes on exactly as this one would. It follows the same `moving` things."""
        try:
            session, host = self._session.copy(), snapshots.copy(self._host)
        except snapshots.NotPlain as error:
            raise BadInput(Problem("copy", str(error))) from error
        terrain, lifts = self._terrain.copy(host), self._lifts.copy(host)
        return type(self)(building.Parts(session, host, terrain, lifts, self._load_notices))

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
        patrol: tuple[float, float] | None = None,
    ) -> Character:
        """Add an enemy with its feet at `at`.

        `settings` is laid out like an archetype file, and `patrol` is the x of each end of a beat.
        """
        return self._characters.add(archetype, at, id, facing, settings, patrol)

    def place_player(self, at: Point) -> None:
        """Put the player's feet here at the next tick. With `own_player`, call it every frame."""
        to = self._grid.position("place_player", at)
        command = Place(to=to) if self._session.level.own_player else Teleport(to=to)
        self._session.send(command, only_latest=True)
        self._host.place = to if isinstance(command, Place) else None

    def add_terrain(self, thing: Thing, kind: str = "solid") -> None:
        """`kind` is solid, one_way, hazard, ladder or spring."""
        change = self._terrain.add(thing, building.kind_named(kind))
        self._change_terrain(change)
        area = 0, 0, self._session.level.width, math.inf
        if change.add and not any(overlap(area, bounds(it.points)) for it in change.add):
            self._host.remarks.append("terrain was added outside `area`, where nobody can go")

    def remove_terrain(self, thing: Thing) -> None:
        """`thing` is the same object that was handed over."""
        if moves := self._lifts.remove(thing):
            self._session.send(moves)
        else:
            self._change_terrain(self._terrain.remove(thing))

    def _change_terrain(self, change: ChangeTerrain) -> None:
        """At once, so that rays and routes see it."""
        actors = self._session.world.actors if self._session.has_begun else []
        places = [(actor, actor.body.x, actor.body.y) for actor in actors]
        self._session.change_level(change)
        for actor, x, y in places:
            if math.dist((x, y), (actor.body.x, actor.body.y)) > _A_NUDGE:
                self._host.remarks.append(f"{actor.id} was moved out of new terrain")

    def noise(self, at: Point, radius: float) -> None:
        """In the next tick, enemies with `hearing` within `radius` hear it, and come to look."""
        reach = number("radius", radius, least=0) / self._grid.tile_size
        self._session.send(MakeNoise(at=self._grid.position("noise", at), radius=reach))

    def step(self, buttons: Buttons = Buttons.NONE) -> list[Event]:
        """Run one tick, a sixtieth of a second, and return what happened in it."""
        return self._step(_held(buttons), ticks_due=1)

    def update(self, delta_time: float, buttons: Buttons = Buttons.NONE) -> list[Event]:
        """Run as many ticks as `delta_time` seconds call for. Call it from `on_update`."""
        held, longest = _held(buttons), _MOST_TICKS_AT_ONCE * TICK
        passed = longest if delta_time == math.inf else max(0, number("delta_time", delta_time))
        self._host.unspent = min(self._host.unspent + passed, longest)
        self._host.tapped |= held & _PRESSES  # kept, if this frame is too short for a tick
        self._even_out_place(passed)
        events: list[Event] = []
        # To the nearest tick, so that jitter at 60 Hz skips none.
        for due in range(math.ceil(self._host.unspent / TICK - 0.5), 0, -1):
            self._host.unspent -= TICK
            events += self._step(held | self._host.tapped, due)
            self._host.tapped = 0
        return events

    def _even_out_place(self, frame_time: float) -> None:
        """On a fast screen a tick spans two frames or three, which would make the speed flicker.

        So the player is put where it was, within this frame, when the tick fell due.
        """
        before, place = self._host.place_before, self._host.place
        self._host.place_before, self._host.place = place, None
        overdue = self._host.unspent - TICK / 2
        if before and place and 0 < overdue <= frame_time < _FAST and math.dist(before, place) < 1:
            share = overdue / frame_time
            x, y = (now + (then - now) * share for now, then in zip(place, before, strict=True))
            self._session.send(Place(to=(x, y)), only_latest=True)

    def _step(self, held: int, ticks_due: int) -> list[Event]:
        """The game's moving things cover their last frame's way over the ticks that are due."""
        before, moves = self._session.actors, self._lifts.look(1 / ticks_due)
        self._watchers.before_tick()
        self._session.step(held, [moves] if moves else [])
        self._watchers.after_tick()
        self._characters.follow(before)
        return [self._event(event) for event in self._session.world.events]

    def _event(self, it: FrameEvent) -> Event:
        at = self._grid.pixels(it.x, it.y)
        return Event(it.type, it.actor, at, it.by, it.damage, it.direction, it.attack, it.state)

    @property
    def player(self) -> Character:
        return self._characters.player

    @property
    def enemies(self) -> list[Character]:
        """The living, and the dead until their bodies go."""
        return self._characters.enemies

    @property
    def platforms(self) -> list[Platform]:
        world, grid = self._session.world, self._grid
        return [
            Platform(
                grid.pixels(*mover.centre(world.tick)),
                grid.size(*platform.size),
                -math.degrees(mover.angle(world.tick)),
            )
            for mover, platform in zip(world.terrain.movers, world.level.platforms, strict=True)
        ]

    @property
    def shots(self) -> list[Shot]:
        """The projectiles in flight."""
        return [
            Shot(self._grid.pixels(it.x, it.y), it.id, it.owner, self._grid.vector(it.vx, it.vy))
            for it in self._session.world.fight.projectiles.flying
        ]

    @property
    def coins(self) -> list[Point]:
        """The centres of the coins not yet taken."""
        left = (it for it in self._session.world.things.of(LiveItem) if not it.is_taken)
        feet = (it.spec.at for it in left if it.spec.item == COIN)
        return [self._grid.pixels(x, y + 0.5) for x, y in feet]

    @property
    def tick(self) -> int:
        return self._session.tick

    @property
    def won(self) -> bool:
        return self._session.world.won

    @property
    def notices(self) -> list[str]:
        """What was guessed about a map, and who was moved out of a wall. Nothing is printed."""
        return [*map(str, self._load_notices), *self._session.world.warnings, *self._host.remarks]

    def raycast(self, start: Point, end: Point) -> Point | None:
        """The first point of solid terrain on a line, or None if nothing blocks sight along it."""
        ends = (*self._grid.position("start", start), *self._grid.position("end", end))
        hit = self._session.world.terrain.ray(*ends)
        return self._grid.pixels(hit.x, hit.y) if hit else None

    def route(self, start: Point, goal: Point, archetype: FilePath) -> Route:
        """Whether that body could get there, setting off now. The world is left as it was."""
        ends = self._grid.position("start", start), self._grid.position("goal", goal)
        _, settings, _ = self._characters.kind(archetype, None, Where(Source("route")))
        terrain, max_drop = self._session.world.terrain, settings.navigation.max_drop
        finder = RouteFinder(terrain, settings.body, settings.movement, max_drop)
        found = finder.find(*ends, self._session.tick)
        points = tuple(self._grid.pixels(x, y) for x, y in found.points)
        return Route(points, found.seconds, None if found.reached else describe(found.reason))

    def overlay(self, *, shapes: bool = False, view: Box | Rectangle | None = None) -> Overlay:
        """The enemies' senses and reasons, as plain shapes. Rays appear from the next tick.

        `shapes` adds the terrain and bodies as they collide. `view` leaves out what is far from it.
        """
        from platformer.library.drawing import PlainOverlay  # most games never need it

        level = self._session.level
        seen: Box = 0, 0, level.width, level.height
        if view is not None:
            sides = box_of("view", view) or numbers("view", view, 4, "(left, bottom, right, top)")
            seen = bounds([self._grid.tiles(*sides[:2]), self._grid.tiles(*sides[2:])])
        return self._watchers.overlay(PlainOverlay, self._grid).shapes(seen, bool(shapes))

    def draw_overlay(self, *, shapes: bool = False, legend: bool = False) -> None:
        """Draw the overlay through the active arcade camera."""
        if self._grid.y_down:
            raise BadInput(Problem("draw_overlay", "arcade has y up: with y_down, use overlay()"))
        from platformer.ui.overlay.overlay import EmbeddedOverlay  # which imports arcade

        overlay = self._watchers.overlay(EmbeddedOverlay, self._grid.tile_size, self._grid.origin)
        overlay.draw(shapes=shapes, legend=legend)

    def record(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write a recording from now until `stop_recording`, for `platformer replay`."""
        self._watchers.record(path_of("path", path), overwrite)

    def stop_recording(self) -> None:
        """Finish the recording, if there is one. Leaving a `with` block does this too."""
        self._watchers.stop_recording()


def _held(buttons: object) -> int:
    if not isinstance(buttons, int | Integral):
        raise refusal("buttons", "Buttons, such as Buttons.LEFT | Buttons.JUMP", buttons)
    return int(buttons) & ALL_BUTTONS
