"""Bringing characters into a level that is being played."""

from typing import Final, Literal

from platformer.units import Point
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.population.roster import Roster

MOST_SUMMONED: Final = 500  # in a world at once; there must be a limit, as they may spawn too


class Summons:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.made = 0  # how many so far, which numbers their ids
        # By name and team: an archetype, and its copy on that team. All who are spawned so share
        # the copy, and thus its compiled states.
        self._on_teams: dict[tuple[str, str], tuple[Archetype, Archetype]] = {}

    def room_left(self) -> int:
        return MOST_SUMMONED - self._roster.summoned

    def settings_of(self, maker: Actor, name: str) -> Archetype | None:
        """The settings of an archetype, if this character can spawn it."""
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
    ) -> Actor:
        """Add one of an archetype that the maker can spawn, by default on the maker's team."""
        sponsor = self._sponsor(maker, name)
        settings, team = self._roster.spawnable_by(sponsor)[name], team or maker.team
        source, on_team = self._on_teams.get((name, team), (None, settings))
        if source is not settings and source != settings:
            on_team = settings.model_copy(update={"team": team})
            self._on_teams[name, team] = settings, on_team
        self.made += 1
        way: Literal[-1, 1] = 1 if facing > 0 else -1
        spawn = Spawn(
            id=f"{archetype_name(name)}#{self.made}",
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
