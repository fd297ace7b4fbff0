"""A stun interrupts a state, which then goes on. A change of sides ends a fight at once."""

import pytest

from platformer.world.commands import Enter
from tests.brain.scenes import STURDY, scene, states
from tests.helpers import events, run, track

FACE_TO_FACE = """
    ...PE.....
    ##########
"""
POST = "health: 30\nvision: {always_aware: true}\ndefence: {anchored: true}\nstart: a\n"


def taps(times, every):
    return ", ".join([f"1 A, {every - 1} -"] * times)


def entered(frames, state):
    return [tick for tick, event in events(frames, "entered", "e1") if event.state == state]


def test_a_blow_that_does_not_stun_does_not_leave_the_state():
    boss = POST + "behaviour: {hitstun_time: 0}\nattack: {interruptible: false}\n"
    boss += "states: {a: {do: face, go: {b: time > 0.5}}, b: {do: attack, go: {a: done}}}"
    frames = run(scene(FACE_TO_FACE, e=boss, player=STURDY), taps(10, every=24))
    assert "hitstun" not in states(frames) and len(events(frames, "swung", "e1")) >= 3


def test_after_a_stun_the_state_goes_on_with_its_time_and_its_place_in_the_list():
    boss = POST + "states: {a: {do: [{press: 1 J}, {wait: 2}], go: {b: done and time > 2}}, b: {}}"
    boss += "\nmovement: {jump_height: 0.1}"
    frames = run(scene(FACE_TO_FACE, e=boss), "20 -, " + taps(2, every=40) + ", 60 -")
    assert states(frames) == ["a", "hitstun", "a", "hitstun", "a", "b"]
    assert len(events(frames, "jumped", "e1")) == 1 and entered(frames, "b") == [122]


def test_after_a_stun_a_chance_is_not_drawn_again():
    boss = POST + "states: {a: {go: {b: chance(0.5)}}, b: {}}"
    unlucky = 0
    for seed in range(6):
        frames = run(scene(FACE_TO_FACE, e=boss, seed=seed), taps(5, every=30))
        assert entered(frames, "b")[:1] in ([], [1])
        unlucky += not entered(frames, "b")
    assert unlucky


def test_a_built_in_state_goes_on_too():
    boss = POST.replace("start: a", "start: chase") + "states: {chase: {go: {b: time > 1}}, b: {}}"
    assert "b" in states(run(scene(FACE_TO_FACE, e=boss, player=STURDY), taps(4, every=30)))


def test_a_wind_up_that_a_stun_cut_short_is_begun_again_and_a_finished_one_is_not():
    boss = POST + "states: {a: {do: [attack, wait]}}"
    frames = run(scene(FACE_TO_FACE, e=boss, player=STURDY), taps(3, every=70))
    assert len(events(frames, "windup", "e1")) == 2 and len(events(frames, "swung", "e1")) == 1


def test_the_settings_of_a_state_hold_through_a_stun():
    bat = POST + "states: {a: {set: {movement: {flying: true}}}}"
    enemy = track(run(scene(FACE_TO_FACE, e=bat), "1 A, 30 -"))
    assert {it.mode for it in enemy} == {"flight"} and any(it.stunned for it in enemy)


def test_a_target_that_joins_its_side_is_dropped_at_once():
    turncoat = (
        "{extends: grunt, health: 9, phases: {friend: {when: health < 8, set: {team: player}}}}"
    )
    frames = run(scene(".P..d....G....\n##############", d="companion", g=turncoat), 400)
    ((joined, _),) = events(frames, "changed_team")
    assert {it.target for frame in frames[joined:] for it in frame.actors} == {None}
    assert not events(frames[joined:], "windup")


@pytest.mark.parametrize("wait", range(1, 8))
def test_one_that_is_ordered_on_to_the_players_team_has_no_target(wait):
    world = scene(FACE_TO_FACE, e="states: {tamed: {do: chase, set: {team: player}}}")
    run(world, wait)
    world.step(0, [Enter(actor="e1", state="tamed")])
    frames = run(world, 60)
    assert {it.target for it in track(frames)} == {None} and not events(frames, "windup")
