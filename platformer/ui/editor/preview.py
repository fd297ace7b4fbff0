"""What the editor shows of how the level would play: reach, findings and trails."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Final

from platformer import snapshots
from platformer.reach.faults.finder import Finding
from platformer.reach.shading import LiveReach
from platformer.tuning.foresight import Foresight
from platformer.ui.draw import style
from platformer.ui.overlay.reach import ReachShading
from platformer.ui.scene import Scene
from platformer.ui.tuning.trails import Trails
from platformer.units import Point, clamp
from platformer.wording import capitalised
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation

_SLICES: Final = (0.008, 0.04)  # seconds of searching for each drawn frame, at least and at most
_SHARE: Final = 0.35  # of a frame, so that a machine that draws slowly still gets its answers
_SOONEST: Final = 0.15  # seconds from one search to the next, during a stroke
_MOST_ROWS: Final = 5

Row = tuple[str, style.Colour, Point | None]  # its words, its colour and its place


class PlayPreview:
    """The findings are always the player's. The shading and the trails are the subject's."""

    def __init__(self, elsewhere: Mapping[str, str]) -> None:
        """For `elsewhere`, see `FaultFinder`."""
        self.shading, self.trails = ReachShading(), Trails()
        self.subject = PLAYER_ID
        self.is_shown = True
        self._elsewhere = elsewhere
        self._world: Simulation | None = None
        self._player_reach: LiveReach | None = None  # None until it is begun for this world
        self._last_findings: list[Finding] = []
        self._is_foreseen, self._begun_at = False, 0.0

    @property
    def is_done(self) -> bool:
        searches = self._player_reach, self.shading.reach
        return (
            all(it and it.is_done for it in searches)
            and self._is_foreseen
            and not self.trails.is_busy
        )

    @property
    def findings(self) -> list[Finding]:
        """Those of the last search stand in until this one has any."""
        found = self._player_reach.findings if self._player_reach else None
        return self._last_findings if found is None else found

    def set_world(self, world: Simulation, *, has_moved: bool) -> None:
        """With `has_moved`, the level has grown to the left or down, and old places are wrong."""
        self._last_findings = [] if has_moved else list(self.findings)
        self._world, self._player_reach, self._is_foreseen = world, None, False
        if self.subject not in world.roster.living:
            self.subject = PLAYER_ID
        if has_moved:
            self.shading.begin(None)
            self.trails.clear()

    def select(self, subject: str) -> None:
        if subject != self.subject:
            self.subject = subject
            self._shade()

    def work(self, frame_time: float, pointer: Point | None) -> None:
        """One thing in each frame: the trails, then the shading, then the findings."""
        if self._world is None or not self.is_shown:
            return
        seconds = clamp(_SHARE * frame_time, *_SLICES)
        with suppress(snapshots.NotPlain):  # a plug-in's state may keep a world from being copied
            if self.trails.is_busy:
                self.trails.work()
            elif not self._is_foreseen:
                self._is_foreseen = True
                self.trails.begin(Foresight(self._world))
            elif self._player_reach is None:
                self._begin(self._world)
            elif (
                self.shading.reach and self.shading.reach.is_done and not self._player_reach.is_done
            ):
                self.shading.work(seconds / 2, pointer)
                self._player_reach.work(seconds / 2)
            else:
                self.shading.work(seconds, pointer)

    def _begin(self, world: Simulation) -> None:
        if time.monotonic() > self._begun_at + _SOONEST:
            self._begun_at = time.monotonic()
            self._player_reach = LiveReach(world, elsewhere=self._elsewhere)
            self._shade()

    def _shade(self) -> None:
        if self._world and (reach := self._player_reach):
            if self.subject != PLAYER_ID:
                reach = LiveReach(self._world, self.subject, maps=reach.maps)
            self.shading.begin(reach)

    def draw(self, scene: Scene) -> None:
        if self.is_shown:
            self.shading.draw(scene.camera)
            self.trails.draw(scene, self.subject)

    def rows(self) -> list[Row]:
        """The list of findings and notes."""
        reach, findings = self._player_reach, self.findings
        if not self.is_shown:
            return []
        colour = style.MUTED if findings is self._last_findings else style.HEART
        rows: list[Row] = [(capitalised(it.text), colour, it.at) for it in findings]
        rows += [(capitalised(it), style.ACCENT, None) for it in (reach.notes if reach else ())]
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [(f"{len(rows) - _MOST_ROWS + 1} more", style.MUTED, None)]
        if not rows and reach and reach.is_done:
            return [("No findings" if reach.can_be_won else "There is no goal", style.SKY, None)]
        return rows
