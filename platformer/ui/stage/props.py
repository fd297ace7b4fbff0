"""Moving platforms, coins, checkpoints, goals and signposts."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Final

from platformer.look.themes import Theme
from platformer.physics.geometry import bounds, corners, overlap
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.ground import PLANK_DEPTH
from platformer.ui.stage.outlines import platform_outline, turned
from platformer.ui.stage.tween import Moment
from platformer.units import Box, Point
from platformer.world.frame import Pose
from platformer.world.level import Level, Platform

_SHIPPED: Final = Theme().props
_COIN_HEIGHT: Final = 0.62  # tiles
_STEEL: Final[Colour] = (150, 166, 190, 255)
_DARK_STEEL: Final[Colour] = (52, 60, 88, 255)
_BRIGHT_STEEL: Final[Colour] = (214, 226, 240, 255)


class Places:
    """Points in order of x, so that those in view are found without looking at the rest."""

    def __init__(self, points: Iterable[Point]) -> None:
        self._sorted = sorted((x, y, index) for index, (x, y) in enumerate(points))

    def within(self, box: Box) -> Iterator[tuple[float, float, int]]:
        """Each one's x, y and original index."""
        first, last = (bisect_left(self._sorted, (x,)) for x in (box[0], box[2]))
        return (place for place in self._sorted[first:last] if box[1] <= place[1] <= box[3])


class Props:
    def __init__(self, level: Level, theme: Theme) -> None:
        self._pictures = theme.props
        self._platforms = [(platform, bounds(platform.path)) for platform in level.platforms]
        self._coins, self._flags = Places(level.coins), Places(level.checkpoints)
        self._goals, self._signs = Places(level.goals), Places(sign.at for sign in level.signs)
        self._sprites, self._shapes = pictures.Sprites(), Shapes()

    def draw(self, camera: Camera, moment: Moment) -> None:
        view, frame, seconds = camera.around(3), moment.frame, moment.seconds
        self._draw_platforms(camera, moment)
        for x, y, _ in self._signs.within(view):
            self._sprites.stand(pictures.texture(self._pictures.sign), x, y, 1.15)
        for x, y, _ in self._goals.within(view):
            self._add_goal(x, y, frame.goal_open, seconds)
        for x, y, index in self._flags.within(view):
            self._add_checkpoint(x, y, index == frame.checkpoint, seconds)
        taken = set(frame.coins)
        for x, y, index in self._coins.within(view):
            if index not in taken:
                self._add_coin(x, y, seconds)
        self._sprites.draw()

    def _add_checkpoint(self, x: float, y: float, is_reached: bool, seconds: float) -> None:
        name, waving = self._pictures.checkpoint, self._pictures.reached_checkpoint
        is_shipped = name == _SHIPPED.checkpoint
        if is_reached and (is_shipped or waving != _SHIPPED.reached_checkpoint):
            name = waving[int(seconds * 4) % len(waving)]
        elif is_reached:  # a theme that has only the one picture
            self._add_glow(x, y, seconds)
        to_pole = 0.7 if is_shipped else 0  # the shipped flag's is at its left
        self._sprites.stand(pictures.texture(name), x + to_pole, y, 1.6)

    def _add_coin(self, x: float, y: float, seconds: float) -> None:
        coin, phase = pictures.texture(self._pictures.coin), seconds * 3 + x * 0.6
        width = max(0.1, _COIN_HEIGHT * abs(math.cos(phase))) * coin.width / coin.height
        self._sprites.add(coin, x, y + 0.5 + 0.05 * math.sin(phase), width, _COIN_HEIGHT)

    def _add_goal(self, x: float, y: float, is_open: bool, seconds: float) -> None:
        name, shut, paint = self._pictures.goal, self._pictures.shut_goal, style.WHITE
        if is_open:
            self._add_glow(x, y, seconds)
        elif name == _SHIPPED.goal or shut != _SHIPPED.shut_goal:
            name = shut
        else:  # a theme that has only the one picture
            paint = style.TRACK
        self._sprites.stand(pictures.texture(name), x, y, 2.2, paint)

    def _add_glow(self, x: float, y: float, seconds: float) -> None:
        size, light = 4.6 + 0.3 * math.sin(seconds * 2), faded(style.ACCENT, 0.75)
        self._sprites.add(pictures.texture("drawn:glow"), x, y + 1, size, size, light)

    def _draw_platforms(self, camera: Camera, moment: Moment) -> None:
        planks = Mesh(pictures.tiling(self._pictures.one_way))
        for (platform, track), pose in zip(self._platforms, moment.platforms(), strict=False):
            if not overlap(track, camera.around(max(platform.size))):
                continue
            if platform.speed and len(platform.path) > 1:
                self._add_track(platform)
            if platform.kind == "solid":
                self._add_girder(platform, pose)
            else:
                self._add_planks(planks, platform, pose)
        self._shapes.draw()
        planks.draw()

    def _add_track(self, platform: Platform) -> None:
        for colour, width in ((faded(style.INK, 0.3), 0.09), (faded(style.WHITE, 0.3), 0.04)):
            self._shapes.path(platform.path, colour, width)
            for end in (platform.path[0], platform.path[-1]):
                self._shapes.disc(*end, width + 0.05, colour)

    def _add_girder(self, platform: Platform, pose: Pose) -> None:
        outline = platform_outline(platform, pose)
        half, rise = platform.size[0] / 2, platform.size[1] / 2
        inset = min(0.09, rise, half)
        self._shapes.polygon(outline, _STEEL)
        shine = turned(pose, inset - half, rise - inset), turned(pose, half - inset, rise - inset)
        self._shapes.path(shine, _BRIGHT_STEEL, inset)
        self._shapes.path([*outline, outline[0]], _DARK_STEEL, 0.07)
        bolts = int(min(half * 2, 60)) + 1
        for bolt in range(bolts):
            x = half * (2 * bolt + 1 - bolts) / bolts
            self._shapes.disc(*turned(pose, x, -inset / 3), inset * 0.6, _DARK_STEEL)
        if platform.spin:
            self._shapes.disc(pose.x, pose.y, 0.2, _DARK_STEEL)
            self._shapes.disc(pose.x, pose.y, 0.13, style.ACCENT)

    def _add_planks(self, planks: Mesh, platform: Platform, pose: Pose) -> None:
        half, top = platform.size[0] / 2, platform.size[1] / 2
        bottom = -top if platform.spin else top - PLANK_DEPTH  # one that turns has two tops
        repeats = max(1, round(half * 4)) / 2
        places = corners((-half, bottom, half, top + 0.02))
        parts = corners((0, 1, repeats, 0))
        planks.fan(
            [(*turned(pose, *at), *uv, style.WHITE) for at, uv in zip(places, parts, strict=True)]
        )
