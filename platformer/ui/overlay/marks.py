"""The overlay's lines and shapes in the world, for any renderer."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final, Protocol

from platformer.physics.geometry import corners
from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import Terrain
from platformer.sensors.notes import Arc, MoveMark, Ray
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay import colours
from platformer.units import Box, Point, clamp
from platformer.world.frame import Cone

_DASHES: Final = 18  # in a rehearsal's arc
_SMOOTH: Final = 90  # pieces in the arc that is being played
_LARGE_CONE: Final = 110  # square tiles, about a quarter of the view
_FADE_STEPS: Final = 2  # for each tile of a cone's edge that fades out
_MOST_DOTS: Final = 120  # in a line, which may run far beyond the view
# Each move's sign, as strokes in a square from -1 to 1.
_MOVE_SIGNS: Final[dict[str, list[list[Point]]]] = {
    "jump": [[(-1, -0.5), (0, 0.6), (1, -0.5)]],
    "air_jump": [[(-1, 0), (0, 1), (1, 0)], [(-1, -0.9), (0, 0.1), (1, -0.9)]],
    "wall_jump": [[(-0.8, -1), (-0.8, 1)], [(-0.8, -0.6), (0.9, 0.8)]],
    "dash": [[(-0.9, 1), (0, 0), (-0.9, -1)], [(0.1, 1), (1, 0), (0.1, -1)]],
    "climb": [[(-0.7, -1), (-0.7, 1)], [(0.7, -1), (0.7, 1)], [(-0.7, 0), (0.7, 0)]],
    "spring": [[(-0.8, -1), (0.8, -0.35), (-0.8, 0.35), (0.8, 1)]],
}

_STEP: Final = math.radians(6)  # between the points of the rim
_GRAZE: Final = 0.002  # radians either side of a corner, where a shadow may begin
_MOST_CORNERS: Final = 40  # the nearest; the shadows of others are only as sharp as the rim


class Pen(Protocol):
    """What a renderer must offer. Everything is in tiles, widths too."""

    def line(
        self, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: float
    ) -> None: ...

    def path(self, points: Sequence[Point], colour: Colour, width: float) -> None: ...

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """Filled, as a fan from its first point."""

    def disc(self, x: float, y: float, radius: float, colour: Colour, stroke: float = 0) -> None:
        """A filled circle, or only a ring `stroke` wide."""


def _thinned(points: Sequence[Point], pieces: int) -> list[Point]:
    return [*points[: -1 : math.ceil(len(points) / pieces)], points[-1]]


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Marks:
    """Widths are in pixels. `bold` marks are edged, so that they show against any scenery."""

    def __init__(self, pen: Pen) -> None:
        self.pen = pen
        self.pixel = 1.0  # in tiles

    def stroke(self, points: Sequence[Point], colour: Colour, width: float, bold: bool) -> None:
        if bold:
            self.pen.path(points, faded(style.INK, colour[3] / 560), (width + 2) * self.pixel)
        self.pen.path(points, colour, width * self.pixel)

    def dot(self, at: Point, colour: Colour, radius: float, bold: bool = False) -> None:
        if bold:
            self.pen.disc(*at, (radius + 1.2) * self.pixel, faded(style.INK, colour[3] / 510))
        self.pen.disc(*at, radius * self.pixel, colour)

    def ring(self, at: Point, tiles: float, colour: Colour, width: float = 2) -> None:
        edge = faded(style.INK, colour[3] / 640)
        self.pen.disc(*at, tiles + self.pixel, edge, (width + 2) * self.pixel)
        self.pen.disc(*at, tiles, colour, width * self.pixel)

    def cross(self, at: Point, colour: Colour, bold: bool) -> None:
        (x, y), size = at, 5 * self.pixel
        for lean in (-size, size):
            self.stroke([(x - size, y - lean), (x + size, y + lean)], colour, 2.5, bold)

    def dotted(self, start: Point, end: Point, colour: Colour, bold: bool = True) -> None:
        dots = min(_MOST_DOTS, int(math.dist(start, end) / (15 * self.pixel)))
        (x, y), disc, edge = start, self.pen.disc, faded(style.INK, colour[3] / 510)
        radius, edge_radius = (2.2 if bold else 1.6) * self.pixel, 3.4 * self.pixel
        dx, dy = (end[0] - x) / max(dots, 1), (end[1] - y) / max(dots, 1)
        for dot in range(1, dots):
            if bold:
                disc(x + dx * dot, y + dy * dot, edge_radius, edge)
            disc(x + dx * dot, y + dy * dot, radius, colour)

    def dotted_ring(self, at: Point, tiles: float, colour: Colour) -> None:
        dots = min(2 * _MOST_DOTS, int(math.tau * tiles / (14 * self.pixel)))
        for turn in (math.tau * dot / dots for dot in range(dots)):
            self.dot(
                (at[0] + tiles * math.cos(turn), at[1] + tiles * math.sin(turn)), colour, 1.8, True
            )

    def box(self, box: Box, colour: Colour, fill: float = 0) -> None:
        """`fill` is the opacity of its inside."""
        points = corners(box)
        if fill:
            self.pen.polygon(points, faded(colour, fill))
        self.stroke([*points, points[0]], colour, 2 if fill else 1.5, bold=False)

    def cone(self, cone: Cone, rim: Sequence[Point], colour: Colour, outlined: bool) -> None:
        """A large cone is filled more faintly, so that it does not wash out the screen."""
        eye = cone.x, cone.y
        self.pen.polygon([eye, *rim], faded(colour, clamp(12 / max(_area(cone), 1), 0.06, 0.26)))
        if outlined:
            outline = rim if cone.angle >= 360 else [eye, *rim, eye]
            self.pen.path(outline, faded(style.INK, 0.22), 3.5 * self.pixel)
            self.pen.path(outline, faded(colour, 0.9), 1.5 * self.pixel)

    def cone_stub(self, cone: Cone, facing: int, colour: Colour, length: float) -> None:
        """Only the start of its edges, fading out: whole cones of many would hide everything."""
        x, y, radius, angle = cone
        line, width = self.pen.line, 1.5 * self.pixel
        for x0, y0, x1, y1, paint in _stub(angle, min(radius, length), facing, colour):
            line(x + x0, y + y0, x + x1, y + y1, paint, width)

    def rays(self, rays: Sequence[Ray], strength: float, bold: bool) -> None:
        colour = faded(colours.RAYS.get(rays[0].sensor, style.WHITE), strength)
        for _, x0, y0, x1, y1, hit in rays:
            if bold:
                self.stroke([(x0, y0), (x1, y1)], colour, 2, bold)
            else:
                self.pen.line(x0, y0, x1, y1, colour, 1.2 * self.pixel)
            if hit:
                self.dot((x1, y1), colour, 4 if bold else 3, bold)

    def rehearsal(self, arc: Arc, strength: float, bold: bool) -> None:
        """A move that works is a line to a ring. One that fails is dashes to a cross."""
        points = _thinned(arc.points, _DASHES if arc.cause or not bold else 2 * _DASHES)
        colour = faded(colours.FAILS if arc.cause else colours.WORKS, strength)
        if arc.cause:
            for start, end in pairwise(points):
                self.stroke([start, _along(start, end, 0.5)], colour, 2, bold)
            self.cross(points[-1], colour, bold)
        else:
            self.stroke(points, colour, 2, bold)
            self.ring(points[-1], 6 * self.pixel, colour)

    def move(self, path: Sequence[Point], bold: bool) -> None:
        self.stroke(
            _thinned(path, _SMOOTH if bold else _DASHES), colours.TAKEN, 3.5 if bold else 1.5, bold
        )
        self.dot(path[-1], colours.TAKEN, 5)

    def move_sign(self, mark: MoveMark, heading: float, colour: Colour, radius: float) -> None:
        """A badge where a move is made. It is mirrored if `heading` is negative."""
        self.dot((mark.x, mark.y), colour, radius, bold=True)
        size, ink = radius * 0.5 * self.pixel, faded(style.INK, colour[3] / 255)
        for stroke in _MOVE_SIGNS.get(mark.move, ()):
            points = [
                (mark.x + math.copysign(size, heading) * u, mark.y + size * v) for u, v in stroke
            ]
            self.stroke(points, ink, radius / 5, bold=False)

    def route(self, points: Sequence[Point], bold: bool) -> None:
        self.stroke(points, colours.ROUTE, 2.5 if bold else 1.2, bold)
        for point in points[1:] if bold else ():
            self.dot(point, colours.ROUTE, 3.5)

    def goal(self, x: float, y: float) -> None:
        size = 8 * self.pixel
        diamond = [(x - size, y), (x, y + size), (x + size, y), (x, y - size), (x - size, y)]
        self.stroke(diamond, colours.ROUTE, 2, bold=True)

    def target(self, start: Point, end: Point, colour: Colour, bold: bool) -> None:
        """A dotted line that ends in a gunsight."""
        self.dotted(start, end, colour if bold else faded(colour, 0.6), bold)
        if bold:
            self.ring(end, 7 * self.pixel, colour)
            self.dot(end, colour, 2)

    def piece(self, points: Sequence[Point], kind: str) -> None:
        colour = colours.KINDS.get(kind, colours.NEW_KIND)
        self.pen.polygon(points, faded(colour, 0.16))
        self.stroke([*points, points[0]], colour, 1.5, bold=True)


@lru_cache(256)
def _stub(
    angle: float, length: float, facing: int, colour: Colour
) -> list[tuple[float, float, float, float, Colour]]:
    """The pieces of a cone's two edges, from its eye."""
    half, steps = math.radians(angle) / 2, max(1, round(length * _FADE_STEPS))
    dx, rise = facing * length * math.cos(half) / steps, length * math.sin(half) / steps
    return [
        (dx * n, dy * n, dx * (n + 1), dy * (n + 1), faded(colour, 0.9 * (1 - n / steps)))
        for dy in ((rise, -rise) if angle < 360 else ())
        for n in range(steps)
    ]


