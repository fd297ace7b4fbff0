"""Carrying out the rules that are due, in order, at the end of each tick."""

from typing import Final, cast

from platformer.brain.knowledge.events import Occasion
from platformer.brain.knowledge.situation import DelayedEffect, QueuedRule
from platformer.brain.rules.forms import Hindrance
from platformer.brain.rules.rule import Effect, Rule
from platformer.physics.geometry import overlap
from platformer.units import ticks
from platformer.world.actor import Actor
from platformer.world.effects.context import Context, WorldParts, is_of_a_trigger

MOST_EFFECTS: Final = 4000  # in one tick, and each character that a `to` finds counts as one
EFFECTS_EACH: Final = 8  # added to both limits for each of the level's own enemies
_TOO_MANY: Final = (
    f"more than {MOST_EFFECTS:,} effects were due in one tick, so the rest were dropped. "
    "Do some rules feed each other?"
)
MOST_WAITING: Final = 4000  # effects with an `after` or a `repeat`, at one time
_TOO_MANY_WAIT: Final = f"more than {MOST_WAITING:,} effects were waiting, so the rest were dropped"
_MOST_TOUCHES: Final = 16  # new overlaps that one character feels in one tick
_DEEPEST: Final = 8  # plug-in effects that give one another


class EffectRunner:
    def __init__(self, world: WorldParts) -> None:
        self._world, self._situation = world, world.roster.situation
        self.of_triggers: list[
            DelayedEffect
        ] = []  # due in this tick, and left for `Triggers` to do
        self._allowance = 0  # effects left to this tick
        self._depth = 0  # rules that are running, one within another
        self._waiting, self._counted_at = 0, -1  # how many are in `later`, as of that tick

    def run(self) -> None:
        """What these effects cause is queued for the next tick, so no chain loops within one."""
        situation = self._situation
        if self._world.roster.spawner.has_polled_events:
            self._poll()
        self._allowance = MOST_EFFECTS + self._extra()
        self.of_triggers = []
        if not (situation.due or situation.later):
            return
        due, situation.due = situation.due, []
        for waiting in situation.later.pop(self._world.journal.tick, ()):
            if is_of_a_trigger(waiting.due.rule):
                self.of_triggers.append(waiting)
            else:
                self.catch_up(waiting)
        for actor, rule, occasion in due:
            self.carry_out(cast(Actor, actor), rule, occasion)

    def catch_up(self, waiting: DelayedEffect) -> None:
        """Carry out an effect that was put off until this tick."""
        actor, rule, occasion = waiting.due
        self._attempt(cast(Actor, actor), rule, rule.effects[waiting.effect], occasion)
        if waiting.left > 1:
            again = QueuedRule(actor, rule, occasion._replace(nth=occasion.nth + 1))
            self._put_off(waiting._replace(due=again, left=waiting.left - 1))

    def _extra(self) -> int:
        return EFFECTS_EACH * len(self._world.environment.level.enemies)

    def _poll(self) -> None:
        tick = self._world.journal.tick
        for actor in self._world.roster.active:
            mind = actor.mind
            if mind.machine.is_polled and actor.died_at is None:
                if not actor.asleep:
                    mind.poll(tick)
                if "touched" in mind.machine.events:
                    self._feel_touches(actor)

    def _feel_touches(self, actor: Actor) -> None:
        own, felt = actor.box, actor.mind.view.felt
        near = self._world.roster.teams.everyone_between(own[0], own[2])
        touching = [it.id for it in near if it is not actor and overlap(own, it.box)]
        if touching != felt.touching:
            before, felt.touching = set(felt.touching), touching
            for id in [it for it in touching if it not in before][:_MOST_TOUCHES]:
                actor.notify("touched", other=id)

    def carry_out(self, actor: Actor, rule: Rule, occasion: Occasion) -> None:
        view = actor.mind.view
        if self._depth >= _DEEPEST:
            view.warn(f"effects gave one another more than {_DEEPEST} times over, and were stopped")
            return
        self._depth += 1
        for index, effect in enumerate(rule.effects):
            if effect.after is None and effect.repeat is None:
                self._attempt(actor, rule, effect, occasion)
            else:
                self._schedule(QueuedRule(actor, rule, occasion), index)
        self._depth -= 1

    def _schedule(self, due: QueuedRule, index: int) -> None:
        actor, effect = cast(Actor, due.actor), due.rule.effects[index]
        view = actor.view
        before, view.occasion = view.occasion, due.occasion
        try:
            gap = max(1, ticks(effect.after(view))) if effect.after else 1
            if times := effect.repeat(view) if effect.repeat else 1:
                self._put_off(DelayedEffect(due, index, gap, times))
        except Hindrance as why:
            self._report("withheld", actor, due.rule, f"no {effect.kind.name}: {why}")
        view.occasion = before

    def _put_off(self, waiting: DelayedEffect) -> None:
        later, tick = self._situation.later, self._world.journal.tick
        if self._counted_at != tick:
            self._counted_at, self._waiting = tick, sum(map(len, later.values()))
        if self._waiting >= MOST_WAITING + self._extra():
            waiting.due.actor.view.warn(_TOO_MANY_WAIT)
            return
        self._waiting += 1
        later.setdefault(tick + waiting.gap, []).append(waiting)

    def _attempt(self, actor: Actor, rule: Rule, effect: Effect, occasion: Occasion) -> None:
        view = actor.view
        if self._allowance <= 0:
            view.warn(_TOO_MANY)
            return
        self._allowance -= 1
        before, view.occasion = view.occasion, occasion
        try:
            self._do(actor, rule, effect, occasion)
        except Hindrance as why:
            self._report("withheld", actor, rule, f"no {effect.kind.name}: {why}")
        view.occasion = before

    def _do(self, actor: Actor, rule: Rule, effect: Effect, occasion: Occasion) -> None:
        view, condition = actor.mind.view, effect.condition
        asks_each = condition is not None and condition.reads_each
        if condition is not None and not asks_each and not condition.holds(view):
            raise Hindrance(condition.failure(view))
        everyone = [actor]
        if effect.whom is not None:
            centre = (
                effect.at.find(view)[:2] if effect.at and effect.whom.has_radius else occasion.at
            )
            everyone = cast(list[Actor], effect.whom.find(view, centre))
            self._allowance -= len(everyone)
        hindrances = []
        for whom in everyone:
            view.occasion = occasion._replace(each=whom.id)
            prefix = "" if whom is actor else f"{whom.id}: "
            try:
                if condition is not None and asks_each and not condition.holds(view):
                    raise Hindrance(condition.failure(view))
                words = self._act(
                    Context(self._world, actor, whom, rule, effect, occasion, self.carry_out)
                )
                self._report("effect", actor, rule, words and prefix + words)
            except Hindrance as why:
                hindrances.append(f"{prefix}{why}")
        if len(hindrances) == len(everyone):
            rest = f", and {len(everyone) - 1} more" if len(everyone) > 1 else ""
            raise Hindrance(hindrances[0] + rest)

    def _act(self, context: Context) -> str:
        roster, whom, kind = self._world.roster, context.whom, context.effect.kind
        is_living = roster.living.get(whom.id) is whom
        if not (is_living or kind.on_the_dead):
            raise Hindrance("it is dead" if whom.died_at is not None else "it is gone")
        if is_living and whom is not context.me:
            roster.wake(whom)
        values = {name: read(context.view) for name, read in context.effect.values.items()}
        words: str = kind.run(context, **values)
        if whom.driver.signals:
            roster.signalling.append(whom)
        return words

    def _report(self, kind: str, actor: Actor, rule: Rule, words: str) -> None:
        if rule.label and words:
            self._world.journal.events.append(actor.event(kind, cause=f"{rule.label}: {words}"))
