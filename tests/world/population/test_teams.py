"""Hearing, alarms, factions, companions and sleep."""

from collections import Counter

import pytest

from platformer.reasons import describe
from platformer.world.commands import Cheat, Hurt, MakeNoise, Teleport
from platformer.world.level import Platform
from platformer.world.things.blocks import Breakable, Crumbling
from tests.brain.scenes import STURDY, said, scene, states
from tests.helpers import changes, events, run, track
from tests.world.battle import battle

STILL = "idle_time: [99, 99]"
LISTENER = f"{{hearing: {{radius: 7}}, vision: {{calm: {{radius: 0}}}}, behaviour: {{{STILL}}}}}"
FLOOR = "\n" + "#" * 30


def fighter(team, more=""):
    return f"team: {team}\nvision: {{always_aware: true}}\nbehaviour: {{alert_time: 0}}\n{more}"


@pytest.mark.parametrize(
    ("script", "heard"),
    [("10 L", True), ("60 LW", False), ("10 J, 40 -", True), ("20 A", True), ("60 -", False)],
)
def test_running_landing_and_attacking_are_heard_but_walking_is_not(script, heard):
    frames = run(scene("....P....e" + FLOOR, e=LISTENER), script + ", 2 -")
    assert bool(events(frames, "heard", "e1")) == ("investigate" in states(frames)) == heard


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("P........e", "player not heard: 9.0 away, hearing.radius is 7"),
        ("P.#..e", "player not heard: 5.0 away through rock, which halves hearing.radius of 7"),
        ("P#.e", "heard 3.0 away: the player"),
    ],
)
def test_rock_halves_hearing_and_the_reason_says_so(row, reason):
    assert describe(track(run(scene(row + FLOOR, e=LISTENER), "10 A"))[-1].mind.hearing) == reason


def test_it_goes_to_a_noise_looks_about_and_returns():
    world = scene("P.............e" + FLOOR, e=LISTENER)
    world.step(0, [MakeNoise(at=(20, 1), radius=9)])
    assert world.frame().noises[0].heard_by == ("e1",)
    frames = run(world, 500)
    assert states(frames) == ["investigate", "return", "idle"]
    assert 19.7 < max(it.x for it in track(frames)) < 20.3 and abs(track(frames)[-1].x - 14.5) < 0.3


def test_its_own_exit_can_chase_whoever_it_has_only_heard():
    text = LISTENER[:-1] + ", states: {idle: {go: {chase: hears}}}}"
    assert events(run(scene("P....e" + FLOOR, e=text), "3 R, 90 -"), "hit", "player")


def test_a_guard_who_is_struck_from_behind_calls_those_in_earshot():
    text = f"{{extends: guard, hearing: {{radius: 0}}, behaviour: {{{STILL}, shout: 8}}}}"
    deaf = f"{{behaviour: {{{STILL}}}}}"
    frames = run(scene("Pe......f..........f" + FLOOR, e=text, f=deaf), "1 A, 100 -")
    assert states(frames, "f1") == ["idle", "alert", "chase"] and states(frames, "f2") == ["idle"]
    assert track(frames, "f1")[-1].target == "player"


def test_an_alarm_does_not_echo_for_ever():
    text = """
        vision: {memory: 1, calm: {angle: 360}, chase: {radius: 8}}
        movement: {run_speed: 0, walk_speed: 0}
        start: calm
        states:
          calm: {go: {call: knows}}
          call: {do: {shout: 30}, go: {calm: time > 0.2}}
    """
    world = scene("P...e..........e" + FLOOR, e=text)
    assert events(run(world, 60), "shouted", "e2")
    world.step(0, [Teleport(to=(29, 1))])
    assert max(tick for tick, _ in events(run(world, 600), "shouted")) < 60 + 90


