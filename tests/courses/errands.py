"""Courses with doors and blocks in the way, for a planner that has `navigation.uses`."""

import random

from platformer.world.things.blocks import Breakable
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import Item, ItemKind
from tests.courses.generator import Builder, mirrored, random_body
from tests.courses.solver import is_solvable

BUILT_TO_FIT = ("switches", "timers", "keys", "breakables", "heists")
FAMILIES = (*BUILT_TO_FIT, "crypts")
USES = ["switches", "keys", "breakables"]


class Locksmith(Builder):
    """Each of its parts ends beyond something shut, with the means to open that laid before it."""

    def landing(self, length=0):
        """Level ground with room to stop on. Returns its middle."""
        length += 3 + self.room[0] + self.brake
        self.floor(length)
        return self.x - length / 2, self.y

    def hurdles(self):
        for _ in range(self.rng.randint(0, 2)):
            self.rng.choice([self.gap, self.wall, self.slope])()
            self.landing()

    def name(self):
        return f"door{len(self.things)}"

    def doorway(self, thickness=1):
        """A wall that is too high to jump, with a hole in its foot. Returns the hole."""
        hole = self.x, self.y, self.x + thickness, self.y + self.room[1] + self.rng.randint(0, 1)
        self.fill(self.x, hole[3], self.x + thickness, self.y + 22)
        self.floor(thickness)
        self.landing()
        return hole

    def hiding_place(self):
        """Somewhere for a switch or a key: on the way, in the air, or up a flight of shelves."""
        rng, (x, y) = self.rng, self.landing(4)
        match rng.randrange(4):
            case 1:
                y += self.height + rng.uniform(0.2, self.movement["jump_height"] - 0.6)
            case 2:
                for _ in range(rng.randint(2, 3)):
                    y += max(self.climb, 1)
                    self.fill(int(x) - 2, y - 1, int(x) + 2, y, "=")
            case 3:  # at the top of a ladder
                y += self.climb + self.room[1] + 3
                self.fill(int(x), self.y, int(x) + 1, y, "H")
                self.fill(int(x) + 1, y - 1, int(x) + 4, y, "=")
                x = int(x) + 2.5
        return x, y

    def cliff(self):
        """Sometimes, a drop with no way back up, so that nothing can be left for later."""
        if self.y > self.climb + 5 and self.rng.random() < 0.5:
            self.y -= self.climb + 3
            self.landing(6)

    def switched(self):
        at, decoy = self.hiding_place(), self.landing()
        self.cliff()
        self.hurdles()
        name = self.name()
        self.things += [Switch(at=at, opens=[name]), Switch(at=decoy, opens=[name], by="player")]
        self.things.append(Door(id=name, box=self.doorway()))

    def trapdoor(self):
        if self.y < self.room[1] + 4:
            self.switched()
            return
        at, name, wide = self.hiding_place(), self.name(), self.room[0] + 2
        self.landing()
        x, y = self.x, self.y
        self.things += [Switch(at=at, opens=[name]), Door(id=name, box=(x, y - 1, x + wide, y))]
        self.fill(x + wide, y - 1, x + wide + 1, y + 22)
        self.y -= self.room[1] + 2
        self.landing(wide + 2)

    def timed(self):
        """The switch that is furthest from the door is the only one that holds it long enough."""
        x, _ = at = self.hiding_place()
        climb_down = (at[1] - self.y) * 0.2
        self.landing(self.rng.randint(0, 8))
        hasty, gaps = self.landing(4), self.rng.randint(0, 2)
        for _ in range(gaps):
            self.gap()
            self.landing()
        self.landing(6)
        speed, name = self.movement["run_speed"], self.name()
        time = (self.x - x) / speed * 1.15 + speed / self.movement["acceleration"] * (1 + gaps)
        self.things.append(Switch(at=at, opens=[name], time=time + climb_down + 0.5 * (1 + gaps)))
        self.things.append(Switch(at=hasty, opens=[name], time=0.2))
        self.things.append(Door(id=name, box=self.doorway()))

    def locked(self):
        """There may be a cupboard on the way, on which the key would be wasted."""
        rng, item = self.rng, self.rng.choice(["key", "gem"])
        self.things.append(Item(at=self.hiding_place(), item=item))
        if rng.random() < 0.5:
            x, y = self.x + 2, self.y + self.room[1] + 1
            self.landing(self.room[0] + 8)
            self.fill(x + self.room[0] + 3, y, x + self.room[0] + 6, y + self.room[1] + 2)
            self.fill(x + self.room[0] + 3, y + 1, x + self.room[0] + 5, y + self.room[1] + 1, ".")
            box = x + self.room[0] + 3, y + 1, x + self.room[0] + 4, y + self.room[1] + 1
            self.things.append(Door(id=self.name(), key=item, box=box))
        self.cliff()
        self.hurdles()
        self.things.append(Door(id=self.name(), key=item, box=self.doorway()))

    def bricked_up(self):
        self.hurdles()
        self.brick(self.doorway(self.rng.randint(1, 3)))

    def brick(self, hole):
        left, bottom, right, top = hole
        cells = [(x, y, x + 1, y + 1) for x in range(left, right) for y in range(bottom, top)]
        for box in cells if self.rng.random() < 0.6 else [hole]:
            self.things.append(Breakable(box=box, health=self.rng.randint(1, 2)))

    def back_rooms(self):
        """Rooms behind the start. Each holds what opens the way out, or the next room but one."""
        rng, rooms, doors = self.rng, [], []
        for _ in range(rng.randint(1, 3)):
            rooms.append(self.hiding_place())
            self.landing()
            doors.append(self.doorway())
        self.enemy_at = self.landing()
        rooms.append(self.hiding_place())
        self.landing()
        doors.insert(0, self.doorway())
        for n, (at, box) in enumerate(zip(rooms, doors, strict=True)):
            name, how = self.name(), rng.randrange(3)
            if how == 0:
                self.things += [Switch(at=at, opens=[name]), Door(id=name, box=box)]
            elif how == 1 or n == 0:
                self.things += [Item(at=at, item="key"), Door(id=name, key="key", box=box)]
            else:
                self.brick(box)

    def ends(self):
        perches = self.perches()
        return self.rng.choice(perches[:20]), self.rng.choice(perches[-20:])

    def crypt(self):
        """Scattered rock, cut in two by a wall with one door in it. There may be no way through."""
        self.cave(60, 4)
        self.fill(0, 0, 60, 1)
        self.enemy_at, self.player_at = [(x + 0.5, y) for x, y in self.ends()]
        rng, perches = self.rng, self.perches()
        x, y = rng.choice([it for it in perches if 25 < it[0] < 40] or [(30, 8)])
        self.fill(x, 0, x + 1, 36)
        self.fill(x, y, x + 1, y + self.room[1] + 1, ".")
        at = rng.choice(
            [(a + 0.5, b) for a, b in perches if a < x - self.room[0]] or [self.enemy_at]
        )
        box, is_keyed = (x, y, x + 1, y + self.room[1] + 1), rng.random() < 0.5
        self.things.append(Item(at=at, item="key") if is_keyed else Switch(at=at, opens=["door"]))
        self.things.append(Door(id="door", key="key" * is_keyed, box=box))


