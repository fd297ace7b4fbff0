"""The overlay's lines and shapes, in the world."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from platformer.sensors.notes import Arc, Ray
from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.units import Point, clamp
from platformer.world.frame import Cone

SENSOR_COLOURS: Final[dict[str, Colour]] = {
    "vision": style.ACCENT,
    "gap": (80, 240, 255, 255),
    "wall": style.PINK,
    "ledge": style.VIOLET,
    "feeler": style.WHITE,
    "floor": style.MUTED,
    "aim": style.WARNING,
}
KIND_COLOURS: Final[dict[str, Colour]] = {
    "solid": style.WHITE,
    "one_way": style.SKY,
    "spikes": style.WARNING,
}
WORKS: Final[Colour] = (90, 220, 255, 255)
FAILS: Final = style.WARNING
TAKEN: Final = style.WHITE
ROUTE: Final = style.VIOLET
SCAN: Final = style.PINK

_ARC_PIECES: Final = 18
_LARGE_CONE: Final = 150  # square tiles, about a third of the view


def _thinned(points: Sequence[Point]) -> list[Point]:
    return [*points[: -1 : math.ceil(len(points) / _ARC_PIECES)], points[-1]]


class Marks(Shapes):
    """Widths are in pixels. `bold` marks are edged, so that they show against any scenery."""

    def __init__(self) -> None:
        super().__init__()
        self.pixel = 1.0  # in tiles

    def stroke(self, points: Sequence[Point], colour: Colour, width: float, bold: bool) -> None:
        if bold:
            self.path(points, faded(style.INK, colour[3] / 560), (width + 2) * self.pixel)
        self.path(points, colour, width * self.pixel)

    def cone(self, cone: Cone, rim: Sequence[Point], colour: Colour, foremost: bool) -> None:
        """Large cones would wash out the screen, so only the foremost is filled, and thinly."""
        eye = cone.x, cone.y
        area = math.radians(cone.angle) / 2 * cone.radius**2
        if foremost or area < _LARGE_CONE:
            self.polygon([eye, *rim], faded(colour, clamp(12 / max(area, 1), 0.04, 0.26)))
        outline = rim if cone.angle >= 360 else [eye, *rim, eye]
        self.path(outline, faded(style.INK, 0.22), 3.5 * self.pixel)
        self.path(outline, faded(colour, 0.9), 1.5 * self.pixel)

    def cone_edges(self, cone: Cone, facing: int, colour: Colour) -> None:
        """For one of a crowd, whose whole cones would hide everything."""
        x, y, radius, angle = cone
        half, length = math.radians(angle) / 2, min(radius, 1.5)
        ahead, up = x + facing * length * math.cos(half), length * math.sin(half)
        self.path([(ahead, y - up), (x, y), (ahead, y + up)], faded(colour, 0.7), 1.5 * self.pixel)

    def rays(self, rays: Sequence[Ray], strength: float, bold: bool) -> None:
        colour = faded(SENSOR_COLOURS.get(rays[0].sensor, style.WHITE), strength)
        edge, pixel = faded(style.INK, strength * 0.5), self.pixel
        for _, x0, y0, x1, y1, hit in rays:
            if bold:
                self.line(x0, y0, x1, y1, edge, 4 * pixel)
                if hit:
                    self.disc(x1, y1, 5.5 * pixel, edge)
            self.line(x0, y0, x1, y1, colour, (2 if bold else 1.2) * pixel)
            if hit:
                self.disc(x1, y1, (4 if bold else 3) * pixel, colour)

    def rehearsal(self, arc: Arc, strength: float, bold: bool) -> None:
        """Solid to a ring if it works; dashed to a cross if not."""
        points = _thinned(arc.points)
        (x, y), size = points[-1], 5 * self.pixel
        if not arc.cause:
            self.stroke(points, faded(WORKS, strength), 2, bold)
            self.disc(x, y, size * 1.2, faded(WORKS, strength), stroke=2 * self.pixel)
            return
        colour = faded(FAILS, strength)
        for (x0, y0), (x1, y1) in pairwise(points):
            self.stroke([(x0, y0), (x0 + (x1 - x0) / 2, y0 + (y1 - y0) / 2)], colour, 2, bold)
        for lean in (-size, size):
            self.stroke([(x - size, y - lean), (x + size, y + lean)], colour, 2.5, bold)

    def move(self, path: Sequence[Point], bold: bool) -> None:
        self.stroke(_thinned(path), TAKEN, 3.5 if bold else 1.5, bold)
        self.disc(*path[-1], 5 * self.pixel, TAKEN)

    def route(self, points: Sequence[Point], bold: bool) -> None:
        self.stroke(points, ROUTE, 2.5 if bold else 1.2, bold)
        for point in points[1:] if bold else ():
            self.disc(*point, 3.5 * self.pixel, ROUTE)

    def goal(self, x: float, y: float) -> None:
        size = 8 * self.pixel
        diamond = [(x - size, y), (x, y + size), (x + size, y), (x, y - size), (x - size, y)]
        self.stroke(diamond, ROUTE, 2, bold=True)

    def piece(self, points: Sequence[Point], kind: str) -> None:
        self.polygon(points, faded(KIND_COLOURS[kind], 0.16))
        self.stroke([*points, points[0]], KIND_COLOURS[kind], 1.5, bold=True)
