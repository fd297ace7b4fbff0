"""Runs an archetype's states. It knows none of them but the two that a blow leads to."""

from collections.abc import Callable
from typing import Final

from platformer import reasons
from platformer.brain.awareness import Sighting
from platformer.brain.driver import Driver, Signal
from platformer.brain.loadout import Loadout
from platformer.brain.machine import Exit, Machine, State
from platformer.brain.patrol import Home
from platformer.brain.registry import Action
from platformer.brain.state_settings import DEATH, HITSTUN, PREVIOUS
from platformer.brain.steps import begin, read_step
from platformer.brain.view import View
from platformer.character.buttons import NONE, Buttons
from platformer.navigation.navigator import Navigator
from platformer.reasons import Reason, describe
from platformer.sensors.notes import Notes
from platformer.units import Point

ORDERED: Final = "ordered"  # the state in which it carries out an order
_MOST_AT_ONCE: Final = 3  # states that it may pass through in one tick

# Puts settings into force, and gives the navigator that suits them: the old one, if that does.
Outfitter = Callable[[Loadout, Navigator | None], Navigator]


class Brain(Driver):
    __slots__ = (
        "_order", "_outfit", "_state", "_was_watched", "action", "awareness", "cause",
        "closed_exits", "machine", "phases", "view",
    )  # fmt: skip

    def __init__(self, view: View, machine: Machine, outfit: Outfitter) -> None:
        super().__init__()
        self.view, self.awareness, self.machine = view, view.awareness, machine
        self.signals = view.signals
        self.phases: tuple[str, ...] = ()
        self.cause = ""  # why it entered its state
        self.closed_exits: list[tuple[str, str, str]] = []  # while watched: to, condition, why
        self._was_watched = False
        self._outfit = outfit
        self._order: State | None = None
        self._state = machine.states[machine.settings.start]
        self.action = Action(view, None)
        loadout = machine.loadout(self._state.name, ())
        view.equip(loadout, outfit(loadout, None))
        self.enter(self._state.name, "it starts so")
        self.signals.clear()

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
    def has_errand(self) -> bool:
        """Whether it is under orders or follows someone, which it must do however far away."""
        return self._state is self._order or self._state.does("follow")

    def press(self, tick: int) -> Buttons:
        view, was_wary = self.view, self.wary
        view.tick = tick
        watched = view.situation.watched
        if watched or self._was_watched:
            view.probe.notes, self._was_watched = Notes() if watched else None, watched
        if view.home is None and view.can_stop:
            view.home = Home(view.body, tick - 1)
        self.awareness.update(tick, was_wary)
        if self.machine.phases:
            self._update_phases()

        state = self._state
        for exit in state.exits:
            if exit.condition.holds(view):
                self._take(exit)
                break
        else:
            if watched:
                self._note_closed_exits()
            if state is self._order and view.is_done():
                view.home = None
                self.enter(self.machine.settings.start, "the order is carried out")
        if (view.hit or view.stomped) and state.name != HITSTUN:
            view.hit = view.stomped = False

        buttons = view.buttons if view.acted_at == tick else self._act()
        if buttons is None:
            view.reason = view.outcome or (reasons.FINISHED,)
            buttons = view.stand()
        if self._state.wary is None:
            self.wary = self.awareness.tracking
        if not was_wary and self.wary:
            self.signals.append(Signal("alerted"))
            self._raise_alarm()
        view.speed_before = view.body.vx
        return buttons

    def _is_about_to_leave(self) -> bool:
        """A blow often opens an exit. It should not start an attack on its way through a state."""
        return any(
            it.condition.holds(self.view)
            for it in self._state.exits
            if not it.condition.acts and it not in self._state.at_once
        )

    def _act(self) -> Buttons | None:
        """An exit may leave hitstun early, but the next action waits for its buttons to work."""
        return NONE if self.view.tick <= self.view.me.stunned_until else self.action.tick()

    def _take(self, exit: Exit, passed: int = 0) -> None:
        view, was_reeling = self.view, self.state == HITSTUN
        cause = exit.condition.cause(view)
        if view.acted_at == view.tick and view.buttons is None and view.outcome:
            cause += f": {describe(view.outcome)}"
        self.enter(view.previous or view.state if exit.to == PREVIOUS else exit.to, cause)
        if was_reeling and self._is_about_to_leave():
            view.acted_at, view.buttons = view.tick, NONE
            return
        for onward in self._state.at_once if passed < _MOST_AT_ONCE else ():
            if onward.condition.holds(view):
                self._take(onward, passed + 1)
                break

    def enter(self, name: str, cause: str) -> None:
        view = self.view
        self.action.leave()
        has_acted = view.acted_at == view.tick
        if not (has_acted and view.buttons is None):
            view.outcome = None
        # A jump that the last action has just steered must not be steered twice in this tick.
        if not (has_acted and view.buttons is not None and view.navigator.committed):
            view.acted_at = -1
        if name != view.state and view.state != HITSTUN:
            view.previous = view.state
        state = self._order if self._order and name == ORDERED else self.machine.states[name]
        self._state, self.state, self.cause, self.closed_exits = state, name, cause, []
        view.state, view.entered_at, view.forwards = name, view.tick, view.body.facing
        view.draws = {chance: view.rng.random() for chance in state.chances}
        self.wary = self.awareness.tracking if state.wary is None else state.wary
        self._wear(self.machine.loadout(name, self.phases))
        if not view.navigator.committed:
            view.navigator.reset()
        self._begin()
        self.signals.append(Signal("entered", name, cause))

    def _begin(self) -> None:
        self.action = begin(self.view, self._state.steps)
        self.view.outcome = None
        self.view.act = (
            self._act if self.view.tick <= self.view.me.stunned_until else self.action.tick
        )

    def _wear(self, loadout: Loadout) -> None:
        view = self.view
        if loadout is not view.loadout:
            notes = view.probe.notes
            self._equip(loadout)
            view.probe.notes = notes

    def _equip(self, loadout: Loadout) -> None:
        view, team = self.view, self.view.settings.team
        view.equip(loadout, self._outfit(loadout, view.navigator))
        if view.settings.team != team:
            self.awareness.change_sides()
            self.signals.append(Signal("changed_team"))

    def _update_phases(self) -> None:
        phases = self.machine.phases
        holding = tuple(name for name, when in phases.items() if when.holds(self.view))
        if holding != self.phases:
            self.phases = holding
            self._wear(self.machine.loadout(self._state.name, holding))

    def _note_closed_exits(self) -> None:
        exits, view = self._state.exits, self.view
        is_deaf = not self.awareness.radius  # so the built-in exit for noises is only clutter
        exits = tuple(it for it in exits if not (is_deaf and it.condition.text == "suspects"))
        self.closed_exits = [(to, it.text, it.failure(view)) for to, it in exits]

    def _raise_alarm(self) -> None:
        if radius := self.view.settings.behaviour.shout:
            self.view.shout(radius)

    def order(self, to: Point) -> None:
        """Go there, whatever it sees. Then it starts afresh, with that place for a home."""
        self._order = State(ORDERED, (read_step("go_to", to),), wary=False)
        self.enter(ORDERED, "it was ordered to")

    def refit(self, machine: Machine) -> None:
        """Take new settings, or a new terrain. It keeps its state if there still is one."""
        view, before = self.view, self._state
        self.machine = machine
        self.phases = tuple(name for name in self.phases if name in machine.phases)
        if view.previous not in machine.states and view.previous != ORDERED:
            view.previous = machine.settings.start
        state = before if before is self._order else machine.states.get(before.name)
        self._equip(machine.loadout(before.name, self.phases))
        if state is None:
            self.enter(machine.settings.start, f"there is no longer a state called {before.name}")
            view.previous = ""
            return
        self._state = state
        self.wary = self.wary if state.wary is None else state.wary
        drawn = iter(list(view.draws.values()))
        view.draws = {it: next(drawn, None) or view.rng.random() for it in state.chances}
        if state.steps != before.steps:
            self.action.leave()
            self._begin()

    def feel_blow(self, by: str | None, *, hurt: bool, stomped: bool = False) -> None:
        view = self.view
        view.hit |= hurt
        view.stomped |= stomped
        if by is not None and not self.awareness.tracking:
            self.awareness.startle(by, view.situation.tick)

    def stun(self, by: str | None) -> None:
        view, was_wary = self.view, self.wary
        view.tick, view.acted_at = view.situation.tick, -1
        seconds = view.settings.behaviour.hitstun_time
        view.navigator.reset()
        self.enter(HITSTUN, f"hit by {by or 'spikes'}")
        view.reason = reasons.STUNNED, seconds
        if by is not None:
            self.awareness.startle(by, view.me.stunned_until)
            if not was_wary:
                self._raise_alarm()

    def die(self, by: str | None) -> None:
        view = self.view
        view.tick, view.acted_at = view.situation.tick, -1
        self.enter(DEATH, f"killed by {by}" if by else "killed")
        view.reason = (reasons.DEAD,)
        self.awareness.forget()
        self.retire()

    def tell(self, sighting: Sighting) -> None:
        self.awareness.tell(sighting)

    def retire(self) -> None:
        self.action.leave()
        self.action = Action(self.view, None)
        self.view.navigator.retire()
        self.awareness.retire()
