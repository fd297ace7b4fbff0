"""The measured figures hold in real levels."""

import pytest

from platformer.character.buttons import JUMP, NONE, RIGHT
from platformer.tuning.abilities import jump_arc, measure
from platformer.world.simulation import Simulation
from tests.helpers import archetype, level, run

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


@pytest.mark.parametrize(
    ("settings", "hits"),
    [
        ({"attacks": {"jab": {}, "slam": {"damage": 3}}}, 2),
        ({"attack": {"damage": 6}, "attacks": {"jab": {"damage": 2}}}, 3),
        ({"states": {"chase": {"set": {"attack": {"damage": 2}}}}}, 3),
        ({"phases": {"angry": {"when": "sees", "set": {"attack": {"damage": 6}}}}}, 1),
        ({"attack": {"kind": "summon", "summons": "minion"}}, None),
    ],
)
def test_hits_are_counted_by_the_hardest_blow(settings, hits):
    assert measure(archetype(**settings), archetype(health=6)).hits_to_kill == hits


def test_what_does_not_apply_is_left_out():
    moth = archetype(movement={"flying": True}, navigation={"kind": "roam"}, attack={"damage": 0})
    found = measure(moth, archetype())
    assert (found.longest_gap, found.patrol_radius, found.hits_to_kill) == (None, None, None)


def abilities(**movement):
    return measure(archetype(movement=movement), archetype())


def test_each_air_jump_adds_a_jump_to_the_gap_and_to_the_wall():
    one, three = abilities(), abilities(air_jumps=2)
    assert three.longest_gap == pytest.approx(one.longest_gap + 2 * 8 * 0.8, abs=0.2)
    assert three.highest_wall == pytest.approx(3 * 3.3, abs=0.05)
    assert (three.longest_gap_by_one_jump, three.highest_wall_by_one_jump) == one[0:3:2]


def test_the_gap_with_a_dash_is_what_the_best_timing_crosses():
    body = {"movement": {"dash": {"distance": 4, "cooldown": 9}}}
    gap = measure(archetype(body), archetype()).longest_gap

    def crosses(width, dash_at):
        banks = [block(0, 20, 1), block(20 + width, 61, 1)]
        world = Simulation(level("P" + "." * 60, player=body, polygons=banks, start=(20.37, 1)))
        world.player.body.vx = 8.0
        return run(world, f"{dash_at} RJ, 70 RX")[-1].actors[0].y == 1

    assert any(crosses(gap - 0.02, tick) for tick in range(35, 47))
    assert not any(crosses(gap + 0.1, tick) for tick in range(25, 47))


def test_wall_jumps_climb_any_wall_only_if_it_can_steer_back_in_time():
    nimble = abilities(wall_jump={"height": 2.6})
    assert (nimble.climbs_any_wall, nimble.highest_wall) == (True, None)
    thrown = abilities(wall_jump={"height": 2.6, "push": 20}, air_jumps=1)
    assert not thrown.climbs_any_wall and 6.55 <= thrown.highest_wall < 9.3


def test_moves_that_take_too_long_are_not_measured():
    found = abilities(air_jumps=1000, dash={"distance": 200, "time": 1000})
    assert (found.longest_gap, found.highest_wall) == (None, None)
