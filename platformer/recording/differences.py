"""Where two frames, or two sets of settings, part."""

import json
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, Final, NamedTuple

from platformer.character.buttons import spell
from platformer.reasons import describe
from platformer.recording.encoder import LINE_STEPS, RAY_STEPS
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame

_EXACT: Final = 1e-9  # sines and cosines differ in their last bit between machines
_LISTS: Final = ("events", "shots", "platforms", "noises", "blocks", "rays", "arcs", "exits")
_ORDERED: Final = (("go",), ("always",), ("attacks",), ("phases",))  # groups whose order counts
_STORED_TO: Final = {
    "rays": 1 / RAY_STEPS,
    "arcs": 1 / LINE_STEPS,
    "path": 1 / LINE_STEPS,
    "route": 1 / LINE_STEPS,
}


class Difference(NamedTuple):
    tick: int
    actor: str | None  # None for a field of the frame itself, such as its platforms
    field: str
    recorded: str
    now: str

    def __str__(self) -> str:
        where = f"tick {self.tick}, {self.actor or 'the world'}, {self.field}"
        return f"{where}: recorded {self.recorded}, now {self.now}"


class SettingChange(NamedTuple):
    key: str  # dotted, such as movement.run_speed
    recorded: Any  # None if there was no such entry, as of `numbers`
    now: Any

    def __str__(self) -> str:
        return f"{self.key} from {_spelt(self.recorded)} to {_spelt(self.now)}"


def setting_changes(recorded: Archetype, now: Archetype) -> list[SettingChange]:
    return list(_changes((), recorded.model_dump(mode="json"), now.model_dump(mode="json")))


def first_difference(recorded: Frame, now: Frame, *, minds: bool) -> Difference | None:
    """The first field that differs. What actors did comes before what they thought."""
    old, new = ({actor.id: actor for actor in frame.actors} for frame in (recorded, now))
    for name in old | new:
        if name not in old or name not in new:
            sides = ("here", "gone") if name in old else ("gone", "here")
            return Difference(recorded.tick, name, "presence", *sides)
        if found := actor_difference(old[name], new[name]):
            return Difference(recorded.tick, name, *found)
    if found := _field_difference(recorded, now, skip="actors"):
        return Difference(recorded.tick, None, *found)
    return mind_difference(recorded, now) if minds else None


def mind_difference(recorded: Frame, now: Frame) -> Difference | None:
    minds = {actor.id: actor.mind for actor in now.actors}
    for actor in recorded.actors:
        old, new = actor.mind, minds.get(actor.id)
        if old and new and (found := _field_difference(old, new)):
            return Difference(recorded.tick, actor.id, *found)
    return None


def actor_difference(recorded: ActorFrame, now: ActorFrame) -> tuple[str, str, str] | None:
    """The first field of a body that differs, and its two values. A cause goes before effects."""
    for field in ("state", "buttons"):
        old, new = getattr(recorded, field), getattr(now, field)
        if old != new:
            return field, *_shown_apart(field, old, new)
    return _field_difference(recorded, now, skip="mind")


def _field_difference(
    recorded: NamedTuple, now: NamedTuple, skip: str = ""
) -> tuple[str, str, str] | None:
    for field, old, new in zip(recorded._fields, recorded, now, strict=True):
        if field != skip and old != new and not _near(old, new, _STORED_TO.get(field, _EXACT)):
            return field, *_shown_apart(field, old, new)
    return None


def _near(old: object, new: object, tolerance: float) -> bool:
    if old == new:
        return True
    if isinstance(old, tuple) and isinstance(new, tuple):
        pairs = zip(old, new, strict=False)
        return len(old) == len(new) and all(_near(a, b, tolerance) for a, b in pairs)
    numbers = isinstance(old, int | float) and isinstance(new, int | float)
    return numbers and abs(old - new) <= tolerance  # type: ignore[operator]


def _shown_apart(field: str, old: Any, new: Any) -> tuple[str, str]:
    """Of two lists, the first items that differ. Numbers get the decimals that tell them apart."""
    if field in _LISTS:
        pairs = zip_longest(old, new, fillvalue="nothing more")
        old, new = next(it for it in pairs if not _near(*it, _STORED_TO.get(field, _EXACT)))
    if isinstance(old, float) or isinstance(new, float):
        decimals = next((n for n in range(2, 10) if round(old, n) != round(new, n)), 10)
        old, new = round(old, decimals), round(new, decimals)
    return _shown(field, old), _shown(field, new)


def _shown(field: str, value: Any) -> str:
    if field == "buttons":
        return spell(value) or "nothing"
    if field in ("reason", "sight"):
        return f'"{describe(value)}"'
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return text if len(text) <= 200 else f"{text[:200]}..."


def _changes(path: tuple[str, ...], old: Any, new: Any) -> Iterator[SettingChange]:
    if not (old or new) or not all(isinstance(side, dict | None) for side in (old, new)):
        if old != new and [old, new] not in ([None, []], [[], None]):
            yield SettingChange(".".join(path), old, new)
        return
    old, new = old or {}, new or {}
    is_ordered = path[-1:] in _ORDERED and "set" not in path
    if is_ordered and old.keys() == new.keys() and list(old) != list(new):
        yield SettingChange(".".join(path), list(old), list(new))
    for key in old | new:
        yield from _changes((*path, key), old.get(key), new.get(key))


def _spelt(value: Any) -> str:
    """A value as it would be typed in YAML."""
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    if isinstance(value, str):
        return value
    if value is None:
        return "unset"
    return json.dumps(value).removesuffix(".0")
