"""`planner`: thinks as many moves ahead as it takes."""

from platformer.navigation.rehearsed.journey import Journey, Request
from platformer.navigation.rehearsed.rehearsal import Place
from platformer.navigation.rehearsed.wayfinder import Wayfinder


class Planner(Wayfinder):
    def _new_journey(self, request: Request, place: Place) -> Journey:
        return Journey(request)
