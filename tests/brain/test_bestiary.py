"""Each shipped enemy does what its file says."""

import pytest
from pytest import approx

from platformer.world.commands import Hurt, Teleport
from tests.brain.scenes import STURDY, scene, states
from tests.helpers import changes, events, run, track

LEDGE = """
    P#..e.....
    ##.####...
    ##.####...
    ##########
"""


def test_a_walker_walks_off_a_ledge_and_a_turner_does_not():
    assert track(run(scene(LEDGE, e="walker"), 180))[-1].y == 1
    turner = track(run(scene(LEDGE, e="turner"), 600))
    assert {it.y for it in turner} == {3} and len(changes(it.facing for it in turner)) > 4


def test_a_walker_hurts_to_touch_but_a_stomp_flattens_it():
    frames = run(scene("P...E\n#####", e="walker"), 120)
    assert events(frames, "hit", "player")
    frames = run(scene(".P..\n....\n....\n..E.\n####", e="walker"), 60)
    (tick, stomp), player = events(frames, "stomped")[0], track(frames, "player")
    assert (stomp.actor, stomp.by) == ("e1", "player") and events(frames, "died", "e1")
    assert player[tick].vy > 0 and player[-1].health == 5


def test_a_charger_paws_rushes_and_is_dazed_by_a_wall():
    frames = run(scene("#...P.....E\n###########", e="charger"), "40 -, 30 J, 150 -")
    assert states(frames)[:4] == ["graze", "paw", "rush", "dazed"]
    assert min(it.vx for it in track(frames)) == -13 and not events(frames, "hit")
    assert events(frames, "entered")[1][1].cause == "time > paw_time (0.62 > 0.6)"


def test_a_knight_parries_from_the_front_but_not_from_behind():
    assert events(run(scene("P.E\n###", e="knight"), "5 R, 10 A"), "parried", "e1")
    frames = run(scene("P.e\n###", e="knight"), "5 R, 10 A")
    assert events(frames, "hit", "e1") and not events(frames, "parried")


def test_a_hopper_comes_only_by_hops():
    frames = run(scene("P......e\n########", e="hopper", player=STURDY), 240)
    assert states(frames)[:4] == ["sit", "hop", "sit", "hop"] and events(frames, "hit", "player")
    assert len(events(frames, "jumped", "e1")) >= 2


def test_a_bat_hangs_swoops_and_roosts_again():
    grid = (
        "################\n.........e......\n"
        + "................\n" * 3
        + "P...............\n"
        + "#" * 16
    )
    world = scene(grid, e="bat")
    assert track(run(world, 120))[-1].y == approx(6 - 0.6, abs=0.01)
    frames = run(world, "50 R, 100 -, 50 L, 200 -")
    assert states(frames) == ["sleep", "wake", "swoop", "roost", "sleep"]
    assert events(frames, "hit", "player") and track(frames)[-1].y == approx(5.4, abs=0.01)


def test_a_coward_flees_over_a_gap_it_can_clear_and_bites_when_cornered():
    grid = "P...E" + "." * 20 + "\n########...##" + "." * 12
    world = scene(grid, e="coward", player=STURDY)
    assert track(run(world, 200))[-1].x > 11
    world.step(0, [Teleport(to=(11, 1))])
    frames = run(world, 200)
    assert "bite" in states(frames) and events(frames, "hit", "player")
    assert not events(frames, "died")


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


def test_a_summoner_keeps_three_alive_and_they_attack():
    frames = run(scene("P.......E.....\n##############", e="summoner", player=STURDY), 800)
    assert [len(it) for it in changes([a.id for a in f.actors] for f in frames)] == [2, 4, 5]
    assert any(it.by.startswith("minion") for _, it in events(frames, "hit", "player"))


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
