"""The whole programs in docs/examples."""

import ast
import os
import runpy
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import platformer
from tests.cli.running import run

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_it_uses_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("platformer"):
            assert node.module == "platformer"
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_") or node.attr == "__init__"
            assert getattr(node.value, "id", "") != "platformer" or node.attr in platformer.__all__


def test_the_arcade_game_can_be_won(window, tmp_path):
    from arcade import key

    names = runpy.run_path(str(EXAMPLES / "arcade_game.py"))
    source = ast.parse((EXAMPLES / "arcade_game.py").read_text(encoding="utf-8"))
    (part,) = [node for node in source.body if getattr(node, "name", "") == "Enemies"]
    assert part.end_lineno - part.lineno < 25

    game = names["Game"]()
    world, health = game.enemies.world, game.health
    with world:
        world.record(tmp_path / "a.rec")
        game.on_key_press(key.TAB, 0)
        while any(enemy.health for enemy in world.enemies) and world.tick < 40 * 60:
            prey = min(
                (enemy.position for enemy in world.enemies if enemy.health),
                key=lambda at: (at[1], abs(at[0] - game.player.center_x)),
            )
            game.held = {key.RIGHT if prey[0] > game.player.center_x else key.LEFT}
            if world.tick % 15 == 0:
                game.on_key_press(key.X, 0)
            game.on_update(1 / 60)
            assert game.health > 0
        game.on_draw()
    assert not any(enemy.health for enemy in world.enemies)
    assert (len(game.crates), game.health < health) == (0, True)
    assert world.platforms[0].center[0] == game.lifts[0].center_x
    assert run("verify", tmp_path / "a.rec").status == 0


@pytest.mark.parametrize("rate", [30, 144])
def test_the_arcade_game_keeps_its_speed_and_is_smooth_at_any_frame_rate(window, rate):
    from arcade import key

    game = runpy.run_path(str(EXAMPLES / "arcade_game.py"))["Game"]()
    start, hunter, places = game.player.center_x, game.enemies.world.enemies[0], []
    game.held = {key.RIGHT}
    for frame in range(2 * rate):
        game.on_update(1 / rate)
        places.append((hunter.velocity != (0, 0), hunter.smooth_position))
        if frame + 1 == rate // 2:
            assert game.player.center_x - start == pytest.approx(150, abs=2)
    moving = [(before, after) for before, after in pairwise(places) if before[0] and after[0]]
    assert len(moving) > rate / 4
    assert all(before[1] != after[1] for before, after in moving)


@pytest.mark.filterwarnings("ignore:.*alternative render modes")
@pytest.mark.parametrize(("level", "agent"), [("meadow", "player"), ("hunted", "enemy")])
def test_the_gymnasium_environment_passes_its_own_checker(level, agent):
    check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env
    make = runpy.run_path(str(EXAMPLES / "gymnasium_env.py"))["PlatformerEnv"]
    if agent == "enemy":
        agent = platformer.World.from_level(level, tile_size=1).enemies[0].id
    check_env(make(level, agent))


@pytest.mark.parametrize(("agent", "action"), [("player", 2), ("guard", 1)])
def test_a_gymnasium_agent_is_rewarded_for_reaching_what_it_wants(tmp_path, agent, action):
    pytest.importorskip("gymnasium")
    guard = "{archetype: grunt, id: guard, at: [9, 1], set: {attack: {kind: contact, damage: 9}}}"
    level = tmp_path / "hall.yaml"
    level.write_text(f"enemies: [{guard}]\ngrid: |\n  .P...G.....\n  ###########", "utf-8")
    env = runpy.run_path(str(EXAMPLES / "gymnasium_env.py"))["PlatformerEnv"](level, agent)
    env.reset(seed=1)
    total, is_over = 0, False
    while not is_over:
        _, reward, is_over, is_out_of_time, _ = env.step(action)
        total += reward
        assert not is_out_of_time
    assert total > 10


def test_the_pygame_game_draws_the_overlay_without_arcade(tmp_path):
    pytest.importorskip("pygame")
    script = f"""
import runpy, sys, pygame
game = runpy.run_path({str(EXAMPLES / "pygame_game.py")!r})
frames = []
class Clock:
    def tick(self, rate):
        sky = pygame.display.get_surface().subsurface(420, 260, 100, 100)
        frames.append(hash(pygame.image.tobytes(sky, "RGB")))
        if len(frames) == 110:
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        return 1000 / 12
pygame.Clock = Clock
game["main"](sys.argv[1])
assert len(set(frames)) > 5, "nothing but the overlay is ever drawn here"
assert not {{"arcade", "pyglet"}} & set(sys.modules)
"""
    headless = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    path = tmp_path / "a.rec"
    subprocess.run([sys.executable, "-c", script, path], env=headless, check=True, timeout=120)
    assert "hit by hunter-1" in run("explain", path).out
    assert run("verify", path).status == 0
