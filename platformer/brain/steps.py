"""From a state's `do`, as it was written, to its steps."""

from typing import Any, Final, NamedTuple

from pydantic import ValidationError

import platformer.brain.actions  # noqa: F401 - fills the registry
from platformer.brain.registry import ACTIONS, ActionKind
from platformer.spelling import quoted, suggestion

MOST_STEPS: Final = 64


class Step(NamedTuple):
    kind: ActionKind
    setting: Any


def as_written(do: Any) -> list[tuple[str, Any]]:
    """The name of each action and what follows it, unchecked. No `do` is `wait`."""
    items = do if isinstance(do, list | tuple) else [do or "wait"]
    return [
        next(iter(item.items())) if isinstance(item, dict) and len(item) == 1 else (str(item), None)
        for item in items
    ]


def kind_named(name: str) -> ActionKind:
    """Raises ValueError with the cure."""
    for spelling in name, name.lower().replace("-", "_").replace(" ", "_"):
        if spelling in ACTIONS:
            return ACTIONS[spelling]
    first, _, rest = name.replace(":", " ").partition(" ")
    hint = f"Write {{{first}: {rest.strip()}}}" if first in ACTIONS else suggestion(name, ACTIONS)
    raise ValueError(f"there is no action called {quoted(name)}. {hint}")


def read_step(name: str, setting: Any) -> Step:
    """Raises ValueError with the cure."""
    kind = kind_named(name)
    if setting is None:
        if kind.takes is not None and kind.default is None:
            raise ValueError(f"{name} needs a value, as in {{{name}: ...}}. {kind.about}")
        return Step(kind, kind.default)
    if kind.takes is None:
        raise ValueError(f"{name} takes no settings: write just {name}")
    try:
        return Step(kind, kind.adapter.validate_python(setting))
    except ValidationError as error:
        first = error.errors()[0]
        keys = "".join(f"{key}: " for key in first["loc"][:1] if isinstance(setting, dict))
        raise ValueError(keys + first["msg"].removeprefix("Value error, ")) from None
