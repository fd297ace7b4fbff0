"""What a body can do, found by running the controller on small test tracks."""

import math
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from platformer.character.body import Body
from platformer.character.buttons import JUMP, NONE, RIGHT, WALK, Buttons
from platformer.character.controller import Controller
from platformer.physics.geometry import corners
from platformer.physics.pieces import Piece
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Box, Point, ticks
from platformer.world.archetype import Archetype

_LONGEST_RUN: Final = ticks(30)  # a move that takes longer is not measured
_FAR: Final = 100_000.0  # tiles
_MARK: Final = 1000.0  # the x where each track's edge or wall is
_FLOOR: Final[Box] = (0, -1, _FAR, 0)
_PRECISION: Final = 0.004  # tiles


class Abilities(NamedTuple):
    """Lengths in tiles and times in seconds. None: it does not apply, or has no end."""

    longest_gap: float | None  # at full speed, jumping from the very edge
    longest_gap_with_coyote_time: float | None
    highest_wall: float | None
    air_time: float | None
    stopping_distance: float | None
    patrol_radius: float | None
    hits_to_kill: int | None  # an opponent
    hits_to_be_killed: int | None


def measure(settings: Archetype, opponent: Archetype) -> Abilities:
    arc = jump_arc(settings)
    lands = bool(arc) and len(arc) <= _LONGEST_RUN
    grace = min(ticks(settings.movement.coyote_time), ticks(1))
    gap = _longest_gap(settings, arc[-1][0], 0) if lands else None
    return Abilities(
        longest_gap=gap,
        longest_gap_with_coyote_time=gap and max(gap, _longest_gap(settings, arc[-1][0], grace)),
        highest_wall=_highest_wall(settings) if lands else None,
        air_time=(len(arc) - 1) * TICK if lands and settings.movement.jump_height else None,
        stopping_distance=stopping_distance(settings, settings.movement.run_speed),
        patrol_radius=_patrol_radius(settings),
        hits_to_kill=_hits(settings, opponent),
        hits_to_be_killed=_hits(opponent, settings),
    )


def jump_arc(settings: Archetype) -> list[Point]:
    """The feet at each tick of a full jump at top speed, from take-off. Empty for a flier."""
    if settings.movement.flying:
        return []
    track, body = _on_track(settings, _MARK, settings.movement.run_speed, _FLOOR)
    arc = [(0.0, 0.0)]
    for _ in _held(track, body, RIGHT | JUMP):
        arc.append((body.x - _MARK, body.y))
        if body.ground is not None:
            break
    return arc


def stopping_distance(settings: Archetype, speed: float) -> float | None:
    track, body = _on_track(settings, _MARK, speed, _FLOOR)
    stops = any(not body.vx for _ in _held(track, body, NONE))
    return body.x - _MARK if stops else None


def _on_track(settings: Archetype, x: float, speed: float, *boxes: Box) -> tuple[Controller, Body]:
    terrain = Terrain(_FAR, 0, [Piece(corners(box), "solid") for box in boxes])
    track, body = Controller(terrain, settings.body, settings.movement), Body(x, 0)
    track.place(body, 0)
    body.vx = speed
    return track, body


def _held(
    track: Controller, body: Body, buttons: Buttons, most: int = _LONGEST_RUN
) -> Iterator[int]:
    for tick in range(most):
        track.step(body, buttons, tick)
        yield tick


def _greatest(works: Callable[[float], bool], too_much: float) -> float:
    low, high = 0.0, too_much
    while high - low > _PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if works(middle) else (low, middle)
    return low


def _longest_gap(settings: Archetype, jump_length: float, delay: int) -> float:
    speed, width = settings.movement.run_speed, settings.body.width

    def crosses(gap: float) -> bool:
        banks = (0, -1, _MARK, 0), (_MARK + gap, -1, _FAR, 0)
        track, body = _on_track(settings, _MARK + width / 2 - _PRECISION, speed, *banks)
        for tick in range(_LONGEST_RUN):
            track.step(body, RIGHT if tick < delay else RIGHT | JUMP, tick)
            if body.ground is not None or body.y < -1:
                break
        return body.ground is not None and body.x + width / 2 > _MARK + gap

    return _greatest(crosses, jump_length + width + speed * (delay + 2) * TICK + 1)


def _highest_wall(settings: Archetype) -> float:
    movement = settings.movement
    touching = _MARK - settings.body.width / 2

    def climbs(height: float, run_up: float, speed: float) -> bool:
        wall = (_MARK, 0, _FAR, height)
        track, body = _on_track(settings, touching - run_up, speed, _FLOOR, wall)
        lands = any(body.ground is not None for _ in _held(track, body, RIGHT | JUMP))
        return lands and body.x > touching + _PRECISION / 4

    # From its foot, or with a run-up, which a body with no grip in the air needs.
    run_up = min(movement.run_speed * movement.time_to_apex, touching / 2)
    starts = (0, 0), (0, movement.run_speed), (run_up, movement.run_speed)
    return _greatest(
        lambda height: any(climbs(height, *start) for start in starts),
        movement.jump_height + movement.step_height + 1,
    )


def _patrol_radius(settings: Archetype) -> float | None:
    if settings.navigator == "roam":
        return None
    longest = ticks(settings.behaviour.patrol_time[1])
    track, body = _on_track(settings, _MARK, 0, _FLOOR)
    walked = sum(1 for _ in _held(track, body, RIGHT | WALK, min(longest, _LONGEST_RUN)))
    slide = stopping_distance(settings, body.vx) or 0
    return body.x - _MARK + body.vx * (longest - walked) * TICK + slide


def _hits(attacker: Archetype, victim: Archetype) -> int | None:
    damage = attacker.attack.damage
    return math.ceil(victim.health / damage) if damage else None
