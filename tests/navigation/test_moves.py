"""Air jumps, wall jumps, dashes, ladders and springs, and the search that knows none of them."""

import csv
import statistics
from pathlib import Path

import pytest

from platformer import reasons
from platformer.batch.trial import run_course
from platformer.character.buttons import ANY_ATTACK
from platformer.content.load import load_level
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.world.commands import Teleport
from platformer.world.simulation import Simulation
from tests.courses import stunts, untidy
from tests.courses.survey import any_course, outcome
from tests.helpers import events, level, play, run, track
from tests.navigation.walkers import BOTH, last_words, reaches, walker

SHARED = Path(__file__).parents[3] / "shared"
AIR_JUMP, DASH = {"air_jumps": 1}, {"dash": {"distance": 5}}
WALL_JUMP = {"wall_jump": {"height": 2.6}}

CLIFF = "..........P\n" + ".........##\n" * 6 + "e........##\n###########"
CHIMNEY = "..#.....\n..#....P\n" + "..#...##\n" * 9 + "......##\ne.....##\n########"
LADDER = "........P\n" + ".....H###\n" * 6 + "e....H###\n#########"
PICTURES = {
    "far": (AIR_JUMP, "e...............P\n####..........###", {"air_jump"}),
    "high": (AIR_JUMP, CLIFF.replace(".........##\n", "", 1), {"air_jump"}),
    "low roof": (DASH, "..########..\n..########..\n\ne..........P\n####....####", {"dash"}),
    "both": (AIR_JUMP | DASH, "e" + "." * 22 + "P\n####" + "." * 17 + "###", {"air_jump", "dash"}),
    "one wall": (WALL_JUMP, CLIFF, {"wall_jump"}),
    "chimney": (WALL_JUMP | {"air_acceleration": 10}, CHIMNEY, {"wall_jump"}),
    "ladder": ({}, LADDER, {"climb"}),
    "spring": ({}, CLIFF.replace("\n###########", "\n######S####"), {"spring"}),
    "springs": ({}, "e" + "." * 26 + "P\n####.....S........S......###", {"spring"}),
}


def marks(frames):
    return {mark.move for it in track(frames) for mark in it.mind.moves}


@BOTH
@pytest.mark.parametrize("name", PICTURES)
def test_it_uses_a_move_and_marks_where(kind, name):
    movement, grid, expected = PICTURES[name]
    frames = play(grid, 300, enemy=walker(kind, movement=movement))
    assert reaches(frames) and marks(frames) >= expected


@pytest.mark.parametrize("name", ["high", "low roof", "both", "chimney", "ladder", "spring"])
def test_a_planner_finds_a_move_that_it_has_no_guess_for(name, monkeypatch):
    monkeypatch.setattr(NavGraph, "moves", lambda *_: iter(()))
    movement, grid, _ = PICTURES[name]
    world = Simulation(level(grid, enemy=walker("planner", movement=movement)))
    assert run_course(world, 15).outcome == "reached"


@pytest.mark.parametrize(
    ("movement", "grid", "why"),
    [
        (
            AIR_JUMP | DASH,
            "e" + "." * 30 + "P\n####" + "." * 25 + "###",
            "waits: gap is 25.0 wide; longest with an air jump and a dash is 19.",
        ),
        (AIR_JUMP, CLIFF, "waits: wall is 7.0 high; highest with an air jump is 6.6"),
        ({"climb_speed": 0}, LADDER, "waits: it cannot use the ladder, movement.climb_speed is 0"),
    ],
)
def test_it_says_what_was_lacking(movement, grid, why):
    frames = play(grid, 200, enemy=walker("planner", movement=movement))
    assert not reaches(frames) and last_words(frames).startswith(why)


@BOTH
def test_it_climbs_to_a_player_on_a_ladder(kind):
    world = Simulation(level("...H\n" * 9 + "e..H....P\n#########", enemy=walker(kind)))
    world.step(0, [Teleport(to=(3.5, 8))])
    assert reaches(run(world, "2 U, 240 -"))


def test_a_reactive_enemy_climbs_a_ladder_that_it_comes_to_and_seeks_no_other():
    assert reaches(play(LADDER, 300, enemy=walker("reactive")))
    behind = "..........P\n" + "H##########\n" + "H\n" * 5 + "H...e\n###########"
    frames = play(behind, 300, enemy=walker("reactive"))
    assert not reaches(frames) and "ladder" not in {it.mode for it in track(frames)}


