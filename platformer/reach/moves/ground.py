"""Spots where a body can stay and ways between them, in a terrain with some of its blocks gone."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from platformer.character.body import LADDER, Body, BodyView
from platformer.character.buttons import NONE, Buttons
from platformer.character.controller import Controller
from platformer.navigation.guessing.links import Exits
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold, Node, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.rehearsal import Rehearsal, is_settled
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.physics.movers import Mover
from platformer.reach.steps import Steps
from platformer.sensors.probe import Probe
from platformer.sensors.settings import SensorSettings
from platformer.units import TICK, Box, Point, ticks

LONGEST_FALL: Final = ticks(8)

_HAIR: Final = 1e-3  # tiles
_THINKING: Final = 300  # work for the planner between two yields


def tile_of(feet: Point) -> tuple[int, int]:
    return math.floor(feet[0]), math.floor(feet[1] + 0.01)


class FootSpot(NamedTuple):
    """A place for the feet. A floor or a ladder has one for each tile, and one at each end."""

    x: float
    y: float
    on: Literal["floor", "ladder", "nothing"]  # a body that was put on nothing may fall

    @property
    def point(self) -> Point:
        return self.x, self.y


class Touch(NamedTuple):
    number: int  # of a thing in the level
    first: int  # the first and the last of a way's points at which the body touches it
    last: int


@dataclass(eq=False)
class Way:
    """A move from a spot. While it has a `proof` it is a guess, which no controller has made."""

    kind: Literal["walk", "fall", "move", "ride", "improvised"]
    end: FootSpot | None  # None if it ends in harm
    points: Sequence[Point] = ()  # of the feet
    proof: Callable[["Way"], Steps[None]] | None = None  # fills in the rest, or sets `fails`
    doubt: float = 0  # guesses with less are proved first
    fails: bool = False
    buttons: Sequence[Buttons] = ()  # from rest at its first point; a walk and a ride have none
    touches: list[Touch] | None = field(default=None, repr=False)  # None until they are asked for


class Ground:
    """The terrain as one kind of body meets it. It turns rehearsals into ways between its spots."""

    def __init__(self, controller: Controller) -> None:
        self.controller, self.planning = controller, Planning(_THINKING)
        self.planning.may_improvise = False
        self.graph = NavGraph.of(controller, self.planning)
        self.probe = Probe(Body(0, 0), controller, SensorSettings())
        self.fixed = self.graph.survey.fixed  # a controller that meets no moving platform
        self._spots: dict[Foothold, list[FootSpot]] = {}
        self._places: dict[FootSpot, Foothold | None] = {}

    @property
    def peak(self) -> float:
        """The tiles that it can rise from a floor, with any air jumps."""
        ballistics = self.graph.ballistics
        while not ballistics.is_measured:
            ballistics.measure_next(self.planning)
        return ballistics.peak_with_stunts

    # Spots

    def spots_of(self, place: Foothold) -> list[FootSpot]:
        """In order along it. The same floor has the same spots, whichever doors are open."""
        if place not in self._spots:
            on: Literal["floor", "ladder"]
            if isinstance(place, Ladder):
                on, low, high = "ladder", place.bottom, place.top
            else:
                on, low, high = "floor", place.left, place.right
            middles = [n + 0.5 for n in range(math.floor(low), math.ceil(high))]
            inner = [it for it in middles if low + 0.05 < it < high - 0.05]
            ends = round(low + _HAIR, 4), round(high - _HAIR, 4)
            along = [ends[0], *inner, ends[1]] if ends[0] < ends[1] else [(low + high) / 2]
            spots = [FootSpot(x, round(y, 9), on) for x, y in map(place.point, along)]
            self._spots[place] = spots
            self._places |= dict.fromkeys(spots, place)
        return self._spots[place]

    def spot_near(self, place: Foothold, point: Point) -> FootSpot:
        spots, axis = self.spots_of(place), isinstance(place, Ladder)
        after = bisect_left(spots, point[axis], key=lambda spot: spot.point[axis])
        return min(spots[max(after - 1, 0) : after + 1], key=lambda it: math.dist(it.point, point))

    def ways_off(self, floor: Surface, spot: FootSpot) -> list[int]:
        """The directions in which a spot is the last of its floor, with no wall beyond."""
        spots = self.spots_of(floor)
        ends = (-1, spots[0]), (1, spots[-1])
        return [way for way, last in ends if spot == last and floor.ends[way] != "wall"]

    def place_under(self, body: BodyView) -> Foothold | None:
        """None in the air, on a moving platform and on a spring."""
        if not is_settled(body) or platform_under(body):
            return None
        place = self.graph.survey.place_under(body)
        return None if isinstance(place, Surface) and not place.firm else place

    def place_of(self, spot: FootSpot) -> Foothold | None:
        """None if nothing holds a body there, as on a door that has opened."""
        if spot not in self._places:
            body = self.body_at(spot)
            is_there = math.dist(spot.point, (body.x, body.y)) < 0.02
            self._places[spot] = self.place_under(body) if is_there else None
        return self._places[spot]

    def body_at(self, spot: FootSpot) -> Body:
        body = Body(spot.x, spot.y)
        body.special = LADDER if spot.on == "ladder" else ""
        (self.controller if spot.on == "nothing" else self.fixed).place(body, 0)
        return body

    def floors_in(self, box: Box) -> Steps[list[Surface]]:
        for column in self.graph.survey.unscanned(box):
            self.graph.survey.scan(column, self.probe)
            yield
        return [it for it in self.graph.survey.surfaces_in(box) if it.firm]

    # Ways

    def exits(self, node: Node) -> Steps[Exits]:
        while (exits := self.graph.exits(node, self.probe)) is None:
            yield
        return exits

    def exits_at(self, spot: FootSpot, place: Foothold) -> Steps[list[Exits]]:
        """Of each zone of a place that has points nearer to this spot than to any other."""
        zones = {node_at(place, spot.x + aside)[1] for aside in (-1, 0, 1)}
        spots = self.spots_of(place)
        if isinstance(place, Surface) and spot in (spots[0], spots[-1]):
            zones.add(node_at(place, place.end(1 if spot == spots[-1] else -1))[1])
        found = []
        for zone in sorted(zones):
            for with_moves in (False, True) if self.controller.has_moves else (False,):
                found.append((yield from self.exits((place, zone, with_moves))))
        return found

    def rehearsal_at(self, spot: FootSpot, *, with_platforms: bool = False) -> Rehearsal:
        return Rehearsal(self.controller if with_platforms else self.fixed, self.body_at(spot), 0)

    def land(self, rehearsal: Rehearsal, held: Buttons) -> bool:
        """Hold buttons until it is harmed or on a place. False if neither comes about."""
        for _ in range(LONGEST_FALL):
            if rehearsal.cause or self.place_under(rehearsal.ghost):
                return True
            if platform_under(rehearsal.ghost):
                return False
            rehearsal.press(held)
        return False

    def end_of(self, rehearsal: Rehearsal) -> FootSpot | None:
        """None if it was harmed."""
        place = None if rehearsal.cause else self.place_under(rehearsal.ghost)
        return None if place is None else self.spot_near(place, rehearsal.points[-1])

    def way_of(self, kind: Literal["fall", "improvised"], rehearsal: Rehearsal) -> Way:
        """What a rehearsal did. It must have ended on a place, or in harm."""
        return Way(kind, self.end_of(rehearsal), rehearsal.points, buttons=rehearsal.buttons)

    def drop(self, spot: FootSpot) -> Way | None:
        """What comes of standing there with nothing underfoot."""
        fall = self.rehearsal_at(spot, with_platforms=True)
        return self.way_of("fall", fall) if self.land(fall, NONE) else None

    def least_ticks(self, start: Point, end: Point) -> float:
        """A bound that no player beats, so that a timed door is never blamed unfairly."""
        controller, (dx, dy) = self.controller, (abs(end[0] - start[0]), end[1] - start[1])
        speed = controller.run_speed
        if controller.dash_speed > speed:
            dx = max(dx - controller.dash_speed * TICK * controller.dash_ticks * (dx > 2), 0)
            cycle = controller.dash_ticks + controller.dash_cooldown_ticks
            speed += (controller.dash_speed - speed) * controller.dash_ticks / cycle
        if controller.flying:
            return max(dx, abs(dy)) / max(speed, 0.01) / TICK
        terrain = controller.terrain
        spring = controller.launch_speed(terrain.spring_height) if terrain.has_springs else 0
        launch = max(controller.jump_speed, controller.wall_jump_speed, spring)
        climb = max(controller.climb_speed, launch * 0.6)  # a jump averages half its first speed
        upright = dy / max(climb, 0.01) if dy > 1 else -dy / controller.max_fall_speed
        return max(dx / max(speed, 0.01), upright) / TICK


def platform_under(body: BodyView) -> Mover | None:
    return None if body.ground is None else body.ground.obstacle.mover
