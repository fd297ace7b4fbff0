"""Where two frames, or two sets of settings, part."""

import json
from collections.abc import Iterator, Set
from itertools import zip_longest
from typing import Any, Final, NamedTuple

from platformer.character.buttons import spell
from platformer.reasons import describe
from platformer.recording.frames import LINE_STEPS, RAY_STEPS
from platformer.wording import shortened
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame, FrameEvent

_EXACT: Final = 1e-9  # sines and cosines differ in their last bit between machines
_ORDERED: Final = (("go",), ("always",), ("attacks",), ("phases",))  # groups whose order counts
_WORDING: Final = {("FrameEvent", "cause"), ("Mind", "cause"), ("ClosedExit", "why")}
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


class Differ:
    """Finds where a recorded frame and one simulated today part, in what the recording holds."""

    def __init__(self, lacking: Set[tuple[str, str]] = frozenset(), is_foreign: bool = False):
        """`lacking` has the fields that the recording has no column for, by kind of row.

        Another release may word the same thing differently, and may lack some kinds of event.
        """
        self._ignored = lacking | _WORDING if is_foreign else lacking
        self._is_foreign = is_foreign

    def frames(self, recorded: Frame, now: Frame, *, minds: bool) -> Difference | None:
        """The first field that differs. Bodies and events are compared before minds."""
        old, new = ({actor.id: actor for actor in frame.actors} for frame in (recorded, now))
        for name in old | new:
            if name not in old or name not in new:
                sides = ("here", "gone") if name in old else ("gone", "here")
                return Difference(recorded.tick, name, "presence", *sides)
            if found := self.actors(old[name], new[name]):
                return Difference(recorded.tick, name, *found)
        if self._is_foreign:
            kinds = {event.type for event in recorded.events}
            now = now._replace(events=tuple(it for it in now.events if it.type in kinds))
        if not minds:
            recorded, now = _without_causes(recorded), _without_causes(now)
        if not (minds and recorded.unmet):  # like minds, these are kept only while watched
            now = now._replace(unmet=recorded.unmet)
        if found := self._fields(recorded, now, skip="actors"):
            return Difference(recorded.tick, None, *found)
        for name in old if minds else ():
            old_mind, new_mind = old[name].mind, new[name].mind
            if old_mind and new_mind and (found := self._fields(old_mind, new_mind)):
                return Difference(recorded.tick, name, *found)
        return None

    def actors(self, recorded: ActorFrame, now: ActorFrame) -> tuple[str, str, str] | None:
        """The first field that differs, with both values. State and buttons are tried first."""
        for field in ("state", "buttons"):
            old, new = getattr(recorded, field), getattr(now, field)
            if old != new:
                return field, *_shown_apart(field, old, new)
        return self._fields(recorded, now, skip="mind")

    def _fields(self, recorded: Any, now: Any, skip: str = "") -> tuple[str, str, str] | None:
        for field, old, new in self._unequal(recorded, now):
            tolerance = _STORED_TO.get(field, _EXACT)
            if field == skip or self._near(old, new, tolerance):
                continue
            if _are_rows(old) or _are_rows(new):  # show the first two that differ
                pairs = zip_longest(old, new, fillvalue="nothing more")
                old, new = next(pair for pair in pairs if not self._near(*pair, tolerance))
            return field, *_shown_apart(field, old, new)
        return None

    def _unequal(self, recorded: Any, now: Any) -> Iterator[tuple[str, Any, Any]]:
        """The fields of two rows that the recording holds and that are not exactly equal."""
        for field, old, new in zip(recorded._fields, recorded, now, strict=True):
            if old != new and (type(recorded).__name__, field) not in self._ignored:
                yield field, old, new

    def _near(self, old: Any, new: Any, tolerance: float) -> bool:
        if old == new:
            return True
        if hasattr(old, "_fields") and type(old) is type(new):
            return all(self._near(a, b, tolerance) for _, a, b in self._unequal(old, new))
        if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
            return all(self._near(old[key], new[key], tolerance) for key in old)
        if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
            return all(self._near(a, b, tolerance) for a, b in zip(old, new, strict=True))
        numbers = isinstance(old, int | float) and isinstance(new, int | float)
        return numbers and bool(abs(old - new) <= tolerance)


def _without_causes(frame: Frame) -> Frame:
    return frame._replace(events=tuple(it._replace(cause=None) for it in frame.events))


def _are_rows(value: Any) -> bool:
    return type(value) is tuple and any(hasattr(item, "_fields") for item in value)


def _shown_apart(field: str, old: Any, new: Any) -> tuple[str, str]:
    """Numbers get the decimals that tell them apart."""
    if isinstance(old, float) and isinstance(new, float):
        decimals = next((n for n in range(2, 10) if round(old, n) != round(new, n)), 10)
        old, new = round(old, decimals), round(new, decimals)
    return _shown(field, old), _shown(field, new)


def _shown(field: str, value: Any) -> str:
    if field == "buttons":
        return spell(value) or "nothing"
    if field in ("reason", "sight"):
        return f'"{describe(value)}"'
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    if hasattr(value, "_fields"):
        text = _row_in_words(value)
    return shortened(text, 200)


def _row_in_words(row: Any) -> str:
    """Such as "boar entered (x 22.88, y 3, state paw)". What it leaves unset is left out."""
    fields = row._asdict()
    title = f"{fields.pop('actor')} {fields.pop('type')} " if isinstance(row, FrameEvent) else ""
    told = (f"{name} {_shown(name, it)}" for name, it in fields.items() if it not in (None, "", ()))
    return f"{title}({', '.join(told)})"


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
        return value or '""'
    if value is None:
        return "unset"
    return json.dumps(value).removesuffix(".0")
