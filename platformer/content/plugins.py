"""Python files of the user's own actions and conditions. Only `--plugin` leads here."""

import sys
import traceback
from collections.abc import Iterable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file

_loaded: Final[dict[Path, None]] = {}


def load_plugins(paths: Iterable[Path]) -> None:
    """Run each file once. Raises BadInput, with the line, if one fails."""
    for path in paths:
        if not is_file(path):
            raise BadInput(Problem(str(path), "there is no such plug-in file"))
        if path.resolve() not in _loaded:
            _run(path)
            _loaded[path.resolve()] = None


def loaded_plugins() -> tuple[Path, ...]:
    """What another process must load in order to run the same archetypes."""
    return tuple(_loaded)


def _run(path: Path) -> None:
    file = path.resolve()
    spec = spec_from_file_location(f"platformer_plugin_{len(_loaded)}_{file.stem}", file)
    if spec is None or spec.loader is None:
        raise BadInput(Problem(str(path), "a plug-in is a Python file, whose name ends in .py"))
    module = sys.modules[spec.name] = module_from_spec(spec)
    if str(file.parent) not in sys.path:  # so that it can import its neighbours
        sys.path.append(str(file.parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise BadInput(_failure(path, error)) from error


def _failure(path: Path, error: BaseException) -> Problem:
    """The error as a problem, placed at the last line of the plug-in that was run."""
    file, text = str(path.resolve()), str(error)
    steps = traceback.extract_tb(error.__traceback__)
    lines = [step.lineno for step in steps if step.filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, text = [error.lineno], error.msg
    cause = f"the plug-in failed: {type(error).__name__}: {text}"
    return Problem(str(path), cause, (lines[-1] or 0) if lines else 0, 1)
