"""The terrain with some of its blocks gone, as one kind of body meets it.

The planner's graph guesses the moves, and each is proved with the real controller when it matters.
"""

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from functools import partial
from itertools import product
from typing import Final, Literal

from platformer.character.body import LADDER, Body, BodyView
from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT, Buttons, towards
from platformer.character.controller import Controller
from platformer.navigation.guessing.links import Link
from platformer.navigation.guessing.repertoire import Exits
from platformer.navigation.improvising.floods import Tile
from platformer.navigation.kinds.planner import Planner
from platformer.navigation.navigator import Goal
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold, Node, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.rehearsal import Rehearsal, is_settled
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.navigation.settings import NavigationSettings
from platformer.physics.movers import Mover
from platformer.physics.obstacles import embedded_in, sweep
from platformer.physics.shapes import mask_of
from platformer.reach.moves.ways import FootSpot, Steps, Way, tile_of
from platformer.sensors.probe import Probe
from platformer.sensors.settings import SensorSettings
from platformer.units import TICK, Box, Point, ticks

_HAIR: Final = 1e-3  # tiles
_LONGEST_FALL: Final = ticks(8)
_LONGEST_RIDE: Final = ticks(150)
_RIDE_WORK: Final = 120_000
_THINKING: Final = 300  # work for the planner between two yields
_BLOCKED: Final = 10.0  # doubt, for a move that seems to have rock in the way
_STRIDES: Final = (0, 0.33, 0.67)  # of one tick's run, by which run-ups differ
_LAST_TICKS: Final = 4
_LARGEST_ROOM: Final = 1500  # tiles; one that is larger is taken to be open
_SAMPLES: Final = ((0.5, 0.5), (0.05, 0.05), (0.95, 0.05), (0.05, 0.95), (0.95, 0.95))
_FIXED_SOLIDS: Final = mask_of(lambda it: it.solid, moving=False)
_FLIGHTS: Final = ((0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5))


