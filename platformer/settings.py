"""How a setting is declared. Validation, schemas, the reference page and sliders all read this."""

from typing import Annotated, Any, Final, NewType

from pydantic import BaseModel, ConfigDict, Field

FURTHEST: Final = 100_000  # tiles from the origin
MOST_NAMES: Final = 200  # states, exits of one state, phases, numbers or variables

Coordinate = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]
Position = tuple[Coordinate, Coordinate]
HexColour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]

Rules = NewType("Rules", dict[str, Any])  # an `on`: the effects of each event, as they were written
Effects = NewType("Effects", object)  # an effect or a list of them, as they were written


class Settings(BaseModel):
    """A checked, immutable value that can be stored as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def number(
    default: float,
    unit: str,
    about: str,
    *,
    limits: tuple[float, float],
    slider: tuple[float, float] | None = None,
) -> Any:
    """Declare a number. `limits` is what a file may say; `slider` is the useful part of that."""
    return Field(
        default,
        validate_default=True,  # so that 8 becomes 8.0, as it does in a file
        ge=limits[0],
        le=limits[1],
        description=about,
        json_schema_extra={"unit": unit, "slider": list(slider or limits)},
    )


def seconds(default: float, about: str, *, slider: float = 5) -> Any:
    """Declare a length of time. `slider` is the longest useful one."""
    return number(default, "seconds", about, limits=(0, 1_000_000), slider=(0, slider))


def option(default: object, about: str, *, most: int | None = None) -> Any:
    """Declare a switch, a choice, a text, a list or a group. `most` limits its length."""
    return Field(default, description=about, max_length=most)


def untyped(default: object) -> Any:
    """Declare a field that the program fills in, and that no file can give."""
    return Field(default, json_schema_extra={"typed": False})


def named(about: str, most: int = MOST_NAMES) -> Any:
    """Declare a group whose keys the designer chooses."""
    return option({}, about, most=most)
