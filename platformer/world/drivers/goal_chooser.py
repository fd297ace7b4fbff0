"""What `goal` means to a bot: the door, or whatever it takes to get there."""

import math
from typing import Final, NamedTuple

from platformer.units import Box, Point, ticks
from platformer.world.actor import Actor
from platformer.world.population.roster import Roster
from platformer.world.things.blocks import LiveBreakable
from platformer.world.things.door import LiveDoor
from platformer.world.things.goal import LiveGoal
from platformer.world.things.switch import LiveSwitch

GLANCE: Final = ticks(0.1)  # between looks at the level
_PATIENCE: Final = ticks(0.5)  # with no way on, before it tries something else


class Errand(NamedTuple):
    kind: str  # goal, opponent, switch or block
    key: int | str  # an index in the level, or an actor's id


class GoalChooser:
    """It goes for the goal until the way is shut, and then tries the nearest thing that might open
    it: a switch, a door's guard, or a block that breaks."""

    def __init__(self, roster: Roster) -> None:
        self._roster, things = roster, roster.spawner.things
        self._doors, self._switches = list(things.of(LiveDoor)), list(things.of(LiveSwitch))
        self._breakables, self._goals = list(things.of(LiveBreakable)), list(things.of(LiveGoal))
        self._door_guards = {guard for door in self._doors for guard in door.guards}
        self._errand: Errand | None = None
        self._failed: set[Errand] = set()  # since anything last changed
        self._open_doors: set[int] = set()
        self._stopped_for = 0
        self._tried_all = False
        # It looks for a switch before it looks for a freak jump round the door.
        self.has_easier_ideas = False

    def opponents(self) -> list[Actor]:
        player = self._roster.player
        return [it for it in self._roster.enemies if it.team != player.team and it.health]

    def point(self, is_stopped: bool) -> Point | None:
        """Call at each glance. `is_stopped`: the bot wants to go there, and gets no nearer."""
        aims, detours = self._aims(), self._detours()
        open_doors = {door.number for door in self._doors if door.is_gone}
        places = aims | detours
        self._stopped_for = self._stopped_for + GLANCE if is_stopped else 0
        if self._errand not in places or open_doors != self._open_doors:
            self._errand, self._failed, self._open_doors = None, set(), open_doors
            self._tried_all = False
        elif self._errand is not None and self._stopped_for > _PATIENCE:
            self._failed.add(self._errand)
            self._errand, self._stopped_for = None, 0
        if self._errand is None:
            if self._failed.issuperset(places):
                self._failed, self._tried_all = set(), True
            self._errand = self._nearest(aims) or self._nearest(detours)
        self.has_easier_ideas = bool(detours) and not self._tried_all
        return None if self._errand is None else places[self._errand]

    def block_to_break(self) -> Box | None:
        errand = self._errand
        if errand is None or errand.kind != "block":
            return None
        return self._roster.spawner.things.by_number[int(errand.key)].box

    def _aims(self) -> dict[Errand, Point]:
        """The goals or, until those are open, whoever has to be beaten."""
        goals = self._goals
        if any(door.ordered is False for door in self._doors):  # a trigger has locked it in
            wave = [it for it in self.opponents() if it.origin == self._roster.player.id]
            if wave:
                return _places(wave)
        if goals and goals[0].is_open:
            return {Errand("goal", goal.number): goal.spec.at for goal in goals}
        return _places([it for it in self.opponents() if it.spawn.guards_goal or not goals])

    def _detours(self) -> dict[Errand, Point]:
        places = _places([it for it in self.opponents() if it.id in self._door_guards])
        for switch in self._switches:
            if not switch.is_on:
                places[Errand("switch", switch.number)] = switch.spec.at
        for block in self._breakables:
            if not block.is_gone:
                places[Errand("block", block.number)] = (
                    (block.box[0] + block.box[2]) / 2,
                    block.box[1],
                )
        return places

    def _nearest(self, places: dict[Errand, Point]) -> Errand | None:
        body = self._roster.player.body
        untried = [errand for errand in places if errand not in self._failed]
        return min(untried, key=lambda it: math.dist(places[it], (body.x, body.y)), default=None)


def _places(actors: list[Actor]) -> dict[Errand, Point]:
    return {Errand("opponent", it.id): (it.body.x, it.body.y) for it in actors}
