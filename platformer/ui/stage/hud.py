"""What the player reads while playing: health, items, time, and what is still to be done."""

import math
from pathlib import PurePath
from typing import Final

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
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.item import COIN, ItemKind
from platformer.world.watching.lookup import spawn_of

_MOST_HEARTS: Final = 8  # more health than this is given as a number
_MOST_CARRIED: Final = 8  # kinds of item that are shown
_PLAIN: Final = ItemKind()
_STILL_IN_IT: Final = 30.0  # tiles from a guard within which a fight that has begun goes on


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
    def __init__(self, level: Level, items: ItemArt) -> None:
        self._level, self._items = level, items
        self._coins, self._goals = len(level.coins), level.goals
        self._guards = {spawn.id: spawn for spawn in level.enemies if spawn.guards_goal}
        self._canvas, self._sprites = Canvas(), pictures.Sprites()

    def draw(self, frame: Frame) -> None:
        canvas = self._canvas
        width, height = canvas.fit(least=0.8)
        top = height - 12
        hero = next((a for a in frame.actors if a.id == frame.controlled), frame.actors[0])
        full = spawn_of(self._level, hero).settings.health
        coins = (
            f"{frame.coins} / {max(self._coins, frame.coins)}" if self._coins else str(frame.coins)
        )
        coins_at = 34 + (28 * full if full <= _MOST_HEARTS else 100) + 14
        right = max(260, coins_at + 24 + 11 * len(coins))
        canvas.rounded((12, top - 72, right, top), 12, faded(style.PANEL, 0.8))
        name = canvas.shortened(" ".join(self._level.name.split()), right - 110, 13, bold=True)
        canvas.text(name, 26, top - 9, 13, bold=True)
        canvas.text(clock_text(frame.tick), right - 14, top - 9, 13, style.MUTED, anchor="right")
        self._add_hearts(hero.health, full, top - 50)
        if self._coins or frame.coins:
            canvas.text(coins, coins_at + 17, top - 39, 14, style.ACCENT, bold=True)
            self._items.add(self._sprites, COIN, coins_at, top - 50, 22, frame.tick * TICK)
        self._add_carried(hero, top - 78, frame.tick * TICK)
        self._add_countdown(frame, width, top - 58)
        if not self._add_guards(frame, (hero.x, hero.y), width, top):
            self._add_foes(frame, hero, width, top)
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

    def _add_carried(self, hero: ActorFrame, top: float, seconds: float) -> None:
        canvas, kinds, left = self._canvas, self._level.items, 12.0
        shown = [it for it in hero.items if it[0] != COIN and kinds.get(it[0], _PLAIN).hud]
        for name, count in shown[:_MOST_CARRIED]:
            figure = str(count) if count > 1 else ""
            right = left + 46 + (canvas.measure(figure, 14, bold=True)[0] + 4 if figure else 0)
            canvas.rounded((left, top - 38, right, top), 10, faded(style.PANEL, 0.8))
            self._items.add(self._sprites, name, left + 23, top - 19, 26, seconds)
            canvas.text(figure, left + 42, top - 8, 14, bold=True)
            left = right + 6
        if more := len(shown[_MOST_CARRIED:]):
            canvas.text(f"+{more}", left, top - 8, 14, bold=True)

    def _add_countdown(self, frame: Frame, width: float, top: float) -> None:
        """The time left on the switch that will run out first, since its door may be far off."""
        running = [
            (it.time * left, left) for it, left in switches_on(self._level, frame) if it.time
        ]
        if running:
            (seconds, share), canvas, left = min(running), self._canvas, width / 2 - 80
            canvas.rounded((left - 14, top - 46, left + 174, top), 12, faded(style.PANEL, 0.8))
            canvas.text(f"SHUTS IN {seconds:.1f}", left + 22, top - 6, 12, bold=True)
            canvas.line(left, top - 34, left + 160, top - 34, style.TRACK, 8)
            canvas.line(left, top - 34, left + 160 * share, top - 34, style.ACCENT, 8)

    def _add_guards(self, frame: Frame, hero: Point, width: float, top: float) -> bool:
        """One bar for those who keep the goal shut, from when they fight. Returns if it shows."""
        alive = [a for a in frame.actors if a.id in self._guards and a.health > 0]
        places, goals = [(actor.x, actor.y) for actor in alive], self._goals
        if self._guards and frame.goal_open and goals and not frame.won:
            self._add_banner(f"The way is open  {arrow(hero, goals)}", width, top, 30)
            return True
        has_begun = len(alive) < len(self._guards)
        is_near = any(math.dist(place, hero) < _STILL_IN_IT for place in places)
        if not (any(guard.wary for guard in alive) or (has_begun and is_near)):
            return False
        full = sum(spawn.settings.health for spawn in self._guards.values())
        share = min(1, sum(actor.health for actor in alive) / full)
        title = f"{len(alive)} to beat  {arrow(hero, places)}"
        self._add_bar(self._name(alive[0]) if len(self._guards) == 1 else title, share, width, top)
        return True

    def _add_foes(self, frame: Frame, hero: ActorFrame, width: float, top: float) -> None:
        """A bar for a lone enemy with a `name` who is fighting, or a count of a wave."""
        foes = [it for it in frame.actors if it.health and it.team != hero.team]
        near = (it for it in foes if it.wary and abs(it.x - hero.x) < _STILL_IN_IT)
        named = [it for it in near if spawn_of(self._level, it).settings.name]
        wave = [(it.x, it.y) for it in foes if it.summoner == PLAYER_ID]
        if len(named) == 1:
            share = named[0].health / spawn_of(self._level, named[0]).settings.health
            self._add_bar(self._name(named[0]), min(1, share), width, top)
        elif wave:
            self._add_banner(
                f"{len(wave)} to beat  {arrow((hero.x, hero.y), wave)}", width, top, 30
            )

    def _name(self, actor: ActorFrame) -> str:
        spawn = spawn_of(self._level, actor)
        name = " ".join(spawn.settings.name.split()) or PurePath(spawn.archetype).stem
        return self._canvas.shortened(name.upper(), 290, 12, bold=True)

    def _add_bar(self, title: str, share: float, width: float, top: float) -> None:
        self._add_banner(title, width, top, 52)
        canvas, left = self._canvas, width / 2 - 140
        canvas.line(left, top - 36, left + 280, top - 36, style.TRACK, 12)
        canvas.line(left, top - 36, left + 280 * share, top - 36, style.HEART, 12)

    def _add_banner(self, title: str, width: float, top: float, height: float) -> None:
        box = width / 2 - 158, top - height, width / 2 + 158, top
        self._canvas.rounded(box, 12, faded(style.PANEL, 0.8))
        self._canvas.text(title.upper(), width / 2, top - 6, 12, bold=True, anchor="center")
