"""This package and Python itself as a program, by way of PyInstaller."""

import ast
import json
import os
import pkgutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module, metadata
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, Final, NamedTuple

from platformer import paths
from platformer.content.assets.media import media_path
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import files_within
from platformer.content.project import Project
from platformer.look.names import RESOURCE

SELF_TEST: Final = "--self-test"  # with this and a file for its report, a program opens no window

_NAME: Final = "program"  # for PyInstaller, which cannot take every name that a game may have
_LAUNCHER: Final = """\
import sys
from pathlib import Path

from platformer.cli.packed import start

here = Path(sys._MEIPASS)
start(here / {game!r}, [here / name for name in {plugins!r}], {libraries!r}, tuning={tuning})
"""
_NOT_NEEDED: Final = (  # modules that a dependency would use if it were asked to
    *("IPython", "hypothesis", "imageio_ffmpeg", "matplotlib", "mypy", "numpy"),
    *("pygame", "pytest", "readline", "setuptools", "tkinter"),
)
_LEFT_OUT: Final = (
    "arcade/resources/assets/music/*",  # which states no licence
    "arcade/resources/assets/video/*",
    "arcade/lib/*",  # ffmpeg for macOS
    # These tell where a package was installed from, and to.
    *("*-info/direct_url.json", "*-info/RECORD", "*-info/uv_*.json", "*-info/SOURCES.txt"),
    # The player's graphics driver needs its own system's copies, which may be newer.
    *("libstdc++.so*", "libgcc_s.so*", "libX11.so*", "libXau.so*", "libXdmcp.so*", "libmvec.so*"),
)
_COMPILED: Final = "platformer_simulation__mypyc"  # beside the package, in a compiled build
_PACKAGE: Final = Path(paths.__file__).resolve().parent
_CODE: Final = (".py", ".pyc", ".pyd", ".so")
_NOT_FOR_PLAY: Final = ("_data", "packing", "scaffold")  # of `_data`, only what a game uses goes in
_LOG_LINES: Final = 12
_SELF_TEST_SECONDS: Final = 600


class Frozen(NamedTuple):
    program: Path  # on macOS, an .app; elsewhere, a file beside the folder `paths.PACKED_FILES`
    sources: list[Path]  # every file that went into it


def require_pyinstaller() -> None:
    if find_spec("PyInstaller") is None:
        raise BadInput(Problem("", "packing needs PyInstaller: pip install pyinstaller"))


def program_name(game: str) -> str:
    return game + {"win32": ".exe", "darwin": ".app"}.get(sys.platform, "")


def freeze(
    scratch: Path, project: Project, shipped: Path, plugins: list[Path], tuning: bool
) -> Frozen:
    """Build in `scratch`. `project` and `shipped` are copies that hold only what is to go in."""
    assert project.folder
    game = f"game/{project.folder.name}"
    carried = [f"plugins/{number}/{plugin.name}" for number, plugin in enumerate(plugins)]
    imported = modules_imported_by(plugins)
    libraries = [name for name in imported if name in sys.modules]
    launcher = _LAUNCHER.format(game=game, plugins=carried, libraries=libraries, tuning=tuning)
    (scratch / "launcher.py").write_text(launcher, encoding="utf-8")
    _hide_home_from_sysconfig(scratch)
    data = [(project.folder, game), (shipped, "platformer/_data"), *_package_data()]
    data += [(plugin, Path(name).parent) for plugin, name in zip(plugins, carried, strict=True)]
    plan: dict[str, Any] = {
        "name": _NAME,
        "contents": paths.PACKED_FILES,
        "paths": [scratch, _PACKAGE.parent, *(plugin.parent for plugin in plugins)],
        "data": data,
        "modules": [*_own_modules(), *imported],
        "excluded": [name for name in _NOT_NEEDED if not (plugins and name in sys.modules)],
        "left_out": _LEFT_OUT,
        "bundle": {
            "bundle_identifier": f"game.{project.key}",
            "info_plist": dict.fromkeys(
                ("CFBundleName", "CFBundleDisplayName"), project.game.title
            ),
        },
    }
    (scratch / "plan.json").write_text(json.dumps(plan, default=str), encoding="utf-8")
    spec = Path(__file__).with_name("program.spec")
    places = [f"--distpath={scratch / 'dist'}", f"--workpath={scratch / 'build'}"]
    command = [sys.executable, "-m", "PyInstaller", str(spec), "--log-level=WARN", *places]
    if log := _failure_of(command, scratch):
        raise BadInput(Problem("", f"PyInstaller failed:\n{log}"))
    built = scratch / "dist" if sys.platform == "darwin" else scratch / "dist" / _NAME
    sources = json.loads((scratch / "sources.json").read_bytes())
    return Frozen(built / program_name(_NAME), [Path(source) for source in sources if source])


