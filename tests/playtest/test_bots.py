"""What the shipped bots can do, and that they do it by buttons alone."""

from functools import partial

import pytest

from platformer.batch.jobs import Job
from platformer.content.load import load_level
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.playtest.bots import load_bot
from platformer.playtest.run import Playthrough, play_level
from platformer.reasons import describe
from platformer.recording.explaining.explain import explain_log
from platformer.recording.format import Origin
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.session import Session
from platformer.world.simulation import Simulation

SKY = "grid: |\n" + "  ....................\n" * 5


@pytest.fixture
def stage(tmp_path):
    def load(*rows, more=""):
        text = SKY + "".join(f"  {row}\n" for row in rows) + more
        (tmp_path / "stage.yaml").write_text(text, encoding="utf-8")
        return load_level(tmp_path / "stage.yaml").level

    return load


def duel(stage, archetype):
    legend = f"legend: {{e: {{enemy: {archetype}, facing: left}}}}"
    return stage("....P......e........", "####################", more=legend)


def replayed(level, run, seed=0):
    """The events of its buttons, in a world that no bot has looked at."""
    world, events = Simulation(level, seed), []
    for buttons in run.session.run.buttons:
        world.step(buttons)
        events += world.events
    blind, driven = world.frame().actors, run.world.frame().actors
    assert blind == (driven[0]._replace(state=None), *driven[1:])
    return events


def play(level, bot, seconds=20):
    run = Playthrough(Session(level), load_bot(bot))
    return run.play(seconds), [(event.type, event.actor) for event in replayed(level, run)]


@pytest.mark.parametrize("archetype", ["brute", "knight", "archer", "turret", "lobber"])
def test_the_expert_wins_a_duel_without_a_scratch(stage, archetype):
    outcome, _ = play(duel(stage, archetype), "expert")
    assert (outcome.won, outcome.damage) == (True, 0)


@pytest.mark.parametrize("defence", ["{block: all}", "{invulnerable: true}"])
def test_the_expert_goes_past_what_it_cannot_hurt(stage, defence):
    crusher = (
        "{health: 99, body: {width: 2, height: 2}, attack: {kind: contact, damage: 2},"
        f" defence: {defence}, movement: {{flying: true, run_speed: 20, air_acceleration: 80}},"
        " vision: {always_aware: true}, start: lurk, states: {"
        "lurk: {do: wait, go: {slam: -2 < dx < 2}}, slam: {do: {press: D}, go: {rest: grounded}},"
        "rest: {do: wait, go: {rise: time > 1}}, rise: {do: {go_to: home}, go: {lurk: done}}}}"
    )
    more = f"enemies: [{{at: [14, 5], set: {crusher}}}]"
    outcome, events = play(stage("..P.................G.", "#" * 22, more=more), "expert")
    assert (outcome.won, outcome.deaths, ("swung", "player") in events) == (True, 0, False)


def test_a_bots_recording_has_its_states_and_reasons_and_verifies(stage, tmp_path):
    path = tmp_path / "lost.rec"
    masher = partial(play_level, bot=load_bot("masher"), seconds=2)
    Job((), duel(stage, "knight"), 0, Origin(), masher, path).run()
    with Recording(path) as recording:
        log = "\n".join(explain_log(recording, range(121), "player", print))
        assert "is played by the bot masher" in log and "enters fight: " in log
        assert recording.frame(100).actors[0].mind.reason
        assert not any(verify(recording)) and any(recording.run().buttons)


def test_the_expert_stomps_where_the_masher_swings(stage):
    level = duel(stage, "turner")
    assert ("stomped", "turner-1") in play(level, "expert")[1]
    assert ("stomped", "turner-1") not in play(level, "masher")[1]


def test_the_masher_beats_on_a_shield_and_respawns_as_a_player_does(stage):
    outcome, events = play(duel(stage, "knight"), "masher", seconds=12)
    assert {("parried", "knight-1"), ("respawned", "player")} <= set(events)
    assert outcome.deaths == events.count(("died", "player")) > 0
    assert {(harm.by, harm.archetype) for harm in outcome.harms} == {("knight-1", "knight")}


def test_a_fumbled_jump_is_a_fall_that_does_no_damage(stage):
    level = stage("P..................G", "#####......#########")
    clumsy = load_bot("novice", sets=["novice:navigation.jump_error=2"])
    outcome = Playthrough(Session(level), clumsy).play(10, lives=1)
    assert (outcome.deaths, outcome.damage, outcome.harms[0].by) == (1, 0, "pit")
    assert play(level, "expert")[0].won


