"""Levels as nobody would draw them on purpose: overlaps, loose slopes, spiked roofs and pistons."""

import random

from platformer.world.level import Platform, Polygon
from tests.courses.generator import Builder, mirrored

FAMILIES = ("rubble", "scree", "jaws", "pistons")


def round_body(rng):
    """Round numbers, which land exactly on corners and edges as random ones never do."""
    return {
        "body": {"width": rng.choice([0.5, 0.75, 1, 1.5]), "height": rng.choice([0.5, 1, 1.5, 2])},
        "movement": {
            "run_speed": rng.choice([4, 6, 7.5, 9]),
            "acceleration": rng.choice([30, 60, 120]),
            "jump_height": rng.choice([2.5, 3, 4]),
            "time_to_apex": 0.4,
            "fall_gravity": 1,
        },
    }


class UntidyBuilder(Builder):
    def quarters(self, low, high):
        return self.rng.randint(int(low * 4), int(high * 4)) / 4

    def rubble(self):
        """Overlapping heaps, with their corners on quarter tiles."""
        for _ in range(self.rng.randint(2, 4)):
            xs = sorted({self.quarters(self.x, self.x + 8) for _ in range(5)} | {self.x + 8.25})
            base = self.y + self.rng.choice([0, 0, -0.5, 1])
            ridge = [(x, base + self.quarters(0.25, 3)) for x in [xs[0] - 0.25, *xs]]
            self.polygons.append(Polygon(points=[(ridge[0][0], base), *ridge, (xs[-1], base)]))
        self.floor(10)

    def scree(self):
        for _ in range(self.rng.randint(4, 9)):
            at = self.x + self.rng.randrange(8), self.y + self.rng.choice([0, 0, 0, 1, 1, 2, 3])
            self.cells[at] = self.rng.choice("//\\\\#=")
        self.floor(9)

    def jaws(self):
        """A gap under spikes."""
        wide = max(1, int(self.leap(0, self.runway) * self.rng.uniform(0.4, 0.8)))
        roof = self.y + self.room[1] + self.rng.randint(1, 2)
        self.fill(self.x - 1, roof, self.x + wide + 1, roof + 1, self.rng.choice("^v"))
        self.fill(self.x - 1, roof + 1, self.x + wide + 1, roof + 2)
        self.x += wide
        self.floor(7)

    def pistons(self):
        rng, x, y = self.rng, self.x + 1.5, self.y
        size, speed = (rng.choice([1, 2]), rng.choice([1.5, 2.5])), rng.choice([1, 2, 4, 8])
        low = y + size[1] / 2
        if rng.random() < 0.5:
            path = (x + 2, low + rng.choice([2, 3, 5])), (x + 2, low - rng.choice([0, 0.75]))
        else:  # a block that slides up to a wall
            path, speed = ((x, low), (x + 7 - size[0] / 2, low)), min(speed, 3)
            self.fill(self.x + 9, y, self.x + 10, y + 2)
        self.platforms.append(Platform(size=size, path=path, speed=speed))
        self.floor(12)


def untidy_course(family, number, kind="planner", body=None):
    """The family `jumbles` lays pieces of all the others on top of each other."""
    rng = random.Random(f"{family}-{number}")
    builder = UntidyBuilder(rng, body or round_body(rng), y=2, enemy_at=(2.5, 2))
    builder.floor(7)
    for n in range(4 if family == "jumbles" else rng.randint(2, 3)):
        if family == "jumbles" and n:
            builder.x -= rng.randint(0, 6)
        getattr(builder, rng.choice(FAMILIES) if family == "jumbles" else family)()
    builder.floor(6)
    level = builder.level(f"{family}-{number}", kind)
    return mirrored(level) if rng.random() < 0.5 else level
