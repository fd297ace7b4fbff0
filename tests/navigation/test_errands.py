"""A planner with `navigation.uses` presses switches, fetches keys and breaks blocks."""

import json
from textwrap import dedent

import pytest

from platformer import snapshots
from platformer.checking.levels import level_warnings
from platformer.content.load import load_level
from platformer.reasons import describe
from platformer.world.commands import Teleport
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Breakable
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import Item, ItemKind
from tests.courses import errands
from tests.courses.survey import outcome
from tests.helpers import changes, events, level, run, track
from tests.navigation.walkers import last_words, reaches, walker

ROOF = "#" * 32
THINGS = {
    "s": lambda at, box: Switch(at=at, opens=["gate"]),
    "p": lambda at, box: Switch(at=at, opens=["gate"], by="player"),
    "t": lambda at, box: Switch(at=at, opens=["gate"], time=2.5),
    "u": lambda at, box: Switch(at=at, opens=["gate"], time=0.5),
    "k": lambda at, box: Item(at=at, item="key"),
    "D": lambda at, box: Door(id="gate", box=box),
    "L": lambda at, box: Door(id="vault", key="key", box=box),
    "M": lambda at, box: Door(id="cupboard", key="key", box=box),
    "B": lambda at, box: Breakable(box=box, health=2),
}


def world_of(grid, uses=errands.USES, keys_for="anyone", **settings):
    """A single row is a corridor two tiles high, and its doors and blocks fill it."""
    rows, high = dedent(grid).strip("\n").splitlines(), 1
    if len(rows) == 1:
        rows, high = [ROOF, ".", rows[0], ROOF], 2
    things = [
        THINGS[symbol]((x + 0.5, y), (x, y, x + 1, y + high))
        for y, row in enumerate(reversed(rows))
        for x, symbol in enumerate(row)
        if symbol in THINGS
    ]
    enemy = walker("planner", navigation={"uses": uses}, **settings)
    made = level("\n".join(rows), enemy=enemy, things=things)
    return Simulation(made.model_copy(update={"items": {"key": ItemKind(by=keys_for)}}), watch=True)


def errands_told(frames):
    said = [describe(it.mind.reason) for it in track(frames)]
    return changes([it for it in said if it.startswith(("goes ", "runs for"))])


def test_it_turns_its_back_on_the_player_to_press_a_switch():
    frames = run(world_of("..s.......e.....D....P"), 300)
    assert reaches(frames)
    assert errands_told(frames) == ["goes for the switch at 2.5, 1, which opens gate"]


@pytest.mark.parametrize(
    ("grid", "uses"),
    [
        ("..s.......e.....D....P", []),
        ("..s.......e.....D....P", ["keys", "breakables"]),
        ("..p.......e.....D....P", errands.USES),
        ("..k.......e.....L....P", ["switches", "breakables"]),
        ("..........e.....B....P", ["switches", "keys"]),
        ("u...................e....D...P", errands.USES),
    ],
)
def test_it_leaves_alone_what_it_may_not_use_or_what_would_not_help(grid, uses):
    frames = run(world_of(grid, uses), 150)
    assert not errands_told(frames) and last_words(frames).startswith("waits")


def test_it_leaves_a_key_that_only_the_player_can_take():
    frames = run(world_of("..k.......e.....L....P", keys_for="player"), 150)
    assert not errands_told(frames) and not reaches(frames)


def test_it_runs_no_errand_while_its_way_is_open():
    frames = run(world_of("..s.......e..........P....D"), 120)
    assert reaches(frames) and not errands_told(frames)


def test_it_does_things_in_the_order_that_they_need():
    frames = run(world_of("k..B....D....e..s.....L..P"), 700)
    assert reaches(frames)
    assert errands_told(frames) == [
        "goes for the switch at 16.5, 1, which opens gate",
        "goes to break the block at 3.5, 1, which is in its way",
        "goes for the key at 0.5, 1, which opens vault",
        "goes to open vault with the key that it carries",
    ]


def test_it_keeps_its_one_key_for_the_door_that_leads_on():
    frames = run(world_of("...M.k....e.........L..P"), 330)
    assert reaches(frames)
    assert errands_told(frames)[0] == "goes for the key at 5.5, 1, which opens vault"
    assert [event.cause for _, event in events(frames, "unlocked")] == ["vault"]


def test_of_two_timed_switches_it_takes_the_one_that_gives_it_time():
    frames = run(world_of("u.e...t............D....P"), 240)
    assert reaches(frames)
    assert errands_told(frames) == [
        "goes for the switch at 6.5, 1, which opens gate",
        "runs for gate, which its switch holds open for 2.5 s",
    ]


def test_it_jumps_for_a_switch_and_drops_through_the_trapdoor():
    grid = """
        .............
        ..s..........
        .............
        .............
        .....e.......
        #########DDD#
        .............
        ..P..........
        #############
    """
    assert reaches(run(world_of(grid), 400))


def test_it_shoots_a_block_if_it_has_no_sword():
    world = world_of("....e.....B..........P", attack={"kind": "ranged"})
    assert events(run(world, 300), "broke", "e1")


def test_it_drops_its_errand_when_the_player_comes_to_its_side_of_the_door():
    world = world_of("s...............e..D.........P")
    assert errands_told(run(world, 20))
    world.step(0, [Teleport(to=(18.0, 1))])
    frames = run(world, 120)
    assert reaches(frames) and not events(frames, "switched")


def test_a_saved_world_goes_on_with_its_errands():
    world, twin = [world_of("k.....D....e..s.....L..P") for _ in range(2)]
    for tick in range(420):
        if tick in (1, 3, 100):
            twin = snapshots.decode(json.loads(json.dumps(snapshots.encode(twin))))
        assert run(twin, 1) == run(world, 1)
    assert world.enemies[0].body.x > 21


@pytest.mark.parametrize("family", errands.BUILT_TO_FIT)
def test_generated_courses(family):
    assert outcome(family, 11, "planner")[0] == "reached"


@pytest.mark.parametrize(
    ("kind", "more", "warning"),
    [
        ("careful", "items: {key: {by: anyone}}", "only a planner has `uses`"),
        ("planner", "", "only the player can take them here. Add `items: {key: {by: anyone}}`"),
        ("planner", "items: {key: {by: anyone}}", ""),
    ],
)
def test_check_says_when_uses_can_do_nothing(tmp_path, kind, more, warning):
    enemy = f"{{enemy: grunt, set: {{navigation: {{kind: {kind}, uses: [keys]}}}}}}"
    legend = f"legend: {{e: {enemy}, k: {{item: key}}, D: {{door: gate, key: key}}}}"
    grid = "grid: |\n  .....D...\n  .k.e.D.P.\n  #########"
    (tmp_path / "cell.yaml").write_text(f"{grid}\n{legend}\n{more}", encoding="utf-8")
    causes = [it.cause for it in level_warnings(load_level(tmp_path / "cell.yaml"))]
    assert len(causes) == bool(warning) and warning in "".join(causes)
