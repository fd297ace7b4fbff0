"""The neutral document: a map as a flat list of layers, whatever editor it came from.

A reader fills it in, with everything placed in the level's coordinates: tiles, from the bottom
left, with y up. It says what the map holds and calls things, and nothing of what they are for.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

from platformer.content.documents.scalars import to_number
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.maps.shapes import Outline, Transform
from platformer.physics.geometry import bounds, corners, foot_of
from platformer.units import Box, Point

Cell = tuple[int, int]
Colour = tuple[int, int, int, int]
# "values" are cells that have a meaning but no picture, and "auto" holds what the editor derived
# from another layer, which is only drawn.
LayerKind = Literal["tiles", "objects", "image", "values", "auto"]
FilePosition = tuple[int, int]  # a line and a column; (0, 0) where they are not known

UNIT_SQUARE: Final = corners((0, 0, 1, 1))
WHITE: Final = (255, 255, 255, 255)

MAX_PIXELS: Final = 1e8  # for any coordinate or size


class Several(tuple[object, ...]):
    """The value of a property that is a list. As text, it has commas between its parts."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class Fit(NamedTuple):
    """How a picture fills a box of another size, other than by stretching."""

    mode: Literal["inside", "cover", "cropped", "repeat", "sliced"]
    size: tuple[int, int]  # of the box, in pixels
    pivot: Point  # the point that the two share, as shares of their sizes from the top left
    borders: tuple[int, ...] = ()  # of a sliced one: top, right, bottom and left, in pixels


class Picture(NamedTuple):
    """An image file, which may not exist, or a part of one."""

    path: Path
    region: tuple[int, int, int, int] | None = None  # left, top, right and bottom, in pixels
    transparent: Colour | None = None  # a colour that is not drawn
    fit: Fit | None = None


@dataclass(frozen=True, eq=False)
class Tile:
    """Something that a map can place many times, with what its tileset says of it."""

    picture: Picture | None  # None if its tileset gives it none
    classes: tuple[str, ...] = ()  # the most telling first
    properties: Mapping[str, Any] = field(default_factory=dict)
    shapes: Sequence[Outline] = ()  # its collision shapes, in the unit square with y down
    animation: Sequence[tuple[Picture, int]] = ()  # each frame, with its milliseconds
    number: int | None = None  # its id in its tileset, as the editor shows it


@dataclass(frozen=True)
class MapObject:
    """An object, which was placed by itself rather than painted into a layer's cells."""

    id: str = ""  # by which properties refer to it
    name: str = ""
    classes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # words that its class shares with others
    properties: Mapping[str, Any] = field(default_factory=dict)
    links: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the ids in each reference
    form: Literal["box", "polygon", "line"] = "box"  # an ellipse and a point count as boxes
    outlines: Sequence[Outline] = ()  # a line has one for each stretch
    text: str | None = None  # of a text object
    visible: bool = True
    position: FilePosition = (0, 0)
    title: str = ""  # how messages single it out, if its id means nothing to the user


class Heading(NamedTuple):
    """What a layer or a group of layers is called, and says of itself."""

    name: str
    class_name: str = ""
    properties: Mapping[str, Any] = {}


class Backdrop(NamedTuple):
    """A picture or a plain colour that is only ever scenery."""

    fill: Picture | Colour
    box: Box
    repeats: tuple[bool, bool] = (False, False)  # along x and y


@dataclass(eq=False)
class Layer:
    """A layer, with what it inherits from its groups worked in."""

    kind: LayerKind
    lineage: tuple[Heading, ...]  # its own, then those of its groups from the innermost out
    visible: bool = True
    opacity: float = 1
    tint: Colour = WHITE
    parallax: Point = (1, 1)  # the share of the camera's movement by which it scrolls
    parallax_origin: Point = (0, 0)  # with the camera here, it lies where it was drawn
    in_front: bool = False  # of the characters, whatever it is called
    position: FilePosition = (0, 0)
    features: list["Feature"] = field(default_factory=list)
    backdrops: list[Backdrop] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.lineage[0].name

    @property
    def has_tiles(self) -> bool:
        return self.kind in ("tiles", "values")

    @property
    def has_parallax(self) -> bool:
        return self.parallax != (1, 1)


