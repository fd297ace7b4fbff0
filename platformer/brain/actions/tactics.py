"""Tactics in a fight. Each action rehearses a few short moves, and plays the first that works."""

from collections import deque
from typing import Final, NamedTuple

from platformer import reasons
from platformer.brain.actions.base import PatientAction
from platformer.brain.conditions.threats import FORESIGHT, Forecast, next_hit
from platformer.brain.knowledge.teams import ActorView
from platformer.brain.rules.verbs import action
from platformer.brain.view import View
from platformer.character.body import CLING, HARMED, LADDER, Body
from platformer.character.buttons import JUMP, NONE, Buttons, towards
from platformer.reasons import Reason
from platformer.sensors.notes import Arc
from platformer.units import TICK, ticks

_LONGEST: Final = ticks(1.25)  # of a rehearsal
_FULL_JUMP: Final = ticks(0.5)  # of holding Jump
_HOP: Final = 7  # ticks of holding Jump
_SAFE_FOR: Final = FORESIGHT + 4  # ticks; so a danger that set it off falls within the rehearsal
_SHORTEST: Final = 5  # ticks that it stands, when standing is the dodge
_BREATHER: Final = 12  # ticks of safety after a dodge, which leave time to make another
_ROOM_BEHIND: Final = 0.2  # tiles that a flank must leave to its target's back


class ShortMove(NamedTuple):
    """A direction and Jump, both pressed at once and each held for so many ticks."""

    way: int
    run: int
    jump: int = 0
    after: int = 0  # ticks that it stands first

    def buttons(self, elapsed: int) -> Buttons:
        if elapsed < self.after:
            return NONE
        elapsed -= self.after
        way = towards(self.way) if elapsed < self.run else NONE
        return way | (JUMP if elapsed < self.jump else NONE)


class Tactic(PatientAction):
    """Plays the first of `moves` that is safe and that `succeeds`."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._script: deque[Buttons] | None = None
        self._why: Reason = ()

    def moves(self) -> list[ShortMove]:
        raise NotImplementedError

    def succeeds(self, ghost: Body, last_y: float, tick: int) -> bool:
        """Whether a rehearsal has got what the move is for, at this tick."""
        raise NotImplementedError

    def explanations(self, tried: int) -> tuple[Reason, Reason]:
        """Why it moves, and why it does not."""
        raise NotImplementedError

    def press(self) -> Buttons | None:
        view = self.view
        if self._script is None:
            if view.navigator.planning.work_left <= 0:
                return view.me.buttons  # others have had this tick's thinking
            self._script = deque(self._choose())
        if not self._script:
            return None
        view.reason = self._why
        return self._script.popleft()

    def _choose(self) -> list[Buttons]:
        moves = self.moves()
        self._why, failure = self.explanations(len(moves))
        for move in moves:
            if script := self._rehearse(move):
                return script
        self.view.outcome = failure
        return []

    def _rehearse(self, move: ShortMove) -> list[Buttons]:
        """The buttons up to its success, if it goes on unhurt from there to a standstill."""
        view, controller, ghost = self.view, self.view.controller, self.view.body.copy()
        threats, path = Forecast(view), [(ghost.x, ghost.y)]
        needed, cause = 0, "missed"
        for elapsed in range(_LONGEST):
            tick, last_y = view.tick + elapsed, ghost.y
            is_harmed = controller.step(ghost, move.buttons(elapsed), tick) & HARMED
            path.append((ghost.x, ghost.y))
            if not needed and elapsed + 1 >= move.run and self.succeeds(ghost, last_y, tick):
                needed = elapsed + 1
            threat = threats.hitting(controller.box(ghost), tick)
            is_spared = threat is not None and self._spares(threat.body_of, ghost, needed > 0)
            if is_harmed or (threat and not is_spared):
                cause = "hurt"
                break
            if (
                elapsed >= max(move.run, self._safe_for(needed))
                and _can_stop(view, ghost)
                and not ghost.vx
            ):
                cause = "" if needed else "missed"
                break
        view.navigator.planning.work_left -= len(path)
        if view.probe.notes is not None:
            view.probe.notes.arcs.append(Arc(cause, tuple(path)))
        if cause or needed <= move.after:
            return []
        return [move.buttons(elapsed) for elapsed in range(needed)]

    def _safe_for(self, needed: int) -> int:
        """How many ticks a rehearsal must stay unhurt, if it succeeds after `needed`."""
        return _SAFE_FOR

    def _spares(self, id: str, ghost: Body, has_succeeded: bool) -> bool:
        """Whether to overlook that actor's touch."""
        return False


