"""The frames of one second as compressed JSON lines, and back.

A frame is stored as nested lists, and the header says what each position in them means.
"""

import zlib
from functools import cache
from itertools import accumulate
from typing import Any, Final, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator, from_json, to_json

from platformer.recording.format import Mark, Second, Span
from platformer.sensors.notes import Ray
from platformer.units import Point
from platformer.world.frame import ActorFrame, Frame, Mind
from platformer.world.level import PLAYER_ID

Named = dict[str, Any]  # a row by the names of its columns, as plain data

RAY_STEPS: Final = 1000  # the ends of rays are stored in thousandths of a tile
LINE_STEPS: Final = 100  # the points of polylines are stored in hundredths

_MANY: Final = "[]"
_NO_POLYLINES: Final = b",[]]"  # how most lines end
_LARGEST: Final = 1e12  # far beyond any level, and safe to scale and round
_MARKED_EVENTS: Final = frozenset(
    {"hit", "died", "respawned", "alerted", "lost", "checkpoint", "opened", "won"}
    | {"parried", "switched", "broke", "triggered"}
)
_ACTORS: Final = Frame._fields.index("actors")
_MIND: Final = ActorFrame._fields.index("mind")
_CONE, _RAYS, _ARCS = map(Mind._fields.index, ("cone", "rays", "arcs"))
_PATH, _ROUTE, _EXITS = map(Mind._fields.index, ("path", "route", "exits"))


class Columns(NamedTuple):
    fields: dict[str, tuple[str, ...]]  # for each kind of row, the names of its columns
    nested: dict[str, dict[str, str]]  # and those that hold a row ("Mind") or several ("Ray[]")

    def named(self, row: list[Any], kind: str = "Frame") -> Named:
        """A stored row as a dict, and the rows within it too."""
        named = dict(zip(self.fields[kind], row, strict=True))
        for name, inner in self.nested.get(kind, {}).items():
            if not (value := named.get(name)):
                continue
            if inner.endswith(_MANY):
                named[name] = [self.named(each, inner.removesuffix(_MANY)) for each in value]
            else:
                named[name] = self.named(value, inner)
        return named

    def prune(self, named: Named, kind: str = "Frame") -> None:
        """Delete from a named row, and from the rows within it, all that is no column here."""
        for name in named.keys() - self.fields[kind]:
            del named[name]
        for name, inner in self.nested.get(kind, {}).items():
            value = named.get(name)
            for row in value if isinstance(value, list) else [value]:
                if isinstance(row, dict):
                    self.prune(row, inner.removesuffix(_MANY))

    def lacking(self, kind: str = "Frame", stored_kind: str = "Frame") -> set[tuple[str, str]]:
        """The fields of today's frames that have no column here, each with its kind of row."""
        stored = self.fields.get(stored_kind, ())
        lacking = {(kind, name) for name in COLUMNS.fields[kind] if name not in stored}
        for name, inner in COLUMNS.nested.get(kind, {}).items():
            if name in stored and (stored_inner := self.nested.get(stored_kind, {}).get(name)):
                lacking |= self.lacking(inner.removesuffix(_MANY), stored_inner.removesuffix(_MANY))
        return lacking


def _describe(kind: Any, columns: Columns) -> Columns:
    """Add a kind of row to `columns`, with every kind that it holds."""
    columns.fields[kind.__name__] = kind._fields
    for name, hint in get_type_hints(kind).items():
        is_many = get_origin(hint) is tuple
        for inner in get_args(hint) or [hint]:
            if hasattr(inner, "_fields"):
                nested = columns.nested.setdefault(kind.__name__, {})
                nested[name] = inner.__name__ + (_MANY if is_many else "")
                _describe(inner, columns)
    return columns


