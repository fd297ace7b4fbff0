"""Goals: touching one wins the level, once its guards are beaten."""

from typing import ClassVar, Literal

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
