"""Which objects are moving platforms, and which lines show where they go."""

from typing import Final

from platformer.content import limits
from platformer.content.maps.document import Document, Feature
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.vocabulary import FLOORS, Purpose, is_on
from platformer.physics.geometry import contains, grown

_TRACK_PROPERTIES: Final = ("line", "route", "track")  # like `path`, in other games
_MOTION_PROPERTIES: Final = ("dx", "dy", "spin", "change_x", "change_y")


def moves(reading: Reading, feature: Feature) -> bool:
    """Whether it is a moving platform. Ground that says how it moves is one, whatever its class."""
    purpose = reading[feature].purpose
    if feature.object and purpose in (*FLOORS, Purpose.ONE_WAY, Purpose.MOVING):
        return bool(_has_motion(feature) or _named_track(reading.document, feature))
    return feature.object is not None and purpose is Purpose.MOVING_PLATFORM


def track_of(reading: Reading, platform: Feature) -> Feature | None:
    """The object that a moving platform follows, if any."""
    track = _named_track(reading.document, platform)
    is_silent = reading[platform].purpose is Purpose.MOVING_PLATFORM and not _has_motion(platform)
    return track or (_adopted_track(reading.document, platform) if is_silent else None)


def drop_tracks(reading: Reading) -> None:
    """Forget the lines that only show where a platform or an enemy goes."""
    document, platforms = reading.document, [it for it in reading if moves(reading, it)]
    document.check_count(len(platforms), limits.PLATFORMS, "moving platforms")
    tracks = {track_of(reading, platform) for platform in platforms}
    beats = {end for feature in reading for end in document.named(feature.get("patrol", ""))}
    for line in filter(None, tracks | beats):
        is_drawn_track = line in tracks and line.route
        if is_drawn_track or not (line.tile or reading[line].own) or "path" in line.labels:
            del reading[line]


def _named_track(document: Document, feature: Feature) -> Feature | None:
    """The object that a platform refers to as its way, by id or by name."""
    named = (line for name in _TRACK_PROPERTIES for line in document.named(feature.get(name, "")))
    referred = (*document.named(feature.get("path", "")), *(it for it in named if it.route))
    return next((line for line in referred if line is not feature), None)


def _adopted_track(document: Document, feature: Feature) -> Feature | None:
    """For a moving platform that does not say how: a polyline that it names, or starts on."""
    words = (*feature.labels, *(it for it in feature.properties.values() if isinstance(it, str)))
    namesakes = [line for word in words if not word.isdecimal() for line in document.named(word)]
    near = grown(feature.box, 0.25)
    for line in (*namesakes, *document.lines):
        starts_on_it = contains(near, *line.outlines[0][0])
        if line.is_line and line is not feature and (starts_on_it or line in namesakes):
            return line
    return None


def _has_motion(feature: Feature) -> bool:
    return any(is_on(feature.get(name, 0)) for name in _MOTION_PROPERTIES)


def check_reference(feature: Feature, name: str) -> None:
    """For a property that led to no object: raises ValueError if it holds an object's id."""
    said = str(feature.get(name, 0))
    if said.isdecimal() and is_on(said):  # Tiled writes 0 for no object
        raise ValueError(f"its {name} is object {said}, which is not in the map")
