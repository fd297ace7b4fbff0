"""Laying settings over others: for `extends`, `--set`, a level's `set`, and a state's or a phase's.

One function does it, for plain data and for the trees that files are read into.
"""

from collections.abc import Mapping
from typing import Any, Final

from platformer.settings import Settings

Entry = tuple[str, Any, Any]  # a key's name, the key as it was written, and its value
Trail = tuple[str, ...]  # the names of the keys that lead to a value

# The names of actions and effects. Their registries add them, since those lie above this module.
VERBS: Final[set[str]] = set()


class Structure:
    """How to take apart and put together plain data. A subclass does that for other kinds."""

    def entries(self, value: Any) -> list[Entry] | None:
        """The entries of a group of keys, or None for any other value."""
        if isinstance(value, Settings | Mapping):
            return [(str(key), key, it) for key, it in dict(value).items()]
        return None

    def group(self, like: Any, entries: list[Entry]) -> Any:
        return {key: value for _, key, value in entries}

    def items(self, value: Any) -> list[Any] | None:
        """The items of a list, or None for any other value."""
        return list(value) if isinstance(value, list | tuple) else None

    def sequence(self, like: Any, items: list[Any]) -> Any:
        return items

    def is_blank(self, value: Any) -> bool:
        """Whether it is a key with nothing after it, which changes nothing in a group."""
        return False


_PLAIN: Final = Structure()


def laid_over(base: Any, over: Any, structure: Structure = _PLAIN, trail: Trail = ()) -> Any:
    """`base` with the values that `over` gives, group by group and key by key.

    Inherited keys keep their order. Added ones come after them, but added exits come first.
    An action or an effect with another verb replaces the old one whole.
    Keys that are numbers change the items of a list, counted from 1. Repeated keys survive, to be
    reported.
    """
    inherited, own = structure.entries(base), structure.entries(over)
    items = structure.items(base)
    if own and items and all(it[0].isdecimal() and 0 < int(it[0][:9]) <= len(items) for it in own):
        for name, _, value in own:
            items[int(name) - 1] = laid_over(items[int(name) - 1], value, structure, (*trail, name))
        return structure.sequence(base, items)
    if inherited is None or own is None:
        return base if inherited is not None and structure.is_blank(over) else over
    unmatched = {name: index for index, (name, _, _) in enumerate(inherited)}
    names = set(unmatched)
    added: list[Entry] = []
    repeated: list[Entry] = []
    for name, key, value in own:
        if name in unmatched:
            index = unmatched.pop(name)
            below = inherited[index][2]
            inherited[index] = name, key, laid_over(below, value, structure, (*trail, name))
        elif name in names:
            repeated.append((name, key, value))
        else:
            added.append((name, key, value))
    if any(name in VERBS for name, _, _ in added) and _holds_a_step(trail):
        return over
    ordered = added + inherited if _holds_exits(trail) else inherited + added
    return structure.group(over, ordered + repeated)


def step_start(trail: Trail) -> int | None:
    """The index of the `do`, `on` or `take` that a trail enters, if it does."""
    match trail:
        case ("on", *_):
            return 0
        case ("attack", "on", *_):
            return 1
        case ("states", _, "do", *_) | ("states" | "phases" | "attacks", _, "on", *_):
            return 2
        case ("items", _, "take", *_):
            return 2
        case ("states" | "phases", _, "set", *inner):
            start = step_start(tuple(inner))
            return None if start is None else start + 3
    return None


def _holds_a_step(trail: Trail) -> bool:
    """Whether an action or an effect is written there."""
    start = step_start(trail)
    if start is None:
        return False
    steps = trail[start + (trail[start] == "on") :]  # the `do` or the event, and what follows
    return len(steps) == 1 or (len(steps) == 2 and steps[1].isdigit())


def _holds_exits(trail: Trail) -> bool:
    return trail == ("always",) or (trail[:1] == ("states",) and trail[2:] == ("go",))
