"""Where fighters stand, and what they do about a target that they cannot simply walk up to."""

from itertools import combinations

import pytest

from platformer.world.commands import Cheat, Teleport
from tests.brain.scenes import STURDY, said, scene, states, turns
from tests.helpers import events, run, track

FLOOR = "\n" + "#" * 30


def test_an_archer_on_a_cliff_does_not_back_out_of_its_own_line_of_fire():
    grid = """
        .........E......
        ........########
        ........########
        ..P.....########
        ################
    """
    frames = run(scene(grid, e="archer", player=STURDY), "20 -, 580 R")
    assert turns(frames) <= 6 and len(events(frames, "fired")) >= 3


def test_one_who_strikes_and_keeps_its_distance_gets_it_and_comes_back():
    text = "{extends: grunt, behaviour: {keep_distance: 8}, attack: {cooldown: 5}}"
    frames = run(scene("...........P.....E............" + FLOOR, e=text, player=STURDY), 900)
    assert max(it.x for it in track(frames)) > 11.5 + 8
    assert len(events(frames, "swung")) >= 2 and turns(frames) <= 8


def test_an_archer_that_is_followed_turns_about_once_a_second():
    frames = run(scene("P....E" + "." * 44 + "\n" + "#" * 50, e="archer", player=STURDY), "900 RW")
    assert turns(frames) <= 18


@pytest.mark.parametrize("name", ["archer", "lobber", "flier", "wasp"])
@pytest.mark.parametrize("script", ["80 -, 150 L, 400 -", "80 -, 130 RW, 400 -"])
def test_every_kind_keeps_its_spacing(name, script):
    text = f"{{extends: {name}, vision: {{always_aware: true}}}}"
    world = scene("." * 24 + "\n..............P....E.E.E\n" + "#" * 24, e=text)
    world.step(0, [Cheat(invulnerable=True)])
    for one, other in combinations(run(world, script)[-1].actors[1:], 2):
        assert max(abs(one.x - other.x), abs(one.y - other.y)) > 0.6


def test_an_archer_with_no_line_of_fire_says_so():
    grid = ".......#......\n" * 4 + "..............\n..P....#.E....\n##############"
    assert said(run(scene(grid, e="archer"), 300))[-1].endswith("its shot at the player is blocked")


def test_too_near_for_its_only_attack_it_backs_away():
    text = "{vision: {always_aware: true}, attack: {kind: ranged, min_reach: 5, reach: 9}}"
    frames = run(scene("P.E" + "." * 27 + FLOOR, e=text), 200)
    assert events(frames, "fired")[0][1].x > 0.5 + 5


def hovering(height, text):
    """The player is a flier, who stays where it is put."""
    world = scene("e.........P" + FLOOR, e=text, player="{health: 99, movement: {flying: true}}")
    world.step(0, [Teleport(to=(10.5, 1 + height))])
    return run(world, 330)


@pytest.mark.parametrize("kind", ["reactive", "careful", "planner"])
@pytest.mark.parametrize("attack", ["{}", "{windup: 0}", "{windup: 1}", "{kind: contact}"])
def test_a_walker_jumps_to_strike_a_target_overhead(kind, attack):
    text = f"{{vision: {{always_aware: true}}, navigation: {{kind: {kind}}}, attack: {attack}}}"
    assert events(hovering(3, text), "hit", "player")


def test_it_says_so_when_no_jump_would_reach():
    frames = hovering(6, "vision: {always_aware: true}")
    assert not events(frames, "jumped") and "at its goal" not in said(frames)[-1]


def test_shot_from_beyond_its_leash_it_does_not_run_to_and_fro():
    bow = "attack: {kind: ranged, reach: 25, windup: 0, knockback: 3}"
    text = "{health: 99, behaviour: {leash: 6, idle_time: [99, 99]}}"
    frames = run(
        scene("P" + "." * 19 + "E........." + FLOOR, e=text, player=bow),
        "1 A, 149 -, " * 5 + "200 -",
    )
    assert "chase" not in states(frames) and len(events(frames, "hit")) == 5
    assert abs(track(frames)[-1].x - 20.5) < 0.5
