"""Other people's maps: those that arcade ships, and a set beside the project if it is there."""

import csv
from pathlib import Path

import pytest

from platformer.content.load import Options, load_level
from platformer.content.maps import is_map_file
from platformer.content.maps.formats.files import locate
from platformer.physics.geometry import bounds
from platformer.world.ground.building import build_terrain
from platformer.world.simulation import Simulation

SHARED = Path(__file__).resolve().parents[4] / "shared" / "maps"
ARCADE = locate(":resources:tiled_maps", Path())
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the public maps are not beside the project"
)


def maps_in(folder):
    return [path for path in sorted(folder.rglob("*")) if is_map_file(path)]


def landing(level):
    world = Simulation(level.model_copy(update={"enemies": ()}))
    for _ in range(120):
        world.step(0)
        if (player := world.frame().actors[0]).grounded:
            return player
    pytest.fail("the player never lands")


@pytest.mark.parametrize(
    "path",
    [path for path in maps_in(ARCADE) + maps_in(SHARED) if path.parent.name != "resaved"],
    ids=lambda path: path.name,
)
def test_the_player_starts_unhurt_on_the_ground(path):
    level = load_level(path).level
    assert landing(level).health == level.player.settings.health


@needs_shared
def test_the_ground_is_where_tiled_draws_it():
    with (SHARED / "ground.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        x, y = float(row["x"]), float(row["ground_y"])
        level = load_level(SHARED / row["map"], Options(start=(x, y + 0.5))).level
        assert landing(level).y == pytest.approx(y, abs=0.01), row


@needs_shared
def test_every_way_of_saving_gives_one_level():
    levels = [load_level(path).level for path in maps_in(SHARED / "resaved")]
    assert len(levels) > 20
    assert len({level.model_dump_json(exclude={"name", "map"}) for level in levels}) == 1


@pytest.mark.parametrize(
    ("path", "at"),
    [
        (ARCADE / "level_1.json", "39.5, 1"),
        (ARCADE / "level_2.json", "24.5, 13"),
        (ARCADE / "map.json", "49.5, 5"),
        (ARCADE / "map2_level_1.json", "39.5, 3"),
        (ARCADE / "pymunk_test_map.json", "23.5, 1"),
    ],
    ids=lambda value: getattr(value, "stem", ""),
)
def test_a_hunter_crosses_the_map_to_the_player(tmp_path, path, at):
    level = tmp_path / "chase.yaml"
    level.write_text(f"map: '{path}'\nenemies: [{{archetype: hunter, at: [{at}]}}]", "utf-8")
    world = Simulation(load_level(level, Options(sets=("vision.always_aware=true",))).level)
    while world.tick < 30 * 60 and not any(event.by == "hunter-1" for event in world.events):
        world.step(0)
    assert world.frame().actors[0].health < world.level.player.settings.health


@pytest.mark.parametrize("name", ["map_with_ladders.json", "pymunk_test_map.json"])
def test_a_lift_keeps_step_with_arcades(window, name):
    import arcade

    lifts = arcade.load_tilemap(ARCADE / name, 0.5).sprite_lists["Moving Platforms"]
    engine = arcade.PhysicsEnginePlatformer(arcade.SpriteSolidColor(8, 8), lifts)
    (mover,) = build_terrain(load_level(ARCADE / name).level).movers
    for tick in range(1, 2000):
        engine.update()
        ours = [64 * side for side in bounds(mover.piece(tick).points)]
        theirs = bounds(lifts[0].hit_box.get_adjusted_points())
        assert ours == pytest.approx(theirs, abs=abs(lifts[0].change_y)), tick


def test_arcades_enemies_patrol_between_their_boundaries():
    enemies = load_level(ARCADE / "map_with_ladders.json").level.enemies
    assert [enemy.patrol for enemy in enemies] == [(2.5, 4.5), (10.5, 14.5), (11.5, 13.5)]


@pytest.mark.parametrize("folder", [ARCADE, SHARED], ids=["arcade", "shared"])
def test_the_lines_of_every_doubt_give_another_level(tmp_path, folder):
    for path in (path for path in maps_in(folder) if path.parent.name != "resaved"):
        loaded = load_level(path)
        for doubt in (it.cause for it in loaded.notices if it.cause.startswith("doubtful")):
            lines = [f"map: '{path}'", *(line.strip() for line in doubt.splitlines()[2:])]
            (tmp_path / "other.yaml").write_text("\n".join(lines), encoding="utf-8")
            other, ours = load_level(tmp_path / "other.yaml").level, loaded.level
            assert (other.tiles, other.polygons) != (ours.tiles, ours.polygons), doubt
