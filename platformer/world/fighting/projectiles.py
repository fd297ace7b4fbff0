"""Shots: aiming them, and their flight."""

import math
from dataclasses import dataclass
from typing import Final

from platformer.character import attack_aim
from platformer.character.combat import Attack
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Box, Point
from platformer.world.actor import Actor
from platformer.world.fighting.harm import Blow, Harm
from platformer.world.frame import FrameEvent, Shot
from platformer.world.journal import Journal
from platformer.world.population.roster import Roster

_RANGE: Final = 30.0  # tiles that a projectile flies, or `reach` if that is more
_LOB_RANGE: Final = 4.0  # times that, for one that arcs
_MARKS: Final = 8  # opponents that it tries for a clear line
_LANDINGS: Final = 12  # marked for one fan of lobs, since each takes many rays
_MOST: Final = 2000  # in flight; the oldest make way


@dataclass(slots=True)
class Projectile:
    id: int
    owner: str
    team: str
    attack: Attack  # its own, whatever becomes of its owner
    x: float
    y: float
    vx: float
    vy: float
    range_left: float
    fired_at: int
    lands: Point | None = None

    @property
    def gravity(self) -> float:
        return self.attack.settings.gravity


class Projectiles:
    def __init__(self, roster: Roster, harm: Harm, journal: Journal) -> None:
        self._roster, self._harm, self._journal = roster, harm, journal
        self.flying: list[Projectile] = []  # always this one list, which brains read
        self.fired = 0

    def frames(self) -> tuple[Shot, ...]:
        return tuple(
            [Shot(s.id, s.owner, s.x, s.y, s.vx, s.vy, s.attack.name, s.lands) for s in self.flying]
        )

    def fire(self, actor: Actor, terrain: Terrain) -> None:
        attack = actor.attack.current
        settings, muzzle = attack.settings, _middle(actor)
        reach = max(settings.reach + actor.controller.width, _RANGE)
        velocity = actor.body.facing * settings.projectile_speed, 0.0
        if settings.aim == "target":
            velocity = self._aim(actor, terrain, muzzle, reach) or velocity
        for index, each in enumerate(attack_aim.fanned(velocity, settings.count, settings.spread)):
            self.fired += 1
            shot = Projectile(
                self.fired, actor.id, actor.team, attack, *muzzle, *each, reach, self._journal.tick
            )
            if settings.gravity:
                shot.range_left *= _LOB_RANGE
            if settings.gravity and index % math.ceil(settings.count / _LANDINGS) == 0:
                shot.lands = attack_aim.landing(terrain, muzzle, each, settings.gravity)
            self.flying.append(shot)
        del self.flying[:-_MOST]
        self._journal.events.append(actor.event("fired", attack=attack.name))

    def _aim(self, actor: Actor, terrain: Terrain, muzzle: Point, limit: float) -> Point | None:
        """At its target or else the nearest opponent, if that is in front and can be hit."""
        teams, settings = self._roster.teams, actor.attack.current.settings
        near = [it for _, it in teams.nearest_opponents(actor.team, actor.body.x, actor.body.y)]
        marks = sorted(map(_middle, near), key=lambda mark: (math.dist(muzzle, mark), mark))
        if target := teams.by_id.get(actor.driver.target_id or ""):
            marks.insert(0, _middle(target))
        ahead = [it for it in marks if (it[0] - muzzle[0]) * actor.body.facing >= 0]
        marks = [it for it in ahead if 0 < math.dist(muzzle, it) <= limit][:_MARKS]
        for mark in marks:
            if not settings.gravity and terrain.clear(*muzzle, *mark):
                return attack_aim.straight(muzzle, mark, settings.projectile_speed)
            if settings.gravity and (lob := attack_aim.clear_lob(terrain, muzzle, mark, settings)):
                return lob
        if settings.gravity and marks:  # it still lobs at one whom a roof shelters
            return next(attack_aim.lobs(muzzle, marks[0], settings))[0]
        return None

    def fly(self, terrain: Terrain) -> list[Projectile]:
        """Sweep each through one tick. Returns those that the terrain stopped."""
        stopped: list[Projectile] = []
        self.flying[:] = [shot for shot in self.flying if self._flies_on(shot, terrain, stopped)]
        return stopped

    def _flies_on(self, shot: Projectile, terrain: Terrain, stopped: list[Projectile]) -> bool:
        fall = shot.gravity * TICK
        x, y = shot.x + shot.vx * TICK, shot.y + (shot.vy - fall / 2) * TICK
        wall = terrain.ray(shot.x, shot.y, x, y)
        if wall is not None:
            x, y = wall.x, wall.y
        victim = self._first_on(shot, x, y)
        if victim is not None:
            self._harm.strike(victim, Blow(shot.owner, shot.attack, shot.vx, -shot.vx))
            return False
        shot.range_left -= math.hypot(x - shot.x, y - shot.y)
        shot.x, shot.y, shot.vy = x, y, shot.vy - fall
        if wall is not None:
            self._journal.events.append(FrameEvent("blocked", shot.owner, x, y))
            stopped.append(shot)
        return wall is None and shot.range_left > 0

    def _first_on(self, shot: Projectile, x: float, y: float) -> Actor | None:
        first, soonest = None, math.inf
        for it in self._roster.teams.opponents_between(shot.team, min(shot.x, x), max(shot.x, x)):
            share = _entry(it.box, shot.x, shot.y, x - shot.x, y - shot.y)
            if share < soonest:
                first, soonest = it, share
        return first


def _middle(actor: Actor) -> Point:
    return actor.body.x, actor.body.y + actor.controller.height / 2


def _entry(box: Box, x: float, y: float, dx: float, dy: float) -> float:
    """The share of a move at which a point enters a box; infinity if it does not."""
    enters, leaves = 0.0, 1.0
    for at, move, low, high in (x, dx, box[0], box[2]), (y, dy, box[1], box[3]):
        if move:
            one, other = (low - at) / move, (high - at) / move
            enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
        elif not low <= at <= high:
            return math.inf
    return enters if enters <= leaves else math.inf
