"""Generated levels, each with something near its end that may or may not be a fault.

Sizes are drawn from both sides of what the body can just do, so the blind solver has to decide.
"""

import math
import random
from typing import NamedTuple

from platformer.world.archetype import Spawn
from platformer.world.level import Level
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import Item
from platformer.world.things.posts import Checkpoint, GoalPost
from tests.courses.errands import Locksmith
from tests.courses.generator import random_body
from tests.courses.stunts import StuntBuilder, body_with_moves
from tests.courses.untidy import UntidyBuilder, round_body
from tests.helpers import archetype

PLANTS = (
    "chasm",
    "cliff_face",
    "high_coin",
    "well",
    "flag_in_well",
    "timed_door",
    "lock",
    "scatter",
)


class Question(NamedTuple):
    """It is a fault of this kind if the solver finds no way from `start` to `aim`."""

    kind: str
    start: tuple
    aim: tuple  # a box
    within: tuple = (-math.inf, -math.inf, math.inf, math.inf)  # the box in which the answer lies
    seconds: float = math.inf  # that it has
    shut: bool = False  # the level's doors


class Planted(NamedTuple):
    level: Level
    question: Question


class Planter(Locksmith, StuntBuilder, UntidyBuilder):
    def about(self, size):
        return size * self.rng.uniform(0.7, 1.6)

    @property
    def highest(self):
        return self.movement["jump_height"] * (1 + self.movement.get("air_jumps", 0))

    @property
    def furthest(self):
        dash = self.movement.get("dash", {}).get("distance", 0)
        return self.leap(0, 99) * 1.3 * (1 + 0.8 * self.movement.get("air_jumps", 0)) + dash

    def beyond(self, kind, start, left, **more):
        """Ends the level, and asks for a way to its goal."""
        self.player_at = self.landing(3)
        within = left, start[1] - self.highest, math.inf, math.inf
        return Question(kind, start, GoalPost(at=self.player_at).bounds(), within, **more)

    def under(self, thing, question):
        """Asks instead for a way to a thing. Only a wall to kick off needs a wide search."""
        x, aside = question.start[0], 12 if "wall_jump" in self.movement else 1.5
        return question._replace(aim=thing.bounds(), within=(x - aside, 0, x + aside, math.inf))

    def chasm(self, start, left):
        width = round(self.about(self.furthest))
        if self.rng.random() < 0.3:
            self.fill(self.x, self.y, self.x + width - 2, self.y + 1, "^")
            self.floor(width - 2)
        else:
            self.x += width
        return self.beyond("goal", start, left)

    def cliff_face(self, start, left):
        self.y += round(self.about(self.highest))
        return self.beyond("goal", start, left)

    def high_coin(self, start, left):
        coin = Item(at=(start[0], round(self.y + self.height + self.about(self.highest), 1)))
        self.things.append(coin)
        return self.under(coin, self.beyond("item", start, left))

    def well(self, start, left, kind="trap"):
        """Its lips are long enough to run off, and it is narrow enough to jump."""
        depth, width = min(round(self.about(self.highest)), self.y - 1), self.room[0] + 1
        self.y -= depth
        bottom = self.x + width / 2, self.y
        self.floor(width)
        self.y += depth
        return self.beyond(kind, bottom, left)

    def flag_in_well(self, start, left):
        question = self.well(start, left, "checkpoint")
        self.things.append(Checkpoint(at=question.start))
        return question

    def timed_door(self, start, left):
        self.landing(self.rng.randint(2, 10))
        box = self.doorway()
        time = round(self.about((box[0] - start[0]) / self.movement["run_speed"]) / 1.3, 2)
        self.things += [Switch(at=start, opens=["door"], time=time), Door(id="door", box=box)]
        edge = start[0] + 0.5 + self.width / 2, start[1]
        return self.beyond("goal", edge, left, seconds=time)._replace(aim=box)

    def lock(self, start, left):
        """The key or the switch hangs in the air, or lies behind its own door."""
        box, rng = self.doorway(), self.rng
        at = start[0], round(start[1] + self.height + self.about(self.highest) - 1, 1)
        at = (self.x - 1, self.y) if rng.random() < 0.2 else at
        key = "key" * (rng.random() < 0.5)
        opener = Item(at=at, item=key) if key else Switch(at=at, opens=["door"])
        self.things += [opener, Door(id="door", key=key, box=box)]
        return self.under(opener, self.beyond("goal", start, left, shut=True))

    def scatter(self, start, left):
        """Rock at random, in place of the whole level."""
        self.polygons, self.platforms = [], []
        self.cave(22, 12)
        return Question("goal", self.enemy_at, GoalPost(at=self.player_at).bounds())


def planted(number):
    rng, plant = random.Random(f"planted-{number}"), PLANTS[number % len(PLANTS)]
    style = rng.choice(["plain", "plain", "untidy", "stunts"])
    body = {"plain": random_body, "untidy": round_body, "stunts": body_with_moves}[style](rng)
    builder = Planter(rng, body, y=16, enemy_at=(2.5, 16))
    builder.floor(7 + builder.brake)
    pieces = {
        "plain": ["gap", "wall", "slope", "mover"],
        "untidy": ["rubble", "scree", "jaws", "pistons"],
        "stunts": ["ladder", "spring", "gap", "wall"],
    }
    for _ in range(rng.randint(1, 2)):
        getattr(builder, rng.choice(pieces[style]))()
        builder.landing()
    start = builder.landing(4 + builder.brake)
    question = getattr(builder, plant)(start, start[0] - 0.5)
    course = builder.level(f"{plant}-{number}", "planner")
    player = Spawn(id="player", at=builder.enemy_at, settings=archetype(body))
    things = (*course.things, GoalPost(at=builder.player_at))
    return Planted(
        course.model_copy(update={"player": player, "enemies": (), "things": things}), question
    )
