"""Moved to `ui.viewer`."""

from platformer.ui.viewer import Viewer, open_recording

__all__ = ["Viewer", "open_recording"]
