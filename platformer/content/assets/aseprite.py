"""Aseprite's sheet export: a picture, and a JSON file in its hash or its array form."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Final, Literal

from PIL import Image
from pydantic import BaseModel, Field, ValidationError

from platformer.content.assets.media import FRAME_SIDE, SKIN_FRAMES, existing_file, unusable
from platformer.content.files import bad_file, is_file, read_text
from platformer.look.skins import LONGEST_ANIMATION

_Pixels = Annotated[int, Field(ge=-100_000, le=100_000)]

# Aseprite's own name for a frame. It has the layer or the tag only if the export is split by them.
_NAME: Final = re.compile(
    r"(?P<title>.*?)(?: \((?P<layer>.*)\))?(?: #(?P<tag>.*?))?(?: (?P<number>\d{1,4}))?\.[a-z]+"
)


class _Size(BaseModel):
    w: int = Field(ge=0, le=FRAME_SIDE)
    h: int = Field(ge=0, le=FRAME_SIDE)


class _Rect(_Size):
    x: _Pixels
    y: _Pixels


class PackedFrame(BaseModel):
    filename: str = Field("", max_length=500)
    frame: _Rect  # in the picture
    rotated: bool = False  # never by Aseprite, but by packers that write the same format
    trimmed_to: _Rect | None = Field(None, alias="spriteSourceSize")  # within the canvas
    canvas: _Size | None = Field(None, alias="sourceSize")
    duration: float = Field(100, ge=0, le=1e6)  # milliseconds

    @property
    def size(self) -> tuple[int, int]:
        canvas = self.canvas or self.frame
        return max(1, canvas.w), max(1, canvas.h)

    def cut_from(self, sheet: Image.Image) -> Image.Image | None:
        """The frame on its whole canvas, as before any trimming. None if it is not in the sheet."""
        at, kept = self.frame, self.trimmed_to or self.frame.model_copy(update={"x": 0, "y": 0})
        width, height = (at.h, at.w) if self.rotated else (at.w, at.h)
        if min(at.x, at.y) < 0 or at.x + width > sheet.width or at.y + height > sheet.height:
            return None
        paint = sheet.crop((at.x, at.y, at.x + width, at.y + height))
        padding = max(0, min(at.w - kept.w, at.h - kept.h) // 2)  # the export's Inner Padding
        whole = Image.new("RGBA", self.size)
        whole.paste(
            paint.transpose(Image.Transpose.ROTATE_90) if self.rotated else paint,
            (kept.x - padding, kept.y - padding),
        )
        return whole


class FrameTag(BaseModel):
    name: str
    first: int = Field(alias="from", ge=0, le=SKIN_FRAMES)
    last: int = Field(alias="to", ge=0, le=SKIN_FRAMES)
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: int = Field(0, ge=0)  # passes, where there and back is two; 0 is for ever

    @property
    def span(self) -> range:
        return range(self.first, self.last + 1)

    def order(self) -> list[int]:
        """The frames of one loop, or of every pass if it stops, up to just past the limit."""
        one_pass = list(self.span)
        if self.direction.endswith("reverse"):
            one_pass.reverse()
        turns = self.direction.startswith("pingpong") and len(one_pass) > 1
        if not self.repeat:
            return one_pass + one_pass[-2:0:-1] if turns else one_pass
        frames = list(one_pass)
        for _ in range(min(self.repeat - 1, 2 * LONGEST_ANIMATION // max(1, len(one_pass)))):
            if turns:
                one_pass.reverse()
            frames += one_pass[1:] if turns else one_pass  # the frame at a turn shows once
        return frames


class _Meta(BaseModel):
    image: str = ""
    version: str | float = ""
    tags: list[FrameTag] = Field([], alias="frameTags", max_length=SKIN_FRAMES)


class SheetExport(BaseModel):
    frames: list[PackedFrame] = Field(min_length=1, max_length=SKIN_FRAMES)
    meta: _Meta = _Meta(frameTags=[])

    def layers_by_frame(self) -> dict[int, list[PackedFrame]]:
        """The layers of each frame, the lowest first, by the frame's number in the sprite.

        Tags count in those numbers, whatever was exported. Split Layers, Split Tags and Ignore
        Empty all move a frame from its place in the list, and only its name shows where from.
        """
        places = self._places_by_name() or [(index, "") for index in range(len(self.frames))]
        layers: dict[int, dict[str, PackedFrame]] = defaultdict(dict)
        for (number, layer), frame in zip(places, self.frames, strict=True):
            layers[number][layer] = frame  # tags that overlap export a frame twice
        return {number: list(by_layer.values()) for number, by_layer in layers.items()}

    def doubts(self) -> Iterator[str]:
        numbers, tags = self.layers_by_frame(), self.meta.tags
        if not self._places_by_name():
            names = (_NAME.fullmatch(frame.filename) for frame in self.frames)
            is_split = len({name["tag"] for name in names if name}) > 1
            if any(is_split or tag.last >= len(numbers) for tag in tags):
                yield (
                    "its tags do not fit its frames. Export it with the usual Item Filename, "
                    "or without Ignore Empty and Split Tags"
                )
        elif (
            str(self.meta.version).startswith("1.2")
            and max(numbers) >= len(numbers)
            and any(tags)
            and all(tag.last < len(numbers) for tag in tags)
        ):
            yield "Aseprite 1.2 numbers tags in two ways with Ignore Empty. Export it without that"

    def _places_by_name(self) -> list[tuple[int, str]]:
        """Each frame's number and layer. It is empty if the names add nothing to the order."""
        names = [name for frame in self.frames if (name := _NAME.fullmatch(frame.filename))]
        if len(names) < len(self.frames) or len({name["title"] for name in names}) > 1:
            return []
        firsts = {tag.name: tag.first for tag in self.meta.tags}
        places = []
        for name in names:
            tag, number = name["tag"], int(name["number"] or 0)
            if f"{tag} {number}" in firsts and tag not in firsts:
                tag, number = f"{tag} {number}", 0  # a tag of one frame, such as "Hit 2"
            if tag and tag not in firsts:
                return []
            places.append((firsts.get(tag, 0) + number, name["layer"] or ""))
        if not any(name["tag"] for name in names):
            numbers = [number for number, _ in places]
            in_a_row = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
            fits = all(tag.last < len(numbers) for tag in self.meta.tags)
            if (in_a_row and fits) or len(set(places)) < len(places):
                return []
        return places

    def picture_beside(self, file: Path) -> Path:
        """Old releases give the picture's whole path on the artist's machine; new ones its name."""
        named = self.meta.image.replace("\\", "/")
        places = [file.with_suffix(".png")]
        if name := PureWindowsPath(named).name:
            places[:0] = file.parent / name, file.parent / named
        return next(filter(is_file, places), places[0])


class _Object(dict[str, Any]):
    """Keeps the values of repeated keys: frames all have one name if it lacks their number."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_export(name: str) -> SheetExport:
    """Raises BadInput."""
    path = existing_file(name)
    if path.suffix.lower() in (".ase", ".aseprite", ".png"):
        raise unusable(name, "name the JSON data that File > Export Sprite Sheet writes")
    try:
        data = json.loads(read_text(path).text, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON ({error.msg})"
        raise bad_file(path, cause, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise unusable(name, "it is not valid JSON") from None
    if isinstance(data, dict) and isinstance(data.get("frames"), _Object):
        data["frames"] = [
            {"filename": key, **value} if isinstance(value, dict) else value
            for key, value in data["frames"].pairs
        ]
    try:
        return SheetExport.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        cause = f"it is not a sheet export that can be used ({where}: {first['msg']})"
        raise unusable(name, cause) from None
