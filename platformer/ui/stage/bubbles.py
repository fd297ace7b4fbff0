"""Words in bubbles: those of the nearest sign, and what characters say."""

import math
from collections.abc import Iterable
from typing import Final

from platformer.look.bindings import Keymap
from platformer.physics.geometry import bounds, contains, grown, overlap
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.signs import Inscription
from platformer.units import Box, Point, clamp
from platformer.world.level import EMPTY, SOLID, Level
from platformer.world.things.blocks import Block
from platformer.world.things.thing import Post

_PAPER: Final[Colour] = (255, 250, 235, 245)
_MOST_SPEAKERS: Final = 6  # whose bubbles show at once
# In pixels of the canvas:
_SIGN_WIDTH, _SPEECH_WIDTH = 380, 300
_PADDING: Final = 16, 11
_MARGIN: Final = 12
_HUD_HEIGHT: Final = 128
_TAIL: Final = 12
# Where a sign's bubble may go, the best first: how far it is shifted sideways, as a share of its
# width, and the tiles from the sign's foot up to its bottom. Below 0, it is down to its top.
_SPOTS: Final = ((0, 2.9), (0, -0.7), (-0.4, 2.9), (0.4, 2.9), (0, 4.2), (-0.4, 4.2), (0.4, 4.2))


class Bubbles:
    def __init__(self, level: Level, keymap: Keymap) -> None:
        self._level, self._keymap = level, keymap
        self._spots: dict[tuple[Point, int, int], tuple[float, float]] = {}
        self._canvas = Canvas()
        self._speech: list[tuple[str, Box, float | None]] = []  # each with the x of its tail
        self._taken: list[Box] = []

    @property
    def covered(self) -> tuple[Box, ...]:
        """The pixels of each bubble in this picture."""
        scale = self._canvas.scale
        return tuple((a * scale, b * scale, c * scale, d * scale) for a, b, c, d in self._taken)

    def draw_sign(self, camera: Camera, sign: Inscription) -> None:
        canvas, (post, ground) = self._canvas, sign.foot
        canvas.fit(least=0.8)
        text = self._keymap.fill(sign.text)
        width, height = self._size(text, _SIGN_WIDTH)
        tiles = canvas.scale / camera.scale  # in a pixel of the canvas
        shift, rise = self._clearest_spot(sign.foot, width * tiles, height * tiles)
        tip_x, tip_y = canvas.from_world(camera, (post, ground + rise))
        box = self._take_room(tip_x + shift * width, tip_y - height * (rise < 0), width, height)
        self._add(text, _SIGN_WIDTH, box, tip_x, sign.opacity, points_up=rise < 0)
        canvas.draw()

    def place_speech(self, camera: Camera, lines: Iterable[tuple[Point, str]]) -> None:
        """Each line comes with the top of its speaker's head. Call this before any drawing.

        The line of a speaker who is off screen shows at the edge.
        """
        canvas, self._speech, self._taken = self._canvas, [], []
        nearest = sorted(lines, key=lambda line: math.dist(line[0], (camera.x, camera.y)))
        for head, line in nearest[:_MOST_SPEAKERS]:
            canvas.fit(least=0.8)
            text = self._keymap.fill(line)
            x, y = canvas.from_world(camera, (head[0], head[1] + 0.35))
            box = self._take_room(x, y + _TAIL, *self._size(text, _SPEECH_WIDTH))
            self._speech.append((text, box, x if contains(camera.box, *head) else None))

    def draw_speech(self) -> None:
        for text, box, tail in self._speech:
            self._add(text, _SPEECH_WIDTH, box, tail, 1)
        if self._speech:
            self._canvas.draw()

    def _take_room(self, middle: float, bottom: float, width: float, height: float) -> Box:
        """A box on screen, moved above any bubble in its way, or else below it."""
        box, taken = self._on_screen(middle, bottom, width, height), self._taken
        for other in sorted(taken, key=lambda it: it[1]):
            if overlap(grown(other, 4), box):
                box = self._on_screen(middle, other[3] + _TAIL, width, height)
        for other in sorted(taken, key=lambda it: -it[3]):
            if overlap(grown(other, 4), box):
                box = self._on_screen(middle, other[1] - _TAIL - height, width, height)
        taken.append(box)
        return box

    def _size(self, text: str, wrap: float) -> Point:
        width, height = self._canvas.measure(text, 14, wrap=wrap)
        return width + 2 * _PADDING[0], height + 2 * _PADDING[1]

    def _on_screen(self, middle: float, bottom: float, width: float, height: float) -> Box:
        right, top = self._canvas.size
        left = clamp(middle - width / 2, _MARGIN, right - width - _MARGIN)
        bottom = max(_MARGIN, min(bottom, top - _HUD_HEIGHT - height))
        return left, bottom, left + width, bottom + height

    def _add(
        self,
        text: str,
        wrap: float,
        box: Box,
        tip: float | None,
        opacity: float,
        points_up: bool = False,
    ) -> None:
        canvas, (left, bottom, right, top) = self._canvas, box
        paper, ink = faded(_PAPER, opacity), faded(style.INK, opacity)
        for drop, colour in ((3, faded(ink, 0.25)), (0, paper)):
            canvas.rounded((left, bottom - drop, right, top - drop), 12, colour)
        if tip is not None:
            tip = clamp(tip, left + 20, right - 20)
            edge, way = (top - 1, 1) if points_up else (bottom + 1, -1)
            canvas.polygon([(tip - 10, edge), (tip, edge + way * _TAIL), (tip + 10, edge)], paper)
        canvas.text(text, left + _PADDING[0], top - _PADDING[1], 14, ink, wrap=wrap)

    def _clearest_spot(self, foot: Point, width: float, height: float) -> tuple[float, float]:
        """The place where a bubble of this size hides the least that a player needs to see."""

        def hidden(spot: tuple[float, float]) -> float:
            middle, bottom = foot[0] + spot[0] * width, foot[1] + spot[1] - height * (spot[1] < 0)
            box = middle - width / 2, bottom, middle + width / 2, bottom + height
            return self._hidden_by(box) if bottom > 0.3 else math.inf

        key = foot, math.ceil(width), math.ceil(height)
        if key not in self._spots:
            self._spots[key] = min(_SPOTS, key=hidden)
        return self._spots[key]

    def _hidden_by(self, box: Box) -> int:
        """Count the floors, things and platforms in a box. The inside of rock is ignored."""
        level, (left, bottom, right, top) = self._level, box

        def tile(x: int, y: int) -> str:
            return level.tiles[-1 - y][x : x + 1] or EMPTY if 0 <= y < len(level.tiles) else EMPTY

        floors = sum(
            tile(x, y) != EMPTY and not tile(x, y) == tile(x, y + 1) == SOLID
            for x in range(max(0, math.floor(left)), math.ceil(right))
            for y in range(math.floor(bottom - 0.5), math.ceil(top - 0.5))
        )
        boxes = [thing.bounds() for thing in level.things if isinstance(thing, Post | Block)]
        boxes += (grown(bounds(it.path), max(it.size) / 2) for it in level.platforms)
        boxes += (bounds(polygon.points) for polygon in level.polygons)
        return floors + sum(overlap(box, other) for other in boxes)