def errand_course(family, number, kind="planner", body=None):
    rng = random.Random(f"{family}-{number}")
    builder = Locksmith(rng, body or random_body(rng), y=rng.choice([6, 12]))
    builder.enemy_at = builder.landing()
    parts = {
        "switches": [builder.switched, builder.trapdoor],
        "timers": [builder.timed],
        "keys": [builder.locked],
        "breakables": [builder.bricked_up],
    }
    if family == "crypts":
        builder.crypt()
    elif family == "heists":
        builder.back_rooms()
        rng.choice([part for kinds in parts.values() for part in kinds])()
    else:
        for _ in range(rng.randint(1, 2)):
            rng.choice(parts[family])()
    level = builder.level(f"{family}-{number}", kind, uses=USES)
    level = level.model_copy(update={"items": dict.fromkeys(["key", "gem"], ItemKind(by="anyone"))})
    return mirrored(level) if rng.random() < 0.5 else level


def is_crypt_solvable(level, most_steps):
    """Whether the blind solver gets to the opener with the door shut, and on with it open."""
    opener, (enemy,) = level.things[0], level.enemies
    fetch = level.model_copy(update={"player": level.player.model_copy(update={"at": opener.at})})
    onward = {"things": (), "enemies": (enemy.model_copy(update={"at": opener.at}),)}
    return is_solvable(fetch, most_steps) and is_solvable(
        level.model_copy(update=onward), most_steps
    )
