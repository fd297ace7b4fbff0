"""What a body can do, found by running the controller on small test tracks."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import Final, NamedTuple

from platformer.character.body import AIR, WALL_JUMPED, Body
from platformer.character.buttons import DASH, JUMP, NONE, RIGHT, WALK, Buttons
from platformer.character.controller import Controller
from platformer.character.settings import MovementSettings
from platformer.physics.geometry import corners
from platformer.physics.pieces import Piece
from platformer.physics.terrain import Terrain
from platformer.units import TICK, TICKS_PER_SECOND, Box, Point, ticks
from platformer.world.archetype import Archetype

_LONGEST_RUN: Final = ticks(30)  # a move that takes longer is not measured
_FAR: Final = 100_000.0  # tiles
_MARK: Final = 1000.0  # the x where each track's edge or wall is
_FLOOR: Final[Box] = (0, -1, _FAR, 0)
_PRECISION: Final = 0.004  # tiles
_DROPS: Final = (0.4, 0.5, 0.6, 0.67, 0.75, 0.85, 1.0)  # jump heights fallen between two moves
_ATTACK_KEYS: Final = {"attack", "attacks"}


class Abilities(NamedTuple):
    """Lengths in tiles and times in seconds. None: it does not apply, or has no end."""

    longest_gap: float | None  # at full speed, from the very edge, with any air jumps and dash
    longest_gap_with_coyote_time: float | None
    highest_wall: float | None  # with all its moves. None if wall jumps take it up any wall.
    air_time: float | None
    stopping_distance: float | None
    patrol_radius: float | None
    hits_to_kill: int | None  # the opponent that it is measured against
    hits_to_be_killed: int | None
    longest_gap_by_one_jump: float | None
    highest_wall_by_one_jump: float | None
    climbs_any_wall: bool


def measure(settings: Archetype, opponent: Archetype) -> Abilities:
    plain = _without(settings, "air_jumps", "dash", "wall_jump", "wall_slide_speed")
    arc = jump_arc(plain)
    lands = bool(arc) and len(arc) <= _LONGEST_RUN
    grace = min(ticks(settings.movement.coyote_time), ticks(1))
    any_wall = lands and _climbs_any_wall(settings)
    plain_gap = gap = late_gap = plain_wall = wall = None
    if lands:
        plain_gap, plain_wall = _longest_gap(plain, arc[-1][0], 0), _highest_wall(plain)
        gap = _gap_with_moves(plain_gap, settings, 0)
        plain_late_gap = _longest_gap(plain, arc[-1][0], grace)
        late_gap = gap and _gap_with_moves(max(gap, plain_late_gap), settings, grace)
        wall = None if any_wall else _wall_with_moves(plain_wall, settings)
    return Abilities(
        longest_gap=gap,
        longest_gap_with_coyote_time=late_gap,
        highest_wall=wall,
        air_time=(len(arc) - 1) * TICK if lands and settings.movement.jump_height else None,
        stopping_distance=stopping_distance(settings, settings.movement.run_speed),
        patrol_radius=_patrol_radius(settings),
        hits_to_kill=_hits(settings, opponent),
        hits_to_be_killed=_hits(opponent, settings),
        longest_gap_by_one_jump=plain_gap,
        highest_wall_by_one_jump=plain_wall,
        climbs_any_wall=any_wall,
    )


def _without(settings: Archetype, *moves: str) -> Archetype:
    usual = MovementSettings()
    movement = settings.movement.model_copy(update={move: getattr(usual, move) for move in moves})
    return settings.model_copy(update={"movement": movement})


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
    """The greatest length that works, found by bisection."""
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


def _gap_with_moves(by_one_jump: float, settings: Archetype, delay: int) -> float | None:
    """The longest gap between two thin ledges, over every way to open and to space its moves."""
    movement = settings.movement
    if not (movement.air_jumps or movement.dash.distance):
        return by_one_jump
    track, body = _on_track(settings, _MARK, movement.run_speed, (0, -1, _MARK, 0))
    edge = _MARK + track.width / 2 - _PRECISION
    openings = [(edge, [RIGHT] * delay + [RIGHT | JUMP])]
    if track.dash_speed:
        dash = [RIGHT | DASH] * track.dash_ticks
        beyond = min(max(delay - 1, 0), track.dash_ticks - 1) * track.dash_speed * TICK
        openings += [(edge, dash), (edge + beyond - movement.dash.distance, [*dash, RIGHT | JUMP])]
    best = by_one_jump
    for (start, opening), share in product(openings, _DROPS):
        body.x = start
        end = _last_level_x(track, body.copy(), opening, share * movement.jump_height)
        if end is None:
            return None
        best = max(best, end + track.width / 2 - _MARK)
    return best


def _last_level_x(
    track: Controller, body: Body, opening: list[Buttons], drop: float
) -> float | None:
    """Where it last sinks past y = 0, if it makes its next move each time it has fallen `drop`."""
    peak = end = 0.0
    for tick in range(_LONGEST_RUN):
        x, y, buttons = body.x, body.y, RIGHT | JUMP * body.jump_held
        peak = y if body.vy >= 0 else peak
        jumps_left = body.air_jumps_used < track.air_jumps
        if tick < len(opening):
            buttons = opening[tick]
        elif body.mode == AIR and body.vy < 0 and peak - y >= drop:
            buttons = _next_move(track, body)
        track.step(body, buttons, tick)
        if y >= 0 > body.y:
            end = x + (body.x - x) * y / (y - body.y)
        never_left = body.ground is not None and tick >= len(opening)
        if never_left or (body.y < 0 and body.vy < 0 and not jumps_left):
            return end
    return None


def _next_move(track: Controller, body: Body) -> Buttons:
    """A jump if it has one left, else its dash."""
    if body.air_jumps_used < track.air_jumps or body.wall_grace > 1:
        return RIGHT if body.jump_held else RIGHT | JUMP
    return RIGHT if body.held & DASH else RIGHT | DASH


def _scaling(track: Controller, body: Body) -> Iterator[int]:
    """Press into a wall, and make the next move at the top of each. Gives what each tick did."""
    for tick in range(_LONGEST_RUN):
        falls = track.has_moves and tick > 0 and body.vy <= 0
        yield track.step(body, _next_move(track, body) if falls else RIGHT | JUMP, tick)
        if body.ground is not None:
            return


def _climbs_any_wall(settings: Archetype) -> bool:
    """Whether it comes back to a wall higher than it jumped off."""
    if not (settings.movement.wall_jump.height and settings.movement.jump_height):
        return False
    settings = _without(settings, "air_jumps", "dash")
    track, body = _on_track(
        settings, _MARK - settings.body.width / 2, 0, (_MARK, -_FAR, _FAR, _FAR)
    )
    body.y = _FAR / 2
    heights = list(islice((body.y for it in _scaling(track, body) if it & WALL_JUMPED), 3))
    return len(heights) == 3 and heights[2] > heights[1]


def _wall_with_moves(by_one_jump: float | None, settings: Archetype) -> float | None:
    movement, walls = settings.movement, [by_one_jump]
    if movement.air_jumps or movement.dash.distance:
        # A wall jump may throw it too far back, and it can avoid one by keeping off the wall.
        walls.append(_highest_wall(_without(settings, "wall_jump")))
    if movement.wall_jump.height:
        walls.append(_highest_wall(settings))
    return None if None in walls else max(wall or 0.0 for wall in walls)


def _highest_wall(settings: Archetype) -> float | None:
    movement = settings.movement
    touching = _MARK - settings.body.width / 2

    def climbs(height: float, run_up: float, speed: float) -> bool:
        wall = (_MARK, 0, _FAR, height)
        track, body = _on_track(settings, touching - run_up, speed, _FLOOR, wall)
        deque(_scaling(track, body), maxlen=0)
        return body.ground is not None and body.x > touching + _PRECISION / 4

    if movement.air_jumps * movement.time_to_apex * TICKS_PER_SECOND > _LONGEST_RUN / 4:
        return None
    # From its foot, or with a run-up, which a body with no grip in the air needs.
    run_up = min(movement.run_speed * movement.time_to_apex, touching / 2)
    run_ups = {0, run_up, min(run_up * (1 + movement.air_jumps), touching / 2)}
    starts = (0, 0), *((length, movement.run_speed) for length in run_ups)
    jumps = (1 + movement.air_jumps) * (movement.jump_height + 2 * movement.wall_jump.height)
    return _greatest(
        lambda height: any(climbs(height, *start) for start in starts),
        jumps + movement.step_height + 1,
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
    """The hits that it needs to kill, with its hardest blow in any one state or phase."""
    layers = [state.set for state in attacker.states.values()]
    layers += [phase.set for phase in attacker.phases.values()]
    guises = [attacker, *(attacker.changed(it) for it in layers if it.keys() & _ATTACK_KEYS)]
    attacks = [attack for guise in guises for attack in guise.named_attacks().values()]
    damage = max([attack.damage for attack in attacks if attack.kind != "summon"], default=0)
    return math.ceil(victim.health / damage) if damage else None
