"""A level's blocks and platforms, put as a frame shows them."""

from platformer.physics.terrain import Terrain
from platformer.world.frame import Frame
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.things.blocks import block_pieces


class FrameTerrain:
    """A level's terrain as any frame shows it, for those who only watch."""

    def __init__(self, level: Level) -> None:
        self.terrain = build_terrain(level)
        self._pieces = block_pieces(level.things)
        self._hosted = [index for index, it in enumerate(level.platforms) if it.hosted]
        self._gone: set[int] = set()

    def show(self, frame: Frame) -> Terrain:
        gone = {it.number for it in frame.things if it.state == "gone"}
        for index in sorted(gone - self._gone):
            self.terrain.remove(self._pieces[index])
        for index in sorted(self._gone - gone):
            self.terrain.add(self._pieces[index])
        self._gone = gone
        if frame.tick != self.terrain.tick:
            for index in self._hosted:
                pose = frame.platforms[index]
                self.terrain.observe(index, frame.tick, (pose.x, pose.y))
            self.terrain.pose(frame.tick)
        return self.terrain
