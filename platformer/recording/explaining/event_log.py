"""Frames into a log: one line for each change of mind, and for each event."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from platformer import reasons
from platformer.character.combat import LONE
from platformer.reasons import describe
from platformer.recording.differences import setting_changes
from platformer.units import TICKS_PER_SECOND, Point
from platformer.world import commands as sent
from platformer.world.commands import ChangeTerrain, Command
from platformer.world.frame import ActorFrame, Frame, FrameEvent, Mind
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.item import COIN

SETTLE: Final = 10  # ticks that a flickering reason, or "thinking", must last before it is logged

_BREAKS: Final = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_FIGURES: Final = re.compile(r"[-\d.]+")
_EVENTS: Final = {
    "crushed": "is crushed",
    "respawned": "starts again",
    "checkpoint": "reaches a checkpoint",
    "opened": "opens the goal",
    "won": "wins the level",
    "moved": "is moved out of the terrain that it was placed in",
    "stomped": "is stomped on by {by}",
    "parried": "blocks {by}{attack}",
    "deflected": "takes no harm from {by}{attack}: defence.invulnerable is true",
    "blasted": "sets off a blast at {at}",
    "shouted": "shouts to its allies",
    "changed_team": "goes over to the team {team}",
    "summoned": "is summoned by {by}",
    "spawned": "is spawned by {by}",
    "effect": "{cause}",
    "withheld": "{cause}",
    "healed": "is healed by {by}",
    "teleported": "is teleported to {at} by {by}",
    "removed": "is removed by {by}",
    "triggered": "{cause}",
    "took": "takes the {item} at {at}",
    "said": 'says "{text}"',
    "switched": "presses the switch at {at}",
    "unlocked": "opens the door at {at}",
    "shut": "last worked the door at {at}, which shuts",
    "shook": "sets the block at {at} crumbling",
    "cracked": "cracks the block at {at}",
    "broke": "breaks the block at {at}",
}
_BLOWS: Final = ("hit", "died", "crushed", "stomped", "parried", "deflected", "blasted", "summoned")
_OWN_EFFECTS: Final = ("healed", "teleported", "removed")  # the line of their rule covers these
_DEATHS: Final = {"pit": "falls into a pit and dies", "spikes": "dies on spikes", "crushed": "dies"}
# These reasons only follow from an earlier decision, so they get no line.
_FOLLOW_THROUGH: Final = (reasons.FALLING, reasons.WINDING_UP, reasons.RECOVERING)


class LogLine(NamedTuple):
    tick: int
    actor: str
    state: str  # empty for the player
    text: str
    other: str = ""  # another actor whose log this belongs to as well

    def concerns(self, actor: str) -> bool:
        return actor in (self.actor, self.other)


class _Thread:
    """One enemy's log. It compares reasons by their codes, since their numbers always drift."""

    def __init__(self) -> None:
        self._state: str | None = None  # this and the next few are as they were last logged
        self._reason = self._sight = self._hearing = self._target = ""
        self._phases: tuple[str, ...] = ()
        self._landing: Point | None = None  # a new landing point means a new jump
        self._last_held: dict[str, int] = {}  # the latest tick of each reason
        self._entered_at = -SETTLE - 1  # the latest tick on which it entered a state
        self._settles_at = 0  # the tick from which the present reason counts

    def news(self, actor: ActorFrame, tick: int, entered: Sequence[FrameEvent]) -> Iterator[str]:
        """What it perceived, then what that changed, then what it does about it."""
        new_state, self._state = actor.state != self._state, actor.state
        mind = actor.mind
        if mind and actor.health > 0:
            yield from self._perceptions(actor, mind)
        yield from (f"begins phase {name}" for name in actor.phases if name not in self._phases)
        yield from (f"ends phase {name}" for name in self._phases if name not in actor.phases)
        self._phases = actor.phases
        if entered:
            if new_state or tick > self._entered_at + SETTLE:  # an order may come on every tick
                yield from (f"enters {event.state}{_because(event)}" for event in entered)
            self._entered_at = tick
        if mind is None:
            yield from ["(its reasons were not recorded)"] * (new_state and not entered)
        elif self._reason_is_new(mind, tick, new_state):
            reason = describe(mind.reason)
            if not (entered and (entered[-1].cause or "").endswith(reason)):
                yield reason

    def _perceptions(self, actor: ActorFrame, mind: Mind) -> Iterator[str]:
        if actor.target and self._target not in ("", actor.target):
            self._sight = ""  # the same code now speaks of someone else
            yield f"turns from {self._target} to {actor.target}"
        self._target = actor.target or ""
        if self._sight_is_new(mind):
            yield describe(mind.sight)
        if mind.hearing and mind.hearing[0] not in (self._hearing, reasons.NO_NOISE):
            self._hearing = mind.hearing[0]
            yield describe(mind.hearing)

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
    """Turns frames into lines of the log. It must be given the frames in order."""

    def __init__(self) -> None:
        self._threads: defaultdict[str, _Thread] = defaultdict(_Thread)
        self._unmet: dict[int, str] = {}  # what was last told of each trigger, less its values

    def tell(self, frame: Frame) -> list[LogLine]:
        entered = defaultdict(list)
        for event in frame.events:
            if event.type == "entered":
                entered[event.actor].append(event)
        lines = list(_event_lines(frame, blows=True))
        for actor in frame.actors:
            if actor.state is not None:
                news = self._threads[actor.id].news(actor, frame.tick, entered.get(actor.id, ()))
                if text := "; ".join(news):
                    lines.append(LogLine(frame.tick, actor.id, actor.state, text))
        if len(self._threads) > 2 * len(frame.actors):  # forget those who have gone
            self._threads = defaultdict(_Thread, {a.id: self._threads[a.id] for a in frame.actors})
        return [*lines, *_event_lines(frame, blows=False), *self._trigger_lines(frame)]

    def _trigger_lines(self, frame: Frame) -> list[LogLine]:
        """Why a trigger does not fire, each time that another part of its `when` is to blame."""
        told = self._unmet
        self._unmet = {number: _FIGURES.sub("", why) for number, why in frame.unmet}
        news = (why for number, why in frame.unmet if told.get(number) != self._unmet[number])
        return [LogLine(frame.tick, PLAYER_ID, "", why) for why in news]


