"""From a map's file to a level, in four steps. Each has its own folder."""

from dataclasses import replace
from pathlib import Path

from platformer.content.maps.building.level import build_level
from platformer.content.maps.formats.opening import open_map
from platformer.content.maps.hints import MapContext, MapHints, MapLevel
from platformer.content.maps.meaning.ground import (
    guess_ground,
    settle_ground,
    take_a_lone_full_layer,
)
from platformer.content.maps.meaning.interpreter import Interpreter, idle_spawns, room_choice
from platformer.content.maps.meaning.vocabulary import Purpose
from platformer.content.maps.review.alternatives import GroundReview
from platformer.content.maps.review.omissions import doubt_omissions
from platformer.content.maps.review.report import missing_art, no_ground, summary, worded
from platformer.paths import SHIPPED_LEVELS


def map_to_level(path: Path, hints: MapHints, context: MapContext) -> MapLevel:
    """Raises BadInput."""
    # 1. Read the format.
    document = open_map(path.resolve(), room_choice(hints))

    # 2. Decide what each feature means: first by its own words, then by the rest of the map.
    interpreter = Interpreter(document, hints, context)
    reading = interpreter.first_reading()
    guess_ground(reading, interpreter)

    # 3. Check that reading by the terrain that it gives, and settle it.
    review = GroundReview(reading)
    if hints.solid is None:
        take_a_lone_full_layer(reading, interpreter)
        review.reconsider()
    review.sort_doors()
    settle_ground(reading)
    if not reading.having(Purpose.SOLID, Purpose.ONE_WAY):
        raise no_ground(document)
    doubt_omissions(reading)

    # 4. Build the level, and say how the map was read.
    built = build_level(reading, context)
    notices = [*summary(reading), *built.notices, *idle_spawns(document, hints)]
    notices += (worded(reading, doubt) for doubt in reading.doubts)
    if document.path.is_relative_to(SHIPPED_LEVELS):  # players need not hear how it was read
        notices.clear()
    notices += (*document.notices, *missing_art(document))
    return replace(built, notices=tuple(dict.fromkeys(notices)))
