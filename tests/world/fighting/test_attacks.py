"""Named attacks, projectiles, summons and defences."""

import math

import pytest
from pytest import approx

from platformer.world.commands import Hurt, Remove, Retune
from tests.brain.scenes import STURDY, said, scene, settings, states
from tests.helpers import events, run, track

FAR = "P.........E.........\n####################"
CLOSE = "...PE...............\n####################"
AWARE = "vision: {always_aware: true}\nbehaviour: {alert_time: 0}\n"
DUMMY = "health: 99\nstart: a\nstates: {a: {}}\n"
TAPS = ", ".join(["1 A, 1 -"] * 100)


def test_each_button_starts_its_own_attack_and_each_cools_alone():
    player = """
        attack: {windup: 0, recovery: 0, cooldown: 9, knockback: 0}
        attacks: {a: {}, b: {damage: 3}}
    """
    frames = run(scene(CLOSE, e=DUMMY, player=player), "1 2, 1 -, 1 2, 1 A, 1 3")
    assert [(it.attack, it.damage) for _, it in events(frames, "hit")] == [("b", 3), ("a", 1)]
    assert track(frames, "player")[0].attack_name == "b"


def test_weights_set_the_odds_among_attacks_in_range():
    attack = "attack: {damage: 0, windup: 0, recovery: 0.1, cooldown: 0}\n"
    text = (
        AWARE
        + attack
        + "attacks: {a: {weight: 3}, b: {}, c: {weight: 0}, d: {min_reach: 4, reach: 9}}"
    )
    chosen = [
        it.attack for _, it in events(run(scene(CLOSE, e=text, player=STURDY), 2000), "windup")
    ]
    assert set(chosen) == {"a", "b"} and chosen.count("a") / len(chosen) == approx(0.75, abs=0.08)


def test_a_lunge_carries_it_forwards_but_never_off_an_edge():
    frames = run(scene(FAR, e=DUMMY, player="attack: {lunge: 12}"), "60 A")
    assert track(frames, "player")[-1].x == approx(0.5 + 1.1, abs=0.15)
    frames = run(scene(".P.E.\n.####", e=AWARE + "attack: {lunge: 25}", player=STURDY), 200)
    assert not events(frames, "died") and "off an edge" in " ".join(said(frames))


@pytest.mark.parametrize("rise", [0, 4])
@pytest.mark.parametrize("speed", [3, 11, 40])
def test_a_lob_meets_its_target_at_any_speed(rise, speed):
    grid = "P...........\n" + "#...........\n" * rise + "#" * 12
    rows = grid.splitlines()
    rows[-2] = rows[-2][:-1] + "E"
    text = AWARE + f"attack: {{kind: ranged, reach: 14, gravity: 25, projectile_speed: {speed}}}"
    assert events(run(scene("\n".join(rows), e=text), 300), "hit", "player")


@pytest.mark.parametrize(("spread", "angles"), [(40, [-20, 0, 20]), (360, [-120, 0, 120])])
def test_a_fan_of_shots(spread, angles):
    player = f"attack: {{kind: ranged, aim: ahead, windup: 0, count: 3, spread: {spread}}}"
    shots = run(scene(FAR, e=DUMMY, player=player), "1 A")[0].shots
    assert [math.degrees(math.atan2(it.vy, it.vx)) for it in shots] == approx(angles)


@pytest.mark.parametrize("then", ["retuned", "killed", "removed"])
def test_a_projectile_does_its_own_damage(then):
    world = scene(FAR, e=AWARE + "attack: {kind: ranged, reach: 12, damage: 2}")
    run(world, 25)
    retune = Retune(actors=("e1",), settings=settings(DUMMY))
    world.step(
        0,
        [
            {
                "retuned": retune,
                "killed": Hurt(actor="e1", damage=9),
                "removed": Remove(actor="e1"),
            }[then]
        ],
    )
    assert [it.damage for _, it in events(run(world, 60), "hit", "player")] == [2]


@pytest.mark.parametrize(
    ("block", "facing", "parried"),
    [("front", "E", True), ("front", "e", False), ("back", "e", True), ("all", "e", True)],
)
@pytest.mark.parametrize("kind", ["melee", "ranged"])
def test_a_block_stops_blows_and_shots_from_its_side(block, facing, parried, kind):
    world = scene(
        CLOSE.replace("E", facing),
        e=DUMMY + f"defence: {{block: {block}}}",
        player=f"attack: {{kind: {kind}}}",
    )
    frames = run(world, "40 A")
    assert (bool(events(frames, "parried")), bool(events(frames, "hit"))) == (parried, not parried)


def test_it_cannot_block_during_its_own_attack():
    frames = run(scene(CLOSE, e=AWARE + "defence: {block: all}"), "3 -, 10 A")
    assert events(frames, "hit", "e1")


@pytest.mark.parametrize("kind", ["melee", "ranged", "contact"])
def test_a_bomber_dies_of_its_own_strike(kind):
    frames = run(scene(FAR, e=AWARE + f"attack: {{kind: {kind}, backfire: 3}}"), 200)
    assert len(events(frames, "hit", "player")) == 1 and events(frames, "died")[0][1].by == "e1"


def test_with_poise_a_cornered_enemy_gets_its_blow_in():
    def blows(poise):
        text = AWARE + f"health: 99\ndefence: {{poise: {poise}}}"
        frames = run(scene("PE#\n###", e=text, player=STURDY), TAPS)
        return states(frames).count("hitstun"), len(events(frames, "swung", "e1"))

    assert blows(0)[1] == 0 and blows(2)[0] >= 2 and blows(2)[1] >= 1


def test_an_anchored_body_is_stunned_but_not_moved():
    frames = run(scene(CLOSE, e=DUMMY + "defence: {anchored: true}"), "60 A")
    assert {(it.x, it.y) for it in track(frames)} == {(4.5, 1)} and "hitstun" in states(frames)


@pytest.mark.parametrize("height", [3, 30])
@pytest.mark.parametrize("size", [0.2, 1.5])
def test_a_stomp_hurts_and_bounces_from_any_height(height, size):
    text = (
        f"health: 9\nbody: {{height: {size}}}\nattack: {{kind: contact}}\ndefence: {{stomp: 2}}\n"
    )
    text += "start: a\nstates: {a: {go: {b: stomped}}, b: {}}"
    frames = run(scene(".P.\n" + "...\n" * height + ".e.\n###", e=text), 160)
    assert events(frames, "hit", "e1")[0][1].damage == 2 and "b" in states(frames)
    assert not events(frames, "hit", "player")


def test_without_stomp_a_head_is_no_platform():
    frames = run(scene("P\n.\n.\ne\n#", e=DUMMY + "attack: {kind: contact}"), 40)
    assert events(frames, "hit", "player") and not events(frames, "stomped")


def test_the_summoned_take_their_summoners_side_and_go_when_the_player_respawns():
    text = AWARE + "team: red\nattack: {kind: summon, summons: grunt, reach: 20, count: 2, most: 2}"
    frames = run(scene(FAR, e=text, player="health: 1"), 400)
    back = events(frames, "respawned")[0][0]
    assert [it.team for it in frames[back - 2].actors] == ["player", "red", "red", "red"]
    assert [it.id for it in frames[back - 1].actors] == ["player", "e1"]
