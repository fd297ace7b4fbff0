"""What rules do to the world. Importing this package enters the effects in their registry."""

from platformer.world.effects import bodies, minds, spawn, story

__all__ = ["bodies", "minds", "spawn", "story"]
