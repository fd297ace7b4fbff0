"""Where an actor's buttons come from, while the keyboard or a script is not pressing them."""

from typing import NamedTuple

from platformer.brain.knowledge.awareness import Sighting
from platformer.character.buttons import NONE, Buttons


class Signal(NamedTuple):
    """Something that a driver did, for the world to report or to carry out."""

    kind: str  # entered, alerted, lost, shouted or changed_team
    state: str | None = None
    cause: str | None = None
    radius: float = 0.0  # of a shout
    sighting: Sighting | None = None  # what a shout passes on


class Driver:
    """By itself it presses nothing and ignores all that it is told. Minds and bots extend it."""

    __slots__ = ("signals", "state", "wary")

    def __init__(self) -> None:
        self.signals: list[Signal] = []  # the world empties it
        self.state: str | None = None
        self.wary = False

    @property
    def target_id(self) -> str | None:
        return None

    def press(self, tick: int) -> Buttons:
        return NONE

    def feel_blow(self, by: str | None, *, hurt: bool, stomped: bool = False) -> None:
        """`by` is an actor's id, or None for spikes."""

    def stun(self, by: str | None) -> None:
        """A blow has interrupted it."""

    def die(self, by: str | None) -> None:
        """Its health is gone."""

    def tell(self, sighting: Sighting) -> None:
        """An ally has shouted."""

    def retire(self) -> None:
        """Let go of all that it holds in common with others."""
