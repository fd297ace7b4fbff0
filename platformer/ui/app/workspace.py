"""What the tuning tools and the editor keep for as long as the window is open."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from platformer.editing.brushes import MOVE, Brush
from platformer.editing.draft import Draft
from platformer.editing.level_text import Cell
from platformer.tuning.live_edits import UnsavedTuning
from platformer.units import Point


class Footprints(NamedTuple):
    """Where the player went."""

    points: list[Point]
    shift: Cell  # the level's `shift` at that time


@dataclass
class Workspace:
    """It outlasts each run, so that restarting a level or leaving it loses no work."""

    tuning: UnsavedTuning = field(default_factory=dict)
    panel_open: bool = False
    page: str = "movement"  # of the tuning panel
    to_spawn: str = "grunt"
    drafts: list[Draft] = field(default_factory=list)  # the levels that have been edited
    footprints: dict[Draft, Footprints] = field(default_factory=dict)  # of the last run in each
    brush: Brush = MOVE
    editor_scale: float | None = None  # pixels a tile, as the editor was last left

    def draft_of(self, path: Path) -> Draft | None:
        return next((draft for draft in self.drafts if draft.path == path), None)
