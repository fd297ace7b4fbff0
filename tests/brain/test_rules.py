"""Events run rules, and the world carries out their effects at the end of the tick."""

import json
import re

import pytest
import yaml

from platformer import BadInput, snapshots
from platformer.world.commands import Remove, Retune
from platformer.world.watching.trace import trace_line
from tests.brain.scenes import game, states
from tests.helpers import events, run, track

YARD = """
    #............#
    #............#
    #............#
    #..PE........#
    ##############
"""
APART = YARD.replace("PE.....", "P.....E")
POST = "health: 9\nvision: {always_aware: true}\ndefence: {anchored: true}\nstart: s\n"
STILL = POST + "states: {s: {}}\n"
HERO = "extends: player\nhealth: 50\n"


@pytest.fixture
def play(tmp_path):
    return lambda grid, script, **files: run(game(tmp_path, grid, **files), script)


def last(frames, actor="e-1"):
    return track(frames, actor)[-1]


def variables(frames, actor="e-1"):
    return dict(last(frames, actor).vars)


def told(frames, kind="effect"):
    return [event.cause for _, event in events(frames, kind)]


def spawned(frames):
    return [(event.actor, round(event.x, 2), event.y) for _, event in events(frames, "spawned")]


# Events


def test_a_count_of_hits_opens_an_exit_and_each_step_is_reported(play):
    boss = """
        vars: {hits: 0}
        on: {hit: {let: {hits: hits + 1}}}
        always: {stagger: hits >= 2}
        states: {s: {}, stagger: {on: {enter: {let: {hits: 0}}}}}
    """.replace("        ", "")
    frames = play(YARD, "1 A, 39 -, 1 A, 60 -", e=POST + boss)
    assert states(frames, "e-1")[-1] == "stagger"
    assert told(frames) == [
        "on hit: hits 0 to 1",
        "on hit: hits 1 to 2",
        "on enter in stagger: hits 2 to 0",
    ]


@pytest.mark.parametrize(
    ("event", "script", "more"),
    [
        ("hit", "1 A, 20 -", ""),
        ("died", "1 A, 20 -", "health: 1"),
        ("parried", "1 A, 20 -", "defence: {block: front}"),
        ("deflected", "1 A, 20 -", "defence: {invulnerable: true}"),
        ("touched", "12 R, 30 -", ""),
        ("stomped", "14 J, 10 RJ, 30 -", "defence: {stomp: 1}"),
        ("struck", "60 -", "states: {s: {do: [attack, wait]}}"),
    ],
)
def test_an_event_comes_once_and_knows_the_other(play, event, script, more):
    rule = f"extends: post\nvars: {{n: 0}}\non: {{{event}: {{let: {{n: n + other.health}}}}}}\n"
    frames = play(YARD, script, e=rule + more, post=STILL, player=HERO)
    assert variables(frames) == {"n": 49 if event == "struck" else 50}


def test_events_of_its_own_body(play):
    hopper = "vars: {up: 0, down: 0, walls: 0}\nstates: {s: {do: {press: '1 J, 60 -, 99 B'}}}\n"
    rules = "on: {jumped: {let: {up: up + 1}}, landed: {let: {down: down + 1}},"
    rules += " bumped: {let: {walls: walls + 1}}}"
    assert variables(play(APART, 170, e=POST + hopper + rules)) == {"up": 1, "down": 1, "walls": 1}


def test_a_flier_lands_and_meets_a_ceiling(play):
    crusher = """
        movement: {flying: true}
        states:
          s: {do: {press: U}, go: {drop: ceiling}}
          drop: {do: {press: D}, on: {landed: {go: rest}}}
          rest: {}
    """.replace("        ", "")
    frames = play("##############" + APART.replace("    ", ""), 150, e=POST + crusher)
    assert states(frames, "e-1") == ["s", "drop", "rest"] and last(frames).y == pytest.approx(1)


def test_a_stun_is_neither_entering_nor_leaving(play):
    counting = "vars: {n: 0}\nstates: {s: {on: {enter: {let: {n: n + 1}}, leave: {let: {n: 99}}}}}"
    frames = play(YARD, "1 A, 60 -", e=POST + counting)
    assert states(frames, "e-1") == ["s", "hitstun", "s"] and variables(frames) == {"n": 1}


def test_a_phase_has_rules_only_while_it_holds(play):
    phase = "{when: 1 < age < 2, on: {every 0.25: {let: {n: n + 1}}, leave: {let: {n: n * 10}}}}"
    frames = play(APART, 200, e=STILL + f"vars: {{n: 0}}\nphases: {{busy: {phase}}}")
    assert variables(frames) == {"n": 30}


