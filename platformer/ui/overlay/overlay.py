"""The overlay in a window, ours or a host's: a sketch of the frame, its captions and the legend."""

from typing import Final

import arcade

from platformer.look.bindings import Keymap
from platformer.physics.geometry import grown
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.shapes import Shapes
from platformer.ui.overlay.captions import Captions
from platformer.ui.overlay.diagram import LAYERS, Diagram
from platformer.ui.overlay.legend import Legend
from platformer.units import Box, Point
from platformer.world.frame import Frame
from platformer.world.level import Level

REACH: Final = "reach"  # a layer that a tool draws, since it needs a world and not only a frame

_LAYER_OF: Final = {f"layer_{number}": layer for number, layer in enumerate(LAYERS, 1)}


class WindowOverlay(Diagram):
    def __init__(self, level: Level, keymap: Keymap | None = None) -> None:
        """With a keymap, the legend names the keys that switch layers."""
        self._shapes = Shapes()
        super().__init__(level, self._shapes)
        self.visible = True
        self.legend = True
        self.offers_reach = False
        self.untagged: str | None = None  # an actor with no tag, since the gauges would cover it
        self.bottom_inset = 0.0  # pixels that the legend keeps clear of
        self.panel: Box | None = None  # the inspector's pixels, which captions keep clear of
        self._captions, self._legend = Captions(), Legend(keymap)

    @property
    def _layer_of(self) -> dict[str, str]:
        return _LAYER_OF | {"layer_0": REACH} if self.offers_reach else _LAYER_OF

    def on_action(self, action: str) -> bool:
        if action == "overlay":
            self.visible = not self.visible
        elif action in self._layer_of:
            layer = self._layer_of[action]
            self.switch(layer, on=not (self.visible and layer in self.layers))
            self.visible = True
        else:
            return False
        return True

    def draw(self, camera: Camera, blend: float = 1.0, bubbles: tuple[Box, ...] = ()) -> None:
        """`bubbles` are the pixels that signs and speech cover, which captions keep clear of."""
        if not (self.visible or self.selected) or not (tween := self.tween(blend)):
            return
        pixel, captions = max(1, camera.height / 900) / camera.scale, self._captions
        captions.begin(camera, self.bottom_inset, self.panel, bubbles)
        if self.visible:
            self.sketch(tween, camera.box, pixel)
            for tag in self.tags:
                if tag.actor.id != self.untagged:
                    captions.tag(tag, tween.frame.tick, moving=blend < 1)
            for note in self.notes:
                captions.note(note)
        for actor in tween.frame.actors:
            if actor.id == self.selected:
                self._add_ring(self.box_of(actor, tween), pixel)
        with camera.active():
            self._shapes.draw()

    def draw_words(self, camera: Camera) -> None:
        """The captions that `draw` placed, and the legend. Tools draw between the two calls."""
        self._captions.draw()
        if self.visible and self.legend and self._frames:
            bodies = (camera.box_on_screen(tag.body) for tag in self.tags)
            self._legend.draw(
                self._layer_of, self.layers, self.palette.teams, self.bottom_inset, bodies
            )

    def _add_ring(self, box: Box, pixel: float) -> None:
        shade = style.faded(style.INK, 0.6)
        for margin, colour, width in (10, shade, 4.5), (9, style.WHITE, 2.5):  # in pixels
            self._shapes.rounded(grown(box, margin * pixel), margin * pixel, colour, width * pixel)


class EmbeddedOverlay(WindowOverlay):
    """The overlay in a host's window, under the host's camera."""

    def __init__(self, level: Level, frame: Frame, tile_size: float, origin: Point) -> None:
        """`origin` is the host's pixel for the level's bottom-left corner."""
        super().__init__(level)
        self._tile_size, self._origin = tile_size, origin
        self.show(level, frame)

    def draw_for_host(self, *, shapes: bool, legend: bool) -> None:
        self.legend, camera = legend, self._camera()
        self.switch("shapes", shapes)
        self.draw(camera)
        self.draw_words(camera)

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
