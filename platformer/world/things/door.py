"""Doors: blocks that switches and the deaths of guards open."""

from typing import Literal

from pydantic import Field

from platformer.world.things.blocks import Block, LiveBlock
from platformer.world.things.thing import Things


class Door(Block):
    kind: Literal["door"] = "door"
    guards: tuple[str, ...] = Field((), description="A door opens when these enemies are dead.")

    def begin(self, things: Things) -> "LiveDoor":
        return LiveDoor(self, things)


class LiveDoor(LiveBlock):
    spec: Door

    def __init__(self, spec: Door, things: Things) -> None:
        super().__init__(spec, things)
        self.guards = spec.guards

    def join(self) -> None:
        super().join()
        self.things.named.setdefault(self.spec.id, []).append(self)

    def guard_beaten(self, guard: str) -> None:
        self.settle(guard)

    def should_be_open(self) -> bool:
        if self.guards and self.things.beaten.issuperset(self.guards):
            return True
        return any(it.holds_open for it in self.things.named[self.spec.id])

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
