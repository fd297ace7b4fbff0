"""The parts of LDtk's format that matter here, from version 0.9 on.

Distances are in pixels, from the top left, with y down. LDtk calls a room a level.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from platformer.content.maps.formats.files import Count, Pixels, Size, WholePixels


class Element(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data


class TileRect(Element):
    tileset_uid: int
    x: Count
    y: Count
    w: Count
    h: Count

    @model_validator(mode="before")
    @classmethod
    def _from_a_list(cls, data: Any) -> Any:
        """Before LDtk 1.0, the four numbers were one list."""
        if isinstance(data, dict) and isinstance(rect := data.get("srcRect"), list):
            return data | dict(zip("xywh", rect, strict=False))
        return data


class GridPoint(Element):
    cx: WholePixels
    cy: WholePixels


class FieldInstance(Element):
    identifier: str = Field(alias="__identifier")
    type: str = Field("", alias="__type")
    value: Any = Field(None, alias="__value")


class Entity(Element):
    identifier: str = Field(alias="__identifier")
    iid: str = ""
    def_uid: int = 0
    px: tuple[Pixels, Pixels]  # of its pivot
    pivot: tuple[Pixels, Pixels] = Field((0, 0), alias="__pivot")
    width: Count
    height: Count
    tags: list[str] = Field([], alias="__tags")
    tile: TileRect | None = Field(None, alias="__tile")
    field_instances: list[FieldInstance] = []


@dataclass(slots=True)
class PlacedTile:
    """This is no model, since a project may hold a great many."""

    px: tuple[Pixels, Pixels]
    src: tuple[Count, Count]
    t: int = -1  # its id in the tileset
    f: int = 0  # bit 0 flips x, and bit 1 flips y
    a: Annotated[float, Field(ge=0, le=1)] = 1  # its opacity


class LayerInstance(Element):
    identifier: str = Field(alias="__identifier")
    type: Literal["IntGrid", "Entities", "Tiles", "AutoLayer"] = Field(alias="__type")
    layer_def_uid: int = 0
    columns: Count = Field(alias="__cWid")
    rows: Count = Field(alias="__cHei")
    grid_size: Size = Field(alias="__gridSize")
    offset_x: Pixels = Field(0, alias="__pxTotalOffsetX")
    offset_y: Pixels = Field(0, alias="__pxTotalOffsetY")
    opacity: float = Field(1, alias="__opacity")
    visible: bool = True
    tileset_uid: int | None = Field(None, alias="__tilesetDefUid")
    int_grid_csv: list[int] = []
    auto_layer_tiles: list[PlacedTile] = []
    grid_tiles: list[PlacedTile] = []
    entity_instances: list[Entity] = []


class BackgroundPosition(Element):
    top_left_px: tuple[Pixels, Pixels]
    scale: tuple[Pixels, Pixels]
    crop_rect: tuple[Pixels, Pixels, Pixels, Pixels]


class Room(Element):
    identifier: str
    world_x: WholePixels = 0
    world_y: WholePixels = 0
    world_depth: int = 0
    px_wid: Size
    px_hei: Size
    colour: str = Field("", alias="__bgColor")
    bg_rel_path: str = ""
    bg_mode: str = Field("", alias="bgPos")
    bg_pivot_x: Pixels = 0.5
    bg_pivot_y: Pixels = 0.5
    bg_position: BackgroundPosition | None = Field(None, alias="__bgPos")
    external_rel_path: str = ""
    field_instances: list[FieldInstance] = []
    layer_instances: list[LayerInstance] | None = None  # None if they are in a file of their own

    @property
    def layers(self) -> list[LayerInstance]:
        """The rearmost first."""
        return (self.layer_instances or [])[::-1]


class World(Element):
    identifier: str = ""
    world_layout: Literal["Free", "GridVania", "LinearHorizontal", "LinearVertical"] = "Free"
    levels: list[Room] = []


class GridValue(Element):
    value: int
    identifier: str = ""
    group_uid: int = 0


class GridValueGroup(Element):
    uid: int
    identifier: str = ""


class LayerDefinition(Element):
    uid: int = 0
    int_grid_values: list[GridValue] = []
    int_grid_values_groups: list[GridValueGroup] = []
    parallax_factor_x: float = Field(default=0, ge=-1, le=1)
    parallax_factor_y: float = Field(default=0, ge=-1, le=1)
    parallax_scaling: bool = True
    tile_pivot_x: Pixels = 0
    tile_pivot_y: Pixels = 0


class EntityDefinition(Element):
    uid: int = 0
    tags: list[str] = []
    tile_render_mode: str = "FitInside"
    tile_opacity: float = 1
    nine_slice_borders: list[Count] = []  # top, right, bottom and left


class EnumTag(Element):
    enum_value_id: str
    tile_ids: list[int] = []


class CustomData(Element):
    tile_id: int
    data: str = ""


class Tileset(Element):
    uid: int
    identifier: str = ""
    rel_path: str = ""
    embed_atlas: str = ""
    tile_grid_size: Size
    enum_tags: list[EnumTag] = []
    custom_data: list[CustomData] = []


class Definitions(Element):
    layers: list[LayerDefinition] = []
    entities: list[EntityDefinition] = []
    tilesets: list[Tileset] = []


class Project(World):
    """Its rooms are its own, unless it has several worlds."""

    default_grid_size: Size = 16
    bg_color: str = ""
    defs: Definitions
    worlds: list[World] = []
