"""Finding surfaces with downward rays, a column at a time and only when they are needed."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from platformer.character.body import Body, BodyView
from platformer.character.controller import PIT_DEPTH, Controller
from platformer.navigation.planning import Planning, Thinking
from platformer.navigation.rehearsed.platforms import poses, swept_spans
from platformer.navigation.rehearsed.surface import Surface, join_spans
from platformer.physics.obstacles import Obstacle, embedded_in
from platformer.physics.pieces import Mover
from platformer.sensors.notes import Ray
from platformer.sensors.probe import Probe

_RAYS: Final = (0.25, 0.75)  # across each column
_ALONG_FACE: Final = (0.02, 0.5, 0.98)  # where else to stand, if not under the ray
_BUCKET: Final = 4  # tiles


class Survey:
    """The surfaces that one kind of body has found so far."""

    def __init__(self, controller: Controller, fixed: Controller, planning: Planning) -> None:
        """`fixed` is the same controller, blind to moving platforms."""
        self._controller, self._fixed, self._planning = controller, fixed, planning
        self._terrain = controller.obstacles.terrain
        self._columns: set[int] = set()
        self._buckets: defaultdict[int, list[Surface]] = defaultdict(list)
        self._poses: dict[Mover, list[Obstacle]] = {}

    def under(self, body: BodyView) -> Surface:
        """The surface that a body on fixed ground stands on."""
        return self._known(body.x, body.y) or self._trace(body.copy())

    def between(self, left: float, right: float, probe: Probe) -> Thinking[list[Surface]]:
        """Every surface between two x, which is surveyed a column at a time if it is new."""
        first, last = max(int(left), 0), min(int(right), math.ceil(self._terrain.width) - 1)
        for column in range(first, last + 1):
            if column not in self._columns:
                self._columns.add(column)
                yield self._scan(column, probe)
        buckets = range(first // _BUCKET, last // _BUCKET + 1)
        found = dict.fromkeys(it for bucket in buckets for it in self._buckets.get(bucket, ()))
        return [it for it in found if it.high >= left and it.low <= right]

    def poses(self, mover: Mover) -> list[Obstacle]:
        if mover not in self._poses:
            self._poses[mover] = poses(self._controller.obstacles, mover)
            self._planning.work_left -= 3 * len(self._poses[mover])
        return self._poses[mover]

    def _known(self, x: float, y: float) -> Surface | None:
        for surface in self._buckets.get(int(x) // _BUCKET, ()):
            if surface.bottom - 0.1 < y < surface.top + 0.1 and surface.holds(x, y):
                return surface
        return None

    def _scan(self, column: int, probe: Probe) -> int:
        """Returns the work done."""
        work, top, seen = 0, self._terrain.height + 64, set()
        for x in (column + across for across in _RAYS):
            floors = self._terrain.floors_below(x, top, PIT_DEPTH)
            work += 3 + 2 * len(floors)
            for y, piece in floors:
                if piece in seen or y <= PIT_DEPTH:
                    continue
                seen.add(piece)
                work += 2
                for body in self._footholds(self._fixed.obstacles.obstacle(piece), x):
                    self._trace(body)
                    if probe.notes is not None:
                        probe.notes.rays.append(Ray("floor", x, y + 1, x, y, True))
        return work

    def _footholds(self, obstacle: Obstacle, x: float) -> Iterator[Body]:
        """Bodies standing on new ground of this obstacle: at x, or beside what is in the way."""
        tries = [x]
        for at in tries:
            face = obstacle.face_at(at)
            if face is None:
                continue
            y = face.height(at)
            if self._known(at, y):
                continue
            near, spikes, _ = self._fixed.obstacles.around(at, y)
            blocker = embedded_in(near + spikes, at, y)
            if blocker is None and face.walkable:
                body = Body(at, y)
                body.ground = face
                yield body
            elif at == x:
                faces = [it for it in obstacle.faces if it.walkable]
                sides = [it.left + (it.right - it.left) * n for it in faces for n in _ALONG_FACE]
                sides += [blocker.left - 0.01, blocker.right + 0.01] if blocker else []
                tries += [side for side in sides if abs(side - x) < self._fixed.width / 2 + 1]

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
        for bucket in range(int(surface.low) // _BUCKET, int(surface.high) // _BUCKET + 1):
            self._buckets[bucket].append(surface)
        return surface
