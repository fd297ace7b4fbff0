"""A Gymnasium environment over any level. The agent is the player, or any enemy.

`python gymnasium_env.py [LEVEL [ID]]` plays an episode at random. It needs `pip install gymnasium`.
"""

import math
import sys
from typing import Any

import gymnasium
import numpy as np

from platformer import Buttons, World

WAYS = Buttons.NONE, Buttons.LEFT, Buttons.RIGHT, Buttons.UP, Buttons.DOWN
ACTIONS = [way | move for move in (Buttons.NONE, Buttons.JUMP, Buttons.ATTACK) for way in WAYS]
TICKS_A_STEP, MOST_TICKS = 4, 60 * 60
RAYS, FURTHEST = 8, 10  # how many, and their length in tiles


class PlatformerEnv(gymnasium.Env[np.ndarray, int]):
    """The player wants the goal, and an enemy wants to kill the player, who stands still."""

    def __init__(self, level: str = "meadow", agent: str = "player") -> None:
        self.world = world = World.from_level(level, tile_size=1)  # so that lengths are tiles
        self.me = {it.id: it for it in (world.player, *world.enemies)}[agent]
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(-1, 1, self.observe().shape, np.float32)

    def offset(self) -> tuple[float, float]:
        """From the agent to what it wants. With no goal, the player wants the far side."""
        world, (x, y) = self.world, self.me.position
        goal = (world.goals or [(world.area[2], y)])[0]
        wanted = goal if self.me is world.player else world.player.position
        return wanted[0] - x, wanted[1] - y

    def observe(self) -> np.ndarray:
        me, (x, y), rays = self.me, self.me.center, []
        for angle in (math.tau * n / RAYS for n in range(RAYS)):
            end = x + FURTHEST * math.cos(angle), y + FURTHEST * math.sin(angle)
            rays.append(math.dist((x, y), self.world.raycast((x, y), end, floors=True) or end))
        lengths = np.array([*rays, *self.offset(), *me.velocity]) / FURTHEST
        body = me.facing, me.grounded, me.health / me.max_health, me.attack_progress
        return np.clip([*me.senses, *body, *lengths], -1, 1).astype(np.float32)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        super().reset(seed=seed)
        self.world.reset(seed=int(self.np_random.integers(2**31)))
        return self.observe(), {}

    def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict]:
        world, me, before = self.world, self.me, math.hypot(*self.offset())
        buttons = {me.id: ACTIONS[action]}
        events = [it for _ in range(TICKS_A_STEP) for it in world.step(others=buttons)]
        hits = [it for it in events if it.type == "hit"]
        harm = sum(it.damage * ((it.by == me.id) - (it.actor == me.id)) for it in hits)
        has_won = world.won if me is world.player else not world.player.health
        reward = before - math.hypot(*self.offset()) + harm + 10 * has_won - 10 * (not me.health)
        return self.observe(), reward, has_won or not me.health, world.tick >= MOST_TICKS, {}


if __name__ == "__main__":
    env, total, is_over = PlatformerEnv(*sys.argv[1:3]), 0.0, False
    env.reset(seed=0)
    while not is_over:
        _, reward, has_ended, is_out_of_time, _ = env.step(env.action_space.sample())
        total, is_over = total + reward, has_ended or is_out_of_time
    print(f"{env.me.id} earned {total:.1f} in {env.world.tick} ticks")
