"""Which part of the world is on screen."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Final

from platformer.ui.draw.gpu import projecting
from platformer.units import Box, Point, clamp

SCALE_LIMITS: Final = (2.0, 400.0)  # pixels a tile


@dataclass
class Camera:
    x: float  # the centre of the view, in tiles
    y: float
    scale: float  # pixels a tile
    width: float  # of the viewport, in pixels
    height: float

    @property
    def box(self) -> Box:
        """The tiles in view."""
        return self.around(0)

    def around(self, margin: float) -> Box:
        """The tiles in view, and `margin` more on every side."""
        across, up = self.width / 2 / self.scale + margin, self.height / 2 / self.scale + margin
        return self.x - across, self.y - up, self.x + across, self.y + up

    def to_world(self, px: float, py: float) -> Point:
        return (
            self.x + (px - self.width / 2) / self.scale,
            self.y + (py - self.height / 2) / self.scale,
        )

    def to_screen(self, x: float, y: float) -> Point:
        return (
            (x - self.x) * self.scale + self.width / 2,
            (y - self.y) * self.scale + self.height / 2,
        )

    def box_on_screen(self, box: Box) -> Box:
        return (*self.to_screen(*box[:2]), *self.to_screen(*box[2:]))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the world by so many pixels."""
        self.x -= dx / self.scale
        self.y -= dy / self.scale

    def zoom(self, factor: float, about: Point) -> None:
        """Magnify, keeping what is at the pixel `about` in its place."""
        x, y = self.to_world(*about)
        self.scale = clamp(self.scale * factor, *SCALE_LIMITS)
        px, py = self.to_screen(x, y)
        self.pan(about[0] - px, about[1] - py)

    def active(self) -> AbstractContextManager[None]:
        """Within this context, drawing is in tiles."""
        return projecting(self.box)
