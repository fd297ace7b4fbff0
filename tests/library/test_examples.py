"""The two whole games in docs/examples."""

import ast
import os
import runpy
import subprocess
import sys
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
