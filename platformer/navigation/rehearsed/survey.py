"""Finding surfaces with downward rays, a column at a time and only when they are needed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import Final

from platformer.character.body import Body, BodyView
from platformer.character.controller import PIT_DEPTH, Controller
from platformer.navigation.planning import Planning, Thinking
from platformer.navigation.rehearsed.platforms import poses, swept_spans
from platformer.navigation.rehearsed.surface import Surface, join_spans
from platformer.physics.obstacles import Obstacle, embedded_in
from platformer.physics.pieces import Mover, Piece
from platformer.sensors.notes import Ray
from platformer.sensors.probe import Probe
from platformer.units import Box

_RAYS: Final = (0.25, 0.75)  # across each column
_ALONG_FACE: Final = (0.02, 0.5, 0.98)  # where else to stand, if not under the ray
_BUCKET: Final = 4  # columns whose surfaces are listed together
_BAND: Final = 32  # tiles of a column that are scanned together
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
        self._controller, self._fixed, self._planning = controller, fixed, planning
        self._terrain = controller.obstacles.terrain
        self._scanned: set[tuple[int, int]] = set()  # columns and bands
        self._surfaces: defaultdict[tuple[int, int], list[Surface]] = defaultdict(list)
        self._poses: dict[Mover, list[Obstacle]] = {}

    def under(self, body: BodyView) -> Surface:
        """The surface that a body on fixed ground stands on."""
        return self.known(body.x, body.y) or self._trace(body.copy())

    def within(self, box: Box, probe: Probe) -> Thinking[list[Surface]]:
        """Every surface in a box, which is surveyed a column at a time if it is new."""
        left, right = max(box[0], 0.0), min(box[2], self._terrain.width - 1e-6)
        bottom, top = max(box[1], PIT_DEPTH), min(box[3], self._terrain.height + _SKY)
        for band in range(_band(bottom), _band(top) + 1):
            for column in range(int(left), int(right) + 1):
                if (column, band) not in self._scanned:
                    yield from self._scan(column, band, probe)
                    self._scanned.add((column, band))
        near = (self._surfaces.get(bucket, ()) for bucket in _buckets((left, bottom, right, top)))
        return [
            it
            for it in dict.fromkeys(chain.from_iterable(near))
            if it.high >= box[0] and it.low <= box[2] and it.top >= bottom and it.bottom <= top
        ]

    def poses(self, mover: Mover) -> list[Obstacle]:
        if mover not in self._poses:
            self._poses[mover] = poses(self._controller.obstacles, mover)
            self._planning.work_left -= 3 * len(self._poses[mover])
        return self._poses[mover]

    def known(self, x: float, y: float) -> Surface | None:
        """The surface under a point, if it has been traced."""
        for surface in self._surfaces.get((int(x) // _BUCKET, _band(y)), ()):
            if surface.bottom - 0.1 < y < surface.top + 0.1 and surface.holds(x, y):
                return surface
        return None

    def _scan(self, column: int, band: int, probe: Probe) -> Thinking[None]:
        bottom = PIT_DEPTH + band * _BAND
        seen: set[Piece] = set()
        for x in (column + across for across in _RAYS):
            floors = self._terrain.floors_below(x, bottom + _BAND + 0.01, bottom - 0.01)
            yield 3 + 2 * len(floors)
            for y, piece in floors:
                if piece in seen or y <= PIT_DEPTH:
                    continue
                seen.add(piece)
                for body in self._footholds(self._fixed.obstacles.obstacle(piece), x):
                    self._trace(body)
                    if probe.notes is not None:
                        probe.notes.rays.append(Ray("floor", x, body.y + 1, x, body.y, True))
                yield 2

    def _footholds(self, obstacle: Obstacle, x: float) -> Iterator[Body]:
        """Bodies standing on new ground of this obstacle: at x, or beside what is in the way."""
        face = obstacle.face_at(x)
        if face is None or self.known(x, face.height(x)):
            return
        blocker = self._blocker(x, face.height(x))
        tries = [x]
        if blocker is not None or not face.walkable:
            faces = [it for it in obstacle.faces if it.walkable]
            tries = [it.left + (it.right - it.left) * n for it in faces for n in _ALONG_FACE]
            tries += [blocker.left - 0.01, blocker.right + 0.01] if blocker else []
        for at in tries:
            face = obstacle.face_at(at) if abs(at - x) < self._fixed.width / 2 + 1 else None
            if face is None or not face.walkable:
                continue
            body = Body(at, face.height(at))
            if not self.known(at, body.y) and self._blocker(at, body.y) is None:
                body.ground = face
                yield body

    def _blocker(self, x: float, y: float) -> Obstacle | None:
        near = self._fixed.obstacles.around(x, y)
        return embedded_in(near.obstacles + near.spikes, x, y)

    def _trace(self, body: Body) -> Surface:
        surface = Surface(self._fixed, body)
        self._planning.work_left -= 8 * len(surface.xs)
        obstacles = self._controller.obstacles
        for mover in obstacles.within(
            (surface.low, surface.bottom, surface.high, surface.top)
        ).movers:
            spans = swept_spans(surface, mover, obstacles, self.poses(mover))
            surface.swept = join_spans(surface.swept + spans)
            self._planning.work_left -= len(self.poses(mover))
        for bucket in _buckets(
            (surface.low, surface.bottom - 0.1, surface.high, surface.top + 0.1)
        ):
            self._surfaces[bucket].append(surface)
        return surface
