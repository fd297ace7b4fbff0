"""Fills a document from the rooms of an LDtk project."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, product
from pathlib import Path
from typing import Final

from platformer.content.errors import Problem
from platformer.content.files import bad_file, shown
from platformer.content.maps.document import (
    Backdrop,
    Cell,
    Document,
    Feature,
    Fit,
    Heading,
    Layer,
    LayerKind,
    Picture,
    Tile,
)
from platformer.content.maps.formats.files import Record, count_fault, size_fault
from platformer.content.maps.formats.ldtk import schema
from platformer.content.maps.formats.ldtk.entities import Entities, plain_fields
from platformer.content.maps.formats.ldtk.rooms import Rooms, gaps
from platformer.content.maps.formats.ldtk.tilesets import Tilesets
from platformer.content.maps.hints import RoomChoice
from platformer.content.maps.images import colour_of
from platformer.content.maps.shapes import DECIMALS, Transform, stretch
from platformer.physics.geometry import union
from platformer.units import Box, clamp
from platformer.wording import listed

_SMALLEST_SCALE: Final = 0.01  # of a layer that parallax shrinks
_MOST_COVERED: Final = 4  # cells a side, of a large tile, within which its order is kept


class _Copies:
    """Gathers the copies of a tile that lie a whole number of tiles apart into one feature.

    So a layer with a finer grid, or with tiles off the grid, only has more features.
    """

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self._cells: dict[tuple[object, ...], list[Cell]] = {}
        self._depths: dict[Cell, int] = {}

    def add(self, tile: Tile, box: Box, flips: int = 0, opacity: float = 1) -> None:
        left, bottom, right, top = box
        x, y = math.floor(left + 1e-9), math.floor(bottom + 1e-9)
        within = tuple(round(side, DECIMALS) for side in (left - x, bottom - y, right - x, top - y))
        depth = self._stacked((x, y), within) if tile.picture else 0
        key = tile, within, flips, opacity, depth
        if key not in self._cells:
            cells = self._cells[key] = []
            frame = _frame(within, flips)
            self.layer.features.append(
                Feature(self.layer, tile, frame, None, cells, opacity, depth)
            )
        self._cells[key].append((x, y))

    def _stacked(self, cell: Cell, box: Sequence[float]) -> int:
        """A depth in front of all the earlier tiles that reach into its cells."""
        across, up = (range(min(_MOST_COVERED, math.ceil(reach))) for reach in box[2:])
        covered = [(cell[0] + x, cell[1] + y) for x, y in product(across, up)]
        depth = max((self._depths.get(each, 0) for each in covered), default=0)
        self._depths.update(dict.fromkeys(covered, depth + 1))
        return depth


def _frame(box: Sequence[float], flips: int) -> Transform:
    """From a tile's unit square, which has y down, to a box in the level."""
    left, bottom, right, top = box
    if flips & 1:
        left, right = right, left
    if flips & 2:
        bottom, top = top, bottom
    return stretch(right - left, bottom - top, (left, top))


@dataclass
class _RoomLayer:
    """One room's instance of a layer, and where that lies in the level."""

    room_name: str
    room: schema.Room
    place: Transform  # from the room's pixels to the level
    spec: schema.LayerInstance
    definition: schema.LayerDefinition
    index: int  # among the room's layers, from the back
    in_front: bool  # of the room's entities

    def __post_init__(self) -> None:
        definition = self.definition
        self.parallax = 1 - definition.parallax_factor_x, 1 - definition.parallax_factor_y
        self.middle = x, y = self.room.px_wid / 2, self.room.px_hei / 2
        scale = max(_SMALLEST_SCALE, self.parallax[0]) if definition.parallax_scaling else 1
        shrunk = stretch(scale, scale, (x * (1 - scale), y * (1 - scale)))
        offset = Transform((self.spec.offset_x, self.spec.offset_y))
        self.to_level = offset.then(shrunk).then(self.place)

    def placed(self, left: float, top: float, right: float, bottom: float) -> Box:
        return (*self.to_level((left, bottom)), *self.to_level((right, top)))


