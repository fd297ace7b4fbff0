"""The built-in actions. Importing this package enters them in the registry."""

from platformer.brain.actions import fight, press, stand, stroll, tactics, travel

__all__ = ["fight", "press", "stand", "stroll", "tactics", "travel"]
