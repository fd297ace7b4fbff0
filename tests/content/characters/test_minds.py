"""States, attacks and conditions as they are typed: merging, errors and warnings."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platformer.brain.conditions.syntax import DEEPEST, LONGEST
from platformer.brain.machine import BadMind, Machine
from platformer.checking.archetypes import archetype_warnings
from platformer.checking.levels import level_warnings
from platformer.content.errors import BadInput
from platformer.content.load import Options, load_archetype, load_level, resolve_again
from platformer.world.archetype import Archetype
from platformer.world.simulation import Simulation
from tests.helpers import level, run


@pytest.fixture
def load(tmp_path):
    def load(text, *sets, **others):
        for name, content in {"it": text, **others}.items():
            (tmp_path / f"{name}.yaml").write_text(content, encoding="utf-8")
        return load_archetype(tmp_path / "it.yaml", Options(sets=sets))

    return load


def exits(settings, state):
    return [(to, it.text) for to, it in Machine(settings).states[state].exits]


def test_traits_mix_from_left_to_right_and_a_shared_parent_counts_once(load):
    mixed = load(
        "extends: [tough, quick]",
        tough="{extends: grunt, health: 9, movement: {run_speed: 1}}",
        quick="{extends: grunt, movement: {run_speed: 12}}",
    )
    assert (mixed.settings.health, mixed.settings.movement.run_speed) == (9, 12)
    assert [path.stem for path in mixed.files] == ["it", "quick", "tough", "grunt"]


def test_merging_keeps_the_order_of_attacks_and_puts_added_exits_first(load):
    base = "attacks: {a: {}, b: {}}\nstates: {x: {go: {y: sees, z: hit}}, y: {}, z: {}, w: {}}"
    own = "extends: base\nattacks: {c: {}, a: {damage: 5}}\nstates: {x: {go: {y: knows}}}"
    found = load(own, "states.x.go.w=time > 1", "attack.reach=4", base=base).settings
    attacks = found.named_attacks()
    assert list(attacks) == ["a", "b", "c"] and (attacks["a"].damage, attacks["a"].reach) == (5, 4)
    assert exits(found, "x") == [("w", "time > 1"), ("y", "knows"), ("z", "hit")]


@pytest.mark.parametrize(
    ("over", "do"),
    [
        ("{walk: {at_wall: stop}}", {"walk": {"at_gap": "fall", "at_wall": "stop"}}),
        ("{press: 20 TJ, 10 -}", {"press": "20 TJ,10 -"}),
        ("Wait", "wait"),
    ],
)
def test_the_same_action_merges_and_another_replaces_it(load, over, do):
    base = "states: {x: {do: {walk: {at_gap: fall}}}}"
    assert (
        load(f"extends: base\nstates: {{x: {{do: {over}}}}}", base=base).settings.states["x"].do
        == do
    )


def test_a_built_in_state_or_team_in_capitals_is_no_new_one(load):
    found = load("team: Player\nstates: {Chase: {go: {Return: false}}}").settings
    assert (found.team, exits(found, "chase")) == ("player", [])


def test_one_may_summon_its_own_kind(load):
    found = load("attack: {kind: summon, summons: it.yaml}").settings
    assert found.summoned["it.yaml"].attack.summons == "it.yaml"


def test_settings_survive_being_stored():
    for name in "boss", "charger", "summoner", "companion":
        found = load_archetype(name).settings
        again = Archetype.model_validate_json(found.model_dump_json())
        assert again == found and list(again.attacks) == list(found.attacks)


# The ^ marks where the error must point.
@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("start: ^grazee\nstates: {graze: {}}", "Did you mean 'graze'?"),
        ("states:\n  idle:\n    go: {^chace: sees}", "Did you mean 'chase'?"),
        ("states: {idle: {do: [wait, ^wlak]}}", "Did you mean 'walk'?"),
        ("states: {idle: {do: ^press F}}", "Write {press: F}"),
        ("states: {idle: {do: {face: ^left}}}", "takes no value: write just face"),
        ("states: {idle: {do: {cancel: ^[1]}}}", "takes no value: write just cancel"),
        ("states: {idle: {do: {press: ^Forward}}}", "write F for Forward"),
        ("states: {idle: {do: {walk: {at_gap: ^fly}}}}", "turn, stop, jump, fall"),
        ("attacks: {slam: {}}\nstates: {idle: {do: {attack: ^slma}}}", "Did you mean 'slam'?"),
        ("attacks: {a: {^damge: 1}}", "Did you mean 'damage'?"),
        ("always: {chase: sees and ^distnace < 3}", "Did you mean 'distance'?"),
        ('always:\n  chase: "sees ^&& hit"', "write 'and'"),
        ("always:\n  chase: >\n    sees and\n    ^helth < 3", "Did you mean 'health'?"),
        ("always: {chase: time > 0^,5}", "decimals take a point"),
        ("always: {chase: time > 2^s}", "no unit"),
        ("always: {chase: time ^= 2}", "write '=='"),
        ("always: {chase: ^distance}", "compare it"),
        ("always: {chase: ^sees < 3}", "true or false"),
        ("always: {chase: distance < ^30%}", "only health"),
        ("always: {chase: distance < ^vision.calm.raduis}", "vision.calm.radius"),
        ("always: {chase: ^body.hits > 1}", "lists them. If body is a character, give it an id"),
        ("always: {chase: ^attacker.reach > 1}", "'attack.reach'? If attacker is a character"),
        ("always: {chase: chance(^30)}", "from 0 to 1"),
        ("always: {chase: sees or ^(hit}", "never closed"),
        ("always: {chase: ^__import__(os)}", "there is no name"),
        ("always: {^death: sees}", "only a blow"),
        ("states: {idle: {set: {^health: 4}}}", "cannot change health"),
        ("phases: {x: {when: hit, set: {^body: {width: 2}}}}", "cannot change body"),
        ("numbers: {^time: 3}", "already has a meaning"),
        ("attack: {kind: summon, summons: ^grnt}", "Did you mean 'grunt'?"),
        ("attack: {kind: ^summon}", "must name an archetype"),
        (f"always: {{chase: {'(' * DEEPEST}^(hit{')' * (DEEPEST + 1)}}}", "nested too deeply"),
        (f"always: {{chase: {'hit or  ' * (LONGEST // 8)}^hit}}", "too long"),
    ],
)
def test_errors_point_at_the_mistake(load, text, says):
    before = text[: text.index("^")].split("\n")
    with pytest.raises(BadInput) as error:
        load(text.replace("^", ""))
    (problem,) = error.value.problems
    assert (problem.line, problem.column) == (len(before), len(before[-1]) + 1)
    assert says in problem.cause


def between(there, back, do="wait"):
    return f"start: a\nstates: {{a: {{go: {{b: {there}}}}}, b: {{do: {do}, go: {{a: {back}}}}}}}"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("states: {chace: {}}", "nothing leads to this state. Did you mean 'chase'?"),
        ("states: {a: {go: {b: hit}}, b: {go: {a: time > 1}}}", "nothing leads"),
        (between("done", "hit"), "action is never done"),
        (between("hears", "hit"), "hearing.radius is 0"),
        (between("time > 5 and time < 2", "hit"), "can never hold"),
        (between("health > 3 or distance < 0", "hit"), "can never hold"),
        (between("sees and not knows", "hit"), "can never hold"),
        ("start: a\nstates: {a: {go: {idle: time > 2, chase: time > 1}}}", "always comes first"),
        ("phases: {x: {when: health > 100%}}", "can never hold"),
        (between("sees", "sees"), "swap every tick"),
        (between("true", "true"), "swap every tick"),
        (between("distance < 5", "distance > 3"), "swap every tick"),
        ("always: {a: sees, b: sees}\nstates: {a: {}, b: {}}", "swap every tick"),
        ("always: {a: health < 2, b: knows}\nstates: {a: {}, b: {}}", "swap every tick"),
        ("states: {hitstun: {do: {press: B}}}", "keeps it here for good"),
        ("states: {death: {do: walk}}", "the dead do nothing"),
        ("attack: {summons: grunt}", "without `kind: summon`"),
        ("attacks: {a: {kind: ranged}, b: {gravity: 9}}", "without `kind: ranged`"),
        ("{attack: {gravity: 9}, attacks: {a: {kind: ranged}, b: {}}}", None),
        ("states: {idle: {do: {press: 9 X}}}", "dash.distance is 0"),
        ("states: {idle: {do: {press: 3}}}", "no such attack"),
        ("on: {stomped: cancel}", "never happens without defence.stomp"),
        ("states: {idle: {on: {parried: cancel}}}", "never happens without defence.block"),
        ("on: {parried: cancel}\nstates: {idle: {set: {defence: {block: all}}}}", None),
        ("team: enemy", "Did you mean 'enemies'?"),
        ("attack: {min_reach: 3}", "never chooses"),
        (between("sees", "not sees"), None),
        (between("sees", "sees and time > 1"), None),
        (between("grounded", "grounded", do="{press: J}"), None),
        (between("distance < 3", "distance > 5"), None),
        (between("time > t", "hit") + "\nnumbers: {t: 1}", None),
        ("{extends: walker, start: idle}", None),
    ],
)
def test_warnings(load, text, says):
    causes = [it.cause for it in archetype_warnings(load(text))]
    assert says in causes[0] if says else not causes


def test_a_level_is_warned_of_a_mark_that_a_built_in_word_hides(tmp_path):
    path = tmp_path / "level.yaml"
    path.write_text("grid: |\n  P.\n  ##\nmarks: {goal: [1, 1], home: [1, 1]}", encoding="utf-8")
    (warning,) = level_warnings(load_level(path))
    assert warning.line == 4 and "the mark 'home'" in warning.cause


def test_a_level_is_warned_of_a_deadly_checkpoint_and_a_missing_leader(tmp_path):
    path = tmp_path / "level.yaml"
    follower = "{enemy: companion, set: {states: {heel: {do: {follow: playr}}}}}"
    path.write_text(f"grid: |\n  fP.C....\n  ###.####\nlegend: {{f: {follower}}}", encoding="utf-8")
    loaded = load_level(path)
    (checkpoint,), (leader,) = level_warnings(loaded), loaded.notices
    assert (checkpoint.line, checkpoint.column) == (2, 6)
    assert "restarts at 2.5,1" in checkpoint.cause
    assert "Did you mean 'player'?" in leader.cause


def test_a_levels_change_to_part_of_a_phase_is_kept(tmp_path):
    path = tmp_path / "level.yaml"
    boss = "{enemy: boss, set: {phases: {enraged: {set: {attack: {damage: 7}}}}}}"
    path.write_text(f"grid: |\n  P..b.\n  #####\nlegend: {{b: {boss}}}", encoding="utf-8")
    loaded = load_level(path, Options(sets=("wasp:phases.x.set.attack.damage=1",)))
    assert resolve_again(loaded.level, Options()) == loaded.level


def test_a_level_can_change_the_player(tmp_path):
    path = tmp_path / "level.yaml"
    path.write_text("grid: |\n  P\n  #\nplayer: {set: {health: 9}}", encoding="utf-8")
    assert load_level(path).level.player.settings.health == 9


WORDS = (
    "and or not ( ) < <= == != > = , % - . true time done sees dx health ready(attack) chance(.5)"
)
WORDS += " distance_to(x) wall t attack.reach look.tint 0 1e99 30% -2 ² ≤ ' \n \\ { é \U0001d7d9"
VALUES = st.sampled_from(["time", "dx", "distance", "health", "t", "2", "-.5", "attack.reach"])
SOUND = st.recursive(
    st.sampled_from(["sees", "done", "gap", "true", "chance(0.5)", "health < 50%"])
    | st.builds("{} {} {}".format, VALUES, st.sampled_from(["<", ">=", "==", "!="]), VALUES),
    lambda inner: (
        st.builds("not {}".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=6,
)
JUMBLED = st.lists(st.sampled_from(WORDS.split(" ")), max_size=7)


def holding(condition):
    return {"start": "a", "numbers": {"t": 1}, "states": {"a": {"go": {"a": condition}}}}


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(JUMBLED.map(" ".join) | JUMBLED.map("".join) | st.text(max_size=12))
def test_any_text_is_a_condition_or_a_mistake_within_it(text):
    try:
        Machine(Archetype(**holding(text)))
    except BadMind as error:
        assert all(0 <= it.offset <= len(text) for it in error.mistakes)
    else:
        run(Simulation(level("e.P\n###", enemy=holding(text)), watch=True), 8)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(SOUND)
def test_a_sound_condition_is_either_taken_with_its_cause_or_closed_with_its_reason(text):
    for frame in run(Simulation(level("e.P\n###", enemy=holding(text)), watch=True), 8):
        taken, closed = [it.cause for it in frame.events if it.cause], frame.actors[1].mind.exits
        assert len(taken) + len(closed) == 1 and all(taken) and all(it.why for it in closed)


def test_a_flag_reaches_a_number_in_a_rule(load):
    text = "on: {every 0.5: [cancel, {heal: 1, to: player}]}"
    (rule,) = load(text, 'on."every 0.5".2.heal=3').settings.on.values()
    assert rule == ["cancel", {"heal": 3, "to": "player"}]
