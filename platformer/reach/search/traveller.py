"""What the body that searches can do to a level, besides moving through it."""

from dataclasses import dataclass

from platformer.brain.settings.character import CharacterSettings
from platformer.reach.progress import openings
from platformer.reach.progress.fights import Foes
from platformer.reach.progress.openings import Opening
from platformer.reach.progress.relevant import Relevant
from platformer.world.actor import Actor
from platformer.world.simulation import Simulation
from platformer.world.things.locks import ThingLocks


@dataclass
class Traveller:
    settings: CharacterSettings | None  # None for the player, whose settings change with progress
    switches: dict[int, Opening]  # by the number of the thing whose touch opens them
    heaps: list[Opening]
    foes: Foes
    is_wishful: bool = False  # any door opens, and the goal does not end the level

    @property
    def is_player(self) -> bool:
        return self.settings is None


def traveller_of(world: Simulation, actor: Actor, relevant: Relevant) -> Traveller:
    level, living = world.level, world.roster.living
    heaps = list(openings.crumbling_heaps(level))
    if not actor.is_player:
        uses = actor.settings.navigation.uses if actor.settings.navigator == "planner" else ()
        heaps += openings.breakable_heaps(level) if "breakables" in uses else ()
        switches = openings.errands(world.things, ThingLocks(world.things, actor, uses).now())
        return Traveller(actor.settings, switches, heaps, Foes())
    foes = Foes((living[id] for id in relevant.foes), relevant.bands, relevant.counted)
    heaps += openings.breakable_heaps(level)
    return Traveller(None, openings.timed_switches(world.things), heaps, foes)
