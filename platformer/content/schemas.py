"""JSON Schemas made from the declarations, for completion and help in editors."""

import json
from typing import Any, Final

from pydantic import BaseModel

from platformer.content.game_file import Game
from platformer.content.levels.level_file import LevelFile
from platformer.content.state_schema import complete_states, for_editors
from platformer.content.test_file import TestFile
from platformer.look.skins import Skins
from platformer.look.sounds import Sounds
from platformer.look.themes import Themes
from platformer.world.archetype import Archetype

EXTENDS_HELP: Final = (
    "The archetype that it starts from: a name, or a path from this file. "
    "A list of them is merged from left to right."
)
ASSET_EXTENDS_HELP: Final = "The name of another that it starts from, shipped or your own."

_DRAFT: Final = "http://json-schema.org/draft-07/schema#"  # the one that all editors read
_DEFINITION: Final = "#/definitions/{model}"


def schema_files() -> dict[str, str]:
    """The text of each schema, by its path from the folder that holds config/ and levels/."""
    schemas = {"archetype": _archetype_schema(), "level": _level_schema(), "test": _test_schema()}
    for model in (Game, Skins, Themes, Sounds):
        schemas[model.__name__.lower()] = _asset_schema(model)
    return {
        f"assets/schemas/{name}.json": json.dumps(schema, indent=1, sort_keys=True) + "\n"
        for name, schema in schemas.items()
    }


def _archetype_schema() -> dict[str, Any]:
    schema = _schema(Archetype)
    schema["properties"]["extends"] = _extends(EXTENDS_HELP)
    complete_states(schema, schema["definitions"])
    return schema | {"$schema": _DRAFT, "title": "Archetype"}


def _level_schema() -> dict[str, Any]:
    schema, archetype = _schema(LevelFile), _schema(Archetype)
    definitions = schema["definitions"]
    definitions |= archetype.pop("definitions") | {"Archetype": archetype}
    for properties in (definition.get("properties", {}) for definition in definitions.values()):
        if "set" in properties:
            about = properties["set"]["description"]
            properties["set"] = {
                "$ref": _DEFINITION.format(model="Archetype"),
                "description": about,
            }
    complete_states(archetype, definitions)
    either = [{"required": ["grid"]}, {"required": ["map"]}]
    return schema | {
        "$schema": _DRAFT,
        "title": "Level",
        "description": "A level.",
        "oneOf": either,
    }


def _test_schema() -> dict[str, Any]:
    schema = _schema(TestFile)
    schema["properties"]["level"]["anyOf"] = [{"type": "string"}, {"$ref": "level.json"}]
    # One value may stand for a list of one.
    schema["properties"]["set"]["type"] = ["string", "array"]
    schema["definitions"]["Eventually"]["properties"]["eventually"]["type"] = ["string", "array"]
    return schema | {"$schema": _DRAFT, "title": "Test"}


def _asset_schema(model: type[BaseModel]) -> dict[str, Any]:
    schema = _schema(model)
    for name in schema["definitions"].keys() & {"Skin", "Theme"}:
        schema["definitions"][name]["properties"]["extends"] = _extends(ASSET_EXTENDS_HELP)
    return schema | {"$schema": _DRAFT, "title": model.__name__}


def _extends(about: str) -> dict[str, Any]:
    return {"type": ["string", "array"], "items": {"type": "string"}, "description": about}


def _schema(model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema(ref_template=_DEFINITION)
    schema["definitions"] = schema.pop("$defs", {})
    return dict(for_editors(schema))
