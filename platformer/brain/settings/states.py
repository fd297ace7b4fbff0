"""What a designer can say about a state, and the states that every archetype has."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Final, Literal, NewType

import yaml
from pydantic import BeforeValidator, Field, JsonValue, WithJsonSchema

from platformer.brain import roaming
from platformer.layers import laid_over
from platformer.settings import HexColour, Rules, Settings, named, option

HITSTUN: Final = "hitstun"  # the two states that a blow leads to
DEATH: Final = "death"
PREVIOUS: Final = "previous"  # as an exit's target: the state that it came from

Changes = NewType("Changes", dict[str, Any])  # some keys of an archetype
AttackChanges = NewType("AttackChanges", dict[str, Any])  # some keys of `attack`
ConditionText = Annotated[
    str, BeforeValidator(lambda it: str(it).lower() if isinstance(it, bool) else it)
]
Tag = Literal["calm", "wary", "stunned", "dead"]
Cue = Literal["none", "alert", "search", "dazed", "sleep", "anger", "fear"]


class StateSettings(Settings):
    do: Annotated[JsonValue, WithJsonSchema({})] = option(
        None, "An action or an effect, or a list of them to do in turn. By default, wait."
    )
    go: dict[str, ConditionText] = named("Exits, as `state: condition`, in the order tried.")
    at_once: tuple[str, ...] = option((), "Exits that are also tried on the tick that it enters.")
    set: Changes = option({}, "Settings that hold while it lasts.")
    on: Rules = option({}, "Rules that hold while it lasts.")
    tags: tuple[Tag, ...] = option(
        (), "`calm` or `wary` picks its cone; without them it is wary while it knows a target."
    )
    cue: Cue | None = option(None, "What shows over its head.")
    tint: HexColour | None = option(None, "A colour for it, in quotes.")


class PhaseSettings(Settings):
    when: ConditionText = Field(description="The condition under which it holds.")
    set: Changes = option({}, "Settings that hold meanwhile.")
    on: Rules = option({}, "Rules that hold meanwhile.")


def changed_state(state: StateSettings, changes: Mapping[str, Any]) -> StateSettings:
    return StateSettings(**laid_over(state, changes, trail=("states", "")))


def is_shut(condition: str) -> bool:
    return condition.strip().lower() in ("false", "no", "off")


@cache
def built_in_states(navigator: str = "") -> dict[str, StateSettings]:
    """Those of a character with that kind of navigator."""
    if navigator:
        changes = roaming.STATES if navigator == roaming.NAVIGATOR else {}
        usual = built_in_states()
        return usual | {name: changed_state(usual[name], it) for name, it in changes.items()}
    text = files("platformer.brain").joinpath("states.yaml").read_text(encoding="utf-8")
    return {key: StateSettings(**it) for key, it in yaml.safe_load(text)["states"].items()}
