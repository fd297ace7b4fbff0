"""Who is on which side, and who is near."""

import math
from collections.abc import Mapping
from typing import Any, Final, Generic, Protocol, TypeVar

from platformer.character.body import BodyView
from platformer.character.buttons import Buttons
from platformer.character.combat import AttackView
from platformer.character.controller import Controller
from platformer.character.settings import DefenceSettings
from platformer.sensors.lineup import Lineup
from platformer.units import Box, Point

PLAYER: Final = "player"  # the player's id, and the name of their team


class ActorView(Protocol):
    """An actor as brains know it, their own included: the type checker refuses any write."""

    @property
    def id(self) -> str: ...
    @property
    def number(self) -> int: ...  # settles ties
    @property
    def team(self) -> str: ...
    @property
    def body(self) -> BodyView: ...
    @property
    def box(self) -> Box: ...
    @property
    def controller(self) -> Controller: ...
    @property
    def buttons(self) -> Buttons: ...
    @property
    def attack(self) -> AttackView: ...
    @property
    def defence(self) -> DefenceSettings: ...
    @property
    def health(self) -> int: ...
    @property
    def health_share(self) -> float: ...
    @property
    def stunned_until(self) -> int: ...
    @property
    def unseen(self) -> bool: ...
    @property
    def is_overlooked(self) -> bool: ...  # nobody targets it
    @property
    def archetype(self) -> str: ...  # its name
    @property
    def names(self) -> tuple[str, ...]: ...  # its id, archetype and group, in lower case
    @property
    def owner(self) -> str | None: ...  # the id of its maker
    @property
    def items(self) -> Mapping[str, int]: ...  # how many of each it carries
    @property
    def born_at(self) -> int: ...
    @property
    def last_y(self) -> float: ...
    @property
    def velocity(self) -> Point: ...
    @property
    def view(self) -> Any: ...  # its `View`, which holds an ActorView in turn
    def is_steady(self, tick: int) -> bool: ...
    def blocks(self, side: float, tick: int) -> bool: ...
    def summoned_alive(self, archetype: str) -> int: ...


Member = TypeVar("Member", bound=ActorView)


class _Team(Generic[Member]):
    """Its members in order from left to right. Those awake are sorted again after each move."""

    def __init__(self) -> None:
        self.moving: dict[str, Member] = {}
        self.sleeping: Lineup[Member] = Lineup([])  # they do not move, so it stays in order
        self.sorted: Lineup[Member] | None = None  # those who move, once someone asks

    def lineups(self) -> tuple[Lineup[Member], ...]:
        if self.sorted is None:
            self.sorted = Lineup([(m.body.x, m.number, m.body.y, m) for m in self.moving.values()])
        return (self.sorted, self.sleeping) if self.sleeping.entries else (self.sorted,)


class Teams(Generic[Member]):
    """The living, by team."""

    def __init__(self) -> None:
        self.by_id: dict[str, Member] = {}
        self.only_the_player_is_hunted = True  # there is one other team, and no ally
        self._teams: dict[str, _Team[Member]] = {}
        self._census: dict[str, dict[str, Member]] = {}  # by each of their names, and then by id
        self._beds: dict[str, float] = {}  # the x at which each sleeper lay down
        self._half_width = 0.0  # of the widest member that there has been

    def add(self, member: Member) -> None:
        self.by_id[member.id] = member
        for name in member.names:
            self._census.setdefault(name, {})[member.id] = member
        team = self._teams.setdefault(member.team, _Team())
        team.moving[member.id], team.sorted = member, None
        self._half_width = max(self._half_width, member.controller.width / 2)
        has_ally = member.team == PLAYER and member.id != PLAYER
        if has_ally or len(self._teams.keys() - {PLAYER}) > 1:
            self.only_the_player_is_hunted = False

    def remove(self, member: Member) -> None:
        """The member must be awake. One who is not among the living is ignored."""
        if self.by_id.get(member.id) is member:
            team = self._teams[member.team]
            del self.by_id[member.id], team.moving[member.id]
            team.sorted = None
            for name in member.names:
                del self._census[name][member.id]
                if not self._census[name]:
                    del self._census[name]

    def count(self, name: str) -> int:
        """How many have that id, group or archetype."""
        return len(self._census.get(name.lower(), ()))

    def named(self, name: str) -> list[Member]:
        """Those who have that id, group or archetype, in the order that they act."""
        return sorted(self._census.get(name.lower(), {}).values(), key=lambda it: it.number)

    def lay_down(self, member: Member) -> None:
        team = self._teams[member.team]
        del team.moving[member.id]
        self._beds[member.id] = member.body.x
        team.sleeping.add(member.body.x, member.number, member.body.y, member)
        team.sorted = None

    def raise_up(self, member: Member) -> None:
        team = self._teams[member.team]
        team.sleeping.remove(self._beds.pop(member.id), member.number)
        team.moving[member.id], team.sorted = member, None

    def have_moved(self) -> None:
        for team in self._teams.values():
            team.sorted = None

    def _against(self, name: str) -> list[Lineup[Member]]:
        lineups: list[Lineup[Member]] = []
        for other, team in self._teams.items():
            if other != name:
                lineups += team.lineups()
        return lineups

    def opponents_between(self, team: str, left: float, right: float) -> list[Member]:
        """All whose boxes might reach into a span, in the level's order."""
        left, right = left - self._half_width, right + self._half_width
        found: list[Member] = []
        for lineup in self._against(team):
            found += lineup.between(left, right)
        return sorted(found, key=lambda it: it.number) if len(found) > 1 else found

    def everyone_between(self, left: float, right: float) -> list[Member]:
        return self.opponents_between("", left, right)  # no team has that name

    def nearest_opponents(self, team: str, x: float, y: float) -> list[tuple[float, Member]]:
        """A few dozen at most, nearest first, each with its distance from feet to feet."""
        return self._nearest(self._against(team), x, y)

    def nearest_members(self, team: str, x: float, y: float) -> list[tuple[float, Member]]:
        return self._nearest(list(self._teams[team].lineups()) if team in self._teams else [], x, y)

    def _nearest(
        self, lineups: list[Lineup[Member]], x: float, y: float
    ) -> list[tuple[float, Member]]:
        found: list[tuple[float, int, Member]] = []
        for lineup in lineups:
            found += lineup.around(x, y)
        return [(distance, it) for distance, _, it in sorted(found)]

    def any_opponent_within(self, team: str, x: float, y: float, radius: float) -> bool:
        near = (it for each in self._against(team) for it in each.between(x - radius, x + radius))
        return any(math.hypot(it.body.x - x, it.body.y - y) <= radius for it in near)

    def members_between(self, team: str, left: float, right: float) -> list[Member]:
        lineups = self._teams[team].lineups() if team in self._teams else ()
        return [it for lineup in lineups for it in lineup.between(left, right)]

    def sleepers_between(self, but_team: str | None, left: float, right: float) -> list[Member]:
        found: list[Member] = []
        for name, team in self._teams.items():
            if name != but_team:
                found += team.sleeping.between(left, right)
        return found

    def opponents_of_sleepers(self) -> list[Member]:
        """Those who move, and whose coming could wake someone."""
        found: list[Member] = []
        for team in self._teams.values():
            if len(team.sleeping.entries) < len(self._beds):  # so another team has sleepers
                found += team.moving.values()
        return found
