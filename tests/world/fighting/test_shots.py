"""Beams, blasts and the ways that a shot can fly, and how minds aim and dodge them."""

import math

import pytest
from pytest import approx

from platformer.world.fighting.projectiles import MOST_SHOTS
from platformer.world.things.blocks import Breakable
from tests.brain.scenes import STURDY, scene, states
from tests.helpers import events, run, track

AWARE = "vision: {always_aware: true}\nbehaviour: {alert_time: 0}\n"
DUMMY = "health: 99\nstart: a\nstates: {a: {}}\n"
ONCE = "start: a\nstates: {a: {do: attack}}\n"
OPEN = "....................\n" * 5 + "..P........E........\n####################"
ROW = "P..e..e..e...#.e\n################"


def hurt(frames):
    return [it.actor for _, it in events(frames, "hit")]


def armed(keys):
    return f"attack: {{windup: 0, knockback: 0, {keys}}}"


@pytest.mark.parametrize(
    ("keys", "victims"),
    [
        ("kind: ranged", ["e1"]),
        ("kind: ranged, pierce: 1", ["e1", "e2"]),
        ("kind: ranged, pierce: 9", ["e1", "e2", "e3"]),
        ("kind: ranged, pierce: 9, range: 6", ["e1", "e2"]),
        ("kind: ranged, pierce: 9, range: 7, returns: true", ["e1", "e2", "e2", "e1"]),
        ("kind: ranged, aim: ahead, angle: 20", []),
        ("kind: ranged, aim: ahead, angle: 20, projectile_size: 1", ["e1"]),
        ("kind: beam, reach: 6", ["e1", "e2"]),
        ("kind: beam, reach: 50", ["e1", "e2", "e3"]),
        ("kind: blast, reach: 5.7", ["e1", "e2"]),
        ("kind: blast, reach: 50", ["e1", "e2", "e3"]),
        ("kind: none, reach: 50", []),
    ],
)
def test_whom_an_attack_reaches_in_a_row(keys, victims):
    frames = run(scene("." * 13 + "#\n" + ROW, e=DUMMY, player=armed(keys)), "1 A, 120 -")
    assert hurt(frames) == victims


def test_with_no_range_a_shot_flies_until_it_meets_something_or_leaves():
    far = "P" + "." * 70 + "e\n" + "#" * 72
    gun = armed("kind: ranged, aim: ahead, projectile_speed: 60, count: 4, spread: 270, angle: 45")
    frames = run(scene(far, e=DUMMY, player=gun), "1 A, 80 -")
    assert hurt(frames) == ["e1"] and not frames[-1].shots


@pytest.mark.parametrize("kind", ["melee", "ranged", "beam", "blast", "contact"])
@pytest.mark.parametrize(("hurts", "victims"), [("opponents", set()), ("everyone", {"a1"})])
def test_hurts_everyone_includes_its_own_team_but_not_itself(kind, hurts, victims):
    text = ONCE + f"body: {{width: 1.5}}\nattack: {{kind: {kind}, aim: ahead, hurts: {hurts}}}"
    assert set(hurt(run(scene("P....ea.#\n#########", e=text, a=DUMMY), 40))) == victims


def test_a_boomerang_comes_back_to_an_owner_who_has_moved():
    player = armed("kind: ranged, aim: ahead, range: 4, returns: true")
    frames = run(scene(OPEN, e=DUMMY, player=player), "1 A, 25 -, 30 J")
    shots = [frame.shots[0] for frame in frames if frame.shots]
    assert max(it.x for it in shots) == approx(6.5) and shots[-1].y > 3 and not frames[-1].shots


@pytest.mark.parametrize("bounces", [0, 1, 3])
def test_a_shot_bounces_so_many_times(bounces):
    player = armed(f"kind: ranged, aim: ahead, bounces: {bounces}")
    frames = run(scene("#.P.#e\n######", e=DUMMY, player=player), "1 A, 90 -")
    assert [it.x for _, it in events(frames, "blocked")] == approx([4, 1, 4, 1][: bounces + 1])


