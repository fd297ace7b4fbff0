"""The modules that plug-ins import, including those that they import only when called."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path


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
