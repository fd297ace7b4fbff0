"""An archetype's states, phases and rules, compiled once for all who have it."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

import platformer.brain.actions  # noqa: F401 - fills the registry
from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.conditions.syntax import KEYWORDS
from platformer.brain.knowledge.events import EVERY
from platformer.brain.knowledge.teams import PLAYER
from platformer.brain.rules.rule import ActionStep, Rule, Rulebook, Step, implied_by, steps_of
from platformer.brain.scope import ENGINE, Findings, Scope
from platformer.brain.settings.character import FIXED_KEYS, CharacterSettings
from platformer.brain.settings.loadout import Loadout
from platformer.brain.settings.states import DEATH, HITSTUN, PREVIOUS, is_shut
from platformer.character.combat import LONE, Attack
from platformer.state import Fixed
from platformer.units import Point
from platformer.wording import quoted, suggestion

ORDERED: Final = "ordered"  # the state in which it carries out an order

_KEPT: Final = 1024  # loadouts, and rules of attacks: many phases have very many combinations

Names = tuple[str, ...]


class BadMind(ValueError):
    def __init__(self, findings: Findings) -> None:
        self.findings, self.mistakes = findings, list(dict.fromkeys(findings.mistakes))
        lines = (f"{'.'.join(map(str, it.path))}: {it.cause}" for it in self.mistakes)
        super().__init__("\n".join(lines))


class Exit(NamedTuple):
    to: str
    condition: Expression


class Phase(NamedTuple):
    when: Expression
    rules: Rulebook


@dataclass(frozen=True, eq=False)
class State(Fixed):
    machine: "Machine"
    name: str
    steps: tuple[Step, ...]
    rules: Rulebook
    exits: tuple[Exit, ...] = ()  # in the order tried, those of `always` first
    at_once: tuple[Exit, ...] = ()
    draws: tuple[int, ...] = ()  # the numbers of those to make on entering
    wary: bool | None = None  # None: while it knows a target
    changes_settings: bool = False
    follows: bool = False  # one of its actions keeps it by another character
    ordered_to: Point | None = None  # for the state in which it carries out an order

    def recipe(self) -> tuple[Any, ...]:
        return self.machine, self.name, self.ordered_to

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "State":
        machine, name, to = arguments
        state: State = machine.states[name] if to is None else machine.order(to)
        return state

    @property
    def actions(self) -> list[ActionStep]:
        return [step for step in self.steps if isinstance(step, ActionStep)]


class Machine(Fixed):
    """Making one raises BadMind with every mistake in the settings."""

    def __init__(self, settings: CharacterSettings) -> None:
        self.settings, self.findings = settings, Findings()
        self._check_attacks()
        scope = self._scope = Scope.of(settings)._replace(findings=self.findings, afresh=False)
        self._loadout = lru_cache(_KEPT)(self._make_loadout)
        self._attack_rules = lru_cache(_KEPT)(self._compile_attack_rules)
        self._check_names()
        self.base, self.variants = scope.vocabulary.loadout, self._variants()
        self.always = self._exits(settings.always, scope.at("always"))
        self.rules = Rulebook(settings.on, scope.at("on"))
        self.phases = {
            name: Phase(when, Rulebook(phase.on, scope.at("phases", name, "on"), f" of {name}"))
            for name, phase in settings.phases.items()
            if (when := compiled(phase.when, scope.at("phases", name, "when")))
        }
        self.phase_draws = tuple(number for it in self.phases.values() for number in it.when.draws)
        self.states = {name: self._state(name) for name in scope.vocabulary.states}
        self.rulebooks = [
            self.rules,
            *(it.rules for it in self.phases.values()),
            *(it.rules for it in self.states.values()),
        ]
        of_attacks = [Rulebook(on, scope.at(*path)) for path, on in settings.rules_of_attacks()]
        self.events = frozenset(
            event for book in self.rulebooks + of_attacks for event in book.events
        )
        self.is_polled = not self.events.isdisjoint((EVERY, "bumped", "landed", "touched"))
        if self.findings.mistakes:
            raise BadMind(self.findings)

    def recipe(self) -> tuple[Any, ...]:
        return (self.settings,)

    @property
    def is_companion(self) -> bool:
        """Whether it starts again beside the player: `behaviour.companion`, or its default."""
        stated = self.settings.behaviour.companion
        follows = any(state.follows for state in self.states.values())
        return self.settings.team == PLAYER and follows if stated is None else stated

    def scope(self) -> Scope:
        """For compiling something more in which this archetype is `self`."""
        return Scope(self._scope.vocabulary, Findings())

    def order(self, to: Point) -> State:
        steps = steps_of({"go_to": to}, self.scope(), ORDERED)
        return State(self, ORDERED, steps, Rulebook({}, self.scope()), wary=False, ordered_to=to)

    def loadout(self, states: Names, phases: Names, applied: Names = ()) -> Loadout:
        """What is in force. Raises ValidationError if what is applied does not suit it."""
        changing = [it for it in states if it in self.states and self.states[it].changes_settings]
        return self._loadout(tuple(changing), phases, applied)

    def _make_loadout(self, states: Names, phases: Names, applied: Names) -> Loadout:
        settings = self.settings.in_force(states, phases, applied)
        for step in (step for name in states for step in self.states[name].actions):
            kind = step.kind.navigator and step.kind.navigator(settings)
            if kind and kind != settings.navigator:
                settings = settings.changed({"navigation": {"kind": kind}})
        return (
            self.base if settings is self.settings else Loadout(settings, (states, phases, applied))
        )

    def rules_of(self, attack: Attack) -> tuple[Rule, Rulebook]:
        """The effects that its `summons` and `backfire` stand for, and its `on`."""
        written = json.dumps([implied_by(attack.settings), attack.settings.on])
        return self._attack_rules(attack.name, written)

    def _compile_attack_rules(self, name: str, written: str) -> tuple[Rule, Rulebook]:
        (implied, on), scope = json.loads(written), self.scope().at("attacks", name, "on")
        whose = "" if name == LONE else f" of {name}"
        return Rule(implied, scope._replace(giver=ENGINE), ""), Rulebook(on, scope, whose)

    def _check_attacks(self) -> None:
        """Nothing else can be checked until they are sound."""
        for name, own in self.settings.attacks.items():
            try:
                self.settings.changed({"attack": own})
            except ValidationError as error:
                self.findings.note_invalid(("attacks", name), error, keys=slice(1, None))
        if self.findings.mistakes:
            raise BadMind(self.findings)

    def _check_names(self) -> None:
        settings, scope = self.settings, self._scope
        if cause := scope.vocabulary.no_way_to(settings.start):
            scope.at("start").refuse(cause)
        if PREVIOUS in settings.states:
            cause = f"{PREVIOUS} means the state that it came from: choose another name"
            scope.at("states", PREVIOUS).refuse(cause, in_key=True)
        for group, names in ("numbers", settings.numbers), ("vars", settings.vars):
            for name in names:
                if cause := self._why_unusable(name, is_variable=group == "vars"):
                    scope.at(group, name).refuse(cause, in_key=True)

    def _why_unusable(self, name: str, *, is_variable: bool) -> str:
        """What is wrong with the name of a number or a variable, if anything."""
        if not name.isidentifier():
            return f"a condition cannot name {quoted(name)}: use letters, digits and _"
        if name.lower() in KEYWORDS or (name in CONDITIONS and CONDITIONS[name].reserved):
            return f"{quoted(name)} already has a meaning in conditions: choose another name"
        if is_variable and name in self._scope.vocabulary.numbers:
            return f"{quoted(name)} is also one of its numbers: choose another name"
        return ""

    def _variants(self) -> list[Loadout]:
        """Its settings with each `set` by itself."""
        loadouts = []
        for path, changes in self.settings.changes():
            fixed = [key for key in changes if key in FIXED_KEYS]
            for key in fixed:
                cause = f"a state or a phase cannot change {key}"
                self._scope.at(*path, key).refuse(cause, in_key=True)
            try:
                loadouts += [] if fixed else [Loadout(self.settings.changed(changes))]
            except ValidationError as error:
                self.findings.note_invalid(path, error)
        return loadouts

    def _state(self, name: str) -> State:
        state, scope = self.settings.state(name), self._scope.at("states", name)
        own = self._exits(state.go, scope.at("go"))
        general = () if name in (HITSTUN, DEATH) else [it for it in self.always if it.to != name]
        exits = (*general, *own)
        for to in state.at_once:
            if to not in state.go:
                cause = f"it has no exit to {quoted(to)}. {suggestion(to, state.go)}"
                scope.at("at_once").refuse(cause)
        steps = steps_of(state.do, scope.at("do"), name)
        actions = [it.kind for it in steps if isinstance(it, ActionStep)]
        return State(
            self,
            name,
            steps,
            Rulebook(state.on, scope.at("on"), f" in {name}"),
            exits,
            at_once=tuple(it for it in own if it.to in state.at_once),
            draws=(*(number for it in exits for number in it.condition.draws), *self.phase_draws),
            wary=True if "wary" in state.tags else False if "calm" in state.tags else None,
            changes_settings=bool(state.set) or any(it.navigator for it in actions),
            follows=any(it.follows for it in actions),
        )

    def _exits(self, exits: dict[str, str], scope: Scope) -> list[Exit]:
        found = []
        for to, text in exits.items():
            if to != PREVIOUS and (cause := scope.vocabulary.no_way_to(to)):
                scope.at(to).refuse(cause, in_key=True)
            elif not is_shut(text) and (condition := compiled(text, scope.at(to))):
                found.append(Exit(to, condition))
        return found


def findings_of(settings: CharacterSettings) -> Findings:
    """What compiling it finds, even if it has mistakes or its plug-ins are not loaded."""
    try:
        return Machine(settings).findings
    except BadMind as error:
        return error.findings


def plugins_needed(settings: CharacterSettings) -> list[str]:
    """The actions, conditions and effects that it names and that are not built in."""
    return sorted({it.name for it in findings_of(settings).mentions if it.kind == "plugin"})
