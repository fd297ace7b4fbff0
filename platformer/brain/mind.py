"""What every character has, the player too: variables, phases, rules and changing settings."""

from collections.abc import Callable, Iterator

from platformer.brain.conditions.names import has_bumped, is_grounded
from platformer.brain.knowledge.awareness import Sighting
from platformer.brain.knowledge.events import OF_AN_ATTACK, Occasion
from platformer.brain.machine import Machine
from platformer.brain.rules.forms import Hindrance
from platformer.brain.rules.rule import Rulebook
from platformer.brain.scope import Path
from platformer.brain.settings.loadout import Loadout
from platformer.brain.view import Signal, View
from platformer.character.buttons import NONE, Buttons
from platformer.character.settings import AttackSettings
from platformer.navigation.navigator import Navigator
from platformer.units import ticks

# Puts settings into force, and gives the navigator that suits them: the old one, if that does.
Outfitter = Callable[[Loadout, Navigator | None], Navigator]


class Driver:
    """Where an actor's buttons come from, while the keyboard or a script is not pressing them.

    By itself it presses nothing and ignores all that it is told. Minds and bots extend it.
    """

    __slots__ = ("signals", "state", "wary")

    def __init__(self) -> None:
        self.signals: list[Signal] = []  # the world empties it
        self.state: str | None = None
        self.wary = False

    @property
    def target_id(self) -> str | None:
        return None

    def press(self, tick: int) -> Buttons:
        return NONE

    def feel_blow(self, by: str | None, *, hurt: bool, stomped: bool = False) -> None:
        """`by` is an actor's id, or None for spikes."""

    def stun(self, by: str | None) -> None:
        """A blow has interrupted it."""

    def die(self, by: str | None) -> None:
        """Its health is gone."""

    def tell(self, sighting: Sighting) -> None:
        """An ally has shouted."""

    def retire(self) -> None:
        """Let go of all that it holds in common with others."""


