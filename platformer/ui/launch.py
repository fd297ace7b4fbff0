"""Opens the window, or says plainly why it cannot. Importing this does not import arcade."""

import ctypes
import ctypes.util
import os
import re
import sys
from typing import TYPE_CHECKING, Any, Final

from platformer.collector import shorten_collections
from platformer.content.errors import BadInput, Problem
from platformer.content.project import Project

if TYPE_CHECKING:
    from platformer.ui.app.window import GameWindow

_HEADLESS: Final = "ARCADE_HEADLESS"  # arcade reads it once, when it is imported
_MOST_OF_SCREEN: Final = (0.95, 0.85)  # leaves room for a title bar and a task bar or dock
_USUAL_DPI: Final = 96
_INSTEAD: Final = "`platformer simulate` needs neither a display nor OpenGL."


def has_display() -> bool:
    """Windows and macOS always have a display. Elsewhere an X server must answer."""
    if sys.platform in ("win32", "darwin"):
        return True
    library = ctypes.util.find_library("X11") if os.environ.get("DISPLAY") else None
    if library is None:
        return False
    x11 = ctypes.CDLL(library)
    x11.XOpenDisplay.restype = ctypes.c_void_p
    connection = x11.XOpenDisplay(None)
    if connection:
        x11.XCloseDisplay(ctypes.c_void_p(connection))
    return bool(connection)


def open_window(
    size: tuple[int, int] = (1280, 720), *, hidden: bool = False, project: Project | None = None
) -> "GameWindow":
    """A `hidden` window is for drawing into files, and does without a display if it must."""
    if has_display():
        os.environ.pop(_HEADLESS, None)
    elif hidden:
        os.environ[_HEADLESS] = "1"
    else:
        name = os.environ.get("DISPLAY")
        why = f"the X server {name} does not answer" if name else "DISPLAY is not set"
        raise BadInput(Problem("", f"There is no display to open a window on: {why}.\n{_INSTEAD}"))
    try:
        import pyglet

        pyglet.options.debug_gl = False  # checking each call costs a tenth of a frame
        pyglet.options.audio = ("silent",)  # the game has a mixer of its own
        import arcade  # noqa: F401 - loads the OpenGL library
    except Exception as error:
        raise _no_opengl(error) from None
    from platformer.ui.app.window import GameWindow

    if sys.platform == "linux" and _HEADLESS not in os.environ:
        _allow_fractional_dpi()
    shorten_collections()
    try:
        if hidden:
            pyglet.options.dpi_scaling = "real"  # a file's pixels, whatever the display's scale
        return GameWindow(
            size if hidden else fitted(size, _screen_size()), hidden=hidden, project=project
        )
    except BadInput:
        raise
    except Exception as error:  # pyglet has no one type for what drivers refuse
        raise _no_opengl(error) from None


def fitted(size: tuple[int, int], screen: tuple[float, float]) -> tuple[int, int]:
    """A window's size, shrunk in proportion if the screen is too small for it."""
    shrink = min(1, *(screen[axis] * _MOST_OF_SCREEN[axis] / size[axis] for axis in (0, 1)))
    return round(size[0] * shrink), round(size[1] * shrink)


def _screen_size() -> tuple[float, float]:
    """The screen in the units of a window's size, which pyglet multiplies by its scale."""
    import pyglet

    screen = pyglet.display.get_display().get_default_screen()
    scale = 1 if sys.platform == "darwin" else screen.get_scale()  # macOS measures in those units
    return screen.width / scale, screen.height / scale


def _allow_fractional_dpi() -> None:
    """pyglet reads X11's Xft.dpi with int(), but desktops set values such as 134.4."""
    from pyglet.display.xlib import XlibScreen
    from pyglet.libs.x11 import xlib

    def get_dpi(screen: Any) -> int:
        resources = xlib.XResourceManagerString(screen.display._display) or b""
        found = re.search(rb"^Xft[.*]dpi:\s*([1-9]\d{1,2}(\.\d+)?)\s*$", resources, re.MULTILINE)
        return round(float(found[1])) if found else _USUAL_DPI

    XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign, assignment]


def _no_opengl(error: Exception) -> BadInput:
    cure = "Update the graphics driver."
    if sys.platform.startswith("linux"):
        cure = "On Debian or Ubuntu, install libgl1, libegl1 and libfontconfig1."
    cause = f"Drawing needs OpenGL 3.3, which could not be started ({error}).\n{cure}\n{_INSTEAD}"
    return BadInput(Problem("", cause))
