"""The tick that is being run, and what has happened in it. Every part of a world writes here."""

from dataclasses import dataclass, field

from platformer.world.frame import FrameEvent


@dataclass(slots=True)
class Journal:
    tick: int = 0
    events: list[FrameEvent] = field(default_factory=list)
