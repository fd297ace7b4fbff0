"""The custom classes and enums of the Tiled project that a map belongs to.

A map stores only the properties that differ from its classes' defaults, and may store an enum's
value as a number. The rest is in the project's file.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from platformer.content.maps.formats.files import read_json_as
from platformer.content.maps.formats.tiled import schema

_FOLDERS_UP: Final = 4  # how far above the map its project may be
_DEEPEST: Final = 4  # classes within classes


class CustomTypes:
    def __init__(self, map_path: Path) -> None:
        self.files, self._types = _project_of(map_path)
        self._defaults: dict[tuple[str, int], dict[str, Any]] = {}

    def defaults(self, class_name: str, depth: int = _DEEPEST) -> Mapping[str, Any]:
        """The members of a class. An empty one says nothing, so it is left out."""
        if (class_name, depth) not in self._defaults:
            custom = self._types.get(class_name)
            members = custom.members if custom and depth else []
            self._defaults[class_name, depth] = {
                member.name: self._value(member.value, member.property_type, depth - 1)
                for member in members
                if member.value not in ("", None)
            }
        return self._defaults[class_name, depth]

    def own(self, element: schema.Element) -> dict[str, Any]:
        """The properties that an element sets, with enums as their names."""
        types = element.property_types
        return {
            name: self._value(value, types.get(name, ""), _DEEPEST)
            for name, value in element.properties.items()
        }

    def of(self, element: schema.Element, class_name: str) -> dict[str, Any]:
        """An element's own properties, over the defaults of its class."""
        return {**self.defaults(class_name), **self.own(element)}

    def _value(self, value: Any, type_name: str, depth: int) -> Any:
        custom = self._types.get(type_name)
        if custom is None:
            return value
        if custom.type == "class":
            kinds = {member.name: member.property_type for member in custom.members}
            given = value.items() if isinstance(value, dict) and depth else ()
            own = {name: self._value(it, kinds.get(name, ""), depth - 1) for name, it in given}
            return {**self.defaults(type_name, depth), **own}
        if custom.storage_type != "int" or not (str(value).isdecimal() and len(str(value)) < 12):
            return value
        number = int(value)
        if custom.values_as_flags:
            return ",".join(name for bit, name in enumerate(custom.values) if number >> bit & 1)
        return custom.values[number] if number < len(custom.values) else value


def _project_of(map_path: Path) -> tuple[list[Path], dict[str, schema.CustomType]]:
    """The file and types of a project beside the map, or of one above that lists its folder."""
    for folder in map_path.parents[: _FOLDERS_UP + 1]:
        for path in sorted(folder.glob("*.tiled-project")):
            project = read_json_as(schema.Project, path)
            listed = (name.replace("\\", "/").replace("\0", "") for name in project.folders)
            holds_it = any((folder / name).resolve() in map_path.parents for name in listed)
            if holds_it or folder == map_path.parent:
                return [path], {custom.name: custom for custom in project.property_types}
    return [], {}
