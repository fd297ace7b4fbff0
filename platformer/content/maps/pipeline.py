"""From a map's file to a level, in four steps. Each has its own folder."""

from pathlib import Path

from platformer.content.documents.tree import Location, Source
from platformer.content.files import shown
from platformer.content.layout import Layout
from platformer.content.maps.building.level import build_level
from platformer.content.maps.formats.opening import open_map
from platformer.content.maps.hints import MapContext, MapHints
from platformer.content.maps.meaning.ground import (
    guess_ground,
    settle_ground,
    take_a_lone_full_layer,
)
from platformer.content.maps.meaning.interpreter import Interpreter, room_choice
from platformer.content.maps.meaning.vocabulary import Purpose
from platformer.content.maps.review.alternatives import GroundReview
from platformer.content.maps.review.omissions import doubt_omissions
from platformer.content.maps.review.report import no_ground, report


def map_to_level(path: Path, hints: MapHints, context: MapContext) -> Layout:
    """Raises BadInput."""
    # 1. Read the format.
    document = open_map(path.resolve(), room_choice(hints, context))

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
    layout = build_level(reading, context, Location(Source(shown(path), path)))
    layout.notices = tuple(dict.fromkeys(report(reading, layout, context.needs_start)))
    return layout
