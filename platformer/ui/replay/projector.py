"""Shows any tick of a recording on a scene, as if it had been played up to there."""

from typing import Final

from platformer.recording.reader import Recording
from platformer.ui.scene import Scene
from platformer.world.frame import Frame

_LEAD_IN: Final = 45  # ticks for which rays, arcs and effects linger


class Projector:
    def __init__(self, recording: Recording, scene: Scene) -> None:
        self.frame: Frame | None = None  # the one on show
        self._recording, self._scene = recording, scene
        self._continues = False

    def cut(self) -> None:
        """Make the next `show` replay its lead-in, so that the camera settles on a new subject."""
        self._continues = False

    def show(self, tick: int, *, lead_in: bool = True) -> None:
        """Raises BadInput if the tick is damaged. Without `lead_in` it is quick, for dragging."""
        recording, shown = self._recording, self.frame
        if shown and self._continues and 0 <= tick - shown.tick <= _LEAD_IN:
            start = shown.tick + 1
        else:
            start = max(recording.first_tick, tick - _LEAD_IN) if lead_in else tick
            self._continues = lead_in
        for frame in recording.frames(range(start, tick), on_damage=lambda damage: None):
            self._project(frame)
        if start <= tick:
            self._project(recording.frame(tick))

    def _project(self, frame: Frame) -> None:
        self._scene.set_level(self._recording.level_at(frame.tick))
        self._scene.show(frame)
        self.frame = frame
