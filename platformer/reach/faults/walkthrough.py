"""Playing the way into a finding, so that it can be watched."""

import math
from collections.abc import Callable, Sequence
from typing import Final

from platformer.character.buttons import NONE, WALK, towards
from platformer.navigation.kinds.planner import Planner
from platformer.navigation.navigator import Goal
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.attempts import WalkAttempt
from platformer.navigation.rehearsing.rehearsal import Rehearsal, is_settled
from platformer.physics.geometry import distance_between
from platformer.reach.faults.finder import Death, GuardFight, Leg
from platformer.reach.faults.safe_spots import PATIENCE, attacking
from platformer.reach.moves.ground import Way
from platformer.reach.moves.plain_moves import plain_planner, think_it_out
from platformer.reach.progress.tracker import DEADLY
from platformer.reach.search.graph import Edge
from platformer.reach.steps import finish
from platformer.recording.session import Session
from platformer.sensors.probe import Probe
from platformer.units import Point, ticks
from platformer.world.actor import Actor
from platformer.world.commands import Cheat, Hurt, Teleport
from platformer.world.things.blocks import LiveBlock

_THINKING: Final = 20_000  # the planner's work in a tick
_MOST_THINKING: Final = 600_000  # for one leg
_LONGEST_LEG: Final = ticks(150)
_LONGEST_WAIT: Final = ticks(30)
_LINGER: Final = ticks(2)  # at the end
_THERE: Final = 0.3  # tiles
_SAME_END: Final = 1.2  # tiles


