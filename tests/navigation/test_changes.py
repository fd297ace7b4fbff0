"""Terrain, platforms and settings that change under a navigator."""

import math

import pytest

from platformer import reasons
from platformer.character.body import Body
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.places.surface import Surface
from platformer.navigation.query import RouteFinder
from platformer.physics.geometry import corners
from platformer.physics.pieces import Piece
from platformer.reasons import describe
from platformer.world.commands import ReplaceLevel, Retune
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Crumbling
from tests.helpers import archetype, events, level, run, track
from tests.navigation.walkers import BOTH, last_words, reaches, walker

GAP = "e" + "." * 16 + "P\n######......######"


def wall(*box):
    return Piece(corners(box), "solid", "gate")


def with_blocks(grid, enemy, boxes, **settings):
    blocks = tuple(Crumbling(box=box, **settings) for box in boxes)
    return Simulation(level(grid, enemy=enemy).model_copy(update={"things": blocks}), watch=True)


def bridge(first, last):
    return [(x, 0, x + 1, 1) for x in range(first, last)]


@pytest.mark.parametrize("kind", ["reactive", "careful", "planner", "direct", "grid"])
def test_shut_out_it_sets_off_as_the_gate_opens(kind):
    enemy = walker(kind, movement={"flying": kind in ("direct", "grid")})
    world = Simulation(level("#" * 20 + "\n\n\ne" + "." * 18 + "P\n" + "#" * 20, enemy=enemy))
    world.terrain.add(gate := wall(10, 1, 11, 4))
    assert not reaches(run(world, 150))
    world.terrain.remove(gate)
    frames = run(world, 200)
    assert reaches(frames) and any(it.buttons for it in track(frames[:4]))


def test_a_planner_takes_a_way_that_opens_far_behind_it():
    grid = "." * 40 + "P\n..." + "#" * 38 + "\n\n" + "." * 40 + "e\n" + "#" * 41
    world = Simulation(level(grid, enemy=walker("planner")))
    world.terrain.add(gate := wall(0, 3, 3, 9))
    assert not reaches(run(world, 200))
    world.terrain.remove(gate)
    frames = run(world, 700)
    assert reaches(frames) and any(it.vx < 0 for it in track(frames[:30]))


@BOTH
def test_it_says_which_block_is_in_its_way(kind):
    world = Simulation(level("e........P\n##########", enemy=walker(kind)), watch=True)
    world.terrain.add(wall(5, 1, 6, 9))
    assert last_words(run(world, 100)) == "waits: gate is in its way"


@BOTH
@pytest.mark.parametrize("tick", [5, 20, 35])
def test_it_does_not_jump_for_a_landing_that_has_gone(kind, tick):
    world = Simulation(
        level("e" + "." * 24 + "P\n########" + "." * 14 + "####", enemy=walker(kind))
    )
    world.terrain.add(island := wall(13, 0, 17, 1))
    run(world, tick)
    world.terrain.remove(island)
    assert not reaches(run(world, 200))


@BOTH
@pytest.mark.parametrize(
    "boxes",
    [bridge(4, 20), bridge(4, 9) + bridge(13, 20), bridge(8, 9) + bridge(12, 13) + bridge(16, 17)],
    ids=["whole", "broken", "stepping stones"],
)
def test_it_crosses_crumbling_blocks_without_stopping(kind, boxes):
    grid = "e" + "." * 22 + "P\n####" + "." * 16 + "####"
    frames = run(with_blocks(grid, walker(kind), boxes, back_after=0), 300)
    assert reaches(frames) and all(it.vx for it in track(frames) if 4 < it.x < 20)


@BOTH
@pytest.mark.parametrize(
    ("boxes", "delay"), [(bridge(4, 12), 0.5), ([(4, 0, 26, 1)], 0.3)], ids=["short", "one slab"]
)
def test_it_never_starts_across_a_bridge_that_it_cannot_finish(kind, boxes, delay):
    grid = "e" + "." * 28 + "P\n####" + "." * 22 + "####"
    frames = run(with_blocks(grid, walker(kind), boxes, delay=delay), 200)
    assert not reaches(frames) and not events(frames, "shook")
    assert track(frames)[-1].mind.reason == (reasons.WOULD_CRUMBLE,)


@BOTH
def test_placed_on_a_crumbling_floor_it_gets_off(kind):
    grid = ".......e" + "." * 21 + "P\n####" + "." * 22 + "####"
    frames = run(with_blocks(grid, walker(kind), bridge(4, 9), back_after=0), 150)
    assert not reaches(frames) and track(frames)[-1].x < 4.4


@BOTH
@pytest.mark.parametrize("change", ["reload", "same", "faster", "higher"])
def test_a_reload_or_a_slider_never_drops_a_jump(kind, change):
    course = level(GAP, enemy=walker(kind))
    movement = {"faster": {"run_speed": 8.3}, "higher": {"jump_height": 3.5}}.get(change, {})
    retune = Retune(actors=("e1",), settings=archetype(walker(kind, movement=movement)))
    for tick in range(40, 95, 4):
        world = Simulation(course)
        run(world, tick)
        world.step(0, [ReplaceLevel(level=course) if change == "reload" else retune])
        assert reaches(run(world, 160 - tick))


