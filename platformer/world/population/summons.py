"""Bringing characters into a level that is being played."""

from typing import Final, Literal

from platformer.character.controller import Controller
from platformer.physics.obstacles import embedded_in
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.units import Point
from platformer.world.actor import Actor, archetype_name
from platformer.world.archetype import Archetype
from platformer.world.level import Spawn
from platformer.world.population.roster import Roster

MOST_SUMMONED: Final = 500  # in a world at once, since the spawned may spawn
_ELBOW_ROOM: Final = 0.2  # tiles
_STEP: Final = 0.6  # tiles up or down to a floor that one can appear on
_SHORT: Final = 0.01  # tiles short of a wall that is in the way


class Summons:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.made = 0  # it numbers their ids
        self._on_teams: dict[tuple[str, str], tuple[Archetype, Archetype]] = {}

    def room_left(self) -> int:
        return MOST_SUMMONED - self._roster.summoned

    def settings_of(self, maker: Actor, name: str) -> Archetype | None:
        """Those of an archetype that a character can spawn."""
        return self._roster.spawnable_by(self._sponsor(maker, name)).get(name)

    def _sponsor(self, maker: Actor, name: str) -> Actor:
        """What an item's `take` spawns is kept with the player's settings, whoever takes it."""
        return maker if name in self._roster.spawnable_by(maker) else self._roster.player

    def bring(
        self,
        maker: Actor,
        name: str,
        at: Point,
        facing: int,
        *,
        team: str = "",
        group: str = "",
        id: str = "",
    ) -> Actor:
        """Add one of an archetype that the maker can spawn, by default on the maker's team."""
        sponsor = self._sponsor(maker, name)
        settings, team = self._roster.spawnable_by(sponsor)[name], team or maker.team
        source, on_team = self._on_teams.get((name, team), (None, settings))
        if source is not settings and source != settings:  # all share one, and what is compiled
            on_team = settings.model_copy(update={"team": team})
            self._on_teams[name, team] = settings, on_team
        self.made += not id
        way: Literal[-1, 1] = 1 if facing > 0 else -1
        spawn = Spawn(
            id=id or f"{archetype_name(name)}#{self.made}",
            at=at,
            settings=on_team,
            archetype=name,
            facing=way,
            group=group,
            owner=maker.id,
            origin=sponsor.origin,
        )
        living = self._roster.living
        maker.minions = {it: kind for it, kind in maker.minions.items() if it in living}
        maker.minions[spawn.id] = name
        return self._roster.add(spawn)


def beside(maker: Actor, body: Controller, index: int) -> Point:
    """In front and behind by turns. Where that is in a wall or over a drop, at the maker's feet."""
    own, width, terrain = maker.body, body.width, body.terrain
    side = own.facing * (-1 if index % 2 else 1)
    out = (maker.controller.width + width) / 2 + _ELBOW_ROOM + index // 2 * (width + _ELBOW_ROOM)
    x, waist = own.x + side * out, own.y + maker.controller.height / 2
    if terrain.clear(own.x, waist, x + side * width / 2, waist):
        if body.flying:
            return x, own.y
        floor = terrain.ray(x, own.y + _STEP, x, own.y - _STEP, FLOORS_AND_SPIKES)
        if floor is not None and floor.normal_y and floor.kind != "spikes":
            return x, floor.y
    return own.x, own.y


def free_spot(body: Controller, wanted: Point, tick: int) -> Point | None:
    """The nearest place for the feet where a body fits, if there is one."""
    x, y = body.obstacles.nearest_free(wanted[0], wanted[1], tick)
    return None if embedded_in(body.obstacles.obstacles_at(x, y, 0.0, tick), x, y) else (x, y)


def spot_on_this_side(body: Controller, wanted: Point, source: Point, tick: int) -> Point | None:
    """Where a body fits, as near to `wanted` as it can be with no wall between it and `source`."""
    terrain, waist = body.terrain, body.height / 2
    (x, y), (from_x, from_y) = wanted, source
    if wall := terrain.ray(from_x, from_y, x, y + waist):
        x, y = wall.x + wall.normal_x * _SHORT, wall.y + wall.normal_y * _SHORT - waist
    for near in (x, y), (from_x, from_y - waist):
        spot = free_spot(body, near, tick)
        if spot is not None and terrain.clear(from_x, from_y, spot[0], spot[1] + waist):
            return spot
    return None
