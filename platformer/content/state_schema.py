"""The parts of an archetype's JSON Schema that its declarations leave open."""

from typing import Any, Final

import platformer.brain.machine  # noqa: F401 - fills the registry
from platformer.brain.character_settings import FIXED_KEYS
from platformer.brain.registry import ACTIONS, CONDITIONS, ActionKind
from platformer.brain.state_settings import built_in_states

Schema = dict[str, Any]

_ACTION: Final = {"$ref": "#/definitions/Action"}


def complete_states(archetype: Schema, definitions: Schema) -> None:
    """Let an editor complete actions and their settings, named attacks, and every `set`."""
    keys, state = archetype["properties"], definitions["StateSettings"]["properties"]
    phase = definitions["PhaseSettings"]["properties"]
    kinds = [kind for kind in ACTIONS.values() if kind.built_in]
    definitions["Action"] = {"anyOf": [form for kind in kinds for form in _forms(kind)]}
    state["do"]["anyOf"] = [_ACTION, {"type": "array", "items": _ACTION}]

    names = ", ".join(name for name, kind in CONDITIONS.items() if kind.built_in)
    about = f"A condition: and, or, not and comparisons of {names}, numbers and settings."
    condition = {"type": ["string", "boolean"], "description": about}
    known = {name: {"$ref": "#/definitions/StateSettings"} for name in built_in_states()}
    keys["states"]["properties"] = known
    keys["attacks"]["additionalProperties"] = {"$ref": "#/definitions/AttackSettings"}
    keys["always"]["additionalProperties"] = state["go"]["additionalProperties"] = condition
    del definitions["PhaseSettings"]["required"]  # it may be inherited
    phase["when"] = phase["when"] | condition

    changeable = {key: it for key, it in keys.items() if key not in (*FIXED_KEYS, "extends")}
    definitions["Changes"] = {
        "type": "object",
        "properties": changeable,
        "additionalProperties": False,
    }
    for owner in state, phase:
        owner["set"] = {"$ref": "#/definitions/Changes", "description": owner["set"]["description"]}


def _forms(kind: ActionKind) -> list[Schema]:
    """Its bare name, if that will do, and its name with a value."""
    forms: list[Schema] = []
    if kind.takes is None or kind.default is not None:
        forms.append({"const": kind.name, "description": kind.about})
    if kind.takes is not None:
        value = _in_draft_7(kind.adapter.json_schema()) | {"description": kind.about}
        if value.get("type") == "array" and value.get("items") == {"type": "string"}:
            value["type"] = ["array", "string"]  # a list of one needs no brackets
        properties = {kind.name: value}
        forms.append(
            {
                "type": "object",
                "properties": properties,
                "required": [kind.name],
                "additionalProperties": False,
            }
        )
    return forms


def _in_draft_7(schema: Schema) -> Schema:
    for option in schema.get("anyOf", ()):
        if "prefixItems" in option:
            option["items"] = option.pop("prefixItems")
    return schema
