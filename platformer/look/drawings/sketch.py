"""A pen with smooth edges. Coordinates are pixels from the top left."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from platformer.units import Box, Point

Paint = str | tuple[int, int, int, int]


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


def in_a_row(frames: Sequence[Image.Image]) -> Image.Image:
    """A sprite sheet of frames that are all one size."""
    width, height = frames[0].size
    sheet = Image.new("RGBA", (width * len(frames), height))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index * width, 0))
    return sheet
