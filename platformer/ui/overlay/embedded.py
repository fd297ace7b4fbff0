"""The sensor overlay in someone else's window, under their camera."""

import arcade

from platformer.ui.draw.camera import Camera
from platformer.ui.overlay.overlay import Overlay
from platformer.units import Point
from platformer.world.frame import Frame
from platformer.world.level import Level


class EmbeddedOverlay:
    def __init__(self, level: Level, frame: Frame, tile_size: float, origin: Point) -> None:
        """`origin` is the host's pixel for the level's bottom-left corner."""
        self._level, self._tile_size, self._origin = level, tile_size, origin
        self._overlay = Overlay(level)
        self._overlay.show(frame)

    def show(self, level: Level, frame: Frame) -> None:
        if level is not self._level:
            self._level = level
            self._overlay.set_level(level)
        self._overlay.show(frame)

    def draw(self, *, shapes: bool, legend: bool) -> None:
        overlay = self._overlay
        overlay.legend = legend
        overlay.layers = overlay.layers | {"shapes"} if shapes else overlay.layers - {"shapes"}
        camera = self._camera()
        overlay.draw(camera)
        overlay.draw_legend(camera)

    def _camera(self) -> Camera:
        """One that shows, in tiles, what the host's active camera shows in its pixels."""
        window = arcade.get_window()
        to_screen = window.ctx.projection_matrix @ window.ctx.view_matrix
        # A column-major matrix that takes the host's pixels to a screen from -1 to 1.
        zoom_x, zoom_y, shift_x, shift_y = (to_screen[index] for index in (0, 5, 12, 13))
        _, _, width, height = window.ctx.viewport
        return Camera(
            x=(-shift_x / zoom_x - self._origin[0]) / self._tile_size,
            y=(-shift_y / zoom_y - self._origin[1]) / self._tile_size,
            scale=zoom_x * width / 2 * self._tile_size,
            width=width,
            height=height,
        )
