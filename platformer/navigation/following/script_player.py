"""Playing rehearsed buttons, and finding some when the body is knocked off their path."""

import math
import random
from collections.abc import Iterator
from itertools import islice
from typing import Final

from platformer import reasons
from platformer.character.buttons import DASH, JUMP, NONE, Buttons
from platformer.character.controller import Controller
from platformer.navigation.guessing.ballistics import STEP_OFF
from platformer.navigation.places.nodes import Support
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import WORK_PER_TICK
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.move import ONE_WALL, Move, Stunt, steering_for
from platformer.navigation.rehearsing.rehearsal import Rehearsal, is_settled
from platformer.navigation.rehearsing.script import Outcome, Script
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.navigation.settings import NavigationSettings
from platformer.physics.geometry import around, bounds, grown, overlap
from platformer.reasons import Reason
from platformer.sensors.notes import MoveMark
from platformer.sensors.probe import Probe
from platformer.units import TICK, Box, Point, ticks

_RESCUE_EVERY: Final = 10  # ticks
_RECHECK_EVERY: Final = 6  # ticks, for a script that relies on a guess at a platform's future
_NEARBY: Final = 30.0  # tiles within which a change of terrain may spoil a move to come
_SPARE: Final = 0.05  # tiles by which a hop should go higher than it must
_WIDEST_LOOK: Final = 8.0  # tiles, for somewhere to land
_DEEPEST_LOOK: Final = 30.0  # tiles
_MOST_LANDINGS: Final = 4
_SOON: Final = 20  # ticks; roughly when it would meet a moving platform


class ScriptPlayer:
    """Rehearses a move from where the body really is, and then plays exactly those buttons."""

    __slots__ = (
        "_body", "_controller", "_doubts_script", "_graph", "_guesswork", "_next_rescue",
        "_planning", "_probe", "_rng", "_script", "_settings", "marks", "path", "reason", "tick",
    )  # fmt: skip

    def __init__(
        self, graph: NavGraph, probe: Probe, settings: NavigationSettings, rng: random.Random
    ) -> None:
        self._graph, self._probe, self._settings, self._rng = graph, probe, settings, rng
        self._planning, self._body, self._controller = graph.planning, probe.body, probe.controller
        self.tick = 0  # its navigator sets this, and clears `reason`, as each tick begins
        self.reason: Reason | None = None  # for its last buttons, if it has one of its own
        self.path: tuple[Point, ...] = ()  # of the script that it is playing, or waiting to play
        self.marks: tuple[MoveMark, ...] = ()  # the jumps and other moves along that path
        self._script: Script | None = None
        self._doubts_script = False  # the script was rehearsed with other settings or terrain
        self._guesswork = False  # the script relies on a platform whose future is only estimated
        self._next_rescue = 0  # a tick

    def stop_trying(self) -> None:
        """Drop any work towards the next script."""

    def reset(self) -> None:
        self._drop_script()
        self.stop_trying()

    def follow_change(self, box: Box) -> None:
        """Doubt whatever it has rehearsed that passes through a box of changed terrain."""
        script = self._script
        if script is not None and script.points and overlap(bounds(script.points), grown(box, 1.0)):
            self._doubts_script = True
        if overlap(around(self._body.x, self._body.y, _NEARBY), box):
            self.stop_trying()
            self._next_rescue = 0

    def adopt(self, old: "ScriptPlayer") -> None:
        """Take over another's script, which it will rehearse again before it plays on."""
        self._script, self._doubts_script = old._script, True

    @property
    def is_playing(self) -> bool:
        return self._script is not None

    def _rehearse(self, move: Move, onto: Support | None, from_start: bool) -> Script | None:
        """Try a move from the live state, at once. Returns its script if it works."""
        max_drop = self._settings.max_drop if onto else 0.0  # a fall is no choice
        terrain, known = self._controller.terrain, self._graph.outcomes
        is_timeless = not (terrain.movers or terrain.crumbling_at) and self._probe.notes is None
        key = (self._body.key(), move, onto, from_start, max_drop) if is_timeless else None
        outcome = known.recall(key, terrain.version) if is_timeless else None
        if outcome is None:
            rehearsal = Rehearsal(self._controller, self._body, self.tick, max_drop)
            works = MoveAttempt(rehearsal, move, onto, from_start).finish() and rehearsal.buttons
            rehearsal.note(self._probe)
            outcome = Outcome(Script.of(rehearsal) if works else None, rehearsal.bill())
            if is_timeless:
                known.keep(key, outcome)
        self._planning.spend(outcome.work)
        return outcome.script and Script(self.tick, *outcome.script[1:])

    def _begin(self, script: Script, why: Reason) -> Buttons:
        """Start to play a script, with its jump mistimed if the settings ask for that."""
        self.stop_trying()
        self._follow(script)
        self.reason = (*why, *script.points[-1])
        if limit := self._settings.jump_error:
            error = self._rng.uniform(-limit, limit)
            if fumbled := script.fumbled(self.tick, ticks(error)):
                self._script, self.reason = fumbled, (reasons.FUMBLING, error, limit)
        return self.play() or NONE

    def _follow(self, script: Script) -> None:
        self._script, self._doubts_script = script, False
        self.path, self.marks = script.outline(self.tick), script.marks
        self._guesswork = any(it.estimated for it in self._controller.terrain.movers)

    def _drop_script(self) -> None:
        self._script, self.path, self.marks = None, (), ()

    def play(self) -> Buttons | None:
        """The next buttons of its script, if it has one and it still works."""
        script = self._script
        if script is None:
            return None
        buttons = script.at(self.tick, self._body)
        if buttons is not None and not (self._doubts_script or self._guesswork):
            return buttons
        due = self._guesswork and self.tick % _RECHECK_EVERY == 0
        if (
            self._doubts_script
            or due
            or (buttons is None and script.is_near(self.tick, self._body))
        ):
            buttons = self._rehearse_again(script)
        if buttons is None:
            self._drop_script()
        return buttons

    def _rehearse_again(self, script: Script) -> Buttons | None:
        rest = self._rest_of(script, self.tick)
        again = self._rehearse(rest, None, False) if rest.routine else None
        if again is None:
            return None
        self._follow(again)
        return again.buttons[0]

    def _rest_of(self, script: Script, tick: int) -> Move:
        move = steering_for(script.points[-1][0] if script.points else self._body.x)
        return move._replace(routine=script.buttons[tick - script.first_tick :])

    def ticks_at_risk(self, controller: Controller) -> int:
        """The ticks left of its script, if another controller could neither finish it nor stop."""
        tick = controller.terrain.tick + 1
        rest = self._script and self._rest_of(self._script, tick)
        if not rest or not rest.routine:
            return 0
        stop, finish = [Rehearsal(controller, self._body, tick) for _ in range(2)]
        is_safe = is_settled(self._body) and stop.could_stop(None)
        is_safe = is_safe or MoveAttempt(finish, rest, None).finish()
        self._planning.spend(stop.bill() + finish.bill())
        return 0 if is_safe else len(rest.routine)

    # Moves that are no part of a route

    def hop(self, rise: float) -> Buttons:
        """Jump on the spot so as to touch something overhead, if that is safe."""
        ballistics, x = self._graph.ballistics, self._body.x
        hop = next((it for it in ballistics.hops if it.peak > rise + _SPARE), ballistics.highest)
        stunts = (Stunt(JUMP, 0.0),) * self._controller.air_jumps * (hop.peak < rise)
        move = steering_for(x)._replace(hold=hop.hold, land=self._body.y, stunts=stunts)
        script = self._rehearse(move, None, False)
        return NONE if script is None else self._begin(script, (reasons.JUMPING,))

    def rescue(self) -> Buttons:
        """Find buttons that land safely, for a body that is in the air with no script."""
        self.reason = (reasons.FALLING,)
        return self._save_itself(_rescues(self._graph, self._probe, self.tick)) or NONE

    def escape(self, crumbling: Surface) -> Buttons | None:
        """Find buttons that get off a crumbling floor. None if it finds none."""
        return self._save_itself(_escapes(self._graph, self._probe, crumbling))

    def _save_itself(self, moves: Iterator[Move]) -> Buttons | None:
        if self.tick < self._next_rescue or self._planning.work_left <= 0:
            return None
        self._next_rescue = self.tick + _RESCUE_EVERY
        for move in moves:
            script = self._rehearse(move, None, False)
            if script is not None:
                self._next_rescue = 0
                why = reasons.ESCAPING if move.stones else reasons.SAVING_ITSELF
                return self._begin(script, (why,))
            if self._planning.work_left < -WORK_PER_TICK:
                break
        return None


