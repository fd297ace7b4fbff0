"""A small, whole game for a user to change."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import write_atomically
from platformer.content.folders import CONFIG, files_within
from platformer.content.project import ASSETS, GAME_FILE
from platformer.content.schemas import schema_files
from platformer.paths import SHIPPED_CONFIG
from platformer.scaffold.starter_art import goblin_sheet, jeer_sound
from platformer.tuning.write_back import is_installed

_TEMPLATE: Final = Path(__file__).with_name("starter")
_COPIED: Final = ("player.yaml", "grunt.yaml")  # the other shipped archetypes are used in place
_LONGEST_TITLE: Final = 80


def write_starter(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Write the files that are missing. Yields each path, and whether it is new."""
    if is_installed(folder):
        raise BadInput(Problem(str(folder), "this is inside the installed package: choose another"))
    if folder.is_file():
        raise BadInput(Problem(str(folder), "this is a file: name a folder"))
    for name, data in _contents(folder).items():
        path = folder / name
        new = not path.exists()
        if new:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        yield path, new


def _contents(folder: Path) -> dict[str, bytes]:
    files = {
        path.relative_to(_TEMPLATE).as_posix(): path.read_bytes()
        for path in files_within(_TEMPLATE)
    }
    files[GAME_FILE] = files[GAME_FILE].replace(b"My Game", _title(folder).encode(errors="replace"))
    files |= {f"{CONFIG}/{name}": (SHIPPED_CONFIG / name).read_bytes() for name in _COPIED}
    files |= {f"{ASSETS}/goblin.png": goblin_sheet(), f"{ASSETS}/jeer.wav": jeer_sound()}
    return files | {name: text.encode() for name, text in schema_files().items()}


def _title(folder: Path) -> str:
    """As YAML: `goblin-hollow` gives Goblin Hollow."""
    words = re.findall(r"[^\W_]+(?:'\w+)?", folder.resolve().name)
    title = " ".join(word[0].upper() + word[1:] for word in words)[:_LONGEST_TITLE]
    return json.dumps(title or "My Game", ensure_ascii=False)