def test_a_slope_turns_a_shot_by_its_angle():
    player = armed("kind: ranged, aim: ahead, bounces: 1")
    shot = run(scene("P../#e\n######", e=DUMMY, player=player), "1 A, 25 -")[-1].shots[0]
    assert (shot.vx, shot.vy) == approx((0, 11), abs=1e-9)


def test_a_homing_shot_turns_no_faster_than_it_may_and_finds_a_target_who_has_moved():
    text = AWARE + ONCE + "attack: {kind: ranged, aim: ahead, angle: 40, homing: 120, windup: 0}"
    frames = run(scene(OPEN, e=text), "10 R, 120 -")
    first, later = (math.degrees(math.atan2(f.shots[0].vy, f.shots[0].vx)) for f in frames[1:12:10])
    assert later - first == approx(20) and hurt(frames) == ["player"]


@pytest.mark.parametrize("kind", ["beam", "ranged, projectile_speed: 999"])
@pytest.mark.parametrize(
    ("lock", "reaction", "is_hit"), [(0, 0, True), (0.4, 0, False), (0, 0.4, False)]
)
def test_a_jump_escapes_an_aim_that_is_locked_or_late(kind, lock, reaction, is_hit):
    text = f"vision: {{always_aware: true}}\nbehaviour: {{reaction_time: {reaction}}}\n" + ONCE
    text += f"attack: {{kind: {kind}, reach: 15, windup: 1, lock: {lock}}}"
    assert bool(hurt(run(scene(OPEN, e=text), "40 -, 30 J"))) == is_hit


def test_a_beam_shows_its_line_through_the_wind_up_and_strikes_along_it():
    text = AWARE + ONCE + "attack: {kind: beam, reach: 30, windup: 1, lock: 0.5}"
    frames = run(scene(OPEN, e=text), "15 -, 50 J")
    lines = [it.beams for it in track(frames) if it.attack_phase == "windup"]
    assert lines[0] == ((0, 1.75),) and lines[29] != lines[30] and len(set(lines[30:])) == 1
    assert (events(frames, "beamed")[0][1].to,) == lines[-1]


@pytest.mark.parametrize("kind", ["melee", "ranged", "beam", "blast"])
@pytest.mark.parametrize("defence", ["invulnerable", "ignored"])
def test_the_invulnerable_and_the_ignored_take_no_harm(kind, defence):
    text, player = DUMMY + f"defence: {{{defence}: true}}", armed(f"kind: {kind}, reach: 3")
    frames = run(scene("Pea.\n####", e=text, a=DUMMY, player=player), "1 A, 30 -")
    is_absorbed = (kind, defence) == ("ranged", "invulnerable")
    assert hurt(frames) == ([] if is_absorbed else ["a1"])
    assert bool(events(frames, "deflected")) == (defence == "invulnerable")


def test_a_touch_with_no_damage_and_no_knockback_does_not_stun():
    text = DUMMY + "attack: {kind: contact, damage: 0, knockback: 0}"
    frames = run(scene("Pe...\n#####", e=text), "20 R")
    assert hurt(frames) and not any(it.stunned or it.invulnerable for it in track(frames, "player"))


def test_a_touch_cools_for_each_victim_apart():
    roller = "start: a\nstates: {a: {do: {press: R}}}\nattack: {kind: contact, hurts: everyone}"
    frames = run(scene("Pe.a.a.a......\n##############", e=roller, a=DUMMY), 50)
    assert hurt(frames) == ["a1", "a2", "a3"]


def test_a_lob_is_marked_on_a_floor_or_not_at_all():
    text = AWARE + ONCE
    text += "attack: {kind: ranged, gravity: 20, count: 6, spread: 70, projectile_speed: 5}"
    marks = [it.lands for it in run(scene(OPEN, e=text), 20)[-1].shots]
    assert None in marks and {it[1] for it in marks if it} == {1}