def _rescues(graph: NavGraph, probe: Probe, tick: int) -> Iterator[Move]:
    """Moves from the air: straight down, to the nearest floors, to a ladder, and with stunts."""
    body, controller, ballistics = probe.body, probe.controller, graph.ballistics
    yield steering_for(body.x)
    peak = body.y + max(body.vy, 0.0) ** 2 / (2 * controller.gravity)
    rising = max(body.vy, 0.0) / controller.gravity  # seconds
    hold = math.ceil(rising / TICK) if body.jump_held else 0
    reach = _WIDEST_LOOK * 2 if controller.has_moves else min(ballistics.reach(0), _WIDEST_LOOK)
    top = peak + (_WIDEST_LOOK if controller.has_moves else 0.0)
    box = body.x - reach, body.y - _DEEPEST_LOOK, body.x + reach, top
    spots = [surface.nearest(body.x) for surface in graph.surfaces_in(box, probe)]
    spots += [
        it.centre(tick + _SOON) for it in controller.obstacles.within(box).movers if not it.hurts
    ]
    spots.sort(key=lambda spot: abs(spot[0] - body.x))
    for x, y in [spot for spot in spots if spot[1] <= peak][:_MOST_LANDINGS]:
        seconds = rising + (ballistics.air_time(STEP_OFF, y - peak) or 0.0)
        yield steering_for(x, seconds)._replace(hold=hold)

    ladders = [it for it in graph.survey.ladders_in(box) if it.bottom < peak]
    for ladder in sorted(ladders, key=lambda it: abs(it.x - body.x))[:2]:
        yield steering_for(ladder.x)._replace(hold=hold, land=ladder.bottom, grab=ladder.box)

    jumps = (Stunt(JUMP, 0.0),) * min(controller.air_jumps - body.air_jumps_used, 8)
    dash = (Stunt(DASH, 0.0),) if controller.dash_speed and not body.dash_used else ()
    walls = ONE_WALL if controller.wall_jump_speed else 0
    for x, y in spots[:_MOST_LANDINGS] if controller.has_moves else []:
        move = steering_for(x)._replace(way=1 if x > body.x else -1, hold=hold, land=y, walls=walls)
        for stunts in dict.fromkeys([jumps, jumps + dash]):
            yield move._replace(stunts=stunts)


def _escapes(graph: NavGraph, probe: Probe, crumbling: Surface) -> Iterator[Move]:
    """Moves from a crumbling floor to the nearest firm ones."""
    body = probe.body
    firm = graph.surfaces_in(around(body.x, body.y, 2 * _WIDEST_LOOK), probe)
    firm.sort(key=lambda it: math.dist(it.nearest(body.x), (body.x, body.y)))
    for onto in firm[:_MOST_LANDINGS]:
        yield from islice(graph.stones.onward_moves(steering_for(body.x), [crumbling], onto), 3)
