"""The first thing on screen: a menu beside a level that plays by itself."""

from collections.abc import Sequence
from typing import Final

from platformer.character.buttons import NONE
from platformer.ui.app.pacing import Pacer
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import TITLE_FONT, Canvas
from platformer.ui.menus.menu import PADDING, MenuItem, MenuPage
from platformer.ui.view import BaseView
from platformer.world.commands import Cheat
from platformer.world.level import Level
from platformer.world.simulation import Simulation

_TITLE_LINES: Final = ((52, style.ACCENT, 64), (31, style.TEXT, 107))  # size, colour and baseline
_MENU_RIGHT: Final = 0.38  # of the window's width; the title's menu ends before this
_ASCENT: Final = 1.27  # pixels from the top of a line to its baseline, for each point of size


class TitleView(BaseView):
    """A level that runs behind the menus, with its player unseen. The demo shows its sensors."""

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
        self.scene = scene = self.window.new_scene(level)
        scene.signs = scene.overlay.legend = False
        scene.overlay.visible = self.window.project.is_demo
        scene.overlay.layers = {"cones", "rays", "labels"}
        scene.show(self._world.frame())

    def on_update(self, delta_time: float) -> None:
        for _ in range(self._pacer.ticks_due(delta_time)):
            self._world.step(NONE)
            self.scene.show(self._world.frame())

    def draw_view(self) -> None:
        """A hero who starts near the level's left edge is kept out from under the menu."""
        scene = self.scene
        menu_right = _MENU_RIGHT * scene.camera.width
        scene.left_inset = scene.inset_for(scene.frame, menu_right, "left")
        scene.draw(self._pacer.blend)


class TitleMenu(MenuPage):
    def __init__(self, window: GameWindow, items: Sequence[MenuItem]) -> None:
        self._game = window.project.game
        super().__init__(
            window, "Title", items, width=430, side=True, on_back=lambda: self.select(-1)
        )
        self._lines = list(zip(two_lines(self._game.title), _TITLE_LINES, strict=False))
        self._last_baseline = _TITLE_LINES[len(self._lines) - 1][2]
        self.heading_height = self._last_baseline + 71

    def hint(self) -> str:
        return "{move_up} {move_down} Move     {choose} Choose"

    def add_heading(self, canvas: Canvas, left: float, top: float) -> None:
        width = self.width - 2 * PADDING
        for line, (largest, colour, foot) in self._lines:
            natural = canvas.measure(line, largest, font=TITLE_FONT)[0]
            size = int(largest * min(1, width / max(1, natural)))
            canvas.text(line, left, top - foot + size * _ASCENT, size, colour, font=TITLE_FONT)
        subtitle = canvas.shortened(" ".join(self._game.subtitle.split()), width * 1.8)
        canvas.text(subtitle, left + 2, top - self._last_baseline - 11, 13, style.MUTED, wrap=width)


def two_lines(title: str) -> list[str]:
    """Split between words, as evenly as can be."""
    words = title.split()
    splits = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)), default=[title])
