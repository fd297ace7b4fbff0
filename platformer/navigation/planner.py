"""`planner`: thinks as many moves ahead as it takes."""

from platformer.navigation.journey import Journey
from platformer.navigation.rehearsal import Place
from platformer.navigation.wayfinder import Wayfinder
from platformer.sensors.target import Spot


class Planner(Wayfinder):
    def _new_journey(self, place: Place, spot: Spot) -> Journey:
        return Journey(self.atlas, self.probe, spot, self._aim, self.settings.max_drop, self._tick)
