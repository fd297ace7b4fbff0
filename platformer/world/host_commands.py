"""The commands by which a host game says where its own player and terrain are."""

from typing import Literal

from platformer.settings import Settings
from platformer.units import Point
from platformer.world.level import EMPTY, SOLID, Level, Polygon

Cells = tuple[int, int, int, int]  # a box of them: left, bottom, right and top


class PlacePlayer(Settings):
    """Where the feet of the host's own player are at the end of this tick."""

    type: Literal["place"] = "place"
    to: Point
    velocity: Point | None = None  # tiles a second; without it, that since its last place
    facing: Literal[-1, 1] | None = None  # without it, the way that it moves


class Press(Settings):
    """The buttons of some enemies for this tick, in place of their brains'."""

    type: Literal["press"] = "press"
    buttons: dict[str, int]  # by id


class MovePlatforms(Settings):
    """Where the host's platforms are at the end of this tick. The others have not moved."""

    type: Literal["move_platforms"] = "move_platforms"
    centres: tuple[tuple[int, float, float], ...]  # the index of each in the level, x and y


class ChangeTerrain(Settings):
    """Take fixed terrain away, and then add some."""

    type: Literal["change_terrain"] = "change_terrain"
    add: tuple[Polygon, ...] = ()
    remove: tuple[Polygon, ...] = ()
    clear: tuple[Cells, ...] = ()  # solid cells of the grid that become empty,
    fill: tuple[Cells, ...] = ()  # and the reverse

    def applied_to(self, level: Level) -> Level:
        polygons, tiles = list(level.polygons), list(level.tiles)
        for gone in self.remove:
            alike = (n for n, it in enumerate(polygons) if it.points == gone.points and it == gone)
            if (index := next(alike, None)) is not None:
                del polygons[index]
        for symbol, boxes in ((EMPTY, self.clear), (SOLID, self.fill)):
            for left, bottom, right, top in boxes:
                for y in range(max(0, bottom), min(top, len(tiles))):
                    row = tiles[-1 - y]
                    tiles[-1 - y] = row[:left] + symbol * len(row[left:right]) + row[right:]
        return level.model_copy(update={"polygons": (*polygons, *self.add), "tiles": tuple(tiles)})
