"""A map as a flat list of layers, with everything in them placed in the level's coordinates."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Final

from platformer.content.errors import Problem
from platformer.content.files import shown
from platformer.content.scalars import to_number
from platformer.content.tiled import schema
from platformer.content.tiled.shapes import Outline, Transform, object_outlines
from platformer.content.tiled.tilesets import Tile
from platformer.physics.geometry import bounds, corners
from platformer.units import Box, Point, clamp

Cell = tuple[int, int]

UNIT_SQUARE: Final = corners((0, 0, 1, 1))


@dataclass(eq=False)
class Layer:
    """A tile, object or image layer, with what it inherits from its groups worked in."""

    spec: schema.Layer
    groups: tuple[schema.Layer, ...]  # the innermost first
    to_level: Transform  # from its pixels
    image: Path | None = None
    things: list["Thing"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def lineage(self) -> tuple[schema.Layer, ...]:
        return (self.spec, *self.groups)

    @property
    def has_tiles(self) -> bool:
        return self.spec.type == "tilelayer"

    @cached_property
    def visible(self) -> bool:
        return all(layer.visible for layer in self.lineage)

    @cached_property
    def opacity(self) -> float:
        return math.prod(clamp(layer.opacity, 0, 1) for layer in self.lineage)

    @property
    def has_parallax(self) -> bool:
        return any(share != 1 for share in self.parallax)

    @cached_property
    def parallax(self) -> Point:
        x = y = 1.0
        for layer in self.lineage:
            x, y = x * layer.parallaxx, y * layer.parallaxy
        return x, y


@dataclass(eq=False)
class Thing:
    """An object, or one tile and all the cells of a layer that show it."""

    layer: Layer
    tile: Tile | None = None
    frame: Transform = field(default_factory=Transform)  # from the tile's unit square to the level
    object: schema.Object | None = None
    cells: Sequence[Cell] = ((0, 0),)  # how far each copy is moved

    @cached_property
    def properties(self) -> Mapping[str, Any]:
        """An object's own, over its tile's, over those of the tile's collision shapes."""
        owners = [*self.tile.shapes, self.tile.spec] if self.tile else []
        merged: dict[str, Any] = {}
        for owner in (*owners, *filter(None, [self.object])):
            merged |= owner.properties
        return merged

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Its class and name, the most telling first."""
        classed = [self.object, *((self.tile.spec, *self.tile.shapes) if self.tile else ())]
        names = [owner.class_name for owner in classed if owner]
        names += [self.get("class"), self.get("type"), self.object.name if self.object else ""]
        return tuple(dict.fromkeys(n.strip() for n in names if isinstance(n, str) and n.strip()))

    @cached_property
    def outlines(self) -> list[Outline]:
        """What would collide: a tile's collision shapes, else the whole tile, or the shape."""
        if self.tile or not self.object:
            shapes = self.tile.outlines() if self.tile else []
            return [self.frame.outline(shape) for shape in shapes or [UNIT_SQUARE]]
        return [self.layer.to_level.outline(shape) for shape in object_outlines(self.object)]

    @cached_property
    def box(self) -> Box:
        """Round its picture, if it has one, or else its shape."""
        outlines = [self.frame.outline(UNIT_SQUARE)] if self.tile else self.outlines
        return bounds(point for outline in outlines for point in outline)

    @property
    def is_line(self) -> bool:
        return bool(self.object and self.object.polyline)

    @property
    def feet(self) -> list[Point]:
        """The bottom middle of each copy."""
        left, bottom, right, _ = self.box
        return list(Transform(((left + right) / 2, bottom)).outline(self.cells))

    def get(self, name: str, default: Any = None) -> Any:
        """A property, in whatever case it was typed."""
        found = (value for key, value in self.properties.items() if key.lower() == name)
        return next(found, default)

    def number(self, name: str, default: float = 0) -> float:
        """A property that must be a number. Raises ValueError, with a cause fit for the user."""
        try:
            value = to_number(str(self.get(name, default)))
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None
        if abs(value) > schema.MAX_PIXELS:
            raise ValueError(f"{name} is too large")
        return value

    def __str__(self) -> str:
        label = f' "{self.labels[0]}"' if self.labels else ""
        what = f"object {self.object.id}" if self.object and self.object.id else "an object"
        return f'{what if self.object else "a tile"}{label} in layer "{self.layer.name}"'


@dataclass(frozen=True)
class Document:
    path: Path
    spec: schema.Map
    width: int  # tiles
    height: int
    to_level: Transform  # from the map's pixels
    layers: tuple[Layer, ...]  # the rearmost first
    sources: tuple[Path, ...]  # the map, its tilesets and its templates

    def things(self) -> Iterator[Thing]:
        for layer in self.layers:
            yield from layer.things

    @cached_property
    def objects(self) -> Mapping[str, Thing]:
        """By id, as an object property spells it."""
        return {str(t.object.id): t for t in self.things() if t.object and t.object.id}

    @cached_property
    def lines(self) -> list[Thing]:
        return [thing for thing in self.things() if thing.is_line]

    def named(self, reference: object) -> list[Thing]:
        """The objects that a property's value means: one by its id, or all that have that name."""
        said = str(reference).strip()
        return [self.objects[said]] if said in self.objects else self._names.get(said.lower(), [])

    @cached_property
    def _names(self) -> Mapping[str, list[Thing]]:
        names: dict[str, list[Thing]] = {}
        for thing in self.things():
            if thing.object and (name := thing.object.name.strip().lower()):
                names.setdefault(name, []).append(thing)
        return names

    @cached_property
    def images(self) -> tuple[Path, ...]:
        """Every image that it shows. Some may not exist."""
        visible = [layer for layer in self.layers if layer.visible]
        used = [thing.tile.image for layer in visible for thing in layer.things if thing.tile]
        return tuple(dict.fromkeys(filter(None, (*used, *(layer.image for layer in visible)))))

    def problem(self, cause: str, thing: Thing | None = None) -> Problem:
        """A message about the map, or about one thing in it."""
        if thing is None:
            return Problem(shown(self.path), cause)
        position = (thing.object or thing.layer.spec).position
        return Problem(shown(self.path), f"{thing}: {cause}" if cause else str(thing), *position)
