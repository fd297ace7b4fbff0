"""Archetype files, with their parents, their states and the `--set` flag."""
