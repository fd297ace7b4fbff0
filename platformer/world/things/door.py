"""Doors and their switches. Keys, effects and the deaths of guards open doors too."""

from typing import ClassVar, Final, Literal

from pydantic import Field

from platformer.physics.geometry import grown, overlap
from platformer.settings import Position, number, option, seconds, untyped
from platformer.units import Box, ticks
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.blocks import TOUCH, Block, LiveBlock
from platformer.world.things.item import give
from platformer.world.things.thing import LiveThing, Post, Things, cell_box

_KEY_REACH: Final = 0.05  # tiles from a door at which a body touches it
FOR_GOOD: Final = 1 << 60  # a tick that never comes


class Door(Block):
    kind: Literal["door"] = "door"
    guards: tuple[str, ...] = Field((), description="A door opens when these enemies are dead.")
    key: str = option("", "An item. Whoever touches a door with one opens it, and uses one up.")
    open: bool = option(False, "A door starts open, and stays so until an effect shuts it.")

    def begin(self, things: Things) -> "LiveDoor":
        return LiveDoor(self, things)


class LiveDoor(LiveBlock):
    spec: Door

    def __init__(self, spec: Door, things: Things) -> None:
        super().__init__(spec, things)
        self.guards = spec.guards
        self.is_gone = spec.open
        # An effect holds it open (True) or shut (False), whatever else would move it.
        self.ordered = True if spec.open else None
        self.is_unlocked = False  # by its key
        if spec.key:
            self.box, self.touched_by = grown(spec.box, _KEY_REACH), "anyone"

    def join(self) -> None:
        super().join()
        self.things.named.setdefault(self.spec.id, []).append(self)

    def touch(self, actor: Actor) -> None:
        if not self.is_gone and self.ordered is None and self.spec.key in actor.items:
            give(self.things, actor, self.spec.key, -1)
            for part in self.parts():
                part.is_unlocked = True
                part.settle(actor.id)

    def parts(self) -> list["LiveDoor"]:
        """Itself, and all that have its id and key and are joined to it. One key opens them all."""
        spec, parts = self.spec, [self]
        apart = [it for it in doors_called(self.things, spec.id) if it.spec.key == spec.key]
        apart.remove(self)
        for part in parts:
            joined = [it for it in apart if overlap(grown(part.spec.box, TOUCH), it.spec.box)]
            parts += joined
            apart = [it for it in apart if it not in joined]
        return parts

    @property
    def switches(self) -> list["LiveSwitch"]:
        return [it for it in self.things.named[self.spec.id] if isinstance(it, LiveSwitch)]

    def order(self, is_open: bool | None, by: str) -> None:
        """Hold it open or shut. None leaves it to its switches, key and guards again."""
        self.ordered, self.cause = is_open, by
        self.settle(by)

    def guard_beaten(self, guard: str) -> None:
        self.settle(guard)

    def should_be_open(self) -> bool:
        if self.ordered is not None:
            return self.ordered
        if self.is_unlocked or (self.guards and self.things.beaten.issuperset(self.guards)):
            return True
        return any(it.is_on for it in self.switches)

    def settle(self, by: str = "") -> None:
        """Open if anything holds it open. If not, shut as soon as nobody is in the way."""
        if self.should_be_open():
            self.due_back = None
            if not self.is_gone:
                self.go()
                self.report("unlocked", by)
        elif self.is_gone:
            self.due_back = self.things.tick
            self.things.wake(self)
            self.tick()

    def come_back(self) -> None:
        super().come_back()
        self.report("shut")


def doors_called(things: Things, name: str) -> list[LiveDoor]:
    """A door may be in several parts, and several doors may share an id."""
    return [thing for thing in things.named.get(name, ()) if isinstance(thing, LiveDoor)]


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
