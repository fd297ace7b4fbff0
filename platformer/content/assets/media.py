"""What pictures and sounds share: where a name leads, and how much a file may hold."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.look.names import DRAWN, RESOURCE
from platformer.wording import closest

PICTURE_SIDE: Final = 8192  # pixels
PICTURE_PIXELS: Final = 4096 * 4096
FRAME_SIDE: Final = 2048  # pixels
SKIN_FRAMES: Final = 2000
SKIN_PIXELS: Final = 4 * PICTURE_PIXELS  # in all the frames that a skin uses
MEDIA_BYTES: Final = 200_000_000


@cache
def _resources() -> Path:
    """arcade's folder of art. Importing arcade to ask would be slow, and needs OpenGL."""
    spec = find_spec("arcade")
    assert spec and spec.origin, "arcade is a dependency"
    return Path(spec.origin).with_name("resources") / "assets"


def media_path(name: str) -> Path:
    if name.startswith(RESOURCE):
        return _resources() / name.removeprefix(RESOURCE).lstrip("/")
    return Path(name)


def own_files(names: Iterable[str]) -> list[Path]:
    """The paths of those names that are not of arcade's resources or of drawings."""
    return [Path(name) for name in names if not name.startswith((RESOURCE, DRAWN))]


def unusable(name: str, cause: str) -> BadInput:
    return BadInput(Problem(shown(Path(name)), cause))


def existing_file(name: str) -> Path:
    """Raises BadInput if there is no such file, or if it is too large."""
    path = media_path(name)
    if not is_file(path):
        raise unusable(name, "there is no such file" + _near_miss(path))
    if path.stat().st_size > MEDIA_BYTES:
        raise unusable(name, f"the file is too large: the limit is {MEDIA_BYTES:,} bytes")
    return path


def _near_miss(path: Path) -> str:
    if (
        path.parent.name
        and path.parent.name == path.parent.parent.name
        and is_file(path.parent.with_name(path.name))
    ):
        return " (a path starts from the file that it is written in)"
    try:
        names = {other.name.lower(): other.name for other in path.parent.iterdir()}
    except (OSError, ValueError):
        return ""
    match = closest(path.name, names, likeness=0.75)
    return f" (did you mean '{names[match]}'?)" if match and names[match] != path.name else ""
