"""Doors: blocks that switches, keys, effects and the deaths of guards open."""

from typing import Final, Literal

from pydantic import Field

from platformer.physics.geometry import grown, overlap
from platformer.settings import option
from platformer.world.actor import Actor
from platformer.world.things.blocks import TOUCH, Block, LiveBlock
from platformer.world.things.item import give
from platformer.world.things.thing import Things

_KEY_REACH: Final = 0.05  # tiles from a door at which a body touches it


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
