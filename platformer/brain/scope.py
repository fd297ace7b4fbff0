"""What an expression or an effect may name where it stands, and what compiling it has found."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from types import MappingProxyType
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from platformer.brain.settings.character import CharacterSettings
from platformer.brain.settings.loadout import Loadout
from platformer.state import Fixed

Path = tuple[str | int, ...]  # the keys and list indices that lead to a value
ENGINE: Final = "(engine)"  # the giver of the effects that `summons` and `backfire` are short for
_WHOLE: Final = slice(None)


class Mistake(NamedTuple):
    path: Path
    cause: str
    offset: int = 0  # characters into an expression
    in_key: bool = False  # the last key is wrong, and not its value


class Mention(NamedTuple):
    """A use of a name, for the checks that need a whole level to judge it.

    The kinds are `who` (an id), `whom` (an id, a group or an archetype), `place`, `optional_place`
    (one that a host program may add later), `spawn` (what is made), `group` (one that is filled),
    `goes` (to its own), `any_state`, `plugin`, `effect`, `sound`, `item`, `given` (an item),
    `door`, `opened` (a door), `level`, and `read` and `set` for a variable. A variable of another
    character's is named `*.hits`.
    """

    kind: str
    name: str
    path: Path
    offset: int = 0
    in_key: bool = False


class Findings:
    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []
        self.mentions: list[Mention] = []
        self.numbers: dict[Path, Any] = {}  # each plain number of a step, and its `Amount`
        self.computed = self.drawn = (
            0  # how many amounts are expressions, and how many of those draw
        )
        self.draw_numbers: Iterator[int] = count()


class Vocabulary(Fixed):
    """The names that one archetype adds, in any of its states and phases."""

    def __init__(self, settings: CharacterSettings) -> None:
        self.settings = settings
        self.loadout = Loadout(settings)
        changes = [it for _, it in settings.changes()]
        self.numbers = _keys(settings.numbers, *(it.get("numbers", ()) for it in changes))
        self.attacks = _keys(
            self.loadout.moveset.attacks, *(it.get("attacks", ()) for it in changes)
        )
        self.states = _keys(settings.built_in_states(), settings.states)

    def recipe(self) -> tuple[Any, ...]:
        return (self.settings,)


def _keys(*groups: Iterable[str]) -> dict[str, None]:
    return {name: None for group in groups for name in group}


class Scope(NamedTuple):
    vocabulary: Vocabulary  # of the one who is `self`
    findings: Findings
    path: Path = ()
    event: str = ""  # whose rule it is in
    giver: str = ""  # the plug-in effect that gave it, or ENGINE
    afresh: bool = True  # `chance` and `random` draw each time, and not once for a state
    to_others: bool = False  # it is in an effect that has a `to`, so there is an `each`
    aliases: Mapping[str, str] = MappingProxyType({})  # names that stand for others

    @staticmethod
    def of(settings: CharacterSettings) -> "Scope":
        return Scope(Vocabulary(settings), Findings())

    def at(self, *steps: str | int) -> "Scope":
        return self._replace(path=(*self.path, *steps))

    def refuse(self, cause: str, offset: int = 0, *, in_key: bool = False) -> None:
        self.findings.mistakes.append(Mistake(self.path, cause, offset, in_key))

    def refuse_invalid(self, error: ValidationError, keys: slice = _WHOLE) -> None:
        """Note the first thing that pydantic found, at those `keys` of its path."""
        first = error.errors()[0]
        self.at(*first["loc"][keys]).refuse(first["msg"].removeprefix("Value error, "))

    def mention(self, kind: str, name: str, offset: int = 0, *, in_key: bool = False) -> None:
        self.findings.mentions.append(Mention(kind, name, self.path, offset, in_key))
