"""Where names are looked up: in the user's own folders first, then in the shipped ones."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file
from platformer.content.maps import is_map
from platformer.paths import SHIPPED_CONFIG, SHIPPED_LEVELS
from platformer.wording import quoted, suggestion

CONFIG: Final = "config"
LEVELS: Final = "levels"
YAML_SUFFIXES: Final = (".yaml", ".yml")

_LDTK_OUTPUT: Final = ("backups", "simplified", "tiled", "png")


def is_yaml(name: str | Path) -> bool:
    return str(name).lower().endswith(YAML_SUFFIXES)


def config_folder(given: Path | None, file: Path | None = None) -> Path | None:
    """The user's archetypes: as given, else those that belong with a file, else ./config."""
    if given is not None:
        if not given.is_dir():
            raise BadInput(Problem(str(given), "there is no such config folder"))
        return given.resolve()
    above = file.resolve().parents if file else ()
    nearby = [folder.with_name(CONFIG) for folder in above if folder.name in (CONFIG, LEVELS)]
    folders = (folder.resolve() for folder in (*nearby[:1], Path(CONFIG)) if folder.is_dir())
    return next((folder for folder in folders if folder != SHIPPED_CONFIG), None)


def files_within(folder: Path) -> Iterator[Path]:
    """The files in a folder and its subfolders, in order, less hidden ones.

    LDtk keeps a project's backups and exports in a folder of the same name. They are no levels.
    """
    is_ldtk_output = folder.name and is_file(folder.with_name(f"{folder.name}.ldtk"))
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name.startswith(".") or (is_ldtk_output and path.name in _LDTK_OUTPUT):
            continue
        if not path.is_dir():
            yield path
        elif not path.is_symlink():
            yield from files_within(path)


def counting_order(name: str | Path) -> str:
    """A key for sorting names, under which 2 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(name).lower())


def level_files(project: Path | None = None) -> dict[str, Path]:
    """Every level that has a name: those in a project's levels/, or ./levels, then the shipped."""
    found: dict[str, Path] = {}
    for folder in ((project or Path()).resolve() / LEVELS, SHIPPED_LEVELS):
        paths = [path for path in files_within(folder) if is_yaml(path) or is_map(path)]
        for path in sorted(paths, key=lambda path: (len(path.parts), not is_yaml(path))):
            found.setdefault(path.stem.lower(), path)
            found.setdefault(path.relative_to(folder).with_suffix("").as_posix().lower(), path)
    return found


def find_level(name_or_path: str | Path, levels: dict[str, Path] | None = None) -> Path:
    """`levels` are those that have names; by default, those of the current folder."""
    path = Path(name_or_path)
    if is_file(path) or is_yaml(path) or is_map(path):
        return path
    levels = levels or level_files()
    name = path.as_posix().lower()
    if name in levels:
        return levels[name]
    if is_file(with_suffix := Path(f"{path}.yaml")):
        return with_suffix
    if name_or_path and path.is_dir():
        raise BadInput(Problem(str(path), "this is a folder: name a level in it"))
    known = [known for known in levels if "/" not in known]
    hint = f" {suggestion(name, known)}" if known else ""
    raise BadInput(Problem("", f"there is no level or file called {quoted(str(path))}.{hint}"))
