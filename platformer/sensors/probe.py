"""Where an enemy's rays are cast, and noted for anyone who watches."""

from platformer.character.body import BodyView
from platformer.character.controller import Controller
from platformer.physics.terrain import SOLIDS, Mask, RayHit
from platformer.reasons import Reason
from platformer.sensors.notes import Notes, Ray
from platformer.sensors.settings import SensorSettings


class Probe:
    """A body's means of feeling the terrain. Each sensor is a function of one of these."""

    def __init__(self, body: BodyView, controller: Controller, settings: SensorSettings) -> None:
        self.body = body
        self.controller = controller
        self.settings = settings
        self.terrain = controller.obstacles.terrain
        self.notes: Notes | None = None

    def cast(
        self, sensor: str, x0: float, y0: float, x1: float, y1: float, mask: Mask = SOLIDS
    ) -> RayHit | None:
        hit = self.terrain.ray(x0, y0, x1, y1, mask)
        if self.notes is not None:
            end = hit or (x1, y1)
            self.notes.rays.append(Ray(sensor, x0, y0, end[0], end[1], hit is not None))
        return hit

    def report(self, reading: Reason) -> None:
        if self.notes is not None:
            self.notes.readings.append(reading)
