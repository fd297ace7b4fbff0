from pathlib import Path

import pytest

from platformer.content import limits
from platformer.content.load import Options, load_level
from platformer.world.level import Platform
from platformer.world.things.blocks import Block, Breakable, Crumbling
from platformer.world.things.door import Door, Switch
from platformer.world.things.posts import Sign
from tests.content.typing_files import FLAT, in_empty_folder, mistakes, write  # noqa: F401
from tests.helpers import placed

COURSES = Path(__file__).resolve().parents[4] / "shared" / "courses" / "levels"


def read(content):
    return load_level(write("a.yaml", content)).level


def test_a_grid_becomes_tiles_and_things():
    level = read(
        r"""
        grid: |
          ..o  =
          P.C.G/X\^
          ####
        legend: {X: solid}
        theme: Cave
        signs: [{at: [1, 1], text: "Go: [on]"}]
        platforms: [{size: [3, 0.5], path: [[1, 2], [4, 2]], speed: 1, kind: one-way}]
        """
    )
    assert level.tiles == (".....=...", "...../#\\^", "####.....")
    assert (level.name, level.theme, level.width, level.height) == ("a", "cave", 9, 3)
    assert level.player.at == (0.5, 1)
    assert (level.coins, level.checkpoints, level.goals) == (((2.5, 2),), ((2.5, 1),), ((4.5, 1),))
    assert placed(level, Sign) == (Sign(at=(1, 1), text="Go: [on]"),)
    assert level.platforms == (
        Platform(size=(3, 0.5), path=((1, 2), (4, 2)), speed=1, kind="one_way"),
    )


def test_enemies_are_numbered_from_the_left_and_then_down_the_list():
    enemies = read(
        """
        grid: |
          ......g
          P..1..#
        legend:
          g: {enemy: grunt}
          1: {enemy: grunt, facing: Left, set: {Health: "9"}, guards_goal: yes}
        enemies:
          - {archetype: grunt, at: [2, 0], id: grunt-2, patrol: [5, 1]}
          - {archetype: grunt, at: [1, 0]}
        """
    ).enemies
    assert [(e.id, e.at[0]) for e in enemies] == [
        ("grunt-1", 3.5),
        ("grunt-3", 6.5),
        ("grunt-2", 2),
        ("grunt-4", 1),
    ]
    first = enemies[0]
    assert (first.facing, first.guards_goal, first.settings.health) == (-1, True, 9)
    assert first.overrides == {"health": 9}
    assert enemies[2].patrol == (1, 5)


def test_a_legend_can_replace_a_symbol():
    level = read('grid: "@P\\n##"\nlegend: {"@": player, P: coin, "#": one_way}')
    assert (level.player.at, level.coins, level.tiles[1]) == ((0.5, 1), ((1.5, 1),), "==")


def test_a_top_row_that_starts_with_spaces_does_not_turn_the_floor_into_a_comment():
    level = read("grid: |\n     P\n  #####\n # the end\n")
    assert (level.tiles, level.player.at) == ((".....", "#####"), (3.5, 1))


@pytest.mark.parametrize(
    "typed",
    [
        FLAT.replace("\n", "\r\n"),
        FLAT.replace("\n", "  \n"),
        FLAT.replace("\n", "\t\n"),
        FLAT.replace("|", "|+") + "\n\n",
        FLAT + "     \n",
        FLAT.replace("grid", "Grid").rstrip(),
    ],
)
def test_what_cannot_be_seen_changes_nothing(typed):
    assert read(typed.encode()) == read(FLAT)


@pytest.mark.parametrize(
    ("typed", "place", "words"),
    [
        ("grid: |\n  .P.\n  #?#", "3:4", "unknown grid symbol '?'. Add it to the legend"),
        ("grid: |\n  .p.\n  ###", "2:4", "Did you mean 'P'?"),
        ("grid: |\n  .P\t.\n  ###", "2:5", "a tab in the grid"),
        ("grid: |\n  ...\n  ###", "1:7", "needs a P"),
        ("grid: |\n  P.P\n  ###", "2:5", "another P"),
        ("grid:\n  .P.\n  ===", "2:3", "write 'grid: |'"),
        ("grid:\n  .P.\n  ###", "2:3", "write 'grid: |'"),
        ("grid: >\n  .P.\n  ###", "1:7", "write 'grid: |'"),
        ("grid: |\n", "1:7", "empty"),
        ("name: x", "1:1", "needs a 'grid' or a 'map'"),
        ("map: gone.tmx", "1:6", "no map at gone.tmx"),
        (FLAT + "map: a.tmx", "1:7", "keep only one"),
        (FLAT + "solid: [Ground]", "4:8", "only for a level with a 'map'"),
        (FLAT + "legend: {gg: solid}", "4:14", "one character"),
        (FLAT + "legend: {g: grunt}", "4:13", "{enemy: grunt}"),
        (FLAT.replace("P.", "Pg") + "legend: {g: {enemy: nobody}}", "4:21", "no archetype called"),
        (FLAT + "legend: {g: {facing: left}}", "4:13", "needs 'enemy'"),
        (FLAT + "enemies: [{archetype: grunt}]", "4:11", "enemies[1] needs 'at'"),
        (FLAT + "enemies: [{at: [1, 1], id: player}]", "4:11", "is taken"),
        (FLAT + "enemies: [{at: [1e9, 1]}]", "4:17", "from -100000 to 100000"),
        (FLAT + "enemies: [{at: [1, 1], set: {helth: 1}}]", "4:30", "'health'"),
        (FLAT + "enemies: [{at: [1, 1], health: 1}]", "4:24", "set: {health: ...}"),
        (FLAT + "polygons: [{points: [[0, 0], [1, 1]]}]", "4:21", "at least 3"),
        (FLAT + "polygons: [{points: [[0, 0], [1, 1], [2, 2]]}]", "4:21", "no area"),
        (FLAT + "polygons: [{points: [[0, 0], [2, 2], [2, 0], [0, 2]]}]", "4:21", "crosses"),
        (FLAT + "platforms: [{size: [0, 1], path: [[1, 1]]}]", "4:21", "from 0.01"),
    ],
)
def test_a_mistake_is_named_where_it_stands(typed, place, words):
    [found] = mistakes(read, typed.encode())
    assert found.startswith(f"a.yaml:{place}: ")
    assert words in found


