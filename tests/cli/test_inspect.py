import json

import pytest

from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401


@pytest.fixture(autouse=True)
def family(in_empty_folder):  # noqa: F811
    write("config/player.yaml", "health: 5")
    write("config/base.yaml", "health: 6\nmovement: {jump_height: 2}")
    write("config/kid.yaml", "extends: base\n\nhealth: 4\nattack: {damage: 2}")


def test_json_has_the_settings_their_sources_and_the_abilities():
    found = json.loads(run("inspect", "kid", "--json", "--set", "body.width=2").out)
    assert (found["settings"]["health"], found["settings"]["body"]["width"]) == (4, 2)
    assert found["settings"]["behaviour"]["idle_time"] == [1, 3]
    assert found["sources"]["movement.jump_height"].endswith("base.yaml")
    assert found["sources"]["body.height"] is None
    assert (found["abilities"]["hits_to_kill"], found["abilities"]["hits_to_be_killed"]) == (3, 4)


def test_its_settings_are_an_archetype_again():
    settings = json.loads(run("inspect", "kid", "--json").out)["settings"]
    again = run("inspect", write("copy.yaml", json.dumps(settings)), "--json")
    assert json.loads(again.out)["settings"] == settings


def test_two_stand_side_by_side_with_their_differences_marked():
    rows = [line.split() for line in run("inspect", "kid", "base").out.splitlines()]
    assert ["health", "*", "4", "kid.yaml:3", "6", "base.yaml:1", "health"] in rows
    assert ["jump_height", "2", "base.yaml:2", "2", "base.yaml:2", "tiles"] in rows
    assert ["hits", "to", "kill", "the", "player", "3", "5"] in rows


def test_a_flag_that_lacks_its_group_is_told_the_dotted_key():
    assert "write movement.run_speed\n" in run("inspect", "grunt", "--set", "run_speed=3").err
    told = run("inspect", "grunt", "--set", "grunt:vision.angle=3").err
    assert "write vision.calm.angle or vision.chase.angle\n" in told
