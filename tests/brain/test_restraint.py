from itertools import combinations

import pytest

from platformer import reasons
from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat, Retune
from platformer.world.simulation import Simulation
from tests.helpers import AWARE, archetype, changes, events, level, merged, play, run, track

WALKERS = pytest.mark.parametrize("kind", ["reactive", "careful", "planner"])
ARCHER = merged(
    AWARE,
    {"attack": {"kind": "ranged", "reach": 9, "damage": 0, "knockback": 0}},
    {"behaviour": {"keep_distance": 4}},
)
HARMLESS = merged(AWARE, {"attack": {"damage": 0, "knockback": 0}})


def test_reaction_time_delays_everything_it_does():
    def sets_off(delay):
        enemy = merged(AWARE, {"behaviour": {"reaction_time": delay}})
        frames = play("e........P\n##########", 60, enemy=enemy)
        return next(n for n, it in enumerate(track(frames)) if it.buttons)

    assert sets_off(0.5) - sets_off(0) == 30


def test_a_leash_turns_it_back_and_it_stays_home():
    enemy = merged(HARMLESS, {"behaviour": {"leash": 8, "idle_time": [99, 99]}})
    frames = play("..e...P" + "." * 33 + "\n" + "#" * 40, "200 R, 400 -", enemy=enemy)
    assert changes(it.state for it in track(frames)) == ["chase", "return", "idle"]
    assert max(it.x for it in track(frames)) < 2.5 + 8 + 1


@WALKERS
@pytest.mark.parametrize(("max_drop", "drops"), [(0, True), (5.5, True), (4, False)])
def test_the_greatest_drop(kind, max_drop, drops):
    grid = "e.........\n" + "###.......\n" * 4 + "###......P\n##########"
    enemy = merged(HARMLESS, {"navigation": {"kind": kind, "max_drop": max_drop}})
    last = track(play(grid, 240, enemy=enemy))[-1]
    assert (last.y < 2) == drops
    assert drops or last.mind.reason == (reasons.DROP_TOO_DEEP, 5, 4)


@WALKERS
def test_jump_error_is_seeded_and_sometimes_fatal(kind):
    def survives(seed, error):
        enemy = merged(AWARE, {"navigation": {"kind": kind, "jump_error": error}})
        grid = "e" + "." * 23 + "P\n##########.....##########"
        return not events(play(grid, 200, enemy=enemy, seed=seed), "died", "e1")

    outcomes = [survives(seed, 0.4) for seed in range(12)]
    assert set(outcomes) == {True, False} and outcomes == [survives(n, 0.4) for n in range(12)]
    assert all(survives(seed, 0) for seed in range(3))


@pytest.mark.parametrize(("cap", "most"), [(0, 2), (1, 1)])
def test_a_cap_on_attackers(cap, most):
    enemy = merged(HARMLESS, {"behaviour": {"max_attackers": cap}})
    frames = play("e....P....E\n###########", 600, enemy=enemy)
    assert max(sum(bool(it.attack_phase) for it in frame.actors) for frame in frames) == most
    assert events(frames, "swung", "e1") and events(frames, "swung", "e2")


@WALKERS
@pytest.mark.parametrize("floor", ["#" * 24, "..########" + "." * 12 + "##"])
def test_chasers_spread_out_and_nobody_is_pushed_off(kind, floor):
    if kind == "reactive" and "." in floor:
        floor = "..######################"
    enemy = merged(HARMLESS, {"navigation": {"kind": kind}})
    world = Simulation(level("..eeeee................P\n" + floor, enemy=enemy))
    chasers = run(world, 600)[-1].actors[1:]
    assert len(chasers) == 5 and all(it.grounded for it in chasers)
    assert all(abs(a.x - b.x) > 0.5 for a, b in combinations(chasers, 2))


@WALKERS
def test_an_archer_keeps_its_distance_but_not_off_a_ledge(kind):
    enemy = merged(ARCHER, {"navigation": {"kind": kind}})
    world = Simulation(
        level("P...........E.........\n##################....", enemy=enemy), watch=True
    )
    world.step(0, [Cheat(invulnerable=True)])
    frames = run(world, "60 -, 360 RW, 120 -")
    archer = track(frames)
    assert 9 < archer[59].x < 10.5 and 16 < archer[-1].x < 18
    assert all(it.grounded for it in archer) and len(events(frames, "fired")) > 4
    assert (reasons.CORNERED,) in [it.mind.reason for it in archer]


def test_an_archer_holds_fire_without_a_clear_line():
    grid = "...#...\n" * 6 + "P..#..E\n#######"
    assert not events(play(grid, 300, enemy=ARCHER), "windup")


def test_a_sentrys_leash_is_measured_from_its_beat():
    settings = archetype(behaviour={"leash": 5})
    sentry = Spawn(id="e1", at=(2, 1), patrol=(30, 2), settings=settings)
    assert events(play("." * 33 + "P\n" + "#" * 34, 900, enemies=[sentry]), "alerted")


@pytest.mark.parametrize("x", [2.38, 2.39, 2.4, 2.41])
def test_a_queuer_at_a_brink_faces_the_player_and_settles(x):
    settings = archetype(HARMLESS, behaviour={"spacing": 2})
    queue = [
        Spawn(id="e1", at=(x, 1), settings=settings),
        Spawn(id="e2", at=(4, 1), settings=settings),
    ]
    frames = play(".....P\n..####", 300, enemies=queue, player={"behaviour": {"hitstun_time": 0}})
    assert len(changes(it.facing for it in track(frames)[120:])) == 1


def test_a_reaction_time_that_is_raised_in_play_loses_nobody():
    pen = "#.P...........#E.#\n##################"
    world = Simulation(level(pen, enemy=AWARE))
    run(world, 120)
    slow = archetype(AWARE, behaviour={"reaction_time": 3})
    world.step(0, [Retune(actors=("e1",), settings=slow)])
    assert {it.target for it in track(run(world, 200))} == {"player"}
