"""The rules by which states are entered and left, and each action and condition."""

import pytest
from pytest import approx

from platformer.character.buttons import spell
from platformer.world.commands import Cheat, Enter, Retune, SendTo, Teleport
from tests.brain.scenes import STURDY, said, scene, settings, states, turns
from tests.helpers import changes, events, run, track

YARD = "....e.....P.........\n####################"
CLOSE = "...Pe...............\n####################"
AWARE = "vision: {always_aware: true}\n"


def mind(states, more=""):
    return f"start: a\nstates: {{{states}}}\n{more}"


def doing(action, more=""):
    return mind(f"a: {{do: {action}, go: {{b: done}}}}, b: {{}}", more)


def first_holds(condition, grid=YARD, script=30, more="", do="wait"):
    """The tick at which an exit is taken, or None."""
    text = mind(f"a: {{do: {do}, go: {{b: '{condition}'}}}}, b: {{}}", more)
    entered = events(run(scene(grid, e=text), script), "entered")
    return next((tick for tick, event in entered if event.state == "b"), None)


def test_it_takes_one_exit_a_tick_and_those_of_always_first():
    text = mind("a: {go: {b: true}}, b: {go: {c: true}}, c: {}, d: {}")
    assert [it.state for it in track(run(scene(YARD, e=text), 3))] == ["b", "c", "c"]
    assert states(run(scene(YARD, e=text + "always: {d: true}"), 3)) == ["d"]


def test_added_exits_come_before_inherited_ones_and_false_shuts_one():
    added = AWARE + "states: {idle: {go: {own: sees}}, own: {}}"
    assert states(run(scene(YARD, e=added), 5)) == ["own"]
    shut = AWARE + "states: {idle: {go: {alert: false, patrol: no}}}"
    assert states(run(scene(YARD, e=shut), 300)) == ["idle"]


@pytest.mark.parametrize(
    ("more", "after"),
    [("", "a"), (", hitstun: {go: {b: done}}", "b")],
)
def test_a_blow_leads_through_hitstun_and_back(more, after):
    frames = run(scene(CLOSE, e=mind("a: {}, b: {}" + more)), "1 A, 60 -")
    assert states(frames) == ["a", "hitstun", after]


def test_an_exit_that_leaves_hitstun_early_does_not_give_the_buttons_back():
    text = mind("a: {}, b: {do: {press: 5 L}}, hitstun: {go: {b: true}}")
    enemy = track(run(scene(CLOSE, e=text), "1 A, 60 -"))
    assert not any(it.buttons for it in enemy if it.stunned)
    assert sum(it.buttons != 0 for it in enemy) == 5


def test_it_still_knows_that_it_was_hit_once_it_has_reeled():
    frames = run(scene(CLOSE, e=mind("a: {go: {b: hit}}, b: {go: {a: time > 0.1}}")), "1 A, 90 -")
    assert states(frames) == ["a", "hitstun", "a", "b", "a"]


def test_it_starts_no_attack_on_its_way_from_hitstun_to_an_exit_that_the_blow_opened():
    text = AWARE + "defence: {anchored: true}\nstates: {b: {}}\nalways: {b: health < 3}"
    frames = run(scene(CLOSE, e=text), "1 A, 90 -")
    assert states(frames) == ["alert", "hitstun", "chase", "b"]
    assert not events(frames, "windup", "e1")


def test_a_roaming_flier_passes_straight_from_hitstun_to_its_patrol():
    text = "{extends: drifter, navigation: {seeking: false}}"
    assert states(
        run(scene(CLOSE.replace("e", "E"), e=text, player="attack: {windup: 0}"), "1 A, 40 -")
    ) == ["hitstun", "patrol"]


def test_a_set_holds_while_its_state_lasts_and_wins_over_a_phase():
    text = mind(
        "a: {do: run, set: {movement: {run_speed: 2}}, go: {b: time > 0.5}}, b: {do: run}",
        "phases: {slow: {when: health > 1, set: {movement: {run_speed: 4}}}}",
    )
    enemy = track(run(scene(YARD, e=text), 60))
    assert (enemy[25].vx, enemy[-1].vx, enemy[-1].phases) == (2, 4, ("slow",))


def test_a_state_can_take_to_the_air_and_land_again():
    text = mind("a: {do: {press: J}, set: {movement: {flying: true}}, go: {b: time > 1}}, b: {}")
    enemy = track(run(scene(YARD, e=text), 180))
    assert enemy[55].y > 7 and enemy[55].mode == "flight" and enemy[-1].y == 1


