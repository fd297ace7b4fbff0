"""What `reach` finds in a level, placed in the level's file."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Final

from platformer.content.documents.tree import Location, Scalar, find
from platformer.content.errors import Problem
from platformer.content.levels.grid import place_in_grid
from platformer.content.load import Loaded
from platformer.reach.faults.campaign import unlocks_for
from platformer.reach.faults.finder import Finding

_LONGEST: Final = 20  # seconds, for one level; `reach` itself goes on for longer


def reach_problems(loaded: Loaded, progress: Callable[[float], None] | None) -> Iterator[Problem]:
    """Findings are warnings, and the rest are notes. Items that share a cause share a warning."""
    finder = unlocks_for(loaded).fault_finder().run(progress, _LONGEST)
    alike: defaultdict[object, list[Finding]] = defaultdict(list)
    for finding in finder.findings:
        alike[finding.cause if finding.kind == "item" else finding.text].append(finding)
    for first, *others in alike.values():
        more = f". That keeps the player from {len(others)} more" * bool(others)
        yield _place_of(first, loaded).problem(first.text + more).as_warning()
    source = loaded.members[0].place.source
    yield from (Problem(source.name, note) for note in finder.notes)


def _place_of(finding: Finding, loaded: Loaded) -> Location:
    """Where its thing is written, or else its cell of the grid."""
    if finding.thing is not None:
        return loaded.typed[finding.thing].place
    grid = find(loaded.tree, "grid")
    if isinstance(grid, Scalar):
        return place_in_grid(grid, finding.at)
    return Location(loaded.members[0].place.source)
