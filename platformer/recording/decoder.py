"""The JSON lines of one second back into frames.

Columns are matched by the names in the header, so a frame may gain fields (with defaults) in a
later release. Every value is checked against its annotation: a frame that comes out of here is
safe to draw, whatever the file held.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from types import NoneType, UnionType
from typing import Any, Final, Union, get_args, get_origin, get_type_hints

from pydantic_core import from_json

from platformer.reasons import Reason
from platformer.recording.encoder import LINE_STEPS, RAY_STEPS, stored_name
from platformer.sensors.notes import Arc, Ray
from platformer.units import Point
from platformer.world.frame import ActorFrame, Frame, Mind
from platformer.world.level import PLAYER_ID

Reader = Callable[[Any], Any]

_LARGEST: Final = 1e12  # far beyond any level, and safe to scale and round
_NO_POLYLINES: Final = b",[]]"
_hints: Final = cache(get_type_hints)


class SecondDecoder:
    """Decodes frames only as they are asked for. Raises ValueError for anything malformed."""

    def __init__(self, fields: Mapping[str, Sequence[str]], data: bytes) -> None:
        self._fields = fields
        self._unparsed = data.splitlines()
        self._parsed: dict[int, Any] = {}
        self._scanned = 0  # lines whose polylines have been read
        self._lines: list[tuple[Point, ...]] = [()]
        self._special: dict[tuple[type, str], Reader] = {
            (Mind, "path"): self._line,
            (Mind, "route"): self._line,
            (Arc, "points"): self._line,
        }
        self._read_frame = self._reader(Frame)

    def frame(self, index: int, only: str | None = None) -> Frame:
        """Given `only`, the other enemies are left out, and most of the cost with them."""
        try:
            row = self._row(index)
            frame: Frame = self._read_frame(row if only is None else self._narrowed(row, only))
        except (TypeError, LookupError, OverflowError) as error:
            raise ValueError("a frame is malformed") from error
        return frame

    def _row(self, index: int) -> Any:
        """A frame may use the polylines of earlier ones, but most lines list none."""
        for earlier in range(self._scanned, index + 1):
            if not self._unparsed[earlier].endswith(_NO_POLYLINES):
                self._parsed[earlier], lines = from_json(self._unparsed[earlier])
                self._lines += map(_points, lines)
            self._scanned = earlier + 1
        if index not in self._parsed:
            self._parsed[index] = from_json(self._unparsed[index])[0]
        return self._parsed[index]

    def _narrowed(self, row: list[Any], enemy: str) -> list[Any]:
        actors, name = self._fields["Frame"].index("actors"), self._fields["ActorFrame"].index("id")
        kept = [actor for actor in row[actors] if actor[name] in (PLAYER_ID, enemy)]
        return [*row[:actors], kept, *row[actors + 1 :]]

    def _line(self, number: int) -> tuple[Point, ...]:
        return self._lines[number]

    def _reader(self, kind: Any) -> Reader:
        """A function that makes a value of this type from its JSON form."""
        if kind in _SIMPLE:
            return _SIMPLE[kind]
        if kind is ActorFrame:
            read_actor = self._row_reader(kind)
            return lambda row: _with_rays_placed(read_actor(row))
        if hasattr(kind, "_fields"):
            return self._row_reader(kind)
        parts = [self._reader(part) for part in get_args(kind) if part not in (NoneType, ...)]
        read = parts[0]
        if get_origin(kind) in (Union, UnionType):
            return lambda value: None if value is None else read(value)
        if ... in get_args(kind):
            return lambda values: tuple(map(read, values))
        return lambda values: tuple([r(v) for r, v in zip(parts, values, strict=True)])

    def _row_reader(self, kind: Any) -> Reader:
        stored = self._fields.get(stored_name(kind), ())
        columns = [
            (name, stored.index(name), self._special.get((kind, name)) or self._reader(hint))
            for name, hint in _hints(kind).items()
            if name in stored
        ]
        if tuple(stored) == kind._fields:  # the usual case, at half the cost
            return lambda row: kind._make([read(row[index]) for _, index, read in columns])
        return lambda row: kind(**{name: read(row[index]) for name, index, read in columns})


def _with_rays_placed(actor: ActorFrame) -> ActorFrame:
    if actor.mind is None or not actor.mind.rays:
        return actor
    x, y = actor.x, actor.y
    rays = tuple(
        Ray(
            sensor,
            x + x0 / RAY_STEPS,
            y + y0 / RAY_STEPS,
            x + x1 / RAY_STEPS,
            y + y1 / RAY_STEPS,
            hit,
        )
        for sensor, x0, y0, x1, y1, hit in actor.mind.rays
    )
    return actor._replace(mind=actor.mind._replace(rays=rays))


def _points(steps: list[int]) -> tuple[Point, ...]:
    pairs = zip(accumulate(steps[0::2]), accumulate(steps[1::2]), strict=True)
    return tuple((_number(x) / LINE_STEPS, _number(y) / LINE_STEPS) for x, y in pairs)


def _number(value: Any) -> Any:
    if not -_LARGEST < value < _LARGEST:
        raise ValueError("a number is out of range")
    return value


def _exactly(kind: type) -> Reader:
    def read(value: object) -> object:
        if type(value) is not kind:
            raise TypeError
        return value

    return read


def _reason(parts: list[Any]) -> Reason:
    code, *numbers = parts
    if type(code) is not str or not all(isinstance(n, int | float | str) for n in numbers):
        raise TypeError
    return (code, *numbers)


_SIMPLE: Final[dict[Any, Reader]] = {
    float: _number,
    int: _exactly(int),
    str: _exactly(str),
    bool: bool,
    _hints(Mind)["reason"]: _reason,  # the form that `Reason` takes once it is resolved
}
