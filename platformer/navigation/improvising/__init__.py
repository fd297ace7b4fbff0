"""Searching the buttons themselves, for a move that no guess has found."""
