from itertools import groupby, pairwise

import pytest
from pytest import approx

from platformer import reasons
from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat, Teleport
from platformer.world.simulation import Simulation
from tests.helpers import AWARE, archetype, changes, events, level, merged, play, run, track

BLIND = {"vision": {"calm": {"radius": 0}}}
STILL = {"behaviour": {"idle_time": [99, 99]}}
RESTLESS = merged(BLIND, {"behaviour": {"idle_time": [0, 0.2], "patrol_time": [4, 6]}})
WALKERS = pytest.mark.parametrize("kind", ["reactive", "careful", "planner"])
YARD = "...............e......P.................\n" + "#" * 40


def states(frames):
    return changes(it.state for it in track(frames))


def spells(frames, state):
    """How many ticks each whole stay in a state lasted."""
    runs = [(name, len(list(g))) for name, g in groupby(it.state for it in track(frames))]
    return [length for name, length in runs[:-1] if name == state]


def turns(frames):
    return len(changes(it.facing for it in track(frames))) - 1


def test_idles_and_patrols_for_random_times_near_its_spawn():
    frames = play(YARD, 7200, enemy=BLIND)
    idles, strolls, enemy = spells(frames, "idle"), spells(frames, "patrol"), track(frames)
    assert set(states(frames)) == {"idle", "patrol"} and len(set(idles)) > 5
    assert 60 <= min(idles) <= max(idles) <= 182 and 60 <= min(strolls) <= max(strolls) <= 180
    assert all(abs(it.x - 15.5) <= 3 * 2.5 and abs(it.vx) <= 2.5 for it in enemy)
    for before, now in pairwise(enemy):
        assert now.state != "idle" or now.facing == before.facing
        if (before.state, now.state) == ("idle", "patrol") and abs(before.x - 15.5) > 1:
            assert (15.5 - before.x) * now.facing > 0


@WALKERS
@pytest.mark.parametrize("danger", ["..", "^^", "##"])
def test_a_patrol_crosses_ramps_and_stops_at_danger(kind, danger):
    floor = ".." if danger == ".." else "##"
    grid = f"#.../#\\..{danger}..\n#e./###\\.{danger}.P\n#########{floor}##"
    if danger == "^^":
        grid = grid.replace("^^", "..", 1)
    enemy = track(play(grid, 1800, enemy=merged(RESTLESS, {"navigation": {"kind": kind}})))
    assert 7.8 < max(it.x for it in enemy) < 9
    assert all(it.grounded and it.health == 3 for it in enemy)


@pytest.mark.parametrize("grid", [".e..P\n.#..#", "#e#.P\n#####", "#e.#P\n#####", ".e..P\n.##.#"])
def test_with_no_room_to_patrol_it_hardly_turns(grid):
    frames = play(grid, 600, enemy=merged(BLIND, {"behaviour": {"idle_time": [0, 0]}}))
    assert turns(frames) <= 10 and track(frames)[-1].health == 3


def test_spawned_in_the_air_it_presses_nothing_until_it_lands():
    frames = play("..e...\n" + "......\n" * 12 + ".....P\n######", 200, enemy=RESTLESS)
    assert not any(it.buttons for it in track(frames) if not it.grounded)
    assert "patrol" in states(frames)


@WALKERS
@pytest.mark.parametrize("to", [(20, 3), (6, 9), (16, 8)])
def test_it_patrols_a_moving_platform_and_stays_on_it(kind, to):
    deck = {"size": (5, 0.5), "path": [(6, 3), to], "speed": 3}
    rider = Spawn(id="e1", at=(6, 3.25), settings=archetype(RESTLESS, navigation={"kind": kind}))
    frames = play("P" + "." * 25 + "\n#", 1800, platforms=[deck], enemies=[rider])
    assert all(it.grounded for it in track(frames)) and states(frames).count("patrol") > 3


def test_a_sentry_walks_between_its_two_points():
    sentry = Spawn(id="e1", at=(11, 1), patrol=(4, 30), settings=archetype(BLIND))
    enemy = track(play(YARD.replace("e", "."), 3600, enemies=[sentry]))
    stops = changes(round(it.x) for it in enemy if it.state == "idle")
    assert stops[:5] == [11, 4, 30, 4, 30]


@pytest.mark.parametrize("kind", ["reactive", "planner"])
@pytest.mark.parametrize(
    ("rows", "furthest"),
    [
        ("..............  ..............  ......#.......", 12),
        ("..............  ..............  #####...######", 12),
        ("..............  ......#.......  ......#.......", 5),
        ("..............  ..............  ......#^^.....", 7),
        ("..............  ..............  #####^^^######", 4),
    ],
    ids=["a block", "a dip", "a wall", "spikes behind a block", "a dip with spikes"],
)
def test_a_beat_goes_up_and_down_safe_steps_of_a_tile(kind, rows, furthest):
    grid = "\n".join(["P" + "." * 13, "#" + "." * 13, *rows.split(), "#" * 14])
    settings = archetype(merged(BLIND, {"navigation": {"kind": kind}}))
    sentry = Spawn(id="e1", at=(2, 2), patrol=(12, 2), settings=settings)
    enemy = track(play(grid, 900, enemies=[sentry]))
    assert max(it.x for it in enemy) == approx(furthest, abs=0.7)
    assert min(it.x for it in enemy[400:]) < 2.5 and enemy[-1].health == enemy[0].health


