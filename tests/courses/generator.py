"""Random bodies, and random chase courses built to suit them."""

import math
import random
from dataclasses import dataclass, field

from platformer.world.archetype import Spawn
from platformer.world.level import Level, Platform, Polygon
from tests.helpers import AWARE, archetype

SIMPLE = ("gaps", "walls", "slopes", "ledges", "movers")
FAMILIES = (*SIMPLE, "detours", "caves", "relays", "marathons", "traps")


def random_body(rng):
    """Tall and thin, wide and slippery, tiny, floaty, or anything between."""
    body = {"width": rng.uniform(0.4, 1.6), "height": rng.uniform(0.6, 2)}
    movement = {
        "run_speed": rng.uniform(5, 12),
        "acceleration": rng.choice([25, 60, 60, 150]),
        "air_acceleration": rng.choice([15, 40, 40, 80]),
        "jump_height": rng.uniform(2.2, 5),
        "time_to_apex": rng.uniform(0.3, 0.55),
        "fall_gravity": rng.choice([1, 1, 1.6]),
    }
    match rng.randrange(5):
        case 0:
            body = {"width": rng.uniform(0.3, 0.5), "height": rng.uniform(2.2, 2.9)}
        case 1:
            body = {"width": rng.uniform(1.6, 2.8), "height": rng.uniform(0.6, 1.4)}
            movement |= {"acceleration": rng.uniform(7, 16), "air_acceleration": rng.uniform(3, 10)}
    round2 = lambda values: {key: round(value, 2) for key, value in values.items()}  # noqa: E731
    return {"body": round2(body), "movement": round2(movement)}


