"""Moving platforms: girders, saws and planks, with their tracks."""

import math
from typing import Final

from platformer.look.themes import Theme
from platformer.physics.geometry import bounds, corners, overlap
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.land.patch import PLANK_DEPTH
from platformer.ui.stage.tween import Tween, on_platform, platform_outline
from platformer.world.frame import Pose
from platformer.world.level import Level, Platform

_SAW: Final = ":resources:images/enemies/saw.png"
_MOST_BLADES: Final = 60
_STEEL: Final[Colour] = (150, 166, 190, 255)
_DARK_STEEL: Final[Colour] = (52, 60, 88, 255)
_BRIGHT_STEEL: Final[Colour] = (214, 226, 240, 255)


class PlatformArt:
    def __init__(self, level: Level, theme: Theme) -> None:
        self._planks = theme.props.one_way
        self._platforms = [(platform, bounds(platform.path)) for platform in level.platforms]
        self._shapes, self._saws = Shapes(), pictures.Sprites()

    def draw(self, camera: Camera, tween: Tween) -> None:
        planks = Mesh(pictures.tiling(self._planks))
        for (platform, track), pose in zip(self._platforms, tween.platforms(), strict=False):
            if not overlap(track, camera.around(max(platform.size))):
                continue
            if platform.speed and len(platform.path) > 1:
                self._add_track(platform)
            if platform.kind == "solid":
                self._add_girder(platform, pose)
            elif platform.kind == "spikes":
                self._add_saw(platform, pose, tween.tick)
            else:
                self._add_planks(planks, platform, pose)
        self._shapes.draw()
        planks.draw()
        self._saws.draw()

    def _add_track(self, platform: Platform) -> None:
        for colour, width in ((faded(style.INK, 0.3), 0.09), (faded(style.WHITE, 0.3), 0.04)):
            self._shapes.path(platform.path, colour, width)
            for end in (platform.path[0], platform.path[-1]):
                self._shapes.disc(*end, width + 0.05, colour)

    def _add_saw(self, platform: Platform, pose: Pose, tick: float) -> None:
        """A row of spinning blades, each as wide as its shorter side."""
        width, height = platform.size
        size = min(width, height)
        blades = min(math.ceil(max(width, height) / size), _MOST_BLADES)
        for blade in range(blades):
            along = (max(width, height) - size) * (blade / (blades - 1) - 0.5) if blades > 1 else 0
            x, y = on_platform(pose, along, 0) if width >= height else on_platform(pose, 0, along)
            self._saws.add(pictures.texture(_SAW), x, y, size * 1.1, size * 1.1, angle=-tick * 9)

    def _add_girder(self, platform: Platform, pose: Pose) -> None:
        outline = platform_outline(platform, pose)
        half, rise = platform.size[0] / 2, platform.size[1] / 2
        inset = min(0.09, rise, half)
        self._shapes.polygon(outline, _STEEL)
        shine = (
            on_platform(pose, inset - half, rise - inset),
            on_platform(pose, half - inset, rise - inset),
        )
        self._shapes.path(shine, _BRIGHT_STEEL, inset)
        self._shapes.path([*outline, outline[0]], _DARK_STEEL, 0.07)
        bolts = int(min(half * 2, 60)) + 1
        for bolt in range(bolts):
            x = half * (2 * bolt + 1 - bolts) / bolts
            self._shapes.disc(*on_platform(pose, x, -inset / 3), inset * 0.6, _DARK_STEEL)
        if platform.spin:
            self._shapes.disc(pose.x, pose.y, 0.2, _DARK_STEEL)
            self._shapes.disc(pose.x, pose.y, 0.13, style.ACCENT)

    def _add_planks(self, planks: Mesh, platform: Platform, pose: Pose) -> None:
        half, top = platform.size[0] / 2, platform.size[1] / 2
        bottom = -top if platform.spin else top - PLANK_DEPTH  # one that spins has two faces
        outline = [on_platform(pose, *at) for at in corners((-half, bottom, half, top + 0.02))]
        planks.quad(outline, (0, 1, max(1, round(half * 4)) / 2, 0))
