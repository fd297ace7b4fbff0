"""The controls of the tuning panel, made from the declarations."""

import math
from collections.abc import Iterator
from typing import Any, Final, Literal, NamedTuple, get_args, get_origin

from platformer.content.declared import Setting, limits_of, settings_of, value_at
from platformer.content.looks import skins
from platformer.units import clamp
from platformer.world.archetype import Archetype

_NOTCHES: Final = 80  # the fewest along a slider, if its numbers need not be whole
_TIME_RANGE: Final = (0, 10)  # seconds
_TINTS: Final = ("#ffffff", "#ff9a8a", "#ffc266", "#fff07a", "#9dff9a", "#8fd4ff", "#d3a6ff")


class Control(NamedTuple):
    """A slider, if it has a span; otherwise it steps through its choices."""

    setting: Setting
    label: str
    span: tuple[float, float] | None = None
    choices: tuple[Any, ...] = ()
    end: int | None = None  # of a setting that is a shortest and a longest time

    def read(self, settings: Archetype) -> Any:
        value = value_at(settings, self.setting.path)
        return value if self.end is None else value[self.end]

    def widened(self, value: float) -> "Control":
        """A file may say more than the slider usually offers."""
        assert self.span is not None
        return self._replace(span=(min(self.span[0], value), max(self.span[1], value)))

    def share(self, value: float) -> float:
        assert self.span is not None
        low, high = self.span
        return clamp((value - low) / (high - low), 0, 1)

    def slid(self, settings: Archetype, share: float) -> Any:
        """The setting's value with the knob that far along, as a round number."""
        assert self.span is not None
        low, high = self.span
        whole = self.setting.field.annotation is int
        step = max(_round_step((high - low) / _NOTCHES), whole)
        value = round(round((low + (high - low) * clamp(share, 0, 1)) / step) * step, 6)
        value = clamp(value, *(limits_of(self.setting.field) or self.span))
        if self.end is None:
            return int(value) if whole else value
        shortest, longest = value_at(settings, self.setting.path)
        return (min(value, shortest), value) if self.end else (value, max(value, longest))

    def stepped(self, settings: Archetype, direction: int) -> Any:
        value = self.read(settings)
        index = self.choices.index(value) + direction if value in self.choices else 0
        return self.choices[index % len(self.choices)]


def _round_step(most: float) -> float:
    power = 10.0 ** math.floor(math.log10(most))
    return max(step for step in (power, 5 * power) if step <= most * 1.000001)


def pages() -> dict[str, list[Control]]:
    """The controls of each group of settings. Those in no group join the body's."""
    found: dict[str, list[Control]] = {}
    for setting in settings_of(Archetype):
        page = setting.path[0] if len(setting.path) > 1 else "body"
        found.setdefault(page, []).extend(_controls(setting))
    return found


def _controls(setting: Setting) -> Iterator[Control]:
    label = ".".join(setting.path[1:] or setting.path)
    kind = setting.field.annotation
    if setting.slider:
        yield Control(setting, label, setting.slider)
    elif get_origin(kind) is tuple:
        yield Control(setting, f"{label} from", _TIME_RANGE, end=0)
        yield Control(setting, f"{label} to", _TIME_RANGE, end=1)
    elif get_origin(kind) is Literal:
        yield Control(setting, label, choices=get_args(kind))
    elif kind is bool:
        yield Control(setting, label, choices=(False, True))
    elif choices := {"look.sprite": tuple(skins()), "look.tint": _TINTS}.get(setting.key):
        yield Control(setting, label, choices=choices)
