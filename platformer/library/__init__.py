"""The simulation for other people's games, in their pixels. `import platformer` gives these."""

from platformer.content.errors import BadInput
from platformer.library.values import Buttons, Character, Event, Platform
from platformer.library.world import World

__all__ = ["BadInput", "Buttons", "Character", "Event", "Platform", "World"]
