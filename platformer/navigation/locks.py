"""What a planner may know of the doors and blocks in its way, and of how to open them."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from platformer import reasons
from platformer.character.buttons import Buttons
from platformer.reasons import Reason
from platformer.units import Box, Point


class Gate(NamedTuple):
    """A door or a breakable block."""

    id: str  # that of its piece of terrain
    box: Box
    open_for: float = 0.0  # seconds, if a timed switch now holds it open


class Opener(NamedTuple):
    """Something to go to, which opens gates or lets the body open them later.

    A `lock` is a door to touch while carrying a `key`. A `block` is broken by blows, and a `guard`
    is a character whose death opens a door. A `hunch` is not known to open anything, but going
    there may set off a rule that does.
    """

    kind: Literal["switch", "key", "lock", "block", "guard", "hunch"]
    number: int  # the thing's number in the level; below 0 for a character
    box: Box  # the body must touch this
    name: str  # what it opens, in words, or a hunch's own name
    opens: tuple[str, ...] = ()  # the ids of gates
    item: str = ""  # the item that a key gives, or that a lock uses up
    lasts: float = 0.0  # seconds for which the gates stay open; 0 is for good
    takes: float = 0.0  # seconds of work, once the body is there
    doors: tuple[Box, ...] = ()  # the doors that a switch opens
    who: str = ""  # its id, if it is a character


class Locks(NamedTuple):
    """All that one character could open, as it is at one moment."""

    gates: tuple[Gate, ...] = ()
    openers: tuple[Opener, ...] = ()
    carried: tuple[str, ...] = ()  # its keys, sorted; no more of a kind than it could use
    shoots: bool = False  # its blows meet a block only at the height of its own middle


class Errand(NamedTuple):
    """One step of a plan: an opener, and where to stand to use it."""

    opener: Opener
    at: Point
    rise: float = 0.0  # tiles that it must jump from there to touch it

    @property
    def reason(self) -> Reason:
        opener = self.opener
        x, y = round((opener.box[0] + opener.box[2]) / 2, 1), round(opener.box[1], 1)
        if opener.kind == "switch":
            return reasons.TO_SWITCH, x, y, opener.name
        if opener.kind == "key":
            return reasons.TO_KEY, opener.item, x, y, opener.name
        if opener.kind == "lock":
            return reasons.TO_LOCK, opener.name, opener.item
        if opener.kind == "block":
            return reasons.TO_BLOCK, x, y
        if opener.kind == "guard":
            return reasons.TO_GUARD, opener.who, opener.name
        return reasons.TO_HUNCH, opener.name


class LockSense(ABC):
    """How one character's navigator looks at the level's locks. The world provides it."""

    @abstractmethod
    def now(self) -> Locks: ...

    @abstractmethod
    def is_done(self, opener: Opener) -> bool:
        """Whether there is no longer any need to go to it."""

    @abstractmethod
    def whereabouts(self, who: str) -> Point | None:
        """Where the character with this id stands, or None if there is nobody."""

    @abstractmethod
    def carries(self, item: str) -> bool: ...

    @abstractmethod
    def blow(self, tick: int) -> Buttons:
        """The button of an attack that breaks blocks, if one is ready."""
