"""Finding surfaces with downward rays, a column at a time and only when they are needed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import Final

from platformer.character.body import Body, BodyView
from platformer.character.controller import PIT_DEPTH, Controller
from platformer.navigation.places.ladder import Ladder, trace_ladders
from platformer.navigation.places.platforms import Poses, poses, swept_spans
from platformer.navigation.places.surface import (
    Footing,
    Surface,
    footing_of,
    is_firm,
    join_spans,
)
from platformer.navigation.planning import Planning
from platformer.physics.geometry import around, grown, overlap, union
from platformer.physics.movers import Mover
from platformer.physics.obstacles import Obstacle, embedded_in
from platformer.physics.pieces import Piece
from platformer.physics.terrain import Change
from platformer.sensors.notes import Ray
from platformer.sensors.probe import Probe
from platformer.units import Box

Column = tuple[int, int]  # an x, and a band of heights

_RAYS: Final[tuple[float, ...]] = (0.25, 0.75)  # across each column
# Where else to stand, if not under the ray.
_ALONG_FACE: Final[tuple[float, ...]] = (0.02, 0.5, 0.98)
_BUCKET: Final = 4  # columns whose surfaces are listed together
_BAND: Final = 32  # tiles of a column that are scanned together
_THICKNESS: Final = 0.1  # tiles round a surface in which it is listed
_TRACE_WORK: Final = 12  # for each point of a surface, which takes a fresh look at the terrain
_SKY: Final = 64  # tiles above the level in which a polygon may still be a floor


def _band(y: float) -> int:
    return int((y - PIT_DEPTH) // _BAND)


def _buckets(box: Box) -> Iterator[tuple[int, int]]:
    left, bottom, right, top = box
    across = range(int(left) // _BUCKET, int(right) // _BUCKET + 1)
    return product(across, range(_band(bottom), _band(top) + 1))


class Survey:
    """The surfaces that one kind of body has found so far."""

    def __init__(self, controller: Controller, fixed: Controller, planning: Planning) -> None:
        """`fixed` is the same controller, blind to moving platforms."""
        self._controller, self.fixed, self.planning = controller, fixed, planning
        self._terrain = controller.obstacles.terrain
        self._scanned: defaultdict[int, set[int]] = defaultdict(set)  # the columns' x, by band
        self._surfaces: dict[tuple[int, int], tuple[Surface, ...]] = {}  # by bucket and band
        self._ladders: dict[Piece, tuple[Ladder, ...]] = {}
        self._poses: dict[Mover, Poses] = {}

    def under(self, body: BodyView) -> Surface:
        """The surface that a body on fixed ground stands on."""
        assert body.ground is not None
        ghost = body.copy()
        if not is_firm(self.fixed, body):
            return self.known(body.x, body.y, "crumbling") or self._trace(ghost)
        if footing_of(body.ground.obstacle) == "crumbling":
            floors = self.fixed.underfoot(body.x, body.y)
            ghost.ground = next(it for it in floors if footing_of(it) == "firm").face_at(body.x)
        return self.known(body.x, body.y) or self._trace(ghost)

    def place_under(self, body: BodyView) -> Surface | Ladder | None:
        """The fixed place that a body stands on or holds."""
        return self.under(body) if body.ground is not None else self.ladder_at(body.x, body.y)

    def ladder_at(self, x: float, y: float) -> Ladder | None:
        holding = [it for it in self.ladders_in(around(x, y, 0.5)) if it.holds(x, y)]
        return min(holding, key=lambda it: max(it.bottom - y, y - it.top), default=None)

    def ladders_in(self, box: Box) -> list[Ladder]:
        if not (self._terrain.has_ladders and self.fixed.climb_speed):
            return []
        ladders: list[Ladder] = []
        for holds in self.fixed.obstacles.ladders_within(box):
            if holds.piece not in self._ladders:
                self._ladders[holds.piece] = self._trace_ladders(holds)
            ladders += self._ladders[holds.piece]
        return [it for it in ladders if overlap(it.box, box)]

    def _trace_ladders(self, holds: Obstacle) -> tuple[Ladder, ...]:
        ladders = trace_ladders(self.fixed, holds)
        for ladder in ladders:
            ladder.swept = bool(self._controller.obstacles.within(ladder.box).movers)
        self.planning.spend(12 * len(ladders))
        return tuple(ladders)

    def has(self, place: Surface | Ladder) -> bool:
        """Whether the terrain round a place is still as it was when the place was traced."""
        if isinstance(place, Ladder):
            return place in self._ladders.get(place.piece, ())
        return place in self._surfaces.get((int(place.low) // _BUCKET, _band(place.bottom)), ())

    def forget(self, change: Change) -> Box:
        """Drop what a change may have altered. Returns a box round all of that."""
        half, height = self.fixed.width / 2 + 0.5, self.fixed.height
        left, bottom, right, top = change.box
        right, top = min(right + half, self._terrain.width), min(top, self._terrain.height + _SKY)
        felt = lost = max(left - half, 0.0), max(bottom - height - 1, PIT_DEPTH), right, top + 1
        for surface in self._listed(felt):
            lost = union(lost, surface.box)
            self._unscan(surface.box)
            for bucket in _buckets(grown(surface.box, _THICKNESS)):
                kept = [it for it in self._surfaces[bucket] if it is not surface]
                self._surfaces[bucket] = tuple(kept)
        self._unscan(felt)
        nearby = [it.piece for it in self.fixed.obstacles.ladders_within(felt)]
        for piece in [*nearby, *change.removed]:
            for ladder in self._ladders.pop(piece, ()):
                lost = union(lost, ladder.box)
        return lost

    def _unscan(self, box: Box) -> None:
        left, bottom, right, top = grown(box, 1.0)
        for band in range(_band(bottom), _band(top) + 1):
            self._scanned[band].difference_update(range(int(left), int(right) + 1))

    def unscanned(self, box: Box) -> list[Column]:
        """The columns that must be scanned before every surface in a box is known."""
        left, bottom, right, top = self._in_level(box)
        bands, across = range(_band(bottom), _band(top) + 1), range(int(left), int(right) + 1)
        return [(x, band) for band in bands for x in across if x not in self._scanned[band]]

    def surfaces_in(self, box: Box) -> list[Surface]:
        """The surfaces in a box that it has found so far."""
        return self._listed(self._in_level(box))

    def _in_level(self, box: Box) -> Box:
        right, top = self._terrain.width - 1e-6, self._terrain.height + _SKY
        return max(box[0], 0.0), max(box[1], PIT_DEPTH), min(box[2], right), min(box[3], top)

    def _listed(self, box: Box) -> list[Surface]:
        near = [self._surfaces.get(bucket, ()) for bucket in _buckets(box)]
        found = dict.fromkeys(chain.from_iterable(near))
        return [it for it in found if overlap(grown(it.box, 1e-9), box)]

    def poses(self, mover: Mover) -> Poses:
        known = self._poses.get(mover)
        if known is None or known.version != mover.version:
            known = self._poses[mover] = poses(self._controller.obstacles, mover)
            self.planning.spend(3 * len(known.boxes))
        return known

    def known(self, x: float, y: float, footing: Footing = "firm") -> Surface | None:
        """The surface under a point, if it has been traced."""
        for surface in self._surfaces.get((int(x) // _BUCKET, _band(y)), ()):
            level = surface.bottom - _THICKNESS < y < surface.top + _THICKNESS
            if level and surface.footing == footing and surface.holds(x, y):
                return surface
        return None

    def scan(self, where: Column, probe: Probe) -> None:
        """Find and trace the surfaces in a column, unless that has been done meanwhile."""
        column, band = where
        if column in self._scanned[band]:
            return
        self._scanned[band].add(column)
        bottom = PIT_DEPTH + band * _BAND
        seen: set[Piece] = set()
        for x in (column + across for across in _RAYS):
            floors = self._terrain.floors_below(x, bottom + _BAND + 0.01, bottom - 0.01)
            self.planning.spend(3 + 2 * len(floors))
            for y, piece in floors:
                if piece in seen or y <= PIT_DEPTH or piece.id in self.fixed.obstacles.left_out:
                    continue
                seen.add(piece)
                for body in self._footholds(self.fixed.obstacles.obstacle(piece), x):
                    self._trace(body)
                    if probe.notes is not None:
                        probe.notes.rays.append(Ray("floor", x, body.y + 1, x, body.y, True))
                self.planning.spend(4)

    def _footholds(self, obstacle: Obstacle, x: float) -> Iterator[Body]:
        """Bodies standing on new ground of this obstacle: at x, or beside what is in the way."""
        face, footing = obstacle.face_at(x), footing_of(obstacle)
        if face is None or self.known(x, face.height(x), footing):
            return
        blocker = self._blocker(x, face.height(x), footing)
        tries = [x]
        if blocker is not None or not face.walkable:
            faces = [it for it in obstacle.faces if it.walkable]
            tries = [it.left + (it.right - it.left) * n for it in faces for n in _ALONG_FACE]
            tries += [blocker.left - 0.01, blocker.right + 0.01] if blocker else []
        for at in tries:
            face = obstacle.face_at(at) if abs(at - x) < self.fixed.width / 2 + 1 else None
            if face is None or not face.walkable:
                continue
            body = Body(at, face.height(at))
            if not self.known(at, body.y, footing) and not self._blocker(at, body.y, footing):
                body.ground = face
                yield body

    def _blocker(self, x: float, y: float, footing: Footing) -> Obstacle | None:
        """What keeps a body from standing at a point: rock, spikes, or a spring underfoot."""
        if footing != "spring" and self._terrain.has_springs:
            for floor in self.fixed.underfoot(x, y):
                if floor.springy:
                    return floor
        near = self.fixed.obstacles.around(x, y)
        return embedded_in(near.obstacles + near.spikes, x, y)

    def _trace(self, body: Body) -> Surface:
        surface = Surface(self.fixed, body)
        self.planning.spend(_TRACE_WORK * len(surface.xs))
        for mover in self._controller.obstacles.within(surface.box).movers:
            boxes = self.poses(mover).boxes
            surface.swept = join_spans([*surface.swept, *swept_spans(surface, mover, boxes)])
            self.planning.spend(len(boxes))
        for bucket in _buckets(grown(surface.box, _THICKNESS)):
            self._surfaces[bucket] = (*self._surfaces.get(bucket, ()), surface)
        return surface
