"""Puts the parts of the level together."""

from typing import Final

from platformer.content.documents.scalars import to_number
from platformer.content.documents.tree import Location, Scalar
from platformer.content.errors import Problem
from platformer.content.files import is_file
from platformer.content.layout import Layout
from platformer.content.maps.building.blocks import Wiring
from platformer.content.maps.building.enemies import enemy_ids, faces_left, read_enemies
from platformer.content.maps.building.items import fit_locks, name_items, new_kinds, read_items
from platformer.content.maps.building.platforms import likeliest_scaling, read_platforms
from platformer.content.maps.building.standing import safe_start
from platformer.content.maps.building.terrain import terrain_of
from platformer.content.maps.building.things import (
    drop_strays,
    read_marks,
    read_posts,
    read_signs,
    read_triggers,
)
from platformer.content.maps.document import Document
from platformer.content.maps.hints import MapContext
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.start_and_goal import choose_start_and_goal
from platformer.content.maps.meaning.tracks import drop_tracks
from platformer.physics.pieces import SPRING_HEIGHT
from platformer.world.archetype import Spawn
from platformer.world.level import PLAYER_ID, Level

_HIGHEST_THROW: Final = 200  # tiles


def build_level(reading: Reading, context: MapContext, place: Location) -> Layout:
    """`place` stands for the whole map in later messages. Raises BadInput.

    The order matters, since most parts recast the features that they take.
    """
    document = reading.document
    scaling, scaling_notices = _scaling(reading, context.tile_size)
    drop_tracks(reading)
    wiring = Wiring(reading)
    drop_strays(reading)
    name_items(reading, context.items)
    keys = fit_locks(reading, context.items)
    ids = enemy_ids(reading, wiring.guards())
    start = choose_start_and_goal(reading)
    platforms = tuple(read_platforms(reading, scaling))
    level = terrain_of(reading).model_copy(
        update={
            **_own_settings(document),
            "platforms": platforms,
            "things": tuple(wiring.blocks(ids, keys)),
            "items": new_kinds(reading, context.items),
            "marks": read_marks(reading),
        }
    )
    things = (
        *read_items(reading),
        *read_posts(reading, level),
        *level.things,
        *wiring.switches(),
        *read_signs(reading),
    )
    enemies, remarks = read_enemies(reading, ids, context, scaling)
    triggers = read_triggers(reading)
    level = level.model_copy(update={"things": (*things, *(it for it, _ in triggers))})
    if start:
        player = Spawn(id=PLAYER_ID, at=start.feet[0], facing=-1 if faces_left(start) else 1)
    else:
        avoid = [*(enemy.at for enemy in enemies), *level.goals]
        at = safe_start(level, context.player_size, avoid, context.company)
        player = Spawn(id=PLAYER_ID, at=at)
    return Layout(
        level.model_copy(update={"player": player}),
        player_place=place,
        requests=enemies,
        typed=[*(Scalar(place, "") for _ in things), *(tree for _, tree in triggers)],
        files=(*document.sources, *filter(is_file, document.images)),
        notices=(*remarks, *scaling_notices),
    )


def _own_settings(document: Document) -> dict[str, object]:
    """The fields of the level that come from the map as a whole."""
    said = document.properties
    return {
        "name": str(said.get("name") or document.path.stem),
        "theme": str(said.get("theme") or Level.model_fields["theme"].default),
        "spring_height": _spring_height(document),
        "map": str(document.path),
        "rooms": document.rooms,
    }


def _spring_height(document: Document) -> float:
    try:
        height = to_number(str(document.properties.get("spring_height", SPRING_HEIGHT)))
    except ValueError as error:
        raise document.refusal(f"spring_height {error}") from None
    if not 0 < height <= _HIGHEST_THROW:
        raise document.refusal(f"spring_height must be above 0, and at most {_HIGHEST_THROW} tiles")
    return height


def _scaling(reading: Reading, tile_size: float | None) -> tuple[float, list[Problem]]:
    """The scaling of arcade's `change_x` and boundaries, and a notice if it was guessed."""
    document = reading.document
    if known := reading.hints.scaling or (tile_size and tile_size / document.tile_pixels[0]):
        return known, []
    scaling = likeliest_scaling(document)
    cause = (
        f"boundaries are read as if arcade scaled the map by {scaling:g}, where they fit best. "
        "A level file can choose, with scaling: 1"
    )
    return scaling, [document.problem(cause)] if scaling != 1 else []
