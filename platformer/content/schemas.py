"""JSON Schemas made from the declarations, for completion and help in editors."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Final

from pydantic import BaseModel

import platformer.world.effects  # noqa: F401 - fills the registries
from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.knowledge.events import EVENTS, EVERY
from platformer.brain.rules.verbs import ACTIONS, EFFECTS, Verb
from platformer.brain.settings.character import FIXED_KEYS
from platformer.brain.settings.states import built_in_states
from platformer.content.levels.level_file import LevelFile
from platformer.content.project import Game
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


Schema = dict[str, Any]

_EFFECT: Final = {"$ref": "#/definitions/Effect"}
_STEP: Final = {"anyOf": [{"$ref": "#/definitions/Action"}, _EFFECT]}
# What `extends` and the tuning panel write to change one number of an inherited step.
_CHANGE: Final = {"type": "object", "propertyNames": {"pattern": "^[0-9]+$"}}
EFFECTS_SCHEMA: Final = {"anyOf": [_EFFECT, {"type": "array", "items": _EFFECT}, _CHANGE]}


def complete_states(archetype: Schema, definitions: Schema) -> None:
    """Let an editor complete actions, events, effects, named attacks, and every `set`."""
    keys, state = archetype["properties"], definitions["StateSettings"]["properties"]
    phase = definitions["PhaseSettings"]["properties"]
    definitions["Action"] = _steps(ACTIONS.values(), definitions)
    state["do"]["anyOf"] = [_STEP, {"type": "array", "items": _STEP}, _CHANGE]

    names = ", ".join(name for name, kind in CONDITIONS.items() if kind.built_in)
    about = f"A condition, of its variables, numbers and settings, and of: {names}."
    definitions["Condition"] = {"type": ["string", "boolean"], "description": about}
    condition = {"$ref": "#/definitions/Condition"}
    known = {name: {"$ref": "#/definitions/StateSettings"} for name in built_in_states()}
    keys["states"]["properties"] = known
    keys["attacks"]["additionalProperties"] = {"$ref": "#/definitions/AttackSettings"}
    keys["always"]["additionalProperties"] = state["go"]["additionalProperties"] = condition
    del definitions["PhaseSettings"]["required"]  # it may be inherited
    phase["when"] = condition

    changeable = {key: it for key, it in keys.items() if key not in (*FIXED_KEYS, "extends")}
    definitions["Changes"] = {
        "type": "object",
        "properties": changeable,
        "additionalProperties": False,
    }
    for owner in state, phase:
        owner["set"] = {"$ref": "#/definitions/Changes", "description": owner["set"]["description"]}
    _complete_rules(archetype, definitions)


def _complete_rules(archetype: Schema, definitions: Schema) -> None:
    definitions["Effect"] = _steps(EFFECTS.values(), definitions)
    events = {
        name: EFFECTS_SCHEMA | {"description": it.about + f" `other`: {it.other}." * bool(it.other)}
        for name, it in EVENTS.items()
    }
    definitions["Rules"] = {
        "type": "object",
        "patternProperties": {f"^{EVERY} ": events.pop(EVERY)},
        "properties": events,
        "additionalProperties": False,
    }
    owners = [definitions[name] for name in ("StateSettings", "PhaseSettings", "AttackSettings")]
    for keys in (owner["properties"] for owner in (archetype, *owners)):
        keys["on"] = {"$ref": "#/definitions/Rules", "description": keys["on"]["description"]}


def _steps(kinds: Iterable[Verb], definitions: Schema) -> Schema:
    return {"anyOf": [it for kind in kinds if kind.built_in for it in _step(kind, definitions)]}


def _step(kind: Verb, definitions: Schema) -> Iterator[Schema]:
    """Its bare name, if that will do, and its name with its options."""
    schema = _schema(kind.model)
    definitions |= schema["definitions"]
    keys, value = schema["properties"], schema["properties"][kind.name]
    if value.get("type") == "array":
        value["type"] = ["array", "string"]  # a list of one needs no brackets
    if kind.name == "apply":  # its numbers may be expressions, so only the groups are listed
        groups: Schema = {key: {} for key in definitions["Changes"]["properties"]}
        value |= {"properties": groups, "additionalProperties": False}
    if kind.is_bare:
        yield {"const": kind.name, "description": kind.about}
        keys[kind.name] = {"description": value.pop("description")}
        if kind.name in kind.options:
            keys[kind.name]["anyOf"] = [value, {"type": "null"}]
    yield {
        "type": "object",
        "properties": keys | {"if": {"$ref": "#/definitions/Condition"}},
        "required": [kind.name],
        "additionalProperties": False,
    }


def for_editors(node: Any) -> Any:
    """Draft 7's words for pairs, units in the help, and nothing that only clutters a tooltip."""
    if isinstance(node, list):
        return [for_editors(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {
        key: for_editors(value)
        for key, value in node.items()
        if key not in ("title", "slider") or isinstance(value, dict)  # or a setting of that name
        if not (isinstance(value, dict) and value.get("typed") is False)
    }
    if "prefixItems" in node:
        node["items"] = node.pop("prefixItems")
    if unit := node.pop("unit", ""):
        node["description"] += f" ({unit})"
    if "$ref" in node or node.get("default") is None:
        node.pop("default", None)
    return node
