"""Runs an archetype's states. It knows none of them but the two that a blow leads to."""

from typing import Final, NamedTuple

from platformer import reasons
from platformer.brain.actions.base import Action
from platformer.brain.knowledge.awareness import Sighting
from platformer.brain.knowledge.events import NO_OCCASION
from platformer.brain.machine import ORDERED, Exit, Machine, State
from platformer.brain.mind import BaseMind, Outfitter
from platformer.brain.settings.loadout import Loadout
from platformer.brain.settings.states import DEATH, HITSTUN, PREVIOUS
from platformer.brain.skills.patrol import Home
from platformer.brain.step_runner import StepRunner
from platformer.brain.view import Signal, View, Visit
from platformer.character.buttons import NONE, Buttons
from platformer.navigation.navigator import Navigator
from platformer.reasons import Reason, describe
from platformer.sensors.notes import Notes
from platformer.units import TICK, Point, ticks

_MOST_AT_ONCE: Final = 3  # states that it may pass through in one tick
_BACK_TO_OWN: Final = "done and from_own_state"  # the condition of one of the built-in exits


class _Paused(NamedTuple):
    """A state that a stun has interrupted."""

    visit: Visit
    doing: StepRunner
    reason: Reason


class Brain(BaseMind):
    __slots__ = (
        "_doing", "_order", "_paused", "_was_watched", "awareness", "cause", "closed_exits",
    )  # fmt: skip

    def __init__(self, view: View, machine: Machine, outfit: Outfitter) -> None:
        super().__init__(view, machine, outfit, (machine.settings.start,))
        self.awareness, self.signals = view.awareness, view.signals
        self.cause = ""  # why it entered its state
        self.closed_exits: list[tuple[str, str, str]] = []  # while watched: to, condition, why
        self._was_watched = False
        self._order: State | None = None
        self._paused: _Paused | None = None
        self._begin_visit(machine.states[machine.settings.start], "it starts so")
        self.signals.clear()

    @property
    def action(self) -> Action:
        """The action under way, of those in its state's `do`."""
        return self._doing.action

    @property
    def reason(self) -> Reason:
        return self.view.reason

    @property
    def navigator(self) -> Navigator:
        return self.view.navigator

    @property
    def target_id(self) -> str | None:
        return self.awareness.target_id

    @property
    def states(self) -> tuple[str, ...]:
        """Its state or, during a stun, the one that is interrupted and then `hitstun`."""
        return (self._paused.visit.state, HITSTUN) if self._paused else (self.view.visit.state,)

    @property
    def has_errand(self) -> bool:
        """Whether it is under orders or follows someone, which it must do however far away."""
        state = self._doing.state
        return state is self._order or state.follows

    def press(self, tick: int) -> Buttons:
        view, was_wary = self.view, self.wary
        view.tick = tick
        watched = view.situation.watched
        if watched or self._was_watched:
            view.probe.notes, self._was_watched = Notes() if watched else None, watched
        if view.patrol.home is None and view.can_stop:
            view.patrol.home = Home(view.body, tick - 1)
        self.awareness.update(tick, was_wary)
        if self._settings_vary:
            self._update_settings()

        state, felt = self._doing.state, view.felt
        # A state that an effect has just entered does its first step before it can be left.
        if view.visit.entered_at < tick:
            for exit in state.exits:
                if exit.condition.holds(view):
                    self._take(exit)
                    break
            else:
                if watched:
                    self._note_closed_exits()
        if state is self._order and self._doing.state is state and view.is_done():
            view.patrol.home = None
            self.enter(self.machine.settings.start, "the order is carried out")
        if (felt.hit or felt.stomped) and state.name != HITSTUN:
            felt.hit = felt.stomped = False

        if view.visit.acted_at != tick:
            view.is_done()
        buttons = view.visit.buttons
        if buttons is None:
            view.reason = view.outcome or (reasons.FINISHED,)
            buttons = view.stand()
        if self._doing.state.wary is None:
            self.wary = self.awareness.tracking
        if not was_wary and self.wary:
            self.signals.append(Signal("alerted"))
            self._raise_alarm()
            if "alerted" in self.machine.events:
                self.notice("alerted", NO_OCCASION)
        felt.speed_before = view.body.vx
        return buttons

    def look_on(self, tick: int) -> None:
        """For a tick in which a host presses its buttons. It still sees, but takes no exit."""
        self.attend(tick)
        view = self.view
        view.probe.notes = None
        view.navigator.reset()
        self.awareness.update(tick, self.wary)
        if self._paused and self.state == HITSTUN and tick > view.me.stunned_until:
            self._resume(self._paused, "the stun is over")

    # Changing state

    def _take(self, exit: Exit, passed: int = 0) -> None:
        """`passed` counts the states that it has already passed through in this tick."""
        view, visit, was_reeling = self.view, self.view.visit, self.state == HITSTUN
        cause = exit.condition.cause(view)
        if visit.acted_at == view.tick and visit.buttons is None and view.outcome:
            cause += f": {describe(view.outcome)}"
        for it in self._doing.state.exits if not passed else ():
            if it is exit:
                break
            if lost := it.condition.lost_draws(view):
                cause += f"; not {it.to}, as {' and '.join(lost)} went against it"
        to = self._meant_by(exit.to)
        if self._paused and to == self._paused.visit.state:
            self._resume(self._paused, cause)
        else:
            self.enter(to, cause)
        if was_reeling and self._is_about_to_leave():
            view.visit.acted_at, view.visit.buttons = view.tick, NONE
            return
        for onward in self._doing.state.at_once if passed < _MOST_AT_ONCE else ():
            if onward.condition.holds(view):
                self._take(onward, passed + 1)
                break

    def _meant_by(self, name: str) -> str:
        visit = self.view.visit
        return visit.previous or visit.state if name == PREVIOUS else name

    def _is_about_to_leave(self) -> bool:
        """Whether an exit holds already, as one often does after a blow.

        If so, the state's action is not run, or it might start an attack in passing.
        """
        state = self._doing.state
        return any(
            it.condition.holds(self.view)
            for it in state.exits
            if not it.condition.runs_action and it not in state.at_once
        )

    def enter(self, name: str, cause: str) -> None:
        self.action.leave()
        if name != HITSTUN:
            self._cross(self._doing.state.rules, "leave")
            if self._paused:
                self._cross(self._paused.doing.state.rules, "leave")
                self._paused = None
        state = self._order if self._order and name == ORDERED else self.machine.states[name]
        self._begin_visit(state, cause)

    def _begin_visit(self, state: State, cause: str) -> None:
        view, last = self.view, self.view.visit
        previous = last.previous if last.state in (state.name, HITSTUN) else last.state
        visit = Visit(state.name, previous, view.tick, view.body.onward)
        visit.draws = {number: view.rng.random() for number in state.draws}
        has_acted = last.acted_at == view.tick
        if not (has_acted and last.buttons is None):
            view.outcome = None
        # A jump that the last action has just steered must not be steered twice in this tick.
        if has_acted and last.buttons is not None and view.navigator.committed:
            visit.acted_at, visit.buttons = view.tick, last.buttons
        self._switch(visit, state, cause)
        self._doing = visit.doing = StepRunner(view, state)
        self._cross(state.rules, "enter")

    def _resume(self, paused: _Paused, cause: str) -> None:
        """Go on with the state's time, its draws and its place in `do`."""
        self.action.leave()
        self._cross(self._doing.state.rules, "leave")
        self._paused, self._doing = None, paused.doing
        self.view.reason, self.view.outcome = paused.reason, None
        self._switch(paused.visit, paused.doing.state, cause)
        self._doing.resume()

    def _switch(self, visit: Visit, state: State, cause: str) -> None:
        view = self.view
        view.visit, self.state, self.cause, self.closed_exits = visit, state.name, cause, []
        self.wary = self.awareness.tracking if state.wary is None else state.wary
        self._wear()
        if not view.navigator.committed:
            view.navigator.reset()
        self.signals.append(Signal("entered", state.name, cause))

    def _note_closed_exits(self) -> None:
        view, self.closed_exits = self.view, []
        for to, condition in self._doing.state.exits:
            # Two of the built-in exits are only clutter where they can never hold.
            text = condition.text
            if text == "suspects" and not self.awareness.radius:
                continue
            if text == _BACK_TO_OWN and view.visit.previous in view.settings.built_in_states():
                continue
            self.closed_exits.append((to, text, condition.wanting(view)))

    # Changing settings

    def _equip(self, loadout: Loadout) -> None:
        team = self.view.settings.team
        super()._equip(loadout)
        if self.view.settings.team != team:
            self.awareness.change_sides()
            self.signals.append(Signal("changed_team"))

    def refit(self, machine: Machine) -> None:
        """It stays in its state, if the new machine has one of that name."""
        view, visit, paused = self.view, self.view.visit, self._paused
        if visit.previous not in machine.states and visit.previous != ORDERED:
            visit.previous = machine.settings.start
        super().refit(machine)
        if paused and not self._carry_over(paused.visit, paused.doing):
            self._paused = None
        if not self._carry_over(visit, self._doing):
            self.enter(machine.settings.start, f"there is no longer a state called {visit.state}")
            view.visit.previous = ""
        elif self._doing.state.wary is not None:
            self.wary = self._doing.state.wary

    def _carry_over(self, visit: Visit, doing: StepRunner) -> bool:
        """Move a stay in a state to the present machine. False if that has no such state."""
        before = doing.state
        state = before if before is self._order else self.machine.states.get(before.name)
        if state is not None:
            drawn = iter(list(visit.draws.values()))
            visit.draws = {it: next(drawn, None) or self.view.rng.random() for it in state.draws}
            doing.carry_over(state)
        return state is not None

    # What the world tells it

    def go(self, name: str, cause: str) -> None:
        """Enter a state at the end of a tick. Its time starts with the next."""
        view = self.view
        view.tick, view.visit.acted_at = view.situation.tick + 1, -1
        self.enter(self._meant_by(name), cause)
        view.tick -= 1

    def order(self, to: Point) -> None:
        """Go there, whatever it sees. Then it starts afresh, with that place for a home."""
        self._order = self.machine.order(to)
        self.enter(ORDERED, "it was ordered to")

    def feel_blow(self, by: str | None, *, hurt: bool, stomped: bool = False) -> None:
        super().feel_blow(by, hurt=hurt, stomped=stomped)
        if by is not None and not self.awareness.tracking:
            self.awareness.startle(by, self.view.situation.tick)

    def stun(self, by: str | None) -> None:
        view, was_wary = self.view, self.wary
        view.tick, view.visit.acted_at = view.situation.tick, -1
        seconds = view.settings.behaviour.hitstun_time
        view.navigator.reset()
        state = self._doing.state
        # A stun of no length still rouses one who is calm, since `hitstun` leads to `chase`.
        is_roused = not was_wary and state.name in view.settings.built_in_states()
        if view.tick < view.me.stunned_until or is_roused:
            if state.name != HITSTUN:
                self._paused = _Paused(view.visit, self._doing, view.reason)
            length = view.me.stunned_until - view.tick
            is_usual = length == ticks(seconds)
            self.enter(HITSTUN, f"{'hit' if is_usual else 'stunned'} by {by or 'spikes'}")
            view.reason = (reasons.STUNNED, seconds) if is_usual else (reasons.HELD, length * TICK)
        else:
            self.action.leave()
            self._doing.resume()
        if by is not None:
            self.awareness.startle(by, view.me.stunned_until)
            if not was_wary:
                self._raise_alarm()

    def _raise_alarm(self) -> None:
        if radius := self.view.settings.behaviour.shout:
            self.view.shout(radius)

    def die(self, by: str | None) -> None:
        view = self.view
        view.tick, view.visit.acted_at = view.situation.tick, -1
        self.enter(DEATH, f"killed by {by}" if by else "killed")
        view.reason = (reasons.DEAD,)
        self.awareness.forget()
        self.retire()

    def tell(self, sighting: Sighting) -> None:
        self.awareness.tell(sighting)

    def retire(self) -> None:
        self.action.leave()
        self._doing.action = Action(self.view)  # so that it holds no place in a queue
        self.view.navigator.retire()
        self.awareness.retire()