def test_a_reload_keeps_the_state_if_it_still_exists():
    world = scene(YARD, e=mind("a: {go: {b: true}}, b: {do: {press: R}}"))
    run(world, 5)
    world.step(0, [Retune(actors=("e1",), settings=settings(mind("a: {}, b: {do: {press: L}}")))])
    assert (world.frame().actors[1].state, spell(world.frame().actors[1].buttons)) == ("b", "L")
    world.step(0, [Retune(actors=("e1",), settings=settings(mind("a: {}")))])
    assert world.frame().actors[1].state == "a"


def test_closed_exits_say_what_failed():
    text = mind(
        "a: {go: {b: 'distance < 3 and sees', c: 'health < 50% or time > t'}}, b: {}, c: {}"
    )
    exits = track(run(scene(YARD, e=text + AWARE + "numbers: {t: 2}"), 30))[-1].mind.exits
    assert [(it.to, it.why) for it in exits] == [
        ("b", "when distance < 3 (it is 6)"),
        ("c", "when health < 50% (it is 100%), or in 1.5 s"),
    ]


@pytest.mark.parametrize(
    ("condition", "tick"),
    [
        ("time >= 0.25", 15),
        ("distance == 6 and dx == 6 and dy == 0", 6),
        ("5 < distance <= 6", 6),
        ("knows and not (wall or gap or bumped or hit)", 6),
        ("health == 3 and health >= 100% and grounded", 1),
        ("health < 100%", None),
        ("distance < vision.calm.radius and not vision.always_aware", 6),
        ("ready(attack) AND chance(1)", 1),
        ("chance(0)", None),
        ("distance_to(player) > 5.9 and from_home < 0.1", 1),
    ],
)
def test_conditions(condition, tick):
    assert first_holds(condition) == tick


@pytest.mark.parametrize("condition", ["distance < 99", "distance != 1", "dx >= -99", "dy <= 99"])
def test_with_no_target_every_comparison_with_it_is_false(condition):
    blind = "vision: {calm: {radius: 0}}"
    assert first_holds(condition, more=blind) is None
    assert first_holds(f"not {condition}", more=blind) == 1


def test_sensors_as_conditions():
    assert first_holds("wall", "Pe#\n###") == first_holds("gap", "Pe.\n##.") == 1
    assert first_holds("bumped", "Pe..#\n#####", do="{press: F}") == 21
    assert first_holds("bumped", YARD, 90, do='{press: "20 F, 20 B, 20 F"}') is None


@pytest.mark.parametrize(("grid", "tick"), [(CLOSE, 2), (YARD, None)])
def test_threatened_is_a_windup_that_would_reach(grid, tick):
    assert first_holds("threatened", grid, "20 A", AWARE) == tick


def test_a_chance_is_drawn_once_each_time_that_the_state_is_entered():
    text = mind("a: {go: {b: chance(0.3), c: time > 0.1}}, b: {go: {a: true}}, c: {go: {a: true}}")
    runs = (run(scene(YARD, e=text, seed=seed), 400) for seed in range(8))
    entered = [it for frames in runs for it in events(frames, "entered")]
    lucky, unlucky = (sum(it.state == name for _, it in entered) for name in "bc")
    assert lucky / (lucky + unlucky) == approx(0.3, abs=0.06)


def test_a_script_plays_with_directions_as_it_faced():
    frames = run(scene(YARD, e=doing('{press: "2 B, 1 -, 2 FJ, 1 T2"}', AWARE)), 8)
    assert [spell(it.buttons) for it in track(frames)] == ["L", "L", "", "RJ", "RJ", "R2", "", ""]
    assert track(frames)[6].state == "b"


def test_a_list_does_each_in_turn():
    frames = run(scene("P...e\n#####", e=doing("[face, {wait: 0.1}, {press: 1 J}]", AWARE)), 12)
    assert changes(spell(it.buttons) for it in track(frames)) == ["LW", "", "J", ""]
    assert states(frames) == ["a", "b"]


@pytest.mark.parametrize(
    ("action", "grid", "xs"),
    [
        ("{walk: {at_wall: stop}}", "P#e....#..\n##########", (6, 6.7)),
        ("{run: {at_gap: stop}}", "P#e.......\n#######...", (5.5, 7)),
        ("{run: {at_gap: jump, at_wall: stop}}", "P#e...........\n#######...####", (12.5, 14)),
        ("{walk: {at_wall: jump, at_gap: stop}}", "P#e..####.\n#########.", (8, 9)),
    ],
)
def test_walking_stops_and_jumps_as_it_is_told(action, grid, xs):
    last = track(run(scene(grid, e=doing(action)), 300))[-1]
    assert xs[0] < last.x < xs[1] and last.grounded and last.state == "b"


