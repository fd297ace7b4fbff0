"""What users wrote for the first release must mean the same in every later one."""

from pathlib import Path

import yaml

from platformer.content.load import load_archetype, load_level
from platformer.world.level import Platform, Polygon
from platformer.world.things.posts import Sign
from tests.helpers import merged, placed

HERE = Path(__file__).parent


def test_every_setting_of_an_archetype_is_kept():
    path = HERE / "archetype-1.yaml"
    loaded = load_archetype(path).settings.model_dump(mode="json")
    assert merged(loaded, yaml.safe_load(path.read_bytes())) == loaded


def test_every_part_of_a_level_is_kept():
    level = load_level(HERE / "level-1.yaml").level
    assert (level.name, level.theme, level.player.at) == ("Sample", "cave", (1.5, 1))
    assert level.tiles == ("......==........", ".......^./\\.....", "#" * 16)
    assert (level.coins, level.checkpoints, level.goals) == (((3.5, 1),), ((5.5, 1),), ((14.5, 1),))
    assert level.polygons == (Polygon(points=[(0, 4), (2, 4), (2, 5)], kind="one_way"),)
    assert level.platforms == (
        Platform(size=(3, 0.5), path=[(5.5, 5), (8.5, 5)], speed=2, spin=10),
    )
    assert placed(level, Sign) == (Sign(at=(2.5, 1), text="Hello"),)
    enemies = {enemy.id: enemy for enemy in level.enemies}
    guard = enemies["guard"]
    assert (guard.facing, guard.patrol, guard.guards_goal) == (-1, (11, 13), True)
    assert (guard.settings.health, enemies["grunt-1"].at) == (2, (13.5, 1))
