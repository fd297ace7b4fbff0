"""Carrying out the rules that are due, in order, at the end of each tick."""

from typing import Final, cast

from platformer.brain.events import Occasion
from platformer.brain.rules.forms import Hindrance
from platformer.brain.rules.rule import Effect, Rule
from platformer.physics.geometry import overlap
from platformer.world.actor import Actor
from platformer.world.effects.context import Context, Parts

MOST_EFFECTS: Final = 4000  # in one tick, counting each that one acts on
_TOO_MANY: Final = (
    f"more than {MOST_EFFECTS:,} effects were due in one tick, so the rest were dropped. "
    "Do some rules feed each other?"
)
_MOST_TOUCHES: Final = 16  # that one character feels beginning in one tick
_DEEPEST: Final = 8  # plug-in effects that give one another


class Runner:
    def __init__(self, world: Parts) -> None:
        self._world, self._situation = world, world.roster.situation
        self._allowance = self._depth = 0

    def run(self) -> None:
        """What these effects cause is queued for the next tick, so no chain loops within one."""
        situation = self._situation
        if self._world.roster.spawner.has_polled_events:
            self._poll()
        self._allowance = MOST_EFFECTS
        if not situation.due:
            return
        due, situation.due = situation.due, []
        for actor, rule, occasion in due:
            self.carry_out(cast(Actor, actor), rule, occasion)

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
        before, self._depth = view.occasion, self._depth + 1
        for effect in rule.effects:
            if self._allowance <= 0:
                view.warn(_TOO_MANY)
                break
            self._allowance -= 1
            view.occasion = occasion
            try:
                self._do(actor, rule, effect, occasion)
            except Hindrance as why:
                self._report("withheld", actor, rule, f"no {effect.kind.name}: {why}")
        view.occasion, self._depth = before, self._depth - 1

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
            view.occasion, prefix = (
                occasion._replace(each=whom.id),
                f"{whom.id}: " * (whom is not actor),
            )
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
            raise Hindrance(
                hindrances[0] + (f", and {len(everyone) - 1} more") * (len(everyone) > 1)
            )

    def _act(self, context: Context) -> str:
        roster, whom, kind = self._world.roster, context.whom, context.effect.kind
        is_living = roster.living.get(whom.id) is whom
        if not (is_living or kind.on_the_dead):
            raise Hindrance("it is dead" if whom.died_at is not None else "it is gone")
        if is_living and whom is not context.me:
            roster.wake(whom)
        values = {name: read(context.view) for name, read in context.effect.values.items()}
        words = kind.run(context, **values)
        if whom.driver.signals:
            roster.signalling.append(whom)
        return words

    def _report(self, kind: str, actor: Actor, rule: Rule, words: str) -> None:
        if rule.label and words:
            self._world.journal.events.append(actor.event(kind, cause=f"{rule.label}: {words}"))
