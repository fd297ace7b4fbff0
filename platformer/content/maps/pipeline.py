"""From a map's file to a level, step by step."""

from pathlib import Path

from platformer.content.errors import Problem
from platformer.content.files import is_file
from platformer.content.maps.building.enemies import read_enemies
from platformer.content.maps.building.level import Assembly
from platformer.content.maps.building.platforms import likeliest_scaling
from platformer.content.maps.building.standing import safe_start
from platformer.content.maps.building.things import read_triggers
from platformer.content.maps.document import Document
from platformer.content.maps.formats.opening import open_map
from platformer.content.maps.hints import MapContext, MapHints, MapLevel
from platformer.content.maps.images import Images
from platformer.content.maps.meaning.ground import GroundGuess
from platformer.content.maps.meaning.interpreter import Interpreter, idle_spawns, room_choice
from platformer.content.maps.meaning.reading import Doubt, Meanings
from platformer.content.maps.meaning.vocabulary import Purpose
from platformer.content.maps.review.alternatives import Judge
from platformer.content.maps.review.omissions import Doubter
from platformer.content.maps.review.report import missing_art, no_ground, summary, worded
from platformer.paths import SHIPPED_LEVELS
from platformer.units import Point
from platformer.wording import figure
from platformer.world.archetype import Spawn
from platformer.world.level import PLAYER_ID


def assemble(path: Path, hints: MapHints, context: MapContext) -> MapLevel:
    is_archetype = context.is_archetype
    document = open_map(path.resolve(), room_choice(hints))
    images = Images()
    meanings, doubts = decide(document, hints, context, images)
    scaling, scaling_notices = _scaling(document, hints, context.tile_size)
    assembly = Assembly(document, meanings, scaling, images, context.items)
    level = assembly.level()
    enemies, remarks = read_enemies(document, meanings, assembly.enemy_ids, is_archetype, scaling)
    notices = [
        *summary(document, meanings, assembly.items.kinds),
        *remarks,
        *scaling_notices,
    ]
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
    notices += (*assembly.notices, *assembly.blocks.notices, *assembly.items.notices)
    notices += idle_spawns(document, hints)
    notices += (
        worded(each, document, meanings, hints) for each in doubts + assembly.landmarks.doubts
    )
    if document.path.is_relative_to(SHIPPED_LEVELS):  # players need not hear how it was read
        notices.clear()
    notices += (*document.notices, *missing_art(document))
    files = (*document.sources, *filter(is_file, document.images))
    triggers = read_triggers(document, meanings)
    typed = {number: tree for number, (_, tree) in enumerate(triggers, len(level.things))}
    level = level.model_copy(update={"things": (*level.things, *(it for it, _ in triggers))})
    return MapLevel(
        level, tuple(enemies), typed, files, tuple(dict.fromkeys(notices)), start_notice
    )


def _scaling(
    document: Document, hints: MapHints, tile_size: float | None
) -> tuple[float, list[Problem]]:
    """The scaling of arcade's `change_x` and boundaries, and a notice if it was guessed."""
    if known := hints.scaling or (tile_size and tile_size / document.tile_pixels[0]):
        return known, []
    scaling = likeliest_scaling(document)
    cause = (
        f"boundaries are read as if arcade scaled the map by {scaling:g}, where they fit best. "
        "A level file can choose, with scaling: 1"
    )
    return scaling, [document.problem(cause)] if scaling != 1 else []


def _spelt(point: Point) -> str:
    return ",".join(figure(round(value, 2)) for value in point)


def decide(
    document: Document, hints: MapHints, context: MapContext, images: Images
) -> tuple[Meanings, list[Doubt]]:
    """What everything in the map is. All ground comes back as solid or one-way."""
    guess = GroundGuess(document, Interpreter(document, hints, context))
    is_guessed = hints.solid is None
    if is_guessed:
        guess.read_grid_values()
        if not guess.has_painted_ground():
            guess.find_unnamed_ground()
    guess.discount_illustrations()
    guess.size_up_points()
    judge = Judge(document, guess.meanings, guess.thin_platforms(), images)
    if is_guessed:
        guess.take_a_lone_full_layer()
        judge.reconsider()
        guess.doubts += judge.doubts
    judge.sort_doors()
    guess.settle(solid=is_guessed, one_way=hints.one_way is None)
    if not guess.features(Purpose.SOLID, Purpose.ONE_WAY):
        raise no_ground(document)
    Doubter(document, guess.meanings, guess.layers, guess.doubts).look(hints, images)
    return guess.meanings, guess.doubts
