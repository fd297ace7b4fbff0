"""Looks at the level that a reading gives, for flaws that no designer would have left in it.

The evidence is where the map puts its start, goal, enemies and coins. People put those in the
open, over ground and in reach of one another, whatever they call their layers.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import chain, islice
from typing import Final, NamedTuple

from platformer.content.maps.building.blocks import block_boxes
from platformer.content.maps.building.spaces import Spaces, bitmap_scale, ground_bitmap
from platformer.content.maps.building.terrain import terrain_of
from platformer.content.maps.document import Document, Feature
from platformer.content.maps.images import Images
from platformer.content.maps.meaning.reading import Meanings, having, recast
from platformer.content.maps.meaning.start_and_goal import Landmarks
from platformer.content.maps.meaning.vocabulary import BLOCKS, FLOORS, Purpose
from platformer.physics.geometry import corners
from platformer.units import Point
from platformer.world.archetype import Spawn
from platformer.world.level import PLAYER_ID, Level, Polygon

_MOST_WITNESSES: Final = 300  # of each kind
_MOSTLY_ROCK: Final = 0.9  # of the level's area
_LITTLE_FLOOR: Final = 0.4  # of the level's columns
_SMALLEST_ROOM: Final = 6  # square tiles
_STANDING: Final = 0.4  # tiles between feet and floor; a point is often a sprite's middle
_STANDERS: Final = (Purpose.ENEMY, Purpose.GOAL, Purpose.DOOR, Purpose.CHECKPOINT)
_ALSO_FLOORS: Final = (*BLOCKS, Purpose.MOVING_PLATFORM, Purpose.MOVING)


class Flaw(Enum):
    """How it is put to the user, and how much it weighs. One with no words is only a hint."""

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


class Witness(NamedTuple):
    x: float
    y: float  # of its feet
    height: float


class Witnesses:
    """What the map places, which is the same under every reading of its ground."""

    def __init__(self, document: Document, meanings: Meanings) -> None:
        self._document, settled = document, dict(meanings)
        player = Landmarks(settled).player
        self.start = next(iter(self._of([player] if player else [])), None)
        self.goals = self._of(having(settled, Purpose.GOAL))
        self.enemies = self._of(having(settled, Purpose.ENEMY))
        self.standers = [*filter(None, [self.start]), *self._of(having(settled, *_STANDERS))]
        self.prizes = [*self.enemies, *self._of(having(settled, Purpose.ITEM))]

    def _of(self, features: Iterable[Feature]) -> list[Witness]:
        """A tall region may reach into the ground on purpose, and so is no witness."""
        heights = ((each, each.box[3] - each.box[1]) for each in features)
        every = (Witness(*at, high) for each, high in heights if high <= 4 for at in each.feet)
        width, height = self._document.width, self._document.height
        within = (each for each in every if 0 <= each.x < width and 0 <= each.y < height)
        return list(islice(within, _MOST_WITNESSES))


class Survey:
    """The terrain that some meanings give, as bitmaps, and its flaws."""

    def __init__(
        self, document: Document, meanings: Meanings, witnesses: Witnesses, images: Images
    ) -> None:
        self._document, self._witnesses = document, witnesses
        self._level = _terrain_alone(document, meanings, images)
        self._scale = scale = bitmap_scale(self._level)
        self._rock = ground_bitmap(self._level, scale, ["solid"])
        self._floor = ground_bitmap(self._level, scale, ["solid", "one_way", "spring", "ladder"])
        self._hazard = ground_bitmap(self._level, scale, ["spikes"])

    @cached_property
    def flaws(self) -> dict[Flaw, float]:
        """Each flaw that it has, with its extent from 0 to 1."""
        found = chain(self._flaws_of_the_start(), self._flaws_of_the_rest(), self._flaws_of_shape())
        return {flaw: extent for flaw, extent in found if extent}

    @property
    def badness(self) -> float:
        return sum(flaw.weight * extent for flaw, extent in self.flaws.items())

    def is_rock(self, point: Point) -> bool:
        return self._at(self._rock, *point)

    def is_buried(self, witness: Witness) -> bool:
        """A marker that was dropped a little into the floor is not."""
        return all(self.is_rock((witness.x, witness.y + rise)) for rise in (0.5, 1.4))

    def stands(self, witness: Witness) -> bool:
        reach = _STANDING if witness.height else 1 + _STANDING
        floor = self._first_below(self._floor, witness)
        return floor is not None and witness.y - floor <= reach and not self.is_buried(witness)

    def _at(self, bitmap: Sequence[bytes], x: float, y: float) -> bool:
        column, row = int(x * self._scale), int(y * self._scale)
        is_within = x >= 0 and y >= 0 and row < len(bitmap) and column < len(bitmap[0])
        return is_within and bitmap[row][column] != 0

    def _first_below(self, bitmap: Sequence[bytes], witness: Witness) -> float | None:
        """The height of the first mark that a body would meet as it fell from there."""
        scale = self._scale
        left, right = int(max(0, witness.x - 0.35) * scale), int((witness.x + 0.35) * scale) + 1
        top = min(len(bitmap) - 1, int((witness.y + 0.25) * scale))
        rows = (row for row in range(top, -1, -1) if any(bitmap[row][left:right]))
        return next(((row + 1) / scale for row in rows), None)

    def _flaws_of_the_start(self) -> Iterator[tuple[Flaw, float]]:
        start, others = self._witnesses.start, self._witnesses.prizes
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

        def are_elsewhere(witnesses: Sequence[Witness]) -> bool:
            found = {spaces.holding(each[:2]) for each in witnesses} - {None}
            return bool(found) and home not in found

        is_cramped = home != spaces.outdoors and spaces.area(home) < _SMALLEST_ROOM
        yield Flaw.WALLED_IN, is_cramped or (len(others) >= 3 and are_elsewhere(others))
        yield Flaw.GOAL_WALLED_OFF, are_elsewhere(self._witnesses.goals)

    def _flaws_of_the_rest(self) -> Iterator[tuple[Flaw, float]]:
        prizes, standers = self._witnesses.prizes, self._witnesses.standers
        buried = sum(map(self.is_buried, prizes))
        if buried >= max(2, len(prizes) / 3):  # a game may hide a few in blocks
            yield Flaw.BURIED, buried / len(prizes)
        count = max(4, len(standers))  # one or two prove little
        over_nothing = (self._first_below(self._floor, each) is None for each in standers)
        yield Flaw.OVER_NOTHING, sum(over_nothing) / count
        yield Flaw.IN_THE_AIR, sum(not self.stands(each) for each in standers) / count

    def _flaws_of_shape(self) -> Iterator[tuple[Flaw, float]]:
        width, start = len(self._rock[0]), self._witnesses.start
        no_room = sum((it[2] - it[0]) * (it[3] - it[1]) for it in self._document.rock)
        air, rooms = sum(row.count(0) for row in self._rock), width * len(self._rock)
        is_rock = air < (1 - _MOSTLY_ROCK) * (rooms - no_room * self._scale**2)
        is_at_home = start is not None and self.stands(start)  # as in a narrow cave
        yield Flaw.MOSTLY_ROCK, is_rock and self._document.height > 3 and not is_at_home
        floored = 0
        for row in self._floor:
            floored |= int.from_bytes(row)  # each byte is 0 or 1
        yield Flaw.LITTLE_FLOOR, floored.bit_count() < _LITTLE_FLOOR * width


def _terrain_alone(document: Document, meanings: Meanings, images: Images) -> Level:
    """Blocks and moving platforms hold someone up but shut nobody in, so they count as ledges."""
    settled = dict(meanings)
    recast(settled, having(meanings, *FLOORS), Purpose.SOLID)
    terrain = terrain_of(document, settled, images)
    boxes = (box for each in having(meanings, *_ALSO_FLOORS) for box in block_boxes(each))
    ledges = (Polygon(points=corners(box), kind="one_way") for box in islice(boxes, 20_000))
    return Level(
        width=document.width,
        height=document.height,
        tiles=terrain.tiles(),
        polygons=(*terrain.polygons(), *ledges),
        player=Spawn(id=PLAYER_ID, at=(0, 0)),
    )
