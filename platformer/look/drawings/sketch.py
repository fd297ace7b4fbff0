"""Drawing pictures with smooth edges, and sheets of them. Pixels count from the top left."""

import math
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from PIL import Image, ImageDraw, ImageFilter

from platformer.units import Box, Point

Paint = str | tuple[int, int, int, int]
Drawings = dict[str, Callable[[], Image.Image]]  # by name

_Arguments = ParamSpec("_Arguments")


class Sketch:
    """A picture that is drawn large and then shrunk, since Pillow does not smooth edges."""

    def __init__(self, width: int, height: int, detail: int = 4) -> None:
        self.origin: Point = (0, 0)  # added to all that is drawn from now on
        self._detail = detail
        self._image = Image.new("RGBA", (width * detail, height * detail))
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, points: Sequence[Point], paint: Paint) -> None:
        self._pen.polygon(self._placed(points), paint)

    def box(self, box: Box, paint: Paint, radius: float = 0) -> None:
        self._pen.rounded_rectangle(self._placed([box[:2], box[2:]]), radius * self._detail, paint)

    def oval(self, box: Box, paint: Paint) -> None:
        self._pen.ellipse(self._placed([box[:2], box[2:]]), paint)

    def disc(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), paint)

    def stroke(self, points: Sequence[Point], paint: Paint, width: float) -> None:
        """A line with round ends and joints."""
        self._pen.line(self._placed(points), paint, round(width * self._detail))
        for x, y in points:
            self.disc(x, y, width / 2, paint)

    def finished(self) -> Image.Image:
        return self._image.reduce(self._detail)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        left, top = self.origin
        return [((left + x) * self._detail, (top + y) * self._detail) for x, y in points]


def sketched(
    width: int, height: int
) -> Callable[[Callable[Concatenate[Sketch, _Arguments], None]], Callable[_Arguments, Image.Image]]:
    """Turns a function that draws on a sketch of this size into one that gives the picture."""

    def decorate(
        draw: Callable[Concatenate[Sketch, _Arguments], None],
    ) -> Callable[_Arguments, Image.Image]:
        def picture(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Image.Image:
            sketch = Sketch(width, height)
            draw(sketch, *args, **kwargs)
            return sketch.finished()

        return picture

    return decorate


def sheet_of(frames: Sequence[Image.Image], columns: int | None = None) -> Image.Image:
    """A sprite sheet of frames that are all one size. By default it has one row."""
    (width, height), columns = frames[0].size, columns or len(frames)
    sheet = Image.new("RGBA", (width * columns, height * math.ceil(len(frames) / columns)))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index % columns * width, index // columns * height))
    return sheet


def sharply_edged(picture: Image.Image, paint: Paint) -> Image.Image:
    """Pixel art with an edge one pixel wide. The picture must have an empty margin for it."""
    edge = Image.new("RGBA", picture.size)
    edge.paste(paint, mask=picture.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(edge, picture)
