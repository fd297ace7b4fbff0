"""An archetype's states, phases and rules, compiled once for all who have it."""

import json
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from platformer.brain.actions.steps import ActionStep, Step, steps_of
from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.conditions.syntax import KEYWORDS
from platformer.brain.knowledge.events import EVERY
from platformer.brain.knowledge.teams import PLAYER
from platformer.brain.rules.rule import Rule, Rulebook, implied_by
from platformer.brain.scope import ENGINE, Findings, Scope
from platformer.brain.settings.character import FIXED_KEYS, CharacterSettings
from platformer.brain.settings.loadout import Loadout
from platformer.brain.settings.states import DEATH, HITSTUN, PREVIOUS, is_shut
from platformer.character.buttons import ATTACKS
from platformer.character.combat import LONE, Attack
from platformer.state import Fixed
from platformer.units import Point
from platformer.wording import no_such, quoted, suggestion

ORDERED: Final = "ordered"  # the state in which it carries out an order

_KEPT: Final = 1024  # loadouts, since many phases have very many combinations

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

    def does(self, name: str) -> bool:
        return any(step.name == name for step in self.steps)


class Machine(Fixed):
    """Raises BadMind with every mistake."""

    def __init__(self, settings: CharacterSettings) -> None:
        self.settings, self.findings = settings, Findings()
        self._check_attacks()
        scope = self._scope = Scope.of(settings)._replace(findings=self.findings, afresh=False)
        self._loadouts: dict[tuple[Names, ...], Loadout] = {}
        self._attack_rules: dict[str, tuple[Rule, Rulebook]] = {}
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
        books = [self.rules, *(it.rules for it in self.phases.values())]
        books += [it.rules for it in self.states.values()]
        books += [Rulebook(on, scope.at(*path)) for path, on in settings.rules_of_attacks()]
        self.events = frozenset(event for book in books for event in book.events)
        self.is_polled = not self.events.isdisjoint((EVERY, "bumped", "landed", "touched"))
        if self.findings.mistakes:
            raise BadMind(self.findings)

    def recipe(self) -> tuple[Any, ...]:
        return (self.settings,)

    @property
    def is_companion(self) -> bool:
        """Whether it starts again beside the player."""
        stated = self.settings.behaviour.companion
        follows = any(state.does("follow") for state in self.states.values())
        return self.settings.team == PLAYER and follows if stated is None else stated

    def scope(self) -> Scope:
        """For compiling something more in which this archetype is `self`."""
        return Scope(self._scope.vocabulary, Findings())

    def order(self, to: Point) -> State:
        steps = steps_of({"go_to": to}, self.scope(), ORDERED)
        return State(self, ORDERED, steps, Rulebook({}, self.scope()), wary=False, ordered_to=to)

    def loadout(self, states: Names, phases: Names, applied: Names = ()) -> Loadout:
        """What is in force. Raises ValidationError if what is applied does not suit it."""
        known = [it for name in states if (it := self.states.get(name)) and it.changes_settings]
        key = tuple(it.name for it in known), phases, applied
        if key not in self._loadouts:
            if len(self._loadouts) > _KEPT:
                self._loadouts.clear()
            settings = self.settings.in_force(*key)
            for step in (step for state in known for step in state.actions):
                kind = step.kind.navigator and step.kind.navigator(settings)
                if kind and kind != settings.navigator:
                    settings = settings.changed({"navigation": {"kind": kind}})
            self._loadouts[key] = self.base if settings is self.settings else Loadout(settings, key)
        return self._loadouts[key]

    def rules_of(self, attack: Attack) -> tuple[Rule, Rulebook]:
        """The effects that its `summons` and `backfire` stand for, and its `on`."""
        implied, on = implied_by(attack.settings), attack.settings.on
        key = json.dumps([attack.name, implied, on])
        if key not in self._attack_rules:
            if len(self._attack_rules) > _KEPT:
                self._attack_rules.clear()
            scope = self.scope().at("attacks", attack.name, "on")
            whose = "" if attack.name == LONE else f" of {attack.name}"
            self._attack_rules[key] = (
                Rule(implied, scope._replace(giver=ENGINE), ""),
                Rulebook(on, scope, whose),
            )
        return self._attack_rules[key]

    def _check_attacks(self) -> None:
        """Nothing else can be checked until they are sound."""
        for name, own in self.settings.attacks.items():
            self._changed(("attacks", name), {"attack": own}, skip=1)
        if self.findings.mistakes:
            raise BadMind(self.findings)

    def _check_names(self) -> None:
        settings, scope = self.settings, self._scope
        if settings.start not in scope.vocabulary.states or settings.start in (HITSTUN, DEATH):
            scope.at("start").refuse(self._no_way_to(settings.start))
        if PREVIOUS in settings.states:
            cause = f"{PREVIOUS} means the state that it came from: choose another name"
            scope.at("states", PREVIOUS).refuse(cause, in_key=True)
        for group, names in ("numbers", settings.numbers), ("vars", settings.vars):
            for name in names:
                here = scope.at(group, name)
                if not name.isidentifier():
                    here.refuse(
                        f"a condition cannot name {quoted(name)}: use letters, digits and _",
                        in_key=True,
                    )
                elif name.lower() in KEYWORDS or (name in CONDITIONS and CONDITIONS[name].reserved):
                    here.refuse(
                        f"{quoted(name)} already has a meaning in conditions: choose another name",
                        in_key=True,
                    )
                elif group == "vars" and name in scope.vocabulary.numbers:
                    here.refuse(
                        f"{quoted(name)} is also one of its numbers: choose another name",
                        in_key=True,
                    )

    def _no_way_to(self, name: str) -> str:
        if name in (HITSTUN, DEATH):
            return f"only a blow leads to {name}"
        return no_such(
            "state",
            name,
            (it for it in self._scope.vocabulary.states if it not in (HITSTUN, DEATH)),
        )

    def _variants(self) -> list[Loadout]:
        """Its settings with each `set` by itself."""
        loadouts = []
        for path, changes in self.settings.changes():
            fixed = [key for key in changes if key in FIXED_KEYS]
            for key in fixed:
                self._scope.at(*path, key).refuse(
                    f"a state or a phase cannot change {key}", in_key=True
                )
            if not fixed and (loadout := self._changed(path, changes)):
                loadouts.append(loadout)
        return loadouts

    def _changed(self, path: Names, changes: dict[str, Any], skip: int = 0) -> Loadout | None:
        try:
            changed = self.settings.changed(changes)
            return None if skip else Loadout(changed)
        except ValidationError as error:
            if error.errors()[0]["type"] == "too_long":
                cause = f"with these it has too many: the limit of attacks is {len(ATTACKS)}"
                self._scope.at(*path, *error.errors()[0]["loc"][skip:]).refuse(cause)
            else:
                self._scope.at(*path).refuse_invalid(error, slice(skip, None))
            return None

    def _state(self, name: str) -> State:
        state, scope = self.settings.state(name), self._scope.at("states", name)
        own = self._exits(state.go, scope.at("go"))
        general = () if name in (HITSTUN, DEATH) else [it for it in self.always if it.to != name]
        exits = (*general, *own)
        for to in state.at_once:
            if to not in state.go:
                scope.at("at_once").refuse(
                    f"it has no exit to {quoted(to)}. {suggestion(to, state.go)}"
                )
        steps = steps_of(state.do, scope.at("do"), name)
        return State(
            self,
            name,
            steps,
            Rulebook(state.on, scope.at("on"), f" in {name}"),
            exits,
            tuple(it for it in own if it.to in state.at_once),
            (*(number for it in exits for number in it.condition.draws), *self.phase_draws),
            True if "wary" in state.tags else False if "calm" in state.tags else None,
            bool(state.set)
            or any(isinstance(it, ActionStep) and it.kind.navigator for it in steps),
        )

    def _exits(self, exits: dict[str, str], scope: Scope) -> list[Exit]:
        found = []
        for to, text in exits.items():
            if to != PREVIOUS and (to not in scope.vocabulary.states or to in (HITSTUN, DEATH)):
                scope.at(to).refuse(self._no_way_to(to), in_key=True)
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
