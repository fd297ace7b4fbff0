"""What the title, the game and the viewer have in common."""

from platformer.ui.app.window import GameWindow, KeyedView
from platformer.ui.menus.help import HelpPage
from platformer.ui.profile import FULL_VOLUME


class BaseView(KeyedView):
    """Turns keys into actions, and sees to help, full screen, volume, pages and toasts."""

    window: GameWindow
    section = "menu"  # of the bindings
    attacks = 1  # how many the player has, for the help

    def draw_screen(self) -> None:
        raise NotImplementedError

    def on_action(self, action: str) -> bool:
        """Returns whether the action meant anything here."""
        return False

    def on_draw(self) -> None:
        self.clear()
        self.draw_screen()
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