def test_an_event_that_an_effect_causes_waits_for_the_next_tick(play):
    frames = play(APART, 20, e=STILL + "on: {spawned: {damage: 1}, hit: {damage: 1}}")
    assert [tick for tick, _ in events(frames, "hit")] == list(range(1, 10))


def test_where_a_shot_ends_is_the_default_place(play):
    thrower = """
        attacks:
          egg: {kind: ranged, aim: ahead, range: 2, on: {spent: [{spawn: chick}, {fire: pop}]}}
          pop: {kind: blast, reach: 4}
        states: {s: {do: [{attack: egg}, wait]}}
    """.replace("        ", "")
    frames = play(APART, 60, e=POST + thrower, chick=STILL, player=HERO)
    ((_, blast),), ((_, x, _),) = events(frames, "blasted"), spawned(frames)
    assert (
        x == pytest.approx(blast.x, abs=0.01) and 7 < x < 8 and last(frames, "player").health == 49
    )


def test_the_player_has_variables_rules_and_phases(play):
    hero = """
        extends: player
        vars: {jumps: 0}
        on: {jumped: {let: {jumps: jumps + 1, level.noise: level.noise + 2}}}
        phases: {tired: {when: jumps >= 1, set: {movement: {run_speed: 1}}}}
    """
    frames = play(APART, "1 J, 60 -, 30 R", player=hero, e=STILL, level="vars: {noise: 0}")
    player = last(frames, "player")
    assert (player.phases, player.vx, frames[-1].vars) == (("tired",), 1, (("level.noise", 2),))


# Effects


def test_a_rule_whose_condition_fails_says_what_was_wanting(play):
    frames = play(APART, 2, e=STILL + "on: {spawned: [{heal: 1, if: health < 3}, {heal: 1}]}")
    assert told(frames, "withheld") == [
        "on spawned: no heal: health < 3, it is 9",
        "on spawned: no heal: it is at full health",
    ]


def test_chance_draws_afresh_in_an_effect(play):
    rule = "vars: {n: 0}\non: {every 0.01: {let: {n: n + 1}, if: chance(0.5)}}"
    assert 35 < variables(play(APART, 100, e=STILL + rule))["n"] < 65


def test_the_middle_of_a_chained_comparison_is_drawn_once(play):
    rule = "vars: {n: 0}\non: {every 0.01: {let: {n: n + 1}, if: '0.5 < random(0, 1) < 0.5'}}"
    frames = play(APART, 40, e=STILL + rule)
    assert variables(frames)["n"] == 0 and len(told(frames, "withheld")) > 30


def test_the_spawned_take_their_makers_team_and_target(play):
    maker = STILL + "team: red\non: {every 0.1: {spawn: imp, count: 2, most: 3, group: brood}}"
    watcher = STILL + "vars: {n: 0}\non: {every 0.1: {let: {n: alive(brood) + 10 * alive(imp)}}}"
    blind = "vision: {calm: {radius: 0}, chase: {radius: 0}}"
    grid = APART.replace("E...", "E..w")
    frames = play(grid, 30, e=maker, w=watcher + "\nteam: red", imp=blind)
    imps = [it for it in frames[-1].actors if it.summoned]
    assert [(it.id, it.team, it.target) for it in imps] == [
        (f"imp#{n}", "red", "player") for n in (1, 2, 3)
    ]
    assert variables(frames, "w-1") == {"n": 33}


@pytest.mark.parametrize(
    "how",
    [
        "attack: {kind: summon, summons: brute, count: 2}\nstates: {s: {do: attack}}",
        "states: {s: {do: {spawn: brute, count: 2}}}",
        "states: {s: {do: {spawn: grunt, at: {offset: [3, 0]}}}}",
    ],
)
def test_nobody_is_spawned_beyond_a_wall(play, how):
    cell = """
        ##########
        .....#.#..
        .....#.#..
        .P...#E#..
        ##########
    """
    frames = play(cell, 60, e=POST + how)
    assert all(6 < it.x < 7 for frame in frames for it in frame.actors[1:])