COLUMNS: Final = _describe(Frame, Columns({}, {}))  # those that this release writes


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

    def _actor(self, actor: ActorFrame) -> list[object]:
        """Plain lists and tuples become JSON several times as quickly as named ones."""
        row: list[object] = list(actor)
        if mind := actor.mind:
            thoughts: list[object] = list(mind)
            if mind.rays:
                thoughts[_RAYS] = _from_feet(mind.rays, actor.x, actor.y)
            if mind.arcs:
                thoughts[_ARCS] = [(it.cause, self._line(it.points), *it[2:]) for it in mind.arcs]
            thoughts[_PATH], thoughts[_ROUTE] = self._line(mind.path), self._line(mind.route)
            thoughts[_CONE] = mind.cone and tuple(mind.cone)
            thoughts[_EXITS] = list(map(tuple, mind.exits))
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
            if event.type in _MARKED_EVENTS
        ]


def _from_feet(rays: tuple[Ray, ...], x: float, y: float) -> list[object]:
    """Measured from the feet, most rays are the same on every tick and compress to nothing."""
    return [
        (
            sensor,
            round((x0 - x) * RAY_STEPS),
            round((y0 - y) * RAY_STEPS),
            round((x1 - x) * RAY_STEPS),
            round((y1 - y) * RAY_STEPS),
            hit,
        )
        for sensor, x0, y0, x1, y1, hit in rays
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


class SecondDecoder:
    """Decodes frames only as they are asked for."""

    def __init__(self, data: bytes, columns: Columns = COLUMNS) -> None:
        self._columns = columns
        self._unparsed = data.splitlines()
        self._scanned = 0  # lines whose polylines have been read
        self._polylines: list[tuple[Point, ...]] = [()]

    def frame(self, index: int) -> Frame:
        return checked(self.named(index))

    def named(self, index: int, only: str | None = None) -> Named:
        """A frame as plain data. `only` leaves out the other enemies, and most of the cost."""
        self._read_polylines(index)
        row = from_json(self._unparsed[index])[0]
        if only is not None:
            fields = self._columns.fields
            actors, name = fields["Frame"].index("actors"), fields["ActorFrame"].index("id")
            row[actors] = [actor for actor in row[actors] if actor[name] in (PLAYER_ID, only)]
        frame = self._columns.named(row)
        for actor in frame["actors"]:
            if actor["mind"]:
                self._place_drawings(actor["mind"], actor["x"], actor["y"])
        return frame

    def _read_polylines(self, index: int) -> None:
        """A frame may use the polylines of earlier ones, but most lines list none."""
        for line in self._unparsed[self._scanned : index + 1]:
            if not line.endswith(_NO_POLYLINES):
                self._polylines += [_points(steps) for steps in from_json(line)[1]]
            self._scanned += 1

    def _place_drawings(self, mind: Named, x: float, y: float) -> None:
        """Undo what the encoder does to make rays and polylines small."""
        mind["path"], mind["route"] = self._polylines[mind["path"]], self._polylines[mind["route"]]
        for arc in mind["arcs"]:
            arc["points"] = self._polylines[arc["points"]]
        for ray in mind["rays"]:
            for end, feet in (("x0", x), ("y0", y), ("x1", x), ("y1", y)):
                ray[end] = feet + ray[end] / RAY_STEPS


def checked(named: Named) -> Frame:
    """A frame that is safe to draw, whatever the file held. Raises ValueError for a bad one."""
    frame: Frame = _validator().validate_python(named)
    for mind in filter(None, (actor.mind for actor in frame.actors)):
        for code, *values in filter(None, (mind.reason, mind.sight, mind.hearing, *mind.readings)):
            if not isinstance(code, str) or any(isinstance(it, list | dict) for it in values):
                raise ValueError("a reason is malformed")
        if not (mind.reason and mind.sight and all(mind.readings)):
            raise ValueError("a reason is empty")
    return frame


@cache
def _validator() -> SchemaValidator:
    return SchemaValidator(_bounded(TypeAdapter(Frame).core_schema))


def _bounded(schema: Any) -> Any:
    """The same schema, in which no float may be larger than `_LARGEST`."""
    if isinstance(schema, list):
        return [_bounded(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "float":
        return schema | {"ge": -_LARGEST, "le": _LARGEST}
    return {key: _bounded(part) for key, part in schema.items()}


def _points(steps: list[int]) -> tuple[Point, ...]:
    pairs = zip(accumulate(steps[0::2]), accumulate(steps[1::2]), strict=True)
    return tuple((x / LINE_STEPS, y / LINE_STEPS) for x, y in pairs)
