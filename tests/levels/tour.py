"""A walk round a level with no enemies, to find coins out of reach and floors with no way on."""

import math
import re
from typing import NamedTuple

from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT
from platformer.character.outcomes import HARMED
from platformer.physics.geometry import overlap
from platformer.units import ticks
from platformer.world.commands import Teleport
from platformer.world.simulation import Simulation
from platformer.world.things.thing import cell_box
from tests.levels.pilot import Pilot

LEAP_RANGE = 6  # tiles; a coin further off is not worth trying a jump for
LEAP_EVERY = 6  # ticks


def emptied(level):
    """With nobody in it, no end, and its doors open, but for those that are floors."""
    kept = [it for it in level.things if it.kind not in ("goal", "switch")]
    changes = {
        "enemies": (),
        "things": [it for it in kept if it.kind != "door" or _is_flat(it.box)],
    }
    return Simulation(level.model_copy(update=changes))


def _is_flat(box):
    return box[2] - box[0] > box[3] - box[1]


class Collector(Pilot):
    """Counts a coin that it touches, or that a jump from its path touches and survives."""

    def __init__(self, level):
        super().__init__(emptied(level))
        self.missing = set(level.coins)

    def collect(self):
        """Returns the coins that it could not get."""
        level = self.world.level
        along = 0 if level.width > level.height else 1
        for coin in sorted(level.coins, key=lambda coin: coin[along]):
            for floor in self._floors_near(coin):
                if self.alive and coin in self.missing:
                    self.go(floor, until=lambda coin=coin: self._has(coin))
                    self._leap()
        return self.missing

    def press(self, buttons):
        super().press(buttons)
        self.missing -= {(event.x, event.y) for event in self.world.events if event.type == "coin"}
        if self.world.tick % LEAP_EVERY == 0:
            self._leap()

    def _has(self, coin):
        return coin not in self.missing and not self.planner.committed

    def _distance_to(self, coin):
        return math.dist(coin, (self.player.body.x, self.player.body.y))

    def _floors_near(self, coin):
        """Under it, and then further and further to each side: it may hang over a ferry."""
        floors = [self.floor_under(coin[0] + dx, coin[1]) for dx in (0, -2, 2, -5, 5, -12, 12)]
        return filter(None, floors)

    def _leap(self):
        near = [coin for coin in self.missing if self._distance_to(coin) < LEAP_RANGE]
        if not near or self.player.body.ground is None:
            return
        controller, now = self.player.controller, self.world.tick
        for way in (NONE, LEFT, RIGHT):
            ghost, touched = self.player.body.copy(), set()
            for tick in range(now + 1, now + ticks(2)):
                if controller.step(ghost, way | JUMP, tick) & HARMED:
                    break
                touched |= {coin for coin in near if overlap(controller.box(ghost), cell_box(coin))}
                if ghost.ground is not None:
                    self.missing -= touched
                    break


class Floor(NamedTuple):
    left: int
    right: int
    y: int

    @property
    def middle(self):
        return (self.left + self.right) / 2, self.y

    def holds(self, x, y):
        return self.left <= x <= self.right and math.isclose(y, self.y)


def floors(level):
    """Each level stretch of the grid that has room to stand on."""
    rows = level.tiles[::-1]
    for y in range(1, len(rows) - 1):
        cells = zip(rows[y - 1], rows[y], rows[y + 1], strict=True)
        standing = [under in "#=" and feet == "." and head in ".=" for under, feet, head in cells]
        for stretch in re.finditer(b"\1+", bytes(standing)):
            yield Floor(stretch.start(), stretch.end(), y)


def dead_ends(level):
    """The floors from which the planner finds no way to the goal."""
    goal = level.goals[0]
    world = emptied(level)
    pilot, good, dead = Pilot(world), [], []

    def on_good_floor():
        body = world.player.body
        return body.ground is not None and any(floor.holds(body.x, body.y) for floor in good)

    for floor in sorted(floors(level), key=lambda floor: math.dist(floor.middle, goal)):
        world.things.respawn()
        world.step(NONE, [Teleport(to=floor.middle)])
        (good if pilot.go(goal, until=on_good_floor) else dead).append(floor)
    return dead