@pytest.mark.parametrize(
    ("place", "x"),
    [("[11, 1]", 11), ("pen", 6), ("{from: target, offset: [-2, 0]}", 1.5), ("[13.2, 1]", 12.6)],
)
def test_a_teleport_goes_to_the_nearest_free_spot(play, place, x):
    blinker = POST + f"states: {{s: {{do: [{{wait: 0.1}}, {{teleport: {place}}}]}}}}"
    frames = play(APART, 20, e=blinker + "\nbody: {width: 0.8}", level="marks: {pen: [6, 1]}")
    assert (last(frames).x, last(frames).y) == pytest.approx((x, 1))
    assert [event.start for _, event in events(frames, "teleported")] == [(9.5, 1)]


def test_a_teleport_to_beyond_the_edge_stays_in_the_level(play):
    frames = play(APART, 1, e=STILL + "on: {spawned: {teleport: [-2, -1.1145109198734409]}}")
    assert 0 < last(frames).x < 2 and last(frames).y < 2


def test_a_rule_can_read_a_maker_who_has_just_been_removed(play):
    egg = STILL + "vars: {n: 7}\non: {spawned: [{spawn: chick}, remove]}"
    chick = STILL + "vars: {n: 0}\non: {spawned: {let: {n: other.n + owner.n}}}"
    assert variables(play(APART, 2, e=egg, chick=chick), "chick#1") == {"n": 14}


def test_a_push_is_forwards_for_whoever_fires_it(play):
    frames = play(APART, 2, e=STILL + "on: {spawned: {push: [5, 9], to: player}}")
    assert (frames[0].actors[0].vx, frames[0].actors[0].vy) == (-5, 9)


@pytest.mark.parametrize(
    ("whom", "hurt"),
    [
        ("{allies: 3}", ["a-1"]),
        ("{opponents: 9}", ["player"]),
        ("{everyone: 9}", ["player", "a-1", "a-2"]),
        ("a", ["a-1", "a-2"]),
        ("a-2", ["a-2"]),
    ],
)
def test_whom(play, whom, hurt):
    frames = play(
        "P..e.a...a\n##########",
        2,
        e=STILL + f"on: {{spawned: {{damage: 1, to: {whom}}}}}",
        a=STILL,
    )
    assert [event.actor for _, event in events(frames, "hit")] == hurt


def test_settings_are_applied_for_a_time(play):
    frost = STILL + "on: {spawned: {apply: {movement: {run_speed: 1 + 1}}, for: 0.5, to: player}}"
    speeds = [it.vx for it in track(play(APART, "50 R", e=frost), "player")]
    assert max(speeds[:31]) == 2 and speeds[31] > 2


def test_cancel_drops_a_wind_up_and_remove_is_no_death(play):
    quitter = POST + "states: {s: {do: attack}}\non: {every 0.1: cancel, every 1: remove}"
    frames = play(YARD, 70, e=quitter)
    assert events(frames, "windup") and not events(frames, "swung") + events(frames, "died")
    assert len(events(frames, "removed")) == len(frames[-1].actors) == 1


def test_a_choice_goes_by_weight_and_need_not_repeat(play):
    def picks(option):
        back = "{go: {s: true}}"
        chooser = f"states: {{s: {{do: {{choose: {{a: 9, b: 1}}{option}}}}}, a: {back}, b: {back}}}"
        entered = events(play(APART, 300, e=POST + chooser), "entered")
        return "".join(event.state for _, event in entered if event.state != "s")

    free, varied = picks(""), picks(", no_repeat: true")
    assert free.count("a") > 4 * free.count("b") > 0
    assert len(varied) > 50 and "aa" not in varied and "bb" not in varied


def test_a_noise_is_heard_by_others(play):
    listener = "hearing: {radius: 9}\nvision: {calm: {radius: 0}}"
    frames = play("P..e...a\n########", 5, e=STILL + "on: {spawned: {noise: 5}}", a=listener)
    assert states(frames, "a-1")[-1] == "investigate"


# Expressions


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 8 / (2 + 2)", 5),
        ("min(x, 3, 4) + max(-y, -7) + abs(-2)", 4),
        ("player.x - e-1.x", -6),
        ("target.health + 2 * watched", 52),
        ("(e-1.state == s) + (player.vx == 0) + won", 2),
        ("(owner.x == 0) + (owner.x != 0) + (owner.x < 1)", 0),
        ("random(2, 2) + facing", 1),
    ],
)
def test_expressions(play, text, value):
    frames = play(
        APART, 9, e=STILL + f"vars: {{n: 9}}\non:\n every 0.1:\n  let:\n   n: {text}", player=HERO
    )
    assert variables(frames) == {"n": value}


def test_its_own_names_win_over_new_built_in_ones(play):
    own = "numbers: {x: 2, min: 3}\nvars: {state: 4, won: 0}\n"
    own += "on: {spawned: {let: {won: x * min * state}}}"
    assert variables(play(APART, 1, e=STILL + own))["won"] == 24


