"""Triggers: effects that wait for the player to be somewhere, or for a condition."""

from typing import Literal

from pydantic import Field

from platformer.brain.rules.rule import Rule
from platformer.brain.settings.states import ConditionText
from platformer.physics.geometry import overlap
from platformer.settings import Coordinate, number, option, untyped
from platformer.units import Box
from platformer.world.actor import Actor
from platformer.world.frame import ThingFrame
from platformer.world.things.script import TRIGGERS, EffectList, WrittenRule
from platformer.world.things.thing import LiveThing, Thing, Things


class Trigger(Thing):
    kind: Literal["trigger"] = untyped("trigger")
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = option(
        None, "Left, bottom, right and top. The player must overlap it. Without it, anywhere."
    )
    when: ConditionText = option("", "A condition that must hold too. `self` is the player.")
    do: EffectList = Field(description="An effect, or a list of them.")
    times: int = number(1, "times", "The most that it fires. 0 is no limit.", limits=(0, 1_000_000))
    id: str = option("", "Its name in reports. By default its number, from 1.")

    def bounds(self) -> Box:
        return self.box or (0.0, 0.0, 0.0, 0.0)

    def begin(self, things: Things) -> "LiveTrigger":
        return LiveTrigger(self, things)

    def is_spent(self, fired: int) -> bool:
        return 0 < self.times <= fired

    def script(self, index: int) -> WrittenRule:
        """`index` is its place among the level's triggers."""
        label = f"trigger {self.id or index + 1}"
        return WrittenRule((TRIGGERS, index), label, ("when", "do"), self.when, self.do)


class LiveTrigger(LiveThing):
    spec: Trigger
    script: WrittenRule

    def __init__(self, spec: Trigger, things: Things) -> None:
        super().__init__(spec, things)
        self.fired = 0
        self.held = False  # whether it held last tick; it must stop holding before it fires again
        self.why_not = ""  # why its `when` failed, kept only while the world is watched

    def join(self) -> None:
        self.script = self.spec.script(len(self.things.triggers))
        self.things.triggers.append(self)

    def poll(self, player: Actor) -> Rule | None:
        """Call it once a tick. If it fires, it gives the effects to carry out."""
        spec, view, has_held = self.spec, player.view, self.held
        self.held, self.why_not = False, ""
        if spec.is_spent(self.fired):
            return None
        if spec.box and (player.died_at is not None or not overlap(player.box, self.box)):
            return None
        condition, rule, _ = self.things.scripts.of(self.script, player.mind.machine)
        self.held = condition is None or bool(condition.holds(view))
        if has_held or not self.held:
            if view.situation.watched and condition and not self.held:
                self.why_not = f"{rule.label} waits: {condition.failure(view)}"
            return None
        causes = ["the player is in its box"] if spec.box else []
        causes += [condition.cause(view)] if condition else []
        cause = f"{rule.label} fires: {' and '.join(causes) or 'the level begins'}"
        self.things.report(player.event("triggered", cause=cause))
        self.count(1)
        return rule

    def count(self, firings: int) -> None:
        self.fired += firings
        self.things.show(self)

    def frame(self) -> ThingFrame | None:
        """Its progress is how often it has fired."""
        return self.frame_in("fired", float(self.fired)) if self.fired else None
