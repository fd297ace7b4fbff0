"""A platformer whose enemies play by the player's rules, and a library that lends them out.

The names below are the library; docs/library.md describes them. Subpackages are not public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [  # noqa: F405
    "BadInput",
    "Buttons",
    "Character",
    "Event",
    "Item",
    "Overlay",
    "Platform",
    "Readings",
    "Route",
    "Senses",
    "Shot",
    "World",
    "action",
    "condition",
    "effect",
]

if TYPE_CHECKING:
    from platformer.library import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Load the library on first use, since every subpackage imports this module."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("platformer.library"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