@pytest.mark.parametrize("attack", ["{}", "{kind: ranged, reach: 9}", "{kind: contact}"])
def test_two_teams_fight_and_spare_their_own(attack):
    more = f"attack: {attack}"
    world = scene("P#..rr.......BB" + FLOOR, r=fighter("red", more), b=fighter("blue", more))
    world.step(0, [Cheat(unseen=True)])
    frames = run(world, 400)
    hits = [(it.by[0], it.actor[0]) for _, it in events(frames, "hit")]
    assert hits and set(hits) <= {("r", "b"), ("b", "r")}
    assert track(frames, "r2")[0].target == "b1"
    assert describe(track(frames, "r2")[0].mind.sight).startswith("knows where b1 is")


def test_it_does_not_flit_between_two_who_are_equally_near():
    pacer = """
        team: blue
        start: a
        states:
          a: {do: {press: "9 R, 9 -, 9 L, 9 -"}, go: {a: done}}
    """
    world = scene("P#.b.....r.....B" + FLOOR, r=fighter("red", "movement: {run_speed: 0}"), b=pacer)
    world.step(0, [Cheat(unseen=True)])
    assert len(changes(it.target for it in track(run(world, 600), "r1"))) == 1


def test_it_takes_the_nearest_that_it_sees_and_moves_on_when_that_dies():
    dummy = "{team: blue, health: 1, start: a, states: {a: {}}}"
    world = scene("P#b.r...b..b" + FLOOR, r=f"{{team: red, behaviour: {{{STILL}}}}}", b=dummy)
    targets = changes(it.target for it in track(run(world, 300), "r1") if it.target)
    assert targets[:2] == ["b2", "b3"]  # b1 is nearer, but behind it


def test_many_who_are_hidden_do_not_mask_one_in_plain_view():
    grid = """
        r......P
        ########
        ........
        .bbbbbb.
        ########
    """
    watcher = f"{{team: red, vision: {{calm: {{angle: 360}}}}, behaviour: {{{STILL}}}}}"
    frames = run(scene(grid, r=watcher, b="{team: player, start: a, states: {a: {}}}"), 30)
    assert track(frames, "r1")[-1].target == "player"


def test_always_aware_it_knows_the_nearest_from_its_first_tick():
    frames = run(scene("P..........b..rr" + FLOOR, r=fighter("red"), b="team: blue"), 3)
    assert {it.target for id in ("r1", "r2") for it in track(frames, id)} == {"b1"}


def test_two_who_strike_together_trade_blows():
    frames = run(scene("P#.......r...B" + FLOOR, r=fighter("red"), b=fighter("blue")), 60)
    assert len({tick for tick, _ in events(frames, "hit")}) == 1 and len(events(frames, "hit")) == 2


def test_a_phase_can_change_its_side():
    turncoat = fighter("enemies", "phases: {won_over: {when: health < 3, set: {team: player}}}")
    frames = run(
        scene("Pe.......F" + FLOOR, e=turncoat, f="start: a\nstates: {a: {}}"), "1 A, 200 -"
    )
    assert (track(frames)[-1].team, track(frames)[-1].target) == ("player", "f1")
    assert events(frames, "hit", "f1") and not events(frames, "hit", "player")


def test_max_attackers_counts_those_at_its_own_target():
    red = (
        fighter("red").replace("alert_time: 0", "alert_time: 0, max_attackers: 1")
        + "attack: {damage: 0, knockback: 0}"
    )
    dummy = "{team: blue, start: a, states: {a: {}}}"
    world = scene("P#.r.b.R..........r.b.R" + FLOOR, r=red, b=dummy)
    world.step(0, [Cheat(unseen=True)])
    busy = [
        Counter(it.target for it in frame.actors if it.attack_phase) for frame in run(world, 300)
    ]
    assert {"b1": 1, "b2": 1} in busy and max(max(it.values(), default=0) for it in busy) == 1