@pytest.mark.parametrize(
    "more",
    [
        "blocks: [{id: a, kind: door, box: [14, 1, 15, 20]}]\n"
        "switches: [{at: [1.5, 1], opens: [a]}]",
        "blocks: [{kind: door, box: [14, 1, 15, 20], guards: [grunt-1]}]\n"
        "enemies: [{archetype: grunt, at: [1, 1], facing: left}]",
        "blocks: [{kind: breakable, box: [14, 1, 15, 20], health: 3}]",
    ],
)
def test_a_bot_opens_the_way_by_a_switch_a_guard_or_its_sword(stage, more):
    level = stage("..........P........G", "####################", more=more)
    assert play(level, "masher")[0].won


GATE = "blocks: [{id: gate, kind: door, box: [14, 1, 15, 20]}]\n"


@pytest.mark.parametrize(
    ("more", "why"),
    [
        (
            "blocks: [{kind: door, key: key, box: [14, 1, 15, 20]}]\nlegend: {x: {item: key}}",
            "goes for the key at 1.5, 1, which opens a door",
        ),
        (
            GATE + "legend: {x: {mark: m}}\ntriggers: [{box: [1, 1, 2, 2], do: {open: gate}}]",
            "has found no way on, so it tries the box of trigger 1",
        ),
        (
            GATE + "legend: {x: {enemy: grunt, facing: left}}\n"
            "triggers: [{when: alive(grunt) == 0, do: {open: gate}}]",
            "has found no way on, so it tries grunt-1",
        ),
        (
            GATE + "legend: {x: {item: coin}}\ntriggers: [{when: has(coin), do: {open: gate}}]",
            "has found no way on, so it tries the coin at 1.5, 1",
        ),
        (
            "polygons: [{points: [[14, 1], [15, 1], [15, 5.5], [14, 5.5]]}]\n"
            "legend: {x: {item: wings}}\n"
            "items: {wings: {take: {apply: {movement: {air_jumps: 1}}, for: 60}}}",
            "has found no way on, so it tries the wings at 1.5, 1",
        ),
    ],
    ids=["key", "box", "kill", "count", "move"],
)
def test_a_bot_goes_back_for_what_opens_the_way_and_says_so(stage, more, why):
    run = Playthrough(
        Session(stage(".x..........P......G", "#" * 20, more=more)), load_bot("masher")
    )
    said = set()
    while not run.won and run.world.tick < 900:
        run.play((run.world.tick + 6) / 60)
        said.add(describe(run.world.player.driver.brain.reason))
    assert run.won and why in said


def test_a_bot_wins_a_level_that_has_a_trigger_in_place_of_a_goal(stage):
    level = stage(
        "..P.................", "#" * 20, more="triggers: [{box: [17, 1, 19, 3], do: win}]"
    )
    assert play(level, "masher")[0].won


def test_a_bot_of_ones_own_opens_doors_unless_it_says_not_to(stage, tmp_path):
    level = stage(
        ".....P.............G", "#" * 20, more=GATE + "switches: [{at: [1.5, 1], opens: [gate]}]"
    )
    states = "start: run\nstates: {run: {do: {go_to: goal}}}"
    for uses, wins in ("", True), (", uses: []", False):
        mind = f"navigation: {{kind: planner{uses}}}\n{states}"
        (tmp_path / "own.yaml").write_text(mind, encoding="utf-8")
        assert play(level, str(tmp_path / "own.yaml"), seconds=6)[0].won == wins


@pytest.mark.parametrize(("bot", "damage"), [("masher", 0), ("novice", 1), ("expert", 2)])
def test_a_bot_takes_the_hearts_that_it_needs_and_can_get(stage, bot, damage):
    rows = (
        "###.................",
        "#h#.................",
        "###....h............",
        "....................",
        "...P.........h.....G",
        "####################",
    )
    more = f"legend: {{h: {{item: heart}}}}\ntriggers: [{{do: {{damage: {damage}}}}}]"
    outcome, events = play(stage(*rows, more=more), bot)
    assert outcome.won and events.count(("healed", "player")) == damage


def test_with_every_switch_tried_a_bot_still_finds_a_jump_that_no_guess_gives(stage, monkeypatch):
    monkeypatch.setattr(NavGraph, "moves", lambda *_: iter(()))
    more = (
        "blocks: [{id: a, kind: door, box: [0, 3, 1, 4]}]\nswitches: [{at: [1.5, 1], opens: [a]}]"
    )
    level = stage(".....P.............G", "#########...########", more=more)
    assert play(level, "masher")[0].won


def test_a_bot_uses_a_move_that_the_level_gives_the_player(stage):
    rows = "P..................G", "#####.........######"
    assert play(stage(*rows, more="player: {set: {movement: {air_jumps: 1}}}"), "masher")[0].won
    outcome, _ = play(stage(*rows), "masher", seconds=14)
    assert (outcome.won, outcome.deaths, len(outcome.stuck)) == (False, 0, 1)
