"""The first thing on screen: a menu beside a level that plays by itself."""

from collections.abc import Sequence

from platformer.character.buttons import NONE
from platformer.ui.app.pacing import Pacer
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import TITLE_FONT, Canvas
from platformer.ui.menus.menu import Item, Menu
from platformer.ui.screen import Screen
from platformer.world.commands import Cheat
from platformer.world.level import Level
from platformer.world.simulation import Simulation


class Showcase(Screen):
    """A level behind the menus, whose enemies go about their day with their sensors showing."""

    def __init__(self, window: GameWindow, level: Level) -> None:
        super().__init__(window)
        self._pacer = Pacer()
        self._level: Level | None = None
        self.show(level)

    def show(self, level: Level) -> None:
        if level is self._level:
            return
        self._level, self._world = level, Simulation(level, watch=True)
        self._world.step(NONE, [Cheat(invulnerable=True, unseen=True)])
        self._scene = scene = self.window.new_scene(level)
        scene.signs = scene.overlay.legend = False
        scene.overlay.visible, scene.overlay.layers = True, {"cones", "rays", "labels"}
        scene.show(self._world.frame())

    def on_update(self, delta_time: float) -> None:
        for _ in range(self._pacer.ticks_due(delta_time)):
            self._world.step(NONE)
            self._scene.show(self._world.frame())

    def draw_screen(self) -> None:
        self._scene.draw(self._pacer.blend)


class TitleMenu(Menu):
    heading_height = 178

    def __init__(self, window: GameWindow, items: Sequence[Item]) -> None:
        super().__init__(
            window, "Title", items, width=430, side=True, on_back=lambda: self.select(-1)
        )

    def hint(self) -> str:
        return "{move_up} {move_down} Move     {choose} Choose"

    def add_heading(self, canvas: Canvas, left: float, top: float) -> None:
        canvas.text("Sensor", left, top + 2, 52, style.ACCENT, font=TITLE_FONT)
        canvas.text("Platformer", left + 2, top - 68, 31, font=TITLE_FONT)
        canvas.text("The enemies play by your rules.", left + 2, top - 118, 13, style.MUTED)
