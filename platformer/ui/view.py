"""What the title, the game, the viewer and the editor have in common."""

from collections.abc import Sequence
from typing import Final

from platformer.ui.app.window import GameWindow, KeyedView
from platformer.ui.menus.options import HelpPage
from platformer.ui.menus.unsaved import ask_about_unsaved
from platformer.ui.profile import FULL_VOLUME
from platformer.ui.scene import Scene
from platformer.units import Point, clamp

ZOOM_STEP: Final = 1.15  # for each notch of the wheel


class BaseView(KeyedView):
    """A scene under pages and toasts. It turns keys into actions, and follows the mouse."""

    window: GameWindow
    scene: Scene
    section = "menu"  # of the bindings
    attacks = 1  # how many the player has, for the help

    @property
    def pointer(self) -> Point:
        """Where the mouse points, in tiles."""
        return self.scene.camera.to_world(*self.window.cursor)

    @property
    def pointed_spot(self) -> Point:
        """The nearest place to the pointer at which a character can be put."""
        x, y = self.pointer
        return round(clamp(x, 0, self.scene.level.width), 2), round(max(y, 0), 2)

    def draw_view(self) -> None:
        raise NotImplementedError

    def on_action(self, action: str) -> None:
        """A key of this view's section was pressed, with no page open."""

    def select_after(self, order: Sequence[str]) -> None:
        """Select the next of these actors, or nobody after the last."""
        overlay = self.scene.overlay
        index = order.index(overlay.selected) + 1 if overlay.selected in order else 0
        overlay.selected = order[index] if index < len(order) else None

    def may_quit(self) -> bool:
        return not ask_about_unsaved(self.window)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.window.cursor = x, y

    def on_draw(self) -> None:
        self.clear()
        self.draw_view()
        self.window.pages.draw()
        self.window.toasts.draw()

    def on_key(self, key: str, down: bool) -> None:
        page = self.window.pages.top
        action = self.window.bindings.action(key, "menu" if page else self.section)
        if down and action and not self._act_anywhere(action):
            (page or self).on_action(action)

    def _act_anywhere(self, action: str) -> bool:
        window = self.window
        match action:
            case "help" if not isinstance(window.pages.top, HelpPage):
                window.toasts.showing.clear()  # they would lie over it
                window.pages.open(HelpPage(window, self.section, self.attacks))
            case "fullscreen":
                window.switch("fullscreen")
            case "mute":
                window.switch("muted")
                window.notify("Sound off" if window.preferences.muted else "Sound on", 2, "sound")
            case "quieter" | "louder":
                window.change_volume(1 if action == "louder" else -1)
                window.notify(f"Volume {window.preferences.volume} of {FULL_VOLUME}", 2, "sound")
            case _:
                return False
        return True
