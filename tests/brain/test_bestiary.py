"""Each shipped enemy does what its file says. More of these are in tests/designs/cookbook."""

import pytest
from pytest import approx

from platformer.world.commands import Hurt
from tests.brain.scenes import scene
from tests.helpers import events, run, track


def test_a_walker_hurts_to_touch_but_a_stomp_flattens_it():
    frames = run(scene("P...E\n#####", e="walker"), 120)
    assert events(frames, "hit", "player")
    frames = run(scene(".P..\n....\n....\n..E.\n####", e="walker"), 60)
    (tick, stomp), player = events(frames, "stomped")[0], track(frames, "player")
    assert (stomp.actor, stomp.by) == ("e1", "player") and events(frames, "died", "e1")
    assert player[tick].vy > 0 and player[-1].health == 5


def test_a_knight_parries_from_the_front_but_not_from_behind():
    assert events(run(scene("P.E\n###", e="knight"), "5 R, 10 A"), "parried", "e1")
    frames = run(scene("P.e\n###", e="knight"), "5 R, 10 A")
    assert events(frames, "hit", "e1") and not events(frames, "parried")


def test_a_lobber_hits_over_a_wall_and_shows_where():
    grid = """
        ..........
        ....#.....
        .P..#...E.
        ##########
    """
    world = scene(grid, e="{extends: lobber, vision: {always_aware: true}}")
    frames = run(world, 200)
    shot = next(frame.shots[0] for frame in frames if frame.shots)
    assert events(frames, "hit", "player") and shot.lands == approx((1.5, 1), abs=0.7)


def test_a_turret_turns_fires_level_and_cannot_be_moved():
    frames = run(scene("P.....e\n#######", e="turret"), "100 -, 32 R, 30 A")
    assert {it.x for it in track(frames)} == {6.5}
    assert events(frames, "hit", "player") and {s.vy for f in frames for s in f.shots} == {0}
    assert events(run(scene("Pe\n##", e="turret"), "9 A, 9 -"), "hit", "e1")


@pytest.mark.parametrize(("x", "attack"), [(19, "sting"), (15, "spit"), (9, "bomb")])
def test_the_boss_chooses_by_range(x, attack):
    grid = (
        "." * 24
        + "\n"
        + ("." * 24 + "\n") * 5
        + "." * x
        + "P"
        + "." * (20 - x)
        + "E..\n"
        + "#" * 24
    )
    frames = run(scene(grid, e="boss"), 130)
    assert events(frames, "windup")[0][1].attack == attack


def test_the_boss_has_a_second_phase():
    world = scene("." * 9 + "\n" + "." * 9 + "\nP......E.\n#########", e="boss")
    world.step(0, [Hurt(actor="e1", damage=15)])
    frames = run(world, 100)
    assert track(frames)[-1].phases == ("enraged",) and max(len(f.shots) for f in frames) == 5


FIGHTERS = (
    "grunt sentry hunter brute archer charger knight lobber turret summoner guard soldier boss"
)


@pytest.mark.parametrize("name", FIGHTERS.split())
@pytest.mark.parametrize("taps", ["1 A, 1 -", "5 A, 6 -"])
def test_tapping_attack_on_the_spot_costs_health(name, taps):
    world = scene(
        "#" + "." * 18 + "#\n" + "#" + "." * 18 + "#\n#......P....E......#\n" + "#" * 20, e=name
    )
    while world.tick < 900 and world.player.health == 5:
        run(world, taps)
    assert world.player.health < 5
