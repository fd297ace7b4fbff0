"""An attack that calls others into the world."""

from pathlib import PurePath
from typing import Final, Literal

from platformer.physics.terrain import FLOORS_AND_SPIKES, Terrain
from platformer.units import Point
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype
from platformer.world.journal import Journal
from platformer.world.level import Spawn
from platformer.world.population.roster import Roster

MOST_SUMMONED: Final = 500  # in a world at once, since the summoned may summon
_ELBOW_ROOM: Final = 0.2  # tiles
_STEP: Final = 0.6  # tiles up or down to a floor that one can appear on


class Summons:
    def __init__(self, roster: Roster, journal: Journal) -> None:
        self._roster, self._journal = roster, journal
        self.made = 0
        self._loyal: dict[tuple[str, str], tuple[Archetype, Archetype]] = {}

    def call(self, summoner: Actor, terrain: Terrain) -> None:
        roster, attack = self._roster, summoner.attack.current
        name = attack.settings.summons
        settings = summoner.root.spawn.settings.summoned.get(name)
        if settings is None:
            return
        room = MOST_SUMMONED - sum(it.summoner is not None for it in roster.enemies)
        wanted = attack.settings.most - summoner.summoned_alive(name)
        for index in range(min(attack.settings.count, wanted, room)):
            self.made += 1
            at = _place_beside(summoner, settings, index, terrain)
            minion = self.bring(summoner, name, f"{PurePath(name).stem}#{self.made}", at)
            self._journal.events.append(minion.event("summoned", summoner.id, attack=attack.name))
            if (target := summoner.driver.target_id) is not None:
                minion.brain.awareness.point_out(target)

    def bring(self, summoner: Actor, name: str, id: str, at: Point) -> Actor:
        """Add one of an archetype that the summoner can call, on the summoner's team."""
        settings = summoner.root.spawn.settings.summoned[name]
        source, loyal = self._loyal.get((name, summoner.team), (None, settings))
        if source is not settings:  # one copy for all, so that they share what is compiled
            loyal = settings.model_copy(update={"team": summoner.team})
            self._loyal[name, summoner.team] = settings, loyal
        facing: Literal[-1, 1] = 1 if summoner.body.facing > 0 else -1
        minion = self._roster.add(
            Spawn(id=id, at=at, settings=loyal, archetype=name, facing=facing)
        )
        minion.summoner, minion.summoned_as = summoner, name
        summoner.minions.append(minion)
        return minion


def _place_beside(summoner: Actor, settings: Archetype, index: int, terrain: Terrain) -> Point:
    """In front and behind by turns. Where that is in a wall or over a drop, at its own feet."""
    body, width = summoner.body, settings.body.width
    side = body.facing * (-1 if index % 2 else 1)
    out = (summoner.controller.width + width) / 2 + _ELBOW_ROOM + index // 2 * (width + _ELBOW_ROOM)
    x, waist = body.x + side * out, body.y + summoner.controller.height / 2
    if terrain.clear(body.x, waist, x + side * width / 2, waist):
        if settings.movement.flying:
            return x, body.y
        floor = terrain.ray(x, body.y + _STEP, x, body.y - _STEP, FLOORS_AND_SPIKES)
        if floor is not None and floor.normal_y and floor.kind != "spikes":
            return x, floor.y
    return body.x, body.y
