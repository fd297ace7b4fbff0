"""What the function of an effect is given."""

from collections.abc import Callable
from typing import Any, NamedTuple

from platformer.brain.knowledge.events import Occasion
from platformer.brain.rules.places import Locator, Site
from platformer.brain.rules.rule import Effect, Rule
from platformer.brain.view import View
from platformer.world.actor import Actor
from platformer.world.environment import Environment
from platformer.world.fighting.fight import Fight
from platformer.world.fighting.harm import Harm
from platformer.world.journal import Journal
from platformer.world.population.noises import Noises
from platformer.world.population.roster import Roster
from platformer.world.population.speech import Speech
from platformer.world.population.summons import Summons
from platformer.world.things.script import TRIGGERS


class WorldParts(NamedTuple):
    """Those of a world that effects work on."""

    journal: Journal
    environment: Environment
    roster: Roster
    summons: Summons
    harm: Harm
    fight: Fight
    noises: Noises
    speech: Speech


class Context(NamedTuple):
    world: WorldParts
    me: Actor  # whose rule it is
    whom: Actor  # the one that it acts on
    rule: Rule
    effect: Effect
    occasion: Occasion
    carry_out: Callable[[Actor, Rule, Occasion], None]  # more effects, here and now

    @property
    def view(self) -> View:
        """That through which the rule's expressions read."""
        return self.me.mind.view

    @property
    def tick(self) -> int:
        return self.world.journal.tick

    @property
    def is_of_a_trigger(self) -> bool:
        """If so, it is the level that acts, and the player only lends it a `self`."""
        return self.rule.path[:1] == (TRIGGERS,)

    def site(self, nth: int = 1) -> Site | None:
        """Its `at`, or else where the event was. None means where `whom` is."""
        place: Locator | None = self.effect.at
        if place is not None:
            self.view.occasion = self.view.occasion._replace(nth=nth)
            return place.find(self.view)
        at = self.occasion.at
        return Site(*at, origin=at) if at is not None and self.effect.whom is None else None

    def report(self, kind: str, actor: Actor, **details: Any) -> None:
        """Add an event that happens to an actor, by the one whose rule this is."""
        self.world.journal.events.append(actor.event(kind, self.me.id, **details))
