"""Opens the window, or says plainly why it cannot. Importing this does not import arcade."""

import ctypes
import ctypes.util
import os
import sys
from typing import TYPE_CHECKING, Final

from platformer.collector import shorten_collections
from platformer.content.errors import BadInput, Problem

if TYPE_CHECKING:
    from platformer.ui.app.window import GameWindow

_HEADLESS: Final = "ARCADE_HEADLESS"  # arcade reads it once, when it is imported
_INSTEAD: Final = "`platformer simulate` needs neither a display nor OpenGL."


def has_display() -> bool:
    """Windows and macOS always have one. Elsewhere an X server must answer."""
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


def open_window(size: tuple[int, int] = (1280, 720), *, hidden: bool = False) -> "GameWindow":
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
        import arcade  # noqa: F401 - loads the OpenGL library
    except Exception as error:
        raise _no_opengl(error) from None
    from platformer.ui.app.window import GameWindow

    shorten_collections()
    try:
        return GameWindow(size, hidden=hidden)
    except BadInput:
        raise
    except Exception as error:  # pyglet has no one type for what drivers refuse
        raise _no_opengl(error) from None


def _no_opengl(error: Exception) -> BadInput:
    cure = "Update the graphics driver."
    if sys.platform.startswith("linux"):
        cure = "On Debian or Ubuntu, install libgl1, libegl1 and libfontconfig1."
    cause = f"Drawing needs OpenGL 3.3, which could not be started ({error}).\n{cure}\n{_INSTEAD}"
    return BadInput(Problem("", cause))
