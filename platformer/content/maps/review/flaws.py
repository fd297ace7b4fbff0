"""Searches the terrain that a reading gives for flaws that no designer would have left in it.

The evidence is where the map puts its start, goal, enemies and coins. People put those in the
open, over ground and in reach of one another, whatever they call their layers.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import chain, islice
from typing import Final, NamedTuple

from platformer.content.maps.building.blocks import block_boxes
from platformer.content.maps.building.spaces import Spaces, bitmap_scale, ground_bitmap
from platformer.content.maps.building.terrain import terrain_of
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.start_and_goal import choose_start_and_goal
from platformer.content.maps.meaning.vocabulary import BLOCKS, FLOORS, Purpose
from platformer.physics.geometry import corners
from platformer.units import Point
from platformer.world.level import Level, Polygon

_MOST_OCCUPANTS: Final = 300  # of each kind
_MOSTLY_ROCK: Final = 0.9  # of the level's area
_LITTLE_FLOOR: Final = 0.4  # of the level's columns
_SMALLEST_ROOM: Final = 6  # square tiles
_STANDING: Final = 0.4  # tiles between feet and floor; a point is often a sprite's middle
_STANDERS: Final = (Purpose.ENEMY, Purpose.GOAL, Purpose.DOOR, Purpose.CHECKPOINT)
_ALSO_FLOORS: Final = (*BLOCKS, Purpose.MOVING_PLATFORM, Purpose.MOVING)


class Flaw(Enum):
    """Each has its words for the user, and a weight. One with no words is never reported."""

    START_IN_ROCK = "the player starts inside solid ground", 3
    START_IN_HAZARD = "the player starts in a hazard", 3
    START_FALLS = "there is no safe ground under the start", 3
    WALLED_IN = "the player is walled in", 2
    GOAL_WALLED_OFF = "solid ground shuts the goal off from the start", 0.9
    MOSTLY_ROCK = "nearly all of the level is solid", 2
    BURIED = "many coins or enemies are inside solid ground", 3
    LITTLE_FLOOR = "", 1
    OVER_NOTHING = "", 1.5
    IN_THE_AIR = "", 2

    def __init__(self, words: str, weight: float) -> None:
        self.words, self.weight = words, weight


class Occupant(NamedTuple):
    """A start, a goal, an enemy or an item, where the map places it."""

    x: float
    y: float  # of its feet
    height: float


class Occupants:
    """All that the map places, which is the same under every reading of its ground."""

    def __init__(self, reading: Reading) -> None:
        settled = reading.draft()
        choose_start_and_goal(settled)
        self.start = next(iter(_occupants(settled, Purpose.PLAYER)), None)
        self.goals = _occupants(settled, Purpose.GOAL)
        self.enemies = _occupants(settled, Purpose.ENEMY)
        # Standers belong on a floor. Prizes may float, but belong in the open.
        self.standers = [*filter(None, [self.start]), *_occupants(settled, *_STANDERS)]
        self.prizes = [*self.enemies, *_occupants(settled, Purpose.ITEM)]


def _occupants(reading: Reading, *purposes: Purpose) -> list[Occupant]:
    """A tall region may reach into the ground on purpose, and so is left out."""
    short = (it for it in reading.having(*purposes) if it.height <= 4)
    every = (Occupant(*at, it.height) for it in short for at in it.feet)
    width, height = reading.document.width, reading.document.height
    within = (each for each in every if 0 <= each.x < width and 0 <= each.y < height)
    return list(islice(within, _MOST_OCCUPANTS))


class GroundCheck:
    """The terrain that a reading gives, as bitmaps, and its flaws."""

    def __init__(self, reading: Reading, occupants: Occupants) -> None:
        self._document, self._occupants = reading.document, occupants
        self._level = _terrain_alone(reading)
        self._scale = scale = bitmap_scale(self._level)
        self._rock = ground_bitmap(self._level, scale, ["solid"])
        self._floor = ground_bitmap(self._level, scale, ["solid", "one_way", "spring", "ladder"])
        self._hazard = ground_bitmap(self._level, scale, ["spikes"])

    @cached_property
    def flaws(self) -> dict[Flaw, float]:
        """Each flaw that is present, with its extent from 0 to 1."""
        found = chain(self._flaws_of_the_start(), self._flaws_of_the_rest(), self._flaws_of_shape())
        return {flaw: extent for flaw, extent in found if extent}

    @property
    def badness(self) -> float:
        return sum(flaw.weight * extent for flaw, extent in self.flaws.items())

    def is_rock(self, point: Point) -> bool:
        return self._at(self._rock, *point)

    def is_buried(self, occupant: Occupant) -> bool:
        """One that was dropped only a little into the floor does not count."""
        return all(self.is_rock((occupant.x, occupant.y + rise)) for rise in (0.5, 1.4))

    def stands(self, occupant: Occupant) -> bool:
        reach = _STANDING if occupant.height else 1 + _STANDING
        floor = self._first_below(self._floor, occupant)
        return floor is not None and occupant.y - floor <= reach and not self.is_buried(occupant)

    def _at(self, bitmap: Sequence[bytes], x: float, y: float) -> bool:
        column, row = int(x * self._scale), int(y * self._scale)
        is_within = x >= 0 and y >= 0 and row < len(bitmap) and column < len(bitmap[0])
        return is_within and bitmap[row][column] != 0

    def _first_below(self, bitmap: Sequence[bytes], occupant: Occupant) -> float | None:
        """The height of the first mark that a body would meet as it fell from there."""
        scale = self._scale
        left, right = int(max(0, occupant.x - 0.35) * scale), int((occupant.x + 0.35) * scale) + 1
        top = min(len(bitmap) - 1, int((occupant.y + 0.25) * scale))
        rows = (row for row in range(top, -1, -1) if any(bitmap[row][left:right]))
        return next(((row + 1) / scale for row in rows), None)

    def _flaws_of_the_start(self) -> Iterator[tuple[Flaw, float]]:
        start, others = self._occupants.start, self._occupants.prizes
        if start is None:
            return
        if self.is_buried(start):
            yield Flaw.START_IN_ROCK, 1
            return
        floor, hazard = (self._first_below(each, start) for each in (self._floor, self._hazard))
        if any(self._at(self._hazard, start.x, start.y + rise) for rise in (0.3, 0.8)):
            yield Flaw.START_IN_HAZARD, 1
        elif floor is None or (hazard is not None and hazard > floor + 0.25):
            yield Flaw.START_FALLS, 1
        spaces = Spaces(self._level)
        if (home := spaces.holding(start[:2])) is None:
            return

        def are_elsewhere(occupants: Sequence[Occupant]) -> bool:
            found = {spaces.holding(each[:2]) for each in occupants} - {None}
            return bool(found) and home not in found

        is_cramped = home != spaces.outdoors and spaces.area(home) < _SMALLEST_ROOM
        yield Flaw.WALLED_IN, is_cramped or (len(others) >= 3 and are_elsewhere(others))
        yield Flaw.GOAL_WALLED_OFF, are_elsewhere(self._occupants.goals)

    def _flaws_of_the_rest(self) -> Iterator[tuple[Flaw, float]]:
        prizes, standers = self._occupants.prizes, self._occupants.standers
        buried = sum(map(self.is_buried, prizes))
        if buried >= max(2, len(prizes) / 3):  # a game may hide a few in blocks
            yield Flaw.BURIED, buried / len(prizes)
        count = max(4, len(standers))  # one or two prove little
        over_nothing = (self._first_below(self._floor, each) is None for each in standers)
        yield Flaw.OVER_NOTHING, sum(over_nothing) / count
        yield Flaw.IN_THE_AIR, sum(not self.stands(each) for each in standers) / count

    def _flaws_of_shape(self) -> Iterator[tuple[Flaw, float]]:
        width, start = len(self._rock[0]), self._occupants.start
        no_room = sum((it[2] - it[0]) * (it[3] - it[1]) for it in self._document.rock)
        air, rooms = sum(row.count(0) for row in self._rock), width * len(self._rock)
        is_rock = air < (1 - _MOSTLY_ROCK) * (rooms - no_room * self._scale**2)
        is_at_home = start is not None and self.stands(start)  # as in a narrow cave
        yield Flaw.MOSTLY_ROCK, is_rock and self._document.height > 3 and not is_at_home
        floored = 0
        for row in self._floor:
            floored |= int.from_bytes(row)  # each byte is 0 or 1
        yield Flaw.LITTLE_FLOOR, floored.bit_count() < _LITTLE_FLOOR * width


def _terrain_alone(reading: Reading) -> Level:
    """Blocks and moving platforms hold someone up but shut nobody in, so they count as ledges."""
    settled = reading.draft()
    settled.recast(settled.having(*FLOORS), Purpose.SOLID)
    boxes = (box for each in reading.having(*_ALSO_FLOORS) for box in block_boxes(each))
    ledges = (Polygon(points=corners(box), kind="one_way") for box in islice(boxes, 20_000))
    level = terrain_of(settled)
    return level.model_copy(update={"polygons": (*level.polygons, *ledges)})
