"""Moving platforms, from this game's properties or from those that arcade's maps use."""

from typing import Final

from platformer.content.tiled.arcade_motion import Motion, arcade_motion, is_bounded
from platformer.content.tiled.document import Document, Thing
from platformer.content.tiled.images import Images, painted_box
from platformer.content.tiled.meanings import FLOORS
from platformer.content.tiled.shapes import Outline, Transform, object_transform
from platformer.content.tiled.vocabulary import Role, is_on
from platformer.physics.geometry import bounds
from platformer.units import Point
from platformer.world.level import Platform

DEFAULT_SPEED: Final = 2.0  # tiles a second
FASTEST: Final = 30.0  # tiles a second; a greater speed is taken to be in pixels
_THINNEST: Final = 0.1  # tiles
_LINES: Final = ("line", "route", "track")  # like `path`, in other games
_MOTION: Final = ("dx", "dy", "spin", "change_x", "change_y")


def moves(document: Document, thing: Thing, role: Role | None) -> bool:
    """Ground that says how it moves is a moving platform, whatever its class."""
    if thing.object is None:
        return False
    says_how = _has_motion(thing) or _track(document, thing)
    could = role in (*FLOORS, Role.ONE_WAY, Role.MOVING)
    return role is Role.MOVING_PLATFORM or bool(says_how and could)


def _track(document: Document, thing: Thing) -> Thing | None:
    """The object that shows where it goes: one that it refers to, by id or by name."""
    named = (line for name in _LINES for line in document.named(thing.get(name, "")))
    referred = (*document.named(thing.get("path", "")), *filter(_is_a_way, named))
    return next((line for line in referred if line is not thing), None)


def _is_a_way(thing: Thing) -> bool:
    return bool(thing.object and (thing.object.polyline or thing.object.polygon))


def _adopted_track(document: Document, thing: Thing) -> Thing | None:
    """For a moving platform that does not say how: a polyline that it names, or starts on."""
    left, bottom, right, top = thing.box
    words = (*thing.labels, *(it for it in thing.properties.values() if isinstance(it, str)))
    namesakes = [line for word in words if not word.isdecimal() for line in document.named(word)]
    for line in (*namesakes, *document.lines):
        x, y = line.outlines[0][0]
        starts_on_it = left - 0.25 <= x <= right + 0.25 and bottom - 0.25 <= y <= top + 0.25
        if line.is_line and line is not thing and (starts_on_it or line in namesakes):
            return line
    return None


def way_of(document: Document, thing: Thing, role: Role | None) -> Thing | None:
    """The object that a moving platform follows, if any."""
    is_silent = role is Role.MOVING_PLATFORM and not _has_motion(thing)
    return _track(document, thing) or (_adopted_track(document, thing) if is_silent else None)


def _has_motion(thing: Thing) -> bool:
    return any(is_on(thing.get(name, 0)) for name in _MOTION)


def broken_reference(thing: Thing, name: str) -> str | None:
    """What is wrong, given that it refers to nothing. Tiled writes 0 for no object."""
    said = str(thing.get(name, 0))
    is_reference = said.isdecimal() and is_on(said)
    return f"its {name} is object {said}, which is not in the map" if is_reference else None


def read_platform(
    document: Document, thing: Thing, role: Role | None, scaling: float, images: Images
) -> Platform:
    """Raises ValueError, with a cause fit for the user."""
    left, bottom, right, top = bounds(
        point for outline in _outlines(thing, images) for point in outline
    )
    size = max(right - left, _THINNEST), max(top - bottom, _THINNEST)
    centre = left + size[0] / 2, top - size[1] / 2
    motion = arcade_motion(document, thing, centre, size, scaling)
    path, speed, phase = motion or _motion(document, thing, centre, way_of(document, thing, role))
    one_way = role is Role.ONE_WAY or is_on(thing.get("one_way", False))
    return Platform(
        size=size,
        path=Transform().outline(path),
        speed=speed if len(path) > 1 else 0,
        spin=thing.number("spin"),
        kind="one_way" if one_way else "solid",
        phase=phase,
    )


def _outlines(thing: Thing, images: Images) -> list[Outline]:
    """arcade turns a platform when its hit box, which hugs the picture, meets a boundary."""
    if thing.tile and not thing.tile.shapes and is_bounded(thing):
        painted = painted_box(images.of_tile(thing.tile))
        return [thing.frame.outline(painted)] if painted else thing.outlines
    return thing.outlines


def _motion(document: Document, thing: Thing, centre: Point, line: Thing | None) -> Motion:
    speed = abs(thing.number("speed", DEFAULT_SPEED))
    if speed > FASTEST:
        speed /= document.spec.tilewidth
    if line:
        return Motion(_along(line, centre), speed)
    if cause := broken_reference(thing, "path"):
        raise ValueError(cause)
    dx, dy = thing.number("dx"), thing.number("dy")
    return Motion([centre, (centre[0] + dx, centre[1] + dy)] if dx or dy else [centre], speed)


def _along(line: Thing, centre: Point) -> list[Point]:
    """A polyline gives the shape of the way, from wherever the platform is; a point, its end."""
    shape = line.object
    vertices = shape and (shape.polyline or (shape.polygon and [*shape.polygon, shape.polygon[0]]))
    if not (shape and vertices):
        left, bottom, right, top = line.box
        return [centre, ((left + right) / 2, (bottom + top) / 2)]
    points = object_transform(shape).then(line.layer.to_level).outline((v.x, v.y) for v in vertices)
    return [(centre[0] + x - points[0][0], centre[1] + y - points[0][1]) for x, y in points]