def test_mistakes_in_the_level_its_grid_and_its_archetypes_come_together():
    write("config/odd.yaml", "health: 0")
    found = mistakes(
        read,
        """\
        grid: |
          P?
        thme: cave
        enemies:
          - {at: [1]}
          - {at: [1, 1], archetype: odd}
        """,
    )
    places = [each.split(": ")[0] for each in found]
    assert places == ["a.yaml:2:4", "a.yaml:3:1", "a.yaml:5:10", "config/odd.yaml:1:9"]


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        (["P" + "." * limits.GRID_COLUMNS], "too large"),
        (["P" + "." * 5000] + ["#"] * 5000, "too large"),
        (["P"] + ["g" * 1000] * 1000, "too many"),
        (["P"] + ["o" * 1000] * 1000, "too many"),
    ],
    ids=["wide", "cells", "enemies", "coins"],
)
def test_a_grid_past_a_limit_is_refused(grid, words):
    typed = "legend: {g: {enemy: grunt}}\ngrid: |\n  " + "\n  ".join(grid)
    assert words in mistakes(read, typed.encode())[0]


def test_a_mistake_in_an_unused_symbol_is_only_a_notice():
    [notice] = load_level(write("a.yaml", FLAT + "legend: {g: {enemy: nobody}}")).notices
    assert str(notice).startswith("a.yaml:4:21: there is no archetype called 'nobody'")


def test_a_level_is_found_by_name_in_any_subfolder():
    write("levels/world/Cave.yaml", FLAT)
    assert load_level("cave").path == load_level("world/cave").path
    assert "Did you mean 'cave'?" in mistakes(load_level, "caev")[0]


@pytest.mark.skipif(not COURSES.is_dir(), reason="the extra courses are not here")
def test_the_extra_courses_load():
    options = Options(sets=("navigation.kind=reactive",))
    levels = [load_level(path, options).level for path in COURSES.rglob("*.yaml")]
    assert {level.enemies[0].settings.navigator for level in levels} == {"reactive"}


def test_ladders_springs_blocks_and_switches():
    level = read(
        """
        grid: |
          H.%v
          HP<x
          S~##
        legend: {x: Breakable}
        spring_height: 5
        blocks:
          - {id: gate, kind: door, box: [2, 1, 3, 3], guards: [guard]}
          - {kind: crumbling, box: [4, 0, 5, 1], delay: 1, back_after: 0}
        switches: [{at: [0.5, 1], opens: [gate], time: 2, by: player}]
        enemies: [{at: [3, 1], id: guard}]
        """
    )
    assert (level.tiles, level.spring_height) == (("H..v", "H.<.", "S.##"), 5)
    assert placed(level, Block) == (
        Crumbling(box=(1, 0, 2, 1), delay=0.5, back_after=3),
        Breakable(box=(2, 2, 3, 3), health=1),
        Breakable(box=(3, 1, 4, 2)),
        Door(box=(2, 1, 3, 3), id="gate", guards=("guard",)),
        Crumbling(box=(4, 0, 5, 1), delay=1, back_after=0),
    )
    assert placed(level, Switch) == (Switch(at=(0.5, 1), opens=("gate",), time=2, by="player"),)


def test_a_legend_from_before_the_newer_symbols_keeps_its_meaning():
    level = read("grid: |\n  PSH~v\nlegend: {S: {enemy: grunt}, H: solid, '~': spikes, v: coin}")
    assert (level.tiles, len(level.enemies), placed(level, Block)) == (("..#^.",), 1, ())


DOOR = "{id: gate, kind: door, box: [2, 1, 3, 3]}"


@pytest.mark.parametrize(
    ("lines", "place", "words"),
    [
        ("blocks: [{kind: door, box: [2, 1, 1, 3]}]", "4:28", "right beyond left"),
        ("blocks: [{kind: door, box: [2, 1, 3, 3], health: 2}]", "4:50", "only for a block of"),
        ("blocks: [{kind: door, box: [2, 1, 3, 3], guards: [ogre]}]", "4:51", "no enemy has"),
        (f"blocks:\n- {DOOR}\n- {DOOR}", "6:8", "is taken"),
        (f"blocks: [{DOOR}]\nswitches: [{{at: [1, 1], opens: [gat]}}]", "5:33", "mean 'gate'"),
        (
            f"blocks: [{DOOR.replace('door', 'breakable')}]\n"
            "switches: [{at: [1, 1], opens: [gate]}]",
            "5:33",
            "opens only doors",
        ),
    ],
)
def test_a_mistake_in_blocks_or_switches_is_named_where_it_stands(lines, place, words):
    [found] = mistakes(read, FLAT + lines)
    assert found.startswith(f"a.yaml:{place}: ") and words in found


def test_a_door_that_nothing_opens_gets_a_notice():
    [notice] = load_level(write("a.yaml", f"{FLAT}blocks: [{DOOR}]")).notices
    assert str(notice).startswith("a.yaml:4:10: nothing opens this door")
    opened = f"{FLAT}blocks: [{DOOR}]\nswitches: [{{at: [1, 1], opens: [gate]}}]"
    assert not load_level(write("a.yaml", opened)).notices
