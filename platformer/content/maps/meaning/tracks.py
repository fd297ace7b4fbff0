"""Which objects are moving platforms, and which lines show where they go."""

from typing import Final

from platformer.content.maps.document import Document, Feature
from platformer.content.maps.meaning.vocabulary import FLOORS, Purpose, is_on

_LINES: Final = ("line", "route", "track")  # like `path`, in other games
_MOTION: Final = ("dx", "dy", "spin", "change_x", "change_y")


def moves(document: Document, feature: Feature, purpose: Purpose | None) -> bool:
    """Ground that says how it moves is a moving platform, whatever its class."""
    if feature.object is None:
        return False
    says_how = _has_motion(feature) or _track(document, feature)
    could = purpose in (*FLOORS, Purpose.ONE_WAY, Purpose.MOVING)
    return purpose is Purpose.MOVING_PLATFORM or bool(says_how and could)


def _track(document: Document, feature: Feature) -> Feature | None:
    """The object that shows where it goes: one that it refers to, by id or by name."""
    named = (line for name in _LINES for line in document.named(feature.get(name, "")))
    referred = (*document.named(feature.get("path", "")), *(it for it in named if it.route))
    return next((line for line in referred if line is not feature), None)


def _adopted_track(document: Document, feature: Feature) -> Feature | None:
    """For a moving platform that does not say how: a polyline that it names, or starts on."""
    left, bottom, right, top = feature.box
    words = (*feature.labels, *(it for it in feature.properties.values() if isinstance(it, str)))
    namesakes = [line for word in words if not word.isdecimal() for line in document.named(word)]
    for line in (*namesakes, *document.lines):
        x, y = line.outlines[0][0]
        starts_on_it = left - 0.25 <= x <= right + 0.25 and bottom - 0.25 <= y <= top + 0.25
        if line.is_line and line is not feature and (starts_on_it or line in namesakes):
            return line
    return None


def way_of(document: Document, feature: Feature, purpose: Purpose | None) -> Feature | None:
    """The object that a moving platform follows, if any."""
    is_silent = purpose is Purpose.MOVING_PLATFORM and not _has_motion(feature)
    return _track(document, feature) or (_adopted_track(document, feature) if is_silent else None)


def _has_motion(feature: Feature) -> bool:
    return any(is_on(feature.get(name, 0)) for name in _MOTION)


def broken_reference(feature: Feature, name: str) -> str | None:
    """The complaint if a property names a missing object. Tiled writes 0 for no object."""
    said = str(feature.get(name, 0))
    is_reference = said.isdecimal() and is_on(said)
    return f"its {name} is object {said}, which is not in the map" if is_reference else None
