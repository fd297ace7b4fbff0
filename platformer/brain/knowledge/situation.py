"""What is the same for every brain during a tick. Brains read it, and the world keeps it."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Final, NamedTuple, Protocol

from platformer.brain.knowledge.events import Occasion
from platformer.brain.knowledge.teams import PLAYER, ActorView, Teams
from platformer.character.projectile import Projectile
from platformer.character.settings import AttackSettings
from platformer.sensors.target import Target, Windup
from platformer.units import Box, Point, ticks

_MOST_WARNINGS: Final = 100
_ITEMS_TRIED: Final = 32  # items on each side that are compared, in looking for the nearest
# The player's trail is at least this long, so that an enemy who comes later can look back.
_USUAL_DELAY: Final = ticks(0.5)


class ShotView(Protocol):
    """A shot as brains know it. They foresee its flight by stepping a copy."""

    @property
    def owner(self) -> str: ...
    @property
    def target(self) -> str: ...
    @property
    def team(self) -> str: ...
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def settings(self) -> AttackSettings: ...
    @property
    def fired_at(self) -> int: ...
    def copy(self) -> Projectile: ...


class Trail:
    """One actor at each of the last few ticks, newest last; None while dead or unseen."""

    def __init__(self, id: str, delay: int = 0) -> None:
        self.id = id
        self.steps: list[Target | None] = [None]
        self.delay = delay  # the most ticks back that anyone looks
        self.watchers = 0

    def ago(self, delay: int) -> Target | None:
        """The actor so many ticks ago, or at the oldest step if the trail is not yet so long."""
        return self.steps[-1 - delay] if delay < len(self.steps) else self.steps[0]

    def extend(self, actor: ActorView | None, tick: int) -> None:
        self.steps.append(None if actor is None or actor.unseen else self._target(actor, tick))
        if len(self.steps) > self.delay + 1:
            del self.steps[0]

    def _target(self, actor: ActorView, tick: int) -> Target:
        """The last one serves again if nothing has changed, as when a fighter stands its ground."""
        last, body, timer, windup = self.steps[-1], actor.body, actor.attack, None
        if timer.pressed_at < tick <= timer.strike_at:
            windup = Windup(timer.current.settings, body.facing, timer.aim)
        if (
            last
            and last.stands_as(body, actor.controller)
            and last.windup == windup
            and last.is_ignored == actor.is_overlooked
        ):
            return last
        target = Target(body, actor.controller, actor.buttons, tick - 1, last, self.id)
        target.windup, target.is_ignored = windup, actor.is_overlooked
        return target


class QueuedRule(NamedTuple):
    """A rule that waits for the end of the tick."""

    actor: ActorView
    rule: Any  # a `Rule`, which cannot be imported here, since rules read the situation
    occasion: Occasion


class DelayedEffect(NamedTuple):
    """An effect with an `after` or a `repeat`, which waits for its tick."""

    due: QueuedRule
    effect: int  # its index in the rule
    gap: int  # ticks between repeats
    left: int  # how many more times it is to be done, this one included


class Situation:
    def __init__(self, teams: Teams[Any]) -> None:
        self.tick = 0
        self.watched = False  # brains keep their rays, arcs and closed exits
        self.teams: Teams[ActorView] = teams
        self.shots: Sequence[ShotView] = ()
        self.goal: Point | None = None  # of the level
        self.won = False
        self.everyone: dict[str, ActorView] = {}  # by id, corpses too
        self.marks: dict[str, Point] = {}
        self.lying: dict[str, list[Point]] = {}  # by name: where items are, from left to right
        self.vars: dict[str, float] = {}  # the level's and the game's, such as "level.wave"
        self.items_for_anyone: tuple[str, ...] = ()  # the names of those that enemies may take
        self.due: list[QueuedRule] = []
        self.later: dict[int, list[DelayedEffect]] = {}  # by tick
        self.warnings: list[str] = []
        self.attackers: dict[str, int] = {}  # attacks under way, by the id of their target
        self._attacking: dict[ActorView, str] = {}  # the target of each of those attackers
        self.player = Trail(PLAYER, _USUAL_DELAY)
        self.nobody = Trail("")  # for those who attend to no one
        self._trails: dict[str, Trail] = {}  # of the others that someone attends to

    def warn(self, text: str) -> None:
        """Tell the designer, once."""
        if len(self.warnings) <= _MOST_WARNINGS and text not in self.warnings:
            is_last = len(self.warnings) == _MOST_WARNINGS
            self.warnings.append(f"there are over {_MOST_WARNINGS} warnings" if is_last else text)

    def follow(self, other: "Situation") -> None:
        """Take from another all that a brain only reads. Rules queued here are dropped."""
        self.watched, self.shots, self.won = other.watched, other.shots, other.won
        self.everyone, self.marks, self.lying = other.everyone, other.marks, other.lying
        self.vars, self.due, self.items_for_anyone = other.vars, [], other.items_for_anyone

    def nearest_item(self, name: str, x: float, y: float, but: Sequence[Point]) -> Point | None:
        places = self.lying.get(name, [])
        middle = bisect_left(places, (x, y))
        near = places[max(0, middle - _ITEMS_TRIED) : middle + _ITEMS_TRIED]
        near = [at for at in near if at not in but]
        return min(near, key=lambda at: math.hypot(at[0] - x, at[1] - y), default=None)

    def survey(self, tick: int) -> None:
        """Call once a tick, before anyone thinks."""
        self.tick = tick
        living = self.teams.by_id
        self.player.extend(living.get(PLAYER), tick)
        for trail in self._trails.values():
            trail.extend(living.get(trail.id), tick)
        if self._attacking:
            self._end_attacks(tick)

    def _end_attacks(self, tick: int) -> None:
        living, attacking = self.teams.by_id, self._attacking
        for actor in [
            it for it in attacking if tick > it.attack.recovered_at or living.get(it.id) is not it
        ]:
            target = attacking.pop(actor)
            self.attackers[target] -= 1
            if not self.attackers[target]:
                del self.attackers[target]

    def count_attack(self, actor: ActorView, target: str) -> None:
        """Call it at the press, or two who think in one tick could both take the last turn."""
        if actor not in self._attacking:
            self._attacking[actor] = target
            self.attackers[target] = self.attackers.get(target, 0) + 1

    def watch(self, id: str, delay: int) -> Trail:
        """The trail of an actor, which is kept until all who asked for it have let it go."""
        self.player.delay = max(self.player.delay, delay)  # since anyone may turn to the player
        if id == PLAYER:
            return self.player
        trail = self._trails.get(id)
        if trail is None:
            trail = self._trails[id] = Trail(id, delay)
            trail.extend(self.teams.by_id.get(id), self.tick)
        trail.delay = max(trail.delay, delay)
        trail.watchers += 1
        return trail

    def box_ago(self, actor: ActorView, delay: int) -> Box | None:
        """Where an actor was so many ticks ago. Without a long enough trail, where it is now."""
        trail = self.player if actor.id == PLAYER else self._trails.get(actor.id)
        if not delay or trail is None or delay > trail.delay:
            return actor.box
        then = trail.ago(delay)
        return then.box if then else None

    def let_go(self, trail: Trail) -> None:
        if self._trails.get(trail.id) is trail:
            trail.watchers -= 1
            if not trail.watchers:
                del self._trails[trail.id]
