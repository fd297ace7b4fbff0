"""A recording as a PNG, a GIF or an MP4, drawn off screen by the game's own scene."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image

from platformer.content.errors import BadInput, Problem
from platformer.physics.geometry import bounds
from platformer.recording.playback import Playback
from platformer.recording.reader import Recording
from platformer.ui.app.window import GameWindow
from platformer.ui.export import video
from platformer.ui.overlay.diagram import LAYERS
from platformer.ui.replay.projector import Projector
from platformer.ui.tools.inspector import Inspector
from platformer.units import TICKS_PER_SECOND, clamp
from platformer.wording import quoted, suggestion

_SAMPLES: Final = 8  # pictures that a GIF's palette is made from
_MARGIN: Final = 3  # tiles
_LEGEND_NEEDS: Final = 540  # pixels of height; in fewer it would hide the action


class Framing(NamedTuple):
    follow: str | None = None  # an actor; by default the inspected one, else the player
    fit: bool = False  # the whole level instead
    still: bool = False  # a camera that does not move, and takes in all the ground that is covered
    zoom: float = 1
    overlay: bool = True
    layers: Sequence[str] = ()  # of the overlay; by default those that the game starts with
    hud: bool = True  # and the legend
    inspect: str | None = None


class Offscreen:
    """A picture to draw into. Its size is exact, whereas a scaled display rounds a window's."""

    def __init__(self, window: GameWindow, size: tuple[int, int]) -> None:
        self.size = size
        self._target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """What is drawn within this context is the next picture."""
        with self._target.activate():
            self._target.clear()
            yield

    def picture(self) -> Image.Image:
        picture = Image.frombytes("RGBA", self.size, self._target.read(components=4))
        return picture.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class Exporter:
    """Draws a recording in a window that may be hidden, at its size unless another is given."""

    def __init__(
        self,
        window: GameWindow,
        recording: Recording,
        framing: Framing,
        size: tuple[int, int] | None = None,
    ) -> None:
        self._offscreen, self._framing = Offscreen(window, size or window.size), framing
        self._scene = scene = window.new_scene(recording.level_at(recording.first_tick))
        self._projector = Projector(recording, scene)
        self._playback, self._inspector = Playback(recording), Inspector(scene)
        self.notices = scene.notices
        scene.signs = False
        scene.overlay.visible, scene.overlay.selected = framing.overlay, framing.inspect
        scene.overlay.legend = framing.hud and window.height >= _LEGEND_NEEDS
        scene.overlay.layers = _checked(framing.layers) or scene.overlay.layers
        scene.follow = framing.follow or framing.inspect or ""
        if framing.fit:
            scene.fit()
        scene.camera.scale *= framing.zoom

    def write(
        self, path: Path, ticks: range, track: Callable[[Sequence[float]], Iterable[float]] = iter
    ) -> None:
        """The path's suffix chooses the format. `track` may show progress through the moments."""
        kind = path.suffix.lower()
        if self._framing.still and not self._framing.fit:
            self._fix_camera(ticks)
        if kind == ".png":
            self.picture(ticks[0]).save(path, "PNG")
        elif kind == ".gif":
            moments = _moments(ticks, video.GIF_RATE)
            samples = [self.picture(at) for at in moments[:: math.ceil(len(moments) / _SAMPLES)]]
            self._projector.cut()
            video.write_gif(path, map(self.picture, track(moments)), samples)
        else:
            moments = _moments(ticks, video.MP4_RATE)
            video.write_mp4(path, map(self.picture, track(moments)), self._offscreen.size)

    def picture(self, moment: float) -> Image.Image:
        """`moment` is in ticks, and may lie between two."""
        tick = math.ceil(moment)
        if self._framing.inspect:
            self._inspector.make_room(self._playback.recording.frame(tick))
        self._projector.show(tick)
        with self._offscreen.drawing():
            self._scene.draw(1 - (tick - moment))
            if self._framing.hud:
                self._scene.draw_hud()
            if self._framing.inspect:
                self._playback.seek(tick)
                decisions = self._playback.lately(self._framing.inspect)
                self._inspector.draw(self._projector.frame, decisions, moving=True)
        return self._offscreen.picture()

    def _fix_camera(self, ticks: range) -> None:
        """Fix the camera where it sees the player and the followed actor throughout."""
        scene, camera = self._scene, self._scene.camera
        self._projector.show(ticks[0])  # which gives the camera its usual scale
        frames = self._playback.recording.frames(ticks[:: TICKS_PER_SECOND // 10])
        left, bottom, right, top = bounds(
            [
                (actor.x, max(actor.y, 0))
                for frame in frames
                for actor in frame.actors
                if actor.id in (frame.controlled, scene.follow)
            ]
        )
        width, height = right - left + 2 * _MARGIN, top - bottom + 2 * _MARGIN
        camera.scale = min(camera.scale, camera.width / width, camera.height / height)
        half_width, half_height = camera.width / camera.scale / 2, camera.height / camera.scale / 2
        middle = scene.level.width / 2
        spare = max(0, middle - half_width)  # so that nothing beside or below the level shows
        camera.x = clamp((left + right) / 2, middle - spare, middle + spare)
        camera.y = max((bottom + top) / 2 + 1, half_height)
        scene.follow = None


def _checked(layers: Sequence[str]) -> set[str]:
    for layer in layers:
        if layer not in LAYERS:
            cause = f"there is no layer called {quoted(layer)}. {suggestion(layer, LAYERS)}"
            raise BadInput(Problem("--layers", cause))
    return set(layers)


def _moments(ticks: range, rate: int) -> list[float]:
    count = (len(ticks) - 1) * rate // TICKS_PER_SECOND + 1
    return [ticks[0] + index * TICKS_PER_SECOND / rate for index in range(count)]
