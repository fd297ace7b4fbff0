"""The sample is never made again: every release must open it whole, whatever its AI now does."""

import shutil
from pathlib import Path

from platformer.reasons import describe
from platformer.recording.reader import Recording
from tests.cli.running import run
from tests.helpers import buttons
from tests.recording.making import edit_header

SAMPLE = Path(__file__).parent / "samples" / "version-1.rec"


def test_every_frame_opens_whole():
    with Recording(SAMPLE) as recording:
        frames = list(recording.frames())
    actors = [actor for frame in frames for actor in frame.actors]
    minds = [actor.mind for actor in actors if actor.mind]
    assert (len(frames), len(actors)) == (251, 2434)
    assert sum(len(frame.shots) for frame in frames) == 32
    assert sum(len(frame.events) for frame in frames) == 41
    assert sum(actor.scan is not None for actor in actors) == 3
    assert sum(len(arc.points) for mind in minds for arc in mind.arcs) == 5775
    parts = "rays", "path", "route", "readings"
    counts = [sum(len(getattr(mind, part)) for mind in minds) for part in parts]
    assert counts == [1155, 3892, 2444, 108]
    frame = frames[150]
    assert (frame.actors[0].x, frame.actors[0].y) == (13.002248428959975, 1.6821329639889198)
    assert (frame.platforms[0].x, frame.coins) == (17.5, 1)
    assert [thing[1:3] for thing in frame.things][:2] == [
        ("item", "taken"),
        ("checkpoint", "reached"),
    ]
    assert frame.actors[-1].mind.reason == (
        "attacking",
        0.3296960154844779,
        0.9,
        "player",
        "attack",
    )
    for reason in {
        reason for mind in minds for reason in (mind.reason, mind.sight, *mind.readings)
    }:
        assert describe(reason) != " ".join(map(str, reason))  # as a forgotten code would be


def test_its_level_and_inputs_open_whole():
    with Recording(SAMPLE) as recording:
        played = recording.run()
        assert recording.header.origin.options.sets == ("player:health=20",)
        assert recording.level_at(70).enemies[-1].settings.health == 9
        assert recording.level_at(250).name == "Arena, edited"
    assert (played.seed, len(played.level.enemies)) == (3, 8)
    assert list(played.buttons) == buttons("30 R, 20 RJ, 60 -, 5 A, 30 L, 5 A, 100 -")
    kinds = [command.type for commands in played.commands.values() for command in commands]
    assert kinds == ["add_enemy", "retune", "cheat", "teleport", "take_over", "replace_level"]


def test_it_is_explained():
    result = run("explain", SAMPLE)
    assert (result.status, result.err) == (0, "")
    assert "is retuned: health from 3 to 9" in result.out


def test_it_gets_the_teams_and_targets_that_went_without_saying():
    with Recording(SAMPLE) as recording:
        player, *_, attacker = recording.frame(150).actors
    assert (player.team, attacker.team, attacker.target) == ("player", "enemies", "player")


def test_a_fight_that_goes_as_it_did_still_verifies_and_a_changed_one_does_not(tmp_path):
    fight = Path(shutil.copy(SAMPLE.with_name("version-1-fight.rec"), tmp_path))
    assert run("verify", fight).status == 0
    assert "No difference" in run("compare", fight).out
    edit_header(fight, lambda it: it["level"]["enemies"][0]["settings"]["attack"].update(damage=2))
    result = run("verify", fight)
    assert result.status == 1 and "player, health" in result.out
    assert "recorded by release 0.1.0" in result.out
