"""With PLATFORMER_COMPILE=1, mypyc compiles a wheel's simulation. Otherwise this does nothing."""

import ast
import contextlib
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("physics", "character", "sensors", "navigation", "brain", "world")
ALSO = ("state.py", "units.py")
LEFT_OUT = (
    "__init__.py",
    # Classes in files that are left out derive from theirs.
    "brain/actions/base.py",
    "brain/rules/forms.py",
    # It makes pydantic's models, whose fields are not of the types that they claim.
    "brain/rules/verbs.py",
    # A kind of thing declares its settings beside its behaviour.
    "world/things/*.py",
    # Recordings are decoded by these files' annotations, which compiling would cut short.
    "world/frame.py",
    "sensors/notes.py",
)
# Fused multiply-add would change last bits, and recordings must verify across the two builds.
EXACT_FLOATS = "/fp:strict" if os.name == "nt" else "-ffp-contract=off"
DERIVED_FROM = {"Cache", "Fixed", "Judge", "LockSense"}  # by classes in files that are left out
NEVER_NATIVE = ("NamedTuple", "Protocol", "TypedDict")
MYPYC_ATTR = "import typing\nif typing.TYPE_CHECKING: from mypy_extensions import mypyc_attr\n"


def is_wanted() -> bool:
    return os.environ.get("PLATFORMER_COMPILE", "0") not in ("", "0")


def needs_annotations(path: Path) -> bool:
    """Settings, actions and effects are declared by annotations, which compiling would drop."""
    statements = ast.parse(path.read_bytes()).body
    bases = (base for it in statements if isinstance(it, ast.ClassDef) for base in it.bases)
    marks = (mark for it in statements for mark in getattr(it, "decorator_list", ()))
    return any(ast.unparse(base).endswith("Settings") for base in bases) or any(
        ast.unparse(mark).startswith(("action(", "effect(")) for mark in marks
    )


def sources(root: Path) -> list[str]:
    package = root / "platformer"
    paths = [path for name in PACKAGES for path in sorted((package / name).rglob("*.py"))]
    kept = (path for path in paths if not any(map(path.match, LEFT_OUT)))
    wanted = (path for path in kept if not needs_annotations(path))
    return [str(path.relative_to(root)) for path in (*wanted, *(package / it for it in ALSO))]


def mark_classes(path: Path) -> None:
    """Let a snapshot make their objects without `__init__`, and Python derive from some."""
    # mypyc 2.5 never runs the `__init__` of a marked class whose metaclass is ABCMeta. Nor, when
    # Python calls the class, one that takes `*arguments`, so none of ours may.
    text = path.read_text(encoding="utf-8").replace("(ABC):", ":")
    lines, statements = text.splitlines(keepends=True), ast.parse(text).body
    for it in reversed(statements):
        if isinstance(it, ast.ClassDef) and not any(
            ast.unparse(base).startswith(NEVER_NATIVE) for base in it.bases
        ):
            is_base = ", allow_interpreted_subclasses=True" * (it.name in DERIVED_FROM)
            lines.insert(it.lineno - 1, f"@mypyc_attr(serializable=True{is_base})\n")
    path.write_text(MYPYC_ATTR + "".join(lines), encoding="utf-8")


def compile_into(out: Path, root: Path) -> None:
    """Build the extension modules, from a copy so that nothing is left among the sources."""
    from mypyc.build import mypycify
    from setuptools import Distribution

    with tempfile.TemporaryDirectory() as work, contextlib.chdir(work):
        shutil.copytree(root / "platformer", "platformer")
        Path("platformer/__init__.py").write_text("")  # or mypy would read the rest, and arcade
        compiled = sources(Path(work))
        for path in compiled:
            mark_classes(Path(path))
        modules = mypycify(
            ["--strict", "--follow-imports=silent", *compiled],
            multi_file=True,
            opt_level=os.environ.get("MYPYC_OPT_LEVEL", "1"),
            debug_level="0",
            group_name="platformer_simulation",
        )
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, EXACT_FLOATS]
        build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
        build.build_lib, build.build_temp = str(out), "objects"
        build.ensure_finalized()
        build.run()


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        typed = [
            it for it in self.metadata.core.dependencies if it.startswith(("pydantic", "pymunk"))
        ]
        return ["mypy>=2.5,<3", "setuptools>=70", *typed] if is_wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not is_wanted() or version == "editable":
            return
        self._out = Path(tempfile.mkdtemp())
        compile_into(self._out, Path(self.root))
        for path in self._out.rglob("*.*"):
            build_data["force_include"][str(path)] = path.relative_to(self._out).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if not build_data["pure_python"]:
            shutil.rmtree(self._out)