@pytest.mark.parametrize(("movement", "event"), [(AIR_JUMP, "air_jumped"), (DASH, "dashed")])
def test_knocked_over_a_pit_it_saves_itself_with_a_move(movement, event):
    enemy = walker("careful", movement=movement)
    world = Simulation(level("P......e............\n########", enemy=enemy))
    world.enemies[0].body.x, world.enemies[0].body.y = 12.5, 1.5
    world.enemies[0].body.throw(0, 0)
    frames = run(world, 150)
    assert reaches(frames) and events(frames, event)


def test_it_hops_under_spikes():
    grid = "....######\n....^^^^^^\n\n\ne............P\n#####....#####\n#####....#####"
    assert reaches(play(grid, 150, enemy=walker("planner")))


def test_it_gets_past_a_piston_that_it_cannot_walk_under():
    piston = {"size": (1, 2.5), "path": [(7.5, 5.5), (7.5, 2.5)], "speed": 8}
    grid = ".e............P\n" + "###############\n" * 2
    frames = play(grid, 360, enemy=walker("planner"), platforms=[piston])
    assert reaches(frames) and reasons.RIDING in {it.mind.reason[0] for it in track(frames)}


def test_it_hops_over_blocks_that_sweep_its_whole_floor():
    grid = "...............#........#\n..e............#........#...P\n" + "#" * 29
    paths = [(7, 1.75), (14.5, 1.75)], [(17, 1.75), (23.5, 1.75)]
    blocks = [{"size": (1, 1.5), "path": path, "speed": 2} for path in paths]
    enemy = walker("planner", body={"width": 0.5}, movement={"run_speed": 4.5, "jump_height": 3})
    world = Simulation(level(grid, enemy=enemy, platforms=blocks))
    assert run_course(world, 25).outcome == "reached"


def test_it_vaults_a_piston_that_leaves_no_room_to_pass_under():
    assert outcome("pistons", 9003, "planner")[0] == "reached"


@BOTH
def test_a_broad_body_is_not_drawn_on_to_spikes_beside_its_ladder(kind):
    grid = (
        "......P\n..H====\n" + "..H....\n" * 2 + ".^H....\n" + "##H....\n" * 4 + "##H..e.\n#######"
    )
    enemy = walker(kind, body={"width": 1.38}, movement={"jump_height": 0.5})
    assert run_course(Simulation(level(grid, enemy=enemy)), 10).outcome == "reached"


def test_it_steps_off_a_lift_rather_than_wait_for_another_to_line_up():
    grid = "..................##\n" + "..........##......##\n" * 5 + "e.........##......##......P\n"
    lifts = [
        {"size": (2, 0.5), "path": [(9, 2), (9, 5.75)], "speed": 2},
        {"size": (2, 0.5), "path": [(17, 0.75), (17, 6.75)], "speed": 1},
    ]
    enemy = walker("planner", movement={"run_speed": 5.5, "jump_height": 4})
    world = Simulation(level(grid + "#" * 27, enemy=enemy, platforms=lifts))
    assert run_course(world, 20).outcome == "reached"


@pytest.mark.parametrize("family", [*stunts.FAMILIES, *untidy.FAMILIES])
def test_generated_courses_with_random_moves(family):
    assert outcome(family, 1, "planner")[0] == "reached"


@pytest.mark.parametrize("family", stunts.FAMILIES[:6])
def test_its_buttons_take_the_player_the_same_way(family):
    course = any_course(family, 3)
    world, held, path = Simulation(course), [], []
    enemy = world.enemies[0]

    def step(buttons):
        world.step(buttons)
        held.append(enemy.buttons & ~ANY_ATTACK)
        path.append((enemy.body.x, enemy.body.y))

    assert run_course(world, 60, step).outcome == "reached"
    player = course.enemies[0].model_copy(update={"id": "player"})
    alone = Simulation(course.model_copy(update={"player": player, "enemies": ()}))
    for buttons, place in zip(held, path, strict=True):
        alone.step(buttons)
        assert (alone.player.body.x, alone.player.body.y) == place


@pytest.mark.skipif(not SHARED.is_dir(), reason="the reference courses are not beside the project")
@pytest.mark.parametrize("folder", ["stunts", "rough"])
def test_the_reference_courses(folder, some_of):
    with (SHARED / folder / "par.csv").open(encoding="utf-8") as file:
        par = {row["course"]: row["par_seconds"] for row in csv.DictReader(file)}
    shares = []
    for path in some_of((SHARED / folder).glob("levels/*/*.yaml")):
        is_trap = path.parent.name == "traps"
        result = run_course(Simulation(load_level(path).level), 6 if is_trap else 60)
        assert result.outcome == ("timeout" if is_trap else "reached"), path.stem
        shares += [] if is_trap else [result.seconds / float(par[path.stem])]
    assert statistics.median(shares) <= 1.2
