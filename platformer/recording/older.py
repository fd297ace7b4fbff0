"""What an older recording lacks: how to fill it in, and how to leave it out of a comparison."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeVar

from platformer.recording.encoder import FIELDS, stored_name
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID

Row = TypeVar("Row", bound=tuple[Any, ...])

_FIRST_EVENTS: Final = frozenset(  # all that version 1 knew
    {"jumped", "landed", "windup", "swung", "fired", "blocked", "hit", "died", "crushed"}
    | {"respawned", "alerted", "lost", "coin", "checkpoint", "opened", "won", "moved"}
)
_FIRST_WARY_STATES: Final = ("alert", "chase", "hitstun")


class OlderFormat:
    """A field that the file lacks goes back to its default, as it does when the file is read."""

    def __init__(self, version: int, fields: Mapping[str, Sequence[str]]) -> None:
        self._version = version
        self._lacking = {
            kind: lacking
            for kind, names in FIELDS.items()
            if (lacking := set(names).difference(fields.get(kind, ())))
        }

    def completed(self, frame: Frame) -> Frame:
        """A frame out of the file, with what went without saying in its day."""
        if self._version > 1:
            return frame
        return frame._replace(actors=tuple(map(_with_sides, frame.actors)))

    def narrowed(self, frame: Frame) -> Frame:
        """A frame that was simulated today, as it would come out of the file."""
        if not self._lacking:
            return frame
        events = (e for e in frame.events if self._version > 1 or e.type in _FIRST_EVENTS)
        narrowed = self._row(frame)._replace(
            actors=tuple(map(self._actor, frame.actors)),
            shots=tuple(map(self._row, frame.shots)),
            events=tuple(map(self._row, events)),
        )
        return self.completed(narrowed)

    def _actor(self, actor: ActorFrame) -> ActorFrame:
        mind = actor.mind
        if mind:
            mind = self._row(mind)._replace(arcs=tuple(map(self._row, mind.arcs)))
        return self._row(actor)._replace(mind=mind)

    def _row(self, row: Row) -> Row:
        kind: Any = type(row)
        lacking = self._lacking.get(stored_name(kind), ())
        narrowed: Row = kind._replace(row, **{key: kind._field_defaults[key] for key in lacking})
        return narrowed


def _with_sides(actor: ActorFrame) -> ActorFrame:
    """Version 1 had one player, one team of enemies and one attack."""
    wary = actor.state in _FIRST_WARY_STATES
    return actor._replace(
        team="player" if actor.id == PLAYER_ID else "enemies",
        target=PLAYER_ID if wary else None,
        attack_name="attack" if actor.phase else None,
        wary=wary,
    )
