"""Whom an attack can hurt, and where it is aimed."""

import math
from typing import Final

from platformer.brain.knowledge.teams import Teams
from platformer.character.projectile import clear_launch, launches, straight
from platformer.character.settings import AttackSettings
from platformer.physics.geometry import middle_of
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Point, ticks
from platformer.world.actor import Actor
from platformer.world.population.roster import Roster

_FURTHEST: Final = 30.0  # tiles at which it aims at anyone, or its `reach` if that is more
_MARKS: Final = 8  # the most opponents to whom it looks for a clear line
_LEAD_STEPS: Final = 8  # of refining where a shot and a runner meet
_NO_TEAM: Final = ""  # nobody is on it, so its opponents are everyone


def victims_between(
    teams: Teams[Actor], by: str, team: str, attack: AttackSettings, left: float, right: float
) -> list[Actor]:
    """Those whom an attack may hurt, and whose boxes might reach into a span."""
    near = teams.opponents_between(_NO_TEAM if attack.hurts == "everyone" else team, left, right)
    return [it for it in near if it.id != by and not it.defence.ignored] if near else near


def quarry(roster: Roster, actor: Actor) -> list[Actor]:
    """Its target, if it has one, and then the opponents nearest to it."""
    teams, middle = roster.teams, middle_of(actor.box)
    near = [it for _, it in teams.nearest_opponents(actor.team, actor.body.x, actor.body.y)]
    near.sort(key=lambda it: (math.dist(middle, middle_of(it.box)), middle_of(it.box)))
    # A replay of the player's buttons has no bot behind them, so a bot's target must not count.
    target = None if actor.is_player else teams.by_id.get(actor.driver.target_id or "")
    found = [target, *[it for it in near if it is not target]] if target else near
    return [it for it in found if not it.is_overlooked]


def take_aim(
    roster: Roster,
    terrain: Terrain,
    actor: Actor,
    attack: AttackSettings,
    muzzle: Point,
    any_way: bool,
) -> Point | None:
    """A velocity towards the first of its quarry who is in front and can be hit, if there is one.

    With `any_way`, they may be behind it too. Its aim is late by its reaction time.
    """
    if attack.aim == "ahead":
        return None
    delay = 0 if actor.is_player else ticks(actor.settings.behaviour.reaction_time)
    aimed_at = [_mark(roster, it, delay, attack, muzzle) for it in quarry(roster, actor)]
    width, facing = actor.controller.width, actor.body.facing
    furthest = max(attack.reach + width, _FURTHEST)
    marks = [
        mark
        for mark in filter(None, aimed_at)
        if (any_way or (mark[0] - muzzle[0]) * facing >= 0 or _is_overhead(muzzle, mark, width))
        and 0 < math.dist(muzzle, mark) <= furthest
    ][:_MARKS]
    if attack.kind == "beam":
        seen = (mark for mark in marks if terrain.clear(*muzzle, *mark))
        return straight(muzzle, next(seen, marks[0]), 1.0) if marks else None
    for mark in marks:
        if velocity := clear_launch(terrain, attack, muzzle, mark):
            return velocity
    if attack.gravity and marks:  # it still lobs at one whom a roof shelters
        return next(launches(attack, muzzle, marks[0]))[0]
    return None


def _mark(
    roster: Roster, them: Actor, delay: int, attack: AttackSettings, muzzle: Point
) -> Point | None:
    """Their middle as it was `delay` ticks ago, moved along by `lead`."""
    box = roster.situation.box_ago(them, delay)
    if box is None:
        return None
    x, y = middle_of(box)
    if not attack.lead:
        return x, y
    next_box = roster.situation.box_ago(them, delay - 1) if delay else None
    vx = (next_box[0] - box[0]) / TICK if next_box else them.body.vx + them.body.carry_x
    ahead = x
    for _ in range(_LEAD_STEPS):
        flight = math.dist(muzzle, (ahead, y)) / attack.projectile_speed
        seconds = delay * TICK + attack.lock + (flight if attack.kind == "ranged" else 0.0)
        ahead = x + vx * attack.lead * seconds
    # It does not lead one who would by then have run past it, or outrun the shot.
    if (ahead - muzzle[0]) * (x - muzzle[0]) <= 0 or abs(ahead - muzzle[0]) > _FURTHEST:
        return x, y
    return ahead, y


def _is_overhead(muzzle: Point, mark: Point, width: float) -> bool:
    """Straight above or below, where it cannot matter which way the shooter faces."""
    across = abs(mark[0] - muzzle[0])
    return across < width / 2 and across < abs(mark[1] - muzzle[1])