@dataclass(eq=False)
class Feature:
    """An object, or one tile with all the cells of a layer that show it."""

    layer: Layer
    tile: Tile | None = None
    frame: Transform = field(default_factory=Transform)  # from the tile's unit square to the level
    object: MapObject | None = None
    cells: Sequence[Cell] = ((0, 0),)  # how far each copy is moved
    opacity: float = 1
    depth: float = 0  # within a layer, a greater depth is drawn later, and so in front

    @cached_property
    def properties(self) -> Mapping[str, Any]:
        """The properties of its tile, with the object's own laid over them."""
        beneath = self.tile.properties if self.tile else {}
        return {**beneath, **self.object.properties} if self.object else beneath

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Its classes and its name, the most telling first."""
        names = [name for owner in (self.object, self.tile) if owner for name in owner.classes]
        names += [self.get("class"), self.get("type"), self.name]
        return tuple(dict.fromkeys(n.strip() for n in names if isinstance(n, str) and n.strip()))

    @property
    def label(self) -> str:
        """The most telling of its labels, or "" if it has none."""
        return self.labels[0] if self.labels else ""

    @property
    def own_label(self) -> str:
        """The label of an object or a grid's value. Tiles have none: they go by their layer."""
        return self.label if self.object or self.layer.kind == "values" else ""

    @property
    def name(self) -> str:
        return self.object.name.strip() if self.object else ""

    @property
    def position(self) -> FilePosition:
        return (self.object or self.layer).position

    @property
    def tags(self) -> tuple[str, ...]:
        return self.object.tags if self.object else ()

    @property
    def picture(self) -> Picture | None:
        return self.tile.picture if self.tile else None

    @property
    def tile_shapes(self) -> Sequence[Outline]:
        return self.tile.shapes if self.tile else ()

    @cached_property
    def outlines(self) -> Sequence[Outline]:
        """What would collide: an object's shape, a tile's collision shapes, or the whole tile."""
        if self.object and not self.tile:
            return self.object.outlines
        return [self.frame.outline(shape) for shape in self.tile_shapes or [UNIT_SQUARE]]

    @cached_property
    def box(self) -> Box:
        """The upright box round its tile, if it has one, or else round its shape."""
        outlines = [self.frame.outline(UNIT_SQUARE)] if self.tile else self.outlines
        return bounds(point for outline in outlines for point in outline)

    @cached_property
    def boxes(self) -> list[Box]:
        """The box of each copy."""
        return self.copies_of(self.box)

    def copies_of(self, box: Box) -> list[Box]:
        left, bottom, right, top = box
        return [(left + x, bottom + y, right + x, top + y) for x, y in self.cells]

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    @property
    def is_point(self) -> bool:
        return self.box[:2] == self.box[2:]

    @property
    def is_edge_on(self) -> bool:
        """Whether it is thinner than a door that is seen from the front."""
        return 0 < self.width < min(1, self.height / 2)

    @property
    def is_line(self) -> bool:
        return self.object is not None and self.object.form == "line"

    @property
    def route(self) -> Outline:
        """The corners of a line, or of a polygon and back to its first. Other shapes have none."""
        if self.object is None or self.object.form == "box":
            return ()
        first = self.object.outlines[0]
        if self.object.form == "polygon":
            return (*first, first[0])
        return (first[0], *(end for stretch in self.object.outlines for end in stretch[1:]))

    @property
    def feet(self) -> list[Point]:
        """The bottom middle of each copy."""
        return list(Transform(foot_of(self.box)).outline(self.cells))

    def get(self, name: str, default: Any = None) -> Any:
        """A property, in whatever case it was typed."""
        found = (value for key, value in self.properties.items() if key.lower() == name)
        return next(found, default)

    def texts(self, name: str) -> list[str]:
        """A property as text, with one part for each item if it is a list."""
        value = self.get(name, "")
        return [str(part) for part in (value if isinstance(value, Several) else [value])]

    def number(self, name: str, default: float = 0) -> float:
        """A property that must be a number. Raises ValueError, with a cause fit for the user."""
        try:
            value = to_number(str(self.get(name, default)))
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None
        if abs(value) > MAX_PIXELS:
            raise ValueError(f"{name} is too large")
        return value

    def __str__(self) -> str:
        if self.object and self.object.title:
            return self.object.title
        label = f' "{self.label}"' if self.label else ""
        what = f"object {self.object.id}" if self.object and self.object.id else "an object"
        return f'{what if self.object else "a tile"}{label} in layer "{self.layer.name}"'


