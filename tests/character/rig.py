"""A body and a controller in some terrain, which can be built facing either way."""

from typing import NamedTuple

from platformer.character.body import CRUSHED, Body
from platformer.character.buttons import LEFT, RIGHT
from platformer.character.controller import Controller
from platformer.physics.geometry import corners
from platformer.world.archetype import Spawn
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level, Platform, Polygon
from tests.helpers import archetype, buttons

WIDTH = 400


class State(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    grounded: bool
    happened: int
    mode: str


def box(left, bottom, right, top, kind="solid"):
    return {"points": corners((left, bottom, right, top)), "kind": kind}


def polygon(*points, kind="solid"):
    return {"points": points, "kind": kind}


def platform(size, *path, **more):
    return {"size": size, "path": path, **more}


FLOOR = box(0, 0, WIDTH, 1)


class Rig:
    """With `way` -1 everything is mirrored, and what is reported is mirrored back."""

    def __init__(self, shapes, at, way=1, size=(0.75, 1.5), **movement):
        self.way, self.tick = way, 0
        flip = lambda points: tuple((self._x(x), y) for x, y in points)  # noqa: E731
        level = Level(
            width=WIDTH,
            height=60,
            polygons=[
                Polygon(**s | {"points": flip(s["points"])}) for s in shapes if "points" in s
            ],
            platforms=[
                Platform(**s | {"path": flip(s["path"]), "spin": s.get("spin", 0) * way})
                for s in shapes
                if "path" in s
            ],
            player=Spawn(id="player", at=at),
        )
        settings = archetype(body={"width": size[0], "height": size[1]}, movement=movement)
        self.terrain = build_terrain(level)
        self.controller = Controller(self.terrain, settings.body, settings.movement)
        self.body = Body(self._x(at[0]), at[1], way)
        self.moved = self.controller.place(self.body, 0)

    def _x(self, x):
        return x if self.way > 0 else WIDTH - x

    def step(self, held):
        if self.way < 0:
            held = held & ~(LEFT | RIGHT) | bool(held & LEFT) * RIGHT | bool(held & RIGHT) * LEFT
        self.tick += 1
        body = self.body
        happened = self.controller.step(body, held, self.tick)
        grounded = body.ground is not None
        x, vx = self._x(body.x), body.vx * self.way
        return State(x, body.y, vx, body.vy, grounded, happened, body.mode)

    def run(self, script):
        """The state after each tick, as far as a crush."""
        states = []
        for held in buttons(script) if isinstance(script, str) else script:
            states.append(self.step(held))
            if states[-1].happened & CRUSHED:
                break
        return states

    def try_next(self, held):
        """What the next tick would do."""
        body = self.body
        self.body = body.copy()
        state = self.step(held)
        self.body, self.tick = body, self.tick - 1
        return state
