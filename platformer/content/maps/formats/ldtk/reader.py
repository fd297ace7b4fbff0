"""Fills a document from the rooms of an LDtk project."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, product
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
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
from platformer.physics.geometry import bounds, corners
from platformer.units import Box, Point, clamp
from platformer.wording import listed

_SMALLEST_SCALE: Final = 0.01  # of a layer that parallax shrinks
_MOST_COVERED: Final = 4  # cells a side, of a large tile, within which its order is kept


def read_ldtk(path: Path, record: Record, choice: RoomChoice) -> Document:
    rooms = Rooms(path, record)
    names = [rooms.find(name, choice.place) for name in choice.names]
    names = names or rooms.round_the_start(choice.start_rank)
    return _Reader(rooms, names).read(was_chosen=bool(choice.names))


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


class _Reader:
    def __init__(self, rooms: Rooms, names: Sequence[str]) -> None:
        self._all, self._path, self._project = rooms, rooms.path, rooms.project
        self._rooms = {name: rooms.room(name) for name in names}
        self._check_counts()
        self._unit = self._tile_pixels()
        self._tilesets = Tilesets(self._project, self._path)
        self._entities = Entities(self._project, self._rooms.values(), self._tilesets)
        self._definitions = {spec.uid: spec for spec in self._project.defs.layers}
        self._values: dict[tuple[int, int], Tile] = {}
        self._layers: dict[tuple[object, ...], _Copies] = {}

    def read(self, *, was_chosen: bool) -> Document:
        pixel_boxes = [_in_world(room) for room in self._rooms.values()]
        left, _, _, bottom = whole = bounds(point for box in pixel_boxes for point in corners(box))
        width, height = (math.ceil((whole[2 + axis] - whole[axis]) / self._unit) for axis in (0, 1))
        if cause := size_fault(width, height):
            hint = ". A level file's `room: NAME` plays one room alone" if pixel_boxes[1:] else ""
            raise self._refusal(cause + hint)
        to_level = stretch(
            1 / self._unit, -1 / self._unit, (-left / self._unit, bottom / self._unit)
        )
        backdrop = Layer("image", (Heading("(background)"),))
        for name, room in self._rooms.items():
            place = Transform((room.world_x, room.world_y)).then(to_level)
            backdrop.backdrops += self._backdrops(room, place)
            self._add_room(name, room, place)
        boxes = [_placed(box, to_level) for box in pixel_boxes]
        first = next(iter(self._rooms.values()))
        # Each room adds its layers from the back, so sorting by that place keeps them together.
        layers = [self._layers[key].layer for key in sorted(self._layers, key=lambda key: key[:1])]
        named = {"name": first.identifier} if was_chosen else {}
        return Document(
            self._path,
            width,
            height,
            tile_pixels=(self._unit, self._unit),
            layers=(backdrop, *layers, self._entities.lines),
            sources=(self._path, *self._all.files),
            properties=named | plain_fields(first.field_instances),
            background=colour_of(self._project.bg_color if boxes[1:] else first.colour),
            rooms=tuple(self._rooms),
            rock=tuple(gaps(boxes, (0, 0, width, height))) if boxes[1:] else (),
            notices=(*self._rooms_notice(was_chosen), *dict.fromkeys(self._tilesets.notices)),
        )

    def _refusal(self, cause: str) -> BadInput:
        return BadInput(Problem(shown(self._path), cause))

    def _rooms_notice(self, was_chosen: bool) -> Iterator[Problem]:
        left_out = [name for name in self._all.names if name not in self._rooms]
        cause = f"rooms: {listed(self._rooms)}"
        if left_out:
            cause += f". Left out: {listed(left_out)}. A level file's `room: NAME` plays one alone"
        if len(self._all.names) > 1 and not was_chosen:
            yield Problem(shown(self._path), cause)

    def _instances(self) -> Iterator[schema.LayerInstance]:
        return (layer for room in self._rooms.values() for layer in room.layers)

    def _check_counts(self) -> None:
        cells = tiles = 0
        for layer in self._instances():
            cells += len(layer.int_grid_csv)
            tiles += _painted(layer) + len(layer.auto_layer_tiles) + len(layer.grid_tiles)
            tiles += len(layer.entity_instances)
        if cause := count_fault(cells, tiles):
            raise self._refusal(cause)

    def _tile_pixels(self) -> int:
        """One tile is a cell of the grid on which most IntGrid area is painted, else most tiles."""
        values, tiles = Counter[int](), Counter[int]()
        for layer in self._instances():
            values[layer.grid_size] += _painted(layer) * layer.grid_size**2
            tiles[layer.grid_size] += len(layer.grid_tiles)
        sizes = +values or +tiles
        return sizes.most_common(1)[0][0] if sizes else self._project.default_grid_size

    def _backdrops(self, room: schema.Room, place: Transform) -> Iterator[Backdrop]:
        whole = _placed((0, 0, room.px_wid, room.px_hei), place)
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
            yield Backdrop(Picture(image, region), _placed((0, 0, width, height), scaled))

    def _add_room(self, name: str, room: schema.Room, place: Transform) -> None:
        layers = room.layers
        cast = [index for index, layer in enumerate(layers) if layer.type == "Entities"]
        for index, spec in enumerate(layers):
            site = _LayerSite(self._definitions, name, room, spec, place)
            in_front = bool(cast) and index > cast[-1]
            try:
                self._add_layer(site, index, in_front)
            except ValueError as error:
                raise self._refusal(f'room "{name}", layer "{spec.identifier}": {error}') from None

    def _add_layer(self, site: "_LayerSite", index: int, in_front: bool) -> None:
        """Raises ValueError, with a cause fit for the user."""
        spec = site.spec

        def copies(kind: LayerKind, name: str = spec.identifier) -> _Copies:
            """The same layer of every room is one, unless it has parallax about its own room."""
            key = index, kind, name, spec.visible, site.parallax != (1, 1) and site.room_name
            if key not in self._layers:
                self._layers[key] = _Copies(site.new_layer(kind, name, in_front))
            return self._layers[key]

        if spec.type == "Entities":
            layer = copies("objects").layer
            layer.features += (
                self._entities.feature(each, layer, spec.grid_size, site.to_level, site.room_name)
                for each in spec.entity_instances
            )
        elif spec.type == "Tiles":
            self._add_tiles(site, spec.grid_tiles, copies("tiles"))
        elif spec.type == "AutoLayer":
            self._add_tiles(site, spec.auto_layer_tiles, copies("auto"))
        else:
            self._add_values(site, copies("values"))
            if spec.auto_layer_tiles:
                art = copies("auto", f"{spec.identifier} (tiles)")
                self._add_tiles(site, spec.auto_layer_tiles, art)

    def _add_values(self, site: "_LayerSite", into: _Copies) -> None:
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
        self, site: "_LayerSite", tiles: Sequence[schema.PlacedTile], into: _Copies
    ) -> None:
        size = self._tilesets.tile_size(site.spec)
        spare = site.spec.grid_size - size
        dx, dy = spare * site.definition.tile_pivot_x, spare * site.definition.tile_pivot_y
        for placed in tiles:
            left, top = placed.px[0] + dx, placed.px[1] + dy
            box = site.placed(left, top, left + size, top + size)
            into.add(self._tilesets.tile(site.spec, placed), box, placed.f, placed.a)


class _LayerSite:
    """Where one room's instance of a layer lies in the level."""

    def __init__(
        self,
        definitions: Mapping[int, schema.LayerDefinition],
        room_name: str,
        room: schema.Room,
        spec: schema.LayerInstance,
        place: Transform,
    ) -> None:
        self.room_name, self.room, self.spec = room_name, room, spec
        self.definition = definitions.get(spec.layer_def_uid) or schema.LayerDefinition()
        factors = self.definition.parallax_factor_x, self.definition.parallax_factor_y
        self.parallax: Point = 1 - factors[0], 1 - factors[1]
        middle = room.px_wid / 2, room.px_hei / 2
        self._centre = place(middle)
        scale = max(_SMALLEST_SCALE, self.parallax[0]) if self.definition.parallax_scaling else 1
        shrunk = stretch(scale, scale, (middle[0] * (1 - scale), middle[1] * (1 - scale)))
        self.to_level = Transform((spec.offset_x, spec.offset_y)).then(shrunk).then(place)

    def placed(self, left: float, top: float, right: float, bottom: float) -> Box:
        return (*self.to_level((left, bottom)), *self.to_level((right, top)))

    def new_layer(self, kind: LayerKind, name: str, in_front: bool) -> Layer:
        return Layer(
            kind,
            (Heading(name),),
            visible=self.spec.visible,
            opacity=clamp(self.spec.opacity, 0, 1),
            parallax=self.parallax,
            parallax_origin=self._centre,
            in_front=in_front,
        )


def _in_world(room: schema.Room) -> Box:
    return room.world_x, room.world_y, room.world_x + room.px_wid, room.world_y + room.px_hei


def _placed(box: Box, place: Transform) -> Box:
    return bounds(place.outline(corners(box)))


def _painted(layer: schema.LayerInstance) -> int:
    return len(layer.int_grid_csv) - layer.int_grid_csv.count(0)