def try_out(program: Path, scratch: Path) -> None:
    """Have the program load its whole game, with no window. Raises BadInput if it cannot."""
    if sys.platform == "darwin":
        program = program / "Contents" / "MacOS" / _NAME
    report = scratch / "self-test.txt"
    log = _failure_of([str(program), SELF_TEST, str(report)], scratch, _SELF_TEST_SECONDS)
    if log or not report.exists():
        cause = report.read_text(encoding="utf-8") if report.exists() else log
        raise BadInput(Problem("", f"the packed game does not load, so it was not kept:\n{cause}"))


def _failure_of(command: list[str], scratch: Path, seconds: float | None = None) -> str:
    """Run a command. If it fails, gives the end of what it printed."""
    with tempfile.TemporaryFile() as log:  # a pipe would be held open by a process that outlives it
        try:
            status = subprocess.run(
                command,
                cwd=scratch,
                env=os.environ | {"PLATFORMER_HOME": str(scratch / "home")},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=seconds,
            ).returncode
        except subprocess.TimeoutExpired:
            return f"it had not finished after {seconds} seconds"
        log.seek(0)
        last = log.read().decode(errors="replace").splitlines()[-_LOG_LINES:]
    return "\n".join([*last, f"(exit status {status})"]) if status else ""


def _hide_home_from_sysconfig(folder: Path) -> None:
    """Python records its install path in a module. Pack a copy without the user's home in it."""
    sysconfig.get_config_vars()  # this imports that module, except on Windows
    for name in [name for name in sys.modules if name.startswith("_sysconfigdata")]:
        text = f"build_time_vars = {sys.modules[name].build_time_vars!r}"
        if len(Path.home().parts) > 1:
            text = text.replace(str(Path.home()), "~")
        (folder / f"{name}.py").write_text(text, encoding="utf-8")


def _own_modules() -> list[str]:
    """Commands are imported by name, and compiled modules hide what they import."""
    names = ["miniaudio", "_cffi_backend", *([_COMPILED, "pymunk"] if find_spec(_COMPILED) else [])]
    for marker in _PACKAGE.rglob("__init__.py"):
        package = ".".join(marker.parent.relative_to(_PACKAGE.parent).parts)
        names += (it.name for it in pkgutil.iter_modules([str(marker.parent)], f"{package}."))
    return names


def _package_data() -> list[tuple[Path, str | Path]]:
    """Each file or folder that a game reads besides its own, and the folder that it goes into."""
    own = [path for path in files_within(_PACKAGE) if path.suffix not in _CODE]
    own = [path for path in own if path.relative_to(_PACKAGE).parts[0] not in _NOT_FOR_PLAY]
    records = metadata.files("sensor-platformer") or ()
    return [
        *((path, path.parent.relative_to(_PACKAGE.parent)) for path in own),
        *((Path(it.locate()), Path(it.parent)) for it in records if it.name == "METADATA"),
        (media_path(RESOURCE), "arcade/resources/assets"),
    ]


def modules_imported_by(plugins: list[Path]) -> list[str]:
    """Their own imports and those of their neighbours. The plug-ins must have been loaded.

    Each library among them is imported, so that `sys.modules` shows what it needs in turn.
    """
    folders = {plugin.parent for plugin in plugins}
    found: list[str] = []
    unread = [(plugin, "") for plugin in plugins]
    while unread:
        for name in _names_imported(*unread.pop()):
            with suppress(Exception):  # an import that fails here is one that it does without
                if name in found or not (spec := find_spec(name)):
                    continue
                top = find_spec(name.partition(".")[0])
                places = (top.submodule_search_locations or [top.origin or ""]) if top else []
                if not any(Path(place).parent in folders for place in places if place):
                    import_module(name)
                elif spec.origin and spec.origin.endswith(".py"):
                    unread.append((Path(spec.origin), spec.parent or ""))
                found.append(name)
    return found


def _names_imported(file: Path, package: str) -> Iterator[str]:
    """In `from a import b`, b may be a module too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
