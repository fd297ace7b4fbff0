"""The one window, with what every screen shares: keys, preferences, sound and messages."""

from collections.abc import Callable
from typing import Final

import arcade
from pyglet.window import key as key_symbols

from platformer.content.errors import BadInput
from platformer.look.bindings import Keymap
from platformer.look.folders import user_folder
from platformer.look.keys import KEYBOARD, is_gamepad
from platformer.ui import assets
from platformer.ui.app.gamepad import Gamepads
from platformer.ui.app.pages import Pages
from platformer.ui.app.toasts import Toasts
from platformer.ui.saves import FULL_VOLUME, Preferences, SaveFile
from platformer.ui.scene import Scene
from platformer.ui.stage.sound import Speaker
from platformer.world.level import Level

TITLE: Final = "Sensor Platformer"

_SMALLEST: Final = (640, 360)
_FRAME: Final = 1 / 144  # seconds, at least; vertical sync sets the real rate
_KEY_NAMES: Final[dict[int, str]] = {
    getattr(key_symbols, constant): name
    for name, constants in KEYBOARD.items()
    for constant in constants
}


class KeyedView(arcade.View):
    """What the window asks of a view."""

    def on_key(self, key: str, down: bool) -> None:
        """A key or gamepad button moved. Its name is as in a bindings file."""

    def leave(self) -> None:
        """The view is being replaced, or the window closed."""


class GameWindow(arcade.Window):
    def __init__(self, size: tuple[int, int], *, hidden: bool = False) -> None:
        """A hidden window reads and writes nothing of the user's."""
        self.bindings = Keymap(assets.shipped_bindings())
        self.held: set[str] = set()
        self.touched = False  # by a key or a click; a new window may lose a focus it never had
        self.go_home: Callable[[], None] | None = None  # shows the menus, if there are any
        super().__init__(
            *size,
            TITLE,
            resizable=not hidden,
            visible=not hidden,
            antialiasing=False,  # it would double the cost in software; our shapes are smooth
            vsync=not hidden,
            update_rate=_FRAME,
            draw_rate=_FRAME,
        )
        self.toasts, self.pages = Toasts(), Pages()
        self.saves: SaveFile | None = None
        self.preferences = Preferences(muted=True)
        self.speaker = Speaker(self.preferences)
        self._gamepads = Gamepads(self.press, self.release)
        if not hidden:
            self.set_minimum_size(*_SMALLEST)
            self._gamepads.listen()
            self.meet_user()

    def meet_user(self) -> None:
        """Take up the user's bindings, preferences and progress. Raises BadInput for bad keys."""
        self.bindings = assets.read_keymap()
        self.saves = SaveFile(user_folder() / "progress.json")
        self.preferences = self.saves.progress.preferences
        self.speaker = Speaker(self.preferences)
        self._tell_of_saves()
        self._follow_fullscreen()

    def new_scene(self, level: Level) -> Scene:
        return Scene(level, self.bindings, self.preferences)

    def notify(self, text: str, seconds: float = 4, topic: str = "") -> None:
        self.toasts.add(text, seconds, topic)

    def home(self) -> None:
        """Go back to the menus, or close if the window was opened without them."""
        (self.go_home or self.close)()

    def save(self) -> None:
        try:
            if self.saves:
                self.saves.write()
        except BadInput as error:
            self.notify(f"Progress was not saved. {error}", 8)
        self._tell_of_saves()

    def switch(self, preference: str) -> None:
        setattr(self.preferences, preference, not getattr(self.preferences, preference))
        self._follow_fullscreen()
        self.save()

    def change_volume(self, steps: int) -> None:
        self.preferences.volume = max(0, min(FULL_VOLUME, self.preferences.volume + steps))
        self.preferences.muted = False
        self.speaker.play("coin")
        self.save()

    def show_view(self, new_view: arcade.View) -> None:
        self._leave()
        self.pages.stack.clear()
        self.remove_handlers(self.pages)
        super().show_view(new_view)
        self.push_handlers(self.pages)

    def close(self) -> None:
        self._leave()
        super().close()

    def press(self, key: str) -> None:
        if key not in self.held:
            self.held.add(key)
            self.touched = True
            self.bindings.gamepad = is_gamepad(key)
            if isinstance(self.current_view, KeyedView):
                self.current_view.on_key(key, down=True)

    def release(self, key: str) -> None:
        if key in self.held:
            self.held.remove(key)
            if isinstance(self.current_view, KeyedView):
                self.current_view.on_key(key, down=False)
            self._follow_fullscreen()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in _KEY_NAMES:
            self.press(_KEY_NAMES[symbol])

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _KEY_NAMES:
            self.release(_KEY_NAMES[symbol])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.touched = True

    def on_deactivate(self) -> None:
        """Keys that are let go in another window send nothing to this one."""
        for key in sorted(self.held):
            self.release(key)

    def _follow_fullscreen(self) -> None:
        """Not while a key is down: X11 makes a new window, which would never hear it let go."""
        if self.fullscreen != self.preferences.fullscreen and not self.held:
            self.set_fullscreen(self.preferences.fullscreen)

    def _leave(self) -> None:
        view = self.current_view
        self.hide_view()
        if isinstance(view, KeyedView):
            view.leave()

    def _tell_of_saves(self) -> None:
        while self.saves and self.saves.notices:
            self.notify(self.saves.notices.pop(), 12)
