"""An audit of a level that is typed in a test."""

from pathlib import Path
from textwrap import dedent

from platformer.content.load import Options, load_level
from platformer.reach.faults.finder import FaultFinder
from platformer.reach.search.analysis import Analysis
from platformer.world.simulation import Simulation

LEGEND = """
legend:
  k: {item: key}
  K: {door: lock, key: key}
  L: {door: other, key: key}
  D: {door: gate}
"""


def typed(grid, rest=""):
    """The legend goes on with any indented lines that `rest` begins with."""
    rows = "".join(f"  {row}\n" for row in dedent(grid).strip("\n").splitlines())
    return f"grid: |\n{rows}{LEGEND}{rest}\n"


def audit(grid, rest="", **options):
    Path("typed.yaml").write_text(typed(grid, rest))
    loaded = load_level("typed.yaml", Options(**options))
    return FaultFinder(Analysis.of(Simulation(loaded.level))).run()


def found(grid, rest="", **options):
    """Each finding as "kind: cause". A doubt fails the test."""
    done = audit(grid, rest, **options)
    assert done.doubts == []
    return [f"{it.kind}: {it.cause}" for it in done.findings]