# Limits


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ("{spawned: {let: {n: 1 / (n - 2)}}}", "divided by zero"),
        ("{every 0.01: {let: {n: n * n}}}", "went past its limit"),
        ("{spawned: {spawn: e, count: 8}}", "500 spawned characters"),
    ],
)
def test_runaway_rules_are_bounded_and_the_designer_is_told(tmp_path, rules, warning):
    world = game(tmp_path, APART, e=STILL + f"vars: {{n: 2}}\non: {rules}")
    for _ in range(8):
        world.step()
    assert any(warning in it for it in world.warnings) and len(world.actors) <= 502
    assert json.loads(trace_line(world.frame(), world.level))["actors"][1]["vars"]["n"] <= 1e9


def test_a_relay_of_summoners_keeps_none_of_the_dead(tmp_path):
    relay = "health: 1\nbehaviour: {corpse_time: 0}\non: {spawned: [{spawn: e}, {damage: 1}]}"
    world = game(tmp_path, APART, e=relay)
    run(world, 50)
    held = set(re.findall("e#[0-9]+", json.dumps(snapshots.encode(world))))
    assert world.roster.ever_summoned == 50 and len(held) <= 4


# With the rest of the engine


def test_removing_one_removes_all_that_came_from_it(tmp_path):
    chain = {
        "e": STILL + "on: {spawned: {spawn: queen}}",
        "queen": STILL + "on: {spawned: {spawn: egg}}",
        "egg": STILL + "on: {spawned: [{spawn: grunt}, remove]}",
    }
    world = game(tmp_path, APART, **chain)
    run(world, 5)
    assert [it.id for it in world.enemies] == ["e-1", "queen#1", "grunt#3"]
    world.step(0, [Remove(actor="queen#1")])
    assert [it.id for it in world.enemies] == ["e-1"]


def test_a_reload_keeps_variables(tmp_path):
    text = STILL + "vars: {n: 0}\non: {every 0.1: {let: {n: n + 1}}}"
    world = game(tmp_path, APART, e=text)
    run(world, 20)
    edited = game(tmp_path, APART, e=text.replace("+ 1", "+ 10").replace("n: 0", "n: 0, m: 7"))
    world.step(0, [Retune(actors=("e-1",), settings=edited.level.enemies[0].settings)])
    assert variables(run(world, 4)) == {"n": 13, "m": 7}


def test_the_variables_and_settings_of_its_target_can_be_read(play):
    hero = HERO + "vars: {fear: 4}\nmovement: {run_speed: 7}"
    rule = "vars: {n: 0}\non: {every 0.1: {let: {n: target.fear * target.movement.run_speed}}}"
    assert variables(play(APART, "10 -", e=STILL + rule, player=hero)) == {"n": 28}


@pytest.mark.parametrize(
    ("rule", "cure"),
    [
        ("{heal: target.helth}", "Did you mean 'health'"),
        ("{remove: other}", "write {remove, to: other}"),
        ("{open: gate}", "there is no door called 'gate'. There is none"),
    ],
)
def test_a_slip_in_a_rule_is_given_its_cure(play, rule, cure):
    with pytest.raises(BadInput, match=re.escape(cure)):
        play(APART, "1 -", e=STILL + f"on: {{hit: {rule}}}")


def test_rules_survive_being_loaded_and_saved_by_pyyaml(play):
    text = (
        POST
        + """
vars: {n: 0}
on: {spawned: {let: {n: n + 1}}}
states: {s: {on: {enter: {let: {n: n + 2}}}}}
"""
    )
    resaved = yaml.safe_dump(yaml.safe_load(text))
    assert "true:" in resaved and variables(play(APART, "3 -", e=resaved)) == {"n": 3}


@pytest.mark.parametrize("verb", ["remove", "remove: true", "remove: null", "remove: {}"])
def test_a_verb_with_no_value_takes_options_however_it_is_written(play, verb):
    frames = play(YARD, "1 A, 9 -", e=STILL + f"on: {{hit: {{{verb}, if: health < 9}}}}")
    assert len(events(frames, "removed")) == 1


@pytest.mark.parametrize("name", ["goal", "last_seen", "impact"])
def test_a_mark_wins_over_a_built_in_place(play, name):
    rule = f"on: {{spawned: {{teleport: {name}}}}}"
    assert last(play(APART, "2 -", e=STILL + rule, level=f"marks: {{{name}: [6, 1]}}")).x == 6
