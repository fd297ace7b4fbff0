"""The three things that a library world is made from: a level, sprites, or a save."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from platformer.content.characters.archetypes import Archetypes
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import config_folder
from platformer.content.load import Options, load_level
from platformer.content.maps.sources import locate
from platformer.library.lifts import Lifts, platforms_of
from platformer.library.pixels import PixelGrid, checked_tile_size, listed, pair, path_of, refusal
from platformer.library.saves import SavedWorld
from platformer.library.terrain import HostTerrain, area_of
from platformer.library.things import outline_of
from platformer.physics.materials import Kind
from platformer.recording.format import Origin
from platformer.world.level import EMPTY, PLAYER_ID, Level, Spawn

# By the arguments of `from_sprites`.
KINDS: Final[dict[str, Kind]] = {
    "solid": "solid",
    "one_way": "one_way",
    "hazards": "spikes",
    "ladders": "ladder",
    "springs": "spring",
}


@dataclass
class Parts:
    level: Level
    grid: PixelGrid
    origin: Origin
    terrain: HostTerrain
    lifts: Lifts
    notices: Sequence[Problem] = ()


def kind_named(given: object) -> Kind:
    """By its own name or by that of an argument, with or without the s."""
    for argument, kind in KINDS.items():
        if isinstance(given, str) and given in (kind, argument, argument.removesuffix("s")):
            return kind
    raise refusal("kind", "solid, one_way, hazard, ladder or spring", given)


def _parts(level: Level, grid: PixelGrid, origin: Origin, moving: Sequence[object] = ()) -> Parts:
    return Parts(
        level, grid, origin, HostTerrain(grid, level), Lifts(grid, level.platforms, moving)
    )


def _folder(config: object) -> Path | None:
    return path_of("config", config) if config else None


def of_level(
    name: object, tile_size: object, player: object, config: object, own_player: bool, y_down: bool
) -> Parts:
    path, size = path_of("level", name), checked_tile_size(tile_size)
    if str(name).startswith(":resources:"):
        path = locate(str(name), Path())
    options = Options(config=_folder(config), player=str(path_of("player", player)), tile_size=size)
    loaded = load_level(path, options)
    level = loaded.level.model_copy(update={"own_player": own_player})
    grid = PixelGrid(size, (0, level.height * size if y_down else 0), y_down)
    parts = _parts(level, grid, Origin.of(loaded))
    parts.notices = loaded.notices
    return parts


def of_sprites(
    groups: Mapping[str, object],
    tile_size: object,
    start: object,
    area: object,
    player: object,
    config: object,
    own_player: bool,
    y_down: bool,
) -> Parts:
    """`groups` are the arguments that hold things, by name."""
    options = Options(config=config_folder(_folder(config)))
    archetypes = Archetypes(options.config)
    hero = archetypes.resolve(archetypes.reference(str(path_of("player", player))), enemy=False)
    things = {name: listed(name, group) for name, group in groups.items()}
    outlines = {name: [(it, outline_of(name, it)) for it in things[name]] for name in things}
    points = [point for group in outlines.values() for _, outline in group for point in outline]
    if not points:
        raise BadInput(Problem("from_sprites", "there is no terrain: the sprite lists are empty"))
    feet = pair("start", start)
    grid, (width, height) = area_of(area, [feet, *points], checked_tile_size(tile_size), y_down)

    moving = things["moving"]
    level = Level(
        width=width,
        height=height,
        tiles=(EMPTY * math.floor(width),) * math.floor(height),
        platforms=platforms_of(moving, things, grid),
        player=Spawn(
            id=PLAYER_ID, at=grid.tiles(*feet), settings=hero.settings, archetype=hero.reference
        ),
        own_player=own_player,
    )
    parts, moves = _parts(level, grid, Origin(options=options), moving), set(map(id, moving))
    fixed = {KINDS[name]: [it for it in outlines[name] if id(it[0]) not in moves] for name in KINDS}
    parts.level = parts.terrain.furnish(level, fixed)
    return parts


def of_save(saved: SavedWorld, moving: object, config: object) -> Parts:
    """It holds its archetypes, so the folder that they came from is only for new enemies."""
    folder = config_folder(_folder(config)) if config else saved.options.config
    options = saved.options.model_copy(
        update={"config": folder if folder and folder.is_dir() else None}
    )
    grid = PixelGrid(checked_tile_size(saved.tile_size), saved.origin, saved.y_down)
    return _parts(saved.level, grid, Origin(options=options), listed("moving", moving))
