import random
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from platformer import reasons
from platformer.navigation.kinds.cells import CellMap, Destination, DestinationSearch
from platformer.navigation.planning import Planning
from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat, Teleport
from platformer.world.simulation import Simulation
from tests.helpers import AWARE, archetype, changes, events, level, merged, play, run, track

SEARCHES = pytest.mark.parametrize("method", ["astar", "bfs"])
MAZE = """
    #########
    #e..#...#
    ###.#.#.#
    #...#.#.#
    #.###.#.#
    #.....#..........
    #########.......P
    #################
"""


def flier(kind, size=0.8, aware=True, **navigation):
    body = {"body": {"width": size, "height": size}, "movement": {"flying": True, "run_speed": 5}}
    return merged(AWARE if aware else {}, body, {"navigation": {"kind": kind, **navigation}})


def headings(frames):
    return changes(it.buttons & ~32 for it in track(frames) if it.buttons)


@pytest.mark.parametrize("seed", range(4))
def test_a_roamer_finds_its_way_out_of_corridors(seed):
    enemy = track(play(MAZE, 900, enemy=flier("roam", aware=False, seeking=False), seed=seed))
    assert max(it.x for it in enemy) > 10 and {it.state for it in enemy} == {"patrol"}


def test_a_roamer_starts_as_told_and_turns_back_only_in_a_dead_end():
    ring = "#######\n#.e...#\n#.###.#\n#.....#\n#######"
    rounds = headings(
        play(ring, 700, start=(1, 9), enemy=flier("roam", aware=False, direction="right"))
    )
    assert rounds[:5] == [2, 16, 1, 4, 2]
    tube = "#######\n#.e...#\n#######"
    assert headings(
        play(tube, 400, start=(1, 9), enemy=flier("roam", aware=False, direction="left"))
    )[:3] == [
        1,
        2,
        1,
    ]


def test_a_roamer_with_no_given_direction_picks_one_by_the_seed():
    grid = ".....\n.....\n..e..\n.....\n.....\nP...."
    starts = {
        headings(play(grid, 3, enemy=flier("roam", aware=False), seed=n))[0] for n in range(20)
    }
    assert len(starts) == 4


@pytest.mark.parametrize("seeking", [True, False])
def test_a_seeking_roamer_turns_to_a_player_in_line(seeking):
    grid = "e.............\n" + "..............\n" * 4 + "....P.........\n##############"
    enemy = flier("roam", aware=False, direction="right", seeking=seeking)
    frames = play(grid, 220, enemy=merged(enemy, {"attack": {"kind": "contact"}}))
    assert bool(events(frames, "hit", "player")) == seeking
    assert ("chase" in {it.state for it in track(frames)}) == seeking


def test_direct_flies_straight_and_a_wall_stops_it():
    grid = "e.............\n" + "..............\n" * 5 + ".............P\n##############"
    frames = play(grid, 240, enemy=flier("direct"))
    flight = [it for it in track(frames) if it.x < 11]
    assert all(it.y == approx(7 - (it.x - 0.5) * 0.48, abs=0.4) for it in flight)
    assert events(frames, "hit", "player")
    last = track(play("..#..\n..#..\ne.#.P\n#####", 120, enemy=flier("direct")))[-1]
    assert last.x < 2 and last.mind.reason == (reasons.WALL_STOPS,)


@SEARCHES
@pytest.mark.parametrize("size", [0.5, 1])
def test_grid_takes_the_way_through_a_maze(method, size):
    frames = play(MAZE, 600, enemy=flier("grid", size, search=method))
    assert events(frames, "hit", "player") and len(track(frames)[10].mind.route) > 25


@SEARCHES
@pytest.mark.parametrize("open_way", [True, False])
def test_a_two_by_two_body_takes_only_a_gap_that_it_fits(method, open_way):
    top = "." if open_way else "#"
    rows = ["#" * 13, f"......{top}......", "......" + "......."[:7], "......#......"]
    rows += ["......#......", "......#......", "............P", "#" * 13]
    boss = Spawn(id="e1", at=(2, 1), settings=archetype(flier("grid", 2, search=method)))
    frames = play("\n".join(rows), 400, enemies=[boss])
    last = track(frames)[-1]
    assert bool(events(frames, "hit", "player")) == open_way
    assert open_way or (last.x, last.y, last.mind.reason) == (2, 1, (reasons.NO_CELLS,))


def test_grid_plans_at_its_interval(monkeypatch):
    plans, ponder = [], Planning.ponder
    monkeypatch.setattr(Planning, "ponder", lambda *args: plans.append(1) or ponder(*args))
    play(MAZE, 180, enemy=flier("grid"))
    assert len(plans) == 6


def test_a_pause_makes_it_go_a_cell_at_a_time():
    frames = play("e.......P\n#########", 300, enemy=flier("grid", 1, cell_pause=0.2))
    stops = changes(round(b.x, 1) for a, b in pairwise(track(frames)) if a.x == b.x)
    assert stops[:4] == approx([1.5, 2.5, 3.5, 4.5], abs=0.11)


