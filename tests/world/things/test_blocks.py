"""Doors, switches, and blocks that crumble or break."""

import pytest
from pytest import approx

from platformer.world.simulation import Simulation
from platformer.world.things.door import Switch
from platformer.world.watching.lookup import FrameTerrain
from tests.helpers import events, level, run, states, track

HALL = """
    ................
    ................
    .P..............
    ################
"""
CHASM = """
    ........
    ........
    ...P....
    ##....##
"""
GATE = {"kind": "door", "id": "gate", "box": (8, 1, 9, 4)}
LEVER = {"at": (3.5, 1), "opens": ["gate"]}
PLANK = {"kind": "crumbling", "box": (3, 0, 4, 1)}
CRATE = {"kind": "breakable", "box": (2.5, 1, 3.5, 2)}
QUICK = {"attack": {"windup": 0, "cooldown": 0.1, "recovery": 0}}
STILL = {"start": "rest", "states": {"rest": {"do": "wait"}}}


def world(grid, *blocks, switches=(), **options):
    things = (*blocks, *(Switch(**it) for it in switches))
    return Simulation(level(grid, things=things, **options))


def blocks_of(frame):
    return tuple(states(frame, "door", "crumbling", "breakable"))


def switches_on(frame):
    return tuple(number for number, *_ in states(frame, "switch"))


def ticks_of(frames, kind):
    return [tick for tick, _ in events(frames, kind)]


def test_a_door_stops_bodies_and_sight_until_its_switch_is_touched():
    shut = world(HALL, GATE)
    assert run(shut, "120 R")[-1].actors[0].x == approx(8 - 0.375)
    assert not shut.terrain.clear(5, 2, 12, 2)
    opened = world(HALL, GATE, switches=[LEVER])
    frames = run(opened, "120 R")
    assert frames[-1].actors[0].x > 12 and opened.terrain.clear(5, 2, 12, 2)
    assert len(ticks_of(frames, "switched")) == 1
    assert ticks_of(frames, "switched") == ticks_of(frames, "unlocked")
    assert (switches_on(frames[-1]), blocks_of(frames[-1])) == ((1,), ((0, "gone", 1),))


def test_a_timed_door_shuts_that_long_after_the_last_touch():
    frames = run(world(HALL, GATE, switches=[LEVER | {"time": 1}]), "35 R, 120 -")
    last_touch = max(f.tick for f in frames if f.actors[0].x - 0.375 < 4)
    assert ticks_of(frames, "shut") == [last_touch + 60]
    assert (switches_on(frames[-1]), blocks_of(frames[-1])) == ((), ())


def test_a_door_waits_for_whoever_is_in_it():
    hall = world(HALL, GATE, switches=[LEVER | {"time": 1}])
    frames = run(hall, "52 R, 200 -")
    assert 8 < frames[-1].actors[0].x < 9 and not ticks_of(frames, "shut")
    assert ticks_of(run(hall, "30 R"), "shut")


def test_a_door_stays_open_while_any_of_its_switches_is_on():
    switches = [LEVER | {"time": 0.1}, LEVER | {"at": (5.5, 1)}]
    frames = run(world(HALL, GATE, switches=switches), "200 R")
    assert switches_on(frames[-1]) == (2,) and frames[-1].actors[0].x > 12


@pytest.mark.parametrize(("by", "on"), [("anyone", (1,)), ("player", ())])
def test_an_enemy_sets_off_a_switch_unless_it_is_the_players(by, on):
    grid = HALL.replace(".P..", ".P.e")
    assert (
        switches_on(run(world(grid, GATE, switches=[LEVER | {"by": by}], enemy=STILL), 2)[-1]) == on
    )


def test_a_door_opens_when_the_last_of_its_guards_dies():
    grid = HALL.replace(".P...", ".Pe.e")
    door = GATE | {"guards": ["e1", "e2"]}
    hall = world(grid, door, player=QUICK, enemy=STILL | {"health": 1})
    frames = run(hall, "1 A, 20 -, 15 R, 1 A, 20 -")
    first, last = ticks_of(frames, "died")
    assert first < last and ticks_of(frames, "unlocked") == [last]


