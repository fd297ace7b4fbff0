"""Items, keys, and the things that a grid's legend can draw."""

import pytest

from platformer.content.load import load_level
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door
from tests.content.typing_files import mistakes, write
from tests.helpers import events, placed, run, states

LEGEND = """
legend:
  k: {item: key}
  D: {door: gate, key: key}
  s: {switch: [gate], time: 1}
  a: {mark: pen}
  e: {enemy: grunt, id: thief, set: {start: go, states: {go: {do: {press: R}}}}}
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(rows, more=""):
    grid = "".join(f"  {row}\n" for row in rows.split())
    return load_level(write("a.yaml", f"grid: |\n{grid}{LEGEND}{more}")).level


def test_a_key_opens_one_door_for_good_and_is_used_up():
    world = Simulation(read(".....D...D.. ....DD...D.. Pk..DD...D.. ############"))
    frames = run(world, "10 R")
    assert [(it.item, it.x) for _, it in events(frames, "took")] == [("key", 1.5)]
    assert frames[-1].actors[0].items == (("key", 1),)
    frames = run(world, "120 R")
    assert (frames[-1].actors[0].x, frames[-1].actors[0].items) == (pytest.approx(8.65), ())
    assert [state for _, state, _ in states(frames[-1], "door")] == ["gone", "gone"]


def test_cells_that_touch_are_one_door_which_a_switch_in_the_grid_opens():
    level = read("....D. Ps.aD. ######", "marks: {far: [5, 1]}")
    assert placed(level, Door) == (Door(id="gate", key="key", box=(4, 1, 5, 3)),)
    assert level.marks == {"pen": (3.5, 1), "far": (5, 1)}
    assert run(Simulation(level), "60 R")[-1].actors[0].x > 5


def test_a_door_can_start_open():
    level = read("P..... ######", "blocks: [{kind: door, box: [2, 1, 3, 4], open: true}]")
    frames = run(Simulation(level), "60 R")
    assert frames[-1].actors[0].x > 5 and not events(frames, "unlocked")


@pytest.mark.parametrize(("items", "x"), [("", 5), ("items: {key: {by: anyone}}", 8)])
def test_an_enemy_takes_and_uses_only_an_item_that_is_for_anyone(items, x):
    frames = run(Simulation(read(".....D.. Pe.k.D.. ########", items)), 200)
    assert frames[-1].actors[1].x == pytest.approx(x, abs=0.5)


def test_a_respawn_leaves_the_player_its_items_and_puts_back_those_that_enemies_took():
    world = Simulation(read(".kP.ek... .########", "items: {key: {by: anyone}}"))
    frames = run(world, "40 -, 160 L")
    [(tick, _), *_] = events(frames, "respawned")
    before, after = frames[tick - 2], frames[tick - 1]
    assert (len(states(before, "item")), len(states(after, "item"))) == (2, 1)
    assert [actor.items for actor in after.actors] == [(("key", 1),), ()]


def test_a_level_has_the_items_of_its_game_and_can_change_them():
    write("game.yaml", "items: {gem: {by: anyone}, orb: {by: anyone}}")
    level = read("P ##", "items: {orb: {by: player}}")
    assert (level.items["gem"].by, level.items["orb"].by) == ("anyone", "player")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{item: hart}", "4:20: there is no item called 'hart'. Did you mean 'heart'?"),
        ("{door: a, key: ruby}", "4:28: there is no item called 'ruby'. Declare it"),
        ("{door: a, kye: key}", "Did you mean 'key'?"),
        ("{iten: key}", "Did you mean 'item'?"),
        ("{switch: gate}", "4:22: no door has the id 'gate'"),
        ("{mark: pen}", "2:5: the mark 'pen' is in two places"),
    ],
)
def test_a_mistake_in_the_legend_is_named_where_it_stands(entry, words):
    [found] = mistakes(
        load_level, write("a.yaml", f"grid: |\n  Pxx\n  ###\nlegend: {{x: {entry}}}")
    )
    assert words in found


def test_a_kind_of_the_users_own_owes_nothing_to_a_shipped_one_of_its_name():
    kinds = "vars: {n: 0}\nitems: {heart: {take: {let: {level.n: 1}}}, boots: {}}"
    more = "  h: {item: heart}\n  b: {item: boots}\n" + kinds
    frames = run(Simulation(read("Phb... ######", more)), "30 R")
    assert [it.item for _, it in events(frames, "took")] == ["heart", "boots"]
    assert not events(frames, "said")


def test_a_shipped_kind_can_be_adjusted():
    heart = read("P. ##", "items: {heart: {by: anyone}}").items["heart"]
    assert heart.by == "anyone" and heart.if_ and heart.take
