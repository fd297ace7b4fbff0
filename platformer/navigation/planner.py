"""`planner`: thinks as many moves ahead as it takes."""

from platformer.navigation.rehearsed.route_follower import RouteFollower
from platformer.navigation.rehearsed.route_search import Request, RouteSearch


class Planner(RouteFollower):
    def _new_search(self, request: Request) -> RouteSearch:
        return RouteSearch(request)
