"""The state of a level's blocks as plain data: in a save, and as a frame shows it."""

from platformer.physics.terrain import Terrain
from platformer.settings import Settings
from platformer.world.frame import Frame
from platformer.world.level import Level
from platformer.world.terrain import block_pieces, build_terrain


class BlocksState(Settings):
    """Blocks and switches are given by their index in the level, and times in ticks from now."""

    gone: tuple[int, ...] = ()
    back_in: dict[int, int] = {}  # noqa: RUF012 - pydantic copies defaults
    crumble_in: dict[int, int] = {}  # noqa: RUF012
    damage: dict[int, int] = {}  # noqa: RUF012
    switches_on: tuple[int, ...] = ()
    off_in: dict[int, int] = {}  # noqa: RUF012
    dead_guards: tuple[str, ...] = ()

    def require_fit(self, blocks: int, switches: int) -> None:
        """Raise ValueError unless it could be the state of a level with so many of each."""
        gone = set(self.gone)
        if (
            not all(0 <= index < blocks for index in (*gone, *self.crumble_in, *self.damage))
            or not all(0 <= index < switches for index in (*self.switches_on, *self.off_in))
            or not gone.issuperset(self.back_in)
            or not gone.isdisjoint(self.crumble_in)
        ):
            raise ValueError("the state of the blocks does not fit the level")


class FrameTerrain:
    """A level's terrain as any frame shows it, for those who only watch."""

    def __init__(self, level: Level) -> None:
        self.terrain = build_terrain(level)
        self._pieces = block_pieces(level)
        self._hosted = [index for index, it in enumerate(level.platforms) if it.hosted]
        self._gone: set[int] = set()

    def show(self, frame: Frame) -> Terrain:
        gone = {it.block for it in frame.blocks if it.state == "gone"}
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
