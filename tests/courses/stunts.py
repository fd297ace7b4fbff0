"""Random bodies with random moves, and courses that call for them."""

import math
import random
from itertools import pairwise

from tests.courses.generator import Builder, mirrored, random_body

MOVES = ("air_jumps", "wall_jump", "dash")
NEEDS = {"doubles": ["air_jumps"], "shafts": ["wall_jump"], "dashes": ["dash"], "medleys": MOVES}
FAMILIES = ("doubles", "shafts", "dashes", "ladders", "springs", "medleys", "warrens", "mazes")


def body_with_moves(rng, needs=()):
    body = random_body(rng)
    moves = {
        "air_jumps": rng.choice([1, 1, 2]),
        "wall_jump": {"height": round(rng.uniform(2, 3.5), 2), "push": rng.randint(5, 10)},
        "dash": {"distance": rng.randint(3, 7), "time": rng.choice([0.1, 0.15, 0.25])},
    }
    body["movement"] |= {k: v for k, v in moves.items() if k in needs or rng.random() < 0.25}
    body["movement"]["climb_speed"] = rng.choice([2.5, 4, 4, 7])
    return body


def maze_body(rng):
    """It fits a passage one tile high, and can barely jump."""
    body = {"width": rng.choice([0.5, 0.75, 0.9]), "height": rng.choice([0.75, 0.9, 0.95])}
    movement = {
        "run_speed": rng.choice([3, 4.5, 6]),
        "acceleration": 60,
        "jump_height": rng.choice([0, 0.3, 0.6]),
        "time_to_apex": 0.2,
        "fall_gravity": 1,
        "climb_speed": rng.choice([3, 4, 6]),
    }
    return {"body": body, "movement": movement}


