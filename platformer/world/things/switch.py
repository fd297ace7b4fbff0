"""Switches, which hold doors open for a time or for good."""

from typing import ClassVar, Final, Literal

from pydantic import Field

from platformer.settings import Position, number, option, seconds, untyped
from platformer.units import Box, ticks
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.door import LiveDoor, doors_called
from platformer.world.things.thing import LiveThing, Post, Things, cell_box

FOR_GOOD: Final = 1 << 60  # a tick that never comes


class Switch(Post):
    kind: Literal["switch"] = untyped("switch")
    at: Position = Field(
        description="The bottom middle of the box, one tile wide, that sets it off."
    )
    opens: tuple[str, ...] = Field(description="The ids of doors.", min_length=1)
    time: float = seconds(0, "How long it stays on after the last touch. 0 is for good.")
    by: Literal["anyone", "player"] = option("anyone", "Whose touch counts.")
    height: float = number(
        1, "tiles", "How high a touch reaches, so that it cannot be jumped.", limits=(0.1, 1000)
    )

    def bounds(self) -> Box:
        return cell_box(self.at, self.height)

    def begin(self, things: Things) -> "LiveSwitch":
        return LiveSwitch(self, things)


class LiveSwitch(LiveThing):
    is_early: ClassVar[bool] = True
    spec: Switch

    def __init__(self, spec: Switch, things: Things) -> None:
        super().__init__(spec, things)
        self.touched_by = spec.by
        self.on_until: int | None = None  # a tick, while it is on

    def join(self) -> None:
        for name in self.spec.opens:
            self.things.named.setdefault(name, []).append(self)

    @property
    def holds_open(self) -> bool:
        return self.is_on

    @property
    def is_on(self) -> bool:
        return self.on_until is not None

    @property
    def doors(self) -> list[LiveDoor]:
        return [door for name in self.spec.opens for door in doors_called(self.things, name)]

    def touch(self, actor: Actor) -> None:
        things, time, was_on = self.things, self.spec.time, self.is_on
        self.on_until = things.tick + max(ticks(time), 1) if time else FOR_GOOD
        if not was_on:
            things.report(FrameEvent("switched", actor.id, *self.spec.at))
            self._turn(actor.id)

    def tick(self) -> bool:
        self.things.show(self)
        if self.on_until is not None and self.on_until <= self.things.tick:
            self.on_until = None
            self._turn("")
        return self.is_on and self.on_until != FOR_GOOD

    def _turn(self, by: str) -> None:
        self.things.wake(self)
        for door in self.doors:
            door.settle(by)

    def frame(self) -> ThingFrame | None:
        """Its progress is the share of its time that has run out."""
        if self.on_until is None:
            return None
        left = (self.on_until - self.things.tick) / max(ticks(self.spec.time), 1)
        return self.frame_in("on", 1 - left if self.spec.time else 0.0)
