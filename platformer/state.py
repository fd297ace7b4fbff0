"""The exceptions to the rule that all that a world refers to is copied and saved.

Between ticks, a world may refer only to plain values, containers, settings, random streams, objects
of the simulation's own classes and their bound methods. `snapshots/` walks those with no code for
each class. A generator or a closure cannot be walked, so none may outlive a tick, unless it is
inside one of these.
"""

from typing import Any


class Fixed:
    """Something that never changes once it is made, so that copies of a world can share it."""

    __slots__ = ()

    def recipe(self) -> tuple[Any, ...] | None:
        """The arguments from which `from_recipe` makes it again, or None to save its fields.

        If one of the arguments is something that changes, a copy makes it again too.
        """
        return None

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Fixed":
        return cls(*arguments)


class Packable:
    """Something that changes, and that is cheaper to make again than to copy field by field."""

    __slots__ = ()

    def recipe(self) -> tuple[Any, ...] | None:
        """The arguments from which `from_recipe` makes it as it is now, or None for its fields."""
        raise NotImplementedError

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Packable":
        return cls(*arguments)


class Cache:
    """Something whose contents change no result. A loaded world has a new one, made by `cls()`."""

    __slots__ = ()

    def copy(self) -> "Cache":
        """The cache for a copy of the world. It may keep what does not refer to this world."""
        return type(self)()


class Memory:
    """What a plug-in keeps, which may be anything. A copy of the world has a deep copy of it."""

    def __init__(self) -> None:
        self.contents: dict[str, Any] = {}
