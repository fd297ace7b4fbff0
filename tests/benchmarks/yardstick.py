"""The same level and characters in our controller and in arcade's two engines.

P, the unit of the other benchmarks, is one update of one `PhysicsEnginePlatformer`.
"""

import gc
import itertools
import random
import time

import arcade

from platformer.character.body import Body
from platformer.character.buttons import JUMP, LEFT, RIGHT
from platformer.character.controller import Controller
from platformer.world.archetype import Archetype
from platformer.world.ground.building import build_terrain
from tests.helpers import level

PIXELS = 32  # to a tile
CHARACTERS = 100
SETTINGS = Archetype()
STRETCH = """
    ....................
    ...........####.....
    ....................
    ...###..............
    ................#...
    ........##......#...
    ######..############
    ####################
"""


def terrain_grid(stretches):
    """Steps, ditches, fences and ledges: only square tiles, which all three engines take."""
    rows = [row.strip() * stretches for row in STRETCH.strip().splitlines()]
    return ["#" + row[1:-1] + "#" for row in rows]


def timed(work):
    """CPU seconds, so that other processes count as little as they can."""
    began = time.process_time()
    work()
    return time.process_time() - began


def _starts(rows):
    return [(2 + (len(rows[0]) - 4) * n / CHARACTERS, 7.2) for n in range(CHARACTERS)]


def _scripts(ticks):
    """For each tick, each character's buttons. They run to and fro, and jump every second."""
    rng, scripts = random.Random(0), []
    for _ in range(CHARACTERS):
        turn, phase = rng.randint(60, 180), rng.randrange(360)
        ticks_in = range(phase, phase + ticks)
        scripts.append([(LEFT, RIGHT)[t // turn % 2] | (t % 60 < 20) * JUMP for t in ticks_in])
    return list(zip(*scripts, strict=True))


def _sprite(x, y, width, height):
    size = round(width * PIXELS), round(height * PIXELS)
    return arcade.SpriteSolidColor(*size, x * PIXELS, (y + height / 2) * PIXELS)


def wall_sprites(rows):
    walls = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    for y, row in enumerate(reversed(rows)):
        walls.extend([_sprite(x + 0.5, y, 1, 1) for x, symbol in enumerate(row) if symbol == "#"])
    return walls


def _character_sprites(rows):
    return [_sprite(x, y, SETTINGS.body.width, SETTINGS.body.height) for x, y in _starts(rows)]


def ours(rows):
    terrain = build_terrain(level("\n".join(rows), start=(2, 2)))
    controller = Controller(terrain, SETTINGS.body, SETTINGS.movement)
    bodies = [Body(x, y) for x, y in _starts(rows)]

    def tick(held):
        for body, buttons in zip(bodies, held, strict=True):
            controller.step(body, buttons, 0)

    return tick


def platformer_engine(rows):
    walls, sprites = wall_sprites(rows), _character_sprites(rows)
    gravity, jump, run = 41.25 * PIXELS / 3600, 16.5 * PIXELS / 60, 8 * PIXELS / 60
    engines = [
        arcade.PhysicsEnginePlatformer(s, walls=walls, gravity_constant=gravity) for s in sprites
    ]
    jumping = [False] * CHARACTERS

    def tick(held):
        for n, (engine, buttons) in enumerate(zip(engines, held, strict=True)):
            engine.player_sprite.change_x = run if buttons & RIGHT else -run
            if buttons & JUMP and not jumping[n] and engine.can_jump():
                engine.jump(jump)
            jumping[n] = buttons & JUMP
            engine.update()

    return tick


def pymunk_engine(rows):
    engine = arcade.PymunkPhysicsEngine(gravity=(0, -41.25 * PIXELS))
    engine.add_sprite_list(wall_sprites(rows), body_type=engine.STATIC, collision_type="wall")
    sprites = _character_sprites(rows)
    for sprite in sprites:
        engine.add_sprite(
            sprite,
            friction=0,
            moment_of_inertia=engine.MOMENT_INF,
            max_horizontal_velocity=8 * PIXELS,
        )
        shape = engine.get_physics_object(sprite).shape
        shape.filter = shape.filter._replace(group=1)  # characters pass through each other
    jumping = [False] * CHARACTERS

    def tick(held):
        for n, (sprite, buttons) in enumerate(zip(sprites, held, strict=True)):
            grounded = engine.is_on_ground(sprite)
            push = (60 if grounded else 40) * PIXELS
            engine.apply_force(sprite, (push if buttons & RIGHT else -push, 0))
            if buttons & JUMP and not jumping[n] and grounded:
                engine.apply_impulse(sprite, (0, 16.5 * PIXELS))
            jumping[n] = buttons & JUMP
        engine.step()

    return tick


def costs(*engines, ticks=300):
    """Seconds for one character and one tick. The engines take turns, half a second at a time."""
    scripts, totals = _scripts(60 + ticks), [0.0] * len(engines)
    gc.collect()
    for first in range(0, len(scripts), 30):
        for n, tick in enumerate(engines):
            seconds = timed(
                lambda tick=tick, at=first: [tick(held) for held in scripts[at : at + 30]]
            )
            totals[n] += seconds * (first >= 60)  # the first second is for landing
    return [total / ticks / CHARACTERS for total in totals]


def yardstick():
    """P, in seconds."""
    return costs(platformer_engine(terrain_grid(5)), ticks=90)[0]


def running_yardstick():
    """A function that gives P over the next few ticks, for taking turns with other work."""
    tick, scripts = platformer_engine(terrain_grid(5)), itertools.cycle(_scripts(360))

    def measure(ticks):
        return timed(lambda: [tick(next(scripts)) for _ in range(ticks)]) / ticks / CHARACTERS

    measure(60)  # for landing
    return measure
