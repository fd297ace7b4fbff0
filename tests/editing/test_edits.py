"""Each edit changes the text as a person would, and nothing else."""

import random
from contextlib import suppress

import pytest

from platformer.content.errors import BadInput
from platformer.content.load import load_level
from platformer.editing.objects import all_objects, deleted, turned
from platformer.paths import SHIPPED_LEVELS
from platformer.world.things.door import Door
from tests.editing.drawing import act, changed_lines, drag, every_brush, opened

YARD = """
    # A yard.
    name: Yard   # its title
    grid: |
      ............
      ............
      .P...g....G.
      XXXXXXXXXXXX
    legend:
      X: solid
      g: {enemy: grunt, set: {health: 9}}
    enemies:
      # The first.
      - &first
        archetype: grunt
        id: keeper
        at: [3.5, 1]   # by the door
        patrol: [2, 4.5]
        set: &tough {health: 7}
      - {<<: *first, id: twin, at: [7.5, 1]}
      - {archetype: bat, at: [9, 2.5], set: *tough}
    blocks:
    - {id: gate, kind: door, box: [8, 1, 9, 3], guards: [keeper, twin]}
    switches: [{at: [2.5, 1], opens: [gate]}]
    platforms:
      - {size: [2, 0.5], path: [[1.5, 3.75], [5.5, 3.75]]}
    # The end.
"""


@pytest.fixture
def yard(tmp_path):
    return opened(tmp_path, YARD)


def door_of(draft):
    return next(iter(draft.loaded.level.having(Door).values()))


def edited(draft, *args, **options):
    before = draft.level.text
    (act if callable(args[0]) else drag)(draft, *args, **options)
    return changed_lines(before, draft.level.text)


def test_paint_uses_the_symbol_that_the_level_does_and_spares_the_start(yard):
    assert edited(yard, "solid", (0.5, 1.5), (3.5, 1.5)) == (["  .P...g....G."], ["  XPXX.g....G."])


def test_a_box_is_filled_and_erased(yard):
    drag(yard, "ladder", (10.5, 2.5), (11.5, 3.5), shift=True)
    drag(yard, "erase", (11.5, 3.5), (11.5, 0.5), shift=True)
    assert [row[-2:] for row in yard.loaded.level.tiles] == ["H.", "H.", "..", "#."]


def test_new_things_join_their_lists_in_the_style_of_each(yard):
    assert edited(yard, "grunt", (11.2, 1.2))[1] == ["  - {archetype: grunt, at: [11.5, 1]}"]
    door = "- {id: gate1, kind: door, box: [11, 2, 12, 4]}"
    assert edited(yard, "door", (11.5, 2.5), (11.5, 3.5))[1] == [door]
    both = "switches: [{at: [2.5, 1], opens: [gate]}, {at: [0.5, 1], opens: [gate1]}]"
    assert edited(yard, "switch", (0.5, 1.5), (11.5, 3))[1] == [both]


def test_a_dragged_enemy_takes_its_beat_and_its_heirs_keep_theirs(yard):
    _, came = edited(yard, "move", (3.5, 1.5), (4.5, 1.5))
    assert came[:2] == ["    at: [4.5, 1]   # by the door", "    patrol: [3, 5.5]"]
    assert yard.loaded.level.enemies[2].patrol == (2, 4.5)


def test_turning_one_enemy_turns_no_other(yard):
    act(yard, turned, (3.5, 1.5))
    assert [it.facing for it in yard.loaded.level.enemies] == [1, -1, 1, 1]
    came = ["  g: {enemy: grunt, set: {health: 9}, facing: left}"]
    assert edited(yard, turned, (5.5, 1.5))[1] == came


def test_deleting_an_enemy_hands_on_its_anchors_and_frees_its_door(yard):
    before = yard.loaded.level.enemies
    act(yard, deleted, (3.5, 1.5))
    assert yard.loaded.level.enemies == (before[0], *before[2:])
    assert door_of(yard).guards == ("twin",)


def test_a_door_takes_its_switch_with_it(yard):
    went, came = edited(yard, deleted, (8.5, 1.5))
    assert [line.split()[0] for line in went] == ["blocks:", "-", "switches:"] and not came


def test_an_edit_may_not_hand_a_named_id_to_another_enemy(tmp_path):
    draft = opened(
        tmp_path,
        """
        grid: "P.g.g..."
        legend: {g: {enemy: grunt}}
        blocks: [{kind: door, box: [7, 0, 8, 1], guards: [grunt-2]}]
        """,
    )
    with pytest.raises(BadInput, match="renumber grunt-2"):
        drag(draft, "move", (2.5, 0.5), (5.5, 0.5))
    assert not draft.is_changed


