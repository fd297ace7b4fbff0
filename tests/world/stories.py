"""Levels with rules, read from a few rows and some YAML in the current folder."""

from platformer.content.load import Options, load_level
from platformer.world.simulation import Simulation
from tests.content.typing_files import write

LEGEND = """
legend:
  h: {item: heart}
  k: {item: key}
  b: {item: boots}
  D: {door: gate, open: true}
  L: {door: lock, key: key}
  a: {mark: pen}
"""
DUMMY = "health: 1\nstart: stand\nstates: {stand: {do: wait}}\n"


def story_file(rows, more):
    write("config/dummy.yaml", DUMMY)
    grid = "".join(f"  {row}\n" for row in rows.split())
    return write("a.yaml", f"grid: |\n{grid}{LEGEND}{more}\n")


def story(rows, more="", **options):
    return Simulation(load_level(story_file(rows, more), Options(**options)).level, watch=True)


def texts(frames, kind, field="text"):
    return [getattr(it, field) for frame in frames for it in frame.events if it.type == kind]
