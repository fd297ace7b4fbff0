"""LDtk's entities as objects, and their fields as properties."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, Final

from pydantic import ValidationError

from platformer.content.maps.document import (
    UNIT_SQUARE,
    Feature,
    Fit,
    Heading,
    Layer,
    MapObject,
    Several,
    Tile,
)
from platformer.content.maps.formats.ldtk import schema
from platformer.content.maps.formats.ldtk.tilesets import Tilesets
from platformer.content.maps.shapes import Transform, stretch
from platformer.units import Point, clamp
from platformer.wording import figure

_FIT_MODES: Final[dict[str, Any]] = {
    "FitInside": "inside",
    "Cover": "cover",
    "Repeat": "repeat",
    "NineSlice": "sliced",
    "FullSizeCropped": "cropped",
}


def plain_fields(fields: Iterable[schema.FieldInstance]) -> dict[str, Any]:
    """The fields that hold numbers, switches or text."""
    plain: dict[str, Any] = {}
    for field in fields:
        values = [it for it in _values(field) if isinstance(it, str | int | float) and it != ""]
        if values:
            plain[field.identifier] = Several(values) if values[1:] else values[0]
    return plain


def _values(field: schema.FieldInstance) -> list[Any]:
    values = field.value if isinstance(field.value, list) else [field.value]
    return [value for value in values if value is not None]


class Entities:
    """Makes features. A field of points becomes a reference to a hidden line from its entity."""

    def __init__(
        self, project: schema.Project, rooms: Iterable[schema.Room], tilesets: Tilesets
    ) -> None:
        self.lines = Layer("auto", (Heading("(points)"),), visible=False)
        self._tilesets = tilesets
        self._definitions = {spec.uid: spec for spec in project.defs.entities}
        every = (it for room in rooms for layer in room.layers for it in layer.entity_instances)
        self._ids = {it.iid: f"e{number}" for number, it in enumerate(every, 1) if it.iid}

    def feature(
        self, entity: schema.Entity, layer: Layer, grid_size: int, to_level: Transform, room: str
    ) -> Feature:
        """`to_level` is from the pixels of its layer. Raises ValueError for a damaged field."""
        definition = self._definitions.get(entity.def_uid) or schema.EntityDefinition()
        frame = _frame(entity, (entity.width, entity.height)).then(to_level)
        properties, links = plain_fields(entity.field_instances), {}
        for field in entity.field_instances:
            if "EntityRef" in field.type:
                links[field.identifier] = self._referred(_values(field))
            elif field.type in ("Point", "Array<Point>") and _values(field):
                cells = to_level.outline(_centre(field, it, grid_size) for it in _values(field))
                links[field.identifier] = (self._line([frame((0.5, 0.5)), *cells]),)
        properties |= {name: ",".join(ids) for name, ids in links.items() if ids}
        names = {key.lower(): value for key, value in properties.items() if isinstance(value, str)}
        placed = MapObject(
            id=self._ids.get(entity.iid, ""),
            name=names.get("id") or names.get("name", ""),
            classes=(entity.identifier,),
            tags=tuple(entity.tags or definition.tags),
            properties={key: value for key, value in properties.items() if key.lower() != "id"},
            links=links,
            outlines=[frame.outline(UNIT_SQUARE)],
            title=f'"{entity.identifier}" (pixel {",".join(map(figure, entity.px))} of {room})',
        )
        picture = self._tilesets.picture(entity.tile) if entity.tile else None
        if picture is None or entity.tile is None:
            return Feature(layer, object=placed)
        if definition.tile_render_mode == "FullSizeUncropped":
            frame = _frame(entity, (entity.tile.w, entity.tile.h)).then(to_level)
        elif mode := _FIT_MODES.get(definition.tile_render_mode):
            borders = tuple(definition.nine_slice_borders)
            fit = Fit(mode, (entity.width, entity.height), entity.pivot, borders)
            picture = picture._replace(fit=fit)
        opacity = clamp(definition.tile_opacity, 0, 1)
        return Feature(layer, Tile(picture), frame, placed, opacity=opacity)

    def _referred(self, references: Iterable[Any]) -> tuple[str, ...]:
        """The ids of those that exist in the rooms that are played."""
        iids = (str(it.get("entityIid")) for it in references if isinstance(it, dict))
        return tuple(self._ids[iid] for iid in iids if iid in self._ids)

    def _line(self, points: Sequence[Point]) -> str:
        """Adds a line, and returns its id."""
        points, name = Transform().outline(points), f"p{len(self.lines.features) + 1}"
        line = MapObject(id=name, form="line", outlines=list(pairwise(points)))
        self.lines.features.append(Feature(self.lines, object=line))
        return name


def _frame(entity: schema.Entity, size: tuple[int, int]) -> Transform:
    """From the unit square to a box of this size that has the entity's pivot."""
    left, top = (entity.px[axis] - size[axis] * entity.pivot[axis] for axis in (0, 1))
    return stretch(*size, (left, top))


def _centre(field: schema.FieldInstance, value: object, grid_size: int) -> Point:
    try:
        cell = schema.GridPoint.model_validate(value)
    except ValidationError:
        raise ValueError(f"its field {field.identifier} holds a damaged point") from None
    return (cell.cx + 0.5) * grid_size, (cell.cy + 0.5) * grid_size
