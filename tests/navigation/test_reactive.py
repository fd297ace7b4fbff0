import pytest
from pytest import approx

from platformer import reasons
from platformer.reasons import describe
from tests.helpers import AWARE, events, merged, play, track

REACTIVE = merged(AWARE, {"navigation": {"kind": "reactive"}})


def chase(grid, ticks=300):
    frames = play(grid, ticks, enemy=REACTIVE)
    return frames, {it.mind.reason[0] for it in track(frames)}


def test_it_jumps_any_gap():
    assert events(chase("e........P\n####...###")[0], "hit", "player")
    frames, why = chase("e..................P\n####.............###")
    assert reasons.JUMPS_GAP in why and events(frames, "died", "e1")[0][1].by == "pit"


def test_it_jumps_a_wall_that_it_can_clear_and_waits_at_one_that_it_cannot():
    def wall(height):
        return "....#.....\n" * (height - 1) + "e...#....P\n##########"

    assert events(chase(wall(3))[0], "hit", "player")
    frames, _ = chase(wall(4))
    assert not events(frames, "jumped")
    reason = describe(track(frames)[-1].mind.reason)
    assert reason == "waits: wall is 4.0 high, movement.jump_height is 3.3"


def test_it_runs_over_a_hill_without_jumping():
    frames, _ = chase("..../\\.....\ne../##\\...P\n###########")
    assert events(frames, "hit", "player") and not events(frames, "jumped", "e1")


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("...P......\n#######...\n..........\n...e......\n##########", reasons.JUMPS_LEDGE),
        ("...e......\n#######...\n..........\n...P......\n##########", reasons.TO_LEDGE_DOWN),
        ("...P......\n==========\n..........\n...e......\n##########", reasons.JUMPS_LEDGE),
        ("...e......\n==========\n..........\n...P......\n##########", reasons.DROPS_THROUGH),
    ],
)
def test_it_follows_the_ledge_sensors(grid, reason):
    frames, why = chase(grid)
    assert reason in why and events(frames, "hit", "player")


def test_the_ledge_sensors_rest_while_the_player_is_not_steeply_above():
    frames, _ = chase("..........P\n.........##\n...........\ne..........\n###########", 20)
    assert not any(ray.sensor == "ledge" for it in track(frames) for ray in it.mind.rays)


def test_it_stops_hopping_at_a_wall_under_a_roof():
    frames, _ = chase("#######...\n..........\n....#.....\ne...#....P\n##########", 900)
    assert len(events(frames, "jumped")) <= 6 and track(frames)[-1].y == approx(1)
