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

Schema = dict[str, Any]

EXTENDS_HELP: Final = (
    "The archetype that it starts from: a name, or a path from this file. "
    "A list of them is merged from left to right."
)
ASSET_EXTENDS_HELP: Final = "The name of another that it starts from, shipped or your own."

_DRAFT: Final = "http://json-schema.org/draft-07/schema#"  # the one that all editors read
_DEFINITION: Final = "#/definitions/{model}"


def schema_files() -> dict[str, str]:
    """The text of each schema, by its path from the folder that holds config/ and levels/."""
    schemas = {"Archetype": _archetype_schema(), "Level": _level_schema(), "Test": _test_schema()}
    schemas |= {model.__name__: _asset_schema(model) for model in (Game, Skins, Themes, Sounds)}
    files = {}
    for title, schema in schemas.items():
        text = json.dumps(schema | {"$schema": _DRAFT, "title": title}, indent=1, sort_keys=True)
        files[f"assets/schemas/{title.lower()}.json"] = text + "\n"
    return files


def _archetype_schema() -> Schema:
    schema = _schema(Archetype)
    schema["properties"]["extends"] = _extends(EXTENDS_HELP)
    _complete_states(schema, schema["definitions"])
    return schema


def _level_schema() -> Schema:
    schema, archetype = _schema(LevelFile), _schema(Archetype)
    definitions = schema["definitions"]
    definitions |= archetype.pop("definitions") | {"Archetype": archetype}
    for keys in (definition.get("properties", {}) for definition in definitions.values()):
        if "set" in keys:
            keys["set"] = _ref("Archetype", about=keys["set"])
    _complete_states(archetype, definitions)
    either = [{"required": ["grid"]}, {"required": ["map"]}]
    return schema | {"description": "A level.", "oneOf": either}


def _test_schema() -> Schema:
    schema = _schema(TestFile)
    schema["properties"]["level"]["anyOf"] = [{"type": "string"}, {"$ref": "level.json"}]
    # One value may stand for a list of one.
    schema["properties"]["set"]["type"] = ["string", "array"]
    schema["definitions"]["Eventually"]["properties"]["eventually"]["type"] = ["string", "array"]
    return schema


def _asset_schema(model: type[BaseModel]) -> Schema:
    schema = _schema(model)
    for name in schema["definitions"].keys() & {"Skin", "Theme"}:
        schema["definitions"][name]["properties"]["extends"] = _extends(ASSET_EXTENDS_HELP)
    return schema


def _extends(about: str) -> Schema:
    return {"type": ["string", "array"], "items": {"type": "string"}, "description": about}


def _schema(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema(ref_template=_DEFINITION)
    schema["definitions"] = schema.pop("$defs", {})
    return dict(_for_editors(schema))


def _ref(name: str, about: Schema | None = None) -> Schema:
    """A reference to a definition, which keeps the description of the schema that it replaces."""
    ref = {"$ref": _DEFINITION.format(model=name)}
    return ref | {"description": about["description"]} if about else ref


def _group(keys: Schema) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _one_or_several(step: Schema) -> Schema:
    """A step, a list of them, or changes by number to the steps of an inherited list."""
    by_number = {"type": "object", "propertyNames": {"pattern": "^[0-9]+$"}}
    return {"anyOf": [step, {"type": "array", "items": step}, by_number]}


def _complete_states(archetype: Schema, definitions: Schema) -> None:
    """Let an editor complete actions, events, effects, named attacks, and every `set`."""
    keys, state = archetype["properties"], definitions["StateSettings"]["properties"]
    phase = definitions["PhaseSettings"]["properties"]
    definitions["Action"] = _steps(ACTIONS.values(), definitions)
    state["do"] |= _one_or_several({"anyOf": [_ref("Action"), _ref("Effect")]})

    names = ", ".join(name for name, kind in CONDITIONS.items() if kind.built_in)
    about = f"A condition, of its variables, numbers and settings, and of: {names}."
    definitions["Condition"] = {"type": ["string", "boolean"], "description": about}
    keys["states"]["properties"] = {name: _ref("StateSettings") for name in built_in_states()}
    keys["attacks"]["additionalProperties"] = _ref("AttackSettings")
    keys["always"]["additionalProperties"] = state["go"]["additionalProperties"] = _ref("Condition")
    del definitions["PhaseSettings"]["required"]  # it may be inherited
    phase["when"] = _ref("Condition")

    changeable = {key: it for key, it in keys.items() if key not in (*FIXED_KEYS, "extends")}
    definitions["Changes"] = _group(changeable)
    for owner in state, phase:
        owner["set"] = _ref("Changes", about=owner["set"])
    _complete_rules(archetype, definitions)


def _complete_rules(archetype: Schema, definitions: Schema) -> None:
    definitions["Effect"] = _steps(EFFECTS.values(), definitions)
    effects = _one_or_several(_ref("Effect"))
    events = {
        name: effects | {"description": it.about + f" `other`: {it.other}." * bool(it.other)}
        for name, it in EVENTS.items()
    }
    timers = {f"^{EVERY} ": events.pop(EVERY)}
    definitions["Rules"] = _group(events) | {"patternProperties": timers}
    owners = [definitions[name] for name in ("StateSettings", "PhaseSettings", "AttackSettings")]
    for keys in (owner["properties"] for owner in (archetype, *owners)):
        keys["on"] = _ref("Rules", about=keys["on"])


def _steps(kinds: Iterable[Verb], definitions: Schema) -> Schema:
    return {"anyOf": [it for kind in kinds if kind.built_in for it in _step(kind, definitions)]}


def _step(kind: Verb, definitions: Schema) -> Iterator[Schema]:
    """The ways to write a verb: its bare name, if that will do, and its name with options."""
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
    yield _group(keys | {"if": _ref("Condition")}) | {"required": [kind.name]}


def _for_editors(node: Any) -> Any:
    """Draft 7's words for pairs, units in the help, and nothing that only clutters a tooltip."""
    if isinstance(node, list):
        return [_for_editors(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {
        key: _for_editors(value)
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
