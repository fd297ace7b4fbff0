"""Trying a move on a ghost, which is a copy of a body, with the real controller."""