def test_too_many_shots_are_not_dropped_in_silence():
    gun = armed(
        "kind: ranged, aim: ahead, count: 64, cooldown: 0, recovery: 0, projectile_speed: 1"
    )
    world = scene(OPEN, e=DUMMY, player=gun)
    frames = run(world, ", ".join(["1 A, 1 -"] * 32))
    assert len(frames[-1].shots) == MOST_SHOTS and "2,000 shots" in world.warnings[0]


def test_threatened_holds_late_by_the_reaction_time_and_says_so():
    text = "health: 9\nbehaviour: {reaction_time: 0.5}\ndefence: {block: front}\n"
    text += "start: guard\nstates: {guard: {go: {parry: threatened}}, parry: {}}"
    steps = track(run(scene(".PE.\n####", e=text), "60 -, 1 A, 40 -"))
    assert "behaviour.reaction_time is 0.5" in steps[62].mind.exits[0].why
    assert [it.state for it in steps].index("parry") == 61 + 30


@pytest.mark.parametrize(
    "keys",
    [
        "kind: beam, reach: 5",
        "kind: beam, reach: 5, aim: ahead",
        "kind: blast, reach: 2",
        "kind: ranged, reach: 20, range: 3",
        "kind: ranged, reach: 20, aim: ahead, angle: 60, gravity: 30",
        "kind: ranged, reach: 20, aim: ahead, angle: 90, homing: 200",
    ],
)
def test_chase_closes_in_until_its_attack_will_land(keys):
    frames = run(scene(OPEN, e=AWARE + f"attack: {{{keys}, cooldown: 9}}", player=STURDY), 200)
    assert hurt(frames) == ["player"]


@pytest.mark.parametrize(
    "keys",
    [
        "kind: beam, reach: 20, windup: 1, lock: 0.3",
        "kind: blast, reach: 7, windup: 1",
        "kind: ranged, projectile_speed: 200, windup: 1, lock: 0.4",
        "kind: ranged, gravity: 30",
        "kind: ranged, aim: ahead, angle: 40, homing: 150, range: 12",
        "kind: ranged, aim: ahead, angle: 180, bounces: 1",
        "kind: ranged, range: 8, returns: true, pierce: 1",
    ],
)
def test_a_dodger_gets_clear_of_what_hits_one_who_stands(keys):
    yard = "#..................#\n" * 7 + "#P........d....E...#\n" + "#" * 20
    shooter = AWARE + "team: red\nstart: a\nstates: {a: {do: [{wait: 0.1}, attack]}}\n"
    shooter += f"attack: {{{keys}}}"
    dodger = "start: a\nstates: {a: {go: {b: in_danger}}, b: {do: dodge, go: {a: done}}}"
    player = "defence: {ignored: true}"
    assert "d1" in hurt(run(scene(yard, e=shooter, d=DUMMY, player=player), 180))
    frames = run(scene(yard, e=shooter, d=dodger, player=player), 180)
    assert "b" in states(frames, "d1") and not hurt(frames)


@pytest.mark.parametrize("kind", ["ranged", "beam"])
@pytest.mark.parametrize(("height", "victim"), [(0, "w1"), (1, "player")])
def test_muzzle_height_sends_a_shot_under_or_over(kind, height, victim):
    hall = """
        .P......
        .=.w...E
        ########
    """
    shooter = "team: red\nstart: a\nstates: {a: {do: attack}}\nbody: {height: 2}\n"
    shooter += f"attack: {{kind: {kind}, aim: ahead, reach: 9, muzzle_height: {height}}}"
    assert set(hurt(run(scene(hall, e=shooter, w=DUMMY), 70))) == {victim}


