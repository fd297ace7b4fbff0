"""The four ways in which a skin's frames can be stored, behind one interface."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image

from platformer.content.assets.aseprite import read_export
from platformer.content.assets.media import FRAME_SIDE, SKIN_FRAMES, media_path, own_files, unusable
from platformer.content.assets.pictures import SUFFIXES, read_picture
from platformer.content.documents.scalars import quoted
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import counting_order, files_within
from platformer.look.names import to_key
from platformer.look.skins import IDLE, LONGEST_ANIMATION, Skin

FrameId = int | str  # a number, or for a `prefix` a name

_NUMBER_AT_END: Final = re.compile(r"[\s_.(-]*\d+\)?$")


class Run(NamedTuple):
    """An animation that the files themselves describe."""

    frames: Sequence[FrameId]
    loop: bool | None = None


class FrameSource:
    """Making one, and asking it for a frame, may raise BadInput."""

    def __init__(self, files: list[Path], count: int = 0) -> None:
        self.files = files  # each that it reads is added, even one that then fails
        self.count = count
        self.doubt = ""  # about frames that could be read, but perhaps not as they were meant
        self.runs: dict[str, Run] = {IDLE: Run(range(min(count, LONGEST_ANIMATION)))}

    def picture(self, frame: FrameId) -> Image.Image:
        if isinstance(frame, str) or not 0 <= frame < self.count:
            cause = f"there is no frame {quoted(str(frame))}: they are from 0 to {self.count - 1}"
            raise BadInput(Problem("", cause))
        return self._numbered(frame)

    def seconds(self, frame: FrameId) -> float:
        """How long a frame shows, or 0 if the files do not say."""
        return 0

    def _numbered(self, index: int) -> Image.Image:
        raise NotImplementedError


def _read_frame(name: str) -> Image.Image:
    picture = read_picture(name)
    _check_size(name, picture.size)
    return picture


def _check_size(name: str, size: tuple[int, int]) -> None:
    if max(size) > FRAME_SIDE:
        raise unusable(name, f"a frame is too large: the limit is {FRAME_SIDE:,} pixels a side")


class _Sheet(FrameSource):
    def __init__(self, name: str, skin: Skin, files: list[Path]) -> None:
        files += own_files([name])
        self._sheet = sheet = read_picture(name)
        self._size = skin.frame or sheet.size
        self._margin, self._spacing = skin.margin, skin.spacing
        self._columns, rows = (
            (whole - skin.margin + skin.spacing) // (side + skin.spacing)
            for whole, side in zip(sheet.size, self._size, strict=True)
        )
        if self._columns < 1 or rows < 1:
            raise unusable(name, f"it is {sheet.width} by {sheet.height}, less than one frame")
        _check_size(name, self._size)
        super().__init__(files, self._columns * rows)
        self.runs = {IDLE: Run([0])} if skin.animations else self.runs
        right, bottom = (
            skin.margin * 2 + count * (side + skin.spacing)
            for count, side in zip((self._columns, rows), self._size, strict=True)
        )
        paint = sheet.getbbox()
        if paint and (paint[2] > right or paint[3] > bottom):
            width, height = self._size
            self.doubt = (
                f"frames of {width} by {height} leave out part of a sheet of "
                f"{sheet.width} by {sheet.height}: is `frame` right?"
            )

    def _numbered(self, index: int) -> Image.Image:
        (row, column), (width, height) = divmod(index, self._columns), self._size
        left = self._margin + column * (width + self._spacing)
        top = self._margin + row * (height + self._spacing)
        return self._sheet.crop((left, top, left + width, top + height))


class _Aseprite(FrameSource):
    def __init__(self, name: str, files: list[Path]) -> None:
        files.append(path := media_path(name))
        self._name, self._export = name, read_export(name)
        files.append(picture := self._export.picture_beside(path))
        self._sheet = read_picture(str(picture))
        super().__init__(files, len(self._export.frames))
        self.runs = {
            to_key(tag.name): Run(tag.order(LONGEST_ANIMATION), False if tag.repeat else None)
            for tag in self._export.meta.tags
        } or self.runs

    def seconds(self, frame: FrameId) -> float:
        is_there = isinstance(frame, int) and 0 <= frame < self.count
        return self._export.frames[int(frame)].duration / 1000 if is_there else 0

    def _numbered(self, index: int) -> Image.Image:
        picture = self._export.frames[index].cut_from(self._sheet)
        if picture is None:
            raise unusable(self._name, f"frame {index} lies outside its picture")
        return picture


class _Folder(FrameSource):
    def __init__(self, name: str, files: list[Path]) -> None:
        files.append(folder := media_path(name))
        try:
            found = [path for path in files_within(folder) if path.suffix.lower() in SUFFIXES]
        except OSError as error:
            raise unusable(name, f"it cannot be read ({error.strerror})") from None
        if not found:
            there = folder.is_dir()
            raise unusable(name, "it holds no pictures" if there else "there is no such folder")
        if len(found) > SKIN_FRAMES:
            raise unusable(name, f"it holds too many pictures: the limit is {SKIN_FRAMES:,}")
        self._paths = sorted(found, key=counting_order)
        files += [*self._paths, *{path.parent for path in found}]
        super().__init__(files, len(found))
        frames = defaultdict(list)
        for index, run in enumerate(_run_names(folder, self._paths)):
            frames[run].append(index)
        self.runs = {run: Run(indices) for run, indices in frames.items()}

    def _numbered(self, index: int) -> Image.Image:
        return _read_frame(str(self._paths[index]))


def _run_names(folder: Path, paths: list[Path]) -> list[str]:
    """Each frame's subfolder, or its name less its number and what all begin with: `elf_`."""
    names = [
        to_key(_NUMBER_AT_END.sub("", path.stem) if path.parent == folder else path.parent.name)
        for path in paths
    ]
    words = [name.split("_") for name in names]
    while all(len(name) > 1 and name[0] == words[0][0] for name in words):
        words = [name[1:] for name in words]
    return ["_".join(name) or IDLE for name in words]


class _Prefixed(FrameSource):
    def __init__(self, prefix: str, files: list[Path]) -> None:
        super().__init__(files)
        self._prefix = prefix
        self.runs = {IDLE: Run([IDLE])}

    def picture(self, frame: FrameId) -> Image.Image:
        name = f"{self._prefix}{frame}.png"
        self.files += own_files([name])
        return _read_frame(name)


def frame_source(skin: Skin, files: list[Path]) -> FrameSource:
    """Adds to `files` all that it reads."""
    if skin.sheet:
        return _Sheet(skin.sheet, skin, files)
    if skin.aseprite:
        return _Aseprite(skin.aseprite, files)
    if skin.folder:
        return _Folder(skin.folder, files)
    return _Prefixed(skin.prefix or "", files)
