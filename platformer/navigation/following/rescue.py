"""Somewhere to make for, when a body with no rehearsed buttons cannot stay where it is."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Final

from platformer.character.buttons import DASH, JUMP
from platformer.navigation.guessing.ballistics import STEP_OFF
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import ONE_WALL, Move, Stunt, steering_for
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.physics.geometry import around
from platformer.sensors.probe import Probe
from platformer.units import TICK

_WIDEST_LOOK: Final = 8.0  # tiles
_DEEPEST_LOOK: Final = 30.0  # tiles
_MOST_LANDINGS: Final = 4
_SOON: Final = 20  # ticks; roughly when it would meet a moving platform


def rescues(graph: NavGraph, probe: Probe, tick: int) -> Iterator[Move]:
    """Moves from the air: straight down, to the nearest floors, to a ladder, and with stunts."""
    body, controller, ballistics = probe.body, probe.controller, graph.ballistics
    yield steering_for(body.x)
    peak = body.y + max(body.vy, 0.0) ** 2 / (2 * controller.gravity)
    rising = max(body.vy, 0.0) / controller.gravity  # seconds
    hold = math.ceil(rising / TICK) if body.jump_held else 0
    reach = _WIDEST_LOOK * 2 if controller.has_moves else min(ballistics.reach(0), _WIDEST_LOOK)
    top = peak + (_WIDEST_LOOK if controller.has_moves else 0.0)
    box = body.x - reach, body.y - _DEEPEST_LOOK, body.x + reach, top
    spots = [surface.nearest(body.x) for surface in graph.surfaces_in(box, probe)]
    spots += [
        it.centre(tick + _SOON) for it in controller.obstacles.within(box).movers if not it.hurts
    ]
    spots.sort(key=lambda spot: abs(spot[0] - body.x))
    for x, y in [spot for spot in spots if spot[1] <= peak][:_MOST_LANDINGS]:
        seconds = rising + (ballistics.air_time(STEP_OFF, y - peak) or 0.0)
        yield steering_for(x, seconds)._replace(hold=hold)

    ladders = [it for it in graph.survey.ladders_in(box) if it.bottom < peak]
    for ladder in sorted(ladders, key=lambda it: abs(it.x - body.x))[:2]:
        yield steering_for(ladder.x)._replace(hold=hold, land=ladder.bottom, grab=ladder.box)

    jumps = (Stunt(JUMP, 0.0),) * min(controller.air_jumps - body.air_jumps_used, 8)
    dash = (Stunt(DASH, 0.0),) if controller.dash_speed and not body.dash_used else ()
    walls = ONE_WALL if controller.wall_jump_speed else 0
    for x, y in spots[:_MOST_LANDINGS] if controller.has_moves else []:
        move = steering_for(x)._replace(way=1 if x > body.x else -1, hold=hold, land=y, walls=walls)
        for stunts in dict.fromkeys([jumps, jumps + dash]):
            yield move._replace(stunts=stunts)


def escapes(graph: NavGraph, probe: Probe, crumbling: Surface) -> Iterator[Move]:
    """Moves from a crumbling floor to the nearest firm ones."""
    body = probe.body
    firm = graph.surfaces_in(around(body.x, body.y, 2 * _WIDEST_LOOK), probe)
    firm.sort(key=lambda it: math.dist(it.nearest(body.x), (body.x, body.y)))
    for onto in firm[:_MOST_LANDINGS]:
        yield from islice(graph.stones.onward_moves(steering_for(body.x), [crumbling], onto), 3)
