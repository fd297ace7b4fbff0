"""Frames put into words, for `explain` and the inspector."""
