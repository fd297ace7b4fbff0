"""The three things that a library world is made from: a level, sprites, or a save."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.documents.convert import valid_part
from platformer.content.documents.tree import Location, Node, Source, from_plain
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import config_folder
from platformer.content.load import Options, load_level
from platformer.content.maps.formats.files import locate
from platformer.content.project import shipped_items
from platformer.library.arguments import (
    PixelGrid,
    checked_tile_size,
    listed,
    outline_of,
    pair,
    path_of,
    refusal,
    whole_number,
)
from platformer.library.lifts import Lifts, platforms_of
from platformer.library.saves import HostState, from_bytes
from platformer.library.terrain import HostTerrain, area_of
from platformer.physics.pieces import Kind
from platformer.recording.format import Origin
from platformer.recording.inputs import Run, Start
from platformer.recording.session import Session
from platformer.world.archetype import Archetype, Spawn
from platformer.world.level import EMPTY, PLAYER_ID, Level

# By the arguments of `from_sprites`.
KINDS: Final[dict[str, Kind]] = {
    "solid": "solid",
    "one_way": "one_way",
    "hazards": "spikes",
    "ladders": "ladder",
    "springs": "spring",
}


class Parts(NamedTuple):
    session: Session
    host: HostState
    terrain: HostTerrain
    lifts: Lifts
    notices: Sequence[Problem] = ()


def kind_named(given: object) -> Kind:
    """By its own name or by that of an argument, with or without the s."""
    for argument, kind in KINDS.items():
        if isinstance(given, str) and given in (kind, argument, argument.removesuffix("s")):
            return kind
    raise refusal("kind", "solid, one_way, hazard, ladder or spring", given)


def _parts(session: Session, host: HostState, moving: Sequence[object] = ()) -> Parts:
    return Parts(session, host, HostTerrain(host, session.level), Lifts(host, moving))


def _folder(config: object) -> Path | None:
    return path_of("config", config) if config else None


def _player(given: object) -> tuple[str, Node | None]:
    """Its archetype, and any settings to lay over that."""
    if isinstance(given, Mapping):
        return PLAYER_ID, from_plain(dict(given), Location(Source("player")))
    return str(path_of("player", given)), None


def of_level(
    name: object,
    tile_size: object,
    player: object,
    config: object,
    seed: object,
    own_player: bool,
    y_down: bool,
) -> Parts:
    path, size = path_of("level", name), checked_tile_size(tile_size)
    if str(name).startswith(":resources:"):
        path = locate(str(name), Path())
    hero, changes = _player(player)
    sets: tuple[str, ...] = ()
    if changes is not None:  # checked here, so that a mistake is blamed on the argument
        ArchetypeReader(config_folder(_folder(config))).resolve(PLAYER_ID, changes, enemy=False)
        given = valid_part(changes, Archetype).items()
        sets = tuple(f"{PLAYER_ID}:{key}={json.dumps(value)}" for key, value in given)
    loaded = load_level(
        path, Options(config=_folder(config), player=hero, sets=sets, tile_size=size)
    )
    level = loaded.level.model_copy(update={"own_player": own_player})
    grid = PixelGrid(size, (0, level.height * size if y_down else 0), y_down)
    session = Session(level, whole_number("seed", seed), Origin.of(loaded))
    return _parts(session, HostState(grid, level))._replace(notices=loaded.notices)


def of_sprites(
    groups: Mapping[str, object],
    tile_size: object,
    start: object,
    area: object,
    player: object,
    config: object,
    seed: object,
    own_player: bool,
    y_down: bool,
) -> Parts:
    """`groups` are the arguments that hold things, by name."""
    options = Options(config=config_folder(_folder(config)))
    archetypes = ArchetypeReader(options.config)
    reference, changes = _player(player)
    hero = archetypes.resolve(archetypes.reference(reference), changes, enemy=False)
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
            id=PLAYER_ID,
            at=grid.tiles(*feet),
            settings=hero.settings,
            archetype=hero.reference,
            overrides=valid_part(changes, Archetype),
        ),
        own_player=own_player,
        items=shipped_items(),
    )
    session = Session(level, whole_number("seed", seed), Origin(options=options))
    parts, moves = _parts(session, HostState(grid, level), moving), set(map(id, moving))
    fixed = {KINDS[name]: [it for it in outlines[name] if id(it[0]) not in moves] for name in KINDS}
    session.run.level = parts.terrain.furnish(level, fixed)
    return parts


def of_save(data: object, moving: object, config: object) -> Parts:
    """A save holds its characters' archetypes, so `config` is only for new enemies."""
    origin = Origin(options=Options(config=config_folder(_folder(config))))
    (world, host, waiting, has_begun), snapshot = from_bytes(data)
    if has_begun:
        run = Run.from_start(Start(world.tick, snapshot), world.level, world.seed)
    else:
        run = Run(world.level, world.seed)
    session = Session.resuming(world, run, origin)
    session.waiting += waiting
    return _parts(session, host, listed("moving", moving))