@dataclass
class Builder:
    """Lays a course down from left to right."""

    rng: random.Random
    body: dict
    x: int = 0
    y: int = 6
    cells: dict = field(default_factory=dict)
    polygons: list = field(default_factory=list)
    platforms: list = field(default_factory=list)
    things: list = field(default_factory=list)
    enemy_at: tuple = (2.5, 6)
    player_at: tuple | None = None
    player: dict = field(default_factory=dict)  # its settings

    def __post_init__(self):
        self.width, self.height = self.body["body"]["width"], self.body["body"]["height"]
        self.movement = self.body["movement"]
        self.climb = int(self.movement["jump_height"] - 0.2)
        self.room = math.ceil(self.width + 0.15), math.ceil(self.height + 0.1)

    def leap(self, rise, runway):
        """A gap that it can jump with a little to spare."""
        m = self.movement
        speed = min(m["run_speed"], math.sqrt(2 * m["acceleration"] * runway))
        fall = math.sqrt(max(0, 1 - rise / (m["jump_height"] - 0.15)) / m["fall_gravity"])
        return 0.8 * speed * m["time_to_apex"] * (1 + fall) + self.width * 0.5

    @property
    def brake(self):
        return math.ceil(self.movement["run_speed"] ** 2 / 2 / self.movement["acceleration"])

    def fill(self, left, bottom, right, top, symbol="#"):
        self.cells |= {(x, y): symbol for x in range(left, right) for y in range(bottom, top)}

    def floor(self, length):
        self.fill(self.x, 0, self.x + length, self.y)
        self.x += length
        self.runway = length

    def gap(self):
        rise = self.rng.randint(max(-3, 2 - self.y), self.climb if self.y < 14 else 0)
        self.x += max(1, int(self.leap(rise, self.runway) * self.rng.uniform(0.5, 1)))
        self.y += rise
        self.floor(self.rng.choice([1, 2, 3, 6]) + self.brake // 2)

    def wall(self):
        rng, wide = self.rng, self.room[0]
        match rng.randrange(4):
            case 0:
                self.y += rng.randint(max(-3, 2 - self.y), self.climb if self.y < 14 else 0)
            case 1:
                self.fill(self.x, 0, self.x + 1, self.y + rng.randint(1, self.climb))
                self.x += 1
            case 2:
                roof = self.y + self.room[1]
                self.fill(self.x + wide, roof, self.x + wide + 3, roof + 6)
                self.floor(4 + wide)
            case 3:
                length = int((self.leap(0, self.runway) - self.width * 1.5) * 0.7)
                self.fill(self.x, self.y, self.x + length, self.y + 1, "^")
                self.floor(max(length, 0))
        self.floor(rng.randint(3, 6) + wide + self.brake // 2)

    def slope(self):
        rng = self.rng
        rise = rng.randint(max(-4, 2 - self.y), 4 if self.y < 12 else -1) or 1
        run, low = abs(rise) * rng.randint(1, 3), min(self.y, self.y + rise)
        self.fill(self.x, 0, self.x + run, low)
        peak = self.x + run if rise > 0 else self.x
        points = (self.x, low), (self.x + run, low), (peak, low + abs(rise))
        self.polygons.append(Polygon(points=points))
        self.x, self.y = self.x + run, self.y + rise
        if rng.random() < 0.3:  # it ends at a pit
            self.x += max(1, int(self.leap(0, 2) * 0.5))
        self.floor(rng.randint(3, 6) + self.brake // 2)

    def mover(self):
        rng, y = self.rng, self.y - 0.25
        size, speed = rng.randint(3, 4) + int(self.width) + self.brake // 3, rng.uniform(2, 3.5)
        kind = rng.choice(["solid", "solid", "one_way"])
        self.x += rng.choice([0, 0, int(self.leap(0, self.runway) * 0.6)])  # a jump to get aboard
        start, spin, far = self.x + 0.5 + size / 2, 0, int(self.leap(0, 99) * 1.5) + 2
        match rng.randrange(4):
            case 0 | 1 as diagonal:
                rise = diagonal * rng.randint(max(-3, 2 - self.y), 4)
                path = (start, y), (start + far, y + rise)
                self.x, self.y = self.x + size + 1 + far, self.y + rise
                self.x += rng.choice([0, int(self.leap(0, size / 2) * 0.5)])  # and to get off
            case 2:
                rise = self.climb + rng.randint(3, 5)
                path = (start, y), (start, y + rise)
                self.x, self.y = self.x + size + 1, self.y + rise
            case _:
                size, spin = size + 3, rng.choice([-1, 1]) * rng.randint(12, 25)
                path = ((self.x + 2 + size / 2, y),)
                self.x += size + 4
        path = path[:: rng.choice([-1, 1])]
        self.platforms.append(
            Platform(size=(size, 0.5), path=path, speed=speed, spin=spin, kind=kind)
        )
        self.floor(rng.randint(6, 9) + self.brake // 2)

    def relay(self):
        """One ferry to another, or a floor under a crusher."""
        rng, y = self.rng, self.y - 0.25
        if rng.random() < 0.3:
            x, low = self.x + 3 + self.width, self.y + 1
            path = (x, low), (x, low + self.height + 6 + self.brake)
            self.platforms.append(Platform(size=(2, 2), path=path, speed=rng.uniform(2, 4)))
            self.floor(12 + self.room[0])
            return
        size = 4 + int(self.width) + self.brake // 3
        for way in -1, 1:
            far = rng.randint(7, 10)
            path = (self.x + 0.5 + size / 2, y), (self.x + 0.5 + size / 2 + far, y)
            self.platforms.append(Platform(size=(size, 0.5), path=path[::way], speed=far / 3))
            self.x += size + 1 + far
        self.floor(8 + self.brake // 2)

    def trap(self):
        far = int(self.leap(0, 999) * 1.6 + self.width) + 3
        match self.rng.randrange(3):
            case 0:
                self.x += far
            case 1:
                self.fill(self.x, self.y, self.x + far, self.y + 1, "^")
                self.floor(far)
            case 2:
                self.y += self.climb + 6

    def ledges(self):
        rng, x, y = self.rng, 12, self.y
        self.floor(34 - self.x)
        rise = max(self.climb, 1)
        for _ in range(rng.randint(1, 3)):
            y, x, length = y + rise, x + rng.choice([-1, 1]) * rng.randint(2, 3), rng.randint(4, 6)
            symbol = "#" if rise > self.room[1] and rng.random() < 0.5 else "="
            self.fill(x, y - 1, x + length, y, symbol)
        ends = [(x + 2.5, y), (rng.uniform(8, 24), self.y)]
        rng.shuffle(ends)
        self.enemy_at, self.player_at = ends

    def storeys(self):
        rng, y, hole = self.rng, self.y, self.room[0] + 4
        width = rng.randint(30, 44)
        self.floor(width - self.x)
        ends = [(width / 2, y)]
        for storey in range(rng.randint(2, 4)):
            top = y + self.room[1] + self.climb + 2
            left = 1 if storey % 2 else width - 1 - hole
            self.fill(0, top - 1, width, top)
            self.fill(left, top - 1, left + hole, top, ".")
            for rung in range(y + self.climb, top, self.climb):
                self.fill(left + 1, rung - 1, left + hole - 1, rung, "=")
            y = top
        ends.append((width / 2, y))
        rng.shuffle(ends)
        self.enemy_at, self.player_at = ends

    def cave(self, width=50, height=22):
        """Scattered rock. There may be no way through."""
        rng = self.rng
        self.cells.clear()
        for _ in range(width * height // 24):
            x, y, length = rng.randrange(width), rng.randrange(height), rng.randint(2, 7)
            if rng.random() < 0.25:
                self.fill(x, y, min(x + length, width), y + 1, "=")
            else:
                self.fill(x, y, min(x + length, width), y + rng.randint(1, 3))
        self.x = width
        for x, y in rng.sample(self.perches(), width // 10):
            self.cells[x, y] = "^"
        perches = self.perches()
        (x0, y0), (x1, y1) = rng.choice(perches[:20]), rng.choice(perches[-20:])
        self.enemy_at, self.player_at = (x0 + 0.5, y0), (x1 + 0.5, y1)

    def perches(self):
        wide, high = self.room[0] // 2, max(2, self.room[1])
        return [
            (x, y + 1)
            for (x, y), symbol in sorted(self.cells.items())
            if symbol in "#=" and wide <= x < self.x - wide
            if not any(
                (x + dx, y + dy + 1) in self.cells
                for dx in range(-wide, wide + 1)
                for dy in range(high)
            )
        ]

    def level(self, name, kind, **navigation):
        height = max(y for _, y in self.cells) + 8
        rows = ["".join(self.cells.get((x, y), ".") for x in range(self.x)) for y in range(height)]
        settings = archetype(
            self.body,
            AWARE,
            navigation={"kind": kind, **navigation},
            attack={"windup": 0.1},
            health=1,
        )
        return Level(
            name=name,
            width=self.x,
            height=height,
            tiles=tuple(rows[::-1]),
            polygons=tuple(self.polygons),
            platforms=tuple(self.platforms),
            things=tuple(self.things),
            player=Spawn(
                id="player",
                at=self.player_at or (self.x - 2.5, self.y),
                settings=archetype(self.player),
            ),
            enemies=(Spawn(id="e1", at=self.enemy_at, settings=settings),),
        )


def mirrored(level):
    flip = lambda points: tuple((level.width - x, y) for x, y in points)  # noqa: E731
    moved = lambda spawn: spawn.model_copy(update={"at": flip([spawn.at])[0]})  # noqa: E731

    def turned(thing):
        if not hasattr(thing, "box"):
            return moved(thing)
        left, bottom, right, top = thing.box
        return thing.model_copy(
            update={"box": (level.width - right, bottom, level.width - left, top)}
        )

    slopes = str.maketrans("/\\", "\\/")
    return level.model_copy(
        update={
            "tiles": tuple(row[::-1].translate(slopes) for row in level.tiles),
            "polygons": tuple(
                p.model_copy(update={"points": flip(p.points)}) for p in level.polygons
            ),
            "platforms": tuple(
                p.model_copy(update={"path": flip(p.path), "spin": -p.spin})
                for p in level.platforms
            ),
            "things": tuple(map(turned, level.things)),
            "player": moved(level.player),
            "enemies": tuple(map(moved, level.enemies)),
        }
    )


def course(family, number, kind="planner", body=None):
    rng = random.Random(f"{family}-{number}")
    builder = Builder(rng, body or random_body(rng))
    builder.floor(7 + builder.brake)
    pieces = {"gaps": builder.gap, "walls": builder.wall, "slopes": builder.slope}
    if family in pieces:
        for _ in range(rng.randint(4, 7)):
            pieces[family]()
    elif family == "marathons":
        while builder.x < 200:
            rng.choice([builder.gap, builder.wall, builder.slope])()
            builder.floor(3)
    elif family in ("movers", "relays"):
        for _ in range(rng.randint(1, 2)):
            builder.mover() if family == "movers" else builder.relay()
    elif family == "traps":
        builder.gap()
        builder.floor(4)
        builder.trap()
    else:
        {"ledges": builder.ledges, "detours": builder.storeys, "caves": builder.cave}[family]()
    if builder.player_at is None:
        builder.floor(6)
    level = builder.level(f"{family}-{number}", kind)
    return mirrored(level) if rng.random() < 0.5 else level
