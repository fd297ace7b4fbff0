"""What keeps the player from a place, when no door is to blame."""

import pytest

from platformer.reach.faults.finder import FaultFinder
from platformer.reach.search.analysis import Analysis
from platformer.world.simulation import Simulation
from platformer.world.things.item import Item
from tests.helpers import level
from tests.reach.auditing import audit, found

LEDGE = """
    ......G.
    ....####
    ....####
    ....####
    P...####
    ########
"""
GAP = """
    P............G
    ###.........##
"""


def moves(settings):
    return f"player: {{set: {{movement: {settings}}}}}"


def test_a_ledge_that_is_too_high_names_the_jump():
    assert found(LEDGE) == ["goal: the ledge at 4,5 is 4.0 high, movement.jump_height is 3.4"]


def test_a_gap_that_is_too_wide_names_the_speed():
    (cause,) = found(GAP)
    assert cause.startswith("goal: the gap at 3,1 is 9.0 wide; the longest jump is ")
    assert "movement.run_speed 8.5" in cause


@pytest.mark.parametrize(
    ("grid", "rest"),
    [
        (LEDGE, moves("{jump_height: 4.2}")),
        (LEDGE, moves("{air_jumps: 1}")),
        (LEDGE, moves("{wall_jump: {height: 2.5}}")),
        (LEDGE, moves("{flying: true}")),
        (LEDGE.replace("...#", "..H#"), ""),
        (LEDGE.replace("########", "###S####"), ""),
        (LEDGE, "platforms: [{size: [2, 0.5], path: [[2.9, 1.3], [2.9, 4]]}]"),
        (GAP, moves("{dash: {distance: 4}}")),
        (GAP, "platforms: [{size: [2, 0.5], path: [[4.5, 0.75], [10.5, 0.75]]}]"),
        (GAP, "blocks: [{kind: crumbling, box: [7, 0, 8, 1]}]"),
    ],
)
def test_every_move_and_fixture_is_a_way(grid, rest):
    assert found(grid, rest) == []


@pytest.mark.parametrize(
    ("grid", "rest", "words"),
    [
        (LEDGE.replace("...#", "..H#"), moves("{climb_speed: 0}"), "movement.climb_speed is 0"),
        (LEDGE.replace("########", "###S####"), "spring_height: 2", "spring_height is 2"),
        ("########\n...##...\nP......G\n########", "", "is 1.0 high, body.height is 1.5"),
        ("..###\nP.#G#\n#####", "", "solid terrain closes it off"),
        ("P..^^^^^^^^..G\n##############", "", "spikes at 3,1 are 8.0 wide"),
        ("#########\n.........\nP.......G\n##.....##", "", "leaves 0.5 to jump in"),
    ],
)
def test_the_cause_names_what_falls_short(grid, rest, words):
    (cause,) = found(grid, rest)
    assert words in cause


def test_a_gap_that_only_a_jump_at_the_last_moment_clears_is_no_fault():
    quick = "{run_speed: 10.5, jump_height: 4.9, time_to_apex: 0.33, fall_gravity: 1, hang_time: 0}"
    grid = "P..................G\n########.........###"
    assert found(grid, f"player: {{set: {{movement: {quick}, body: {{width: 1.14}}}}}}") == []


def test_the_first_fault_on_the_way_is_blamed_and_not_the_nearest_to_the_goal():
    grid = """
        ....................G.
        ..................####
        ...............#######
        P.............########
        ###.........##########
    """
    (cause,) = found(grid)
    assert "the gap at 3,1 is 9.0 wide" in cause


def test_a_coin_is_missed_only_if_no_jump_touches_it():
    grid = """
        .o..............
        ...o............
        ................
        ................
        ................
        P...G.o.........
        #######.........
        #######.o.......
    """
    done = audit(grid)
    assert [(it.kind, it.at) for it in done.findings] == [("item", (1.5, 7))]
    assert done.findings[0].cause == "the coin is 3.5 high, movement.jump_height is 3.4"
    assert done.notes == ["found no way to the coin at 8.5,0 that does not hurt"]


def test_a_coin_at_the_very_top_of_two_jumps_is_no_fault():
    grid = "..o.....\n" + "........\n" * 7 + "P......G\n########"
    assert found(grid, moves("{air_jumps: 1, dash: {distance: 7}}")) == []


def test_a_coin_behind_the_goal_in_a_low_passage():
    grid = """
        ########
        ........
        P..G..o.
        ########
    """
    assert found(grid) == ["item: the goal at 3.5,1 is in the way"]


WELL = """
    P......G
    ###..###
    ###..###
    ###..###
    ###{}###
    ########
"""


def test_a_well_too_deep_to_leave_is_a_trap():
    (trap,) = audit(WELL.format("..")).findings
    assert (trap.kind, trap.at[1]) == ("trap", 1)
    assert 3 < trap.at[0] < 5
    assert trap.cause.endswith("is 4.0 high, movement.jump_height is 3.4")


@pytest.mark.parametrize(
    ("floor", "rest"),
    [
        (".^", ""),
        (".#", ""),
        ("..", "platforms: [{size: [2, 1], path: [[4, 8], [4, 1.6]]}]"),
        ("..", "triggers: [{box: [3, 1, 5, 2], times: 0, do: {damage: 9}}]"),
        ("..", "triggers: [{box: [3, 1, 5, 2], times: 0, do: {teleport: [1, 5]}}]"),
    ],
)
def test_a_well_with_a_way_out_or_a_way_to_die_is_none(floor, rest):
    assert found(WELL.format(floor), rest) == []


def test_a_well_under_a_crumbling_lid_is_a_trap_at_its_bottom():
    (trap,) = audit(
        WELL.format("..").replace("###..###", "###~~###", 1), "  '~': crumbling"
    ).findings
    assert (trap.kind, trap.at[1]) == ("trap", 1)


def test_a_search_that_runs_out_of_time_says_so_and_raises_no_alarm():
    stopped = FaultFinder(Analysis.of(Simulation(level(LEDGE)))).run(seconds=-1)
    assert stopped.findings == []
    assert "unfinished" in stopped.notes[0]


def test_a_level_with_nothing_to_win_has_no_traps():
    assert found(WELL.format("..").replace("G", ".")) == []


def test_a_coin_above_the_top_of_the_level_is_not_taken_to_be_walled_off():
    low = level("P..............G\n################")
    high = low.model_copy(update={"things": (*low.things, Item(at=(5.5, low.height + 2)))})
    assert FaultFinder(Analysis.of(Simulation(high))).run().findings == []
