"""What the function of an effect is given."""

from collections.abc import Callable
from typing import Any, NamedTuple

from platformer.brain.knowledge.events import Occasion
from platformer.brain.rules.places import Site
from platformer.brain.rules.rule import Effect, Rule
from platformer.brain.view import View
from platformer.units import Point
from platformer.world.actor import Actor
from platformer.world.environment import Environment
from platformer.world.fighting.fight import Fight
from platformer.world.fighting.harm import Harm
from platformer.world.journal import Journal
from platformer.world.population.noises import Noises
from platformer.world.population.roster import Roster
from platformer.world.population.speech import Speech
from platformer.world.things.script import TRIGGERS


def is_of_a_trigger(rule: Rule) -> bool:
    """If so, it is the level that acts, and the player only lends it a `self`."""
    return rule.path[:1] == (TRIGGERS,)


class WorldParts(NamedTuple):
    """The parts of a world that effects work on."""

    journal: Journal
    environment: Environment
    roster: Roster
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
        """The view through which the rule's expressions are read."""
        return self.me.mind.view

    @property
    def tick(self) -> int:
        return self.world.journal.tick

    def site(self, nth: int = 1) -> Site | None:
        """Its `at`, or else where the event was. None means where `whom` is."""
        if self.effect.at is not None:
            self.view.occasion = self.view.occasion._replace(nth=nth)
            return self.effect.at.find(self.view)
        at = self.occasion.at
        return Site(*at, origin=at) if at is not None and self.effect.whom is None else None

    def point(self, nth: int = 1) -> Point:
        """Its `site`, or else the feet of the one that it acts on."""
        site = self.site(nth)
        return (self.whom.body.x, self.whom.body.y) if site is None else (site.x, site.y)

    def report(self, kind: str, actor: Actor, **details: Any) -> None:
        """Add an event that happens to an actor, by the one whose rule this is."""
        self.world.journal.events.append(actor.event(kind, self.me.id, **details))
