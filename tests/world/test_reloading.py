"""Saving a file, or moving a slider, takes nothing from a running world."""

import pytest

from platformer.world.commands import Cheat, ReplaceLevel, Retune
from platformer.world.level import Platform
from tests.brain.scenes import scene, settings, states
from tests.helpers import events, run, track

JUMPER = "{extends: runner, navigation: {kind: %s}, movement: {max_fall_speed: %s}}"


@pytest.mark.parametrize("kind", ["careful", "planner"])
@pytest.mark.parametrize("change", ["level", "slider"])
@pytest.mark.parametrize("ticks_in_air", range(0, 45, 6))
def test_a_jump_is_finished(kind, change, ticks_in_air):
    world = scene("e..................P\n########......######", e=JUMPER % (kind, 22))
    while not events(run(world, 1), "jumped"):
        assert world.tick < 200
    run(world, ticks_in_air)
    slider = Retune(actors=("e1",), settings=settings(JUMPER % (kind, 21)))
    world.step(0, [slider if change == "slider" else ReplaceLevel(level=world.level)])
    assert events(run(world, 150), "hit", "player")


def test_a_home_on_a_platform_is_still_found():
    ferry = Platform(size=(3, 0.5), path=((1.5, 0.75), (8.5, 0.75)), speed=1.5)
    text = "{behaviour: {alert_time: 0, idle_time: [99, 99]}, vision: {calm: {radius: 30}}}"
    grid = ".e..................P\n..........###########"
    world = scene(grid, e=text, level_has={"platforms": (ferry,)})
    assert track(run(world, 330))[-1].x > 12
    other = Platform(size=(1, 1), path=((15, 9),))
    edited = world.level.model_copy(update={"platforms": (other, ferry)})
    world.step(0, [ReplaceLevel(level=edited), Cheat(unseen=True)])
    frames = run(world, 1500)
    assert states(frames)[-2:] == ["return", "idle"]
    assert abs(frames[-1].actors[1].x - frames[-1].platforms[1].x) < 1.5


def test_everyone_meets_the_edited_terrain():
    world = scene("P#e\n###", e="{}")
    world.step(0, [ReplaceLevel(level=world.level.model_copy(update={"tiles": (".#.", "##.")}))])
    assert events(run(world, 60), "died", "e1")


def test_a_won_level_stays_won():
    world = scene("PG\n##")
    run(world, "20 R, 20 L")
    world.step(0, [ReplaceLevel(level=world.level)])
    assert world.won
