"""What the player reads while playing: health, items, time, and what is still to be done."""

import math
from pathlib import PurePath
from typing import Final, NamedTuple

from platformer.ui.draw import pictures, style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.gpu import projecting
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.signs import arrow
from platformer.ui.stage.things.doors import switches_on
from platformer.ui.stage.things.items import ItemArt
from platformer.units import TICK, TICKS_PER_SECOND, Point
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level
from platformer.world.things.item import COIN, ItemKind
from platformer.world.watching.lookup import Guards, spawn_of

_STILL_IN_IT: Final = 30.0  # tiles from a guard within which a fight that has begun goes on

_MOST_HEARTS: Final = 8  # more health than this is given as a number
_MOST_CARRIED: Final = 8  # kinds of item that are shown
_PLAIN: Final = ItemKind()
_BACKING: Final = faded(style.PANEL, 0.8)


class Banner(NamedTuple):
    title: str
    health: float | None = None  # a share, for a bar under the title


class Banners:
    def __init__(self, level: Level) -> None:
        self._level, self._goals, self._guards = level, level.goals, Guards(level)

    def of(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        return self._of_guards(frame, hero) or self._of_foes(frame, hero)

    def _of_guards(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        """One bar for all who keep the goal shut, from when they fight."""
        at, at_first = (hero.x, hero.y), len(self._guards.goal_ids)
        if at_first and frame.goal_open and self._goals and not frame.won:
            return Banner(f"The way is open  {arrow(at, self._goals)}")
        alive = self._guards.of_goal(frame)
        has_begun = len(alive) < at_first
        is_near = any(math.dist((it.x, it.y), at) < _STILL_IN_IT for it in alive)
        if not (any(guard.wary for guard in alive) or (has_begun and is_near)):
            return None
        title = self._name(alive[0]) if at_first == 1 else _to_beat(alive, hero)
        return Banner(title, sum(it.health for it in alive) / self._guards.goal_health)

    def _of_foes(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        """A bar for a lone enemy with a `name` who is fighting, or a count of an awaited wave."""
        foes = [it for it in frame.actors if it.health and it.team != hero.team]
        near = (it for it in foes if it.wary and abs(it.x - hero.x) < _STILL_IN_IT)
        named = [it for it in near if spawn_of(self._level, it).settings.name]
        if len(named) == 1:
            full = spawn_of(self._level, named[0]).settings.health
            return Banner(self._name(named[0]), named[0].health / full)
        wave = [it for it in self._guards.of_triggers(frame) if it.team != hero.team]
        return Banner(_to_beat(wave, hero)) if wave else None

    def _name(self, actor: ActorFrame) -> str:
        spawn = spawn_of(self._level, actor)
        return " ".join(spawn.settings.name.split()) or PurePath(spawn.archetype).stem


def _to_beat(foes: list[ActorFrame], hero: ActorFrame) -> str:
    return f"{len(foes)} to beat  {arrow((hero.x, hero.y), ((it.x, it.y) for it in foes))}"


def clock_text(ticks: int) -> str:
    """Minutes, seconds and tenths."""
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _add_heart(shapes: Shapes, x: float, y: float, size: float, colour: Colour) -> None:
    for side in (-1, 1):
        shapes.disc(x + side * size * 0.24, y + size * 0.17, size * 0.29, colour)
    tip = [(-0.46, -0.02), (0, -0.48), (0.46, -0.02), (0, 0.2)]
    points = [(x + u * size, y + v * size) for u, v in tip]
    shapes.polygon(points, colour)
    shapes.path(points[:3], colour, size * 0.06)


class Hud:
    def __init__(self, level: Level, items: ItemArt) -> None:
        self._level, self._items = level, items
        self._coins, self._banners = len(level.coins), Banners(level)
        self._canvas, self._sprites = Canvas(), pictures.Sprites()

    def draw(self, frame: Frame) -> None:
        canvas = self._canvas
        width, height = canvas.fit(least=0.8)
        top = height - 12
        hero = frame.actor(frame.controlled) or frame.actors[0]
        full = spawn_of(self._level, hero).settings.health
        coins = (
            f"{frame.coins} / {max(self._coins, frame.coins)}" if self._coins else str(frame.coins)
        )
        coins_at = 34 + (28 * full if full <= _MOST_HEARTS else 100) + 14
        right = max(260, coins_at + 24 + 11 * len(coins))
        canvas.rounded((12, top - 72, right, top), 12, _BACKING)
        name = " ".join(self._level.name.split())
        canvas.text(name, 26, top - 9, 13, bold=True, room=right - 110)
        canvas.text(clock_text(frame.tick), right - 14, top - 9, 13, style.MUTED, anchor="right")
        self._add_hearts(hero.health, full, top - 50)
        if self._coins or frame.coins:
            canvas.text(coins, coins_at + 17, top - 39, 14, style.ACCENT, bold=True)
            self._items.add(self._sprites, COIN, coins_at, top - 50, 22, frame.tick * TICK)
        self._add_carried(hero, top - 78, frame.tick * TICK)
        self._add_countdown(frame, width / 2, top - 58)
        if banner := self._banners.of(frame, hero):
            self._add_banner(banner, width / 2, top)
        canvas.draw()
        with projecting((0, 0, width, height)):
            self._sprites.draw()

    def _add_hearts(self, health: int, full: int, y: float) -> None:
        if full > _MOST_HEARTS:
            _add_heart(self._canvas, 37, y, 22, style.HEART)
            self._canvas.text(f"{max(0, health)}", 55, y + 11, 14, bold=True)
            return
        for heart in range(full):
            colour = style.HEART if heart < health else style.TRACK
            _add_heart(self._canvas, 37 + 28 * heart, y, 22, colour)

    def _add_carried(self, hero: ActorFrame, top: float, seconds: float) -> None:
        canvas, kinds, left = self._canvas, self._level.items, 12.0
        shown = [it for it in hero.items if it[0] != COIN and kinds.get(it[0], _PLAIN).hud]
        for name, count in shown[:_MOST_CARRIED]:
            figure = str(count) if count > 1 else ""
            right = left + 46 + (canvas.measure(figure, 14, bold=True)[0] + 4 if figure else 0)
            canvas.rounded((left, top - 38, right, top), 10, _BACKING)
            self._items.add(self._sprites, name, left + 23, top - 19, 26, seconds)
            canvas.text(figure, left + 42, top - 8, 14, bold=True)
            left = right + 6
        if more := len(shown[_MOST_CARRIED:]):
            canvas.text(f"+{more}", left, top - 8, 14, bold=True)

    def _add_countdown(self, frame: Frame, middle: float, top: float) -> None:
        """The time left on the switch that will run out first, since its door may be far off."""
        running = [
            (it.time * left, left) for it, left in switches_on(self._level, frame) if it.time
        ]
        if running:
            (seconds, share), canvas = min(running), self._canvas
            canvas.rounded((middle - 94, top - 46, middle + 94, top), 12, _BACKING)
            canvas.text(f"SHUTS IN {seconds:.1f}", middle - 58, top - 6, 12, bold=True)
            self._add_bar(middle, top - 34, (160, 8), share, style.ACCENT)

    def _add_banner(self, banner: Banner, middle: float, top: float) -> None:
        canvas, height = self._canvas, 30 if banner.health is None else 52
        canvas.rounded((middle - 158, top - height, middle + 158, top), 12, _BACKING)
        canvas.text(banner.title.upper(), middle, top - 6, 12, bold=True, anchor="center", room=290)
        if banner.health is not None:
            self._add_bar(middle, top - 36, (280, 12), min(1, banner.health), style.HEART)

    def _add_bar(self, middle: float, y: float, size: Point, share: float, colour: Colour) -> None:
        (length, thickness), left = size, middle - size[0] / 2
        self._canvas.line(left, y, left + length, y, style.TRACK, thickness)
        self._canvas.line(left, y, left + length * share, y, colour, thickness)
