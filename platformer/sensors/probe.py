"""Where an enemy's rays are cast, and noted for anyone who watches."""

from typing import Final

from platformer.character.body import BodyView
from platformer.character.controller import Controller
from platformer.physics.geometry import bounds, grown, overlap
from platformer.physics.obstacles import Face
from platformer.physics.rays import RayHit
from platformer.physics.shapes import Mask
from platformer.physics.terrain import SOLIDS, SOLIDS_AND_SPIKES
from platformer.reasons import Reason
from platformer.sensors.notes import Notes, Ray
from platformer.sensors.settings import SensorSettings

_HEADROOM: Final = 1.0  # tiles above open floor that are clear, however small the body
_OPEN_SPAN: Final = 12.0  # tiles to each side in which open floor is looked for at once
_HAIR: Final = 1e-4  # tiles


class Probe:
    """A body's means of feeling the terrain. Each sensor is a function of one of these."""

    __slots__ = (
        "_face", "_lane_for", "_lane_from", "_lane_to", "_left", "_middle", "_right", "_version",
        "body", "controller", "notes", "settings", "terrain",
    )  # fmt: skip

    def __init__(self, body: BodyView, controller: Controller, settings: SensorSettings) -> None:
        self.body = body
        self.controller = controller
        self.settings = settings
        self.terrain = controller.obstacles.terrain
        self.notes: Notes | None = None
        # The open floor round the body: the face and terrain version that it is for, and two x.
        self._face: Face | None = None
        self._version = 0
        self._left = self._right = self._middle = 0.0
        # The empty lane ahead of a flier: its heading, line and terrain version, and its two ends.
        self._lane_for = 0, 0, 0.0, 0
        self._lane_from = self._lane_to = 0.0

    def cast(
        self, sensor: str, x0: float, y0: float, x1: float, y1: float, mask: Mask = SOLIDS
    ) -> RayHit | None:
        hit = self.terrain.ray(x0, y0, x1, y1, mask)
        if self.notes is not None:
            end = hit or (x1, y1)
            self.notes.rays.append(Ray(sensor, x0, y0, end[0], end[1], hit is not None))
        return hit

    def is_open_to(self, x: float) -> bool:
        """Whether bare, level floor surely runs from the body to an x, so that no ray is needed.

        While someone watches it is never sure, and the rays find the same.
        """
        body = self.body
        face = body.ground
        if face is None or self.notes is not None:
            return False
        stale = self._version != self.terrain.version or abs(body.x - self._middle) > _OPEN_SPAN / 2
        if face is not self._face or stale:
            self._face, self._version, self._middle = face, self.terrain.version, body.x
            self._left, self._right = self._open_floor(face)
        return self._left < x < self._right and self._left < body.x < self._right

    def _open_floor(self, face: Face) -> tuple[float, float]:
        x, y, half = self.body.x, self.body.y, self.controller.width / 2
        left, right = max(face.left + half, x - _OPEN_SPAN), min(face.right - half, x + _OPEN_SPAN)
        if face.slope or face.obstacle.mover is not None or left >= right:
            return x, x
        above = left, y + _HAIR, right, y + max(self.controller.height, _HEADROOM) + _HAIR
        boxes = [bounds(piece.points) for piece in self.terrain.pieces_in(above)]
        boxes += [mover.swept for mover in self.terrain.movers if overlap(mover.swept, above)]
        for box in boxes:
            if box[0] > x:
                right = min(right, box[0])
            else:
                left = max(left, box[2])
        return left + _HAIR, right - _HAIR

    def is_lane_clear(self, heading: tuple[int, int], length: float) -> bool:
        """Whether the body can surely fly so far that way, so that no feeler is needed."""
        if self.notes is not None:
            return False
        body, (dx, dy) = self.body, heading
        key = dx, dy, body.x if dy else body.y, self.terrain.version
        along = body.x * dx + body.y * dy
        if key != self._lane_for or not 0 <= along - self._lane_from < _OPEN_SPAN / 2:
            self._lane_for, self._lane_from = key, along
            self._lane_to = along + self._room_ahead(dx, dy)
        return along + length < self._lane_to

    def _room_ahead(self, dx: int, dy: int) -> float:
        left, bottom, right, top = grown(self.controller.box(self.body), -_HAIR)
        x, y, room = dx * _OPEN_SPAN, dy * _OPEN_SPAN, _OPEN_SPAN
        lane = left + min(x, 0), bottom + min(y, 0), right + max(x, 0), top + max(y, 0)
        boxes = [bounds(it.points) for it in self.terrain.pieces_in(lane, SOLIDS_AND_SPIKES)]
        boxes += [mover.swept for mover in self.terrain.movers if overlap(mover.swept, lane)]
        for box in boxes:
            room = min(room, max(box[0] - right, left - box[2], box[1] - top, bottom - box[3]))
        return room - 2 * _HAIR

    def report(self, reading: Reason) -> None:
        if self.notes is not None:
            self.notes.readings.append(reading)
