"""Frames into a story: one line for each change of mind, and for each thing that befalls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from platformer.world.frame import ActorFrame, Event, Frame
from platformer.world.level import PLAYER_ID, Level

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
    other: str = ""  # another actor whose story this belongs to as well

    def concerns(self, actor: str) -> bool:
        return actor in (self.actor, self.other)


@dataclass
class _Told:
    """What was last said of an enemy. Numbers are left out: they drift without any decision."""

    state: str | None = None
    reason: str = ""
    sight: str = ""
    landing: Point | None = None  # tells one rehearsed jump from the next


class Narrator:
    """Give it frames in order."""

    def __init__(self) -> None:
        self._told: dict[str, _Told] = {}

    def tell(self, frame: Frame) -> list[Line]:
        lines = [
            Line(frame.tick, actor.id, actor.state, text)
            for actor in frame.actors
            if actor.state is not None and (text := self._news(actor))
        ]
        return [*_event_lines(frame), *lines]

    def _news(self, actor: ActorFrame) -> str:
        told, mind = self._told.setdefault(actor.id, _Told()), actor.mind
        new_state, told.state = actor.state != told.state, actor.state
        if mind is None:
            return "(its reasons were not recorded)" if new_state else ""
        news = []
        if _is_news(mind.sight[0], told.sight) and actor.state != "death":
            told.sight = mind.sight[0]
            news.append(describe(mind.sight))
        code, landing = mind.reason[0], mind.path[-1] if mind.path else None
        new_plan = code != told.reason or landing not in (None, told.landing)
        if new_state or (new_plan and code not in _FOLLOW_THROUGH):
            news.append(describe(mind.reason))
        if code != reasons.FALLING:  # on landing, it goes on with what it was doing
            told.reason, told.landing = code, landing
        return "; ".join(news)


def _is_news(sight: str, told: str) -> bool:
    if sight == reasons.NO_PLAYER:  # which only matters to those that could see them
        return told == reasons.SEEN
    return sight not in (told, reasons.NOT_LOOKED)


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


def place(point: Point) -> str:
    return f"({point[0]:.1f}, {point[1]:.1f})"


def _event_lines(frame: Frame) -> Iterator[Line]:
    for event in frame.events:
        actor = next((actor for actor in frame.actors if actor.id == event.actor), None)
        if text := _event_text(event, actor):
            state = actor.state if actor else None
            yield Line(frame.tick, event.actor, state or "", text, event.by or "")


def _event_text(event: Event, actor: ActorFrame | None) -> str:
    if event.type == "hit":
        left = f": health is {actor.health}" if actor else ""
        return f"is hit by {event.by}{left}"
    if event.type == "died":
        return _DEATHS.get(event.by or "", f"is killed by {event.by}")
    return _EVENTS.get(event.type, "")
