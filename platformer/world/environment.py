"""All of a world but its actors: the level as it now stands, and what is built from it."""

from platformer.world.ground.blocks import Blocks
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.things.objectives import Objectives


class Environment:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.terrain = build_terrain(level)
        self.blocks = Blocks(level, self.terrain)
        self.objectives = Objectives(level)

    def rebuild(self, before: Level, tick: int) -> None:
        """The level has been edited. What has been won, taken and opened stays so."""
        level, blocks = self.level, self.blocks
        self.terrain = build_terrain(level)
        self.terrain.pose(tick)
        self.blocks = Blocks(level, self.terrain)
        if (level.blocks, level.switches) == (before.blocks, before.switches):
            self.blocks.restore(blocks.save())
        self.objectives = Objectives(level, self.objectives)
