"""Moved to `ui.stage.live_assets`."""

from platformer.ui.stage.live_assets import Assets

__all__ = ["Assets"]
