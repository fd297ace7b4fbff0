"""What the top of the screen says is still to be done: guards, a boss or a wave."""

import math
from pathlib import PurePath
from typing import Final, NamedTuple

from platformer.ui.stage.signs import arrow
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level
from platformer.world.watching.guards import Guards
from platformer.world.watching.lookup import spawn_of

_STILL_IN_IT: Final = 30.0  # tiles from a guard within which a fight that has begun goes on


class Banner(NamedTuple):
    title: str
    health: float | None = None  # a share, for a bar under the title


class Banners:
    def __init__(self, level: Level) -> None:
        self._level, self._goals, self._guards = level, level.goals, Guards(level)

    def of(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        return self._of_guards(frame, hero) or self._of_foes(frame, hero)

    def _of_guards(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        """One bar for all who keep the goal shut, from when they fight."""
        at, at_first = (hero.x, hero.y), len(self._guards.goal_ids)
        if at_first and frame.goal_open and self._goals and not frame.won:
            return Banner(f"The way is open  {arrow(at, self._goals)}")
        alive = self._guards.of_goal(frame)
        has_begun = len(alive) < at_first
        is_near = any(math.dist((it.x, it.y), at) < _STILL_IN_IT for it in alive)
        if not (any(guard.wary for guard in alive) or (has_begun and is_near)):
            return None
        title = self._name(alive[0]) if at_first == 1 else _to_beat(alive, hero)
        return Banner(title, sum(it.health for it in alive) / self._guards.goal_health)

    def _of_foes(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        """A bar for a lone enemy with a `name` who is fighting, or a count of an awaited wave."""
        foes = [it for it in frame.actors if it.health and it.team != hero.team]
        near = (it for it in foes if it.wary and abs(it.x - hero.x) < _STILL_IN_IT)
        named = [it for it in near if spawn_of(self._level, it).settings.name]
        if len(named) == 1:
            full = spawn_of(self._level, named[0]).settings.health
            return Banner(self._name(named[0]), named[0].health / full)
        wave = [it for it in self._guards.of_triggers(frame) if it.team != hero.team]
        return Banner(_to_beat(wave, hero)) if wave else None

    def _name(self, actor: ActorFrame) -> str:
        spawn = spawn_of(self._level, actor)
        return " ".join(spawn.settings.name.split()) or PurePath(spawn.archetype).stem


def _to_beat(foes: list[ActorFrame], hero: ActorFrame) -> str:
    return f"{len(foes)} to beat  {arrow((hero.x, hero.y), ((it.x, it.y) for it in foes))}"
