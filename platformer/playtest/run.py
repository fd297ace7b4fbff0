"""One bot plays one level once."""

from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

from platformer.character.buttons import Buttons
from platformer.content.characters.archetypes import archetype_name
from platformer.playtest.autopilot import Autopilot
from platformer.playtest.bots import Bot
from platformer.recording.format import Origin
from platformer.recording.writer import Recorder
from platformer.units import TICKS_PER_SECOND, Point, ticks
from platformer.world.frame import FrameEvent
from platformer.world.level import PLAYER_ID, Level
from platformer.world.simulation import Simulation

_STUCK_AFTER: Final = ticks(10)  # with no blow struck or taken, and without getting
_STUCK_WITHIN: Final = 3.0  # this many tiles away
_TRACK_EVERY: Final = 6  # ticks


class Assignment(NamedTuple):
    """One run to make."""

    level: Level
    bot: Bot
    seed: int
    seconds: float
    origin: Origin = Origin()  # where its recording says that the settings came from
    record_to: Path | None = None  # if it loses


class Injury(NamedTuple):
    """A blow that the player took, or a death with no blow, such as a fall."""

    by: str  # an actor's id, or spikes, pit or crushed
    archetype: str  # that actor's
    attack: str
    damage: int  # 0 for a death with no blow
    lost: int  # the health that it cost
    fatal: bool
    at: Point


class PlayResult(NamedTuple):
    won: bool
    seconds: float  # simulated
    harms: tuple[Injury, ...]
    stuck: tuple[Point, ...]  # places where it got no further for a long while
    tracks: tuple[tuple[Point, ...], ...]  # where it went, in each life

    @property
    def deaths(self) -> int:
        return sum(harm.fatal for harm in self.harms)

    @property
    def damage(self) -> int:
        return sum(harm.damage for harm in self.harms)


class Playthrough:
    """The bot only presses buttons, so `buttons` alone plays the run again."""

    def __init__(self, level: Level, bot: Bot, seed: int = 0, bot_seed: int | None = None) -> None:
        self.world = Simulation(level, seed)
        self.buttons = array("H")
        self.harms: list[Injury] = []
        self._pilot = Autopilot(self.world, bot.mind, seed if bot_seed is None else bot_seed)
        self._stuck: list[Point] = []
        self._tracks: list[list[Point]] = [[]]
        self._busy_at, self._busy_since = level.player.at, 0

    @property
    def won(self) -> bool:
        """A level with no goal is won when every opponent is dead."""
        return (
            self.world.won
            if self.world.environment.first_goal
            else not self._pilot.goals.opponents()
        )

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
        self.buttons.append(self._pilot.buttons())
        world.step(self.buttons[-1])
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
        archetype = next((archetype_name(it.archetype) for it in spawns if it.id == by), "")
        at = event.x, max(0, event.y)
        return Injury(by, archetype, event.attack or "", damage, lost, lost == health, at)

    def _note_place(self, x: float, y: float) -> None:
        self._tracks[-1].append((x, y))
        if max(abs(x - self._busy_at[0]), abs(y - self._busy_at[1])) > _STUCK_WITHIN:
            self._busy_at, self._busy_since = (x, y), self.world.tick
        is_stuck = self.world.tick - self._busy_since >= _STUCK_AFTER
        if is_stuck and self._busy_at not in self._stuck:
            self._stuck.append(self._busy_at)


def play_assignment(entry: Assignment) -> PlayResult:
    playthrough = Playthrough(entry.level, entry.bot, entry.seed)
    outcome = playthrough.play(entry.seconds)
    if entry.record_to is not None and not outcome.won:
        _record(entry, playthrough.buttons)
    return outcome


def _record(entry: Assignment, script: Iterable[Buttons]) -> None:
    world = Simulation(entry.level, entry.seed, watch=True)
    with Recorder(world, entry.record_to, origin=entry.origin, overwrite=True) as recorder:
        for buttons in script:
            world.step(buttons)
            recorder.add(buttons, (), world.frame())
