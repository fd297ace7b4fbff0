"""Aseprite's sheet export: a picture, and a JSON file in its hash or its array form."""

import json
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal

from PIL import Image
from pydantic import BaseModel, Field, ValidationError

from platformer.content.assets.media import FRAME_SIDE, SKIN_FRAMES, existing_file, unusable
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, read_text, shown

_Pixels = Annotated[int, Field(ge=-100_000, le=100_000)]


class _Size(BaseModel):
    w: int = Field(ge=0, le=FRAME_SIDE)
    h: int = Field(ge=0, le=FRAME_SIDE)


class _Rect(_Size):
    x: _Pixels
    y: _Pixels


class Frame(BaseModel):
    frame: _Rect  # in the picture
    rotated: bool = False  # never by Aseprite, but by packers that write the same format
    trimmed_to: _Rect | None = Field(None, alias="spriteSourceSize")  # within the canvas
    canvas: _Size | None = Field(None, alias="sourceSize")
    duration: float = Field(100, ge=0, le=1e6)  # milliseconds

    def cut_from(self, sheet: Image.Image) -> Image.Image | None:
        """On its whole canvas, as it was before any trimming. None if it is not in the sheet."""
        at, canvas = self.frame, self.canvas or self.frame
        width, height = (at.h, at.w) if self.rotated else (at.w, at.h)
        if min(at.x, at.y) < 0 or at.x + width > sheet.width or at.y + height > sheet.height:
            return None
        paint = sheet.crop((at.x, at.y, at.x + width, at.y + height))
        corner = (self.trimmed_to.x, self.trimmed_to.y) if self.trimmed_to else (0, 0)
        whole = Image.new("RGBA", (max(1, canvas.w), max(1, canvas.h)))
        whole.paste(paint.transpose(Image.Transpose.ROTATE_90) if self.rotated else paint, corner)
        return whole


class Tag(BaseModel):
    name: str
    first: int = Field(alias="from", ge=0, le=SKIN_FRAMES)
    last: int = Field(alias="to", ge=0, le=SKIN_FRAMES)
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: int = Field(0, ge=0)  # passes, where there and back is two; 0 is for ever

    def order(self, most: int) -> list[int]:
        """The frames of one loop, or of every pass if it stops. Never more than `most`."""
        one_pass = list(range(self.first, self.last + 1))
        if self.direction.endswith("reverse"):
            one_pass.reverse()
        turns = self.direction.startswith("pingpong") and len(one_pass) > 1
        if not self.repeat:
            return (one_pass + one_pass[-2:0:-1] if turns else one_pass)[:most]
        frames = list(one_pass)
        for _ in range(min(self.repeat - 1, most // max(1, len(one_pass)))):
            if turns:
                one_pass.reverse()
            frames += one_pass[1:] if turns else one_pass  # the frame at a turn shows once
        return frames[:most]


class _Meta(BaseModel):
    image: str = ""
    tags: list[Tag] = Field([], alias="frameTags", max_length=SKIN_FRAMES)


class Export(BaseModel):
    frames: list[Frame] = Field(min_length=1, max_length=SKIN_FRAMES)
    meta: _Meta = _Meta(frameTags=[])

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
        self.in_order = [value for _, value in pairs]


def read_export(name: str) -> Export:
    """Raises BadInput."""
    path = existing_file(name)
    if path.suffix.lower() in (".ase", ".aseprite", ".png"):
        raise unusable(name, "name the JSON data that File > Export Sprite Sheet writes")
    try:
        data = json.loads(read_text(path).text, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON ({error.msg})"
        raise BadInput(Problem(shown(path), cause, error.lineno, error.colno)) from None
    except (ValueError, RecursionError):
        raise unusable(name, "it is not valid JSON") from None
    if isinstance(data, dict) and isinstance(data.get("frames"), _Object):
        data["frames"] = data["frames"].in_order
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        cause = f"it is not a sheet export that can be used ({where}: {first['msg']})"
        raise unusable(name, cause) from None
