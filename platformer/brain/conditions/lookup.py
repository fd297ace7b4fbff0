"""What a name in an expression stands for: a variable, a setting, a condition or a character."""

from collections.abc import Callable, Collection
from typing import Any, Final

from platformer.brain.conditions import names, tactics  # noqa: F401 - they fill the registry
from platformer.brain.conditions.registry import (
    CONDITIONS,
    FUNCTIONS,
    ConditionKind,
    Gives,
    Reader,
    condition_named,
    constant,
)
from platformer.brain.conditions.syntax import BadCondition, Name
from platformer.brain.conditions.terms import DoneTerm, NameTerm, RegisteredTerm
from platformer.brain.conditions.who import ROLES, finder
from platformer.brain.knowledge.events import DETAILS
from platformer.brain.scope import Scope
from platformer.brain.view import View
from platformer.wording import closest, did_you_mean, no_such, quoted

SHARED: Final = ("level", "game")  # the owners of the variables that belong to no character

# For each kind of argument that must be one value: an example, and its kind of `Mention`, if any.
_ARGUMENTS: Final = {
    "attack": ("slam", ""),
    "id": ("player", "optional_place"),
    "name": ("grunt", "whom"),
    "item": ("key", "item"),
}


def setting_key(name: str, numbers: Collection[str]) -> str:
    """The dotted key of the setting that a name stands for, if it is one's."""
    return f"numbers.{name}" if name in numbers else name.replace("behavior.", "behaviour.")


def how_to_declare(name: str) -> str:
    return f"as in vars: {{{name[:40]}: 0}}"


