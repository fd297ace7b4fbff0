"""The screen counts those that a trigger spawned only if they must be beaten."""

import pytest

from platformer.content.load import load_level
from platformer.world.simulation import Simulation
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.helpers import run

LEVEL = """
grid: |
  .P............................
  ##############################
triggers:
  - do:
      - {spawn: grunt, at: [25, 1], count: 2, group: Wave}
      - {spawn: grunt, at: [22, 1]}
      - {spawn: splitter, at: [20, 1], group: extras}
  - {when: WHEN, do: win}
"""
SPLITTER = "on: {spawned: {spawn: skitter, group: young}}"


@pytest.mark.parametrize(
    ("when", "title"),
    [
        ("x > 28", None),
        ("x > 28 and alive(wave) == 0", "2 to beat  ►"),
        ("x > 28 and not alive(splitter)", "1 to beat  ►"),
        ("x > 28 and alive(wave) + alive(young) == 0", "3 to beat  ►"),
    ],
)
def test_only_those_whose_deaths_a_trigger_waits_for_are_counted(window, when, title):
    from platformer.ui.stage.hud import Banners

    write("config/splitter.yaml", SPLITTER)
    level = load_level(write("levels/ambush.yaml", LEVEL.replace("WHEN", when))).level
    *_, frame = run(Simulation(level), 5)
    assert len(frame.actors) == 6
    banner = Banners(level).of(frame, frame.actors[0])
    assert (banner and banner.title) == title
