"""The sky, and the layers of distant land that slide past more slowly than the ground."""

import math
from random import Random
from typing import Final

from platformer.look.drawings import skylines
from platformer.look.themes import BackdropPicture, Ridge, RidgeShape, Theme
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.gpu import once_a_window, projecting
from platformer.ui.draw.mesh import WHOLE, Mesh, Pattern, pattern, plain
from platformer.ui.draw.shapes import Shapes, stamp
from platformer.ui.draw.style import Colour, faded, from_hex

_TILES_A_SCREEN: Final = 15  # the backdrop keeps its size however the camera zooms
_CLIMB: Final = 30  # tiles; the land sinks as the camera rises, but ever less beyond this
_HORIZON: Final = 0.36  # of the screen's height
_TWINKLES: Final = 7  # groups of stars


@once_a_window
def _outline(shape: RidgeShape, variant: int) -> Pattern:
    return pattern(skylines.ridge_picture(shape, variant), shrinks=False)


def _scatter(seed: str, count: int) -> list[tuple[float, float, float]]:
    random = Random(seed)
    return [((i + random.random()) / count, random.random(), random.random()) for i in range(count)]


_STARS: Final = _scatter("stars", 70)
_CLOUDS: Final = _scatter("clouds", 6)
_MOTES: Final = _scatter("motes", 44)


def _mote(
    x: float, y: float, near: float, colour: Colour
) -> tuple[float, float, float, float, float, Colour]:
    """Adds a mote's pace, radius and colour. A near one is quicker, larger and brighter."""
    pace = (0.5 + 0.6 * near) / _TILES_A_SCREEN
    return x, y, near, pace, 0.0015 + 0.0022 * near, faded(colour, 0.25 + 0.4 * near)


@stamp
def _stars(shapes: Shapes, group: int, width: float) -> None:
    """One group of stars, which twinkle together."""
    for x, y, size in _STARS[group::_TWINKLES]:
        shapes.disc(x * width, 0.62 + 0.38 * y, 0.0008 + 0.0014 * size, faded(style.WHITE, y))


class BackdropArt:
    """Its own coordinates are screen heights, from the bottom left corner."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._pictures = [
            p if isinstance(p, BackdropPicture) else BackdropPicture(image=p)
            for p in theme.backdrop
        ]
        self._motes = (
            [_mote(*mote, from_hex(theme.motes)) for mote in _MOTES] if theme.motes else []
        )
        self._shapes = Shapes()
        self._sprites = pictures.Sprites()

    def draw(self, camera: Camera, seconds: float) -> None:
        width = camera.width / camera.height
        across = camera.x / _TILES_A_SCREEN
        up = _CLIMB * math.tanh(max(0, camera.box[1]) / _CLIMB) / _TILES_A_SCREEN / 3
        layers = self._theme.ridges
        bases = [ridge.base - up * ridge.drift * (not ridge.hangs) for ridge in layers]
        # Software OpenGL pays for every pixel, so a layer stops where a nearer one hides it.
        floors = [
            max([0, *(bases[i] for i in range(nearer, len(layers)) if not layers[i].hangs)])
            for nearer in range(len(layers) + 1)
        ]
        with projecting((0, 0, width, 1)):
            self._draw_sky(width, floors[0])
            self._draw_heavens(width, across, seconds)
            for layer in self._pictures:
                _draw_picture(layer, width, across, up)
            for i, ridge in enumerate(layers):
                self._draw_ridge(ridge, i, width, across, bases[i], floors[i + 1])

    def draw_motes(self, camera: Camera, seconds: float) -> None:
        if not self._motes:
            return
        width = camera.width / camera.height
        blown, sunk = camera.x + seconds * 0.3, camera.y + seconds * self._theme.motes_fall
        for x, y, near, pace, radius, colour in self._motes:
            sway = 0.02 * math.sin(seconds * (0.5 + near) + y * 20)
            across = (x * width + sway - blown * pace) % width
            self._shapes.disc(across, (y - sunk * pace) % 1, radius, colour)
        with projecting((0, 0, width, 1)):
            self._shapes.draw()

    def _draw_sky(self, width: float, floor: float) -> None:
        top, horizon = map(from_hex, self._theme.sky)
        sky = Mesh(plain())
        sky.box((0, _HORIZON, width, 1), WHOLE, horizon, top)
        sky.box((0, min(floor, _HORIZON), width, _HORIZON), WHOLE, horizon)
        sky.draw()

    def _draw_heavens(self, width: float, across: float, seconds: float) -> None:
        theme = self._theme
        for group in range(_TWINKLES if theme.stars else 0):
            twinkle = 0.75 + 0.25 * math.sin(seconds * 2 + group * 2.4)
            self._shapes.stamp(_stars(group, width), 0, 0, opacity=twinkle)
        if theme.sun:
            x, y, colour = theme.sun.at[0] * width, theme.sun.at[1], from_hex(theme.sun.colour)
            for size, opacity in ((1.75, 0.1), (1.33, 0.18), (1, 1)):
                self._shapes.disc(x, y, theme.sun.radius * size, faded(colour, opacity))
        self._shapes.draw()
        if theme.clouds:
            cloud, colour = pictures.texture("drawn:cloud"), from_hex(theme.clouds)
            for x, y, near in _CLOUDS:
                drift = (across + seconds * 0.1) * (0.02 + 0.04 * near)
                x = (x * (width + 0.6) - drift) % (width + 0.6) - 0.3
                paint = faded(colour, 0.35 + 0.4 * near)
                self._sprites.stand(cloud, x, 0.6 + 0.3 * y, 0.05 + 0.06 * near, paint)
            self._sprites.draw()

    def _draw_ridge(
        self, ridge: Ridge, variant: int, width: float, across: float, base: float, floor: float
    ) -> None:
        length = ridge.height * skylines.WIDTH / skylines.HEIGHT
        left = across * ridge.drift / length
        part = (left, 1, left + width / length, 0)
        colour = from_hex(ridge.colour)
        tint = _brightened(colour, 255 / skylines.BODY)
        band, beneath = (0, base, width, base + ridge.height), (0, min(floor, base), width, base)
        if ridge.hangs:
            band, beneath = (0, 1 - base, width, 1 - band[3]), (0, 1 - base, width, 1)
        outline, fill = Mesh(_outline(ridge.shape, variant)), Mesh(plain())
        outline.box(band, part, tint)
        fill.box(beneath, WHOLE, colour)
        outline.draw()
        fill.draw()


def _draw_picture(layer: BackdropPicture, width: float, across: float, up: float) -> None:
    picture = pictures.tiling(layer.image)
    length = layer.height * picture.width / picture.height
    left = across * layer.drift / length
    fills_screen = layer.base + layer.height >= 1  # so it cannot sink without showing its top
    base = layer.base if fills_screen else layer.base - up * layer.drift
    mesh, part = Mesh(picture), (left, 1, left + width / length, 0)
    mesh.box((0, base, width, base + layer.height), part)
    mesh.draw()


def _brightened(colour: Colour, times: float) -> Colour:
    """A mesh's colours may pass 255."""
    red, green, blue = (round(part * times) for part in colour[:3])
    return red, green, blue, colour[3]
