"""The library in a window that is not ours."""

import re
import runpy
from pathlib import Path

import arcade
import pytest
from PIL import ImageChops

from platformer import World

DOCS = Path(__file__).resolve().parents[2] / "docs"
EXAMPLE = DOCS / "examples" / "hunter.py"


def test_the_overlay_follows_the_hosts_camera(window):
    crate = [(-200, 100), (0, 100), (0, 150), (-200, 150)]
    world = World.from_sprites([crate], tile_size=10, start=(-100, 5000))
    window.clear(color=(0, 0, 0, 255))
    with arcade.Camera2D(position=(-100, 100), zoom=2).activate():
        world.draw_overlay(shapes=True)
    x, y = window.width / 2, window.height / 2
    drawn = arcade.get_image().convert("RGB").getbbox()
    assert drawn == pytest.approx((x - 200, y - 100, x + 200, y), abs=4)


def test_the_examples_hunter_climbs_to_the_player(window, capsys):
    assert len(EXAMPLE.read_text(encoding="utf-8").splitlines()) < 80
    view = runpy.run_path(str(EXAMPLE))["Chase"]()
    printed = ""
    while "hit player" not in printed and view.world.tick < 30 * 60:
        view.on_update(1 / 20)
        printed += capsys.readouterr().out
    assert "hunter-1 hit player" in printed

    view.on_draw()
    view.on_update(1 / 60)  # the first tick that is watched
    view.on_draw()
    with_overlay = arcade.get_image().convert("RGB")
    view.on_key_press(arcade.key.TAB, 0)
    view.on_draw()
    assert ImageChops.difference(with_overlay, arcade.get_image().convert("RGB")).getbbox()


def test_the_first_example_in_the_manual(capsys):
    code = re.findall(r"```python\n(.*?)```", (DOCS / "library.md").read_text("utf-8"), re.S)[0]
    exec(code, {})
    assert "hunter-1 hit player" in capsys.readouterr().out