def clock(tick: int) -> str:
    """A tick as minutes and seconds, such as 1:02.50."""
    minutes, ticks = divmod(tick, 60 * TICKS_PER_SECOND)
    return f"{minutes}:{ticks / TICKS_PER_SECOND:05.2f}"


def command_lines(tick: int, commands: Sequence[Command], before: Level) -> Iterator[LogLine]:
    """What a designer or a host game did. `before` is the level that the commands met."""
    for command in commands:
        for actor, text in _command_texts(command, before):
            yield LogLine(tick, actor, "", text)


def _command_texts(command: Command, before: Level) -> Iterator[tuple[str, str]]:
    """Whom it concerns, and what it does."""
    match command:
        case sent.Retune():
            for spawn in before.spawns:
                if spawn.id in command.actors:
                    changes = ", ".join(map(str, setting_changes(spawn.settings, command.settings)))
                    yield spawn.id, f"is retuned: {changes or 'nothing changes'}"
        case sent.AddEnemy():
            yield command.spawn.id, f"is added at {place(command.spawn.at)}"
        case sent.ReplaceLevel():
            yield "level", "is replaced by an edited one"
        case sent.Teleport():
            yield PLAYER_ID, f"is moved to {place(command.to)}"
        case sent.Cheat():
            hurt = "invulnerable" if command.invulnerable else "vulnerable"
            yield PLAYER_ID, f"is now {hurt} and {'unseen' if command.unseen else 'visible'}"
        case sent.TakeOver():
            yield command.actor, "gets the player's buttons"
        case sent.Drive():
            driver = f"the bot {command.name}" if command.mind else "the keys"
            yield PLAYER_ID, f"is played by {driver}"
        case sent.Hurt():
            yield command.actor, f"is dealt {command.damage} by the host game"
        case sent.Remove():
            yield command.actor, "is removed"
        case sent.SendTo():
            yield command.actor, f"is ordered to {place(command.to)}"
        case sent.Enter():
            yield command.actor, f"is ordered into {command.state}"
        case sent.MakeNoise():
            yield "level", f"has a noise at {place(command.at)}, which carries {command.radius:.1f}"
        case ChangeTerrain():
            yield "level", "has its terrain changed by the host game"


def one_line(text: str) -> str:
    """A user's text, such as an id, with its line breaks and tabs written as escapes."""
    return _BREAKS.sub(lambda found: ascii(found[0])[1:-1], text)


def place(point: Point) -> str:
    return f"({point[0]:.1f}, {point[1]:.1f})"


def _because(entered: FrameEvent) -> str:
    return f": {entered.cause}" if entered.cause else ""


def _event_lines(frame: Frame, *, blows: bool) -> Iterator[LogLine]:
    """Blows and arrivals are told before what they make anyone think, and all else after it."""
    for event in frame.events:
        if (event.type in _BLOWS) != blows or event.type not in (*_BLOWS, *_EVENTS):
            continue
        if event.type in _OWN_EFFECTS and event.by == event.actor:
            continue
        if event.item and (event.type == "spawned" or event.item == COIN):
            continue  # the rule that did it has a line already
        actor = frame.actor(event.actor)
        state = actor.state if actor else None
        yield LogLine(
            frame.tick, event.actor, state or "", _event_text(event, actor), event.by or ""
        )


def _event_text(event: FrameEvent, actor: ActorFrame | None) -> str:
    attack = "" if event.attack in (None, LONE) else f"'s {event.attack}"
    if event.type == "hit":
        left = f": health is {actor.health}" if actor else ""
        own = "its own attack" if event.attack else "its own rule"
        by = own if event.by == event.actor else f"{event.by}{attack}"
        return f"is hit by {by}{left}"
    if event.type == "died":
        return _DEATHS.get(event.by or "", f"is killed by {event.by}")
    at, team = place((event.x, event.y)), actor and actor.team
    return _EVENTS[event.type].format(
        by=event.by,
        attack=attack,
        at=at,
        team=team,
        cause=event.cause,
        item=event.item,
        text=event.text,
    )
