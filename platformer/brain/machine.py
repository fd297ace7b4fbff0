"""An archetype's states and phases, compiled once for all who have it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from platformer.brain.character_settings import FIXED_KEYS, CharacterSettings
from platformer.brain.conditions.compiler import Condition, Vocabulary
from platformer.brain.conditions.syntax import KEYWORDS, BadCondition, Name, parse, parts_of
from platformer.brain.loadout import Loadout
from platformer.brain.registry import ACTIONS, CONDITIONS
from platformer.brain.state_settings import DEATH, HITSTUN, PREVIOUS, is_shut
from platformer.brain.steps import MOST_STEPS, Step, as_written, read_step
from platformer.character.buttons import ATTACKS
from platformer.spelling import quoted, suggestion
from platformer.state import Fixed
from platformer.units import Point

ORDERED: Final = "ordered"  # the state in which it carries out an order
_LOADOUTS_KEPT: Final = 1024  # many phases have very many combinations

Path = tuple[str | int, ...]


class Mistake(NamedTuple):
    path: Path  # the keys that lead to it
    cause: str
    offset: int = 0  # characters into a condition
    in_key: bool = False  # the last key is wrong, and not its value


class BadMind(ValueError):
    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__("\n".join(f"{'.'.join(map(str, it.path))}: {it.cause}" for it in mistakes))
        self.mistakes = mistakes


class Exit(NamedTuple):
    to: str
    condition: Condition


@dataclass(frozen=True, eq=False)
class State(Fixed):
    machine: "Machine"
    name: str
    steps: tuple[Step, ...]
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

    def does(self, name: str) -> bool:
        return any(step.kind.name == name for step in self.steps)


class Machine(Fixed):
    """Raises BadMind with every mistake."""

    def __init__(self, settings: CharacterSettings) -> None:
        self.settings = settings
        self._mistakes: list[Mistake] = []
        self._loadouts: dict[tuple[tuple[str, ...], ...], Loadout] = {}
        self._names = list(settings.built_in_states() | settings.states)
        self._check_names()
        self.base, *self.variants = self._check_changes()
        attacks = {name: None for it in (self.base, *self.variants) for name in it.moveset.attacks}
        numbers = {name: None for it in (self.base, *self.variants) for name in it.settings.numbers}
        self._vocabulary = Vocabulary(self.base, numbers, attacks, self._names, count())
        self.always = self._exits(("always",), settings.always)
        self.phases = {
            name: condition
            for name, phase in settings.phases.items()
            if (condition := self._condition(("phases", name, "when"), phase.when))
        }
        self.states = {name: self._state(name) for name in self._names}
        if self._mistakes:
            raise BadMind(list(dict.fromkeys(self._mistakes)))

    def recipe(self) -> tuple[Any, ...]:
        return (self.settings,)

    def order(self, to: Point) -> State:
        return State(self, ORDERED, (read_step("go_to", to),), wary=False, ordered_to=to)

    def loadout(self, states: tuple[str, ...], phases: tuple[str, ...]) -> Loadout:
        """What is in force. States that change nothing share one."""
        known = [it for name in states if (it := self.states.get(name)) and it.changes_settings]
        key = tuple(it.name for it in known), phases
        if key not in self._loadouts:
            if len(self._loadouts) > _LOADOUTS_KEPT:
                self._loadouts.clear()
            settings = self.settings.in_force(*key)
            for state in known:
                if kind := _navigator_needed(state, settings):
                    settings = settings.changed({"navigation": {"kind": kind}})
            self._loadouts[key] = self.base if settings is self.settings else Loadout(settings, key)
        return self._loadouts[key]

    def _note(self, path: Path, cause: str, *, in_key: bool = False) -> None:
        self._mistakes.append(Mistake(path, cause, in_key=in_key))

    def _check_names(self) -> None:
        settings = self.settings
        if settings.start not in self._names or settings.start in (HITSTUN, DEATH):
            self._note(("start",), self._no_way_to(settings.start))
        if PREVIOUS in settings.states:
            cause = f"{PREVIOUS} means the state that it came from: choose another name"
            self._note(("states", PREVIOUS), cause, in_key=True)
        for name in settings.numbers:
            if not name.isidentifier():
                cause = f"a condition cannot name {quoted(name)}: use letters, digits and _"
                self._note(("numbers", name), cause, in_key=True)
            elif name.lower() in KEYWORDS or (name in CONDITIONS and CONDITIONS[name].built_in):
                cause = f"{quoted(name)} already has a meaning in conditions: choose another name"
                self._note(("numbers", name), cause, in_key=True)

    def _no_way_to(self, name: str) -> str:
        if name in (HITSTUN, DEATH):
            return f"only a blow leads to {name}"
        others = [it for it in self._names if it not in (HITSTUN, DEATH)]
        return f"there is no state called {quoted(name)}. {suggestion(name, others)}"

    def _check_changes(self) -> list[Loadout]:
        """Its own settings, and then those with each `set` by itself."""
        settings = self.settings
        for name, own in settings.attacks.items():
            self._try(("attacks", name), {"attack": own}, skip=1)
        if self._mistakes:
            raise BadMind(self._mistakes)
        loadouts = [Loadout(settings)]
        for path, changes in changes_in(settings):
            fixed = [key for key in changes if key in FIXED_KEYS]
            for key in fixed:
                self._note((*path, key), f"a state or a phase cannot change {key}", in_key=True)
            if not fixed and (loadout := self._try(path, changes)):
                loadouts.append(loadout)
        return loadouts

    def _try(self, path: Path, changes: dict[str, Any], skip: int = 0) -> Loadout | None:
        try:
            changed = self.settings.changed(changes)
            return None if skip else Loadout(changed)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].removeprefix("Value error, ")
            if first["type"] == "too_long":
                cause = f"with these it has too many: the limit of attacks is {len(ATTACKS)}"
            self._note((*path, *first["loc"][skip:]), cause)
            return None

    def _state(self, name: str) -> State:
        state, path = self.settings.state(name), ("states", name)
        own = self._exits((*path, "go"), state.go)
        general = () if name in (HITSTUN, DEATH) else [it for it in self.always if it.to != name]
        exits = (*general, *own)
        for to in state.at_once:
            if to not in state.go:
                cause = f"it has no exit to {quoted(to)}. {suggestion(to, state.go)}"
                self._note((*path, "at_once"), cause)
        conditions = [it.condition for it in exits] + list(self.phases.values())
        steps = tuple(self._steps((*path, "do"), state.do))
        return State(
            self,
            name,
            steps,
            exits,
            tuple(it for it in own if it.to in state.at_once),
            tuple(number for condition in conditions for number in condition.draws),
            True if "wary" in state.tags else False if "calm" in state.tags else None,
            bool(state.set) or any(step.kind.navigator for step in steps),
        )

    def _exits(self, path: Path, exits: dict[str, str]) -> list[Exit]:
        found = []
        for to, text in exits.items():
            if to != PREVIOUS and (to not in self._names or to in (HITSTUN, DEATH)):
                self._note((*path, to), self._no_way_to(to), in_key=True)
            elif not is_shut(text) and (condition := self._condition((*path, to), text)):
                found.append(Exit(to, condition))
        return found

    def _condition(self, path: Path, text: str) -> Condition | None:
        try:
            return Condition(text, self._vocabulary)
        except BadCondition as error:
            self._mistakes.append(Mistake(path, str(error), error.offset))
            return None

    def _steps(self, path: Path, do: Any) -> Iterator[Step]:
        written = as_written(do)
        if not 0 < len(written) <= MOST_STEPS:
            self._note(path, f"a list of actions has from 1 to {MOST_STEPS}")
            return
        for index, (name, setting) in enumerate(written):
            here = (*path, index) if isinstance(do, list) else path
            try:
                step = read_step(name, setting)
            except ValueError as error:
                self._note((*here, name) if name in ACTIONS else here, str(error))
                continue
            named = {"attack": (step.setting,), "chase": step.setting}.get(name, ())
            for attack in filter(None, named):
                if attack not in self._vocabulary.attacks:
                    hint = suggestion(attack, self._vocabulary.attacks)
                    self._note((*here, name), f"there is no attack called {quoted(attack)}. {hint}")
            yield step


def _navigator_needed(state: State, settings: CharacterSettings) -> str | None:
    """Another kind, if a state's action cannot be done with its own."""
    kinds = (step.kind.navigator(settings) for step in state.steps if step.kind.navigator)
    return next((kind for kind in kinds if kind != settings.navigator), None)


