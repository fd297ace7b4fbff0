"""What an expression or an effect may name where it stands, and what compiling it has found."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from types import MappingProxyType
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from platformer.brain.settings.character import CharacterSettings
from platformer.brain.settings.loadout import Loadout
from platformer.brain.settings.states import DEATH, HITSTUN
from platformer.character.buttons import ATTACKS
from platformer.state import Fixed
from platformer.wording import no_such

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
        self.computed = 0  # how many amounts are expressions
        self.drawn = 0  # how many of those make a random draw
        self.draw_numbers: Iterator[int] = count()  # for the draws of exits and phases

    def note_invalid(self, path: Path, error: ValidationError, keys: slice = _WHOLE) -> None:
        """Note the first thing that pydantic refused at a path, under those `keys` of its own."""
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "too_long" and first["loc"] == ("attacks",):
            cause = f"with these it has too many: the limit of attacks is {len(ATTACKS)}"
        self.mistakes.append(Mistake((*path, *first["loc"][keys]), cause))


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

    def no_way_to(self, state: str) -> str:
        """Why no exit or effect can name that state. It is empty if one can."""
        if state in (HITSTUN, DEATH):
            return f"only a blow leads to {state}"
        others = (it for it in self.states if it not in (HITSTUN, DEATH))
        return "" if state in self.states else no_such("state", state, others)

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

    def mention(self, kind: str, name: str, offset: int = 0, *, in_key: bool = False) -> None:
        self.findings.mentions.append(Mention(kind, name, self.path, offset, in_key))
