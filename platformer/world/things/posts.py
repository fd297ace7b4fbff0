"""The posts along a level: goals, checkpoints and signs."""

from typing import ClassVar, Literal

from pydantic import Field

from platformer.physics.geometry import overlap
from platformer.settings import Position, untyped
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.thing import LiveThing, Post, Things


class GoalPost(Post):
    HEIGHT: ClassVar[float] = 1.5

    kind: Literal["goal"] = "goal"
    exit: str = ""  # the level that it leads to, if not the next in the campaign

    def begin(self, things: Things) -> "LiveGoal":
        return LiveGoal(self, things)


class LiveGoal(LiveThing):
    """Touching it wins the level, once its guards are beaten."""

    spec: GoalPost
    is_open: bool

    def join(self) -> None:
        self.touched_by, self.guards = "player", self.things.goal_guards
        self.is_open = self.things.won or not self.guards

    def guard_beaten(self, guard: str) -> None:
        self.things.wake(self)

    def tick(self) -> bool:
        """All the goals open together, with one event."""
        things = self.things
        if not self.is_open and things.beaten.issuperset(self.guards):
            things.report(FrameEvent("opened", things.population.player.id, *self.spec.at))
            for goal in things.of(LiveGoal):
                goal.is_open = True
                things.show(goal)
        return False

    def touch(self, actor: Actor) -> None:
        self.tick()
        if self.is_open:
            self.things.win(self.spec.exit)

    def frame(self) -> ThingFrame | None:
        return None if self.is_open else self.frame_in("shut")


class Checkpoint(Post):
    HEIGHT: ClassVar[float] = 3.0  # so that it is hard to jump over by accident

    kind: Literal["checkpoint"] = "checkpoint"

    def begin(self, things: Things) -> "LiveCheckpoint":
        return LiveCheckpoint(self, things)


class LiveCheckpoint(LiveThing):
    """A dead player starts again at the last one that they touched."""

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


# A sign does nothing in play: the window shows its text.
class Sign(Post):
    kind: Literal["sign"] = untyped("sign")
    at: Position = Field(description="The foot of the post.")
    text: str = Field(description="What it says.")