class Ground:
    def __init__(self, controller: Controller) -> None:
        self.controller, self.planning = controller, Planning(_THINKING)
        self.planning.may_improvise = False
        self.graph = NavGraph.of(controller, self.planning)
        self.probe = Probe(Body(0, 0), controller, SensorSettings())
        self.boarded: dict[FootSpot, list[Mover]] = {}  # the platforms that each spot leads on to
        self._ways: dict[FootSpot, list[Way]] = {}
        self._rock: dict[Tile, bool] = {}
        self.takeoffs: dict[FootSpot, list[Body]] = {}  # bodies that have just begun its long jumps
        self._long_jumps: dict[FootSpot, list[Way]] = {}
        self._hops: dict[FootSpot, list[Way]] = {}
        self._spots: dict[Foothold, list[FootSpot]] = {}
        self._places: dict[FootSpot, Foothold | None] = {}
        self._rides: dict[tuple[Foothold, Foothold], FootSpot] = {}  # the one spot that offers each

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
            is_ladder = isinstance(place, Ladder)
            low, high = (
                (place.bottom, place.top)
                if isinstance(place, Ladder)
                else (place.left, place.right)
            )
            middles = [n + 0.5 for n in range(math.floor(low), math.ceil(high))]
            inner = [it for it in middles if low + 0.05 < it < high - 0.05]
            ends = round(low + _HAIR, 4), round(high - _HAIR, 4)
            along = [ends[0], *inner, ends[1]] if ends[0] < ends[1] else [(low + high) / 2]
            spots = [
                FootSpot(x, round(y, 9), "ladder" if is_ladder else "floor")
                for x, y in map(place.point, along)
            ]
            self._spots[place] = spots
            self._places |= dict.fromkeys(spots, place)
        return self._spots[place]

    def spot_near(self, place: Foothold, point: Point) -> FootSpot:
        spots, axis = self.spots_of(place), isinstance(place, Ladder)
        after = bisect_left(spots, point[axis], key=lambda spot: spot.point[axis])
        return min(spots[max(after - 1, 0) : after + 1], key=lambda it: math.dist(it.point, point))

    def place_under(self, body: BodyView) -> Foothold | None:
        """None in the air, on a moving platform and on a spring."""
        if not is_settled(body) or (body.ground is not None and body.ground.obstacle.mover):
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
        (self.controller if spot.on == "nothing" else self.graph.survey.fixed).place(body, 0)
        return body

    def floors_in(self, box: Box) -> Steps[list[Surface]]:
        for column in self.graph.survey.unscanned(box):
            self.graph.survey.scan(column, self.probe)
            yield
        return [it for it in self.graph.survey.surfaces_in(box) if it.firm]

    def is_walled_off(self, point: Point, others: Container[Tile]) -> bool:
        """Whether whole tiles of rock part a point from all of some others. If in doubt, no."""
        terrain, todo = self.controller.terrain, [tile_of(point)]
        seen = set(todo)
        for x, y in todo:
            if (x, y) in others or y > terrain.height or len(todo) > _LARGEST_ROOM:
                return False
            for tile in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                is_within = 0 <= tile[0] < terrain.width and 0 <= tile[1] <= terrain.height
                if is_within and tile not in seen:
                    seen.add(tile)
                    todo += [] if self._is_rock(tile) else [tile]
        return True

    def _is_rock(self, tile: Tile) -> bool:
        if tile not in self._rock:
            ray, (x, y) = self.controller.terrain.ray, tile
            samples = ((x + dx, y + dy) for dx, dy in _SAMPLES)
            self._rock[tile] = all(ray(x, y, x + _HAIR, y, _FIXED_SOLIDS) for x, y in samples)
        return self._rock[tile]

    # Ways

    def ways_from(self, spot: FootSpot) -> Steps[list[Way]]:
        if spot not in self._ways:
            place = None if self.controller.flying else self.place_of(spot)
            if self.controller.flying:
                ways = list(self._flights(spot))
            elif place is None:
                ways = yield from self._falls(spot)
            else:
                ways = [*self._walks(spot, place), *(yield from self._moves(spot, place))]
            self._ways[spot] = ways
        return self._ways[spot]

    def exits(self, node: Node) -> Steps[Exits]:
        while (exits := self.graph.exits(node, self.probe)) is None:
            yield
        return exits

    def exits_at(self, spot: FootSpot, place: Foothold) -> Steps[list[Exits]]:
        """Of each zone of a place that has points nearer to this spot than to any other."""
        zones = {node_at(place, spot.x + aside)[1] for aside in (-1, 0, 1)}
        if (
            isinstance(place, Surface)
            and spot in (ends := self.spots_of(place))[:: len(ends) - 1 or 1]
        ):
            zones.add(node_at(place, place.end(1 if spot == ends[-1] else -1))[1])
        found = []
        for zone in sorted(zones):
            for with_moves in (False, True) if self.controller.has_moves else (False,):
                found.append((yield from self.exits((place, zone, with_moves))))
        return found

    def way_of(self, kind: Literal["fall", "improvised"], rehearsal: Rehearsal) -> Way:
        """What a rehearsal did. It must have ended on a place, or in harm."""
        way = Way(kind, None)
        self._fill_in(way, rehearsal)
        return way

    def _fill_in(self, way: Way, rehearsal: Rehearsal) -> None:
        place = None if rehearsal.cause else self.place_under(rehearsal.ghost)
        way.end = None if place is None else self.spot_near(place, rehearsal.points[-1])
        way.points, way.buttons = rehearsal.points, rehearsal.buttons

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
        spring = (
            controller.launch_speed(controller.terrain.spring_height)
            * controller.terrain.has_springs
        )
        climb = max(
            controller.climb_speed,
            controller.jump_speed * 0.6,
            controller.wall_jump_speed * 0.6,
            spring * 0.6,
        )
        upright = dy / max(climb, 0.01) if dy > 1 else -dy / controller.max_fall_speed
        return max(dx / max(speed, 0.01), upright) / TICK

    def _walks(self, spot: FootSpot, place: Foothold) -> Iterator[Way]:
        spots, axis = self.spots_of(place), isinstance(place, Ladder)
        alongs, along = [it.point[axis] for it in spots], spot.point[axis]
        before, after = bisect_left(alongs, along), bisect_right(alongs, along)
        can_walk = isinstance(place, Ladder) or self.controller.run_speed
        for end in spots[max(before - 1, 0) : after + 1] if can_walk or spot not in spots else ():
            if end != spot:
                steps = [along + (end.point[axis] - along) * n / 4 for n in range(5)]
                yield Way("walk", end, [place.point(it) for it in steps])
        for way, last in (-1, spots[0]), (1, spots[-1]):
            if isinstance(place, Surface) and spot == last and place.ends[way] != "wall":
                yield from self._steps_off(spot, place, way)

    def _steps_off(self, spot: FootSpot, place: Surface, way: int) -> Iterator[Way]:
        """Into whatever is beyond the end of a floor: with the button let go at once, and held."""
        button = towards(way)
        for steer in (NONE, button):
            rehearsal = Rehearsal(self.graph.survey.fixed, self.body_at(spot), 0)
            while (
                rehearsal.is_on(place) and len(rehearsal.buttons) < 120 and rehearsal.press(button)
            ):
                pass
            if self.land(rehearsal, steer) and not rehearsal.is_on(place):
                yield self.way_of("fall", rehearsal)

    def land(self, rehearsal: Rehearsal, held: Buttons) -> bool:
        """Hold buttons until it is harmed or on a place. False if neither comes about."""
        for _ in range(_LONGEST_FALL):
            if rehearsal.cause or self.place_under(rehearsal.ghost):
                return True
            if rehearsal.ghost.ground is not None and rehearsal.ghost.ground.obstacle.mover:
                return False
            rehearsal.press(held)
        return False

    def drop(self, spot: FootSpot) -> Way | None:
        """What comes of standing there with nothing underfoot."""
        rehearsal = Rehearsal(self.controller, self.body_at(spot), 0)
        return self.way_of("fall", rehearsal) if self.land(rehearsal, NONE) else None

    def hops(self, spot: FootSpot) -> list[Way]:
        """A full jump to each side, and one that goes straight up first."""
        if spot not in self._hops:
            self._hops[spot] = []
            for way, rising in product((LEFT, RIGHT), (1, ticks(0.2))):
                rehearsal = Rehearsal(self.graph.survey.fixed, self.body_at(spot), 0)
                for _ in range(rising):
                    rehearsal.press(JUMP)
                if self.land(rehearsal, way | JUMP) and not rehearsal.cause:
                    self._hops[spot].append(self.way_of("improvised", rehearsal))
        return self._hops[spot]

    def highest_jump(self, spot: FootSpot) -> Way | None:
        """Straight up, with each air jump at the top of the one before. None if it is hurt."""
        jump = Rehearsal(self.graph.survey.fixed, self.body_at(spot), 0)
        for _ in range(1 + self.controller.air_jumps):
            while jump.press(JUMP) and jump.ghost.vy > 0 and len(jump.buttons) < _LONGEST_FALL:
                pass
            jump.press(NONE)
        return self.way_of("improvised", jump) if self.land(jump, NONE) and not jump.cause else None

    def long_jumps(self, spot: FootSpot) -> Steps[list[Way]]:
        """From an end of a floor, at the last ticks that a jump still works, as an expert would."""
        floor, ways = self.place_of(spot), list[Way]()
        if spot not in self._long_jumps and isinstance(floor, Surface):
            for way, last in (-1, self.spots_of(floor)[0]), (1, self.spots_of(floor)[-1]):
                for share in _STRIDES if spot == last and floor.ends[way] != "wall" else ():
                    back = self.graph.ballistics.runway_for(self.controller.run_speed) + 1
                    back += share * self.controller.run_speed * TICK
                    ways += self._late_jumps(
                        spot, floor, floor.nearest(spot.x - way * back)[0], way
                    )
                    yield
        return self._long_jumps.setdefault(spot, ways)

    def _late_jumps(self, spot: FootSpot, floor: Surface, start: float, way: int) -> Iterator[Way]:
        run, takeoffs = Rehearsal.at_rest(self.graph.survey.fixed, floor, start), 0
        while (
            takeoffs < _LONGEST_FALL
            and (run.is_on(floor) or run.ghost.coyote)
            and run.press(towards(way))
        ):
            takeoffs += 1
        for ticks_run in range(max(takeoffs - _LAST_TICKS, 0), takeoffs):
            jump = Rehearsal.at_rest(self.graph.survey.fixed, floor, start)
            for held in (*[NONE] * ticks_run, JUMP):
                jump.press(towards(way) | held)
            self.takeoffs[spot] = [*self.takeoffs.get(spot, ()), jump.ghost.copy()]
            if self.land(jump, towards(way) | JUMP) and not (jump.cause or jump.is_on(floor)):
                yield self.way_of("improvised", jump)

    def _falls(self, spot: FootSpot) -> Steps[list[Way]]:
        ways = []
        for steer in NONE, LEFT, RIGHT:
            rehearsal = Rehearsal(self.controller, self.body_at(spot), 0)
            if self.land(rehearsal, steer):
                ways.append(self.way_of("fall", rehearsal))
            elif (floor := rehearsal.ghost.ground) and floor.obstacle.mover:
                ways += yield from self._rides_by([floor.obstacle.mover], spot, None)
            yield
        return ways

    def _moves(self, spot: FootSpot, place: Foothold) -> Steps[list[Way]]:
        ways, boarded = [], []
        for exits in (yield from self.exits_at(spot, place)):
            for link in exits.links:
                if link.kind == "walk" or self.spot_near(place, link.begin) != spot:
                    continue
                if isinstance(link.onto, Mover):
                    if link.onto not in boarded:
                        boarded.append(link.onto)
                else:
                    end, doubt = self.spot_near(link.onto, link.end), link.penalty
                    doubt += 0.1 * math.dist(link.begin, link.end)
                    ways.append(Way("move", end, proof=partial(self._prove, link), doubt=doubt))
        return [*ways, *(yield from self._rides_by(boarded, spot, place))]

    def _prove(self, link: Link, way: Way) -> Steps[None]:
        """It stops early, with more doubt, when other ways had better be tried first."""
        began = link.penalty
        while link.move is None and link.penalty < began + _BLOCKED:
            if self.graph.prove(link, self.probe).penalty is None:
                way.proof, way.fails = None, True
                return
            yield
        if link.move is None:
            way.doubt += _BLOCKED
            return
        assert not isinstance(link.source, Mover)
        rehearsal = Rehearsal.at_rest(self.graph.survey.fixed, link.source, link.move.start)
        way.proof, way.fails = None, not MoveAttempt(rehearsal, link.move, link.onto).finish()
        self._fill_in(way, rehearsal)

    def _rides_by(
        self, first: list[Mover], spot: FootSpot, place: Foothold | None
    ) -> Steps[list[Way]]:
        """To each place that a platform, or a chain of them, passes."""
        movers, ways, passed = list(first), [], {place}
        for mover in movers:
            for link in (yield from self.exits((mover, 0, False))).links:
                if isinstance(link.onto, Mover):
                    movers += [link.onto] * (link.onto not in movers)
                elif link.onto not in passed:
                    passed.add(link.onto)
                    if place and self._rides.setdefault((place, link.onto), spot) != spot:
                        continue
                    end, proof = self.spot_near(link.onto, link.end), partial(self._ride, spot)
                    doubt = _BLOCKED + link.seconds + 0.1 * math.dist(spot.point, link.end)
                    ways.append(Way("ride", end, proof=proof, doubt=doubt))
        self.boarded[spot] = movers
        return ways

    def _ride(self, spot: FootSpot, way: Way) -> Steps[None]:
        """A planner makes the trip, with all its waiting. If it runs out of time, that counts."""
        assert way.end is not None
        planning, goal, onto = self.planning, Goal(*way.end.point), self.place_of(way.end)
        rehearsal = Rehearsal(self.controller, self.body_at(spot), 0)
        probe = Probe(rehearsal.ghost, self.controller, SensorSettings())
        planner = Planner(probe, NavigationSettings(), random.Random(0), planning)
        planning.work_left = 0
        planning.end_tick(0)
        limit, stuck_for = planning.work_done + _RIDE_WORK, 0
        while onto and not rehearsal.is_on(onto) and planning.work_done < limit:
            buttons = planner.steer(goal, rehearsal.tick)
            planning.end_tick(0)
            while planning.busy and planning.work_done < limit:
                planning.end_tick(0)
                yield
            stuck_for = stuck_for + 1 if planner.status == "stuck" else 0
            if not rehearsal.press(buttons) or stuck_for > 30 or rehearsal.tick > _LONGEST_RIDE:
                break
            yield
        planner.retire()
        way.proof, way.points = None, rehearsal.points
        way.fails = not (onto and rehearsal.is_on(onto))

    def _flights(self, spot: FootSpot) -> Iterator[Way]:
        """A flier's spots are half a tile apart, wherever it fits."""
        obstacles, (x, y) = self.graph.survey.fixed.obstacles, spot.point
        if spot.on == "nothing":
            x, y = obstacles.nearest_free(x, y, 0)
        nearby, terrain = obstacles.around(x, y), self.controller.terrain
        near = nearby.obstacles + nearby.spikes
        for dx, dy in _FLIGHTS:
            end = FootSpot(round(2 * x) / 2 + dx, round(2 * y) / 2 + dy, "floor")
            is_within = 0 < end.x < terrain.width and 0 <= end.y <= terrain.height
            is_clear = is_within and not sweep(near, x, y, end.x - x, end.y - y)
            if is_clear and embedded_in(near, end.x, end.y) is None:
                yield Way("walk", end, [(x, y), end.point])
