"""All of a world but its actors: the level as it now stands, its terrain and its things."""

from platformer.physics.terrain import Terrain
from platformer.units import Point
from platformer.world.ground.building import build_terrain
from platformer.world.journal import Journal
from platformer.world.level import Level
from platformer.world.things.door import LiveDoor
from platformer.world.things.thing import Things


class Environment:
    def __init__(self, level: Level, journal: Journal, terrain: Terrain | None = None) -> None:
        self.level = level
        self.terrain = terrain or build_terrain(level)
        self.things = Things(self.terrain, journal)
        self._place_things()

    def rebuild(self, tick: int) -> None:
        """The level has been edited. What has been won, taken and opened stays so."""
        self.terrain = self.things.terrain = build_terrain(self.level)
        self.terrain.pose(tick)
        self._place_things()

    def settle_doors(self) -> None:
        """Call once the actors of an edited level are in place, since guards may have changed."""
        self.things.count_guards()
        for door in self.things.of(LiveDoor):
            door.settle()

    def _place_things(self) -> None:
        level = self.level
        self.first_goal: Point | None = next(iter(level.goals), None)
        self.things.goal_guards, self.things.item_kinds = level.goal_guards, level.items
        self.things.place(level.things, [spawn.id for spawn in level.spawns])