class BaseMind(Driver):
    """The player's mind, which presses no buttons. A `Brain` adds the states that do."""

    __slots__ = (
        "_applied",
        "_late_until",
        "_outfit",
        "_settings_vary",
        "_timers",
        "chosen",
        "machine",
        "phases",
        "view",
    )

    def __init__(
        self, view: View, machine: Machine, outfit: Outfitter, states: tuple[str, ...] = ()
    ) -> None:
        """It starts with the settings of those `states`."""
        super().__init__()
        self.view, self.machine, self._outfit = view, machine, outfit
        self.phases: tuple[str, ...] = ()
        self.chosen: dict[Path, str] = {}  # the state that each `choose` picked last
        # By the effect that made them: changes as JSON, and the tick at which they end.
        self._applied: dict[str, tuple[str, int | None]] = {}
        self._timers: dict[Path, int] = {}  # the tick at which each `every` is next due
        self._late_until = 0  # the tick to which it keeps its old movement, to finish a move
        self._settings_vary = bool(machine.phases)  # if so, each tick checks what is in force
        view.vars = dict(machine.settings.vars)
        if not states:  # each state makes these draws anew
            view.visit.draws = {number: view.rng.random() for number in machine.phase_draws}
        loadout = machine.loadout(states, ())
        view.equip(loadout, outfit(loadout, None))

    @property
    def states(self) -> tuple[str, ...]:
        """The states whose settings and rules hold."""
        return ()

    def press(self, tick: int) -> Buttons:
        self.attend(tick)
        return NONE

    def feel_blow(self, by: str | None, *, hurt: bool, stomped: bool = False) -> None:
        felt = self.view.felt
        felt.hit |= hurt
        felt.stomped |= stomped

    def attend(self, tick: int) -> None:
        """Call it once a tick before the body moves, if its buttons come from elsewhere."""
        view = self.view
        view.tick, view.felt.speed_before = tick, view.body.vx
        if self._settings_vary:
            self._update_settings()
        view.felt.hit = view.felt.stomped = False

    # Settings

    @property
    def applied(self) -> tuple[str, ...]:
        """The changes that effects have made to its settings, as JSON, the latest last."""
        return tuple([changes for changes, _ in self._applied.values()]) if self._applied else ()

    def apply(self, source: str, changes: str, until: int | None) -> None:
        """Replaces changes from the same source. Raises ValidationError if they do not suit it."""
        others = {key: it for key, it in self._applied.items() if key != source}
        self.machine.loadout(
            self.states, self.phases, (*(it for it, _ in others.values()), changes)
        )
        self._applied = others | {source: (changes, until)}
        self._wear(at_once=True)

    def _update_settings(self) -> None:
        view, phases, before = self.view, self.machine.phases, self.phases
        ended = [
            key for key, (_, end) in self._applied.items() if end is not None and view.tick > end
        ]
        for key in ended:
            del self._applied[key]
        self.phases = tuple([name for name, phase in phases.items() if phase.when.holds(view)])
        is_due = self._late_until and (view.tick > self._late_until or not view.navigator.committed)
        if ended or is_due or self.phases != before:
            self._wear()
            for name in before:
                if name not in self.phases:
                    self._cross(phases[name].rules, "leave")
            for name in self.phases:
                if name not in before:
                    self._cross(phases[name].rules, "enter")

    def _wear(self, at_once: bool = False) -> None:
        """Put into force what now holds. A change of its own that would spoil a jump waits."""
        view, loadout = self.view, self.machine.loadout(self.states, self.phases, self.applied)
        self._late_until = 0
        if view.navigator.committed and not at_once and loadout.key != view.loadout.key:
            left = view.navigator.ticks_at_risk(loadout.settings.body, loadout.settings.movement)
            if left:
                self._late_until = view.probe.terrain.tick + left
                kept = view.settings.model_dump_json(include={"body", "movement"})
                loadout = self.machine.loadout(self.states, self.phases, (*self.applied, kept))
        self._settings_vary = bool(self.machine.phases or self._applied or self._late_until)
        if loadout.key != view.loadout.key:
            notes = view.probe.notes
            self._equip(loadout)
            view.probe.notes = notes

    def _equip(self, loadout: Loadout) -> None:
        self.view.equip(loadout, self._outfit(loadout, self.view.navigator))

    def refit(self, machine: Machine) -> None:
        """Take new settings, or a new terrain. Its variables keep their values."""
        view, self.machine = self.view, machine
        view.vars = {name: view.vars.get(name, it) for name, it in machine.settings.vars.items()}
        self.phases = tuple(name for name in self.phases if name in machine.phases)
        self._settings_vary |= bool(machine.phases)
        self._equip(machine.loadout(self.states, self.phases, self.applied))

    # Rules

    def _rulebooks(self) -> Iterator[Rulebook]:
        """The rules that hold now, other than an attack's."""
        machine = self.machine
        yield machine.rules
        yield from (machine.phases[name].rules for name in self.phases)
        yield from (machine.states[name].rules for name in self.states if name in machine.states)

    def notice(self, event: str, occasion: Occasion, attack_only: bool = False) -> None:
        """Queue the rules for something that has just happened to it, or only its attack's."""
        view, timer = self.view, self.view.me.attack
        books = [] if attack_only else list(self._rulebooks())
        attack = occasion.attack if event in OF_AN_ATTACK else None
        if event not in OF_AN_ATTACK and timer.under_way(view.situation.tick):
            attack = timer.current
        if attack is not None and has_rules(attack.settings):
            implied, own = self.machine.rules_of(attack)
            if event == "strike" and implied.effects:
                view.queue(implied, occasion)
            books.append(own)
        for book in books:
            if event in book.on:
                view.queue(book.on[event], occasion)

    def _cross(self, book: Rulebook, event: str) -> None:
        """Enter or leave the state or the phase that has these rules."""
        if event in book.on:
            self.view.queue(book.on[event])
        for _, rule in book.timers:
            self._timers.pop(rule.path, None)

    def poll(self, tick: int) -> None:
        """After the move, look for `every`, `bumped` and a flier's `landed`."""
        view, timer, running = self.view, self.view.me.attack, {}
        books = list(self._rulebooks())
        if timer.under_way(tick) and timer.current.settings.on:
            books.append(self.machine.rules_of(timer.current)[1])
        for seconds, rule in (it for book in books for it in book.timers):
            try:
                due = self._timers.get(rule.path) or tick - 1 + max(1, ticks(seconds(view)))
                if tick >= due:
                    view.queue(rule)
                    due = tick + max(1, ticks(seconds(view)))
                running[rule.path] = due
            except Hindrance:  # its seconds have no value yet
                continue
        self._timers = running
        if "bumped" in self.machine.events:
            was_stopped, view.felt.stopped = view.felt.stopped, has_bumped(view)
            if view.felt.stopped and not was_stopped:
                self.notice("bumped", Occasion())
        if "landed" in self.machine.events:
            was_aloft = view.felt.aloft
            view.felt.aloft = view.controller.flying and not is_grounded(view)
            if was_aloft and view.controller.flying and not view.felt.aloft:
                self.notice("landed", Occasion())


def has_rules(attack: AttackSettings) -> bool:
    return bool(attack.on or attack.backfire or attack.kind == "summon")
