"""What the declarations say about each setting, for messages, sliders and the reference."""

from functools import cache, reduce
from typing import Annotated, Any, NamedTuple, TypeGuard, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

import platformer.world.effects  # noqa: F401 - fills the registries
from platformer.wording import figure


class Setting(NamedTuple):
    """One value that a file can give, however deeply it is grouped."""

    path: tuple[str, ...]
    field: FieldInfo

    @property
    def key(self) -> str:
        """Its keys joined by dots, as `--set` takes them."""
        return ".".join(f'"{it}"' if "." in it else it for it in self.path)

    @property
    def unit(self) -> str:
        return str(_extras(self.field).get("unit", ""))

    @property
    def is_named_group(self) -> bool:
        """Whether the designer chooses its keys, as in `attacks`."""
        return get_origin(self.field.annotation) is dict

    @property
    def slider(self) -> tuple[float, float] | None:
        span = _extras(self.field).get("slider")
        return (span[0], span[1]) if span else None


def value_at(settings: object, path: tuple[str, ...]) -> Any:
    """A value, or None. What a named attack or a `set` leaves alone has its usual value."""
    value: Any = reduce(_part, path, settings)
    match path if value is None else ():
        case ("attacks", name, key) if value_at(settings, ("attacks", name)) is not None:
            return value_at(settings, ("attack", key))
        case (_, _, "set", _, *_):
            return value_at(settings, path[3:])
    return value


def _part(group: Any, name: str) -> Any:
    """The items of a list count from 1."""
    if isinstance(group, list | tuple):
        return group[int(name) - 1] if name.isdecimal() and 0 < int(name) <= len(group) else None
    return group.get(name) if isinstance(group, dict) else getattr(group, name, None)


def is_model(kind: object) -> TypeGuard[type[BaseModel]]:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


@cache
def settings_of(model: type[BaseModel], above: tuple[str, ...] = ()) -> tuple[Setting, ...]:
    """Every setting of a model and of its groups, in the order declared."""
    found: list[Setting] = []
    for key, field in typed_fields(model).items():
        path, kind = (*above, key), field.annotation
        found += settings_of(kind, path) if is_model(kind) else [Setting(path, field)]
    return tuple(found)


def _extras(field: FieldInfo) -> dict[str, Any]:
    return field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}


def limits_of(field: FieldInfo) -> tuple[float, float] | None:
    """The lowest and highest number allowed, if both are declared."""
    lows = [rule.ge for rule in field.metadata if hasattr(rule, "ge")]
    highs = [rule.le for rule in field.metadata if hasattr(rule, "le")]
    if lows and highs:
        return lows[0], highs[0]
    in_files = _extras(field)  # limits that bind files, but not the values that the program makes
    return (in_files["minimum"], in_files["maximum"]) if "minimum" in in_files else None


def most_items(field: FieldInfo) -> int | None:
    stated = (getattr(rule, "max_length", None) for rule in field.metadata)
    return next(filter(None, stated), _extras(field).get("maxItems"))


def allowed_range(field: FieldInfo) -> str:
    """Such as "0 to 1000 tiles/s"; empty if there are no limits."""
    span = limits_of(field)
    unit = _extras(field).get("unit", "")
    return f"{figure(span[0])} to {figure(span[1])} {unit}".strip() if span else ""


def unwrapped(kind: Any) -> tuple[Any, FieldInfo | None]:
    """The type within `Annotated`, and the `Field` beside it."""
    if get_origin(kind) is not Annotated:
        return kind, None
    inner, *notes = get_args(kind)
    return inner, next((note for note in notes if isinstance(note, FieldInfo)), None)


def spell_value(value: object) -> str:
    """A setting's value as it is written in YAML."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return figure(value)
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(spell_value, value))}]"
    if isinstance(value, dict):
        pairs = (key if it is None else f"{key}: {spell_value(it)}" for key, it in value.items())
        return f"{{{', '.join(pairs)}}}"
    text = str(value)
    return text if text.isidentifier() else '"' + text.replace('"', '\\"') + '"'


@cache
def typed_fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """The fields that a file can give, by their keys. The loader fills in the others."""
    fields = model.model_fields.items()
    return {it.alias or name: it for name, it in fields if _extras(it).get("typed", True)}


def required_keys(kind: Any) -> list[str]:
    fields = typed_fields(kind) if is_model(kind) else {}
    return [name for name, field in fields.items() if field.is_required()]
