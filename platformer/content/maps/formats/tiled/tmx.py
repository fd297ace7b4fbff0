"""Tiled's files as records. XML is rearranged as JSON would be, so one reader serves both."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Final
from xml.parsers import expat

from platformer.content.files import bad_file, read_text
from platformer.content.maps.formats.files import MAX_BYTES, Model, Record, parse_json, validated

MAX_DEPTH: Final = 100
_LAYER_TYPES: Final = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS: Final = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}


@dataclass
class _OpenElement:
    """An element whose end has not been reached."""

    tag: str
    record: Record
    text: list[str] = field(default_factory=list)


def read_record(path: Path) -> Record:
    """A Tiled file in JSON's shape. Its content decides its format, not its suffix."""
    text = read_text(path, MAX_BYTES).text
    return _parse_xml(text, path) if text.lstrip().startswith("<") else parse_json(text, path)


def kind_of(record: Record) -> str:
    """Whether it is a map, a tileset or a template. Early JSON has no key that says so."""
    if isinstance(kind := record.get("type"), str):
        return kind
    if "layers" in record:
        return "map"
    return "tileset" if "tilewidth" in record else ""


def read_as(model: type[Model], path: Path) -> Model:
    return record_as(model, read_record(path), path)


def record_as(model: type[Model], record: Record, path: Path) -> Model:
    wanted = model.__name__.lower()
    if (kind := kind_of(record)) != wanted:
        known = kind in ("map", "tileset", "template")
        cause = f"this is a Tiled {kind}, not a {wanted}" if known else f"not a Tiled {wanted}"
        raise bad_file(path, cause)
    return validated(model, record, path)


def _parse_xml(text: str, path: Path) -> Record:
    """The root element as a record, with its tag as `type`."""
    body = text.lstrip()  # XML forbids blank lines before its declaration
    skipped_lines = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate()
    parser.buffer_text = True
    stack = [_OpenElement("", {})]

    def position() -> tuple[int, int]:
        return parser.CurrentLineNumber + skipped_lines, parser.CurrentColumnNumber + 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > MAX_DEPTH:
            raise bad_file(path, f"elements are nested more than {MAX_DEPTH} deep", *position())
        stack.append(_OpenElement(tag, {**attributes, "position": position()}))

    def end(_tag: str) -> None:
        child = stack.pop()
        try:
            _attach(child, stack[-1])
        except (AttributeError, TypeError):  # an attribute took the name of a list of children
            cause = f"<{child.tag}> does not belong here"
            raise bad_file(path, cause, *child.record["position"]) from None

    def refuse_entity(*_declaration: object) -> None:
        raise bad_file(path, "XML entities are not allowed; Tiled never writes them", *position())

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda characters: stack[-1].text.append(characters)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"damaged XML: {expat.ErrorString(error.code)}"
        raise bad_file(path, cause, error.lineno + skipped_lines, error.offset + 1) from None
    return stack[0].record


def _attach(child: _OpenElement, parent: _OpenElement) -> None:
    """Put a finished element where JSON would have it."""
    record, into, text = child.record, parent.record, "".join(child.text)
    match parent.tag, child.tag:
        case "", tag:
            into.update({"layers": []} | record, type=tag)
        case "data" | "chunk", "tile":
            into.setdefault("data", []).append(record.get("gid", 0))
        case ("template", "tileset" | "object") | ("tile", "objectgroup") | (_, "tileoffset"):
            into[child.tag] = record
        case _, "chunk":
            into.setdefault("chunks", []).append({"data": text} | record)
        case _, tag if tag in _LISTS:
            into.setdefault(_LISTS[tag], []).append(record)
        case _, tag if tag in _LAYER_TYPES:
            into.setdefault("layers", []).append(record | {"type": _LAYER_TYPES[tag]})
        case _, "data":
            into.update({"data": text} | record)
        case _, "image":
            into["image"], into["transparentcolor"] = record.get("source"), record.get("trans")
            into["imagewidth"], into["imageheight"] = record.get("width"), record.get("height")
        case _, "property":
            into.setdefault("values", []).append({"value": text} | record)
        case "property", "properties":  # the members of a property that has a class
            into["value"] = {it.get("name", ""): it["value"] for it in record.get("values", [])}
        case _, "properties":
            into["properties"] = record.get("values", [])
        case _, "frame":
            into.setdefault("frames", []).append(record)
        case _, "animation":
            into["animation"] = record.get("frames", [])
        case _, "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in record.get("points", "").split())
            into[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        case _, "point" | "ellipse" | "capsule":
            into[child.tag] = True
        case _, "text":
            into["text"] = {"text": text}