class Walkthrough:
    """The player goes unseen, and a guard that must be beaten is struck down by a command.

    It presses buttons for all else. Where neither a planner nor the buttons that the search found
    make a leg, it teleports, and counts that.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._planning = session, Planning(_THINKING)
        self._planner: Planner | None = None
        self.teleports = 0

    @property
    def _player(self) -> Actor:
        return self._session.world.player

    def follow(self, route: Sequence[Leg]) -> None:
        self._hide(True)
        self._wait(lambda: is_settled(self._player.body), _LINGER)
        for leg in route:
            if isinstance(leg, Death):
                self._die(leg.way)
            elif isinstance(leg, GuardFight):
                self._fight(leg)
            elif leg.way is None:
                self._change(leg)
            else:
                self._travel(leg, leg.way)
        self._wait(lambda: False, _LINGER)

    def _hide(self, is_hidden: bool) -> None:
        if self._session.level.enemies or self._session.level.player.settings.summoned:
            self._session.send(Cheat(invulnerable=is_hidden, unseen=is_hidden))

    def _wait(self, until: Callable[[], bool], most: int = _LONGEST_WAIT) -> None:
        for _ in range(most):
            if until():
                break
            self._session.step(NONE)

    def _travel(self, edge: Edge, way: Way) -> None:
        """A planner is quicker, but may not touch in the air what this way does."""
        end = edge.end.spot.point
        matters = edge.source[1:] != edge.end[1:] or edge.checkpoint is not None
        if way.kind == "walk" and edge.source.spot.on == edge.end.spot.on == "floor":
            is_made = self._walk_to(way.points[-1])
        elif matters or way.kind == "improvised":
            is_made = self._replay(way, None if edge.end.progress.won else end) or self._go_to(end)
        else:
            is_made = self._go_to(end) or self._replay(way, end)
        if not (is_made or self._go_to(end)):
            self._teleport(end)
        self._strike_down(edge)

    def _is_at(self, point: Point, within: float = _THERE) -> bool:
        return math.dist(point, (self._player.body.x, self._player.body.y)) < within

    def _walk_to(self, end: Point) -> bool:
        """It keeps its speed for the next leg, unless that would carry it off the floor."""
        if self._player.controller.flying:
            return self._go_to(end)
        body = self._player.body
        way = math.copysign(1, end[0] - body.x)
        if abs(body.y - end[1]) > 2 or abs(body.x - end[0]) > 2.5:
            return False
        for _ in range(_LINGER):
            if (end[0] - body.x) * way < 0.05:
                return True
            ahead = Rehearsal(self._player.controller, body, self._session.tick + 1)
            is_safe = ahead.press(towards(way)) and ahead.could_stop(None)
            if not (is_safe or ahead.cause == "crumbles"):
                return False
            self._session.step(towards(way))
        return False

    def _go_to(self, point: Point) -> bool:
        """By a planner. Returns whether the player came to rest near enough."""
        player, planning, stuck_for = self._player, self._planning, 0
        planner = self._planner
        if (
            planner is None
            or planner.body is not player.body
            or planner.controller is not player.controller
        ):
            probe = Probe(player.body, player.controller, player.settings.sensors)
            planner = self._planner = plain_planner(probe, planning)
        planner.reset()
        goal, limit = Goal(*point), planning.work_done + _MOST_THINKING
        for _ in range(_LONGEST_LEG):
            if self._is_at(point) and is_settled(player.body) and not planner.committed:
                return True
            buttons = planner.steer(goal, self._session.tick + 1)
            finish(think_it_out(planning, limit))
            stuck_for = 0 if planner.status == "moving" else stuck_for + 1
            if stuck_for > ticks(0.3) or planning.work_done >= limit or player.died_at is not None:
                break
            self._session.step(buttons)
        return self._is_at(point, _SAME_END) and is_settled(player.body)

    def _replay(self, way: Way, end: Point | None) -> bool:
        """The way's own buttons, once a ghost has shown that they work from here and now."""
        if not way.buttons or not (self._is_at(way.points[0]) or self._go_to(way.points[0])):
            return False
        player = self._player
        start = Rehearsal(player.controller, player.body, self._session.tick + 1)
        is_upright = player.body.ground is None and is_settled(player.body)
        WalkAttempt(start, way.points[0][is_upright]).finish()
        for _ in range(max((it.period for it in player.controller.terrain.movers), default=1)):
            trial = start.branch()
            for held in way.buttons:
                trial.press(held)
            has_failed = bool(trial.cause) != (way.end is None)
            if not has_failed and math.dist(trial.points[-1], way.points[-1]) < _SAME_END:
                for held in (*start.buttons, *trial.buttons):
                    self._session.step(held)
                    if end and way.end and end != way.end.point and self._is_at(end, _SAME_END):
                        break  # an effect has moved it
                return True
            if not start.press(NONE):
                break
        return False

    def _teleport(self, to: Point) -> None:
        self.teleports += 1
        self._session.step(NONE, [Teleport(to=to)])

    def _change(self, edge: Edge) -> None:
        """Wait for blocks to go or to come back, or break them."""
        self._strike_down(edge)
        things = self._session.world.things.by_number
        for opening in edge.source.opened ^ edge.end.opened:
            blocks = [it for n in opening.blocks if isinstance(it := things[n], LiveBlock)]
            if opening in edge.source.opened:
                self._await(blocks if opening.runs_out else [], gone=False)
            elif opening.kind == "crumbling":
                self._await(blocks, gone=True)
            else:
                self._break(blocks)

    def _await(self, blocks: list[LiveBlock], *, gone: bool) -> None:
        self._wait(lambda: any(it.is_gone for it in blocks) == gone)

    def _break(self, blocks: list[LiveBlock]) -> None:
        """Strike at the nearest, until all are gone or no blow from the floor does any more."""
        player, quiet = self._player, 0
        attacks = [it for it in player.attack.moveset.attacks.values() if it.settings.damage]
        while quiet < _LINGER and (whole := [it for it in blocks if not it.is_gone]):
            box = min(
                (it.spec.box for it in whole), key=lambda it: distance_between(it, player.box)
            )
            step = towards(box[0] + box[2] - 2 * player.body.x) | WALK
            self._session.step(step | (NONE if player.attack.held else attacks[0].button))
            is_struck = any(it.type in ("cracked", "broke") for it in self._session.world.events)
            quiet = 0 if is_struck else quiet + 1

    def _strike_down(self, edge: Edge) -> None:
        """Kill the foes who have fallen by the end of an edge, and all whom triggers spawn."""
        world = self._session.world
        fallen = set(edge.source.progress.foes) - set(edge.end.progress.foes)
        for _ in range(_LINGER if edge.source.progress is not edge.end.progress else 0):
            self._session.step(NONE)
            living = world.roster.living.values()
            doomed = [it.id for it in living if it.id in fallen or it.owner == world.player.id]
            if not (doomed or world.situation.due):
                break
            self._session.step(NONE, [Hurt(actor=id, damage=DEADLY) for id in doomed])

    def _die(self, way: Way | None) -> None:
        """With no way into harm, it waits for an enemy."""
        player = self._player
        self._hide(False)
        if way is not None and not self._replay(way, None):
            self._teleport(way.points[-1])
        self._wait(lambda: self._player is not player)
        self._hide(True)
        self._wait(lambda: is_settled(self._player.body), _LINGER)

    def _fight(self, fight: GuardFight) -> None:
        world = self._session.world
        self._go_to(fight.at)
        self._hide(False)
        guard = world.roster.living.get(fight.guard)
        for _ in range(PATIENCE):
            if guard is not None and guard.died_at is None:
                self._session.step(attacking(world, guard, fight.at))
