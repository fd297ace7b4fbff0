"""Puts a level together from a map and what its things mean."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Final

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file
from platformer.content.scalars import figure, to_number
from platformer.content.tiled import report
from platformer.content.tiled.arcade_motion import likeliest_scaling
from platformer.content.tiled.blocks import MapBlocks
from platformer.content.tiled.characters import enemy_ids, facing_of, read_enemies
from platformer.content.tiled.document import Document, Thing
from platformer.content.tiled.doubts import worded
from platformer.content.tiled.ground import Ground
from platformer.content.tiled.guess import decide
from platformer.content.tiled.hints import Context, MapHints
from platformer.content.tiled.images import Images, evident_shape, painted_height, pointed_half
from platformer.content.tiled.landmarks import Landmarks
from platformer.content.tiled.meanings import PLACEABLE, Meanings, having, idle_spawns, recast
from platformer.content.tiled.platforms import moves, read_platform, way_of
from platformer.content.tiled.reader import open_map
from platformer.content.tiled.result import MapLevel
from platformer.content.tiled.shapes import Outline
from platformer.content.tiled.start import footing_in, safe_start
from platformer.content.tiled.vocabulary import Role
from platformer.paths import SHIPPED_LEVELS
from platformer.physics.geometry import corners
from platformer.physics.materials import SPRING_HEIGHT, Kind
from platformer.physics.terrain import Terrain
from platformer.units import Point
from platformer.world.ground.building import build_terrain
from platformer.world.level import PLAYER_ID, Level, Platform, Sign, Spawn

MAX_PLACED: Final = 50_000  # coins, enemies and the like
_KINDS: Final[dict[Role, Kind]] = {
    Role.SOLID: "solid",
    Role.ONE_WAY: "one_way",
    Role.SPIKES: "spikes",
    Role.SPRING: "spring",
    Role.LADDER: "ladder",
}
_SHAPE_BY_PICTURE: Final = {
    Role.SOLID: evident_shape,
    Role.SPIKES: pointed_half,
    Role.SPRING: painted_height,
}
_NARROWEST_LADDER: Final = 0.75  # tiles
_HIGHEST_THROW: Final = 200  # tiles
_POSTS: Final = (Role.CHECKPOINT, Role.RESPAWN, Role.GOAL, Role.DOOR)


def assemble(path: Path, hints: MapHints, context: Context) -> MapLevel:
    is_archetype = context.is_archetype
    document = open_map(path.resolve())
    meanings, doubts = decide(document, hints, is_archetype)
    scaling, scaling_notices = _scaling(document, hints, context.tile_size)
    assembly = _Assembly(document, meanings, scaling)
    level = assembly.level()
    found = assembly.having(Role.ENEMY)
    enemies, remarks = read_enemies(document, found, assembly.enemy_ids, is_archetype, scaling)
    notices = [*report.reading(document, meanings), *remarks, *scaling_notices]
    start_notice = None
    if player := assembly.landmarks.player:
        notices.append(document.problem(f"spawn: {player}, at {_spelt(level.player.at)}"))
    else:
        avoid = [*(enemy.at for enemy in enemies), *level.goals]
        start = safe_start(level, context.player_size, avoid, context.company)
        level = level.model_copy(update={"player": Spawn(id=PLAYER_ID, at=start)})
        start_notice = document.problem(
            f"no spawn point, so the player starts on safe ground at {_spelt(start)}. "
            'To choose, add an object of class "player", or give --start X,Y'
        )
    notices += (*assembly.notices, *assembly.blocks.notices, *idle_spawns(document, hints))
    notices += (
        worded(each, document, meanings, hints) for each in doubts + assembly.landmarks.doubts
    )
    if document.path.is_relative_to(SHIPPED_LEVELS):  # players need not hear how it was read
        notices.clear()
    notices += report.missing_art(document)
    files = (*document.sources, *filter(is_file, document.images))
    return MapLevel(level, tuple(enemies), files, tuple(dict.fromkeys(notices)), start_notice)


def _scaling(
    document: Document, hints: MapHints, tile_size: float | None
) -> tuple[float, list[Problem]]:
    """Of arcade's `change_x` and boundaries, with a notice if it is a guess that matters."""
    if known := hints.scaling or (tile_size and tile_size / document.spec.tilewidth):
        return known, []
    scaling = likeliest_scaling(document)
    cause = (
        f"boundaries are read as if arcade scaled the map by {scaling:g}, where they fit best. "
        "A level file can choose, with scaling: 1"
    )
    return scaling, [document.problem(cause)] if scaling != 1 else []


def _spelt(point: Point) -> str:
    return ",".join(figure(round(value, 2)) for value in point)


