"""Live reload, the tuning panel and the sandbox keys, as tools of the game."""

from typing import Final

from platformer.ui.app.tool import Tool
from platformer.ui.tuning.live import LiveReload
from platformer.ui.tuning.panel import TuningPanel
from platformer.ui.tuning.sandbox import Sandbox

TOOLS: Final[tuple[type[Tool], ...]] = (TuningPanel, Sandbox, LiveReload)