def count_of(features: Iterable[Feature]) -> int:
    """How many copies the features have in all."""
    return sum(len(feature.cells) for feature in features)


def cells_of(features: Iterable[Feature]) -> set[Cell]:
    """The top-left cell of each copy."""
    cells: set[Cell] = set()
    for feature in features:
        left, top = round(feature.box[0]), round(feature.box[3]) - 1
        cells.update((left + x, top + y) for x, y in feature.cells)
    return cells


@dataclass(frozen=True)
class Document:
    path: Path
    width: int  # tiles
    height: int
    tile_pixels: tuple[int, int]  # the width and height of one tile
    layers: tuple[Layer, ...]  # the rearmost first
    sources: tuple[Path, ...]  # every file that was read for it, but for images
    properties: Mapping[str, Any] = field(default_factory=dict)
    background: Colour | None = None
    draw_order: Cell = (1, -1)  # the directions along x and y in which tiles are drawn
    rooms: tuple[str, ...] = ()  # the rooms that it was made of, if its format has any
    rock: tuple[Box, ...] = ()  # the parts of the map that lie in no room
    notices: tuple[Problem, ...] = ()

    def features(self) -> Iterator[Feature]:
        for layer in self.layers:
            yield from layer.features

    def is_filled_by(self, layer: Layer) -> bool:
        """Whether the layer covers the map, so that as ground it would leave no room to play."""
        could = layer.kind == "tiles" and self.height > 3
        return could and count_of(layer.features) >= 0.97 * self.width * self.height

    @cached_property
    def painted(self) -> list[Layer]:
        """The layers that hold any tiles or values."""
        return [layer for layer in self.layers if layer.has_tiles and layer.features]

    @cached_property
    def sparse(self) -> list[Layer]:
        """The painted layers that are visible and leave gaps, as the art of ground does."""
        return [layer for layer in self.painted if layer.visible and not self.is_filled_by(layer)]

    @cached_property
    def lines(self) -> list[Feature]:
        return [feature for feature in self.features() if feature.is_line]

    def named(self, reference: object) -> list[Feature]:
        """The objects that a property's value means: one by its id, or all that have that name."""
        said = str(reference).strip()
        return [self._by_id[said]] if said in self._by_id else self._by_name.get(said.lower(), [])

    def linked(self, feature: Feature) -> Iterator[tuple[str, Feature]]:
        """Each object that a feature refers to, with the name of the property that does."""
        for name, ids in feature.object.links.items() if feature.object else ():
            yield from ((name, self._by_id[each]) for each in ids if each in self._by_id)

    @cached_property
    def _by_id(self) -> Mapping[str, Feature]:
        return {it.object.id: it for it in self.features() if it.object and it.object.id}

    @cached_property
    def _by_name(self) -> Mapping[str, list[Feature]]:
        names: dict[str, list[Feature]] = {}
        for feature in self.features():
            if feature.name:
                names.setdefault(feature.name.lower(), []).append(feature)
        return names

    @cached_property
    def images(self) -> tuple[Path, ...]:
        """Every image file that it shows. Some may not exist."""
        visible = [layer for layer in self.layers if layer.visible]
        tiles = [feature.tile for layer in visible for feature in layer.features if feature.tile]
        pictures = [tile.picture for tile in tiles]
        pictures += (frame for tile in tiles for frame, _ in tile.animation)
        fills = (backdrop.fill for layer in visible for backdrop in layer.backdrops)
        pictures += (fill for fill in fills if isinstance(fill, Picture))
        return tuple(dict.fromkeys(picture.path for picture in pictures if picture))

    def problem(self, cause: str, feature: Feature | None = None) -> Problem:
        """A message about the map, or about one feature of it."""
        if feature is None:
            return Problem(shown(self.path), cause)
        return Problem(shown(self.path), f"{feature}: {cause}", *feature.position)

    def refusal(self, cause: str, feature: Feature | None = None) -> BadInput:
        return BadInput(self.problem(cause, feature))

    @contextmanager
    def blaming(self, feature: Feature) -> Iterator[None]:
        """Turns a ValueError, whose text is fit for the user, into BadInput about the feature."""
        try:
            yield
        except ValueError as error:
            raise self.refusal(str(error), feature) from None

    def check_count(self, count: int, limit: int, what: str) -> None:
        if count > limit:
            raise self.refusal(f"too many {what}: the limit is {limit:,}")
