"""The measured figures hold in real levels."""

import pytest

from platformer.character.buttons import JUMP, NONE, RIGHT
from platformer.tuning.abilities import jump_arc, measure
from platformer.world.simulation import Simulation
from tests.helpers import archetype, level

BODIES = [
    {},
    {"body": {"width": 2}, "movement": {"run_speed": 4, "jump_height": 1.5, "fall_gravity": 2}},
    {"movement": {"run_speed": 14, "hang_time": 0.2, "coyote_time": 0}},
]


def block(left, right, top):
    return {"points": [(left, -1), (right, -1), (right, top), (left, top)]}


def gets_past(body, blocks, edge, goal):
    """Whether running right, with a jump on any tick near the edge, ends beyond `goal`."""
    course = level("P" + "." * 60, player=body, polygons=blocks, start=(edge - 8, 1))
    speed = archetype(body).movement.run_speed
    arrival = int(8 / speed * 60)
    for jump_at in range(arrival - 10, arrival + 30):
        world = Simulation(course)
        for tick in range(jump_at + 80):
            world.step(RIGHT | JUMP if tick >= jump_at else RIGHT)
        player = world.player.body
        if player.x > goal and player.y >= 1:
            return True
    return False


@pytest.mark.parametrize("body", BODIES)
def test_the_longest_gap_can_be_crossed_and_no_longer_one(body):
    settings = archetype(body)
    gap = measure(settings, settings).longest_gap_with_coyote_time
    a_tick = settings.movement.run_speed / 60  # the take-off falls anywhere within one
    for width, crossed in (gap - a_tick - 0.01, True), (gap + 0.05, False):
        banks = [block(0, 20, 1), block(20 + width, 61, 1)]
        assert gets_past(body, banks, 20, 20 + width) == crossed


@pytest.mark.parametrize("body", BODIES)
def test_the_highest_wall_can_be_climbed_and_no_higher_one(body):
    settings = archetype(body)
    wall = measure(settings, settings).highest_wall
    for height, climbed in (wall - 0.02, True), (wall + 0.05, False):
        assert gets_past(body, [block(0, 20, 1), block(20, 61, 1 + height)], 20, 20) == climbed


def test_the_stopping_distance_is_the_slide_from_top_speed():
    body = {"movement": {"acceleration": 9}}
    world = Simulation(level("P" + "." * 39 + "\n" + "#" * 40, player=body))
    for _ in range(90):
        world.step(RIGHT)
    start = world.player.body.x
    for _ in range(90):
        world.step(NONE)
    found = measure(archetype(body), archetype())
    assert found.stopping_distance == pytest.approx(world.player.body.x - start)


def test_the_arc_peaks_at_the_jump_height():
    assert max(y for _, y in jump_arc(archetype())) == pytest.approx(3.3, abs=0.01)


def test_patrol_radius_and_hits():
    brute = archetype(health=7, attack={"damage": 2}, behaviour={"patrol_time": (1, 400)})
    found = measure(brute, archetype(health=5, attack={"damage": 3}))
    assert found.patrol_radius == pytest.approx(1000, abs=0.1)
    assert (found.hits_to_kill, found.hits_to_be_killed) == (3, 3)


def test_what_does_not_apply_is_left_out():
    moth = archetype(movement={"flying": True}, navigation={"kind": "roam"}, attack={"damage": 0})
    found = measure(moth, archetype())
    assert (found.longest_gap, found.patrol_radius, found.hits_to_kill) == (None, None, None)
