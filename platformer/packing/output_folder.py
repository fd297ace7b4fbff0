"""The folder that `pack` writes into, which may hold files of the user's too."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem

_MANIFEST: Final = ".packed.json"  # lists every file that `pack` wrote, so that only those go


class OutputFolder:
    def __init__(self, folder: Path, names: list[str], force: bool) -> None:
        """Raises BadInput unless files or folders with these `names` may be written in it."""
        self.folder = folder
        if folder.exists() and not folder.is_dir():
            raise self._refusal("this is a file: name a folder")
        if folder.is_dir() and any(folder.iterdir()) and not force:
            raise self._refusal(
                "this folder is not empty. With --force, a game packed there is replaced"
            )
        self._earlier = self._read_manifest()
        ours = {name.partition("/")[0] for name in self._earlier}
        for name in names:
            if name not in ours and os.path.lexists(folder / name):
                raise self._in_the_way(name)

    def receive(self, built: Path) -> None:
        """Take over all that is in `built`. The earlier game goes only once the new one is here."""
        names = [*_files_in(built)]
        self.folder.mkdir(parents=True, exist_ok=True)
        present = set(_files_in(self.folder))
        for other in sorted(present - self._earlier - {_MANIFEST}):
            if os.path.lexists(built / other):
                raise self._in_the_way(other)
        with tempfile.TemporaryDirectory(prefix=".packing-", dir=self.folder) as scratch:
            arrived = Path(shutil.move(built, scratch))  # a copy, if it is on another disk
            # It lists both games meanwhile, in case this is interrupted.
            self._write_manifest([*self._earlier, *names])
            for name in present & self._earlier:
                self._remove(name)
            for name in names:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (arrived / name).rename(self.folder / name)
            self._write_manifest(names)

    def _remove(self, name: str) -> None:
        """Delete a file, and any folders that this leaves empty."""
        (self.folder / name).unlink()
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (self.folder / folder).rmdir()

    def _read_manifest(self) -> set[str]:
        try:
            return set(map(str, json.loads((self.folder / _MANIFEST).read_bytes())["files"]))
        except (OSError, ValueError, TypeError, LookupError):
            return set()

    def _write_manifest(self, names: list[str]) -> None:
        text = json.dumps({"files": sorted(set(names))}, indent=0)
        (self.folder / _MANIFEST).write_text(text, encoding="utf-8")

    def _in_the_way(self, name: str) -> BadInput:
        cause = "is in the way, and `pack` has no record of writing it"
        return self._refusal(f"{name} {cause}: remove it, or choose another folder")

    def _refusal(self, cause: str) -> BadInput:
        return BadInput(Problem(str(self.folder), cause))


def _files_in(folder: Path) -> Iterator[str]:
    """The paths from `folder` of all its files and links. No link is followed."""
    for parent, folders, files in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for name in (*files, *links):
            yield Path(parent, name).relative_to(folder).as_posix()