def test_a_companion_keeps_up_over_gaps_and_a_platform():
    grid = "." * 44 + "\n" + "fP" + "." * 42 + "\n#####...####" + "." * 16 + "######....######"
    ferry = {"size": (3, 0.5), "path": [(14, 0.75), (26, 0.75)], "speed": 4}
    world = scene(grid, f="companion", level_has={"platforms": (Platform(**ferry),)})
    world.step(0, [Teleport(to=(42, 1))])
    frames = run(world, 900)
    assert abs(track(frames, "f1")[-1].x - 42) < 3 and not events(frames, "died")
    assert said(frames, "f1")[-1].startswith("stays by player")


def test_a_companion_fights_and_neither_hurts_nor_is_hurt_by_the_player():
    frames = run(
        scene("Pf....E" + FLOOR, f="companion", e="skitter", player=STURDY),
        "1 A, 9 -, " * 30 + "1 -",
    )
    assert not [it for _, it in events(frames, "hit") if {it.actor, it.by} == {"player", "f1"}]
    assert events(frames, "windup", "f1") and states(frames, "f1")[-1] == "heel"


@pytest.mark.parametrize("is_dead", [False, True])
def test_a_companion_comes_back_with_the_player(is_dead):
    world = scene("f.P.....C......\n############...", f="companion")
    world.step(0, [Hurt(actor="f1", damage=99 * is_dead)])
    frames = run(world, "200 -, 110 R, 100 -")
    player, dog = frames[events(frames, "respawned")[0][0] - 2].actors
    assert (player.x, dog.x, dog.health) == (8.5, 8.5, 6)


def test_a_checkpoint_over_a_pit_restarts_on_ground():
    frames = run(scene(".P.C....\n###.####"), "14 R, 300 -")
    assert len(events(frames, "died")) == 1 and frames[-1].actors[0].grounded


def test_among_three_teams_and_a_companion_nobody_is_stuck_or_flits():
    assert len(battle(1.5)) == 7


SLEEPY = "{extends: turner, behaviour: {sleep_beyond: 10}}"


def test_it_sleeps_until_an_opponent_comes_near():
    world = scene("P...................e" + FLOOR, e=SLEEPY)
    far = track(run(world, 120))
    assert {it.x for it in far} == {20.5} and far[-1].asleep
    near = track(run(world, "90 R"))
    assert not near[-1].asleep and near[-1].x != 20.5


@pytest.mark.parametrize("kind", ["roam", "direct", "grid"])
def test_a_flier_sleeps_in_the_air_and_flies_on_when_it_wakes(kind):
    flier = f"{{extends: drifter, behaviour: {{sleep_beyond: 10}}, navigation: {{kind: {kind}}}}}"
    world = scene("....................e\n.\nP" + FLOOR, e=flier)
    far = track(run(world, 120))
    assert far[-1].asleep and (far[-1].x, far[-1].y) == (far[30].x, far[30].y)
    near = track(run(world, "100 R, 200 -"))
    assert not near[100].asleep and (near[-1].x, near[-1].y) != (far[-1].x, far[-1].y)


def test_nobody_sleeps_on_a_floor_that_will_crumble():
    plank = Crumbling(box=(20, 2, 21, 3))
    frames = run(
        scene("....................e\n.\nP" + FLOOR, e=SLEEPY, level_has={"things": (plank,)}), 90
    )
    assert events(frames, "broke") and track(frames)[-1].y == 1


def test_a_sleeper_can_be_shot_and_wakes():
    text = "{health: 3, behaviour: {sleep_beyond: 10}}"
    frames = run(
        scene("P...................e" + FLOOR, e=text, player="attack: {kind: ranged}"), "150 A"
    )
    assert states(frames)[:3] == ["idle", "hitstun", "chase"]


def test_a_sleeper_falls_at_once_when_its_floor_goes():
    crate = Breakable(box=(20, 1, 21, 3), health=1)
    grid = "....................e\n.\nP" + FLOOR
    player = "attack: {kind: ranged, aim: ahead}"
    frames = run(scene(grid, e=SLEEPY, player=player, level_has={"things": (crate,)}), "200 A")
    broke = events(frames, "broke")[0][0]
    assert track(frames)[broke - 2].asleep and track(frames)[broke].y < 3
