"""The shots in flight: whom they hit, and how they end.

They are not among the world's things. Brains and frames need them in a list of their own, and all
of them fly before any block breaks.
"""

import math
from typing import Final

from platformer.character.combat import Attack, fanned
from platformer.character.projectile import Projectile, landing
from platformer.physics.geometry import entry
from platformer.units import Box, Point
from platformer.world.actor import Actor
from platformer.world.environment import Environment
from platformer.world.fighting.harm import Blow, Harm
from platformer.world.fighting.targeting import victims_between
from platformer.world.frame import FrameEvent, Shot
from platformer.world.journal import Journal
from platformer.world.population.roster import Roster
from platformer.world.things.blocks import shoot_block

MOST_SHOTS: Final = 2000  # in flight at once
_LANDINGS: Final = 12  # the most that are marked for one fan of lobs, since each takes many rays
_CROWDED: Final = 200  # shots in flight, beyond which no more landings are marked
_TOO_MANY: Final = f"more than {MOST_SHOTS:,} shots were in flight, so the oldest were taken away"


class FlyingShot(Projectile):
    """It keeps its team and its attack's settings, whatever becomes of its owner."""

    def __init__(
        self, id: int, owner: str, team: str, attack: Attack, at: Point, velocity: Point
    ) -> None:
        super().__init__(attack.settings, at, velocity)
        self.id, self.owner, self.team, self.attack = id, owner, team, attack
        self.shooter: Actor | None = None  # whose rules run even after it has left the level
        self.target = ""  # the id of the one that it homes on
        self.fired_at = 0
        self.lands: Point | None = None
        self.pierced: list[str] = []  # each is hit only once on the way out, and once coming back


class Projectiles:
    def __init__(
        self, environment: Environment, roster: Roster, harm: Harm, journal: Journal
    ) -> None:
        self._environment, self._roster = environment, roster
        self._harm, self._journal = harm, journal
        self.flying: list[FlyingShot] = []  # never replaced, since brains hold it
        self.fired = 0

    def frames(self) -> tuple[Shot, ...]:
        return tuple(
            [Shot(s.id, s.owner, s.x, s.y, s.vx, s.vy, s.attack.name, s.lands) for s in self.flying]
        )

    def fire(self, actor: Actor, attack: Attack, muzzle: Point, aim: Point, target: str) -> None:
        settings = attack.settings
        for index, velocity in enumerate(fanned(settings, aim)):
            self.fired += 1
            shot = FlyingShot(self.fired, actor.id, actor.team, attack, muzzle, velocity)
            shot.shooter, shot.target, shot.fired_at = actor, target, self._journal.tick
            is_marked = index % math.ceil(settings.count / _LANDINGS) == 0
            if settings.gravity and is_marked and len(self.flying) < _CROWDED:
                shot.lands = landing(self._environment.terrain, shot)
            self.flying.append(shot)
        if len(self.flying) > MOST_SHOTS:
            del self.flying[:-MOST_SHOTS]
            self._roster.situation.warn(_TOO_MANY)
        self._journal.events.append(actor.event("fired", attack=attack.name))

    def fly(self) -> None:
        """Sweep each through one tick."""
        terrain, dents = self._environment.terrain, []
        for shot in self.flying:
            start, going, was_returning = (shot.x, shot.y), shot.vx, shot.returning
            wall = shot.step(terrain, self._box_of(shot.target), self._box_of(shot.owner))
            if not self._hit_those_on(shot, start, going) and wall is not None:
                self._journal.events.append(FrameEvent("blocked", shot.owner, wall.x, wall.y))
                dents.append((shot, wall))
                shot.lands = landing(terrain, shot) if shot.lands and not shot.spent else None
            if shot.returning != was_returning:
                shot.pierced, shot.lands = [], None
            if shot.spent and shot.shooter is not None:
                shot.shooter.notify("spent", at=(shot.x, shot.y), attack=shot.attack)
        self.flying[:] = [shot for shot in self.flying if not shot.spent]
        # Blocks break last, so that a volley does not fly through the hole that it makes.
        for shot, wall in dents:
            shoot_block(self._environment.things, shot.owner, wall.x, wall.y, shot.settings.damage)

    def _box_of(self, id: str) -> Box | None:
        actor = self._roster.teams.by_id.get(id)
        return None if actor is None else actor.box

    def _hit_those_on(self, shot: FlyingShot, start: Point, going: float) -> bool:
        """Strike those on the line that it has just flown. Returns whether one stopped it."""
        settings, end = shot.settings, (shot.x, shot.y)
        size = settings.projectile_size
        left, right = min(start[0], shot.x) - size, max(start[0], shot.x) + size
        near = victims_between(self._roster.teams, shot.owner, shot.team, settings, left, right)
        met = [(entry(it.box, start, end, size), it.number, it) for it in near]
        for share, _, victim in sorted(met):
            if share > 1 or victim.id in shot.pierced:
                continue
            shot.pierced.append(victim.id)
            blow = Blow(shot.owner, shot.attack, going, -going, shot.shooter)
            is_stopped = self._harm.strike(victim, blow)
            if is_stopped or len(shot.pierced) > settings.pierce:
                shot.x = start[0] + (end[0] - start[0]) * share
                shot.y = start[1] + (end[1] - start[1]) * share
                shot.spent = True
                return True
        return False
