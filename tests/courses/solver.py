"""A blind search over button presses, which shares nothing with the navigators but the controller.

It decides whether a course that a navigator failed could have been finished, and sets its par.
"""

import heapq
from collections import deque
from itertools import count

from platformer.character.body import HARMED
from platformer.character.buttons import DASH, DOWN, JUMP, LEFT, NONE, RIGHT, UP
from platformer.world.simulation import Simulation
from tests.helpers import archetype

HOLD = 5  # ticks
MOST_STEPS = 400_000
HASTE = 3


def is_solvable(level, most_steps=MOST_STEPS):
    """By a body a little slower, lower and wider, with a shorter dash.

    By the body itself too, since a wider one can run over a hole that it would fall into.
    """
    enemy = level.enemies[0]
    size, movement = enemy.settings.body, enemy.settings.movement
    handicap = {
        "body": {"width": size.width + 0.05},
        "movement": {
            "run_speed": movement.run_speed * 0.9,
            "jump_height": movement.jump_height * 0.95,
            "dash": {"distance": movement.dash.distance * 0.9},
            "wall_jump": {"height": movement.wall_jump.height * 0.95},
        },
    }
    weaker = enemy.model_copy(update={"settings": archetype(enemy.settings.model_dump(), handicap)})
    harder = level.model_copy(update={"enemies": (weaker,)})
    return solve(harder, most_steps) is not None and solve(level, 10 * most_steps) is not None


def solve(level, most_steps=MOST_STEPS):
    """The seconds in which the first way found brings the enemy to the player, or None."""
    actor = Simulation(level).enemies[0]
    controller, (goal_x, goal_y) = actor.controller, level.player.at
    distances, order = _flood(level), count(1)
    queue, seen, steps = [(0, 0, 0, actor.body)], set(), 0
    while queue and steps < most_steps:
        _, _, tick, before = heapq.heappop(queue)
        for buttons in _choices(controller, before):
            body, now = _hold(controller, before, buttons, tick)
            steps += now - tick
            if body is None:
                continue
            near = abs(body.x - goal_x) < controller.width / 2 + 1 and abs(body.y - goal_y) < 0.3
            if near and body.ground is not None:
                return now / 60
            key = _key(body), now // 15 if level.platforms else 0
            if key not in seen:
                seen.add(key)
                tile = int(body.x), min(int(body.y + 0.1), int(level.height) - 1)
                rank = now / 60 + HASTE * distances.get(tile, 999) / controller.run_speed
                heapq.heappush(queue, (rank, next(order), now, body))
    return None


def _hold(controller, before, buttons, tick):
    """The body and the tick once the buttons have made a difference. No body, if it is harmed."""
    body = before.copy()
    for held in range(1, 6 * HOLD + 1):
        if controller.step(body, buttons, tick + held) & HARMED:
            return None, tick + held
        if held % HOLD == 0 and (not buttons or _key(body) != _key(before)):
            break
    return body, tick + held


def _key(body):
    place = round(body.x / 0.3), round(body.y / 0.3), round(body.vx / 3), round(body.vy / 5)
    return *place, body.mode, body.jump_held, body.air_jumps_used, body.dash_used


def _choices(controller, body):
    ways = [LEFT, RIGHT, NONE]
    can_jump = body.mode != "air" or body.coyote or body.wall_grace
    if body.vy > 0 if body.jump_held else can_jump or body.air_jumps_used < controller.air_jumps:
        ways += [way | JUMP for way in ways]
    if controller.dash_speed and not (body.dash_used or body.dash_cooldown):
        ways += [LEFT | DASH, RIGHT | DASH]
    if controller.obstacles.ladder_at(body.x, body.y):
        ways += [UP, DOWN]
    elif body.ground is not None and body.ground.obstacle.one_way:
        ways.append(DOWN)
    return ways


def _flood(level):
    """How many open cells each is from the player's."""
    rows = level.tiles[::-1]
    start = int(level.player.at[0]), int(level.player.at[1])
    distances, queue = {start: 0}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for i, j in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            is_open = 0 <= j < len(rows) and 0 <= i < len(rows[j]) and rows[j][i] not in "#S"
            if is_open and (i, j) not in distances:
                distances[i, j] = distances[here] + 1
                queue.append((i, j))
    return distances
