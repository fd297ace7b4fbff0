"""A large cave with a crowd of planners in it."""

import random

from platformer.world.archetype import Spawn
from tests.courses.generator import Builder
from tests.helpers import merged

RUNNER = {
    "body": {"width": 0.75, "height": 1.5},
    "movement": {"run_speed": 8, "acceleration": 60, "jump_height": 3.3, "time_to_apex": 0.4},
}
RUNNER["movement"]["fall_gravity"] = 1
EVERY_MOVE = {"air_jumps": 1, "wall_jump": {"height": 2.6}, "dash": {"distance": 5}}


def cave(seed, planners, reachable=True, moves=False):
    """Scattered rock, one-ways and spikes, with the player at one end and planners all over."""
    rng = random.Random(seed)
    builder = Builder(rng, merged(RUNNER, {"movement": EVERY_MOVE if moves else {}}))
    builder.cave(200, 30)
    for x, y in rng.sample(builder.perches(), 30 if moves else 0):
        symbol = rng.choice("HHS")
        builder.fill(x, y - (symbol == "S"), x + 1, y + 6 * (symbol == "H"), symbol)
    builder.fill(0, 0, 200, 1)
    builder.fill(190, 1, 200, 30, ".")
    builder.fill(198, 1, 200, 1 if reachable else 29)
    builder.cells = {at: symbol for at, symbol in builder.cells.items() if symbol != "."}
    builder.player_at = 199, 1 if reachable else 29
    if moves and not reachable:  # no wall would stop them, so the player is shut in
        builder.fill(197, 28, 200, 32)
        builder.cells = {
            (x, y): it for (x, y), it in builder.cells.items() if x < 198 or y not in (29, 30)
        }
    course = builder.level("cave", "planner")
    places = rng.sample(builder.perches(), planners)
    settings = course.enemies[0].settings
    enemies = [
        Spawn(id=f"e{n}", at=(x + 0.5, y), settings=settings) for n, (x, y) in enumerate(places)
    ]
    return course.model_copy(update={"enemies": tuple(enemies)})
