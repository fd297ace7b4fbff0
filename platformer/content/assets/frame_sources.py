"""The four ways in which a skin's frames can be stored, behind one interface."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image

from platformer.content.assets import strips
from platformer.content.assets.aseprite import read_export
from platformer.content.assets.media import (
    FRAME_SIDE,
    PICTURE_SUFFIXES,
    SKIN_FRAMES,
    SKIN_PIXELS,
    media_path,
    own_files,
    read_picture,
    stand_in,
    unusable,
)
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import counting_order, files_within
from platformer.look.names import to_key, without_shared_words
from platformer.look.skins import IDLE, Skin
from platformer.wording import quoted

FrameId = int | str  # a number, or for a `prefix` a name

_NUMBER_AT_END: Final = re.compile(r"[\s_.(-]*\d+\)?$")


class FileAnimation(NamedTuple):
    """An animation that the files themselves describe."""

    frames: Sequence[FrameId]
    loop: bool | None = None


class FrameSource:
    """Both the constructor and `picture` may raise BadInput."""

    def __init__(self, files: list[Path], count: int = 0) -> None:
        self.files = files  # each file is added before it is read, so a broken one is watched too
        self.count = count
        self.doubts: list[str] = []  # about frames that may not have been read as they were meant
        self.runs: dict[str, FileAnimation] = {IDLE: FileAnimation(range(count))}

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


def _check_size(name: str, size: tuple[int, int]) -> None:
    if max(size) > FRAME_SIDE:
        raise unusable(name, f"a frame is too large: the limit is {FRAME_SIDE:,} pixels a side")


class _Sheet(FrameSource):
    def __init__(self, name: str, skin: Skin, files: list[Path]) -> None:
        files += own_files([name])
        self._sheet = sheet = read_picture(name)
        self._size = skin.frame or strips.size_in_name(Path(name).stem, sheet) or sheet.size
        self._margin, self._spacing = skin.margin, skin.spacing
        self._columns, rows = (
            (whole - skin.margin + skin.spacing) // (side + skin.spacing)
            for whole, side in zip(sheet.size, self._size, strict=True)
        )
        if self._columns < 1 or rows < 1:
            raise unusable(name, f"it is {sheet.width} by {sheet.height}, less than one frame")
        _check_size(name, self._size)
        super().__init__(files, self._columns * rows)
        self.runs = {IDLE: FileAnimation([0])} if skin.animations else self.runs
        right, bottom = (
            skin.margin * 2 + count * (side + skin.spacing)
            for count, side in zip((self._columns, rows), self._size, strict=True)
        )
        paint = sheet.getbbox()
        if paint and (paint[2] > right or paint[3] > bottom):
            width, height = self._size
            self.doubts.append(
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
        self._name, export = name, read_export(name)
        files.append(picture := export.picture_beside(path))
        self._sheet, self._layers = read_picture(str(picture)), export.layers_by_frame()
        tags = [tag for tag in export.meta.tags if not self._layers.keys().isdisjoint(tag.span)]
        super().__init__(files, 1 + max([*self._layers, *(tag.last for tag in tags)]))
        self.runs = {
            to_key(tag.name): FileAnimation(tag.order(), False if tag.repeat else None)
            for tag in tags
        } or {IDLE: FileAnimation(sorted(self._layers))}
        self.doubts += export.doubts()

    def seconds(self, frame: FrameId) -> float:
        layers = self._layers.get(frame) if isinstance(frame, int) else None
        return layers[0].duration / 1000 if layers else 0

    def _numbered(self, index: int) -> Image.Image:
        """A frame that the export left out, for being empty, is blank."""
        whole = Image.new("RGBA", next(iter(self._layers.values()))[0].size)
        for depth, layer in enumerate(self._layers.get(index, ())):
            paint = layer.cut_from(self._sheet)
            if paint is None:
                raise unusable(self._name, f"frame {index} lies outside its picture")
            if depth:
                whole.alpha_composite(paint)
            else:
                whole = paint
        return whole


class _Folder(FrameSource):
    def __init__(self, name: str, skin: Skin, files: list[Path]) -> None:
        files.append(folder := media_path(name))
        paths = _pictures_in(name, folder)
        files += [*paths, *{path.parent for path in paths}]
        super().__init__(files)
        pictures = [*self._read_all(name, paths)]
        names = [strips.HINT.sub("", path.stem) for path in paths]
        series = [
            _NUMBER_AT_END.sub("", name) if path.parent == folder else path.parent.name
            for name, path in zip(names, paths, strict=True)
        ]
        lengths = Counter(series)
        sizes = strips.frame_sizes(pictures, skin.frame, numbered=len(lengths) < len(paths))
        self._frames: list[tuple[str, Image.Image, strips.Cell]] = []
        runs = defaultdict(list)
        for (file, picture), size, own, shared in zip(pictures, sizes, names, series, strict=True):
            is_strip = size != picture.size  # so Attack1 and Attack2 are two animations
            run = own if is_strip and lengths[shared] > 1 else shared
            for cell in islice(strips.cells(picture, size), SKIN_FRAMES + 1):
                runs[to_key(run)].append(len(self._frames))
                self._frames.append((file, picture, cell))
            if len(self._frames) > SKIN_FRAMES:
                raise unusable(name, f"it holds too many frames: the limit is {SKIN_FRAMES:,}")
            if not (is_strip or skin.frame) and lengths[shared] == 1 and strips.is_long(picture):
                self.doubts.append(f"{file} is taken as one frame. If it is a strip, give `frame`")
        self.count = len(self._frames)
        self.runs = {
            short or IDLE: FileAnimation(runs[run])
            for run, short in without_shared_words(runs).items()
        }

    def _read_all(self, name: str, paths: Iterable[Path]) -> Iterator[tuple[str, Image.Image]]:
        pixels = 0
        for path in paths:
            try:
                picture = read_picture(str(path))
            except BadInput as error:
                self.doubts.append(str(error))
                picture = stand_in()
            if (pixels := pixels + picture.width * picture.height) > SKIN_PIXELS:
                cause = f"its pictures are too large: the limit is {SKIN_PIXELS:,} pixels"
                raise unusable(name, cause)
            yield path.name, picture

    def _numbered(self, index: int) -> Image.Image:
        file, picture, cell = self._frames[index]
        frame = picture.crop(cell)
        _check_size(file, frame.size)
        return frame


def _pictures_in(name: str, folder: Path) -> list[Path]:
    try:
        found = [path for path in files_within(folder) if path.suffix.lower() in PICTURE_SUFFIXES]
    except OSError as error:
        raise unusable(name, f"it cannot be read ({error.strerror})") from None
    if not found:
        there = folder.is_dir()
        raise unusable(name, "it holds no pictures" if there else "there is no such folder")
    if len(found) > SKIN_FRAMES:
        raise unusable(name, f"it holds too many pictures: the limit is {SKIN_FRAMES:,}")
    return sorted(found, key=counting_order)


class _Prefixed(FrameSource):
    def __init__(self, prefix: str, files: list[Path]) -> None:
        super().__init__(files)
        self._prefix = prefix
        self.runs = {IDLE: FileAnimation([IDLE])}

    def picture(self, frame: FrameId) -> Image.Image:
        name = f"{self._prefix}{frame}.png"
        self.files += own_files([name])
        picture = read_picture(name)
        _check_size(name, picture.size)
        return picture


def frame_source(skin: Skin, files: list[Path]) -> FrameSource:
    """Adds each file that it reads to `files`."""
    if skin.sheet:
        return _Sheet(skin.sheet, skin, files)
    if skin.aseprite:
        return _Aseprite(skin.aseprite, files)
    if skin.folder:
        return _Folder(skin.folder, skin, files)
    return _Prefixed(skin.prefix or "", files)