@BOTH
def test_it_runs_and_chases_along_a_floor_that_is_cut_at_a_seam(kind):
    grid = "." * 250 + "e" + "." * 14 + "P\n" + "#" * 270
    frames = run(Simulation(level(grid, enemy=walker(kind))), 150)
    assert reaches(frames) and not events(frames, "jumped")
    assert all(it.vx == 8 for it in track(frames) if 253 < it.x < 260)


@pytest.mark.parametrize(("kind", "motion"), [("careful", "steady"), ("planner", "eased")])
def test_it_rides_a_ferry_that_a_host_moves(kind, motion):
    ferry = {"size": (4, 0.5), "path": [(6.5, 0.75)], "hosted": True}
    grid = "e" + "." * 26 + "P\n####" + "." * 20 + "####"
    world, frames = Simulation(level(grid, enemy=walker(kind), platforms=[ferry])), []
    while world.tick < 1500 and not reaches(frames):
        turn = (world.tick + 1) / 400 % 1
        along = 1 - abs(1 - 2 * turn) if motion == "steady" else math.sin(math.pi * turn) ** 2
        world.terrain.observe(0, world.tick + 1, (6.5 + 15 * along, 0.75))
        frames = run(world, 1)
    assert reaches(frames)


@pytest.mark.parametrize("starts", ["low", "high"])
def test_it_waits_clear_of_a_lift_that_it_has_not_learnt_and_then_rides_it(starts):
    grid = "P...\n" + "####\n" * 8 + "####" + "." * 14 + "e\n" + "#" * 20
    heights = (0.75, 9.75) if starts == "low" else (9.75, 0.75)
    lift = {"size": (4, 0.5), "path": [(6.3, heights[0])], "hosted": True}
    world = Simulation(level(grid, enemy=walker("planner"), platforms=[lift]), watch=True)
    frames = []
    while world.tick < 1200 and not reaches(frames[-1:]):
        along = 1 - abs(1 - (world.tick + 1) / 150 % 2)
        world.terrain.observe(
            0, world.tick + 1, (6.3, heights[0] * (1 - along) + heights[1] * along)
        )
        frames += run(world, 1)
    assert reaches(frames)
    assert any(it.mind.reason == (reasons.WATCHING_PLATFORM,) for it in track(frames))


SLOW = {"movement": {"run_speed": 3}}


@BOTH
@pytest.mark.parametrize(
    "slowing",
    [
        {"phases": {"tired": {"when": "x > 8", "set": SLOW}}},
        {"always": {"limp": "x > 8"}, "states": {"limp": {"do": "chase", "set": SLOW}}},
    ],
    ids=["phase", "state"],
)
def test_slowed_in_the_air_by_its_own_settings_it_lands_first(kind, slowing):
    frames = run(Simulation(level(GAP, enemy=walker(kind, **slowing))), 240)
    assert reaches(frames)
    assert max(it.vx for it in track(frames) if it.x > 14) == 3


def test_what_an_effect_applies_does_not_wait_for_a_landing():
    snare = {"on": {"every 0.01": {"apply": SLOW, "for": 2, "if": "x > 8"}}}
    frames = run(Simulation(level(GAP, enemy=walker("planner", **snare))), 150)
    assert events(frames, "died", "e1")


def test_walled_in_it_does_not_search_its_buttons_until_the_wall_goes():
    grid = "########\n#.......\n#........==\n#e........" + "." * 8 + "P\n" + "#" * 20
    world = Simulation(level(grid, enemy=walker("planner", movement={"air_jumps": 1})), watch=True)
    world.terrain.add(wall(7, 1, 8, 4))
    frames = run(world, 60)
    assert last_words(frames).startswith("waits") and world.roster.spawner.planning.work_done < 8000
    world.terrain.remove(wall(7, 1, 8, 4))
    assert reaches(run(world, 200))


def test_a_route_is_found_without_touching_the_world_and_follows_its_changes():
    world = Simulation(level(GAP))
    finder = RouteFinder(world.terrain, BodySettings(), MovementSettings())
    route = finder.find((0.5, 1), (16.5, 1))
    assert route.reached and route.seconds == pytest.approx(16 / 8, abs=0.3)
    assert route.points[-1] == pytest.approx((16.5, 1), abs=0.1)
    world.terrain.add(wall(3, 1, 4, 9))
    route = finder.find((0.5, 1), (16.5, 1))
    assert not route.reached and describe(route.reason) == "waits: gate is in its way"


def test_a_floor_outside_the_level_is_traced_to_an_end():
    world = Simulation(level(GAP, enemy=walker("planner")))
    world.terrain.remove(*world.terrain.pieces_in((-1, 0, -1, 0)))
    world.terrain.add(Piece(corners((-600, 0, 0, 1)), "solid"))
    controller, body = world.enemies[0].controller, Body(-3.0, 1.0)
    controller.place(body, 0)
    assert Surface(controller, body).ends == {-1: "seam", 1: "seam"}
