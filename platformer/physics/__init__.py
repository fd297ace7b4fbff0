"""Terrain and moving platforms in a pymunk space: rays, box sweeps and overlaps."""
