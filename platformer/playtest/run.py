"""One bot plays one level once, and what many such runs add up to."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.character.buttons import NONE
from platformer.playtest.bots import BotProfile
from platformer.recording.session import Session
from platformer.units import TICKS_PER_SECOND, Point, ticks
from platformer.world.archetype import archetype_name
from platformer.world.frame import FrameEvent
from platformer.world.level import PLAYER_ID

# A bot is stuck if it stays near one place for this long, with no blow struck or taken.
_STUCK_AFTER: Final = ticks(10)
_STUCK_WITHIN: Final = 3.0  # tiles
_TRACK_EVERY: Final = 6  # ticks
_Z: Final = 1.96  # standard deviations, for 95% confidence


class Injury(NamedTuple):
    """A blow that the player took, or a death with no blow, such as a fall."""

    by: str  # an actor's id, or spikes, pit or crushed
    archetype: str  # that actor's
    attack: str
    damage: int  # 0 for a death with no blow
    lost: int  # the health that it cost
    fatal: bool
    at: Point
    name: str = ""  # that actor's `name`, if it has one

    @property
    def cause(self) -> str:
        """An archetype's only attack is called "attack", which adds nothing."""
        who = " ".join(self.name.split()) or self.archetype or self.by
        return who if self.attack in ("", "attack") else f"{who}'s {self.attack}"


class PlayResult(NamedTuple):
    won: bool
    seconds: float  # simulated
    harms: tuple[Injury, ...]
    stuck: tuple[Point, ...]  # places where it got no further for a long while
    tracks: tuple[tuple[Point, ...], ...]  # where it went, in each life

    @property
    def passed(self) -> bool:
        return self.won

    @property
    def deaths(self) -> int:
        return sum(harm.fatal for harm in self.harms)

    @property
    def damage(self) -> int:
        return sum(harm.damage for harm in self.harms)


class Playthrough:
    def __init__(self, session: Session, bot: BotProfile) -> None:
        bot.take_over(session)
        self.session, self.world = session, session.world
        self.harms: list[Injury] = []
        self._stuck: list[Point] = []
        self._tracks: list[list[Point]] = [[]]
        self._busy_at, self._busy_since = session.level.player.at, 0

    @property
    def won(self) -> bool:
        """A level with no goal and no trigger is won when every opponent is dead."""
        world = self.world
        if world.won or world.environment.first_goal or world.things.triggers:
            return world.won
        return not any(it.health and it.team != world.player.team for it in world.enemies)

    def play(self, seconds: float, lives: int | None = None) -> PlayResult:
        world, deaths = self.world, 0
        while not self.won and world.tick < ticks(seconds) and deaths != lives:
            deaths += self._step()
        tracks = tuple(map(tuple, self._tracks))
        seconds = world.tick / TICKS_PER_SECOND
        return PlayResult(self.won, seconds, tuple(self.harms), tuple(self._stuck), tracks)

    def _step(self) -> bool:
        """Returns whether the player died."""
        world, player = self.world, self.world.player
        health = player.health
        self.session.step(NONE)
        for event in world.events:
            if event.type == "hit" and PLAYER_ID in (event.actor, event.by):
                self._busy_since = world.tick
            if event.actor != PLAYER_ID:
                continue
            if event.type == "hit" or (event.type == "died" and health):
                self.harms.append(self._harm(event, health))
                health -= self.harms[-1].lost
            elif event.type == "respawned":
                self._tracks.append([])
        if player.health and world.tick % _TRACK_EVERY == 0:
            self._note_place(player.body.x, player.body.y)
        return player.died_at == world.tick

    def _harm(self, event: FrameEvent, health: int) -> Injury:
        by, damage = event.by or "", event.damage or 0
        lost = min(health, damage) if event.type == "hit" else health
        spawns = (*self.world.level.enemies, *(actor.spawn for actor in self.world.actors))
        spawn = next((it for it in spawns if it.id == by), None)
        archetype, name = (
            (archetype_name(spawn.archetype), spawn.settings.name) if spawn else ("", "")
        )
        at = event.x, max(0, event.y)
        return Injury(by, archetype, event.attack or "", damage, lost, lost == health, at, name)

    def _note_place(self, x: float, y: float) -> None:
        self._tracks[-1].append((x, y))
        if max(abs(x - self._busy_at[0]), abs(y - self._busy_at[1])) > _STUCK_WITHIN:
            self._busy_at, self._busy_since = (x, y), self.world.tick
        is_stuck = self.world.tick - self._busy_since >= _STUCK_AFTER
        if is_stuck and self._busy_at not in self._stuck:
            self._stuck.append(self._busy_at)


def play_level(session: Session, bot: BotProfile, seconds: float) -> PlayResult:
    return Playthrough(session, bot).play(seconds)


class Scorecard(NamedTuple):
    runs: int
    wins: int
    deaths: float  # in the average run
    damage: float  # likewise
    seconds: float | None  # the median of the wins
    harms: list[tuple[str, float]]  # each cause with its share of the health lost, worst first

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval for the chance of a win. Unlike the usual one, it holds at 0 and 1."""
        middle = (self.wins + _Z**2 / 2) / (self.runs + _Z**2)
        spread = math.sqrt(self.wins * (self.runs - self.wins) / self.runs + _Z**2 / 4)
        half = _Z * spread / (self.runs + _Z**2)
        return max(0.0, middle - half), min(1.0, middle + half)


def tally(outcomes: Sequence[PlayResult]) -> Scorecard:
    times = [outcome.seconds for outcome in outcomes if outcome.won]
    lost = Counter[str]()
    for outcome in outcomes:
        for harm in outcome.harms:
            lost[harm.cause] += harm.lost
    return Scorecard(
        runs=len(outcomes),
        wins=len(times),
        deaths=statistics.fmean(outcome.deaths for outcome in outcomes),
        damage=statistics.fmean(outcome.damage for outcome in outcomes),
        seconds=statistics.median(times) if times else None,
        harms=[(cause, health / lost.total()) for cause, health in lost.most_common() if health],
    )
