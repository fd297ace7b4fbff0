"""Rewinding, the tuning panel, the sandbox keys and live reload, as tools of the game."""

from typing import Final

from platformer.ui.tools.reach_layer import ReachLayer
from platformer.ui.tools.tool import Tool
from platformer.ui.tuning.live_reload import LiveReload
from platformer.ui.tuning.panel import TuningPanel
from platformer.ui.tuning.sandbox import Sandbox
from platformer.ui.tuning.time_travel import TimeTravel

TOOLS: Final[tuple[type[Tool], ...]] = (ReachLayer, TimeTravel, TuningPanel, Sandbox, LiveReload)