class StuntBuilder(Builder):
    def rest(self):
        self.floor(self.rng.randint(4, 7) + self.room[0] + self.brake)

    def stretch(self, jumps, dashes):
        """A gap that takes so many air jumps and dashes."""
        m = self.movement
        more = jumps * 1.7 * m["run_speed"] * m["time_to_apex"] / math.sqrt(m["fall_gravity"])
        more += dashes * m.get("dash", {}).get("distance", 0)
        self.x += math.ceil(self.leap(0, self.runway) + more * self.rng.uniform(0.7, 0.95))
        self.rest()

    def double(self):
        if self.rng.random() < 0.5:
            self.stretch(self.movement["air_jumps"], 0)
        else:
            self.x += self.rng.choice([0, 0, 2])
            self.y += int(self.movement["jump_height"] * 1.7)
            self.rest()

    def shaft(self):
        rise, wide = self.rng.randint(8, 14), self.room[0] + self.rng.randint(1, 3)
        self.fill(self.x, self.y + self.room[1] + 1, self.x + 1, self.y + rise + 4)
        self.floor(wide + 1)
        self.y += rise
        self.rest()

    def dash(self):
        if self.rng.random() < 0.6:
            self.stretch(0, 1)
            return
        wide = int(self.movement["dash"]["distance"] * 0.85)  # under a roof too low to jump
        self.fill(self.x - 2, self.y + self.room[1], self.x + wide + 2, self.y + self.room[1] + 12)
        self.x += wide
        self.rest()

    def ladder(self):
        rng, rise, wide = self.rng, self.rng.randint(7, 11), self.room[0] // 2
        match rng.randrange(3):
            case 0:  # by a wall
                self.fill(self.x, self.y, self.x + 1, self.y + rise, "H")
                self.floor(1 + wide)
            case 1:  # through a hatch
                self.fill(self.x - 3, self.y + rise - 1, self.x, self.y + rise)
                self.fill(self.x + wide, self.y, self.x + wide + 1, self.y + rise, "H")
                self.floor(2 * wide + 4)
                self.fill(self.x - 3, self.y + rise - 1, self.x, self.y + rise)
            case _:  # over a pit
                for _ in range(rng.randint(1, 2)):
                    self.x += rng.randint(1, max(1, int(self.leap(0, 2) * 0.4)))
                    self.fill(self.x, self.y + 1, self.x + 1, self.y + rise, "H")
                    self.x += 1
                self.x += 1 + wide
        self.y += rise
        self.rest()

    def spring(self):
        rng = self.rng
        if rng.random() < 0.5:
            self.floor(1)
            self.cells[self.x - 1, self.y - 1] = "S"
            self.floor(rng.randint(1, 3) + self.room[0])
            self.y += rng.randint(5, 7)
        else:
            for _ in range(rng.randint(1, 3)):
                self.x += int(self.leap(0, self.runway) * rng.uniform(0.5, 0.8))
                self.floor(1)
                self.cells[self.x - 1, self.y - 1], self.runway = "S", 99
            self.x += int(self.leap(0, 99) * 0.8)
        self.rest()

    def medley(self):
        both = lambda: self.stretch(1, 1)  # noqa: E731
        self.rng.choice([self.double, self.shaft, self.dash, self.ladder, self.spring, both])()

    def warren(self, width=50, height=22):
        """Sparse rock, ladders and springs over a pit. There may be no way through."""
        rng = self.rng
        self.cells.clear()
        for _ in range(width * height // 55):
            x, y = rng.randrange(width - 7), rng.randrange(height - 4)
            wide, high = rng.choice(
                [(rng.randint(3, 7), rng.randint(1, 2)), (2, rng.randint(3, 8))]
            )
            self.fill(x, y, x + wide, y + high)
        self.x = width
        for x, y in rng.sample(self.perches(), 8):
            symbol = rng.choice("^SHH")
            bottom, top = {"^": (y, y + 1), "S": (y - 1, y), "H": (y, y + 7)}[symbol]
            self.fill(x, bottom, x + 1, top, symbol)
        perches = self.perches()
        (x0, y0), (x1, y1) = rng.choice(perches[:12]), rng.choice(perches[-12:])
        self.enemy_at, self.player_at = (x0 + 0.5, y0), (x1 + 0.5, y1)

    def maze(self, width=28):
        """One screen of one-tile passages, joined by ladders and holes."""
        rng, self.player = self.rng, {"body": self.body["body"]}
        self.cells.clear()
        storeys = [1]
        while storeys[-1] < 15:
            storeys.append(storeys[-1] + rng.choice([2, 2, 3, 4]))
        self.fill(0, 0, width, storeys[-1] + 2)
        for y in storeys:
            self.fill(1, y, width - 1, y + 1, ".")
            for x in rng.sample(range(3, width - 3), rng.randint(1, 2)):
                self.cells[x, y] = "#"
        for below, above in pairwise(storeys):
            for x in rng.sample(range(1, width - 1), 5):
                top = above + rng.choice([0, 0, 1])
                self.fill(x, below, x + 1, top, rng.choice("HHHH."))
        self.cells = {at: symbol for at, symbol in self.cells.items() if symbol != "."}
        self.x = width
        floors = [(x, y + 1) for (x, y), symbol in sorted(self.cells.items()) if symbol == "#"]
        free = [at for at in floors if at not in self.cells and at[1] in storeys]
        ends = [rng.choice([(x + 0.5, y) for x, y in free if y == it]) for it in (1, storeys[-1])]
        rng.shuffle(ends)
        self.enemy_at, self.player_at = ends


def stunt_course(family, number, kind="planner", body=None):
    rng = random.Random(f"{family}-{number}")
    made = maze_body(rng) if family == "mazes" else body_with_moves(rng, NEEDS.get(family, ()))
    builder = StuntBuilder(rng, body or made)
    builder.floor(7 + builder.brake)
    if family in ("warrens", "mazes"):
        builder.warren() if family == "warrens" else builder.maze()
    else:
        piece = {"dashes": "dash"}.get(family, family[:-1])
        for _ in range(rng.randint(2, 4)):
            getattr(builder, piece)()
    level = builder.level(f"{family}-{number}", kind)
    return mirrored(level) if rng.random() < 0.5 else level
