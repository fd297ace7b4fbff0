"""`planner`: thinks as many moves ahead as it takes."""

from platformer.navigation.rehearsed.journey import Brief, Journey
from platformer.navigation.rehearsed.rehearsal import Place
from platformer.navigation.rehearsed.wayfinder import Wayfinder


class Planner(Wayfinder):
    def _new_journey(self, brief: Brief, place: Place) -> Journey:
        return Journey(brief)
