import pytest

from platformer.trials.reach import reaches_a_goal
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
    assert reaches_a_goal(level(grid)) == reachable
