"""What will happen in the next few seconds, found by playing them in a copy. Needs no display."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NamedTuple

from platformer import snapshots
from platformer.character.buttons import NONE, Buttons
from platformer.units import Point, ticks
from platformer.world.commands import Command
from platformer.world.frame import ActorFrame, FrameEvent
from platformer.world.simulation import Simulation

FORESEEN: Final = ticks(3)
POSE_EVERY: Final = 15  # ticks

_MEETING: Final = 2.5  # tiles; two characters who come this near have met
_MOST_TRAILS: Final = 6

MarkKind = Literal["jump", "state", "hit", "death"]
_MARKS: Final[dict[str, MarkKind]] = {
    "jumped": "jump",
    "air_jumped": "jump",
    "wall_jumped": "jump",
    "entered": "state",
    "hit": "hit",
    "died": "death",
}


class TrailMark(NamedTuple):
    kind: MarkKind
    at: Point
    ahead: int  # ticks
    text: str


class FutureTrail:
    """One character's next seconds. Each key is a number of ticks ahead."""

    def __init__(self) -> None:
        self.feet: dict[int, Point] = {}
        self.poses: dict[int, ActorFrame] = {}
        self.marks: list[TrailMark] = []
        self.others: set[str] = set()  # whom it is after, hits or is hit by

    def meets(self, other: "FutureTrail") -> bool:
        return any(
            ahead in other.feet and math.dist(at, other.feet[ahead]) < _MEETING
            for ahead, at in self.feet.items()
        )


class Foresight:
    """Plays ahead in a copy: first the commands, then `buttons`, and then the player stands."""

    def __init__(
        self, world: Simulation, commands: Iterable[Command] = (), buttons: Sequence[Buttons] = ()
    ) -> None:
        self._world = snapshots.copy(world)
        self._world.watch = False
        self._commands, self._buttons = tuple(commands), buttons
        self._trails: defaultdict[str, FutureTrail] = defaultdict(FutureTrail)
        self._ahead = 0
        self._note_places()

    @property
    def is_done(self) -> bool:
        return self._ahead == FORESEEN or self._world.won

    def work(self, seconds: float = math.inf) -> None:
        """Play on until it is done, or for so many seconds of the real clock."""
        deadline, world = time.perf_counter() + seconds, self._world
        while not self.is_done and time.perf_counter() < deadline:
            held = self._buttons[self._ahead] if self._ahead < len(self._buttons) else NONE
            world.step(held, () if self._ahead else self._commands)
            self._ahead += 1
            self._note_places()
            for event in world.events:
                self._note(event)

    def trails(self, subject: str) -> dict[str, FutureTrail]:
        """The subject's trail, and then those of the characters that it meets, nearest first."""
        own = self._trails.get(subject)
        if own is None or not own.feet:
            return {}
        here = next(iter(own.feet.values()))
        met = sorted(
            (math.dist(here, next(iter(trail.feet.values()))), name)
            for name, trail in self._trails.items()
            if name != subject
            and trail.feet
            and (name in own.others or subject in trail.others or own.meets(trail))
        )
        return {subject: own} | {name: self._trails[name] for _, name in met[: _MOST_TRAILS - 1]}

    def _note_places(self) -> None:
        world, ahead = self._world, self._ahead
        for actor in world.actors:
            if actor.died_at in (None, world.tick):
                self._trails[actor.id].feet[ahead] = actor.body.x, actor.body.y
        if ahead and ahead % POSE_EVERY == 0:
            for pose in world.frame().actors:
                if pose.health > 0:
                    self._trails[pose.id].poses[ahead] = pose
                if pose.target:
                    self._trails[pose.id].others.add(pose.target)

    def _note(self, event: FrameEvent) -> None:
        kind = _MARKS.get(event.type)
        # The mark of the blow says all that the states of reeling and dying would.
        if kind is None or event.state in ("hitstun", "death"):
            return
        texts = {"state": event.state, "hit": f"-{event.damage}", "death": f"dies: {event.by}"}
        trail = self._trails[event.actor]
        trail.marks.append(TrailMark(kind, (event.x, event.y), self._ahead, texts.get(kind) or ""))
        if event.by:
            trail.others.add(event.by)
