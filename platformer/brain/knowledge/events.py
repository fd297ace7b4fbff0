"""The events that rules can wait for."""

from typing import Any, Final, NamedTuple

from platformer.character.combat import Attack
from platformer.units import Point


class EventKind(NamedTuple):
    about: str
    other: str = ""  # who `other` is; empty if there is nobody


EVERY: Final = "every"  # written with its seconds, as in `every 2`

EVENTS: Final = {
    "spawned": EventKind("It comes into the level.", "Its maker"),
    "died": EventKind("Its health is gone.", "Its killer"),
    "hit": EventKind("It is hurt.", "Who did it"),
    "parried": EventKind("It blocks a blow.", "Who struck"),
    "deflected": EventKind("A blow does nothing to it, as it is invulnerable.", "Who struck"),
    "stomped": EventKind("It is landed on.", "Who landed"),
    "struck": EventKind("Its blow or shot lands.", "The victim"),
    "touched": EventKind("It begins to overlap any character.", "That one"),
    "landed": EventKind("It lands."),
    "jumped": EventKind("It jumps."),
    "bumped": EventKind("A wall stops it."),
    "alerted": EventKind("It becomes wary."),
    "enter": EventKind("The state or the phase begins. The end of a stun does not count."),
    "leave": EventKind("The state or the phase ends. A stun does not count."),
    "strike": EventKind("The wind-up of an attack ends."),
    "spent": EventKind("One of its shots ends. That place is the default `at`."),
    EVERY: EventKind("So many seconds have passed again, as in `every 2`."),
}
OF_AN_ATTACK: Final = ("strike", "struck", "spent")  # these come with the attack that caused them
# The names that only some events give a value to.
DETAILS: Final = {
    "damage": ("hit", "struck"),
    **dict.fromkeys(("blow", "blow_name"), ("hit", "struck", "parried", "deflected")),
}


class Occasion(NamedTuple):
    """One happening of an event, as its rules can read it."""

    other: str | None = None  # an id
    at: Point | None = None
    attack: Attack | None = None
    damage: int = 0
    target: str | None = None  # as it was then, since the dead forget theirs
    them: Any = None  # the `ActorView` of the other one, which may be removed before a rule runs
    each: str | None = None  # the one that an effect is now acting on
    nth: int = 1  # which of a `count` or a `repeat` this is


NO_OCCASION: Final = Occasion()
