"""The manual's recipe for a kind of terrain, followed in a process of its own."""

import subprocess
import sys

PROGRAM = """
from platformer.physics.pieces import MATERIALS, Material
MATERIALS["lava"] = Material("!", hurts=True)

from platformer.character.buttons import RIGHT
from platformer.world.simulation import Simulation
from tests.helpers import AWARE, level

GRID = '''
    ..............
    .P.........E..
    ####!!!!!!####
    ##############
'''
world = Simulation(level(GRID, enemy=AWARE | {"navigation": {"kind": "reactive"}}))
hurt = set()
for tick in range(240):
    world.step(RIGHT if tick > 180 else 0)
    hurt |= {event.actor for event in world.events if event.type == "hit"}
print(*hurt)
"""


def test_one_row_makes_a_terrain_that_hurts_the_player_and_that_enemies_keep_out_of(pytestconfig):
    told = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=pytestconfig.rootpath)
    assert told.split() == [b"player"]
