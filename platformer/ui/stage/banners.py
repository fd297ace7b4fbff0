"""What the top of the screen says is still to be done: guards, a boss or a wave."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import Final, NamedTuple

from platformer.brain.conditions.syntax import BadCondition, names_in, parse
from platformer.brain.machine import findings_of
from platformer.brain.rules.rule import Rule
from platformer.brain.scope import Scope
from platformer.ui.stage.signs import arrow
from platformer.world.archetype import archetype_name
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.trigger import Trigger
from platformer.world.watching.lookup import spawn_of

_STILL_IN_IT: Final = 30.0  # tiles from a guard within which a fight that has begun goes on


class Banner(NamedTuple):
    title: str
    health: float | None = None  # a share, for a bar under the title


class Banners:
    def __init__(self, level: Level) -> None:
        self._level, self._goals, self._guards = level, level.goals, set(level.goal_guards)
        self._guards_health = sum(
            it.settings.health for it in level.enemies if it.id in self._guards
        )

    def of(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        return self._of_guards(frame, hero) or self._of_foes(frame, hero)

    def _of_guards(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        """One bar for all who keep the goal shut, from when they fight."""
        at = hero.x, hero.y
        if self._guards and frame.goal_open and self._goals and not frame.won:
            return Banner(f"The way is open  {arrow(at, self._goals)}")
        alive = [it for it in frame.actors if it.id in self._guards and it.health > 0]
        has_begun = len(alive) < len(self._guards)
        is_near = any(math.dist((it.x, it.y), at) < _STILL_IN_IT for it in alive)
        if not (any(guard.wary for guard in alive) or (has_begun and is_near)):
            return None
        title = self._name(alive[0]) if len(self._guards) == 1 else _to_beat(alive, hero)
        return Banner(title, sum(it.health for it in alive) / self._guards_health)

    def _of_foes(self, frame: Frame, hero: ActorFrame) -> Banner | None:
        """A bar for a lone enemy with a `name` who is fighting, or a count of an awaited wave."""
        foes = [it for it in frame.actors if it.health and it.team != hero.team]
        near = (it for it in foes if it.wary and abs(it.x - hero.x) < _STILL_IN_IT)
        named = [it for it in near if spawn_of(self._level, it).settings.name]
        if len(named) == 1:
            full = spawn_of(self._level, named[0]).settings.health
            return Banner(self._name(named[0]), named[0].health / full)
        wave = [it for it in foes if it.summoner == PLAYER_ID and self._is_awaited(it)]
        return Banner(_to_beat(wave, hero)) if wave else None

    def _is_awaited(self, actor: ActorFrame) -> bool:
        """A frame does not give an actor's group, so this goes by its archetype."""
        return archetype_name(actor.summoned).lower() in self._awaited

    @cached_property
    def _awaited(self) -> set[str]:
        """The names that triggers count with `alive`, and the archetypes that join those groups."""
        counted, spawns = set(_counted_by_triggers(self._level)), _spawn_effects(self._level)
        joining = (kind for kind, group in spawns if group in counted)
        return {*counted, *joining}

    def _name(self, actor: ActorFrame) -> str:
        spawn = spawn_of(self._level, actor)
        return " ".join(spawn.settings.name.split()) or PurePath(spawn.archetype).stem


def _to_beat(foes: list[ActorFrame], hero: ActorFrame) -> str:
    return f"{len(foes)} to beat  {arrow((hero.x, hero.y), ((it.x, it.y) for it in foes))}"


def _counted_by_triggers(level: Level) -> Iterator[str]:
    for trigger in level.having(Trigger).values():
        with suppress(BadCondition):  # which an empty `when` raises
            names = names_in(parse(trigger.when))
            yield from (
                it.arguments[0].lower() for it in names if it.name == "alive" and it.arguments
            )


def _spawn_effects(level: Level) -> Iterator[tuple[str, str]]:
    """The archetype and the group of each `spawn` that names one, in a level or what it spawns."""
    player = level.player.settings
    scripts = [
        *(it.do for it in level.having(Trigger).values()),
        *(it.take for it in level.items.values()),
    ]
    findings = [findings_of(it) for it in (player, *player.summoned.values())]
    for effects in filter(None, scripts):
        Rule(effects, scope := Scope.of(player), "")
        findings.append(scope.findings)
    for found in findings:
        kinds = {it.path[:-1]: it.name for it in found.mentions if it.kind == "spawn"}
        for it in found.mentions:
            if it.kind == "group" and (kind := kinds.get(it.path[:-1])):
                yield archetype_name(kind).lower(), it.name.lower()
