"""What pyglet leaves out on macOS. It can be imported nowhere else."""

from collections.abc import Callable
from typing import Any, Final

from pyglet.app import cocoa

_KEY_EVENTS: Final = (10, 11)  # NSEventTypeKeyDown and NSEventTypeKeyUp
_NO_KEY: Final = -1
_cocoa: Final[Any] = cocoa  # Objective-C objects have no types


def current_key_code() -> int:
    event = _cocoa.NSApplication.sharedApplication().currentEvent()
    return event.keyCode() if event and event.type() in _KEY_EVENTS else _NO_KEY


def before_terminating(agrees: Callable[[], bool]) -> None:
    """Cmd-Q and the Dock's Quit end the process without unwinding it. This is asked first."""

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        return int(agrees())  # NSTerminateCancel is 0, and NSTerminateNow is 1

    _cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)
