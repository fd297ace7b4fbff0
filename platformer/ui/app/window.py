"""The one window, with what every view shares: keys, preferences, sound and messages."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Final

import arcade

from platformer.content.errors import BadInput, Problem
from platformer.content.project import Project, demo_project
from platformer.look.bindings import Keymap, is_gamepad
from platformer.ui.app.keys import Gamepads, key_name, with_key_code
from platformer.ui.app.pages import Pages, Toasts
from platformer.ui.app.workspace import Workspace
from platformer.ui.assets import Assets
from platformer.ui.profile import (
    FULL_VOLUME,
    VERSION,
    Preferences,
    Profile,
    ProfileFile,
    read_keymap,
    shipped_bindings,
)
from platformer.ui.scene import Scene
from platformer.ui.sound.mixer import sound_card
from platformer.ui.sound.speaker import Speaker
from platformer.units import Point
from platformer.wording import listed
from platformer.world.level import Level

_SMALLEST: Final = (640, 360)
_ATLAS: Final = (2048, 2048)  # room for most games' sprites; growing it would stall a frame
# The least seconds between frames; vertical sync sets the real rate. pyglet counts them from when
# the last frame began, oversleep included, so a value near a display's own would drop frames.
_FRAME: Final = 1 / 500
_UNSEEN_FRAME: Final = 1 / 30  # a minimised window has no vertical sync to hold it back
_X11_SHIFTS: Final = 0x83  # Shift, Caps Lock and AltGr, in an event's state
_MOST_PROBLEMS: Final = 3  # in one message


class KeyedView(arcade.View):
    """What the window asks of a view."""

    def on_key(self, key: str, down: bool) -> None:
        """A key or gamepad button moved. Its name is as in a bindings file."""

    def leave(self) -> None:
        """The view is being replaced, or the window closed."""

    def may_quit(self) -> bool:
        """False if it has opened a page to ask first."""
        return True


class GameWindow(arcade.Window):
    def __init__(
        self, size: tuple[int, int], *, hidden: bool = False, project: Project | None = None
    ) -> None:
        """A hidden window reads and writes nothing of the user's but the project's art."""
        self.project = project or demo_project()
        self.assets = Assets(self.project.folder)
        self.tuning_keys = True  # whether there is tuning, editing and live reload; not if packed
        self.bindings = Keymap(shipped_bindings())
        self.held: set[str] = set()  # the names of the keys that are down
        self.cursor: Point = (size[0] / 2, size[1] / 2)  # the mouse, in pixels
        self.touched = False  # whether the user has used it; a new one may lose the focus unasked
        self.go_home: Callable[[], None] | None = None  # shows the menus, if there are any
        self.workspace = Workspace()
        super().__init__(
            *size,
            self.project.game.title,
            resizable=not hidden,
            visible=not hidden,
            antialiasing=False,  # it would double the cost in software; our shapes are smooth
            vsync=not hidden,
            update_rate=_FRAME,
            draw_rate=_FRAME,
        )
        self.ctx.atlas_size = _ATLAS
        self.toasts, self.pages = Toasts(), Pages()
        self.profile_file: ProfileFile | None = None
        self.profile = Profile(version=VERSION, preferences=Preferences(muted=True))
        self.speaker = Speaker(self.preferences, self.assets)
        self._gamepads = Gamepads(self.press, self.release)
        if not hidden:
            self.set_minimum_size(*_SMALLEST)
            if sys.platform == "win32":  # which places a window without regard to its size
                self.center_window()
            self._gamepads.listen()
            sound_card()  # opening it at the first sound would stall that frame
            self.load_user_files()

    @property
    def preferences(self) -> Preferences:
        return self.profile.preferences

    def load_user_files(self) -> None:
        """Load the user's bindings, preferences and progress. Raises BadInput for bad keys."""
        self.bindings = read_keymap()
        for notice in self.bindings.notices:
            self.notify(notice, 12)
        self.profile_file = ProfileFile(self.project.progress_file)
        self.profile = self.profile_file.profile
        self.speaker.stop_music()
        self.speaker = Speaker(self.preferences, self.assets)
        self._tell_of_profile()
        self._follow_fullscreen()

    def new_scene(self, level: Level) -> Scene:
        return Scene(level, self.bindings, self.preferences, self.assets)

    def notify(self, text: str, seconds: float = 4, topic: str = "") -> None:
        self.toasts.add(text, seconds, topic)

    def report(self, problems: Iterable[Problem], lead: str = "", topic: str = "") -> None:
        self.notify(lead + listed(map(str, problems), _MOST_PROBLEMS, "\n"), 10, topic)

    @contextmanager
    def reporting(self, lead: str = "", topic: str = "") -> Iterator[None]:
        """Within this context, bad input is shown as a message and the program goes on."""
        try:
            yield
        except BadInput as error:
            self.report(error.problems, lead, topic)

    def is_held(self, action: str) -> bool:
        return not self.held.isdisjoint(self.bindings.keys[action])

    def home(self) -> None:
        """Go back to the menus, or close if the window was opened without them."""
        (self.go_home or self.request_quit)()

    def request_quit(self) -> None:
        """Close, unless the view wants to ask about unsaved work first."""
        view = self.current_view
        if not isinstance(view, KeyedView) or view.may_quit():
            self.close()

    def run(self, view: arcade.View | None = None) -> None:
        """A request from the system to end unwinds as Ctrl-C does, so that files are finished."""
        if sys.platform == "darwin":
            from platformer.ui.app.macos import before_terminating

            before_terminating(self._agrees_to_quit)
        else:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        super().run(view)

    def save(self) -> None:
        if self.profile_file:
            with self.reporting("Progress was not saved. "):
                self.profile_file.write()
        self._tell_of_profile()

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
        self.speaker.stop_music()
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
        if name := key_name(symbol):
            self.press(name)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if name := key_name(symbol):
            self.release(name)

    def on_update(self, delta_time: float) -> None:
        if self.tuning_keys and (news := self.assets.reload_saved(delta_time)):
            self.notify(news, 10 if "\n" in news else 2, "assets")
        self.speaker.update()

    def on_close(self) -> None:
        self.request_quit()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.touched = True

    def on_hide(self) -> None:
        self.set_update_rate(_UNSEEN_FRAME)

    def on_show(self) -> None:
        self.set_update_rate(_FRAME)

    def on_deactivate(self) -> None:
        """Keys that are let go in another window send nothing to this one."""
        for key in sorted(self.held):
            self.release(key)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """pyglet's hook on X11. Shift is ignored, or a key could be released under another name."""
        event.xkey.state &= ~_X11_SHIFTS
        text, symbol = super()._event_text_symbol(event)
        return text, symbol and with_key_code(symbol, event.xkey.keycode)

    def _agrees_to_quit(self) -> bool:
        self.request_quit()
        return self.closed

    def _follow_fullscreen(self) -> None:
        """Wait until no key is down: X11 makes a new window, which would miss the release."""
        if self.fullscreen != self.preferences.fullscreen and not self.held:
            self.touched = False  # Windows hides the window meanwhile, which takes the focus away
            self.set_fullscreen(self.preferences.fullscreen)

    def _leave(self) -> None:
        view = self.current_view
        self.hide_view()
        if isinstance(view, KeyedView):
            view.leave()

    def _tell_of_profile(self) -> None:
        while self.profile_file and self.profile_file.notices:
            self.notify(self.profile_file.notices.pop(), 12)