@pytest.mark.parametrize(
    "strike",
    [
        "{fire: rock, at: {from: target, offset: [0, 9]}}",  # above the roof
        "{fire: boom, at: target}",  # exactly on the floor
        "{fire: grenade}",  # which bursts where it meets the floor
        "{fire: bolt}",  # or the wall behind the player
    ],
)
def test_an_attack_that_is_fired_from_a_place_starts_in_the_open(strike):
    cave = """
        ##########
        #........#
        #........#
        #P......E#
        ##########
    """
    mage = AWARE + f"start: a\nstates: {{a: {{do: [{{wait: 0.1}}, {strike}]}}}}\n"
    mage += """attacks:
      rock: {kind: ranged, aim: ahead, angle: -90}
      boom: {kind: blast, reach: 7}
      grenade: {kind: ranged, aim: ahead, gravity: 40, on: {spent: {fire: boom}}}
      bolt: {kind: ranged, aim: ahead, angle: 12, on: {spent: {fire: boom}}}
    """
    assert list(hurt(run(scene(cave, e=mage), 60))) == ["player"]


def test_nobody_targets_a_neutral_but_a_stray_shot_hits_it():
    archer = AWARE + "team: red\nattack: {kind: ranged, reach: 9}"
    neutral = DUMMY + "\ndefence: {neutral: true}"
    frames = run(scene("P..n...E\n########", e=archer, n=neutral), 60)
    assert "n1" not in {it.target for it in track(frames)} and list(hurt(frames)) == ["n1"]


def test_a_rule_that_fires_at_each_strike_does_not_set_itself_off():
    gunner = "start: a\nstates: {a: {do: attack}}\non: {strike: {fire: extra}}\n"
    gunner += "attacks: {main: {}, extra: {kind: ranged}}"
    assert len(events(run(scene("P...e\n#####", e=gunner), 30), "fired")) == 1


def test_shots_that_fire_more_of_themselves_are_bounded():
    gunner = "start: a\nstates: {a: {do: attack}}\n"
    gunner += "attack: {kind: ranged, windup: 0, count: 8, on: {strike: {fire: attack, count: 8}}}"
    world = scene("P...e..........\n###############", e=gunner)
    frames = run(world, 4)
    assert len(frames[-1].shots) - len(frames[-2].shots) == 256
    assert "fired more than 256" in world.warnings[0]


@pytest.mark.parametrize("keys", ["kind: ranged, gravity: 30", "kind: beam, lock: 0.5"])
@pytest.mark.parametrize("reaction", [0, 0.3])
@pytest.mark.parametrize("lead", [0, 1])
def test_a_led_aim_meets_one_who_keeps_going(keys, reaction, lead):
    tower = "E...................\n#...................\n" + "....................\n" * 4
    tower += "P...................\n####################"
    text = f"vision: {{always_aware: true}}\nbehaviour: {{reaction_time: {reaction}}}\n"
    text += "start: a\nstates: {a: {do: [{wait: 1}, attack]}}\n"
    text += f"attack: {{{keys}, reach: 30, windup: 1, lead: {lead}}}"
    world = scene(tower, e=text, player="movement: {run_speed: 4}")
    assert bool(hurt(run(world, "240 R"))) == bool(lead)


def test_a_shot_through_walls_is_fired_at_one_in_cover_and_ends_outside_the_level():
    text = AWARE + "attack: {kind: ranged, reach: 9, through_walls: true, pierce: 1, cooldown: 9}"
    frames = run(scene("...#...\nP..#..E\n#######", e=text), 150)
    assert hurt(frames) == ["player"] and not frames[-1].shots


def test_a_rule_can_turn_each_shot_further_to_make_a_spiral():
    gunner = DUMMY + "attack: {kind: ranged, aim: ahead, projectile_speed: 1}\n"
    gunner += "on: {every 0.25: {fire: attack, angle: age * 360}}"
    shots = run(scene(OPEN, e=gunner), 50)[-1].shots
    assert [(round(it.vx), round(it.vy)) for it in shots] == [(0, 1), (1, 0), (0, -1)]


def test_a_volley_does_not_fly_through_the_hole_that_it_makes():
    player = armed("kind: ranged, aim: ahead, count: 3")
    crate = {"things": (Breakable(box=(3, 1, 4, 2)),)}
    frames = run(scene("P.....e\n#######", e=DUMMY, player=player, level_has=crate), "1 A, 60 -")
    assert len(events(frames, "broke")) == 1 and len(events(frames, "blocked")) == 3
    assert hurt(frames) == []
