import pytest

from platformer.trials.reach import can_reach
from tests.helpers import level


@pytest.mark.parametrize(
    ("grid", "reachable"),
    [
        ("P.......G\n###...###", True),
        ("P..............G\n###..........###", False),
        ("....G\n.....\n.....\n.....\nP....\n#####", True),
        ("....G\n" + ".....\n" * 5 + "P....\n#####", False),
        ("..###\nP.#G#\n#####", False),
    ],
)
def test_can_reach(grid, reachable):
    course = level(grid)
    assert can_reach(course, course.goals[0]) == reachable
