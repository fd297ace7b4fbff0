import csv
import statistics
from pathlib import Path

import pytest
from pytest import approx

from platformer import reasons
from platformer.batch.trial import run_course
from platformer.content.load import Options, load_level
from platformer.navigation.planning import WORK_PER_TICK
from platformer.reasons import describe
from platformer.world.commands import Cheat, Retune, Teleport
from platformer.world.simulation import Simulation
from tests.courses.crowded import cave
from tests.courses.generator import FAMILIES, SIMPLE, course
from tests.courses.survey import any_course, outcome
from tests.helpers import archetype, changes, events, level, play, run, track
from tests.navigation.walkers import BOTH, reaches, walker

COURSES = Path(__file__).parents[3] / "shared" / "courses"
STAIRS = """
    ..............P...............
    ###.....######################
    ..............................
    ....===.......................
    ..............................
    ..............e...............
    ##############################
"""


@BOTH
def test_it_shortens_a_jump_for_a_pillar_and_clears_spikes(kind):
    grid = "e................^^^....P\n####..#.....#############"
    assert reaches(play(grid, 300, enemy=walker(kind)))


def test_a_crowd_shares_its_search_so_that_half_have_their_routes_within_a_second():
    world = Simulation(cave(1, planners=30))
    for _ in range(60):
        world.step(0, [Cheat(invulnerable=True)])
    ends = [enemy.brain.navigator.route[-1:] for enemy in world.enemies]
    assert ends.count((world.level.player.at,)) >= 15


def test_careful_enemies_who_borrow_each_others_moves_all_get_across():
    grid = "eeeeeeee" + "." * 22 + "P\n" + "########...####...####...######"
    frames = play(grid, 330, enemy=walker("careful", attack={"damage": 0, "knockback": 0}))
    assert not events(frames, "died") and all(it.x > 24 for it in frames[-1].actors)


@BOTH
def test_a_slippery_body_backs_up_for_a_run_up(kind):
    slippery = walker(kind, movement={"acceleration": 8, "air_acceleration": 2})
    frames = play(".......e.............P\n########......########", 500, enemy=slippery)
    assert reaches(frames) and min(it.x for it in track(frames)) < 6


@BOTH
@pytest.mark.parametrize(
    ("grid", "why"),
    [
        ("e.............P\n####.........##", "waits: gap is 9.0 wide, longest jump 7.2"),
        ("e...^^^^^^^^^.P\n###############", "waits: spikes are 9.0 wide, longest jump 5.1"),
        (
            "......P\n" + ".....##\n" * 3 + "e....##\n#######",
            "waits: wall is 4.0 high, movement.jump",
        ),
    ],
)
def test_with_no_safe_move_it_waits_and_says_why(kind, grid, why):
    frames = play(grid, 400, enemy=walker(kind))
    assert not reaches(frames) and not events(frames, "jumped")
    assert describe(track(frames)[-1].mind.reason).startswith(why)


@BOTH
def test_it_waits_for_a_ferry_rides_it_and_steps_off(kind):
    ferry = {"size": (3, 0.5), "path": [(23, 0.75), (6, 0.75)], "speed": 4}
    frames = play(
        "e" + "." * 27 + "P\n####" + "." * 21 + "####", 800, enemy=walker(kind), platforms=[ferry]
    )
    story = changes(it.mind.reason[0] for it in track(frames))
    assert reaches(frames) and story.index(reasons.AWAITING) < story.index(reasons.RIDING)


@BOTH
@pytest.mark.parametrize("path", [[(9, 2), (9, 8)], [(7, 2), (15, 2)]], ids=["crusher", "ram"])
def test_it_gets_past_a_platform_that_sweeps_its_floor(kind, path):
    block = {"size": (2, 2), "path": path, "speed": 3}
    assert reaches(
        play("e" + "." * 20 + "P\n" + "#" * 22, 900, enemy=walker(kind), platforms=[block])
    )


def test_it_boards_a_ram_that_is_exactly_as_high_as_its_jump():
    pistons = any_course("pistons", 5003, "careful")
    assert pistons.platforms[1].size[1] == pistons.enemies[0].settings.movement.jump_height
    assert run_course(Simulation(pistons), 15)[0] == "reached"


@BOTH
def test_it_follows_the_player_onto_a_ferry(kind):
    ferry = {"size": (4, 0.5), "path": [(24, 0.75), (7, 0.75)], "speed": 4}
    grid = "e" + "." * 29 + "\n####"
    assert reaches(play(grid, 600, enemy=walker(kind), platforms=[ferry], start=(24, 1)))


def test_a_planner_drops_through_a_one_way_floor_onto_a_lift():
    grid = (
        "..e"
        + "." * 20
        + "\n#===="
        + "#" * 18
        + "\n"
        + "\n" * 4
        + "." * 22
        + "P\n"
        + "." * 20
        + "###"
    )
    ferry = {"size": (4, 0.5), "path": [(17, 0.75), (3, 0.75)], "speed": 4}
    assert reaches(play(grid, 900, enemy=walker("planner"), platforms=[ferry]))


def test_a_planner_walks_away_to_find_the_stairs_and_shows_its_work():
    frames = play(STAIRS, 400, enemy=walker("planner"))
    minds = [it.mind for it in track(frames)]
    assert reaches(frames) and min(it.x for it in track(frames)) < 8
    assert minds[2].route[-1] == (14.5, 6) and any(mind.path for mind in minds)
    assert any(not arc.cause for mind in minds for arc in mind.arcs)


