import pytest

from platformer.ui.stage.follower import Follower
from platformer.world.simulation import Simulation
from tests.helpers import level

HALF = (13, 7.5)  # of the view
SKY = ["." * 30] * 14


def bottom_of_view(*rows):
    stage = level("\n".join([*SKY, *rows]))
    follower, player = Follower(), Simulation(stage).frame().actors[0]
    follower.snap(stage, player, HALF)
    return follower.centre(stage, player, HALF, 1)[1] - HALF[1]


def test_little_of_the_view_goes_to_plain_earth_or_a_pit():
    assert bottom_of_view("..P", *["#####...######"] * 8) == pytest.approx(8 - 2.4)


def test_a_floor_below_is_kept_in_view():
    assert bottom_of_view("..P", *["#####"] * 3, *["#" * 30] * 5) == pytest.approx(5 - 2.4)
