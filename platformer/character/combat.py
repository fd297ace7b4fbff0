"""The timing and shapes of attacks, which are the same for every character."""

import math
from collections.abc import Mapping
from typing import Final, NamedTuple, Protocol

from platformer.character.buttons import ANY_ATTACK, ATTACKS, NONE, Buttons
from platformer.character.settings import AttackSettings
from platformer.physics.geometry import nearest_in, turned
from platformer.physics.terrain import Terrain
from platformer.units import Box, Point, clamp, ticks

LONE: Final = "attack"  # the name of the attack of an archetype that names none
_INSET: Final = 0.01  # tiles inside a victim's box, so that a ray to it grazes no floor or wall


class Attack(NamedTuple):
    name: str
    button: Buttons
    settings: AttackSettings


class Moveset:
    """A character's attacks, in the order of their buttons."""

    def __init__(self, named: Mapping[str, AttackSettings], defaults: AttackSettings) -> None:
        self.attacks = {
            name: Attack(name, button, settings)
            for (name, settings), button in zip(named.items(), ATTACKS, strict=False)
        }
        # A state may make the whole body hurt, whatever the named attacks are.
        every = (*self.attacks.values(), Attack(LONE, NONE, defaults))
        self.touch = next((it for it in every if it.settings.kind == "contact"), None)


class AttackTimer:
    """One attack at a time: a wind-up, a strike at one moment, then recovery. Each cools alone."""

    __slots__ = (
        "aim", "beams", "cooled_at", "current", "held", "locks_at", "moveset", "pressed_at",
        "recovered_at", "scan", "strike_at", "touched",
    )  # fmt: skip

    def __init__(self, moveset: Moveset) -> None:
        self.moveset = moveset
        self.current = next(iter(moveset.attacks.values()))  # the one under way, or else the last
        self.held: Buttons = NONE
        self.pressed_at = self.locks_at = self.strike_at = self.recovered_at = -1  # ticks
        self.aim: Point | None = None  # a shot's or a beam's velocity, fixed at `locks_at`
        self.beams: tuple[Point, ...] = ()  # where the beams of the latest wind-up would end
        self.scan: tuple[int, Box] | None = None  # the tick of the last swing, and what it covered
        self.cooled_at: dict[str, int] = {}  # a tick, by the attack's name
        self.touched: dict[str, int] = {}  # the tick from which a touch hurts again, by victim

    def press(self, buttons: Buttons, tick: int) -> bool:
        """Take the state of the attack buttons. Returns True if a wind-up begins."""
        attack = self.begun_by(buttons, tick)
        self.held = buttons & ANY_ATTACK
        if attack is None:
            return False
        settings = attack.settings
        self.current, self.pressed_at = attack, tick
        self.strike_at = tick + ticks(settings.windup)
        self.recovered_at = self.strike_at + ticks(settings.recovery)
        self.locks_at, self.aim = max(tick, self.strike_at - ticks(settings.lock)), None
        self.cool(attack, self.strike_at)
        return True

    def begun_by(self, buttons: Buttons, tick: int) -> Attack | None:
        fresh = buttons & ~self.held
        for attack in self.moveset.attacks.values():
            starts = fresh & attack.button and attack.settings.kind != "contact"
            if starts and self.is_ready(attack.name, tick):
                return attack
        return None

    def cool(self, attack: Attack, struck_at: int) -> None:
        self.cooled_at[attack.name] = struck_at + max(1, ticks(attack.settings.cooldown))

    def is_cool(self, name: str, tick: int) -> bool:
        return tick >= self.cooled_at.get(name, -1)

    def is_ready(self, name: str, tick: int) -> bool:
        """Whether a press would start it."""
        return tick >= self.recovered_at and tick > self.strike_at and self.is_cool(name, tick)

    def under_way(self, tick: int) -> bool:
        return tick <= self.recovered_at

    def cancel(self, tick: int) -> None:
        """A wind-up that is cut short costs no cooldown."""
        name = self.current.name
        if tick < self.strike_at:
            self.cooled_at[name] = tick
        elif tick < self.recovered_at:
            self.cooled_at[name] = max(self.cooled_at[name], self.recovered_at)
        self.strike_at = self.recovered_at = -1

    def phase(self, tick: int) -> tuple[str, float]:
        """The phase that the attack is in, and the share of it that has passed."""
        if tick < self.strike_at:
            return "windup", (tick - self.pressed_at) / (self.strike_at - self.pressed_at)
        if tick <= self.recovered_at:
            return "recovery", (tick - self.strike_at) / max(1, self.recovered_at - self.strike_at)
        return "", 0.0


