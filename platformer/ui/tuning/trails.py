"""Trails: the next seconds of a few characters, as lines, fading copies and marks."""

import math
from collections.abc import Mapping
from itertools import cycle, pairwise
from typing import Final

from platformer.tuning.foresight import FORESEEN, Foresight, FutureTrail, TrailMark
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay.captions import Captions
from platformer.ui.overlay.diagram import Note
from platformer.ui.scene import Scene
from platformer.units import Point
from platformer.world.frame import ActorFrame
from platformer.world.level import PLAYER_ID

_SLICE: Final = 0.02  # seconds of simulating for each drawn frame
_LEAP: Final = 2.0  # tiles in a tick; more is a teleport or a respawn, which leaves no line
_APART: Final = 0.9  # tiles from one copy to the next, so that one who stands still is not buried
_LIFT: Final = 0.08  # tiles above the feet, so that a line shows on a floor
_COLOURS: Final = (style.PINK, style.VIOLET, style.SKY)  # in turn; the player's is white


class Trails:
    """Shows the last foresight that was finished, while the next is worked out."""

    def __init__(self) -> None:
        self._coming: Foresight | None = None
        self._whole: Foresight | None = None
        self._chosen: tuple[str, Mapping[str, FutureTrail]] | None = (
            None  # the subject, and its trails
        )
        self._shapes, self._captions = Shapes(), Captions()

    @property
    def is_busy(self) -> bool:
        return self._coming is not None

    def begin(self, foresight: Foresight) -> None:
        self._coming = foresight

    def clear(self) -> None:
        self._coming = self._whole = self._chosen = None

    def work(self) -> None:
        """Call it once for each drawn frame."""
        if self._coming:
            self._coming.work(_SLICE)
            if self._coming.is_done:
                self._whole, self._coming, self._chosen = self._coming, None, None

    def of(self, subject: str) -> Mapping[str, FutureTrail]:
        if self._whole and not (self._chosen and self._chosen[0] == subject):
            self._chosen = subject, self._whole.trails(subject)
        return self._chosen[1] if self._chosen else {}

    def draw(self, scene: Scene, subject: str) -> None:
        trails, camera, colours = self.of(subject), scene.camera, cycle(_COLOURS)
        if not trails:
            return
        coloured = [
            (trail, style.WHITE if name == PLAYER_ID else next(colours))
            for name, trail in trails.items()
        ]
        self._captions.begin(camera, scene.bottom_inset, scene.overlay.panel)
        for trail, colour in reversed(coloured):
            scene.draw_copies([(pose, 0.5 * _fade(n)) for n, pose in _spaced(trail)], colour)
            self._add_line(camera, trail, colour)
            for mark in trail.marks:
                self._add_mark(camera, mark, colour)
        for trail, colour in coloured:
            for mark in sorted(trail.marks, key=lambda it: it.kind == "state"):
                if mark.text:
                    self._captions.note(Note(mark.text, mark.at, colour))
        with camera.active():
            self._shapes.draw()
        self._captions.draw()

    def _add_line(self, camera: Camera, trail: FutureTrail, colour: Colour) -> None:
        for ink, pixels in (faded(style.INK, 0.5), 5), (colour, 2.5):
            for (_, start), (ahead, end) in pairwise(trail.feet.items()):
                if 0 < math.dist(start, end) < _LEAP:
                    paint = faded(ink, _fade(ahead))
                    self._shapes.line(*_lifted(start), *_lifted(end), paint, pixels / camera.scale)

    def _add_mark(self, camera: Camera, mark: TrailMark, colour: Colour) -> None:
        shapes, (x, y), size = self._shapes, _lifted(mark.at), 7 / camera.scale
        for ink, r in (style.INK, size * 1.35), (colour, size):
            if mark.kind == "jump":
                shapes.polygon([(x - r, y - 0.6 * r), (x + r, y - 0.6 * r), (x, y + r)], ink)
            elif mark.kind == "state":
                shapes.disc(x, y, 0.7 * r, ink)
            else:
                ink = style.WARNING if ink == colour else ink
                for way in (-size, size):
                    shapes.line(x - size, y - way, x + size, y + way, ink, 2 * r - 1.55 * size)


def _fade(ahead: int) -> float:
    return 1 - 0.55 * ahead / FORESEEN


def _lifted(feet: Point) -> Point:
    return feet[0], feet[1] + _LIFT


def _spaced(trail: FutureTrail) -> list[tuple[int, ActorFrame]]:
    """The poses that stand clear of the character itself and of each other."""
    taken, poses = [next(iter(trail.feet.values()))], []
    for ahead, pose in trail.poses.items():
        if all(math.dist(place, (pose.x, pose.y)) >= _APART for place in taken):
            taken.append((pose.x, pose.y))
            poses.append((ahead, pose))
    return poses
