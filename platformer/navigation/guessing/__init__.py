"""Arithmetic that suggests links between places, and moves that might make them.

Each manoeuvre is one way of getting about. A new move is improvised without one, but more slowly.
"""
