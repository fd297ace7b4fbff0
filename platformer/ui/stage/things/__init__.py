"""Doors, switches, blocks, items, flags and moving platforms."""
