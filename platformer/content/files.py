"""Text files however an editor saved them, and writes that are never seen half done."""

import codecs
import os
import re
import shutil
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from platformer.content import limits
from platformer.content.errors import BadInput, Problem

LINE_END: Final = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # all that YAML counts as one

_MARKS: Final = (  # UTF-32 first, since its little-endian mark begins like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)


@dataclass(frozen=True)
class TextFile:
    """A file's text, with all that is needed to save it again byte for byte."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def shown(path: Path) -> str:
    """A path as messages give it: from the current folder, if it lies within."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but false for a name that the system refuses, such as a long one."""
    return os.path.isfile(path)  # noqa: PTH113


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> TextFile:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    data = _read_bytes(path, limit)
    mark, encodings = _encodings(data)
    for encoding in encodings:
        try:
            return TextFile(data[len(mark) :].decode(encoding), encoding, mark)
        except UnicodeDecodeError:
            continue
    raise BadInput(Problem(shown(path), "this is not a text file: save it as UTF-8", 1, 1))


def split_lines(text: str, name: str) -> list[str]:
    """Raises BadInput, naming the file `name`, if there are too many."""
    lines = LINE_END.split(text, maxsplit=limits.LINES + 1)
    if len(lines) > limits.LINES + 1:
        raise BadInput(Problem(name, f"too many lines: the limit is {limits.LINES:,}", 1, 1))
    return lines


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise BadInput(Problem(shown(path), "this is a folder, where a file is needed"))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput(Problem(shown(path), "there is no such file")) from None
    except OSError as error:
        raise BadInput(Problem(shown(path), f"cannot be read: {error.strerror}")) from None
    if len(data) > limit:
        cause = f"the file is too large: the limit is {limit:,} bytes"
        raise BadInput(Problem(shown(path), cause, 1, 1))
    return data


def _encodings(data: bytes) -> tuple[bytes, tuple[str, ...]]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, (encoding,)
    if data[:2].count(0) == 1:  # UTF-16 with no mark; these files start with an ASCII character
        return b"", ("utf-16-be" if data[0] == 0 else "utf-16-le",)
    return b"", ("utf-8", "cp1252")


def write_atomically(path: Path, data: bytes) -> None:
    """Write a whole file or none of it. An existing file keeps its permissions, and links to it."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(Problem(shown(path), f"cannot be written: {error.strerror}")) from None
