"""The manual's recipe for a kind of terrain, followed in a process of its own."""

import subprocess
import sys

LEVEL = """
grid: |
  ....................
  .P...............e..
  ####!!!!!!!!!!!!####
  ####################
legend:
  e: {enemy: grunt, facing: left, set: {start: patrol, navigation: {kind: reactive}}}
"""
PROGRAM = """
from platformer.physics.pieces import MATERIALS, Material
MATERIALS["lava"] = Material("!", hurts=True)

from platformer import Buttons, World
world = World.from_level("lake.yaml", tile_size=1)
events = [it for tick in range(220) for it in world.step(Buttons.RIGHT * (tick > 180))]
print(*{f"{it.actor}:{it.by}" for it in events if it.type == "hit"})
"""


def test_one_row_makes_a_terrain_that_hurts_the_player_and_that_enemies_keep_out_of(tmp_path):
    (tmp_path / "lake.yaml").write_text(LEVEL, encoding="utf-8")
    told = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path)
    assert told.split() == [b"player:spikes"]