def is_large(cone: Cone) -> bool:
    return _area(cone) >= _LARGE_CONE


def _area(cone: Cone) -> float:
    return math.radians(cone.angle) / 2 * cone.radius**2


def lit_rim(terrain: Terrain, cone: Cone, facing: int) -> list[Point]:
    """How far the eye sees past terrain in each direction, from one edge of a cone to the other."""
    x, y, radius, angle = cone
    half = math.radians(angle) / 2
    steps = max(1, math.ceil(2 * half / _STEP))
    turns = [half * (2 * step / steps - 1) for step in range(steps + 1)]
    for u, v in _corners(terrain, cone, facing):
        turn = math.atan2(v, u)
        turns += (beside for beside in (turn - _GRAZE, turn + _GRAZE) if abs(beside) < half)
    rim = []
    for turn in sorted(turns):
        end = x + facing * radius * math.cos(turn), y + radius * math.sin(turn)
        hit = terrain.ray(x, y, *end)
        rim.append((hit.x, hit.y) if hit else end)
    return rim


def _corners(terrain: Terrain, cone: Cone, facing: int) -> list[Point]:
    """Of the solids in reach, as distances ahead of the eye and above it."""
    x, y, radius, angle = cone
    behind = radius if angle > 180 else 0
    left, right = sorted((x - facing * behind, x + facing * radius))
    pieces = terrain.pieces_in((left, y - radius, right, y + radius))
    pieces += (mover.piece(terrain.tick) for mover in terrain.movers)
    solids = (piece for piece in pieces if MATERIALS[piece.kind].solid)
    offsets = {((u - x) * facing, v - y) for piece in solids for u, v in piece.points}
    near = sorted((math.hypot(u, v), u, v) for u, v in offsets if u >= -behind)
    return [(u, v) for distance, u, v in near[:_MOST_CORNERS] if distance < radius]
