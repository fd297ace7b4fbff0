"""A finished comparison, as text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, Final

from platformer.recording.comparing.comparison import ActorSummary, RunComparison
from platformer.recording.comparing.current_settings import CurrentSettings
from platformer.recording.explaining.event_log import clock, place
from platformer.wording import listed

_MOST_NAMES: Final = 4
_OUTCOMES: Final = {
    "noticed": "notices a target",
    "first_hit": "lands its first hit",
    "hits_dealt": "hits dealt",
    "hits_taken": "hits taken",
    "jumps": "jumps",
    "died": "dies",
    "won": "wins",
    "ended_at": "ends at",
}
_MOMENTS: Final = ("noticed", "first_hit", "died", "won")


def changed_settings(current: CurrentSettings) -> list[str]:
    """A line for each change, which names all the actors that share it."""
    sharing: dict[str, list[str]] = {}
    for actor, change in current.changes:
        sharing.setdefault(str(change), []).append(actor)
    return [f"{listed(actors, _MOST_NAMES)}: {change}" for change, actors in sharing.items()]


def as_text(comparison: RunComparison, current: CurrentSettings) -> Iterator[str]:
    settings = changed_settings(current)
    since = f", from {_moment(current.since)} on" if current.since else ""
    yield f"Settings that changed{since}:" if settings else "No settings changed."
    yield from (f"  {line}" for line in settings)
    if comparison.first is None:
        first, last = comparison.ticks[0], comparison.ticks[-1]
        is_whole = (first, last) == (0, comparison.recording.last_tick)
        ticks = f"all {last} ticks" if is_whole else f"ticks {first} to {last}"
        yield f"No difference: {ticks} go as recorded."
        return
    yield f"First difference: {comparison.first}."
    if not settings:
        yield "So the program itself now behaves differently: `verify` will say the same."
    if comparison.hold:
        yield "The player is held to the recorded path."
    elif comparison.blind_from is not None:
        yield (
            f"From {_moment(comparison.blind_from)} the player is hit at another moment or is off "
            "the recorded path, so their buttons play blind. --hold keeps them to that path."
        )
    for actor in comparison.recorded.outcomes:
        if lines := list(_actor_lines(comparison, actor)):
            yield from ("", actor, *(f"  {line}" for line in lines))


def as_json(comparison: RunComparison, current: CurrentSettings) -> dict[str, Any]:
    first = comparison.first
    return {
        "first_difference": first.tick if first else None,
        "difference": first._asdict() if first else None,
        "blind_from": comparison.blind_from,
        "held": comparison.hold,
        "settings": [{"actor": actor, **change._asdict()} for actor, change in current.changes],
        "actors": [_actor_json(comparison, actor) for actor in comparison.recorded.outcomes],
    }


def _actor_json(comparison: RunComparison, actor: str) -> dict[str, Any]:
    parting = comparison.partings.get(actor)
    return {
        "id": actor,
        "first_difference": parting.difference.tick if parting else None,
        "recorded": asdict(comparison.recorded.of(actor)),
        "now": asdict(comparison.now.of(actor)),
    }


def _actor_lines(comparison: RunComparison, actor: str) -> Iterator[str]:
    if parting := comparison.partings.get(actor):
        tick, _, field, recorded, now = parting.difference
        yield f"first differs at {_moment(tick)}: {field} was {recorded}, now {now}"
        if parting.recorded != parting.now:
            yield f"  recorded: {parting.recorded}"
            yield f"  now:      {parting.now}"
    old, new = comparison.recorded.of(actor), comparison.now.of(actor)
    for name, words in _OUTCOMES.items():
        if getattr(old, name) != getattr(new, name):
            yield f"{words}: {_spelt(old, name)} in the recording, now {_spelt(new, name)}"


def _spelt(outcome: ActorSummary, name: str) -> str:
    value = getattr(outcome, name)
    if value is None:
        return "never"
    if name in _MOMENTS:
        return _moment(value)
    return place(value) if isinstance(value, tuple) else str(value)


def _moment(tick: int) -> str:
    return f"tick {tick} ({clock(tick)})"
