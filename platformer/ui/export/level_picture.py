"""A whole level in one picture: its art, with what collides, hurts and spawns drawn over it."""

from collections.abc import Iterator
from typing import Final

from PIL import Image

from platformer.content.maps.shapes import united
from platformer.physics.geometry import corners, standing_box
from platformer.physics.pieces import MATERIALS
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.export.exporter import Offscreen
from platformer.ui.overlay import colours
from platformer.ui.overlay.marks import Marks
from platformer.units import Box, Point, clamp
from platformer.world.archetype import archetype_name
from platformer.world.level import PLAYER_ID, Level
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Block
from platformer.world.things.door import Switch
from platformer.world.things.item import COIN, Item
from platformer.world.things.thing import cell_box
from platformer.world.things.trigger import Trigger

_KEY_HEIGHT: Final = 34  # pixels, for the key to the colours
_GUTTER: Final = 18  # pixels under each strip, for the ruler
_MOST_STRIPS: Final = 8
_MOST_NAMES: Final = 60  # in one strip; a crowd beyond that has only its boxes
_RULER_STEPS: Final = (5, 10, 20, 50, 100, 500, 2000)  # tiles
_RULER_SPACING: Final = 70  # pixels between its numbers, at least
_KIND_NAMES: Final = {"one_way": "one-way", "spikes": "hurts"}
_MOVES: Final[Colour] = (200, 230, 96, 255)
_PLAYER: Final[Colour] = (110, 255, 190, 255)
_CHANGES: Final[Colour] = (214, 170, 120, 255)
_ENEMY: Final = style.HEART
_PRIZE: Final = style.ACCENT


def _colour_of(kind: str) -> Colour:
    return colours.KINDS.get(kind, colours.NEW_KIND)


