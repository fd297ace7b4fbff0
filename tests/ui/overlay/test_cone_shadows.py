import math

import pytest

from platformer.ui.overlay.marks import lit_rim
from platformer.world.frame import Cone
from platformer.world.ground.building import build_terrain
from platformer.world.level import Platform
from tests.helpers import level


def terrain(row, **changes):
    built = level("\n".join([row, *["." * 21] * 9, "P", "#" * 21]))
    return build_terrain(built.model_copy(update=changes))


@pytest.mark.parametrize("facing", [1, -1])
def test_a_shadow_begins_exactly_at_a_corner(facing):
    rim = lit_rim(terrain(".......#.....#......."), Cone(10.5, 11.5, 8, 90), facing)
    ahead = [((x - 10.5) * facing, y - 11.5) for x, y in rim]
    on_wall = [y for x, y in ahead if x == pytest.approx(2.5)]
    assert (min(on_wall), max(on_wall)) == pytest.approx((-0.5, 0.5), abs=0.01)
    assert min(abs(y / x) for x, y in ahead if x > 3) == pytest.approx(0.2, abs=0.01)


def test_planks_cast_no_shadow_since_they_stop_no_sight():
    rim = lit_rim(terrain("=" * 21), Cone(10.5, 10, 5, 360), 1)
    assert [math.dist(point, (10.5, 10)) for point in rim] == pytest.approx([5] * len(rim))


def test_a_platform_takes_its_shadow_along():
    lift = Platform(size=(1, 2), path=((14, 6), (14, 16)), speed=5)
    ground, reaches = terrain("." * 21, platforms=(lift,)), []
    for tick in (0, 60):
        ground.pose(tick)
        reaches.append(min(x for x, _ in lit_rim(ground, Cone(10.5, 6, 8, 20), 1)))
    assert reaches == pytest.approx([13.5, 18.4], abs=0.05)
