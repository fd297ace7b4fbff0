"""Doors, switches, keys, guards, triggers and unlocks."""

import pytest

from platformer.reach.progress import tracker
from platformer.reach.search.analysis import Analysis
from platformer.reach.steps import finish
from tests.reach.auditing import audit, found

HALL = """
    ######################
    ..........D...........
    ..........D...........
    P.........D.........G.
    ######################
"""
SWITCH = "switches: [{{at: {}, opens: [gate], time: {}}}]\n"


def test_a_switch_opens_its_door():
    assert found(HALL, SWITCH.format([3, 1], 0)) == []
    assert found(HALL, SWITCH.format([15, 1], 0)) == [
        "goal: the door gate at 10.5,1 needs the switch at 15,1, to which no way was found"
    ]


def test_a_switch_in_the_air_is_pressed_by_a_jump_that_rises_past_it():
    grid = "##########\n" + "......D...\n" * 7 + "P.....D.G.\n##########"
    small = "player: {set: {body: {height: 0.5}, movement: {air_acceleration: 3}}}"
    assert found(grid, SWITCH.format([3, 2.5], 0) + small) == []


def test_a_timed_switch_must_be_near_enough():
    assert found(HALL, SWITCH.format([3, 1], 1.2)) == []
    (cause,) = found(HALL, SWITCH.format([3, 1], 0.4))
    assert "gate at 10.5,1 shuts too soon: the switch at 3,1 has time 0.4" in cause


SEALED = """
    ####################
    ......D........D....
    ......D........D....
    .P....D.C......D..G.
    ##########..########
"""


def test_a_respawn_between_timed_doors_is_sealed_in():
    (finding,) = audit(SEALED, SWITCH.format([4.5, 1], 2)).findings
    assert (finding.kind, finding.at) == ("checkpoint", (8.5, 1))
    assert "the door gate at 15.5,1" in finding.cause
    assert found(SEALED, SWITCH.format([4.5, 1], 0)) == []


def test_a_key_opens_one_door():
    grid = """
        ################
        .....K....L.....
        P.k..K.{}..L..G..
        ################
    """
    assert found(grid.format("k")) == []
    assert found(grid.format(".")) == [
        "goal: the door other at 10.5,1 needs a key, and none is left"
    ]


@pytest.mark.parametrize(("floor", "kind"), [("##", "trap"), ("..", "checkpoint")])
def test_a_key_can_be_wasted_and_dying_does_not_bring_it_back(floor, kind):
    grid = f"""
        ################
        ..K.........L...
        o.K..P.k....L.G.
        #########{floor}#####
    """
    assert found(grid) == [f"{kind}: the door other at 12.5,1 needs a key, and none is left"]


def test_a_key_on_the_way_to_a_drop_can_be_jumped_over_unless_the_roof_is_low():
    grid = """
        ############
        {0}....K..
        {0}....K..
        .........K..
        P.k......K..
        #######..K..
        #######..K..
        #######..K..
        #######..K.G
        ############
    """
    assert found(grid.format("#####")) == []
    assert "needs a key, and no way was found to the one at 2.5,5" in found(grid.format("....."))[0]


def test_a_block_needs_a_blow():
    grid = HALL.replace("D", "B")
    assert found(grid, "  B: breakable") == []
    (cause,) = found(grid, "  B: breakable\nplayer: {set: {attack: {damage: 0}}}")
    assert cause == "goal: the block at 10.5,1 is in the way, and attack.damage is 0"


def test_a_guard_must_be_got_at():
    grid = """
        ........###.
        ........#.#.
        P....G..#.#.
        ############
    """
    guard = "enemies: [{{archetype: grunt, id: bob, at: [{}, 1], guards_goal: true}}]"
    assert found(grid, guard.format(3)) == []
    (cause,) = found(grid, guard.format(9.5))
    assert cause.startswith("goal: it waits for the death of bob")


def test_a_guard_can_be_left_behind_a_drop():
    grid = """
        .P..................
        ########............
        ########............
        ########............
        ########............
        ########..........G.
        ####################
    """
    guards = """enemies:
      - {archetype: turret, id: high, at: [3, 6], guards_goal: true, facing: left}
      - {archetype: grunt, id: low, at: [15, 1], guards_goal: true}"""
    traps = [it for it in found(grid, guards) if it.startswith("trap")]
    assert len(traps) == 1
    assert "waits for the death of high" in traps[0]


ARENA = """
marks: {pen: [7, 1]}
vars: {wave: 0}
triggers:
  - {box: [4, 1, 5, 4], do: [{spawn: grunt, at: pen, group: first}, {let: {level.wave: 1}}]}
  - {when: level.wave == %d and alive(first) == 0, do: {open: gate}}
"""


def test_a_wave_is_taken_as_beaten():
    assert found(HALL, ARENA % 1) == []
    (cause,) = found(HALL, ARENA % 2)
    assert cause.startswith("goal: the door gate at 10.5,1 waits for trigger 2")


def test_a_key_that_an_enemy_drops_is_picked_up():
    enemy = "enemies: [{archetype: grunt, at: [%d, 1], set: {on: {died: {spawn: key}}}}]"
    assert found(HALL.replace("D", "K"), enemy % 5) == []
    assert len(found(HALL.replace("D", "K"), enemy % 17)) == 1