class LevelPicture:
    """A long level is cut into strips, one under another, so that it can be seen larger."""

    def __init__(self, window: GameWindow, level: Level, size: tuple[int, int]) -> None:
        self._level, self._offscreen = level, Offscreen(window, size)
        self._world = Simulation(level)
        self._scene = window.new_scene(level)
        self._scene.signs = False
        self._scene.show(self._world.frame())
        self._scene.fit()
        self._shapes, self._canvas = Shapes(), Canvas()
        self._marks = Marks(self._shapes)
        self.notices = self._scene.notices
        pieces = self._world.terrain.pieces
        self._borders = [
            (kind, border)
            for kind in sorted({piece.kind for piece in pieces})
            for border in united([it.points for it in pieces if it.kind == kind])
        ]

    def draw(self, *, marked: bool = True) -> Image.Image:
        width, height = self._offscreen.size
        strips = max(range(1, _MOST_STRIPS + 1), key=self._scale)
        scale = self._scale(strips)
        band = round(self._level.height * scale) + _GUTTER
        top = (height - _KEY_HEIGHT - strips * band) // 2
        with self._offscreen.drawing():
            self._canvas.rect((0, 0, width, height), style.INK)
            if marked:
                self._add_key()
            self._canvas.draw()
        picture = self._offscreen.picture()
        camera = self._scene.camera
        for strip in range(strips):
            upper = top + strip * band
            camera.scale = scale
            camera.x = self._level.width / 2 if strips == 1 else (strip + 0.5) * width / scale
            camera.y = self._level.height - (height / 2 - upper) / scale
            with self._offscreen.drawing():
                self._scene.draw()
                if marked:
                    self._draw_marks()
                self._draw_ruler()
            picture.paste(
                self._offscreen.picture().crop((0, upper, width, upper + band)), (0, upper)
            )
        return picture

    def _scale(self, strips: int) -> float:
        """The pixels for a tile, if the level is cut into so many strips."""
        width, height = self._offscreen.size
        room = (height - _KEY_HEIGHT) / strips - _GUTTER
        return min(width * strips / self._level.width, room / self._level.height)

    def _draw_marks(self) -> None:
        camera, marks, terrain = self._scene.camera, self._marks, self._world.terrain
        marks.pixel = 1 / camera.scale
        self._shapes.rect(camera.box, faded(style.INK, 0.35))  # so that the marks show on any art
        for piece in terrain.pieces:
            self._shapes.polygon(piece.points, faded(_colour_of(piece.kind), 0.3))
        for kind, border in self._borders:
            self._add_border(border, _colour_of(kind))
        for spawn in self._level.enemies:
            if spawn.patrol:
                ends = [(x, spawn.at[1] + 0.3) for x in spawn.patrol]
                marks.stroke(ends, _ENEMY, 2, bold=True)
                for end in ends:
                    marks.dot(end, _ENEMY, 3)
        for mover, platform in zip(terrain.movers, self._level.platforms, strict=True):
            self._add_shape(mover.piece(0).points, _MOVES)
            marks.stroke(platform.path, _MOVES, 2, bold=True)
            marks.dot(platform.path[-1], _MOVES, 3.5)
        for foot in self._level.coins:
            marks.ring((foot[0], foot[1] + 0.5), 0.4, _PRIZE, 1.5)
        left, _, right, _ = camera.box
        in_view = [each for each in self._placed() if left <= each[1][2] and each[1][0] <= right]
        for _, box, colour in in_view:
            self._add_shape(corners(box), colour)
        with camera.active():
            self._shapes.draw()
        written: list[Box] = []
        for name, box, colour in [each for each in in_view if each[0]][:_MOST_NAMES]:
            written.append(self._add_name(name, camera.box_on_screen(box), colour, written))
        self._canvas.draw()

    def _add_shape(self, points: tuple[Point, ...], colour: Colour) -> None:
        self._shapes.polygon(points, faded(colour, 0.3))
        self._add_border(points, colour)

    def _add_border(self, points: tuple[Point, ...], colour: Colour) -> None:
        self._marks.stroke([*points, points[0]], colour, 1.5 if len(points) > 2 else 3, bold=True)

    def _placed(self) -> Iterator[tuple[str, Box, Colour]]:
        """Characters, blocks and posts, with their names."""
        for spawn in self._level.spawns:
            box = standing_box(*spawn.at, spawn.settings.body.width, spawn.settings.body.height)
            if spawn.id == PLAYER_ID:
                yield "start", box, _PLAYER
            else:
                yield archetype_name(spawn.archetype), box, _ENEMY
        last = None
        for block in self._level.having(Block).values():  # a row of them is named once
            name = f"{block.kind} {block.id}".strip()
            yield name if name != last else "", block.box, _CHANGES
            last = name
        for switch in self._level.having(Switch).values():
            yield f"opens {', '.join(switch.opens)}", cell_box(switch.at), _CHANGES
        for item in self._level.having(Item).values():
            if item.item != COIN:
                yield item.item, item.bounds(), _PRIZE
        for number, trigger in enumerate(self._level.having(Trigger).values(), 1):
            if trigger.box:
                yield f"trigger {trigger.id or number}", trigger.box, _MOVES
        for name, (x, y) in self._level.marks.items():
            yield name, standing_box(x, y, 0.3, 0.3), _CHANGES
        yield from (("goal", cell_box(foot, 1.5), _PRIZE) for foot in self._level.goals)
        yield from (("checkpoint", cell_box(foot, 1.5), _PRIZE) for foot in self._level.checkpoints)

    def _add_name(self, name: str, over: Box, colour: Colour, written: list[Box]) -> Box:
        """Write it above a box of pixels, and above any name that is already there."""
        canvas = self._canvas
        width, height = canvas.measure(name, 9, bold=True)
        left = clamp((over[0] + over[2] - width) / 2, 3, canvas.size[0] - width - 3)
        bottom = over[3] + 3
        for other in sorted(written, key=lambda box: box[1]):
            beside = other[0] < left + width + 3 and left - 3 < other[2]
            if beside and other[1] < bottom + height and bottom < other[3]:
                bottom = other[3]
        bottom = min(bottom, self._scene.camera.to_screen(0, self._level.height)[1] - height)
        box = left - 3, bottom, left + width + 3, bottom + height
        canvas.rounded(box, 4, style.PANEL)
        canvas.text(name, left, bottom + height, 9, colour, bold=True)
        return box

    def _draw_ruler(self) -> None:
        """Tiles along the bottom and up the left, for writing positions in a level file."""
        camera, canvas, level = self._scene.camera, self._canvas, self._level
        roomy = (step for step in _RULER_STEPS if step * camera.scale >= _RULER_SPACING)
        step = next(roomy, _RULER_STEPS[-1])
        left, floor = camera.to_screen(0, 0)
        right, _ = camera.to_screen(level.width, 0)
        for outside in ((0, left), (right, camera.width)):
            canvas.rect((outside[0], 0, outside[1], camera.height), style.INK)
        canvas.rect((0, 0, camera.width, floor), style.INK)
        for x in range(0, int(level.width), step):
            pixel, _ = camera.to_screen(x, 0)
            if 0 <= pixel < camera.width:
                canvas.line(pixel, floor, pixel, floor - 12, style.MUTED, 1)
                canvas.text(str(x), pixel + 3, floor - 1, 9, style.MUTED)
        for y in range(step, int(level.height), step):
            edge, pixel = max(left, 0), camera.to_screen(0, y)[1]
            canvas.rect((edge, pixel, edge + 7 * len(str(y)) + 7, pixel + 15), style.PANEL)
            canvas.line(edge, pixel, edge + 30, pixel, style.TEXT, 1)
            canvas.text(str(y), edge + 3, pixel + 14, 9, style.TEXT)
        canvas.draw()

    def _add_key(self) -> None:
        level, canvas = self._level, self._canvas
        kinds = {piece.kind for piece in self._world.terrain.pieces}
        entries = [
            *((_KIND_NAMES.get(it, it), _colour_of(it)) for it in MATERIALS if it in kinds),
            *[("moves", _MOVES)] * bool(level.platforms),
            *[("can go", _CHANGES)] * bool(level.having(Block)),
            ("start", _PLAYER),
            *[("enemy", _ENEMY)] * bool(level.enemies),
            ("item, checkpoint, goal", _PRIZE),
        ]
        x = 12 + canvas.text(level.name, 12, 26, 12, bold=True)[0]
        for name, colour in entries:
            canvas.rect((x + 22, 10, x + 36, 24), colour)
            x += 42 + canvas.text(name, x + 42, 26, 12)[0]
