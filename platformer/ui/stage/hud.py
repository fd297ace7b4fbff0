"""What the player reads while playing: health, coins, time, and the nearest sign."""

import math
from pathlib import PurePath
from typing import Final

from platformer.look.bindings import Keymap
from platformer.look.themes import Theme
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera, projecting
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.locks import arrow
from platformer.ui.stage.props import Places
from platformer.units import TICKS_PER_SECOND, Point, clamp
from platformer.world.frame import Frame
from platformer.world.level import Level
from platformer.world.things.sign import Sign
from platformer.world.watching.in_force import spawn_of

_MOST_HEARTS: Final = 8  # more health than this is given as a number
_READING_RANGE: Final = 4.2  # tiles
_FADE: Final = 0.3  # tiles, of that range
_STILL_IN_IT: Final = 30.0  # tiles from a guard within which a fight that has begun goes on
_BUBBLE_HEIGHT: Final = 2.9  # tiles above the foot of a sign
_BUBBLE_WIDTH: Final = 380  # pixels
_PAPER: Final[Colour] = (255, 250, 235, 245)


def clock_text(ticks: int) -> str:
    """Minutes, seconds and tenths."""
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def add_heart(shapes: Shapes, x: float, y: float, size: float, colour: Colour) -> None:
    for side in (-1, 1):
        shapes.disc(x + side * size * 0.24, y + size * 0.17, size * 0.29, colour)
    tip = [(-0.46, -0.02), (0, -0.48), (0.46, -0.02), (0, 0.2)]
    points = [(x + u * size, y + v * size) for u, v in tip]
    shapes.polygon(points, colour)
    shapes.path(points[:3], colour, size * 0.06)


class Hud:
    def __init__(self, level: Level, theme: Theme) -> None:
        self._level, self._coin = level, theme.props.coin
        self._coins, self._goals = len(level.coins), level.goals
        self._guards = {spawn.id: spawn for spawn in level.enemies if spawn.guards_goal}
        self._canvas, self._sprites = Canvas(), pictures.Sprites()

    def draw(self, frame: Frame) -> None:
        canvas = self._canvas
        width, height = canvas.fit(least=0.8)
        top = height - 12
        hero = next((a for a in frame.actors if a.id == frame.controlled), frame.actors[0])
        full = spawn_of(self._level, hero).settings.health
        coins = f"{frame.coins} / {self._coins}"
        coins_at = 34 + (28 * full if full <= _MOST_HEARTS else 100) + 14
        right = max(260, coins_at + 24 + 11 * len(coins))
        canvas.rounded((12, top - 72, right, top), 12, faded(style.PANEL, 0.8))
        name = canvas.shortened(" ".join(self._level.name.split()), right - 110, 13, bold=True)
        canvas.text(name, 26, top - 9, 13, bold=True)
        canvas.text(clock_text(frame.tick), right - 14, top - 9, 13, style.MUTED, anchor="right")
        self._add_hearts(hero.health, full, top - 50)
        if self._coins:
            canvas.text(coins, coins_at + 17, top - 39, 14, style.ACCENT, bold=True)
            self._sprites.stand(pictures.texture(self._coin), coins_at, top - 61, 22)
        self._add_guards(frame, (hero.x, hero.y), width, top)
        canvas.draw()
        with projecting((0, 0, width, height)):
            self._sprites.draw()

    def _add_hearts(self, health: int, full: int, y: float) -> None:
        if full > _MOST_HEARTS:
            add_heart(self._canvas, 37, y, 22, style.HEART)
            self._canvas.text(f"{max(0, health)}", 55, y + 11, 14, bold=True)
            return
        for heart in range(full):
            colour = style.HEART if heart < health else style.TRACK
            add_heart(self._canvas, 37 + 28 * heart, y, 22, colour)

    def _add_guards(self, frame: Frame, hero: Point, width: float, top: float) -> None:
        """One bar for those who keep the goal shut, from when they fight until it is reached."""
        alive = [a for a in frame.actors if a.id in self._guards and a.health > 0]
        places, goals = [(actor.x, actor.y) for actor in alive], self._goals
        if self._guards and frame.goal_open and goals and not frame.won:
            self._add_banner(f"The way is open  {arrow(hero, goals)}", width, top, 30)
        has_begun = len(alive) < len(self._guards)
        is_near = any(math.dist(place, hero) < _STILL_IN_IT for place in places)
        if not (any(guard.wary for guard in alive) or (has_begun and is_near)):
            return
        full = sum(spawn.settings.health for spawn in self._guards.values())
        share = min(1, sum(actor.health for actor in alive) / full)
        kind = PurePath(self._guards[alive[0].id].archetype).stem
        title = f"{len(alive)} to beat  {arrow(hero, places)}"
        self._add_banner(kind[:20] if len(self._guards) == 1 else title, width, top, 52)
        canvas, left = self._canvas, width / 2 - 140
        canvas.line(left, top - 36, left + 280, top - 36, style.TRACK, 12)
        canvas.line(left, top - 36, left + 280 * share, top - 36, style.HEART, 12)

    def _add_banner(self, title: str, width: float, top: float, height: float) -> None:
        box = width / 2 - 158, top - height, width / 2 + 158, top
        self._canvas.rounded(box, 12, faded(style.PANEL, 0.8))
        self._canvas.text(title.upper(), width / 2, top - 6, 12, bold=True, anchor="center")


class SignReader:
    """Shows the words of the sign that a character stands near."""

    def __init__(self, level: Level, keymap: Keymap) -> None:
        self._signs = [sign for sign in level.having(Sign).values() if sign.text.strip()]
        self._keymap = keymap
        self._places = Places(sign.at for sign in self._signs)
        self._canvas = Canvas()

    def draw(self, camera: Camera, reader: Point, notice: Sign | None = None) -> None:
        """A `notice` is read in place of any sign."""
        x, y = reader
        if notice is not None:
            post, ground = notice.at
            self._draw_bubble(notice.text, camera.to_screen(post, ground + _BUBBLE_HEIGHT), 1)
            return
        near = self._places.within((x - _READING_RANGE, y - 5, x + _READING_RANGE, y + 2))
        found = min(near, key=lambda place: math.dist(place[:2], reader), default=None)
        if found is None:
            return
        post, ground, index = found
        opacity = clamp((_READING_RANGE - abs(post - x)) / _FADE, 0, 1)
        text = self._keymap.fill(self._signs[index].text.strip())
        self._draw_bubble(text, camera.to_screen(post, ground + _BUBBLE_HEIGHT), opacity)

    def _draw_bubble(self, text: str, pixel: Point, opacity: float) -> None:
        canvas = self._canvas
        screen = canvas.fit(least=0.8)
        x, y = pixel[0] / canvas.scale, pixel[1] / canvas.scale
        width, height = canvas.measure(text, 14, wrap=_BUBBLE_WIDTH)
        left = clamp(x - width / 2, 28, screen[0] - width - 28)
        bottom = min(y, screen[1] - height - 116)  # clear of the health and coins
        top, tip = bottom + height + 22, clamp(x, left + 4, left + width - 4)
        paper, ink = faded(_PAPER, opacity), faded(style.INK, opacity)
        for drop, colour in ((3, faded(ink, 0.25)), (0, paper)):
            canvas.rounded((left - 16, bottom - drop, left + width + 16, top - drop), 12, colour)
        canvas.polygon([(tip - 10, bottom + 1), (tip, bottom - 12), (tip + 10, bottom + 1)], paper)
        canvas.text(text, left, top - 11, 14, ink, wrap=_BUBBLE_WIDTH)
        canvas.draw()