class Lookup:
    """Looks up the names of one expression. Each method raises BadCondition for a mistake."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._vocabulary = scope, scope.vocabulary
        self._own = [*scope.vocabulary.settings.vars, *scope.vocabulary.numbers]
        self.reads_each = False

    def term(self, part: Name, text: str) -> NameTerm:
        name = self._scope.aliases.get(part.name, part.name).removeprefix("self.")
        if found := self._variable(name, part) or self._dotted(name, part):
            return NameTerm(part, text, *found)
        kind = condition_named(name)
        if kind is None and name.lower() in ROLES:
            return NameTerm(part, text, self.read_of(name, part, lambda it: it.me.id), "who")
        if kind is None:
            self._scope.mention("plugin", name)
            raise BadCondition(f"there is no name {quoted(name)}. {self._cure(name)}", part.start)
        events = DETAILS.get(kind.name) if kind.built_in else None
        if events and self._scope.event not in events:
            cause = f"there is no `{kind.name}` here: only these have one: {', '.join(events)}"
            raise BadCondition(cause, part.start)
        if kind.name == "done" and self._scope.afresh:
            raise BadCondition("only an exit or a phase can ask whether it is done", part.start)
        read = self._registered(kind, part, is_own=True)
        if kind.name == "done":
            return DoneTerm(part, text, read, kind)
        return RegisteredTerm(part, text, read, kind)

    def gives_a_word(self, name: str) -> bool:
        """Whether its value is a word or an id, so that what it is compared with is no name."""
        owner, dot, _ = name.partition(".")
        if name in self._own or (dot and owner in SHARED):
            return False
        kind = CONDITIONS.get(name.rpartition(".")[2].lower())
        return name.lower() in ROLES if kind is None else kind.gives == "word"

    def read_of(self, who: str, part: Name, read: Callable[[View], Any]) -> Reader:
        """A reader that is put to a WHO. With nobody there, it gives None."""
        self.reads_each |= who.lower() == "each"
        try:
            find = finder(who, self._scope, part.start)
        except ValueError as error:
            raise BadCondition(str(error), part.start) from None

        def read_theirs(view: View) -> Any:
            them = find(view)
            return None if them is None else read(them)

        return read_theirs

    def _variable(self, name: str, part: Name) -> tuple[Reader, Gives] | None:
        """One of its own variables or numbers, or a variable of the level's or the game's."""
        if part.arguments is None and name in self._vocabulary.settings.vars:
            self._scope.mention("read", name, part.start)
            return (lambda view: view.vars.get(name)), "either"
        if part.arguments is None and name in self._vocabulary.numbers:
            return _setting_reader(f"numbers.{name}"), "number"
        owner, _, rest = name.partition(".")
        if rest and owner.lower() in SHARED:
            key = f"{owner.lower()}.{rest}"
            self._scope.mention("read", key, part.start)
            return (lambda view: view.situation.vars.get(key)), "either"
        return None

    def _dotted(self, name: str, part: Name) -> tuple[Reader, Gives] | None:
        """A setting, or something of another character's."""
        first, _, rest = name.partition(".")
        if not rest:
            return None
        if self._is_setting(first, rest):
            return self._setting(name, part)
        if "." in rest:
            read, gives = self._setting(rest, part)
        else:
            read, gives = self._of_another(rest, part, part.start + len(first) + 1)
        return self.read_of(first, part, read), gives

    def _is_setting(self, first: str, rest: str) -> bool:
        """Whether a dotted name is a setting, even a misspelt one, and not a WHO's."""
        values = self._vocabulary.loadout.values()
        if first.lower() in ROLES:  # `target` is a group of settings too
            return f"{first}.{rest}" in values
        groups = {key.partition(".")[0] for key in values} | {"behavior", "numbers"}
        if first in groups:
            return f"{first}.{rest}" in values or rest not in CONDITIONS
        meant = closest(first, groups, likeness=0.7)
        return f"{meant}.{rest}" in values and rest not in CONDITIONS

    def _setting(self, name: str, part: Name) -> tuple[Reader, Gives]:
        values, key = self._vocabulary.loadout.values(), setting_key(name, ())
        value = values.get(key)
        if value is None:
            cure = _no_setting(key, values, may_be_an_id=part.name.count(".") == 1)
            if key.partition("-")[0] in values:
                cure = self._cure(name)
            raise BadCondition(f"there is no setting {quoted(name)}. {cure}", part.start)
        if not isinstance(value, int | float):
            raise BadCondition(f"{quoted(name)} is neither a number nor a switch", part.start)
        return _setting_reader(key), "truth" if isinstance(value, bool) else "number"

    def _of_another(self, name: str, part: Name, start: int) -> tuple[Reader, Gives]:
        """Another's archetype is not known here, so its variables and numbers are found in play."""
        kind = condition_named(name)
        if kind is not None and kind.name in {"done", "nth", *DETAILS}:
            raise BadCondition(f"{kind.name} cannot be asked of another character", start)
        if kind is None and "-" in name:
            raise BadCondition(self._cure(part.name), start)
        if kind is None:
            self._scope.mention("read", f"*.{name}", start)
        usual = self._registered(kind, part, is_own=False) if kind else constant(None)
        if kind is not None and kind.gives == "word":
            return usual, "word"

        def read(them: View) -> Any:
            """Its own variable or number wins over a built-in name."""
            value = them.vars.get(name, them.settings.numbers.get(name))
            return usual(them) if value is None else value

        return read, kind.gives if kind and kind.reserved else "either"

    def _registered(self, kind: ConditionKind, part: Name, *, is_own: bool) -> Reader:
        given, attacks = part.arguments or (), self._vocabulary.attacks
        inside = part.start + len(part.name) + bool(given)
        if not kind.built_in:
            self._scope.mention("plugin", kind.name)
        if not kind.argument and given:
            raise BadCondition(f"{kind.name} takes nothing in brackets", inside)
        if kind.argument == "attack" and not given:
            given = (next(iter(attacks)),)
        example, mention = _ARGUMENTS.get(kind.argument, ("", ""))
        if example and len(given) != 1:
            cause = f"{kind.name} takes one value in brackets, as in {kind.name}({example})"
            raise BadCondition(cause, inside)
        if kind.argument == "attack" and is_own and given[0] not in attacks:
            raise BadCondition(no_such("attack", given[0], attacks), inside)
        if mention:
            self.reads_each |= given[0] == "each"
            self._scope.mention(mention, given[0], inside)
        try:
            return kind.make(given)
        except ValueError as error:
            raise BadCondition(str(error), inside) from None

    def _cure(self, name: str) -> str:
        """For a name that is not known."""
        known = [*self._own, *CONDITIONS, *FUNCTIONS]
        declare = f"A variable must be declared, {how_to_declare(name)}"
        if "-" in name and (name.partition("-")[0] in known or "." in name):
            return f"Subtraction needs its spaces: write {name.replace('-', ' - ')}"
        if name in FUNCTIONS:
            return f"Write {FUNCTIONS[name].usage}"
        if keys := [it for it in self._vocabulary.loadout.values() if it.endswith(f".{name}")]:
            return f"Did you mean '{keys[0]}'?"
        if hint := did_you_mean(name, self._own):
            return hint
        if hint := did_you_mean(name, known):
            return f"{hint} {declare}"
        if name in self._vocabulary.states:
            return f"That is a state: write `state == {name}`, or an exit as `{name}: condition`"
        return f"{declare}. The reference lists the built-in names"


def _no_setting(key: str, keys: Collection[str], *, may_be_an_id: bool) -> str:
    """The cure for `movement.run_sped`, or for `body.hits` where `body` is a character's id."""
    first, _, rest = key.partition(".")
    hint = did_you_mean(key, keys)
    siblings = [it.partition(".")[2] for it in keys if it.startswith(f"{first}.")]
    if not may_be_an_id or closest(rest, siblings, likeness=0.7):
        return hint or "The reference lists them"
    cure = f"If {first} is a character, give it an id that is not like a group of settings"
    return f"{hint} {cure}" if hint and not siblings else f"The reference lists them. {cure}"


def _setting_reader(key: str) -> Reader:
    return lambda view: view.loadout.values().get(key)
