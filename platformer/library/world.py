"""The world as a host game sees it."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, Literal, Self

from platformer import snapshots
from platformer.content.documents.tree import Location, Source
from platformer.content.errors import BadInput, Problem
from platformer.library import building, saves
from platformer.library.arguments import (
    FilePath,
    Rectangle,
    Thing,
    Things,
    box_of,
    damage_of,
    facing_of,
    number,
    path_of,
    whole_number,
)
from platformer.library.character import Character
from platformer.library.characters import Characters, strike
from platformer.library.lifts import Lifts
from platformer.library.pace import LONGEST_FRAME, Pace
from platformer.library.terrain import HostTerrain
from platformer.library.values import Buttons, Event, Item, Overlay, Platform, Route, Shot
from platformer.library.watchers import Watchers
from platformer.navigation.query import RouteFinder
from platformer.physics.geometry import bounds, middle_of, overlap
from platformer.physics.terrain import FLOORS_AND_SPIKES, SOLIDS
from platformer.reasons import describe
from platformer.units import TICK, Box, Point
from platformer.world.commands import ChangeTerrain, GiveButtons, MakeNoise, PlacePlayer, Teleport
from platformer.world.frame import FrameEvent
from platformer.world.level import PLAYER_ID
from platformer.world.things.item import COIN, LiveItem

Others = Mapping[str, Buttons] | Mapping[Character, Buttons]

_A_NUDGE: Final = 0.01  # tiles


class World:
    """Terrain, a player and enemies. Make one with `from_level`, `from_sprites` or `load`.

    Lengths are pixels, with y up unless `y_down`. Mistakes in files and arguments raise `BadInput`.
    """

    def __init__(self, parts: building.Parts) -> None:
        self._session, self._host, self._grid = parts.session, parts.host, parts.host.grid
        self._terrain, self._lifts, self._load_notices = parts.terrain, parts.lifts, parts.notices
        self._characters = Characters(self._session, self._host)
        self._watchers = Watchers(self._session)
        self._first: tuple[HostTerrain, Lifts] | None = None  # as they were before the first tick

    @classmethod
    def from_level(
        cls,
        level: FilePath,
        *,
        tile_size: float,
        player: FilePath | Mapping[str, object] = PLAYER_ID,
        config: FilePath | None = None,
        seed: int = 0,
        own_player: bool = False,
        y_down: bool = False,
    ) -> Self:
        """From a shipped level's name, a level file or a Tiled map, with all that it places.

        `tile_size` is how many of your pixels a tile is: for a map, its tile width times your
        scaling. `player` is an archetype or a dict of settings, and `config` holds archetypes.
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
        player: FilePath | Mapping[str, object] = PLAYER_ID,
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
        twin = type(self)(building.Parts(session, host, terrain, lifts, self._load_notices))
        twin._first = self._first
        return twin

    def reset(self, seed: int | None = None) -> None:
        """Go back to before the first tick, with the enemies that had been added by then.

        With no `seed` it keeps its own. This finishes any recording.
        """
        session, host = self._session, self._host
        seed = session.run.seed if seed is None else whole_number("seed", seed)
        self.stop_recording()
        self._note_start()
        assert host.start is not None
        (first, obeyed, waiting), before = host.start, session.actors
        session.restart(seed)
        vars(host).update(vars(snapshots.copy(first)))  # the characters hold this very object
        for command in obeyed:
            session.obey_now(command)
        session.waiting += waiting
        terrain, lifts = self._first or (HostTerrain(host, session.level), self._lifts)
        self._terrain, self._lifts = terrain.copy(host), lifts.copy(host)
        self._characters.restart(before)
        self._watchers = Watchers(session)

    def _note_start(self) -> None:
        """Remember how things stand, if nothing has yet happened in this world."""
        host, session = self._host, self._session
        if host.start is None:
            first = snapshots.copy(host)
            first.pace = Pace()
            host.start = saves.Beginning(first, session.obeyed, tuple(session.waiting))
            self._first = self._terrain.copy(first), self._lifts.copy(first)
            self._characters.note_start()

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

    def place_player(
        self, at: Point, velocity: Point | None = None, facing: Literal[-1, 1] | None = None
    ) -> None:
        """Put the player's feet here at the next tick. With `own_player`, call it every frame.

        What is left out is then worked out from its places, and the time between them.
        """
        to = self._grid.position("place_player", at)
        speed = None if velocity is None else self._grid.velocity("velocity", velocity)
        way = None if facing is None else facing_of(facing)
        if self._session.level.own_player:
            self._host.pace.put(PlacePlayer(to=to, velocity=speed, facing=way))
        else:
            teleport = Teleport(to=to, velocity=speed or (0, 0), facing=way)
            self._session.send(teleport, only_latest=True)

    def add_terrain(self, thing: Thing, kind: str = "solid") -> None:
        """`kind` is solid, one_way, hazard, ladder or spring."""
        self._change_terrain(self._terrain.add(thing, building.kind_named(kind)))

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
        area = 0, 0, self._session.level.width, math.inf
        if change.add and not any(overlap(area, bounds(it.points)) for it in change.add):
            self._host.remarks.append("terrain was added outside `area`, where nobody can go")

    def noise(self, at: Point, radius: float) -> None:
        """In the next tick, enemies with `hearing` within `radius` hear it, and come to look."""
        reach = number("radius", radius, least=0) / self._grid.tile_size
        self._session.send(MakeNoise(at=self._grid.position("noise", at), radius=reach))

    def strike(
        self,
        box: Box | Rectangle,
        damage: int,
        knockback: Point = (0, 0),
        id: str | int | tuple[str | int, ...] | None = None,
    ) -> list[Character]:
        """Hit the player's opponents in a box, at once. Shields stop it. Returns those hurt.

        Give the same `id` on each frame of one swing, and it meets each victim only once.
        """
        area = self._grid.box("box", box_of("box", box) or box)
        amount, throw = damage_of(damage), self._grid.velocity("knockback", knockback)
        self._note_start()
        hurt = strike(self._session, self._host, area, amount, throw, id)
        return [self._characters.called(victim) for victim in hurt]

    def step(self, buttons: Buttons = Buttons.NONE, others: Others | None = None) -> list[Event]:
        """Run one tick, a sixtieth of a second, and return what happened in it.

        `others` gives buttons to enemies, by id, in place of their own for this tick.
        """
        pressed = self._characters.pressed(buttons, others)
        self._note_start()
        self._lifts.look(TICK)
        return self._tick(pressed, self._host.pace.step(), lead=0.0)

    def update(
        self, delta_time: float, buttons: Buttons = Buttons.NONE, others: Others | None = None
    ) -> list[Event]:
        """Run as many ticks as `delta_time` seconds call for. Call it once a frame."""
        pressed, pace = self._characters.pressed(buttons, others), self._host.pace
        passed = math.inf if delta_time == math.inf else max(0, number("delta_time", delta_time))
        events: list[Event] = []
        self._lifts.look(min(passed, LONGEST_FRAME))
        for due in range(pace.add_frame(passed, pressed), 0, -1):
            self._note_start()
            pace.note_places(self._session.world)
            events += self._tick(pace.with_taps(pressed), pace.next_place(due), pace.lead(due))
            pace.forget_leaps(self._session.world)
        return events

    def _tick(self, pressed: dict[str, int], place: PlacePlayer | None, lead: float) -> list[Event]:
        """`lead` is how many seconds ahead of this tick the game's moving things are."""
        before, moves = self._session.actors, self._lifts.moves(lead)
        others = {id: held for id, held in pressed.items() if id != PLAYER_ID}
        if place:
            self._session.send(place)
        if others:
            self._session.send(GiveButtons(buttons=others))
        self._watchers.before_tick()
        self._session.step(pressed[PLAYER_ID], [moves] if moves else [])
        self._watchers.after_tick()
        self._characters.follow(before)
        return [self._event(event) for event in self._session.world.events]

    def _event(self, it: FrameEvent) -> Event:
        at = self._grid.pixels(it.x, it.y)
        details = it.by, it.damage, it.direction, it.attack, it.state, it.item, it.text
        return Event(it.type, it.actor, at, *details)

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
        pairs = zip(world.terrain.movers, world.level.platforms, strict=True)
        return [
            Platform(
                grid.pixels(*mover.centre(world.tick)),
                grid.size(*platform.size),
                -math.degrees(mover.angle(world.tick)),
                grid.pixels(*self._host.pace.smoothed(f"platform {n}", mover.centre(world.tick))),
            )
            for n, (mover, platform) in enumerate(pairs)
        ]

    @property
    def shots(self) -> list[Shot]:
        """The projectiles in flight."""
        grid, shots = self._grid, []
        for it in self._session.world.fight.projectiles.flying:
            shots.append(Shot(grid.pixels(it.x, it.y), it.id, it.owner, grid.vector(it.vx, it.vy)))
            smooth = self._host.pace.smoothed(f"shot {it.id}", (it.x, it.y))
            shots[-1].smooth_position = grid.pixels(*smooth)
        return shots

    @property
    def items(self) -> list[Item]:
        """Those not yet taken, coins too."""
        left = (it for it in self._session.world.things.of(LiveItem) if not it.is_taken)
        return [Item(it.spec.item, self._grid.pixels(*middle_of(it.box))) for it in left]

    @property
    def coins(self) -> list[Point]:
        """The centres of the coins not yet taken."""
        return [item.center for item in self.items if item.name == COIN]

    @property
    def goals(self) -> list[Point]:
        """The bottom middle of each."""
        return [self._grid.pixels(x, y) for x, y in self._session.level.goals]

    @property
    def area(self) -> Box:
        """Left, bottom, right and top. Its sides are walls, and a fall below it kills."""
        level = self._session.level
        return (*self._grid.pixels(0, 0), *self._grid.pixels(level.width, level.height))

    @property
    def vars(self) -> Mapping[str, float]:
        """The level's and the game's, under names such as "level.wave". They cannot be set."""
        return MappingProxyType(dict(self._session.world.situation.vars))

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

    def raycast(self, start: Point, end: Point, floors: bool = False) -> Point | None:
        """The first solid point on a line, or None. `floors` adds one-way floors and spikes."""
        ends = (*self._grid.position("start", start), *self._grid.position("end", end))
        hit = self._session.world.terrain.ray(*ends, FLOORS_AND_SPIKES if floors else SOLIDS)
        return self._grid.pixels(hit.x, hit.y) if hit else None

    def route(self, start: Point, goal: Point, archetype: FilePath) -> Route:
        """Whether that body could get there, setting off now. The world is left as it was."""
        ends = self._grid.position("start", start), self._grid.position("goal", goal)
        _, settings, _ = self._characters.kind(archetype, None, Location(Source("route")))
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
            seen = self._grid.box("view", box_of("view", view) or view)
        return self._watchers.overlay(PlainOverlay, self._grid).shapes(seen, bool(shapes))

    def draw_overlay(self, *, shapes: bool = False, legend: bool = False) -> None:
        """Draw the overlay through the active arcade camera."""
        if self._grid.y_down:
            raise BadInput(Problem("draw_overlay", "arcade has y up: with y_down, use overlay()"))
        from platformer.ui.overlay.overlay import EmbeddedOverlay  # which imports arcade

        overlay = self._watchers.overlay(EmbeddedOverlay, self._grid.tile_size, self._grid.origin)
        overlay.draw_for_host(shapes=shapes, legend=legend)

    def record(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write a recording from now until `stop_recording`, for `platformer replay`."""
        self._watchers.record(path_of("path", path), overwrite)

    def stop_recording(self) -> None:
        """Finish the recording, if there is one. Leaving a `with` block does this too."""
        self._watchers.stop_recording()
