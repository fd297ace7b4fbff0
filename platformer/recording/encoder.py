"""Frames into the compressed JSON lines of one second."""

import zlib
from typing import Final

from pydantic_core import to_json

from platformer.recording.format import Mark, Second, Span
from platformer.units import Point
from platformer.world.frame import ActorFrame, Frame, Mind

RAY_STEPS: Final = 1000  # the ends of rays are stored in thousandths of a tile
LINE_STEPS: Final = 100  # the points of polylines are stored in hundredths
MARKED_EVENTS: Final = frozenset(
    {"hit", "died", "respawned", "alerted", "lost", "checkpoint", "opened", "won"}
    | {"parried", "switched", "broke", "triggered"}
)


_ACTORS: Final = Frame._fields.index("actors")
_MIND: Final = ActorFrame._fields.index("mind")
_RAYS, _ARCS, _PATH, _ROUTE = map(Mind._fields.index, ("rays", "arcs", "path", "route"))


class SecondEncoder:
    """Compresses each frame as it comes, so that no tick pays for a whole second."""

    def __init__(self, first_tick: int) -> None:
        self._first = self._last = first_tick
        self._stream = zlib.compressobj()
        self._packed: list[bytes] = []
        self._line_numbers: dict[tuple[Point, ...], int] = {}
        self._lines: list[list[int]] = []
        self._spans: list[Span] = []
        self._open_spans: dict[tuple[str, str], int] = {}  # first ticks, by actor and state
        self._marks: list[Mark] = []

    def add(self, frame: Frame) -> None:
        row: list[object] = list(frame)
        row[_ACTORS] = [self._actor(actor) for actor in frame.actors]
        self._packed.append(self._stream.compress(to_json((row, self._lines)) + b"\n"))
        self._lines = []
        self._outline(frame)
        self._last = frame.tick

    def packed(self) -> Second:
        """The frames so far. More can still be added."""
        spans = [Span(*key, since, self._last) for key, since in self._open_spans.items()]
        outline = zlib.compress(to_json((self._spans + spans, self._marks)))
        data = b"".join((*self._packed, self._stream.copy().flush()))
        return Second(self._first, self._last, outline, data)

    def _actor(self, actor: ActorFrame) -> object:
        mind = actor.mind
        if mind is None:
            return actor
        x, y = actor.x, actor.y
        thoughts: list[object] = list(mind)
        # Measured from the feet, most rays are the same on every tick and compress to nothing.
        thoughts[_RAYS] = [
            (
                sensor,
                round((x0 - x) * RAY_STEPS),
                round((y0 - y) * RAY_STEPS),
                round((x1 - x) * RAY_STEPS),
                round((y1 - y) * RAY_STEPS),
                hit,
            )
            for sensor, x0, y0, x1, y1, hit in mind.rays
        ]
        thoughts[_ARCS] = [(arc.cause, self._line(arc.points), *arc[2:]) for arc in mind.arcs]
        thoughts[_PATH] = self._line(mind.path)
        thoughts[_ROUTE] = self._line(mind.route)
        row: list[object] = list(actor)
        row[_MIND] = thoughts
        return row

    def _line(self, points: tuple[Point, ...]) -> int:
        """The number of a polyline, which is stored once a second. 0 is the empty one."""
        if not points:
            return 0
        known = len(self._line_numbers)
        number = self._line_numbers.setdefault(points, known + 1)
        if number > known:
            self._lines.append(_steps(points))
        return number

    def _outline(self, frame: Frame) -> None:
        before = self._open_spans
        self._open_spans = {
            (key := (actor.id, actor.state)): before.pop(key, frame.tick)
            for actor in frame.actors
            if actor.state is not None
        }
        self._spans += [Span(*key, since, self._last) for key, since in before.items()]
        self._marks += [
            Mark(frame.tick, event.type, event.actor)
            for event in frame.events
            if event.type in MARKED_EVENTS
        ]


def _steps(points: tuple[Point, ...]) -> list[int]:
    """x, y, x, y and so on, each point measured from the one before."""
    steps: list[int] = []
    last_x = last_y = 0
    for x, y in points:
        next_x, next_y = round(x * LINE_STEPS), round(y * LINE_STEPS)
        steps += (next_x - last_x, next_y - last_y)
        last_x, last_y = next_x, next_y
    return steps
