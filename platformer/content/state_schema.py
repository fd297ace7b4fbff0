"""The parts of an archetype's JSON Schema that its declarations leave open."""

from collections.abc import Iterator
from typing import Any, Final

from pydantic import TypeAdapter

import platformer.world.effects  # noqa: F401 - fills the registries
from platformer.brain.character_settings import FIXED_KEYS
from platformer.brain.events import EVENTS, EVERY
from platformer.brain.registry import ACTIONS, CONDITIONS, ActionKind
from platformer.brain.rules.kinds import EFFECTS, EffectKind
from platformer.brain.state_settings import built_in_states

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
    kinds = [kind for kind in ACTIONS.values() if kind.built_in]
    definitions["Action"] = {"anyOf": [it for kind in kinds for it in _action(kind, definitions)]}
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
    kinds = [kind for kind in EFFECTS.values() if kind.built_in]
    definitions["Effect"] = {"anyOf": [it for kind in kinds for it in _effect(kind, definitions)]}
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


def _effect(kind: EffectKind, definitions: Schema) -> Iterator[Schema]:
    """Its bare name, if that will do, and its name with its options."""
    if kind.is_bare:
        yield {"const": kind.name, "description": kind.about}
    keys = _of_type(kind.model, definitions)["properties"]
    if "apply" in keys:  # its numbers may be expressions, so only the groups are listed
        groups: Schema = {key: {} for key in definitions["Changes"]["properties"]}
        keys["apply"] |= {"properties": groups, "additionalProperties": False}
    if kind.is_bare:
        keys[kind.name] = {"description": kind.about}
    yield _group(kind.name, keys)


def _action(kind: ActionKind, definitions: Schema) -> Iterator[Schema]:
    if kind.takes is None or kind.default is not None:
        yield {"const": kind.name, "description": kind.about}
    value = {} if kind.takes is None else _of_type(kind.takes, definitions)
    if value.get("type") == "array" and value.get("items") == {"type": "string"}:
        value["type"] = ["array", "string"]  # a list of one needs no brackets
    yield _group(kind.name, {kind.name: value | {"description": kind.about}})


def _group(verb: str, keys: Schema) -> Schema:
    return {
        "type": "object",
        "properties": keys | {"if": {"$ref": "#/definitions/Condition"}},
        "required": [verb],
        "additionalProperties": False,
    }


def _of_type(kind: Any, definitions: Schema) -> Schema:
    schema = TypeAdapter(kind).json_schema(ref_template="#/definitions/{model}")
    definitions |= for_editors(schema.pop("$defs", {}))
    return dict(for_editors(schema))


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