def test_coins_can_be_counted():
    toll = "triggers: [{box: [9, 1, 10, 4], when: has(coin) >= %d, do: {open: gate}}]"
    grid = HALL.replace("P.......", "P.oooooo")
    assert found(grid, toll % 6) == []
    assert len(found(grid, toll % 7)) == 1


def test_a_word_with_a_character_is_followed():
    talk = """enemies: [{id: elder, at: [5, 1], set: {team: player}}]
triggers: [{when: distance_to(elder) < 2, do: {open: gate}}]"""
    assert found(HALL, talk) == []


def test_a_door_that_shuts_behind_the_player_is_a_trap():
    grid = """
        ################
        ....D...........
        ....D...........
        ....D.....P...G.
        ################
    """
    rest = """  D: {door: gate, open: true}
triggers: [{id: slam, box: [1, 1, 2, 4], do: {shut: gate}}]"""
    assert found(grid.replace("D", "E"), rest.replace("D", "E")) == [
        "trap: the door gate at 4.5,1 is shut by trigger slam, and nothing opens it again"
    ]


def test_an_item_unlocks_a_move():
    grid = """
        P.{}..........G{}
        ###.........###
    """
    rest = """  b: {item: boots}
items: {boots: {take: {let: {level.dash: 1}}}}
vars: {dash: 0}
player: {set: {phases: {dasher: {when: level.dash, set: {movement: {dash: {distance: 4}}}}}}}"""
    assert found(grid.format("b", "."), rest) == []
    assert [it.split(":")[0] for it in found(grid.format(".", "b"), rest)] == ["goal", "item"]


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("triggers: [{when: health < 3, do: {open: gate}}]", "trigger 1 has `open`"),
        ("enemies: [{id: bell, at: [5, 1], set: {on: {hit: {open: gate}}}}]", "bell has `open`"),
        (SWITCH.format([15, 1], 0) + "enemies: [{id: bob, at: [18, 1]}]", "bob can get to"),
    ],
)
def test_what_it_cannot_follow_is_said_and_is_no_finding(rest, words):
    done = audit(HALL, rest)
    assert done.findings == []
    assert words in done.notes[0]


def test_an_effect_on_a_door_excuses_no_ledge():
    grid = "......G\n" + "....###\n" * 3 + "P...###\n#D#####"
    done = audit(grid, "triggers: [{when: health < 3, do: {open: gate}}]")
    assert [it.kind for it in done.findings] == ["goal"]


def test_a_push_is_beyond_it():
    grid = "......G\n" + "....###\n" * 3 + "P...###\n#######"
    done = audit(grid, "triggers: [{box: [2, 1, 4, 2], times: 0, do: {push: [0, 30]}}]")
    assert (done.findings, len(done.doubts)) == ([], 1)


def test_more_states_than_it_keeps_are_no_false_alarm(monkeypatch):
    monkeypatch.setattr(tracker, "MOST_STATES", 6)
    doors = [f"{{id: d{n}, kind: door, box: [{20 + n}, 1, {21 + n}, 3]}}" for n in range(5)]
    switches = [f"{{at: [{2 + 2 * n}, 4], opens: [d{n}]}}" for n in range(5)]
    grid = "\n".join(
        ["#" * 32, *["." * 19 + "#" * 13] * 2, "." * 32, "P" + "." * 29 + "G.", "#" * 32]
    )
    done = audit(grid, f"blocks: [{', '.join(doors)}]\nswitches: [{', '.join(switches)}]")
    assert done.findings == done.doubts == []
    assert "more places and states than the search keeps" in done.notes[0]


PERCH = """
    ..............
    P.............
    ####..........
    ####..........
    ####..........
    ####.......G..
    ##############
"""
GUARD = "enemies: [{archetype: %s, id: bob, at: [8, 1], guards_goal: true, set: %s}]\n"


def test_a_perch_from_which_to_shoot_a_brute_is_a_safe_spot():
    def kinds(guard):
        rest = GUARD % (guard, "{vision: {always_aware: true}, movement: {jump_height: 1}}")
        return [it.kind for it in audit(PERCH, rest, player="archer").findings]

    assert kinds("brute") == ["safe_spot"]
    assert kinds("archer") == []


def test_a_longer_reach_than_a_guard_who_cannot_move_is_one_too():
    still = "{movement: {run_speed: 0, walk_speed: 0}, attack: {reach: %s}}"
    (cause,) = found(PERCH, GUARD % ("grunt", still % 0.6))
    assert "its attack.reach is 0.6, and its movement.run_speed is 0" in cause
    assert found(PERCH, GUARD % ("grunt", still % 1.5)) == []


@pytest.mark.parametrize(("uses", "furthest"), [("[]", 9), ("[switches]", 21)])
def test_an_enemy_opens_the_doors_that_its_planner_would(uses, furthest):
    enemy = f"{{archetype: hunter, id: bob, at: [6, 1], set: {{navigation: {{uses: {uses}}}}}}}"
    world = audit(HALL, SWITCH.format([3, 1], 2) + f"enemies: [{enemy}]").analysis.world
    analysis = Analysis.of(world, "bob")
    finish(analysis.explore())
    assert int(max(it.spot.x for it in analysis.search.graph)) == furthest