def test_it_stands_alert_then_chases_and_attacks():
    frames = play(YARD, 240)
    assert states(frames) == ["idle", "alert", "chase"] and spells(frames, "alert") == [60]
    assert not any(it.buttons for it in track(frames) if it.state == "alert")
    assert len(events(frames, "alerted")) == 1 and events(frames, "hit", "player")[0][1].by == "e1"


@WALKERS
def test_it_remembers_searches_returns_and_can_be_alerted_again(kind):
    world = Simulation(level(YARD, enemy={"navigation": {"kind": kind}}), watch=True)
    frames = run(world, 70)
    world.step(0, [Teleport(to=(39.5, 60))])  # far out of sight, and a long way to fall
    frames += run(world, 20)
    world.step(0, [Cheat(unseen=True)])
    frames += run(world, 1200)
    enemy = track(frames)
    assert states(frames)[:5] == ["idle", "alert", "chase", "return", "idle"]
    assert events(frames, "lost")[0][1].x > 37  # it finished its way to where the player was
    assert next(it for it in enemy[200:] if it.state == "idle").x == approx(15.5, abs=0.35)

    world = Simulation(level(YARD, enemy={"navigation": {"kind": kind}}), watch=True)
    run(world, 70)
    world.step(0, [Cheat(unseen=True)])
    while world.frame().actors[1].state != "return":
        world.step(0)
    world.step(0, [Cheat(), Teleport(to=(16, 1))])
    assert states(run(world, 90))[-2:] == ["alert", "chase"]


def test_memory_lasts_as_long_as_it_is_set_to():
    grid = "....#.....\n" * 6 + "e.P.#.....\n##########"
    world = Simulation(
        level(grid, enemy={"vision": {"memory": 2}, "attack": {"damage": 0}}), watch=True
    )
    run(world, 62)
    world.step(0, [Teleport(to=(7, 1))])
    assert 120 <= events(run(world, 400), "lost")[0][0] - 62 <= 200


def test_a_hit_stuns_it_with_all_buttons_off_and_then_it_chases():
    frames = play(
        "..Pe......\n##########", "1 A, 90 -", enemy=STILL, player={"attack": {"windup": 0}}
    )
    stunned = [it for it in track(frames) if it.state == "hitstun"]
    assert states(frames) == ["hitstun", "chase"] and len(stunned) == 22
    assert not any(it.buttons for it in stunned) and stunned[-1].x > 4


def test_death_throws_it_harder_and_the_corpse_goes():
    def thrown(health):
        enemy, player = merged(STILL, {"health": health}), {"attack": {"windup": 0}}
        return track(play("..Pe......\n##########", "1 A, 200 -", enemy=enemy, player=player))

    corpse = thrown(1)
    assert {it.state for it in corpse} == {"death"} and len(corpse) == 91
    assert corpse[20].x > thrown(3)[20].x + 0.5


@WALKERS
def test_knocked_off_with_no_way_home_it_adopts_the_place(kind):
    grid = "..Pe\n####\n" + "####\n" * 6 + "#" * 20
    enemy = merged(STILL, {"navigation": {"kind": kind}, "vision": {"memory": 0.5}})
    frames = play(
        grid, "1 A, 30 L, 900 -", enemy=enemy, player={"attack": {"knockback": 14, "windup": 0}}
    )
    last = track(frames)[-1]
    assert (last.y, last.state, last.mind.reason) == (1, "idle", (reasons.ADOPTED,))


@WALKERS
@pytest.mark.parametrize("ledge", ["###", "==="])
def test_it_settles_under_a_player_out_of_reach(kind, ledge):
    grid = f"......P.....\n.....{ledge}....\n" + "............\n" * 6 + ".e..........\n" + "#" * 12
    frames = play(grid, 900, enemy=merged(AWARE, {"navigation": {"kind": kind}}))
    assert not any(it.buttons for it in track(frames)[200:]) and not events(frames, "jumped")
    assert track(frames)[-1].x == approx(6.5, abs=0.5)


@pytest.mark.parametrize("x", [23.5, 17.1])
def test_no_flicker_at_the_edge_of_the_cone_or_of_reach(x):
    enemy = merged(STILL, {"movement": {"run_speed": 0}, "attack": {"damage": 0, "knockback": 0}})
    frames = play(YARD, ", ".join(["3 LW, 3 -, 3 RW, 3 -"] * 50), enemy=enemy, start=(x, 1))
    assert states(frames)[-2:] == ["alert", "chase"] and len(states(frames)) <= 3
    assert turns(frames) == 0
