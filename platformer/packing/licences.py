"""The credits and licences that go beside a packed program."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.assets.media import media_path
from platformer.content.files import read_text
from platformer.look.names import RESOURCE

CREDITS: Final = "CREDITS.txt"
LICENCES: Final = "licences"

_NOTICE: Final = re.compile(r"licen[cs]e|copying|notice|authors|credits", re.IGNORECASE)
_LIBRARY: Final = re.compile(r"\.(so(\.|$)|dll$|dylib$)", re.IGNORECASE)
_ALWAYS: Final = ("sensor-platformer", "pyinstaller")  # whose start-up code is the program itself


class Component(NamedTuple):
    """Something that the program carries."""

    name: str
    texts: list[str]  # its licences and notices; empty if none was found


def write_licences(out: Path, title: str, own: dict[str, Path], sources: list[Path]) -> list[str]:
    """`own` has the game's notices by their paths in it. Returns the parts that have no licence."""
    parts = (
        [Component(title, [f"{name}\n\n{_text(file)}" for name, file in own.items()])]
        if own
        else []
    )
    parts += _parts(sources)
    (out / LICENCES).mkdir()
    lines = [f"{title} was made with sensor-platformer, and carries the work of others.", ""]
    for number, part in enumerate(parts):
        stem = "game" if own and not number else re.sub(r"[^\w.+]+", "-", part.name).lower()
        name = f"{LICENCES}/{stem}.txt"
        lines.append(f"{part.name}: {name if part.texts else 'no licence was found'}")
        if part.texts:
            (out / name).write_text(f"\n\n{'=' * 80}\n\n".join(part.texts), encoding="utf-8")
    (out / CREDITS).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return [part.name for part in parts if not part.texts]


@cache
def _owners() -> Mapping[str, list[str]]:
    """The packages that supply each top-level module."""
    return metadata.packages_distributions()


def _parts(sources: list[Path]) -> Iterator[Component]:
    art = sorted(it for it in media_path(RESOURCE).rglob("*.txt") if _NOTICE.search(it.name))
    yield Component("Art and sound from arcade", [f"{it.parent.name}\n\n{_text(it)}" for it in art])
    yield Component("Fonts", [_text(Path(__file__).with_name("font-licences.txt"))])
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = [home / name for home in homes for name in ("LICENSE.txt", "LICENSE_PYTHON.txt")]
    yield Component("Python", [_text(file) for file in python if file.is_file()][:1])
    roots = {it for entry in sys.path for it in (Path(entry), Path(entry).resolve())}
    packages, libraries = set(_ALWAYS), {}
    for file in sources:
        root = next((folder for folder in file.parents if folder in roots), None)
        top = file.relative_to(root).parts[0] if root else ""
        packages.update(found := _owners().get(top.partition(".")[0], ()))
        if _LIBRARY.search(file.name) and not found and not _is_part_of_another(file, top):
            libraries[file.name] = file
    for name in sorted({it.lower().replace("_", "-") for it in packages}):
        with suppress(metadata.PackageNotFoundError):
            package = metadata.distribution(name)
            yield Component(f"{package.name} {package.version}", _notices_of(package))
    for name, file in sorted(libraries.items()):
        yield Component(name, _system_notices_of(file))


def _is_part_of_another(library: Path, top: str) -> bool:
    """Python's licence covers its own libraries, and a wheel's those in its `NAME.libs` folder."""
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    is_pythons = library.name.startswith(("libpython", "python")) or library.is_relative_to(home)
    return is_pythons or top.endswith(".libs")


def _notices_of(package: metadata.Distribution) -> list[str]:
    """Its licence files or, if it has none, the text in its metadata."""
    files = [it for it in package.files or () if it.parts[0].endswith("-info")]
    texts = [_text(Path(it.locate())) for it in files if _NOTICE.search("/".join(it.parts[1:]))]
    stated = (package.metadata.get_all(key) for key in ("License", "License-Expression"))
    return texts or next(filter(None, stated), [])


def _system_notices_of(library: Path) -> list[str]:
    """Asks the system's package manager, on Linux."""
    files: list[str] = []
    if shutil.which("dpkg"):
        owners = _printed("dpkg", "--search", f"*/{library.resolve().name}")
        files = [f"/usr/share/doc/{line.partition(':')[0]}/copyright" for line in owners]
    elif shutil.which("rpm"):
        files = _printed("rpm", "--query", "--licensefiles", "--file", str(library.resolve()))
    texts = [_text(Path(file)) for file in dict.fromkeys(files) if Path(file).is_file()]
    # Debian's files refer to the usual licences, where others quote them.
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "\n".join(texts))
    return texts + [_text(Path(file)) for file in dict.fromkeys(cited) if Path(file).is_file()]


def _printed(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def _text(file: Path) -> str:
    return read_text(file).text
