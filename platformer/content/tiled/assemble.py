"""Puts a level together from a map and what its things mean."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Final

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file
from platformer.content.scalars import figure
from platformer.content.tiled import report
from platformer.content.tiled.characters import facing_of, read_enemies
from platformer.content.tiled.document import Document, Thing
from platformer.content.tiled.ground import Ground
from platformer.content.tiled.guess import decide
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.images import Images, evident_shape
from platformer.content.tiled.meanings import PLACEABLE, Meanings, idle_spawns
from platformer.content.tiled.platforms import moves, read_platform, track
from platformer.content.tiled.reader import open_map
from platformer.content.tiled.result import MapLevel
from platformer.content.tiled.shapes import Outline
from platformer.content.tiled.start import footing_in, safe_start
from platformer.content.tiled.vocabulary import Role
from platformer.physics.geometry import corners
from platformer.physics.pieces import Kind
from platformer.physics.terrain import Terrain
from platformer.units import Point
from platformer.world.level import PLAYER_ID, Level, Platform, Sign, Spawn
from platformer.world.terrain import build_terrain

MAX_PLACED: Final = 50_000  # coins, enemies and the like
_KINDS: Final[dict[Role, Kind]] = {
    Role.SOLID: "solid",
    Role.ONE_WAY: "one_way",
    Role.SPIKES: "spikes",
}
_POSTS: Final = (Role.CHECKPOINT, Role.GOAL, Role.DOOR)
_LOWER_HALF: Final = corners((0, 0.5, 1, 1))  # of a tile, whose y runs down
_WAY_IN: Final = 3  # tiles: a door this near the start is how the player came


def assemble(
    path: Path, hints: MapHints, is_archetype: Callable[[str], bool], player_size: Point
) -> MapLevel:
    document = open_map(path.resolve())
    assembly = _Assembly(document, decide(document, hints, is_archetype))
    level = assembly.level()
    enemies, remarks = read_enemies(document, assembly.having(Role.ENEMY), is_archetype)
    notices = [*report.reading(document, assembly.meanings), *remarks]
    start_notice = None
    if assembly.player:
        notices.append(document.problem(f"spawn: {assembly.player}, at {_spelt(level.player.at)}"))
    else:
        avoid = [*(enemy.at for enemy in enemies), *level.goals]
        start = safe_start(build_terrain(level), player_size, avoid)
        level = level.model_copy(update={"player": Spawn(id=PLAYER_ID, at=start)})
        start_notice = document.problem(
            f"no spawn point, so the player starts on safe ground at {_spelt(start)}. "
            'To choose, add an object of class "player", or give --start X,Y'
        )
    notices += (*assembly.notices, *idle_spawns(document, hints), *report.missing_art(document))
    files = (*document.sources, *filter(is_file, document.images))
    return MapLevel(level, tuple(enemies), files, tuple(notices), start_notice)


def _spelt(point: Point) -> str:
    return ",".join(figure(round(value, 2)) for value in point)


class _Assembly:
    def __init__(self, document: Document, meanings: Meanings) -> None:
        self.document, self.meanings = document, meanings
        self.notices: list[Problem] = []
        self._drop_tracks()
        self._drop_strays()
        self.player = self._choose_player()
        self._choose_goal()

    def having(self, role: Role) -> Meanings:
        return {thing: meaning for thing, meaning in self.meanings.items() if meaning.role is role}

    def _recast(self, thing: Thing, role: Role) -> None:
        self.meanings[thing] = self.meanings[thing]._replace(role=role)

    def _drop_tracks(self) -> None:
        """A line that shows where something goes is not that something, whatever its layer."""
        lines = {
            track(self.document, t, name) for t in self.meanings for name in ("path", "patrol")
        }
        for line in filter(None, lines):
            if not (line.tile or self.meanings[line].own) or "path" in line.labels:
                del self.meanings[line]

    def _drop_strays(self) -> None:
        """People park spare objects beside the map, where nobody could stand."""
        roles = (*PLACEABLE, Role.ENEMY, Role.START, Role.DOOR, Role.SIGN)
        placed = [thing for thing, meaning in self.meanings.items() if meaning.role in roles]
        if sum(len(thing.cells) for thing in placed) > MAX_PLACED:
            cause = f"the map places more than {MAX_PLACED:,} coins, enemies and the like"
            raise BadInput(self.document.problem(cause))
        for thing in placed:
            x, y = thing.feet[0]
            if _is_area(thing) and self.meanings[thing].role in _POSTS:  # any part of it will do
                left, _, right, y = thing.box
                x = min(max(left, 0), right)
            if thing.object and not (0 <= x <= self.document.width and -1 < y <= limits.COORDINATE):
                self._recast(thing, Role.ART)
                self.notices.append(self.document.problem("ignored: it is outside the map", thing))

    def _choose_player(self) -> Thing | None:
        """One called "player" comes before a "spawn", and both before one in such a layer."""

        def doubt(thing: Thing) -> tuple[bool, ...]:
            meaning = self.meanings[thing]
            return not meaning.stated, not meaning.own, meaning.role is Role.START

        candidates = [
            thing
            for thing, meaning in (self.having(Role.PLAYER) | self.having(Role.START)).items()
            if meaning.own or meaning.role is Role.PLAYER or not thing.labels
        ]
        player = min(candidates, key=doubt, default=None)
        for thing in self.having(Role.PLAYER) | self.having(Role.START):
            if thing is not player and not self.meanings[thing].own:
                self.meanings[thing] = self.meanings[thing]._replace(role=None)
            else:
                self._recast(thing, Role.PLAYER if thing is player else Role.UNSUPPORTED)
        return player

    def _choose_goal(self) -> None:
        """With nothing called a goal, the door or flag furthest from the start is one."""
        start = self.player.feet[0] if self.player else (0, 0)
        doors = [
            door for door in self.having(Role.DOOR) if math.dist(door.feet[0], start) > _WAY_IN
        ]
        if doors and not self.having(Role.GOAL):
            furthest = max(doors, key=lambda door: abs(door.feet[0][0] - start[0])).feet[0]
            for door in doors:
                if math.dist(door.feet[0], furthest) <= 1:  # one door, drawn in parts
                    self._recast(door, Role.GOAL)

    def level(self) -> Level:
        platforms = tuple(self._platforms())
        ground = self._ground()
        player = Spawn(id=PLAYER_ID, at=(0, 0))
        if self.player:
            player = Spawn(id=PLAYER_ID, at=self.player.feet[0], facing=facing_of(self.player))
        said = self.document.spec.properties
        level = Level(
            name=str(said.get("name") or self.document.path.stem),
            width=self.document.width,
            height=self.document.height,
            tiles=ground.tiles(),
            polygons=ground.polygons(),
            platforms=platforms,
            player=player,
            coins=tuple(
                sorted({foot for coin in self.having(Role.COIN) for foot in coin_feet(coin)})
            ),
            signs=tuple(self._signs()),
            map=str(self.document.path),
            theme=str(said.get("theme") or Level.model_fields["theme"].default),
        )
        terrain = cache(lambda: build_terrain(level))  # most maps never need it
        checkpoints, goals = (self._posts(role, terrain) for role in (Role.CHECKPOINT, Role.GOAL))
        return level.model_copy(update={"checkpoints": checkpoints, "goals": goals})

    def _ground(self) -> Ground:
        ground = Ground(self.document.width, self.document.height)
        images = Images()
        for role, kind in _KINDS.items():
            for thing in self.having(role):
                try:
                    ground.add(_outlines(thing, role, images), kind, thing.cells)
                except ValueError as error:
                    raise BadInput(self.document.problem(str(error), thing)) from None
        return ground

    def _platforms(self) -> Iterator[Platform]:
        moving = {t: m for t, m in self.meanings.items() if moves(self.document, t, m.role)}
        if len(moving) > limits.PLATFORMS:
            cause = f"too many moving platforms: the limit is {limits.PLATFORMS:,}"
            raise BadInput(self.document.problem(cause))
        for thing in self.having(Role.MOVING_PLATFORM).keys() - moving:
            self._recast(thing, Role.UNSUPPORTED)
        for thing, meaning in moving.items():
            try:
                yield read_platform(self.document, thing, meaning.role)
            except ValueError as error:
                raise BadInput(self.document.problem(str(error), thing)) from None
            self._recast(thing, Role.MOVING_PLATFORM)

    def _posts(self, role: Role, terrain: Callable[[], Terrain]) -> tuple[Point, ...]:
        """Where goals or checkpoints stand. A stack of tiles is one of them."""
        feet: set[Point] = set()
        for thing in self.having(role):
            feet.update([footing_in(terrain(), thing.box)] if _is_area(thing) else thing.feet)
        return tuple(sorted((x, y) for x, y in feet if (x, y - 1) not in feet))

    def _signs(self) -> Iterator[Sign]:
        for thing in self.having(Role.SIGN):
            if text := _sign_text(thing):
                yield from (Sign(at=foot, text=text) for foot in thing.feet)


def _outlines(thing: Thing, role: Role, images: Images) -> list[Outline]:
    """A tile with no collision shape is square, unless it is spikes or plainly looks otherwise."""
    if thing.tile is None or thing.tile.shapes:
        return thing.outlines
    shape = _LOWER_HALF if role is Role.SPIKES else None
    if role is Role.SOLID and thing.layer.visible and (picture := images.of_tile(thing.tile)):
        shape = evident_shape(picture)
    return [thing.frame.outline(shape)] if shape else thing.outlines


def _is_area(thing: Thing) -> bool:
    """A shape that marks a region to enter, which may reach into the ground or past the edge."""
    return not thing.tile and thing.box[3] - thing.box[1] > 1


def _sign_text(thing: Thing) -> str:
    written = thing.object.text.text if thing.object and thing.object.text else ""
    return written or str(thing.get("text", ""))


def coin_feet(thing: Thing) -> list[Point]:
    """A coin's cell is centred on its object, whatever its size."""
    rise = (thing.box[3] - thing.box[1]) / 2 - 0.5
    return [(x, round(y + rise, 6)) for x, y in thing.feet]
