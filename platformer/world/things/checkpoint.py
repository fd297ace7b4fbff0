"""Checkpoints: a dead player starts again at the last one that they touched."""

from typing import ClassVar, Literal

from platformer.physics.geometry import overlap
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.thing import LiveThing, Post, Things


class Checkpoint(Post):
    HEIGHT: ClassVar[float] = 3.0  # so that it is hard to jump over by accident

    kind: Literal["checkpoint"] = "checkpoint"

    def begin(self, things: Things) -> "LiveCheckpoint":
        return LiveCheckpoint(self, things)


class LiveCheckpoint(LiveThing):
    spec: Checkpoint

    def join(self) -> None:
        self.touched_by = "player"

    def touch(self, actor: Actor) -> None:
        things, last = self.things, self.things.checkpoint
        if things.won or (last is not None and overlap(actor.box, last.box)):
            return
        things.checkpoint = self
        things.show(self)
        if last is not None:
            things.show(last)
        things.report(FrameEvent("checkpoint", actor.id, *self.spec.at))

    def frame(self) -> ThingFrame | None:
        return self.frame_in("reached") if self.things.checkpoint is self else None