def _can_stop(view: View, body: Body) -> bool:
    return body.ground is not None or body.mode in (LADDER, CLING) or view.controller.flying


def _way_to(view: View, x: float) -> int:
    return 1 if x > view.body.x else -1


def _x_at(view: View, them: ActorView, tick: int) -> float:
    return them.body.x + them.body.vx * (tick - view.tick + 1) * TICK


@action("dodge")
class Dodge(Tactic):
    """Gets out of the way of whatever `in_danger` foresees: it stops, steps
    back, jumps or runs past. Done when it has, or at once if no move would."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._threat = view.once_a_tick("next_hit", next_hit)

    def moves(self) -> list[ShortMove]:
        if self._threat is None:
            return []
        on = _way_to(self.view, self.view.goal.x)
        steps = [ShortMove(0, 0), *(ShortMove(-on, run) for run in (4, 8, 13))]
        leaps = [ShortMove(on, run, _FULL_JUMP) for run in (36, 20)]
        others = [
            ShortMove(on, 12),
            ShortMove(on, 22),
            ShortMove(-on, 24),
            ShortMove(0, 0, _FULL_JUMP),
        ]
        # A swing is soon over. A shot or a body keeps coming, so giving way gains nothing.
        is_brief = self._threat.is_brief
        first = steps + others + leaps if is_brief else steps[:1] + leaps + others + steps[1:]
        out_of_blasts = [ShortMove(way, 40) for way in (-on, on)]
        after_locks = [
            ShortMove(0, 0, _FULL_JUMP, after) for after in (6, 12)
        ]  # once an aim is fixed
        return [*first, ShortMove(-on, 24, _FULL_JUMP), *out_of_blasts, *after_locks]

    def _safe_for(self, needed: int) -> int:
        threat = self._threat
        return max(
            _SAFE_FOR, threat.last - self.view.tick if threat.is_brief else needed + _BREATHER
        )

    def succeeds(self, ghost: Body, last_y: float, tick: int) -> bool:
        until = self._threat.last if self._threat.is_brief else self.view.tick + _SHORTEST
        return tick >= until and _can_stop(self.view, ghost)

    def explanations(self, tried: int) -> tuple[Reason, Reason]:
        if self._threat is None:
            return (), (reasons.NO_DANGER,)
        what = self._threat.what
        return (reasons.SIDESTEPPING, what), (reasons.NO_DODGE, tried, what)


@action("pounce")
class Pounce(Tactic):
    """Jumps so as to land on its target's head. Done when it has, or at once if no jump would."""

    def moves(self) -> list[ShortMove]:
        them = self.view.awareness.opponent
        if them is None:
            return []
        way = _way_to(self.view, them.body.x)
        return [ShortMove(way, run, jump) for jump in (_HOP, _FULL_JUMP) for run in range(0, 30, 4)]

    def succeeds(self, ghost: Body, last_y: float, tick: int) -> bool:
        them = self.view.awareness.opponent
        if them is None or not ghost.y < them.box[3] <= last_y:
            return False
        return abs(ghost.x - _x_at(self.view, them, tick)) < them.controller.width / 2

    def _spares(self, id: str, ghost: Body, has_succeeded: bool) -> bool:
        them = self.view.awareness.opponent
        return them is not None and id == them.id and (has_succeeded or ghost.y >= them.box[3])

    def explanations(self, tried: int) -> tuple[Reason, Reason]:
        who = self.view.awareness.who
        return (reasons.POUNCING, who), (reasons.NO_POUNCE, tried, who)


@action("flank")
class Flank(Tactic):
    """Runs or jumps to just behind its target. Done when it is there, or at once if it cannot."""

    def moves(self) -> list[ShortMove]:
        them = self.view.awareness.opponent
        if them is None:
            return []
        way = -them.body.facing
        return [ShortMove(way, run, jump) for jump in (0, _FULL_JUMP) for run in range(4, 40, 4)]

    def succeeds(self, ghost: Body, last_y: float, tick: int) -> bool:
        them = self.view.awareness.opponent
        if them is None or not _can_stop(self.view, ghost):
            return False
        behind = (_x_at(self.view, them, tick) - ghost.x) * them.body.facing
        return behind > them.controller.width / 2 + _ROOM_BEHIND

    def explanations(self, tried: int) -> tuple[Reason, Reason]:
        who = self.view.awareness.who
        return (reasons.FLANKING, who), (reasons.NO_FLANK, tried, who)
