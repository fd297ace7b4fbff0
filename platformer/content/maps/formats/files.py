"""What every reader needs: finding and reading a map's files, and the limits on their size."""

import json
import os
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Final, TypeVar

from pydantic import BaseModel, Field, ValidationError

from platformer.content.errors import MOST_PROBLEMS, Problem, refusal
from platformer.content.files import bad_file, is_file, read_text, shown
from platformer.content.maps.document import MAX_PIXELS, FilePosition
from platformer.look.names import RESOURCE
from platformer.paths import arcade_resources

Model = TypeVar("Model", bound=BaseModel)
Record = dict[str, Any]
Pixels = Annotated[float, Field(ge=-MAX_PIXELS, le=MAX_PIXELS)]
WholePixels = Annotated[int, Field(ge=-int(MAX_PIXELS), le=int(MAX_PIXELS))]
Count = Annotated[int, Field(ge=0, le=int(MAX_PIXELS))]
Size = Annotated[int, Field(gt=0, le=int(MAX_PIXELS))]

MAX_BYTES: Final = 64_000_000
MAX_SIDE: Final = 20_000  # tiles
MAX_AREA: Final = 4_000_000
MAX_CELLS: Final = 20_000_000  # in all layers together, empty or not
MAX_TILES: Final = 2_000_000  # the cells that are not empty


def locate(reference: str, folder: Path) -> Path:
    """The file that a map in `folder` means. It may not exist.

    Maps travel: one saved on Windows has backslashes and careless case, and one with paths from
    its author's machine usually has the files beside it.
    """
    typed = reference.replace("\\", "/").replace("\0", "")
    if RESOURCE in typed:  # Tiled puts the map's folder before a name that it cannot find
        return arcade_resources() / typed.partition(RESOURCE)[2].lstrip("/")
    try:
        for candidate in (typed, PurePosixPath(typed).name):
            if found := _in_any_case(folder, PurePosixPath(candidate)):
                return found.resolve()
    except OSError:
        pass  # a name too long for the system, for one
    return Path(os.path.normpath(folder / typed))


def require_file(path: Path, what: str, owner: Path, position: FilePosition = (0, 0)) -> None:
    """Raises BadInput, about the file that refers to it, if there is no file at `path`."""
    if not is_file(path):
        raise bad_file(owner, f"{what} is missing; it should be at {shown(path)}", *position)


def _in_any_case(folder: Path, relative: PurePosixPath) -> Path | None:
    path = folder
    for part in relative.parts:
        if not (path / part).exists() and path.is_dir():
            alike = (entry.name for entry in path.iterdir() if entry.name.lower() == part.lower())
            part = min(alike, default=part)
        path /= part
    return path if path.is_file() else None


def read_json_as(model: type[Model], path: Path) -> Model:
    return validated(model, parse_json(read_text(path, MAX_BYTES).text, path), path)


def parse_json(text: str, path: Path) -> Record:
    """The record is empty if the JSON is anything but an object. Raises BadInput."""
    if not text.strip():
        raise bad_file(path, "the file is empty")
    try:
        record = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = f"damaged JSON: {error.msg.lower()}"
        raise bad_file(path, cause, error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise bad_file(path, "damaged JSON: too deep or too long a value") from None
    return record if isinstance(record, dict) else {}


def validated(model: type[Model], record: Record, path: Path) -> Model:
    """The record as a model. Raises BadInput, with the first few things that do not fit."""
    try:
        return model.model_validate(record)
    except ValidationError as failure:
        errors = failure.errors()[: MOST_PROBLEMS + 1]
        problems = (_problem(path, record, error["loc"], error["msg"]) for error in errors)
        raise refusal(problems) from None


def _problem(path: Path, record: Record, keys: tuple[str | int, ...], message: str) -> Problem:
    """A validation error at the nearest element that has a position."""
    value: Any = record
    position = record.get("position")
    for key in keys:
        try:
            value = value[key]
        except (KeyError, IndexError, TypeError):
            break
        if isinstance(value, dict):
            position = value.get("position", position)
    place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys[-8:])
    found = f", not {value[:40]!r}" if isinstance(value, str) else ""
    cause = f"{place.lstrip('.')}: {message[0].lower()}{message[1:]}{found}"
    return Problem(shown(path), cause, *(position if isinstance(position, tuple) else ()))


def size_fault(width: int, height: int) -> str | None:
    """What is wrong with a map of this many tiles, if it is too large."""
    if max(width, height) <= MAX_SIDE and width * height <= MAX_AREA:
        return None
    return (
        f"the map is {width:,} by {height:,} tiles; the limit is {MAX_SIDE:,} a side "
        f"and {MAX_AREA:,} in all"
    )


def count_fault(cells: int, tiles: int) -> str | None:
    """What is wrong with layers of so many cells, of which `tiles` are not empty."""
    if cells > MAX_CELLS:
        return f"the layers have more than {MAX_CELLS:,} cells in all"
    return f"the layers hold more than {MAX_TILES:,} tiles in all" if tiles > MAX_TILES else None
