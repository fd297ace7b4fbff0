"""What the body that searches can do to a level, besides moving through it."""

from dataclasses import dataclass

from platformer.brain.character_settings import CharacterSettings
from platformer.reach import openings
from platformer.reach.foes import Foes
from platformer.reach.openings import Opening
from platformer.reach.stakes import Stakes
from platformer.world.actor import Actor
from platformer.world.simulation import Simulation
from platformer.world.things.locks import ThingLocks


@dataclass
class Powers:
    settings: CharacterSettings | None  # None for the player, whose settings change with progress
    switches: dict[int, Opening]  # by the number of the thing whose touch opens them
    heaps: list[Opening]
    foes: Foes
    is_wishful: bool = False  # any door opens, and the goal does not end the level

    @property
    def is_player(self) -> bool:
        return self.settings is None


def powers_of(world: Simulation, actor: Actor, stakes: Stakes) -> Powers:
    level, living = world.level, world.roster.living
    heaps = list(openings.crumbling_heaps(level))
    if not actor.is_player:
        uses = actor.settings.navigation.uses if actor.settings.navigator == "planner" else ()
        heaps += openings.breakable_heaps(level) if "breakables" in uses else ()
        switches = openings.errands(world.things, ThingLocks(world.things, actor, uses).now())
        return Powers(actor.settings, switches, heaps, Foes())
    foes = Foes((living[id] for id in stakes.foes), stakes.bands, stakes.counted)
    heaps += openings.breakable_heaps(level)
    return Powers(None, openings.timed_switches(world.things), heaps, foes)