class AttackView(Protocol):
    """An attack timer as brains know it: the type checker refuses any write."""

    @property
    def moveset(self) -> Moveset: ...
    @property
    def current(self) -> Attack: ...
    @property
    def held(self) -> Buttons: ...
    @property
    def pressed_at(self) -> int: ...
    @property
    def locks_at(self) -> int: ...
    @property
    def aim(self) -> Point | None: ...
    @property
    def strike_at(self) -> int: ...
    @property
    def recovered_at(self) -> int: ...
    def is_cool(self, name: str, tick: int) -> bool: ...
    def is_ready(self, name: str, tick: int) -> bool: ...
    def under_way(self, tick: int) -> bool: ...


def muzzle_of(body: Box, attack: AttackSettings) -> Point:
    """Where a shot, a beam or a blast starts. It is never quite on a floor or a ceiling."""
    left, bottom, right, top = body
    y = bottom + (top - bottom) * attack.muzzle_height
    return (left + right) / 2, clamp(y, bottom + _INSET, top - _INSET)


def scan_box(body: Box, facing: int, reach: float) -> Box:
    """A melee hit scan: as tall as the body, from its middle to `reach` beyond its front."""
    left, bottom, right, top = body
    middle = (left + right) / 2
    return (
        (middle, bottom, right + reach, top) if facing > 0 else (left - reach, bottom, middle, top)
    )


def exposed(terrain: Terrain, attacker: Box, victim: Box) -> bool:
    """Whether a blow can get from the attacker's middle to the victim without meeting a wall."""
    left, bottom, right, top = attacker
    from_x = (left + right) / 2
    to_x = clamp(from_x, victim[0] + _INSET, victim[2] - _INSET)
    low, high = bottom if bottom > victim[1] else victim[1], top if top < victim[3] else victim[3]
    y = (low + high) / 2
    return terrain.ray(from_x, y, to_x, y) is None  # for a level line, this is quicker than `clear`


def in_blast(terrain: Terrain, centre: Point, radius: float, victim: Box) -> bool:
    """Whether a blast reaches a victim. Terrain must hide its head as well as its nearest part."""
    if math.dist(centre, nearest_in(victim, centre)) > radius:
        return False
    x, y = nearest_in(victim, centre, _INSET)
    if terrain.clear(centre[0], centre[1], x, y):
        return True
    head = x, victim[3] - _INSET
    return math.dist(centre, head) <= radius and terrain.clear(centre[0], centre[1], *head)


def raised(aim: Point, degrees: float) -> Point:
    """Turned upwards, whichever way it points."""
    return turned(aim, math.radians(degrees if aim[0] >= 0 else -degrees)) if degrees else aim


def fanned(attack: AttackSettings, aim: Point) -> list[Point]:
    """The velocity of each shot or beam: the aim, raised by `angle` and fanned over `spread`."""
    aim, count = raised(aim, attack.angle), attack.count
    if count == 1 or not attack.spread:
        return [aim] * count
    # A whole circle has as many gaps as shots, or its first and last would fly together.
    step = math.radians(min(attack.spread / (count - 1), 360 / count))
    return [turned(aim, step * (n - (count - 1) / 2)) for n in range(count)]


def beam_ends(
    terrain: Terrain, attack: AttackSettings, start: Point, aim: Point, beyond: float
) -> list[Point]:
    """Where each beam stops. `beyond` is how far the body's front is from the start."""
    ends = []
    for vx, vy in fanned(attack, aim):
        scale = (attack.reach + beyond) / math.hypot(vx, vy)
        x, y = start[0] + vx * scale, start[1] + vy * scale
        wall = terrain.ray(start[0], start[1], x, y)
        ends.append((x, y) if wall is None else (wall.x, wall.y))
    return ends
