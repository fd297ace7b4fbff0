"""Which value wins, and where names are looked up."""

from pathlib import Path

import pytest

from platformer.content import limits
from platformer.content.load import Options, load_archetype, load_level, resolve_again
from tests.content.typing_files import FLAT, in_empty_folder, mistakes, write  # noqa: F401


def test_extends_merges_nested_keys_one_by_one():
    write("config/base.yaml", "vision: {calm: {radius: 3, angle: 20}}\nbehavior: {leash: 4}")
    write("config/kid.yaml", "extends: Base\nVision: {calm: {angle: 30}}\nbehaviour:\n")
    kid = load_archetype("kid")
    calm = kid.settings.vision.calm
    assert (calm.radius, calm.angle, kid.settings.behaviour.leash) == (3, 30, 4)
    assert kid.place_of("vision", "calm", "radius").source.path.name == "base.yaml"
    assert kid.place_of("vision", "calm", "angle").line == 2
    assert kid.place_of("health") is None


def test_a_path_is_relative_to_the_file_that_mentions_it():
    write("bodies/deep/base.yml", "health: 7")
    write("bodies/kid.yaml", "extends: deep\\base.yml")
    level = write("maps/a.yaml", FLAT + "enemies: [{archetype: ../bodies/kid.yaml, at: [5, 1]}]")
    assert load_level(level).level.enemies[0].settings.health == 7


def test_a_users_file_hides_the_shipped_one_and_may_extend_it():
    shipped = load_archetype("grunt").settings
    write("config/grunt.yaml", "extends: grunt\nhealth: 99")
    assert load_archetype("grunt").settings == shipped.model_copy(update={"health": 99})


def test_a_level_finds_the_config_folder_beside_its_levels_folder():
    write("game/config/player.yaml", "health: 42")
    write("other/player.yaml", "health: 43")
    level = write("game/levels/cave/a.yaml", FLAT)
    assert load_level(level).level.player.settings.health == 42
    assert load_level(level, Options(config=Path("other"))).level.player.settings.health == 43
    assert "no such config folder" in mistakes(load_level, level, Options(config=Path("no")))[0]


def test_a_cycle_is_spelt_out():
    write("config/a.yaml", "extends: b")
    write("config/b.yaml", "health: 1\nextends: a")
    [found] = mistakes(load_archetype, "a")
    assert found.startswith("config/b.yaml:2:10: extends makes a cycle: a.yaml -> b.yaml -> a.yaml")


def test_a_chain_has_a_limit():
    for n in range(limits.EXTENDS + 1):
        write(f"config/a{n}.yaml", f"extends: a{n - 1}" if n else "health: 8")
    assert load_archetype(f"a{limits.EXTENDS - 1}").settings.health == 8
    assert "too long" in mistakes(load_archetype, f"a{limits.EXTENDS}")[0]


def test_a_repeat_in_a_parent_is_not_hidden_by_its_child():
    write("config/a.yaml", "body: {width: 1}\nbody: {height: 1}")
    write("config/b.yaml", "extends: a\nbody: {width: 2}")
    assert "repeated" in mistakes(load_archetype, "b")[0]


def test_a_flier_defaults_to_direct_even_when_its_wings_are_inherited():
    write("config/wings.yaml", "movement: {flying: yes}")
    assert load_archetype(write("a.yaml", "extends: wings")).settings.navigation.kind == "direct"


@pytest.fixture
def pair():
    write("config/player.yaml", "health: 5")
    write("config/big.yaml", "health: 6")
    write("config/small.yaml", "extends: big")
    enemies = "[{archetype: big, at: [5, 1], set: {health: 7}}, {archetype: small, at: [6, 1]}]"
    return write("a.yaml", f"{FLAT}enemies: {enemies}")


@pytest.mark.parametrize(
    ("sets", "healths"),
    [
        ([], [5, 7, 6]),
        (["health=2"], [5, 2, 2]),
        (["health=2", "Health=3"], [5, 3, 3]),
        (["big:health=9", "health=2"], [5, 9, 2]),
        (["config/small.yaml:health=9"], [5, 7, 9]),
        (["player:health=1"], [1, 7, 6]),
    ],
)
def test_set_wins_over_the_level_which_wins_over_the_archetype(pair, sets, healths):
    level = load_level(pair, Options(sets=tuple(sets))).level
    assert [spawn.settings.health for spawn in level.spawns] == healths


def test_set_takes_lists_and_colours_and_comes_before_validation():
    path = write("a.yaml", "health: many")
    sets = ("health=2", "behavior.idle_time=[2,4]", "look.tint=#ff0000")
    found = load_archetype(path, Options(sets=sets)).settings
    assert (found.health, found.behaviour.idle_time, found.look.tint) == (2, (2, 4), "#ff0000")


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("health", "KEY=VALUE"),
        ("helth=2", "Did you mean 'health'?"),
        ("health=0", "from 1 to"),
        ("grunnt:health=2", "Did you mean 'grunt'?"),
        ("behaviour.idle_time=[1,", "missing"),
    ],
)
def test_a_bad_set_is_refused_even_with_nobody_to_apply_it_to(flag, words):
    [found] = mistakes(load_level, write("a.yaml", FLAT), Options(sets=(flag,)))
    assert found.startswith(f"--set {flag}: ")
    assert words in found


def test_a_set_that_meets_nobody_is_noticed():
    loaded = load_level(write("a.yaml", FLAT), Options(sets=("grunt:health=2",)))
    assert "changes nothing" in loaded.notices[0].cause


def test_the_player_can_be_any_archetype_and_start_anywhere(pair):
    player = load_level(pair, Options(player="small", start=(3, 4))).level.player
    assert (player.id, player.at, player.settings) == (
        "player",
        (3, 4),
        load_archetype("small").settings,
    )


def test_settings_are_read_again_from_any_folder(pair, monkeypatch):
    sets = ("config/small.yaml:body.height=2",)
    loaded = load_level(pair, Options(player="config/big.yaml", sets=sets))
    write("config/big.yaml", "health: 8\nbody: {width: 3}")
    expected = load_level(pair, Options(player="config/big.yaml", sets=sets)).level
    monkeypatch.chdir(write("elsewhere/config/big.yaml", "health: 1").parent.parent)
    assert resolve_again(loaded.level, loaded.options) == expected != loaded.level
