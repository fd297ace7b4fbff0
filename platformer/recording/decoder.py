"""The JSON lines of one second back into frames.

Every value is checked against its annotation, so a frame that comes out of here is safe to draw,
whatever the file held.
"""

from functools import cache
from itertools import accumulate
from typing import Any, Final

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator, from_json

from platformer.recording.columns import COLUMNS, Columns, Named
from platformer.recording.encoder import LINE_STEPS, RAY_STEPS
from platformer.units import Point
from platformer.world.frame import Frame
from platformer.world.level import PLAYER_ID

_LARGEST: Final = 1e12  # far beyond any level, and safe to scale and round
_NO_POLYLINES: Final = b",[]]"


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
    """Raises ValueError for a malformed frame."""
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
