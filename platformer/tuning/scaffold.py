"""A user's own folder of archetypes and levels."""

from collections.abc import Iterator
from pathlib import Path

from platformer.content.errors import BadInput, Problem
from platformer.content.files import write_atomically
from platformer.content.folders import CONFIG, LEVELS, files_within
from platformer.content.schemas import schema_files
from platformer.paths import SHIPPED_CONFIG
from platformer.tuning.saving import is_installed


def start_workshop(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Write the files that are missing. Yields each path, and whether it is new."""
    if is_installed(folder):
        raise BadInput(Problem(str(folder), "this is inside the installed package: choose another"))
    if folder.is_file():
        raise BadInput(Problem(str(folder), "this is a file: name a folder"))
    for name, data in _contents().items():
        path = folder / name
        new = not path.exists()
        if new:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        yield path, new


def _contents() -> dict[str, bytes]:
    archetypes = {
        f"{CONFIG}/{path.name}": path.read_bytes() for path in files_within(SHIPPED_CONFIG)
    }
    starter = Path(__file__).with_name("starter.yaml").read_bytes()
    schemas = {name: text.encode("utf-8") for name, text in schema_files().items()}
    return {**archetypes, f"{LEVELS}/starter.yaml": starter, **schemas}