class _Assembly:
    def __init__(self, document: Document, meanings: Meanings, scaling: float) -> None:
        self.document, self.meanings, self._scaling = document, meanings, scaling
        self.notices: list[Problem] = []
        self._images = Images()
        self._drop_tracks()
        self.blocks = MapBlocks(document, meanings)
        self._drop_strays()
        self.enemy_ids = enemy_ids(self.having(Role.ENEMY), self.blocks.guards())
        self.landmarks = Landmarks(meanings)

    def having(self, role: Role) -> Meanings:
        return having(self.meanings, role)

    def _recast(self, thing: Thing, role: Role) -> None:
        recast(self.meanings, [thing], role)

    def _drop_tracks(self) -> None:
        """A line that shows where something goes is not that something, whatever its layer."""
        document, meanings = self.document, self.meanings
        moving = [(t, m.role) for t, m in meanings.items() if moves(document, t, m.role)]
        if len(moving) > limits.PLATFORMS:
            cause = f"too many moving platforms: the limit is {limits.PLATFORMS:,}"
            raise BadInput(document.problem(cause))
        ways = {way_of(document, thing, role) for thing, role in moving}
        beats = {end for thing in meanings for end in document.named(thing.get("patrol", ""))}
        for line in filter(None, ways | beats):
            is_drawn_way = line in ways and line.object and (line.is_line or line.object.polygon)
            if is_drawn_way or not (line.tile or meanings[line].own) or "path" in line.labels:
                del meanings[line]

    def _drop_strays(self) -> None:
        """People park spare objects beside the map, where nobody could stand."""
        roles = (
            *PLACEABLE,
            Role.ENEMY,
            Role.START,
            Role.DOOR,
            Role.RESPAWN,
            Role.SIGN,
            Role.SWITCH,
        )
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

    def level(self) -> Level:
        platforms = tuple(self._platforms())
        ground = self._ground()
        player = Spawn(id=PLAYER_ID, at=(0, 0))
        if start := self.landmarks.player:
            player = Spawn(id=PLAYER_ID, at=start.feet[0], facing=facing_of(start))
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
            spring_height=self._spring_height(),
            blocks=tuple(self.blocks.blocks(self.enemy_ids)),
            switches=tuple(self.blocks.switches()),
            map=str(self.document.path),
            theme=str(said.get("theme") or Level.model_fields["theme"].default),
        )
        terrain = cache(lambda: build_terrain(level))  # most maps never need it
        checkpoints, goals = (self._posts(role, terrain) for role in (Role.CHECKPOINT, Role.GOAL))
        return level.model_copy(update={"checkpoints": checkpoints, "goals": goals})

    def _spring_height(self) -> float:
        said = self.document.spec.properties.get("spring_height", SPRING_HEIGHT)
        try:
            height = to_number(str(said))
        except ValueError as error:
            raise BadInput(self.document.problem(f"spring_height {error}")) from None
        if not 0 < height <= _HIGHEST_THROW:
            cause = f"spring_height must be above 0, and at most {_HIGHEST_THROW} tiles"
            raise BadInput(self.document.problem(cause))
        return height

    def _ground(self) -> Ground:
        ground = Ground(self.document.width, self.document.height)
        for role, kind in _KINDS.items():
            for thing in self.having(role):
                try:
                    ground.add(_outlines(thing, role, self._images), kind, thing.cells)
                except ValueError as error:
                    raise BadInput(self.document.problem(str(error), thing)) from None
        return ground

    def _platforms(self) -> Iterator[Platform]:
        moving = {t: m for t, m in self.meanings.items() if moves(self.document, t, m.role)}
        for thing in self.having(Role.MOVING_PLATFORM).keys() - moving:
            self._recast(thing, Role.UNSUPPORTED)
        for thing, meaning in moving.items():
            try:
                platform = read_platform(
                    self.document, thing, meaning.role, self._scaling, self._images
                )
            except ValueError as error:
                raise BadInput(self.document.problem(str(error), thing)) from None
            if not (platform.speed or platform.spin):
                cause = "it stands still. To move it, give it the property dx, dy, path or spin"
                self.notices.append(self.document.problem(cause, thing))
            self._recast(thing, Role.MOVING_PLATFORM)
            yield platform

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
    if role is Role.LADDER:
        return [_rungs(thing)]
    if thing.tile is None or thing.tile.shapes or role not in _SHAPE_BY_PICTURE:
        return thing.outlines
    shape = _SHAPE_BY_PICTURE[role](images.of_tile(thing.tile) if thing.layer.visible else None)
    return [thing.frame.outline(shape)] if shape else thing.outlines


def _rungs(ladder: Thing) -> Outline:
    """The box round it, so that tiles join up; and wide enough to catch, though it be a line."""
    left, bottom, right, top = ladder.box
    spare = max(0, _NARROWEST_LADDER - (right - left)) / 2
    return corners((left - spare, bottom, right + spare, top))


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
