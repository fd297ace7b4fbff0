from itertools import pairwise

import pytest
from pytest import approx

from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.helpers import AWARE, events, level, merged, play, run, track

DUMMY = {"vision": {"calm": {"radius": 0}, "chase": {"radius": 0}, "memory": 0}, "health": 9}
DUMMY |= {"behaviour": {"idle_time": [99, 99]}, "movement": {"run_speed": 0, "walk_speed": 0}}
BOW = {"attack": {"kind": "ranged", "reach": 12, "windup": 0}}


def ticks_of(frames, kind, actor=None):
    return [tick for tick, _ in events(frames, kind, actor)]


def test_the_strike_comes_after_the_windup_and_the_next_after_the_cooldown():
    frames = play("Pe\n##", ", ".join(["1 A, 1 -"] * 70), enemy=DUMMY)
    assert ticks_of(frames, "swung", "player")[:2] == [19, 85]
    assert ticks_of(frames, "hit", "e1")[0] == 19
    assert len(events(play("Pe\n##", "200 A", enemy=DUMMY), "swung", "player")) == 1


@pytest.mark.parametrize(
    ("grid", "reach", "hits"),
    [
        ("P.e\n###", 1.3, True),
        ("P.e\n###", 1.2, False),
        ("eP.\n###", 1.3, False),
        ("P#e\n###", 3, False),
        (".e\n.=\nP.\n##", 1, False),
    ],
)
def test_what_a_hit_scan_covers(grid, reach, hits):
    frames = play(grid, "30 A", enemy=DUMMY, player={"attack": {"reach": reach}})
    assert bool(events(frames, "hit")) == hits


def test_enemies_do_not_hurt_each_other_and_the_player_is_briefly_safe():
    enemy = merged(AWARE, {"attack": {"cooldown": 0, "recovery": 0, "knockback": 0}})
    frames = play("eeP\n###", 200, enemy=enemy, player={"health": 99})
    hits = ticks_of(frames, "hit")
    assert hits == ticks_of(frames, "hit", "player") and 60 < hits[1] - hits[0] < 90


@pytest.mark.parametrize("interruptible", [True, False])
def test_a_hit_cancels_only_an_interruptible_windup(interruptible):
    enemy = merged(AWARE, {"attack": {"windup": 0.6, "interruptible": interruptible}})
    frames = play("....PE....\n##########", "5 -, 35 A", enemy=enemy)
    last = track(frames)[-1]
    assert last.health == 2
    assert bool(events(frames, "hit", "player")) == (last.x == 5.5) == (not interruptible)
    assert (last.state == "hitstun") == interruptible


def test_a_shot_aims_at_the_nearest_visible_opponent_in_front():
    grid = "......e...\n......=...\n..........\ne.P......e\n##########"
    frames = play(grid, "60 A", enemy=DUMMY, player=BOW)
    assert [event.actor for _, event in events(frames, "hit")] == ["e1"]
    assert frames[3].shots[0].vy > 0 and not frames[-1].shots


def test_a_fast_shot_stops_at_a_thin_wall_and_does_not_skip_a_body():
    fast = merged(BOW, {"attack": {"projectile_speed": 1000}})
    slab = {"points": [(5, 1), (5.05, 1), (5.05, 9), (5, 9)]}
    grid = "P........e\n##########"
    assert events(play(grid, "9 A", enemy=DUMMY, player=fast), "hit")
    frames = play(grid, "9 A", enemy=DUMMY, player=fast, polygons=[slab])
    assert not events(frames, "hit") and events(frames, "blocked")[0][1].x == approx(5)


@pytest.mark.parametrize(("script", "hit"), [("70 -", True), ("25 -, 45 J", False)])
def test_a_shot_can_be_dodged(script, hit):
    archer = merged(AWARE, BOW, {"attack": {"cooldown": 9}})
    assert bool(events(play("P........E\n##########", script, enemy=archer), "hit")) == hit


def test_contact_hurts_by_touch():
    frames = play("P....E\n######", 90, enemy=merged(AWARE, {"attack": {"kind": "contact"}}))
    assert events(frames, "hit", "player") and not events(frames, "windup")


def test_spikes_hurt_once_a_second_and_throw_clear():
    for grid in "....P....\n...^^^...\n#########", "....P....\n###^^^###\n#########":
        frames = play(grid, 300)
        assert len(events(frames, "hit")) == 1 and frames[-1].actors[0].grounded
    pit = play("#.P.#\n#...#\n#...#\n#^^^#\n#####", 400, player={"health": 99})
    hits = ticks_of(pit, "hit")
    assert len(hits) > 3 and all(b - a >= 60 for a, b in pairwise(hits))


def test_a_crush_is_one_event_and_kills_even_the_invulnerable():
    press = {"size": (3, 1), "path": [(2, 5), (2, 1.6)], "speed": 4}
    world = Simulation(level(".e.....P\n########", enemy=DUMMY, platforms=[press], start=(2, 1)))
    world.step(0, [Cheat(invulnerable=True)])
    frames = run(world, 70)
    assert [e.actor for _, e in events(frames, "crushed")] == ["player", "e1"]
    assert [e.by for _, e in events(frames, "died")] == ["crushed", "crushed"]


def test_a_dead_flier_falls():
    flier = merged(DUMMY, {"health": 1, "movement": {"flying": True}})
    frames = play("Pe......\n#.......\n#.......\n########", "90 A", enemy=flier)
    assert track(frames)[-1].y == approx(1)


@pytest.mark.parametrize("kind", ["reactive", "planner"])
@pytest.mark.parametrize(
    ("size", "attack"),
    [(4, {"kind": "ranged"}), (0.3, {}), (1, {"reach": 0})],
    ids=["tall archer", "small on a slope", "no reach"],
)
def test_it_keeps_closing_until_its_attack_would_land(kind, size, attack):
    grid = "........P...\n......../###\n......./####\n..e.../#####\n############"
    body = {"width": size, "height": size}
    enemy = merged(AWARE, {"body": body, "attack": attack, "navigation": {"kind": kind}})
    assert events(play(grid, 200, enemy=enemy), "hit", "player")
