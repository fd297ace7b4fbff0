"""Rewinding, the tuning panel, the sandbox keys and live reload, as tools of the game."""

from typing import Final

from platformer.ui.app.tool import Tool
from platformer.ui.tuning.live import LiveReload
from platformer.ui.tuning.panel import TuningPanel
from platformer.ui.tuning.reaching import Reaching
from platformer.ui.tuning.sandbox import Sandbox
from platformer.ui.tuning.time_travel import TimeTravel

TOOLS: Final[tuple[type[Tool], ...]] = (Reaching, TimeTravel, TuningPanel, Sandbox, LiveReload)
