"""Text files however an editor saved them, and writes that are never seen half done."""

import os
import re
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple

import charset_normalizer

from platformer.content import limits
from platformer.content.errors import BadInput, Problem

LINE_END: Final = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # all that YAML counts as one

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


class TextFile(NamedTuple):
    text: str
    encoding: str  # in which to save it again


def shown(path: Path) -> str:
    """A path as messages give it: from the current folder, if it lies within."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def bad_file(path: Path, cause: str, line: int = 0, column: int = 0) -> BadInput:
    return BadInput(Problem(shown(path), cause, line, column))


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but false for a name that the system refuses, such as a long one."""
    return os.path.isfile(path)  # noqa: PTH113


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> TextFile:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    # A grid of symbols looks like noise to the library, which by default would reject it.
    found = charset_normalizer.from_bytes(
        _read_bytes(path, limit), cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if found is None:
        raise bad_file(path, "this is not a text file: save it as UTF-8", 1, 1)
    is_marked_utf_8 = found.bom and found.encoding == "utf_8"
    return TextFile(str(found), "utf_8_sig" if is_marked_utf_8 else found.encoding)


def split_lines(text: str, name: str) -> list[str]:
    """Raises BadInput, naming the file `name`, if there are too many."""
    lines = LINE_END.split(text, maxsplit=limits.LINES + 1)
    if len(lines) > limits.LINES + 1:
        raise BadInput(Problem(name, f"too many lines: the limit is {limits.LINES:,}", 1, 1))
    return lines


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise bad_file(path, "this is a folder, where a file is needed")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise bad_file(path, "there is no such file") from None
    except OSError as error:
        raise bad_file(path, f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        cause = f"the file is too large: the limit is {limit:,} bytes"
        raise bad_file(path, cause, 1, 1)
    return data


def check_target(path: Path, overwrite: bool) -> None:
    """Raise BadInput unless a new file may be written here."""
    with reporting_failure(path):
        if path.is_dir():
            cause = "this is a folder: give a file's name"
        elif path.exists() and not path.is_file():
            cause = "cannot be written: it is not an ordinary file"
        elif path.exists() and not overwrite:
            cause = "already exists: choose another name, or add --force to replace it"
        elif not path.parent.is_dir():
            cause = f"cannot be written: there is no folder {path.parent}"
        elif not os.access(path.resolve().parent, os.W_OK):
            cause = "cannot be written: its folder is read-only"
        else:
            return
    raise bad_file(path, cause)


@contextmanager
def new_file(path: Path, overwrite: bool) -> Iterator[Path]:
    """A draft to write, which takes the name `path` only once it is whole and on the disk.

    A file that it replaces keeps its permissions, and links to it still lead there.
    """
    check_target(path, overwrite)
    target = path.resolve()
    draft = target.with_name(f".draft-{os.getpid()}{path.suffix}")
    try:
        with reporting_failure(path):
            draft.write_bytes(b"")
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            check_target(path, overwrite)  # again, since writing may have taken minutes
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with new_file(path, overwrite=True) as draft:
        draft.write_bytes(data)


@contextmanager
def reporting_failure(path: Path, comfort: str = "") -> Iterator[None]:
    """Turn a failure to write into BadInput that names the file."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise bad_file(path, f"cannot be written: {cause}{comfort}") from error