def test_a_block_crumbles_after_its_delay_and_comes_back():
    shelf = PLANK | {"box": (3, 2, 4, 2.5), "back_after": 1}
    frames = run(world(HALL, shelf, start=(3.5, 2.5)), "31 -, 30 R, 60 -")
    assert (ticks_of(frames, "shook"), ticks_of(frames, "broke")) == ([1], [31])
    assert [f.actors[0].grounded for f in frames[29:31]] == [True, False]
    assert [blocks_of(frames[n]) for n in (15, 89, 90, 110)] == [
        ((0, "shaking", 0.5),),
        ((0, "gone", 1),),
        ((0, "returning", 0),),
        (),
    ]


def test_a_block_waits_to_come_back_where_a_body_is():
    step = PLANK | {"box": (1, 1, 2, 1.5), "back_after": 0.5}
    hall = world(HALL, step, start=(1.5, 1.5))
    assert blocks_of(run(hall, 200)[-1]) == ((0, "gone", 1),)
    assert blocks_of(run(hall, "60 R")[-1]) == ()


def test_toes_are_enough_to_set_a_block_going_and_a_jump_over_it_is_not():
    beside = PLANK | {"box": (2, 0, 3, 1)}
    assert ticks_of(run(world(CHASM, beside, start=(1.7, 1)), 5), "shook") == [1]
    assert not ticks_of(run(world(CHASM, beside, start=(1.5, 1)), "30 RJ"), "shook")


def test_a_respawn_puts_back_even_a_block_that_never_returns():
    frames = run(world(CHASM, PLANK | {"back_after": 0}), 125)
    [respawn] = ticks_of(frames, "respawned")
    assert blocks_of(frames[respawn - 2]) == ((0, "gone", 1),)
    assert frames[respawn + 5].actors[0].grounded


@pytest.mark.parametrize("sleep_beyond", [0, 3])
def test_an_idle_or_sleeping_enemy_falls_at_once_when_its_floor_goes(sleep_beyond):
    grid = "..........e.\n.P..........\n############"
    floor = {"kind": "door", "id": "gate", "box": (10, 1.5, 11, 2)}
    enemy = STILL | {"behaviour": {"sleep_beyond": sleep_beyond}}
    frames = run(world(grid, floor, switches=[LEVER], enemy=enemy), "90 -, 15 R, 30 -")
    [opened] = ticks_of(frames, "unlocked")
    before, after = track(frames)[opened - 2], track(frames)[opened]
    assert (before.y, before.asleep) == (2, sleep_beyond > 0) and after.y < 2


@pytest.mark.parametrize("kind", ["melee", "ranged"])
def test_blows_and_shots_wear_a_block_down(kind):
    player = {"attack": QUICK["attack"] | {"kind": kind, "damage": 2}}
    frames = run(
        world(HALL, CRATE | {"health": 5, "box": (2.5, 1, 3.5, 3)}, player=player),
        "1 A, 19 -, " * 3 + "60 R",
    )
    assert [blocks_of(frames[n]) for n in (19, 39)] == [
        ((0, "cracked", 0.4),),
        ((0, "cracked", 0.8),),
    ]
    assert len(ticks_of(frames, "broke")) == 1 and frames[-1].actors[0].x > 6


def test_a_blow_spares_the_floor_and_what_is_behind_another_block():
    behind, floor = CRATE | {"box": (3.5, 1, 4.5, 2)}, CRATE | {"box": (2, 0, 3, 1)}
    player = {"attack": QUICK["attack"] | {"reach": 4}}
    frames = run(world(HALL, CRATE, behind, floor, player=player), "1 A, 20 -")
    assert blocks_of(frames[-1]) == ((0, "gone", 1),)


def busy_hall():
    blocks = GATE, PLANK | {"box": (1, 0.5, 2, 1.1)}, CRATE | {"health": 2, "box": (0, 1, 0.5, 3)}
    return world(HALL, *blocks, switches=[LEVER | {"time": 1}], player=QUICK, start=(1.5, 1.1))


def test_a_watcher_has_the_terrain_of_any_frame():
    hall = busy_hall()
    seen = [(run(hall, "10 R")[-1], set(hall.terrain.pieces)) for _ in range(25)]
    watched = FrameTerrain(hall.level)
    assert len({frozenset(pieces) for _, pieces in seen}) > 2
    assert all(set(watched.show(frame).pieces) == pieces for frame, pieces in seen[::-1])
