"""A run that is kept as a test passes, and says only what today's files do not."""

from pathlib import Path

import pytest
import yaml

from platformer.content.errors import BadInput
from platformer.content.load import Options, load_level
from platformer.playtest.bots import load_bot
from platformer.recording.session import Session
from platformer.testing.keeping import Keeper, Moment
from platformer.world.commands import AddEnemy, Cheat, MakeNoise, Retune, Teleport
from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.helpers import buttons

SNAIL = "start: go\nstates: {go: {do: {press: F}}}\nmovement: {run_speed: %s}"


@pytest.fixture(autouse=True)
def game(in_empty_folder):  # noqa: F811
    write("game.yaml", "title: Snails")
    write("config/snail.yaml", SNAIL % 2)
    write(
        "levels/lane.yaml",
        f"grid: |\n  .P.s{'.' * 36}\n  {'#' * 40}\nlegend: {{s: {{enemy: snail}}}}",
    )


def play(session, script):
    for held in buttons(script):
        session.step(held)
    return session


def started(**options):
    return Session.of(load_level("lane", Options(**options)), seed=4)


def tune(session, speed):
    settings = session.level.enemies[0].settings.changed({"movement": {"run_speed": speed}})
    session.send(Retune(actors=("snail-1",), settings=settings))


def kept(session, *, is_live=True, selected="snail-1"):
    moment = Moment(session.frame, selected, range(session.tick + 1))
    keeper = Keeper(session.run, session.origin, moment, session.level if is_live else None)
    list(keeper.try_out())
    keeper.write()
    assert run("test", keeper.path).status == bool(keeper.failure)
    return keeper, yaml.safe_load(keeper.path.read_text(encoding="utf-8"))


def test_it_has_the_buttons_the_flags_and_an_expectation_that_can_fail():
    session = play(started(start=(2.25, 1), sets=("health=7",)), "20 R, 9 RJ, 61 -")
    keeper, test = kept(session, selected=None)
    assert (keeper.path, keeper.failure) == (Path("tests/lane-1.yaml").resolve(), None)
    assert test.pop("expect")[1] == {"eventually": "snail-1.state == go"}
    assert test == {
        "level": "lane",
        "start": [2.25, 1],
        "seeds": [4],
        "seconds": 1.5,
        "set": ["health=7"],
        "inputs": "20 R, 9 RJ, 61 -\n",
    }
    assert run("test", "--set", "movement.run_speed=0.5").status == 1
    assert kept(session)[0].path.name == "lane-2.yaml"


@pytest.mark.parametrize("is_live", [True, False])
def test_tuning_is_set_by_the_test_only_until_it_is_saved(is_live):
    tune(session := started(), 5)
    keeper, test = kept(play(session, "60 -"), is_live=is_live)
    assert (keeper.failure, test["set"]) == (None, ["snail:movement.run_speed=5"])
    write("config/snail.yaml", SNAIL % 5)
    keeper, test = kept(session, is_live=is_live)
    assert (keeper.failure, "set" in test) == (None, False)


def test_a_recording_is_tested_against_a_file_that_was_edited_since():
    session = play(started(), "120 -")
    write("config/snail.yaml", SNAIL % 0.5)
    keeper, test = kept(session, is_live=False)
    assert "set" not in test and "never held" in keeper.failure.cause


@pytest.mark.parametrize("is_saved", [True, False])
def test_tuning_keeps_its_tick_if_from_the_start_it_would_spoil_the_run(is_saved):
    tune(session := play(started(), "120 -"), 0.5)
    play(session, "30 -")
    if is_saved:
        write("config/snail.yaml", SNAIL % 0.5)
    keeper, test = kept(session)
    old, new = ([f"snail:movement.run_speed={speed}"] for speed in (2, 0.5))
    assert keeper.failure is None
    assert test.get("set", []) == (old if is_saved else [])
    assert test["sandbox"] == [{"tick": 121, "set": [] if is_saved else new}]


def test_what_the_sandbox_did_is_done_again():
    session = play(started(), "5 R")
    other = session.level.enemies[0].model_copy(
        update={"id": "snail-2", "at": (30, 1), "facing": -1}
    )
    for command in Teleport(to=(20.123456789, 1)), Cheat(unseen=True), AddEnemy(spawn=other):
        session.send(command)
    keeper, test = kept(play(session, "90 -"), selected="snail-2")
    assert keeper.failure is None and "snail-2.x" in test["expect"][0]["eventually"]
    assert test["sandbox"][0] == {"tick": 6, "teleport": [20.123456789, 1]}


def test_a_bots_run_is_kept_as_its_buttons():
    load_bot("masher").take_over(session := started())
    keeper, test = kept(play(session, "150 -"), selected="player")
    assert keeper.failure is None and "R" in test["inputs"]


def test_a_run_that_a_test_cannot_repeat_is_refused():
    (session := started()).send(MakeNoise(at=(1, 1), radius=3))
    with pytest.raises(BadInput, match="host program"):
        kept(play(session, "5 -"))
    with pytest.raises(BadInput, match="made in code"):
        kept(Session(session.level))
    assert not Path("tests").exists()
