"""The settings of one archetype, with those under the names that its designer chose."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from pydantic.fields import FieldInfo

from platformer.brain.machine import Machine
from platformer.brain.rules.verbs import ACTIONS, EFFECTS
from platformer.brain.settings.character import LARGEST_NUMBER
from platformer.brain.settings.states import PhaseSettings, StateSettings
from platformer.character.settings import AttackSettings
from platformer.content.documents.declared import Setting, settings_of, value_at
from platformer.settings import Settings, number
from platformer.world.archetype import Archetype

_SLIDER_SPAN: Final = 3  # times a number's value
_LEAST_TIME: Final = 0.05  # seconds, on a slider where 0 would mean for ever
_VARIABLE: Final = FieldInfo(description="The first value of a variable.")
_RULE: Final = FieldInfo(description="The effects of an event.")
_CONDITION: Final = FieldInfo(annotation=str, description="The condition of an exit.")


def settings_in(archetype: Archetype) -> list[Setting]:
    """Each single value that `value_at` can read. Of a state, only those that it gives."""
    found = [it for it in settings_of(Archetype) if not it.is_named_group and it.key != "on"]
    for name in archetype.attacks:
        found += _under(("attacks", name), settings_of(AttackSettings))
    found += [_number(("numbers", name), value) for name, value in archetype.numbers.items()]
    found += [Setting(("vars", name), _VARIABLE) for name in archetype.vars]
    found += [Setting(("on", event), _RULE) for event in archetype.on]
    found += [Setting(("always", to), _CONDITION) for to in archetype.always]
    for name, state in archetype.states.items():
        plain = [it for it in settings_of(StateSettings) if it.key not in ("go", "set")]
        found += _under(("states", name), [it for it in plain if getattr(state, it.key)])
        found += [Setting(("states", name, "go", to), _CONDITION) for to in state.go]
        found += _under(("states", name, "set"), _changed_by(state.set))
    for name, phase in archetype.phases.items():
        found.append(Setting(("phases", name, "when"), PhaseSettings.model_fields["when"]))
        found += _under(("phases", name, "set"), _changed_by(phase.set))
    return found


def numbers_of_steps(archetype: Archetype) -> list[Setting]:
    """Each plain number that it gives to an action or an effect. Lists count from 1."""
    found = []
    for place, amount in Machine(archetype).findings.numbers.items():
        path = tuple(str(it + 1) if isinstance(it, int) else it for it in place)
        value = value_at(archetype, path)
        if isinstance(value, int | float):
            verb = next((it for it in path[2:][::-1] if it in ACTIONS or it in EFFECTS), "")
            kind = ACTIONS.get(verb) or EFFECTS.get(verb)
            about = kind.about if kind else "An option of this step."
            low, high = amount.slider or _span_for(value)
            slider = _LEAST_TIME if amount.zero_is_special else low, high
            field = number(value, amount.unit, about, limits=amount.limits, slider=slider)
            field.annotation = int if amount.whole else float
            found.append(Setting(path, field))
    return found


def _span_for(value: float) -> tuple[float, float]:
    """A slider that is sized from its value, where nothing else says what is useful."""
    end = max(1.0, abs(value) * _SLIDER_SPAN)
    return -end if value < 0 else 0, end


def _under(above: tuple[str, ...], settings: Iterable[Setting]) -> list[Setting]:
    return [Setting((*above, *setting.path), setting.field) for setting in settings]


def _changed_by(changes: Mapping[str, Any]) -> Iterator[Setting]:
    yield from _given(changes, Archetype)
    for name, attack in changes.get("attacks", {}).items():
        yield from _under(("attacks", name), _given(attack, AttackSettings))
    for name, value in changes.get("numbers", {}).items():
        yield _number(("numbers", name), value)


def _given(changes: Mapping[str, Any], model: type[Settings]) -> list[Setting]:
    single = (it for it in settings_of(model) if not it.is_named_group)
    return [it for it in single if value_at(changes, it.path) is not None]


def _number(path: tuple[str, ...], value: float) -> Setting:
    limits = -LARGEST_NUMBER, LARGEST_NUMBER
    about = "One of its own numbers, which conditions can name."
    field = number(value, "", about, limits=limits, slider=_span_for(value))
    field.annotation = float
    return Setting(path, field)
