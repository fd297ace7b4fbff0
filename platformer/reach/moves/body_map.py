"""One kind of body's ways through a level, for any set of blocks that are gone."""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from platformer import snapshots
from platformer.brain.settings.character import CharacterSettings
from platformer.character.controller import Controller
from platformer.character.settings import BodySettings, MovementSettings
from platformer.physics.geometry import centred_box, corners, grown, overlap
from platformer.reach.boxes import swept_by
from platformer.reach.moves.ground import FootSpot, Ground, Way
from platformer.reach.moves.plain_moves import PlainMoves
from platformer.reach.moves.trick_jumps import TrickJumps
from platformer.reach.steps import Steps
from platformer.units import Box
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level, Polygon
from platformer.world.things.blocks import Block, Breakable, Crumbling, block_pieces

Gone = frozenset[int]  # blocks, by their numbers among the level's things

NEAR: Final = 16.0  # tiles to each side, within which a block can matter to a move
_STRIP: Final = 8.0  # tiles; the spots of one strip have the same blocks near them


class _Found(NamedTuple):
    """An improvised way, which holds while the blocks round it are as they were."""

    way: Way
    near: Gone  # the blocks that it passes
    gone: Gone  # those of them that were gone


class BodyMap:
    """Doors far from a spot are taken as shut, so that most states of a level share their work."""

    def __init__(self, level: Level, size: BodySettings, movement: MovementSettings) -> None:
        self.size, self.movement = size, movement
        level = _simplified(level)
        self._terrain, self._pieces = build_terrain(level), block_pieces(level.things)
        self._blocks = {number: block.box for number, block in level.having(Block).items()}
        self._grounds: dict[Gone, Ground] = {}
        self.moves_on, self.jumps_on = cache(PlainMoves), cache(TrickJumps)  # one for each ground
        self._near: dict[float, Gone] = {}  # by strip
        self._found: dict[FootSpot, list[_Found]] = {}

    def ground(self, gone: Gone) -> Ground:
        if gone not in self._grounds:
            terrain = snapshots.copy(self._terrain)
            if gone:
                terrain.remove(*(self._pieces[number] for number in sorted(gone)))
            self._grounds[gone] = Ground(Controller(terrain, self.size, self.movement))
        return self._grounds[gone]

    def ground_at(self, spot: FootSpot, gone: Gone) -> Ground:
        return self.ground(gone and gone & self._blocks_near(spot.x // _STRIP))

    def ways_from(self, spot: FootSpot, gone: Gone) -> Steps[list[Way]]:
        ways = yield from self.moves_on(self.ground_at(spot, gone)).ways_from(spot)
        return [*ways, *self.found_from(spot, gone)]

    def found_from(self, spot: FootSpot, gone: Gone) -> Iterator[Way]:
        return (it.way for it in self._found.get(spot, ()) if gone & it.near == it.gone)

    def add_found(self, spot: FootSpot, gone: Gone, way: Way) -> None:
        near = self._blocks_in(grown(swept_by(self.size, way.points), 0.1))
        self._found.setdefault(spot, []).append(_Found(way, near, gone & near))

    def _blocks_near(self, strip: float) -> Gone:
        """A platform can carry a body far, so all the blocks along its path count as near."""
        if strip not in self._near:
            left, right = strip * _STRIP - NEAR, (strip + 1) * _STRIP + NEAR
            paths = sorted(mover.swept[::2] for mover in self._terrain.movers)
            for low, high in [*paths, *sorted(paths, key=lambda path: -path[1])]:
                if low < right and high > left:
                    left, right = min(left, low - NEAR / 2), max(right, high + NEAR / 2)
            self._near[strip] = self._blocks_in((left, -1e9, right, 1e9))
        return self._near[strip]

    def _blocks_in(self, box: Box) -> Gone:
        return frozenset(number for number, its in self._blocks.items() if overlap(its, box))


class BodyMaps:
    """All that is known of one level's terrain, for each kind of body that has been asked about."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._by_body: dict[tuple[BodySettings, MovementSettings], BodyMap] = {}
        self._last: tuple[CharacterSettings, BodyMap] | None = (
            None  # since settings are slow to hash
        )

    def of(self, settings: CharacterSettings) -> BodyMap:
        if self._last is None or self._last[0] is not settings:
            key = settings.body, settings.movement
            if key not in self._by_body:
                self._by_body[key] = BodyMap(self.level, *key)
            self._last = settings, self._by_body[key]
        return self._last[1]


def _simplified(level: Level) -> Level:
    """A platform that stands still is terrain. A crumbling block holds until it is waited on."""
    things = [Breakable(box=it.box) if isinstance(it, Crumbling) else it for it in level.things]
    platforms, polygons = [], list(level.polygons)
    for it in level.platforms:
        if it.spin or (it.speed and len(set(it.path)) > 1):
            platforms.append(it)
        else:
            box = centred_box(*it.path[0], *it.size)
            polygons.append(Polygon(points=corners(box), kind=it.kind))
    changes = {"things": tuple(things), "platforms": tuple(platforms), "polygons": tuple(polygons)}
    return level.model_copy(update=changes)
