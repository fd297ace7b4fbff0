"""What the editor draws over the level: its grid, what has no picture, and the pointer."""

import math
from collections.abc import Iterable, Sequence
from typing import Final

from platformer.editing.level_text import Cell, LevelText
from platformer.editing.objects import LevelObject, all_objects
from platformer.physics.geometry import contains, grown, middle_of
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.canvas import Canvas
from platformer.ui.editor.icons import add_icon
from platformer.units import Box, Point
from platformer.world.level import Level

_FINEST: Final = 12  # pixels a tile, below which the grid's lines are left out
_MOST_ICONS: Final = 2000  # cells of a stroke that are shown before it takes effect
_FOOTPRINT: Final = style.faded(style.WHITE, 0.85)


class Guides:
    """Its methods take tiles, and it draws in pixels."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._canvas = camera, Canvas()
        self._unseen: list[LevelObject] = []  # those that the scene has no picture of
        self._links: list[tuple[Point, Point]] = []  # from each switch to its doors
        self._paths: list[tuple[Point, ...]] = []
        self._size: Cell = (0, 0)

    def set_level(self, text: LevelText, level: Level) -> None:
        everything = all_objects(text)
        self._size = text.size
        self._unseen = [it for it in everything if it.kind in ("mark", "trigger", "point")]
        self._paths = [platform.path for platform in level.platforms]
        self._links = [
            (middle_of(switch.box), middle_of(door.box))
            for switch in everything
            for door in (everything if switch.opens else ())
            if door.kind == "door" and door.name in switch.opens
        ]

    def add_level(self, edges: Cell) -> None:
        """The level's `edges` that the pointer can take hold of are lit, as in a `Stroke`."""
        canvas, camera = self._canvas, self._camera
        (width, height), (left, bottom, right, top) = self._size, camera.box
        if top > height:
            canvas.rect(camera.box_on_screen((0, height, width, top)), style.faded(style.INK, 0.55))
        if camera.scale >= _FINEST:
            faint = style.faded(style.INK, 0.13)
            for x in range(max(1, math.ceil(left)), min(width, math.ceil(right))):
                self._add_path([(x, 0), (x, height)], faint, 1)
            for y in range(max(1, math.ceil(bottom)), min(height, math.ceil(top))):
                self._add_path([(0, y), (width, y)], faint, 1)
        canvas.outline(camera.box_on_screen((0, 0, width, height)), style.MUTED, 1.5)
        if edges[0]:
            x = width * (edges[0] > 0)
            self._add_path([(x, 0), (x, height)], style.ACCENT, 5)
        if edges[1]:
            y = height * (edges[1] > 0)
            self._add_path([(0, y), (width, y)], style.ACCENT, 5)
        for link in self._links:
            self._add_path(link, style.faded(style.ACCENT, 0.8), 1.5)
        for path in self._paths:
            self._add_path(path, style.faded(style.INK, 0.6), 4)
            self._add_path(path, style.SKY, 2)
        for it in self._unseen:
            self._add_unseen(it)

    def add_footprints(self, points: Iterable[Point], shift: Cell) -> None:
        view = self._camera.around(0)
        for x, y in points:
            if contains(view, x + shift[0], y + shift[1]):
                at = self._camera.to_screen(x + shift[0], y + shift[1])
                self._canvas.disc(*at, 3, style.faded(style.INK, 0.5))
                self._canvas.disc(*at, 2, _FOOTPRINT)

    def add_findings(self, places: Iterable[Point]) -> None:
        for number, (x, y) in enumerate(places, 1):
            if contains(self._camera.around(1), x, y):
                x, y = self._camera.to_screen(x, y + 1)
                for radius, colour in (11, style.INK), (9, style.HEART):
                    pin = (
                        (x - radius * 0.7, y + 12),
                        (x, y + 9 - radius),
                        (x + radius * 0.7, y + 12),
                    )
                    self._canvas.polygon(pin, colour)
                    self._canvas.disc(x, y + 17, radius, colour)
                self._canvas.text(str(number), x, y + 25, 9.5, style.INK, True, "center")

    def add_faint_icons(self, icon: str, cells: Sequence[Cell]) -> None:
        """Show where a brush is about to put something."""
        for x, y in cells[-_MOST_ICONS:]:
            box = self._camera.box_on_screen((x, y, x + 1, y + 1))
            add_icon(self._canvas, icon, box, 0.55)

    def add_outline(self, box: Box, label: str = "") -> None:
        canvas = self._canvas
        box = self._camera.box_on_screen(box)
        canvas.rounded(grown(box, 3), 5, style.INK, stroke=4)
        canvas.rounded(grown(box, 2), 4, style.ACCENT, stroke=2)
        if label:
            self._add_label(label, middle_of(box)[0], box[3] + 8, style.ACCENT)

    def draw(self) -> None:
        self._canvas.draw()

    def _add_unseen(self, it: LevelObject) -> None:
        box = self._camera.box_on_screen(it.box)
        x, y = middle_of(box)
        if it.kind == "point":
            self._canvas.disc(x, y, 7, style.INK)
            self._canvas.disc(x, y, 5, style.SKY)
        elif it.kind == "trigger":
            self._canvas.outline(box, style.VIOLET, 2)
        else:
            add_icon(self._canvas, "mark", box)
            self._add_label(it.name, x, box[3] + 2, style.VIOLET)

    def _add_label(self, text: str, x: float, bottom: float, colour: style.Colour) -> None:
        self._canvas.label(text[:40], x, bottom, 9.5, style.INK, colour, anchor="center")

    def _add_path(self, points: Sequence[Point], colour: style.Colour, width: float) -> None:
        self._canvas.path([self._camera.to_screen(*it) for it in points], colour, width)
