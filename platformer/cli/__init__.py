"""Arguments and printing."""

from platformer.cli.app import main

__all__ = ["main"]
