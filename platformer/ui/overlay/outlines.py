"""Moved to `ui.stage.outlines`."""

from platformer.ui.stage.outlines import body_box, platform_outline, turned

__all__ = ["body_box", "platform_outline", "turned"]