@SEARCHES
def test_grid_fliers_never_stack(method):
    grid = "ee............\nee............\n..............\n..........P...\n##############"
    boss = Spawn(id="boss", at=(4, 3), settings=archetype(flier("grid", 2, search=method)))
    world = Simulation(level(grid, enemy=flier("grid", 1, search=method), enemies=[boss]))
    world.step(0, [Cheat(invulnerable=True)])
    swings = set()
    for held in [0] * 240 + [1] * 60 + [0] * 240:
        world.step(held)
        swings |= {event.actor for event in world.events if event.type == "swung"}
        for a, b in combinations([enemy.box for enemy in world.enemies], 2):
            assert min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) < 0.2
    assert len(swings) >= 3


def test_a_held_cell_sends_it_an_equally_short_way_round():
    parked = merged(flier("grid", aware=False), {"vision": {"calm": {"radius": 0}}})
    parked = archetype(parked, behaviour={"idle_time": [99, 99]})
    grid = "e.........\n..........\n..........\n.........P\n##########"

    def arrival(*others):
        return events(play(grid, 300, enemy=flier("grid"), enemies=others), "hit")[0][0]

    route = track(play(grid, 5, enemy=flier("grid")))[-1].mind.route
    in_the_way = Spawn(id="parked", at=(route[2][0], route[2][1] - 0.4), settings=parked)
    assert arrival(in_the_way) == approx(arrival(), abs=25)


@pytest.mark.parametrize("other", ["going home", "idle"])
def test_two_that_meet_in_a_corridor_get_past(other):
    wall, rooms = "#" * 18, "...############..."
    grid = "\n".join([wall, rooms, "." * 18, rooms, wall])
    seer = merged(flier("grid"), {"attack": {"damage": 0}, "behaviour": {"alert_time": 2}})
    dozy = merged(flier("grid", aware=False), {"vision": {"calm": {"radius": 0}}})
    dozy = archetype(dozy, behaviour={"idle_time": [99, 99]})
    home = (8.5, 2.1) if other == "idle" else (1.5, 3.1)
    enemies = [
        Spawn(id="e1", at=(0.5, 2.1), settings=archetype(seer)),
        Spawn(id="e2", at=home, settings=dozy),
    ]
    world = Simulation(
        level(grid, enemies=enemies, start=(17, 1), player={"body": {"height": 0.9}})
    )
    if other == "going home":
        world.step(0, [Teleport(to=(17, 1))])
        world.enemies[1].body.x, world.enemies[1].body.y = 14.5, 2.1
        world.enemies[1].brain.stun(None)
    assert events(run(world, 1500), "hit", "player")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**6), st.sampled_from([0.6, 1, 2]))
def test_astar_and_breadth_first_agree_on_length(seed, size):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("#.", [1, 3 * size**2 + 1], k=14)) for _ in range(10)]
    world = Simulation(level("\n".join(rows), player=flier("grid", size), start=(5, 11)))
    cells, start, goal = (
        CellMap(world.player.controller),
        (2, 10),
        (rng.randrange(12), rng.randrange(9)),
    )
    lengths = []
    for guided in True, False:
        search = DestinationSearch(
            Planning(), cells, start, set(), 0, Destination(goal, goal), guided
        )
        search.advance(1_000_000)
        lengths.append(search.found and len(search.found.way()))
    assert lengths[0] == lengths[1]
    assert lengths[0] is None or lengths[0] >= abs(goal[0] - 2) + abs(goal[1] - 10)


@pytest.mark.parametrize("kind", ["direct", "roam", "grid"])
def test_a_flier_keeps_off_spikes(kind):
    enemy = merged(flier(kind, direction="left"), {"attack": {"knockback": 0, "damage": 0}})
    frames = play(
        "..........\n..........\n.P.^^^^.e.\n##########",
        400,
        enemy=enemy,
        player={"body": {"height": 0.8}},
    )
    assert not events(frames, "hit", "e1") and (kind == "roam" or events(frames, "hit", "player"))


def test_direct_does_not_jitter_against_a_slope():
    grid = ".......P..\n......./##\n....../###\n.e.../####\n##########"
    frames = play(
        grid, 600, enemy=merged(AWARE, {"movement": {"flying": True}}), player={"health": 99}
    )
    assert len(changes(it.facing for it in track(frames))) < 8


def test_a_flier_on_the_floor_is_grounded():
    frames = play("P..\n###", "5 -, 5 J", player=flier("direct"))
    assert frames[4].actors[0].grounded and not frames[-1].actors[0].grounded


def test_a_roaming_flier_goes_where_it_is_sent():
    enemy = merged(flier("roam", aware=False), {"start": "errand"})
    enemy["states"] = {
        "errand": {"do": {"go_to": [12, 3]}, "go": {"rest": "done"}},
        "rest": {"do": "wait"},
    }
    last = track(play("\n.\n.\n.\n..e" + "." * 26 + "P\n" + "#" * 30, 400, enemy=enemy))[-1]
    assert (last.state, last.x, last.y) == ("rest", approx(12, abs=0.5), approx(3, abs=0.5))
