"""Between a game's frames, of any length, and the world's ticks."""

import math
from collections.abc import Iterator, Mapping
from typing import Final

from platformer.character.buttons import ANY_ATTACK, DASH, JUMP
from platformer.units import TICK, Point
from platformer.world.commands import PlacePlayer
from platformer.world.drivers.outside import LEAP
from platformer.world.simulation import Simulation

LONGEST_FRAME: Final = 5 * TICK  # after a stall the game slows, rather than racing to catch up
_TAPS: Final = JUMP | DASH | ANY_ATTACK
_SHORTEST_SPAN: Final = 0.9 * TICK  # over which a speed is measured, since pixels are often whole
_MOST_PLACES: Final = 64  # that are kept for that


class Pace:
    """Counts out ticks, and remembers what has happened between them. Lengths are tiles."""

    def __init__(self) -> None:
        self.place: PlacePlayer | None = None  # the latest of the game's own player
        self._is_fresh = False  # that place was given in this frame,
        self._is_due = False  # and no tick has had it yet
        self._velocity: Point = (0.0, 0.0)  # as measured
        self._reached: Point | None = None  # the last place that a tick had
        self._trail: list[tuple[float, Point]] = []  # its last places, each with its age in seconds
        self._unspent = 0.0  # seconds; it stays within half a tick of 0
        self._tapped: dict[str, int] = {}  # buttons, by id
        self._before: dict[str, Point] = {}  # where all that moves was before the last tick

    def put(self, place: PlacePlayer) -> None:
        self.place, self._is_fresh, self._is_due = place, True, True

    def step(self) -> PlacePlayer | None:
        """For a game that counts its own ticks. Returns the place to send, if there is one."""
        place = self.place if self._is_due else None
        self._before, self._is_fresh, self._is_due = {}, False, False
        if place:
            self._reached, self._trail = place.to, [(0.0, place.to)]
        return place

    def add_frame(self, seconds: float, pressed: Mapping[str, int]) -> int:
        """Returns how many ticks are now due."""
        for id, buttons in pressed.items():  # kept, in case this frame is too short for a tick
            self._tapped[id] = self._tapped.get(id, 0) | buttons & _TAPS
        self._trail = [(age + seconds, at) for age, at in self._trail]
        if self.place and self._is_fresh:
            self._measure(self.place.to)
        self._unspent = min(self._unspent + seconds, LONGEST_FRAME)
        due = max(0, math.ceil(self._unspent / TICK - 0.5))  # to the nearest, so jitter skips none
        self._unspent -= due * TICK
        return due

    def lead(self, ticks_due: int) -> float:
        """Seconds by which the frame's end is ahead of the next of its ticks."""
        return self._unspent + (ticks_due - 1) * TICK

    def _measure(self, to: Point) -> None:
        trail, self._is_fresh = self._trail, False
        if trail and math.dist(trail[-1][1], to) > LEAP * max(1.0, trail[-1][0] / TICK):
            trail, self._velocity, self._reached = [], (0.0, 0.0), None  # it has been put there
        while len(trail) > 1 and (trail[1][0] >= _SHORTEST_SPAN or len(trail) > _MOST_PLACES):
            del trail[0]
        if trail and trail[0][0] > TICK / 100:
            age, (x, y) = trail[0]
            self._velocity = (to[0] - x) / age, (to[1] - y) / age
        self._trail = [*trail, (0.0, to)]

    def with_taps(self, pressed: Mapping[str, int]) -> dict[str, int]:
        tapped, self._tapped = self._tapped, {}
        return {id: buttons | tapped.get(id, 0) for id, buttons in pressed.items()}

    def next_place(self, ticks_due: int) -> PlacePlayer | None:
        """The player covers a long frame's way over all of that frame's ticks."""
        if not (self.place and self._is_due):
            return None
        place, self._is_due = self.place, ticks_due > 1
        self._reached = _between(self._reached or place.to, place.to, 1 / ticks_due)
        velocity = self._velocity if place.velocity is None else place.velocity
        return PlacePlayer(to=self._reached, velocity=velocity, facing=place.facing)

    def note_places(self, world: Simulation) -> None:
        """Call it before a tick."""
        self._before = dict(_places(world))

    def forget_leaps(self, world: Simulation) -> None:
        """Call it after a tick, so that nobody is drawn on the way to where it was put."""
        for event in world.events:
            if event.type in ("teleported", "respawned"):
                self._before.pop(event.actor, None)

    def smoothed(self, name: str, now: Point) -> Point:
        """Where to draw a character, a "shot ID" or a "platform N" that is now there."""
        before = self._before.get(name)
        if before is None or math.dist(before, now) > LEAP:
            return now
        return _between(before, now, self._unspent / TICK + 0.5)


def _places(world: Simulation) -> Iterator[tuple[str, Point]]:
    yield from ((actor.id, (actor.body.x, actor.body.y)) for actor in world.roster.active)
    yield from ((f"shot {it.id}", (it.x, it.y)) for it in world.fight.projectiles.flying)
    for number, mover in enumerate(world.terrain.movers):
        yield f"platform {number}", mover.centre(world.tick)


def _between(start: Point, end: Point, share: float) -> Point:
    if share >= 1:
        return end
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
