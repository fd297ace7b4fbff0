"""The parts of Tiled's format that matter here, under the names that its JSON form uses.

XML gives every value as a string, so these models convert where the game's own settings would not.
"""

from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from platformer.content.maps.formats.files import Count, Pixels, Size, WholePixels


class Element(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    position: tuple[int, int] = (0, 0)  # line and column; XML only
    properties: dict[str, Any] = Field(default_factory=dict)
    property_types: dict[str, str] = Field(default_factory=dict)  # "object", or a custom type

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, data: Any) -> Any:
        """A null is as good as absent. Tiled 1.2 turned properties from a mapping into a list."""
        if not isinstance(data, dict):
            return data
        data = {key: value for key, value in data.items() if value is not None}
        listed = data.get("properties")
        if isinstance(listed, list) and all(isinstance(entry, dict) for entry in listed):
            named = {str(entry.get("name", "")): entry for entry in listed}
            data["properties"] = {name: entry.get("value", "") for name, entry in named.items()}
            data["property_types"] = {
                name: str(entry.get("propertytype") or entry.get("type"))
                for name, entry in named.items()
            }
        return data


class Classed(Element):
    """Tiled 1.9 wrote `class` where the versions before and after it write `type`."""

    class_name: str = Field(default="", validation_alias=AliasChoices("class", "type"))


class Vertex(Element):
    x: Pixels = 0
    y: Pixels = 0


class Text(Element):
    text: str = ""


class Object(Classed):
    id: int = 0
    name: str = ""
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: float = 0  # degrees clockwise
    opacity: float = 1
    visible: bool = True
    gid: int = Field(0, ge=0, lt=2**32)
    template: str = ""
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Vertex] | None = None
    polyline: list[Vertex] | None = None
    text: Text | None = None


class Chunk(Element):
    x: WholePixels = 0
    y: WholePixels = 0
    width: Count
    height: Count
    data: Any = ""  # checked as it is decoded, which is much quicker


class Layer(Element):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "objectgroup"
    name: str = ""
    class_name: str = Field(default="", validation_alias="class")
    visible: bool = True
    opacity: float = 1
    tintcolor: str = ""
    offsetx: Pixels = 0
    offsety: Pixels = 0
    parallaxx: Pixels = 1
    parallaxy: Pixels = 1
    width: Count = 0
    height: Count = 0
    encoding: str = "csv"
    compression: str = ""
    data: Any = None
    chunks: list[Chunk] = Field(default_factory=list)
    objects: list[Object] = Field(default_factory=list)
    draworder: str = "topdown"
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = Field(default_factory=list)


class AnimationFrame(Element):
    tileid: Count
    duration: Count = 100  # milliseconds


class Tile(Classed):
    id: int = Field(ge=0, lt=2**32)
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Count = 0  # with the next three, the part of its image that it shows
    y: Count = 0
    width: Count = 0
    height: Count = 0
    objectgroup: Layer | None = None
    animation: list[AnimationFrame] = Field(default_factory=list)


class Tileset(Element):
    firstgid: int = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    tilecount: Count = 0
    spacing: Count = 0
    margin: Count = 0
    image: str = ""
    transparentcolor: str = ""
    tileoffset: Vertex = Vertex()
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _tiles_as_a_list(cls, data: Any) -> Any:
        """Before Tiled 1.2, JSON kept tiles and their properties in two mappings by id."""
        if not isinstance(data, dict):
            return data
        tiles, properties = data.get("tiles", {}), data.get("tileproperties", {})
        if not (isinstance(tiles, dict) and isinstance(properties, dict)):
            return data
        listed = [
            {"id": key, "properties": properties.get(key), **tile}
            if isinstance(tile := tiles.get(key, {}), dict)
            else tile
            for key in tiles | properties
        ]
        return {**data, "tiles": listed}


class Template(Element):
    tileset: Tileset | None = None
    object: Object


class Member(Element):
    name: str
    value: Any = None
    property_type: str = Field(
        default="", validation_alias=AliasChoices("propertyType", "propertytype")
    )


class CustomType(Element):
    name: str
    type: str = "enum"  # or class
    members: list[Member] = Field(default_factory=list)
    values: list[str] = Field(default_factory=list)
    storage_type: str = Field(default="string", validation_alias="storageType")
    values_as_flags: bool = Field(default=False, validation_alias="valuesAsFlags")


class Project(BaseModel):
    folders: list[str] = Field(default_factory=list)
    property_types: list[CustomType] = Field(default_factory=list, validation_alias="propertyTypes")


class Map(Element):
    class_name: str = Field(default="", validation_alias="class")
    orientation: str = "orthogonal"
    width: Count
    height: Count
    tilewidth: Size
    tileheight: Size
    renderorder: str = "right-down"
    infinite: bool = False
    backgroundcolor: str = ""
    parallaxoriginx: Pixels = 0
    parallaxoriginy: Pixels = 0
    tilesets: list[Tileset] = Field(default_factory=list)
    layers: list[Layer]
