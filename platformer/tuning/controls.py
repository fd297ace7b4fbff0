"""The controls of the tuning panel, made from the declarations and from an archetype's names."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, get_args, get_origin

from platformer.brain.rules.verbs import verb_among
from platformer.content.assets.catalogue import catalogue_near
from platformer.content.characters.named_settings import numbers_of_steps, settings_in
from platformer.content.documents.declared import Setting, limits_of, value_at
from platformer.layers import step_start
from platformer.tuning.write_back import Key
from platformer.units import clamp
from platformer.world.archetype import Archetype

STATES_PAGE: Final = "states"
RULES_PAGE: Final = "rules"

_NOTCHES: Final = 80  # the fewest along a slider, if its numbers need not be whole
_TIME_RANGE: Final = (0, 10)  # seconds
_TINTS: Final = ("#ffffff", "#ff9a8a", "#ffc266", "#fff07a", "#9dff9a", "#8fd4ff", "#d3a6ff")
_AXES: Final = {"1": "x", "2": "y"}  # the items of a pair
_DEFAULTS: Final = "(defaults)"
_MOVES: Final = ("air_jumps", "wall_jump", "wall_slide_speed", "dash", "climb_speed", "clings")


class Control(NamedTuple):
    """A slider, if it has a span; otherwise it steps through its choices."""

    setting: Setting
    label: str
    span: tuple[float, float] | None = None
    choices: tuple[Any, ...] = ()
    end: int | None = None  # 0 or 1, for a setting that is a shortest and a longest time
    heading: str = ""  # shared by the controls that are listed together

    def read(self, settings: Archetype) -> Any:
        value = value_at(settings, self.setting.path)
        return value if self.end is None else value[self.end]

    def widened(self, value: float) -> "Control":
        """A slider that takes in this value, since a file may say more than it usually offers."""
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


Page = dict[str, list[Control]]  # by section; a page that needs no sections has one, called ""


def pages(settings: Archetype, files: Sequence[Path] = ()) -> dict[str, Page]:
    """A page for each group of settings. `files` are the archetype's own."""
    found: dict[str, Page] = {}
    looks = {"sprite": tuple(catalogue_near(*files).skins), "tint": _TINTS}
    for setting in settings_in(settings):
        page, section, heading, words = _place_of(setting.path, bool(settings.attacks))
        for control in _controls(setting, ".".join(words), _choices(setting, settings, looks)):
            controls = found.setdefault(page, {}).setdefault(section, [])
            controls.append(control._replace(heading=heading))
    if settings.attacks:
        found["attack"][_DEFAULTS] = found["attack"].pop(_DEFAULTS)  # after those that have names
    for setting in numbers_of_steps(settings):
        heading, label = _step_words(settings, setting.path)
        control = Control(setting, label, setting.slider, heading=heading)
        found.setdefault(RULES_PAGE, {}).setdefault("", []).append(control)
    return found | {STATES_PAGE: {"": []}}


def _place_of(key: Key, has_attacks: bool) -> tuple[str, str, str, Sequence[str]]:
    """A setting's page, its section there, its heading and the words of its label."""
    match key:
        case ("states" | "phases", name, *inner):
            heading = f"while in {name}" if key[0] == "states" else f"while {name}"
            return "numbers", "", heading, inner[2:] or inner[-1:]  # less `set`, and the group
        case ("attacks", name, *inner):
            return "attack", name, "", inner
        case ("attack", *inner) if has_attacks:
            return "attack", _DEFAULTS, "", inner
        case ("movement", *inner):
            return "movement", "moves" if inner[0] in _MOVES else "basics", "", inner
    return (key[0], "", "", key[1:]) if len(key) > 1 else ("body", "", "", key)


def _step_words(settings: Archetype, key: Key) -> tuple[str, str]:
    """The heading and the label of a number in a step, such as "on died" and "spawn count"."""
    at = step_start(key) or 0
    whose = f"in {key[1]}" if key[0] == "states" else f"of {key[at - 1]}" if at else ""
    if key[at] == "do":
        heading, at = whose, at + 1
    else:
        event, at = key[at + 1], at + 2
        heading = f"{event if event.startswith('every') else f'on {event}'} {whose}".strip()
    at += key[at].isdecimal()
    verb = verb_among(value_at(settings, key[:at]), in_do=True)
    words = [_AXES.get(it, it) for it in key[at:] if it != verb]
    return heading, " ".join([verb, *words[-2 if key[-1] in _AXES else -1 :]])


def _choices(
    setting: Setting, settings: Archetype, looks: dict[str, tuple[str, ...]]
) -> tuple[Any, ...]:
    *group, name = setting.path
    kind = setting.field.annotation
    if get_origin(kind) is Literal:
        can_summon = value_at(settings, (*group, "summons"))  # which no control can name
        return tuple(choice for choice in get_args(kind) if choice != "summon" or can_summon)
    if kind is bool:
        return False, True
    return looks.get(name, ()) if group[-1:] == ["look"] else ()


def _controls(setting: Setting, label: str, choices: tuple[Any, ...]) -> Iterator[Control]:
    kind = setting.field.annotation
    if setting.slider:
        yield Control(setting, label, setting.slider)
    elif get_origin(kind) is tuple and ... not in get_args(kind):
        yield Control(setting, f"{label} from", _TIME_RANGE, end=0)
        yield Control(setting, f"{label} to", _TIME_RANGE, end=1)
    elif choices:
        yield Control(setting, label, choices=choices)


def _round_step(most: float) -> float:
    power = 10.0 ** math.floor(math.log10(most))
    return max(step for step in (power, 5 * power) if step <= most * 1.000001)
