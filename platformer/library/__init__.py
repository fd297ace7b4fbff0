"""The simulation for other people's games, in their pixels. `import platformer` gives these."""

from platformer.content.errors import BadInput
from platformer.library.character import Character
from platformer.library.plugins import Senses, action, condition, effect
from platformer.library.values import Buttons, Event, Item, Overlay, Platform, Readings, Route, Shot
from platformer.library.world import World

__all__ = [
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