def test_out_of_sight_on_the_stairs_it_still_arrives_where_the_player_was():
    enemy = {"navigation": {"kind": "planner"}, "vision": {"memory": 0.3}}
    world = Simulation(level(STAIRS, enemy=enemy, start=(18, 1)), watch=True)
    run(world, 60)
    world.step(0, [Teleport(to=(24.5, 6))])
    run(world, 10)
    world.step(0, [Cheat(unseen=True)])
    lost = events(run(world, 600), "lost")[0][1]
    assert (lost.x, lost.y) == (approx(24.5, abs=1.3), approx(6))


@BOTH
def test_knocked_off_course_it_drops_its_buttons_and_saves_itself(kind):
    world = Simulation(
        level("e" + "." * 18 + "P\n########....########", enemy=walker(kind)), watch=True
    )
    while world.enemies[0].body.y < 1.5:
        world.step(0)
    world.enemies[0].body.throw(-4, 9)
    frames = run(world, 300)
    assert reaches(frames) and reasons.SAVING_ITSELF in [it.mind.reason[0] for it in track(frames)]


@BOTH
def test_new_settings_mean_a_new_plan(kind):
    world = Simulation(level("e.............P\n####.........##", enemy=walker(kind)))
    assert not reaches(run(world, 120))
    faster = archetype(walker(kind, movement={"run_speed": 13}))
    world.step(0, [Retune(actors=("e1",), settings=faster)])
    assert reaches(run(world, 300))


def test_enemies_that_move_alike_share_what_they_learn():
    def rehearsals(grid):
        frames = play(grid, 5, enemy=walker("planner"))
        return sum(len(it.mind.arcs) for frame in frames for it in frame.actors[1:])

    assert (
        rehearsals(STAIRS.replace("..............e....", "..............eeeee"))
        == rehearsals(STAIRS)
        > 0
    )


def test_thinking_keeps_to_its_budget():
    world = Simulation(course("marathons", 0), watch=True)
    steps = [sum(len(arc.points) for arc in f.actors[1].mind.arcs) for f in run(world, 60)]
    assert sum(map(bool, steps)) > 2 and max(steps) * 3 < WORK_PER_TICK * 1.5


@pytest.mark.parametrize("family", ["gaps", "detours", "movers", "relays"])
@pytest.mark.parametrize("number", range(3))
def test_a_planner_catches_up_with_a_player_who_ran_the_course(family, number):
    original = course(family, number)
    world, script = Simulation(original), []

    def step(buttons):
        world.step(buttons)
        script.append(world.enemies[0].buttons)

    run_course(world, 60, step)
    enemy = original.enemies[0]
    late = archetype(enemy.settings.model_dump(), behaviour={"alert_time": 1.5})
    cast = {"player": enemy.model_copy(update={"id": "player"})}
    cast["enemies"] = (enemy.model_copy(update={"settings": late}),)
    world = Simulation(original.model_copy(update=cast))
    for tick, held in enumerate(script[:-30]):
        world.step(held, [Cheat(invulnerable=True)] * (tick == 0))
    for held in script[-30:]:
        world.step(held & ~8)
    world.step(0, [Cheat()])
    stopped = world.tick / 60
    result = run_course(world, stopped + 30)
    assert result.outcome == "reached"
    assert original.platforms or result.seconds - stopped < 3


@pytest.mark.parametrize(
    ("kind", "family"),
    [*(("planner", f) for f in FAMILIES), *(("careful", f) for f in (*SIMPLE, "traps"))],
)
def test_generated_courses_with_random_bodies(kind, family):
    outcomes = {outcome(family, number, kind, 50_000)[0] for number in range(3)}
    assert outcomes <= {"reached", "unsolvable"} and ("reached" in outcomes) == (family != "traps")


@pytest.mark.skipif(not COURSES.is_dir(), reason="the reference courses are not beside the project")
@BOTH
def test_the_reference_courses(kind, some_of):
    with (COURSES / "par.csv").open(encoding="utf-8") as file:
        par = {row["course"]: row["par_seconds"] for row in csv.DictReader(file)}
    shares = []
    for path in some_of(COURSES.glob("levels/*/*.yaml")):
        loaded = load_level(path, Options(sets=(f"navigation.kind={kind}",)))
        expected = path.parent.name != "traps" and (kind == "planner" or path.parent.name in SIMPLE)
        result = run_course(Simulation(loaded.level), 60 if expected else 12)
        assert result.outcome != "died", path.stem
        if expected:
            assert result.outcome == "reached", path.stem
            shares.append(result.seconds / float(par[path.stem]))
    assert statistics.median(shares) <= 0.9


@pytest.mark.parametrize(("coyote", "crosses"), [(0.1, True), (0, False)])
def test_coyote_time_is_its_last_resort(coyote, crosses):
    enemy = walker("planner", movement={"run_speed": 7.5, "coyote_time": coyote})
    assert reaches(play("e.............P\n####.......####", 300, enemy=enemy)) == crosses


@BOTH
def test_between_spikes_it_does_not_even_turn_round(kind):
    enemy = walker(kind, body={"width": 0.99}, movement={"jump_height": 0})
    frames = play("P....^e^..\n##########", 120, enemy=enemy)
    assert not reaches(frames) and track(frames)[-1].facing == 1
