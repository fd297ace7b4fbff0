"""A blind search over button presses, which shares nothing with the navigators but the controller.

It decides whether a course that a navigator failed could have been finished.
"""

import heapq
from itertools import product

from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT
from platformer.character.outcomes import HARMED
from platformer.world.simulation import Simulation
from tests.helpers import archetype


def is_solvable(level):
    """By a body a little slower, lower and wider, stopping after every move. Fixed terrain only."""
    enemy = level.enemies[0]
    size, movement = enemy.settings.body, enemy.settings.movement
    handicap = {
        "body": {"width": size.width + 0.1},
        "movement": {
            "run_speed": movement.run_speed * 0.9,
            "jump_height": movement.jump_height - 0.15,
        },
    }
    weaker = enemy.model_copy(update={"settings": archetype(enemy.settings.model_dump(), handicap)})
    actor = Simulation(level.model_copy(update={"enemies": (weaker,)})).enemies[0]
    goal_x, goal_y = level.player.at
    queue, seen = [(0, 0, actor.body)], set()
    while queue:
        body = heapq.heappop(queue)[2]
        if abs(body.x - goal_x) < size.width / 2 + 0.5 and abs(body.y - goal_y) < 0.3:
            return True
        for script in _scripts(actor.controller):
            end = _play(actor.controller, body.copy(), script)
            if end and (spot := (round(end.x * 1.5), round(end.y * 2))) not in seen:
                seen.add(spot)
                heapq.heappush(queue, (abs(end.x - goal_x) + abs(end.y - goal_y), len(seen), end))
    return False


def _scripts(controller):
    full = round(controller.movement.time_to_apex * 60) + 1
    run_up = round(controller.run_speed / controller.grip)
    for way, back in (LEFT, RIGHT), (RIGHT, LEFT):
        for steps in 5, 10, 20, 45:
            yield [way] * steps
        yield [way] * 12 + [back] * 20
        for run, hold, steer in product(
            (0, run_up), (4, full), (full // 2, full, 2 * full, 4 * full)
        ):
            yield [way] * run + [(n < hold) * JUMP | (n < steer) * way for n in range(4 * full)]
        yield [JUMP] * (full // 2) + [JUMP | way] * full
        yield [JUMP | back] * (full // 3) + [JUMP | way] * full
    yield [JUMP] * full


def _play(controller, body, script):
    """Where it comes to rest, or None. The script ends at the first landing."""
    flown = False
    for n in range(400):
        flown = flown or body.ground is None
        if flown and body.ground is not None:
            script = ()
        if n >= len(script) and body.ground is not None and not body.vx:
            return body
        if controller.step(body, script[n] if n < len(script) else NONE, 0) & HARMED:
            return None
    return None