class LdtkReader:
    """Joins the chosen rooms of a project into one document. Raises BadInput."""

    def __init__(self, path: Path, record: Record, choice: RoomChoice) -> None:
        self._path, self._was_chosen = path, bool(choice.names)
        self._all = Rooms(path, record)
        self._rooms, self._project = self._all.chosen(choice), self._all.project
        self._tilesets = Tilesets(self._project, path)
        self._entities = Entities(self._project, self._rooms.values(), self._tilesets)
        self._definitions = {spec.uid: spec for spec in self._project.defs.layers}
        self._values: dict[tuple[int, int], Tile] = {}
        self._layers: dict[tuple[object, ...], _Copies] = {}

    def read(self) -> Document:
        instances = [layer for room in self._rooms.values() for layer in room.layers]
        cells = sum(len(layer.int_grid_csv) for layer in instances)
        if cause := count_fault(cells, sum(map(_count_placed, instances))):
            raise bad_file(self._path, cause)
        unit = _tile_pixels(instances) or self._project.default_grid_size
        pixel_boxes = [_in_world(room) for room in self._rooms.values()]
        left, top, right, bottom = union(*pixel_boxes)  # y grows down
        width, height = math.ceil((right - left) / unit), math.ceil((bottom - top) / unit)
        is_joined = len(self._rooms) > 1
        if cause := size_fault(width, height):
            hint = ". A level file's `room: NAME` plays one room alone" if is_joined else ""
            raise bad_file(self._path, cause + hint)
        to_level = stretch(1 / unit, -1 / unit, (-left / unit, bottom / unit))
        backdrop = Layer("image", (Heading("(background)"),))
        for name, room in self._rooms.items():
            place = Transform((room.world_x, room.world_y)).then(to_level)
            backdrop.backdrops += self._backdrops(room, place)
            self._add_room(name, room, place)
        # Each room adds its layers from the back, so sorting by that place keeps them together.
        layers = [self._layers[key].layer for key in sorted(self._layers, key=lambda key: key[:1])]
        boxes = [to_level.box(box) for box in pixel_boxes]
        first = next(iter(self._rooms.values()))
        named = {"name": first.identifier} if self._was_chosen else {}
        return Document(
            self._path,
            width,
            height,
            tile_pixels=(unit, unit),
            layers=(backdrop, *layers, self._entities.lines),
            sources=(self._path, *self._all.files),
            properties=named | plain_fields(first.field_instances),
            background=colour_of(self._project.bg_color if is_joined else first.colour),
            rooms=tuple(self._rooms),
            rock=tuple(gaps(boxes, (0, 0, width, height))) if is_joined else (),
            notices=(*self._rooms_notice(), *dict.fromkeys(self._tilesets.notices)),
        )

    def _rooms_notice(self) -> Iterator[Problem]:
        left_out = [name for name in self._all.by_name if name not in self._rooms]
        cause = f"rooms: {listed(self._rooms)}"
        if left_out:
            cause += f". Left out: {listed(left_out)}. A level file's `room: NAME` plays one alone"
        if len(self._all.by_name) > 1 and not self._was_chosen:
            yield Problem(shown(self._path), cause)

    def _backdrops(self, room: schema.Room, place: Transform) -> Iterator[Backdrop]:
        whole = place.box((0, 0, room.px_wid, room.px_hei))
        if colour := colour_of(room.colour):
            yield Backdrop(colour, whole)
        image = self._tilesets.locate(room.bg_rel_path) if room.bg_rel_path else None
        if image and room.bg_mode == "Repeat":
            fit = Fit("repeat", (room.px_wid, room.px_hei), (room.bg_pivot_x, room.bg_pivot_y))
            yield Backdrop(Picture(image, fit=fit), whole)
        elif image and (position := room.bg_position):
            x, y, width, height = position.crop_rect
            region = round(x), round(y), round(x + width), round(y + height)
            scaled = stretch(*position.scale, position.top_left_px).then(place)
            yield Backdrop(Picture(image, region), scaled.box((0, 0, width, height)))

    def _add_room(self, name: str, room: schema.Room, place: Transform) -> None:
        of_entities = [index for index, layer in enumerate(room.layers) if layer.type == "Entities"]
        for index, spec in enumerate(room.layers):
            definition = self._definitions.get(spec.layer_def_uid) or schema.LayerDefinition()
            in_front = bool(of_entities) and index > of_entities[-1]
            try:
                self._add_layer(_RoomLayer(name, room, place, spec, definition, index, in_front))
            except ValueError as error:
                cause = f'room "{name}", layer "{spec.identifier}": {error}'
                raise bad_file(self._path, cause) from None

    def _add_layer(self, site: _RoomLayer) -> None:
        """Raises ValueError, with a cause fit for the user."""
        spec = site.spec
        if spec.type == "Entities":
            layer = self._copies(site, "objects").layer
            layer.features += (
                self._entities.feature(each, layer, spec.grid_size, site.to_level, site.room_name)
                for each in spec.entity_instances
            )
        elif spec.type == "Tiles":
            self._add_tiles(site, spec.grid_tiles, self._copies(site, "tiles"))
        elif spec.type == "AutoLayer":
            self._add_tiles(site, spec.auto_layer_tiles, self._copies(site, "auto"))
        else:
            self._add_values(site, self._copies(site, "values"))
            if spec.auto_layer_tiles:
                self._add_tiles(site, spec.auto_layer_tiles, self._copies(site, "auto", " (tiles)"))

    def _copies(self, site: _RoomLayer, kind: LayerKind, suffix: str = "") -> _Copies:
        """The same layer of every room is one, unless it has parallax about its own room."""
        spec, name = site.spec, site.spec.identifier + suffix
        key = site.index, kind, name, spec.visible, site.parallax != (1, 1) and site.room_name
        if key not in self._layers:
            layer = Layer(
                kind,
                (Heading(name),),
                visible=spec.visible,
                opacity=clamp(spec.opacity, 0, 1),
                parallax=site.parallax,
                parallax_origin=site.place(site.middle),
                in_front=site.in_front,
            )
            self._layers[key] = _Copies(layer)
        return self._layers[key]

    def _add_values(self, site: _RoomLayer, into: _Copies) -> None:
        spec, values, size = site.spec, site.spec.int_grid_csv, site.spec.grid_size
        if len(values) != spec.columns * spec.rows:
            cause = f"its size calls for {spec.columns * spec.rows} cells, but it has {len(values)}"
            raise ValueError(cause)
        for index in compress(range(len(values)), values):
            row, column = divmod(index, spec.columns)
            left, top = column * size, row * size
            # The last column and row may reach past the room, into its neighbour.
            right, bottom = min(left + size, site.room.px_wid), min(top + size, site.room.px_hei)
            if right > left and bottom > top:
                tile = self._value(site.definition, values[index])
                into.add(tile, site.placed(left, top, right, bottom))

    def _value(self, layer: schema.LayerDefinition, value: int) -> Tile:
        """An IntGrid value is a tile with no picture. Its name and its group are its classes."""
        if (layer.uid, value) not in self._values:
            groups = {group.uid: group.identifier for group in layer.int_grid_values_groups}
            named = (it for it in layer.int_grid_values if it.value == value)
            classes = next(((it.identifier, groups.get(it.group_uid, "")) for it in named), ())
            self._values[layer.uid, value] = Tile(None, classes, {"value": value})
        return self._values[layer.uid, value]

    def _add_tiles(
        self, site: _RoomLayer, tiles: Sequence[schema.PlacedTile], into: _Copies
    ) -> None:
        size = self._tilesets.tile_size(site.spec)
        spare = site.spec.grid_size - size
        dx, dy = spare * site.definition.tile_pivot_x, spare * site.definition.tile_pivot_y
        for placed in tiles:
            left, top = placed.px[0] + dx, placed.px[1] + dy
            box = site.placed(left, top, left + size, top + size)
            into.add(self._tilesets.tile(site.spec, placed), box, placed.f, placed.a)


def _in_world(room: schema.Room) -> Box:
    return room.world_x, room.world_y, room.world_x + room.px_wid, room.world_y + room.px_hei


def _count_painted(layer: schema.LayerInstance) -> int:
    return len(layer.int_grid_csv) - layer.int_grid_csv.count(0)


def _count_placed(layer: schema.LayerInstance) -> int:
    tiles = len(layer.auto_layer_tiles) + len(layer.grid_tiles)
    return _count_painted(layer) + tiles + len(layer.entity_instances)


def _tile_pixels(layers: Iterable[schema.LayerInstance]) -> int | None:
    """One tile is a cell of the grid on which most IntGrid area is painted, or else most tiles."""
    values, tiles = Counter[int](), Counter[int]()
    for layer in layers:
        values[layer.grid_size] += _count_painted(layer) * layer.grid_size**2
        tiles[layer.grid_size] += len(layer.grid_tiles)
    sizes = +values or +tiles
    return sizes.most_common(1)[0][0] if sizes else None
