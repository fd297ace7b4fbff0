"""Sound, motion and the window."""

from platformer.ui.app.window import GameWindow
from platformer.ui.menus.help import HelpPage
from platformer.ui.menus.menu import MenuItem, MenuPage
from platformer.ui.profile import FULL_VOLUME


def common_items(window: GameWindow, attacks: int = 1) -> list[MenuItem]:
    """What both the title and the pause menu offer."""
    return [
        MenuItem("Options", lambda: window.pages.open(_options(window))),
        MenuItem("Controls", lambda: window.pages.open(HelpPage(window, attacks=attacks))),
    ]


def _options(window: GameWindow) -> MenuPage:
    preferences = window.preferences

    def switch(label: str, name: str) -> MenuItem:
        return MenuItem(
            label,
            lambda: window.switch(name),
            detail=lambda: "On" if getattr(preferences, name) else "Off",
            adjust=lambda _: window.switch(name),
        )

    volume = MenuItem(
        "Volume",
        lambda: window.change_volume(1 if preferences.volume < FULL_VOLUME else -FULL_VOLUME),
        detail=lambda: f"◄  {preferences.volume} of {FULL_VOLUME}  ►",
        adjust=window.change_volume,
    )
    items = [
        volume,
        switch("Mute", "muted"),
        switch("Screen shake", "shake"),
        switch("Flashes", "flashes"),
        switch("Full screen", "fullscreen"),
        MenuItem("Back", window.pages.close),
    ]
    return MenuPage(window, "Options", items)
