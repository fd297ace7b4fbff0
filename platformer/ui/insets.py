"""Keeping the action out from under a panel at the side of the window."""

from typing import Final, Literal

from platformer.ui.scene import Scene
from platformer.world.frame import Frame

_ROOM: Final = 1.5  # panel widths, from the window's edge to the actor that is followed


def inset_for(scene: Scene, frame: Frame, pixels: float, side: Literal["left", "right"]) -> float:
    """How far the camera must go past the level's edge, for a panel that is so many pixels wide."""
    followed = scene.follow or frame.controlled
    x = next((actor.x for actor in frame.actors if actor.id == followed), frame.actors[0].x)
    to_edge = x if side == "left" else scene.level.width - x
    return max(0, min(_ROOM * pixels, scene.camera.width / 2) - to_edge * scene.camera.scale)
