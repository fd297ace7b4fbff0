"""Frames into a log: one line for each change of mind, and for each thing that befalls."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from platformer import reasons
from platformer.reasons import describe
from platformer.recording.differences import setting_changes
from platformer.units import TICKS_PER_SECOND, Point
from platformer.world.commands import (
    AddEnemy,
    Cheat,
    Command,
    ReplaceLevel,
    Retune,
    TakeOver,
    Teleport,
)
from platformer.world.frame import ActorFrame, Frame, FrameEvent, Mind
from platformer.world.level import PLAYER_ID, Level

SETTLE: Final = 10  # ticks that a pause for thought, or a reason just left, must last to be told

_BREAKS: Final = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_EVENTS: Final = {
    "crushed": "is crushed",
    "respawned": "starts again",
    "checkpoint": "reaches a checkpoint",
    "opened": "opens the goal",
    "won": "wins the level",
    "moved": "is moved out of the terrain that it was placed in",
}
_DEATHS: Final = {"pit": "falls into a pit and dies", "spikes": "dies on spikes", "crushed": "dies"}
# What follows from a decision, and is not a new one.
_FOLLOW_THROUGH: Final = (reasons.FALLING, reasons.WINDING_UP, reasons.RECOVERING)


class Line(NamedTuple):
    tick: int
    actor: str
    state: str  # empty for the player
    text: str
    other: str = ""  # another actor whose log this belongs to as well

    def concerns(self, actor: str) -> bool:
        return actor in (self.actor, self.other)


class _Thread:
    """One enemy's log. It goes by codes, since their numbers drift without any decision."""

    def __init__(self) -> None:
        self._state: str | None = None  # these four are what was last told
        self._reason = self._sight = ""
        self._landing: Point | None = None  # which tells one rehearsed jump from the next
        self._last_held: dict[str, int] = {}  # the latest tick of each reason
        self._settles_at = 0  # the tick from which the present reason counts

    def news(self, actor: ActorFrame, tick: int) -> str:
        new_state, self._state = actor.state != self._state, actor.state
        mind = actor.mind
        if mind is None:
            return "(its reasons were not recorded)" if new_state else ""
        told = [mind.sight] if actor.state != "death" and self._sight_is_new(mind) else []
        if self._reason_is_new(mind, tick, new_state):
            told.append(mind.reason)
        return "; ".join(map(describe, told))

    def _sight_is_new(self, mind: Mind) -> bool:
        code = mind.sight[0]
        if code in (self._sight, reasons.NOT_LOOKED):
            return False
        if code == reasons.NO_PLAYER and self._sight != reasons.SEEN:
            return False  # the player's death is news only to those who watch it
        self._sight = code
        return True

    def _reason_is_new(self, mind: Mind, tick: int, new_state: bool) -> bool:
        code, landing = mind.reason[0], mind.path[-1] if mind.path else None
        absence = tick - self._last_held.get(code, -SETTLE - 1)
        self._last_held[code] = tick
        if absence > 1:
            fleeting = absence <= SETTLE or code == reasons.THINKING
            self._settles_at = tick + SETTLE * fleeting
        changed = code != self._reason and tick >= self._settles_at and code != reasons.FALLING
        if not (new_state or changed or landing not in (None, self._landing)):
            return False
        self._reason, self._landing = code, landing
        return new_state or code not in _FOLLOW_THROUGH


class Narrator:
    """Give it frames in order."""

    def __init__(self) -> None:
        self._threads: defaultdict[str, _Thread] = defaultdict(_Thread)

    def tell(self, frame: Frame) -> list[Line]:
        lines = [
            Line(frame.tick, actor.id, actor.state, text)
            for actor in frame.actors
            if actor.state is not None and (text := self._threads[actor.id].news(actor, frame.tick))
        ]
        return [*_event_lines(frame), *lines]


def clock(tick: int) -> str:
    """A tick as minutes and seconds, such as 1:02.50."""
    minutes, ticks = divmod(tick, 60 * TICKS_PER_SECOND)
    return f"{minutes}:{ticks / TICKS_PER_SECOND:05.2f}"


def command_lines(tick: int, commands: Sequence[Command], before: Level) -> Iterator[Line]:
    """What the designer did during play. `before` is the level that the commands met."""
    for command in commands:
        match command:
            case Retune():
                for spawn in before.spawns:
                    if spawn.id in command.actors:
                        changes = setting_changes(spawn.settings, command.settings)
                        listed = ", ".join(map(str, changes)) or "nothing changes"
                        yield Line(tick, spawn.id, "", f"is retuned: {listed}")
            case AddEnemy():
                yield Line(tick, command.spawn.id, "", f"is added at {place(command.spawn.at)}")
            case ReplaceLevel():
                yield Line(tick, "level", "", "is replaced by an edited one")
            case Teleport():
                yield Line(tick, PLAYER_ID, "", f"is moved to {place(command.to)}")
            case Cheat():
                hurt = "invulnerable" if command.invulnerable else "vulnerable"
                seen = "unseen" if command.unseen else "visible"
                yield Line(tick, PLAYER_ID, "", f"is now {hurt} and {seen}")
            case TakeOver():
                yield Line(tick, command.actor, "", "gets the player's buttons")


def one_line(text: str) -> str:
    """A user's text, such as an id, with its line breaks and tabs written as escapes."""
    return _BREAKS.sub(lambda found: ascii(found[0])[1:-1], text)


def place(point: Point) -> str:
    return f"({point[0]:.1f}, {point[1]:.1f})"


def _event_lines(frame: Frame) -> Iterator[Line]:
    for event in frame.events:
        actor = next((actor for actor in frame.actors if actor.id == event.actor), None)
        if text := _event_text(event, actor):
            state = actor.state if actor else None
            yield Line(frame.tick, event.actor, state or "", text, event.by or "")


def _event_text(event: FrameEvent, actor: ActorFrame | None) -> str:
    if event.type == "hit":
        left = f": health is {actor.health}" if actor else ""
        return f"is hit by {event.by}{left}"
    if event.type == "died":
        return _DEATHS.get(event.by or "", f"is killed by {event.by}")
    return _EVENTS.get(event.type, "")