def changes_in(settings: CharacterSettings) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Every `set` that changes something, and where it is."""
    for name, state in settings.states.items():
        if state.set:
            yield ("states", name, "set"), state.set
    for name, phase in settings.phases.items():
        if phase.set:
            yield ("phases", name, "set"), phase.set


def plugins_needed(settings: CharacterSettings) -> list[str]:
    """The actions and conditions that it names and that are not built in, loaded or not."""
    states = settings.states.values()
    names = {name for state in states for name, _ in as_written(state.do)}
    names -= {name for name, kind in ACTIONS.items() if kind.built_in}
    numbers = {
        *settings.numbers,
        *(n for _, it in changes_in(settings) for n in it.get("numbers", ())),
    }
    texts = [*settings.always.values(), *(phase.when for phase in settings.phases.values())]
    texts += [text for state in states for text in state.go.values() if not is_shut(text)]
    for name in (name for text in texts for name in _names_in(text)):
        kind = CONDITIONS.get(name) or CONDITIONS.get(name.lower())
        if "." not in name and name not in numbers and not (kind and kind.built_in):
            names.add(name)
    return sorted(names)


def _names_in(condition: str) -> list[str]:
    try:
        return [part.name for part in parts_of(parse(condition)) if isinstance(part, Name)]
    except BadCondition:
        return []