@pytest.mark.parametrize("grid", ["P.e.\n#.#.", "P#e#\n####", "P#.e.#\n##^#^#"])
@pytest.mark.parametrize("action", ["walk", "run"])
def test_with_no_room_it_hardly_turns_and_never_falls(grid, action):
    frames = run(scene(grid, e=doing(action)), 600)
    assert turns(frames) <= 11 and track(frames)[-1].health == 3


@pytest.mark.parametrize("kind", ["reactive", "careful", "planner"])
@pytest.mark.parametrize("to", ["[14.5, 3]", "[14.5, 4.5]"])
def test_it_goes_to_a_point_or_to_the_floor_under_it(kind, to):
    grid = "................\n............####\nP#e.........####\n######...#######"
    last = track(
        run(scene(grid, e=doing(f"{{go_to: {to}}}", f"navigation: {{kind: {kind}}}")), 240)
    )[-1]
    assert (last.x, last.y, last.state) == (approx(14.5, abs=0.35), 3, "b")


def test_a_place_that_it_cannot_reach_is_done_too_with_the_reason():
    frames = run(
        scene("P#e" + "." * 17 + "\n####" + "." * 14 + "##", e=doing("{go_to: [19, 1]}")), 300
    )
    assert "gap is 14.0 wide" in events(frames, "entered")[0][1].cause


def test_it_goes_to_where_it_last_saw_its_target():
    world = scene(
        YARD, e=mind("a: {go: {b: sees}}, b: {go: {c: not knows}}, c: {do: {go_to: last_seen}}")
    )
    run(world, 10)
    world.step(0, [Cheat(unseen=True), Teleport(to=(1, 1))])
    assert track(run(world, 120))[-1].x == approx(10.5, abs=0.3)


@pytest.mark.parametrize("kind", ["reactive", "careful", "planner"])
def test_fleeing_is_safe_whatever_its_navigator(kind):
    text = doing("flee", AWARE + f"navigation: {{kind: {kind}}}")
    frames = run(scene("P.E" + "." * 27 + "\n" + "#" * 10 + "." * 20, e=text), 240)
    last = track(frames)[-1]
    assert (last.state, last.y) == ("b", 1) and last.x > 9


def test_a_flier_flees_and_roams_whatever_its_navigator():
    grid = "#" * 20 + "\n" + "." * 20 + "\n" + YARD
    flier = AWARE + "movement: {flying: true}"
    assert track(run(scene(grid, e=doing("flee", flier)), 120))[-1].x < 1
    assert "flies" in said(run(scene(grid, e=doing("roam", flier)), 60))[-1]


def test_an_attack_is_made_once_and_chase_uses_only_those_named():
    attacks = AWARE + "attacks: {jab: {}, rock: {kind: ranged, reach: 9}}"
    frames = run(scene(YARD, e=doing("{attack: rock}", attacks), player=STURDY), 200)
    assert [it.attack for _, it in events(frames, "windup")] == ["rock"]
    assert events(frames, "entered")[0][0] == 29  # after its wind-up and its recovery
    frames = run(scene(YARD, e=doing("{chase: [jab]}", attacks), player=STURDY), 200)
    assert {it.attack for _, it in events(frames, "windup")} == {"jab"}


def test_an_order_is_carried_out_whatever_it_sees():
    world = scene(YARD, e=AWARE + "states: {own: {}}")
    world.step(0, [SendTo(actor="e1", to=(17, 1))])
    frames = run(world, 150)
    assert states(frames)[:2] == ["ordered", "idle"] and max(it.x for it in track(frames)) > 16.7
    world.step(0, [Enter(actor="e1", state="own")])
    assert world.frame().actors[1].state == "own"


def test_a_chained_comparison_gives_its_middle_and_a_cause_names_the_draws_that_lost():
    text = mind("a: {go: {c: chance(0), b: not -2 < dx < 2}}, b: {}, c: {}")
    ((_, entered),) = events(run(scene(YARD, e=text + AWARE), 3), "entered")
    assert entered.cause == "not -2 < dx < 2 (dx is 6); not c, as chance(0) went against it"