def test_a_path_gains_and_loses_points(yard):
    drag(yard, "move", (5.5, 3.75), (5.5, 2.75), shift=True)
    assert yard.loaded.level.platforms[0].path == ((1.5, 3.75), (5.5, 3.75), (5.5, 2.75))
    act(yard, deleted, (5.5, 3.75))
    assert yard.loaded.level.platforms[0].path == ((1.5, 3.75), (5.5, 2.75))


def test_painting_beyond_the_corner_grows_the_level_and_moves_all_in_it(yard):
    before = yard.loaded.level
    drag(yard, "solid", (-1.5, -0.5))
    after = yard.loaded.level
    assert (after.width, after.height, after.tiles[-1][:3]) == (14, 5, "#..")
    assert [it.at for it in after.spawns] == [
        (x + 2, y + 1) for x, y in (s.at for s in before.spawns)
    ]
    assert after.enemies[1].patrol == (4, 6.5)
    assert door_of(yard).box == (10, 2, 11, 4)
    assert after.platforms[0].path[0] == (3.5, 4.75)


def test_dragging_an_edge_carries_the_ground_on(yard):
    drag(yard, "move", (12.2, 2), (15.2, 2))
    assert yard.loaded.level.tiles[-2:] == ("." * 15, "#" * 15)


SAVINGS = {
    "tidy": YARD,
    "windows": b"\xef\xbb\xbf" + YARD.replace("\n    ", "\n").replace("\n", "\r\n").encode(),
    "utf-16": YARD.replace("\n    ", "\n").encode("utf-16"),
    "spaces": "grid: |\n       o\n   P     G\n  ###  ###",
    "short rows": "Grid: |-\n    .\n\n    .P..G   \n    #####\n\n\n# Done\n",
    "json": '{"grid": "......\\n.P..G.\\n######", "enemies": []}',
    "shipped": (SHIPPED_LEVELS / "arena.yaml").read_bytes(),
}


def edit_at_random(draft, rng):
    width, height = draft.level.size
    points = [(rng.uniform(-2, width + 2), rng.uniform(-2, height + 2))]
    if (things := all_objects(draft.level)) and rng.random() < 0.5:
        left, bottom, right, top = rng.choice(things).box
        points = [((left + right) / 2, (bottom + top) / 2)]
    points.append((points[0][0] + rng.uniform(-3, 3), points[0][1] + rng.uniform(-2, 2)))
    choice = rng.choice([turned, deleted, "move", "move", "erase", "undo", *["brush"] * 6])
    if callable(choice):
        act(draft, choice, points[0])
    elif choice == "undo":
        rng.choice([draft.undo, draft.redo])()
    else:
        brush = rng.choice(every_brush(draft))
        name = brush.key or brush.name if choice == "brush" else choice
        drag(draft, name, *points, shift=rng.random() < 0.3)


@pytest.mark.parametrize("saving", SAVINGS)
def test_any_edits_are_saved_as_they_were_shown_and_undo_to_the_same_bytes(tmp_path, saving):
    draft, rng = opened(tmp_path, SAVINGS[saving]), random.Random(saving)
    original, texts = draft.path.read_bytes(), set()
    for _ in range(14):
        with suppress(BadInput):  # such as a switch in a level with no door
            edit_at_random(draft, rng)
        texts.add(draft.level.text)
    assert len(texts) > 6
    shown = draft.loaded.level
    assert load_level(draft.save()).level == shown
    assert draft.level.text.count("\r") in (0, draft.level.text.count("\n"))
    while draft.can_undo:
        draft.undo()
    assert draft.save().read_bytes() == original


def test_a_switch_in_the_grid_is_turned_to_a_time_and_goes_with_its_door(tmp_path):
    legend = "legend:\n  s: {switch: [gate], time: 2}\n  D: {door: gate}\n"
    draft = opened(tmp_path, "grid: |\n  ....D..\n  P.s.D.G\n  #######\n" + legend)
    act(draft, turned, (2.5, 1.5))
    assert "s: {switch: [gate], time: 3}" in draft.level.text
    act(draft, deleted, (4.5, 1.5))
    assert draft.level.text.startswith("grid: |\n  .......\n  P.....G\n")
    assert "switch" not in draft.level.text
