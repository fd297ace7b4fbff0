"""The controller and a line of sight beside arcade's, and what a change of terrain costs."""

import random

import arcade

from platformer.character.body import Body
from platformer.character.controller import Controller
from platformer.world.ground.building import build_terrain
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Breakable
from tests.benchmarks import yardstick as bench
from tests.benchmarks.tables import table, times
from tests.helpers import AWARE, archetype, level


def sight_costs(rows):
    rng, width = random.Random(0), len(rows[0])
    terrain, walls = build_terrain(level("\n".join(rows), start=(2, 2))), bench.wall_sprites(rows)
    lines = []
    for _ in range(400):
        x = rng.uniform(12, width - 12)
        lines.append((x, rng.uniform(3, 7), x + rng.uniform(-10, 10), rng.uniform(3, 7)))
    pixels = [[bench.PIXELS * part for part in line] for line in lines]
    own = bench.timed(lambda: [terrain.ray(*line) for line in lines * 50]) / 50
    theirs = bench.timed(lambda: [arcade.has_line_of_sight(p[:2], p[2:], walls) for p in pixels])
    return own / len(lines), theirs / len(lines)


def with_every_move(rows):
    moves = {
        "air_jumps": 1,
        "wall_jump": {"height": 2},
        "wall_slide_speed": 3,
        "dash": {"distance": 4},
    }
    settings = archetype(movement=moves)
    terrain = build_terrain(level("\n".join(rows), start=(2, 2)))
    controller = Controller(terrain, settings.body, settings.movement)
    bodies = [
        Body(2 + (len(rows[0]) - 4) * n / bench.CHARACTERS, 7.2) for n in range(bench.CHARACTERS)
    ]
    return lambda held: [controller.step(*pair, 0) for pair in zip(bodies, held, strict=True)]


def with_a_blinking_block(rows):
    """A planner chases past a block that goes or comes every ten ticks. Gives 600 ticks of that."""
    grid = "\n".join([rows[0][:30] + "e" + rows[0][31:], *rows[1:]])
    hunter = AWARE | {"navigation": {"kind": "planner"}, "attack": {"damage": 0}}
    crates = [Breakable(box=(x, 2, x + 1, 3)) for x in range(13, len(rows[0]), 20)]
    course = level(grid, start=(2, 2), enemy=hunter)
    world = Simulation(course.model_copy(update={"things": tuple(crates)}))
    terrain, obstacles = world.terrain, world.player.controller.obstacles
    for x in range(len(rows[0])):  # a cache that knows the whole level has the most to lose
        obstacles.around(x, 2)
    [crate] = [piece for piece in terrain.pieces_in((13.5, 2.5, 13.5, 2.5)) if piece.id]

    def play():
        for tick in range(600):
            if tick % 10 == 0:
                (terrain.remove if terrain.has(crate) else terrain.add)(crate)
            world.step()

    def change():
        for _ in range(300):
            for act in terrain.remove, terrain.add:
                act(crate)
                obstacles.around(13, 2)

    return play, change


def change_costs(rows):
    """The seconds of one change with a cache's recovery, and of a tick of play among changes."""
    runs = [[bench.timed(work) / 600 for work in with_a_blinking_block(rows)] for _ in range(5)]
    play, change = map(min, zip(*runs, strict=True))
    return change, play


def main():
    rows, large = bench.terrain_grid(5), bench.terrain_grid(50)
    engines = (
        bench.ours(rows),
        bench.ours(large),
        with_every_move(rows),
        bench.platformer_engine(rows),
        bench.pymunk_engine(rows),
    )
    own, own_large, agile, first, second = bench.costs(*engines, ticks=900)
    sight, their_sight = sight_costs(rows)
    (change, play), (large_change, large_play) = change_costs(rows), change_costs(large)
    table(
        ("", "Costs"),
        ("`arcade.PhysicsEnginePlatformer`, against this controller", times(first / own)),
        ("`arcade.PymunkPhysicsEngine` with its ground check, likewise", times(second / own)),
        ("A body with every move, against one with none", times(agile / own)),
        ("`arcade.has_line_of_sight`, against a ray", times(their_sight / sight)),
        ("A block that comes or goes", f"{change / first:.2f} P"),
        ("A step of a body, on a level ten times the size", times(own_large / own)),
        ("Such a block, likewise", times(large_change / change)),
        ("A planner's tick among such blocks, likewise", times(large_play / play)),
    )


if __name__ == "__main__":
    main()
