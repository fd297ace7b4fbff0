"""A slip in a rule or an expression gets its place, its cause and a cure."""

import pytest

from platformer.checking.checker import Checker
from platformer.content.load import NO_OPTIONS, load_level
from tests.content.typing_files import FLAT, in_empty_folder, mistakes, write  # noqa: F401

LEVEL = FLAT + "enemies: [{archetype: it, id: boar, at: [5, 1]}]\n"
VARS = "vars: {hits: 0}\n"


@pytest.mark.parametrize(
    ("line", "slip", "says"),
    [
        ("on: {hit: {let: {hit: 1}}}", "hit: 1", "Did you mean 'hits'?"),
        ("on: {hit: {let: {hits: hist + 1}}}", "hist", "Did you mean 'hits'?"),
        ("on: {hit: {let: {hits: hits-1}}}", "hits-1", "write hits - 1"),
        ("on: {hit: {let: {health: 1}}}", "health", "use heal, damage"),
        ("on: {hit: {let: {level.wave: 1}}}", "level.wave", "Declare it in the level"),
        ("on: {hurt: cancel}", "hurt", "Did you mean 'hit'?"),
        ("on: {enter: cancel}", "enter", "Did you mean 'spawned'?"),
        ("on: {hit: {span: grunt}}", "span", "Did you mean 'spawn'?"),
        ("on: {hit: {spawn: grnut}}", "grnut", "Did you mean 'grunt'?"),
        ("on: {hit: {spawn: grunt, cuont: 2}}", "cuont", "Did you mean 'count'?"),
        ("on: {hit: {go: chace}}", "chace", "Did you mean 'chase'?"),
        ("on: {hit: chase}", "chase", "That is an action"),
        ("on: {hit: {heal: 1, to: bore}}", "bore", "Did you mean 'boar'?"),
        ("on: {hit: {heal: 1, to: allies}}", "allies", "{allies: 5}"),
        ("on: {hit: {heal: 1, damage: 1}}", "{heal", "Several go in a list"),
        ("on: {hit: {teleport: pen}}", "pen", "no id, mark or item called 'pen'"),
        ("on: {hit: {fire: bolt}}", "bolt", "no attack called 'bolt'"),
        ("on: {hit: {apply: {movement: {run_sped: 1}}}}", "run_sped", "'run_speed'?"),
        ("on: {landed: {heal: 1, to: other}}", "other", "there is no `other` here"),
        ("always: {chase: other.health < 1}", "other", "there is no `other` here"),
        ("always: {chase: bore.health < 1}", "bore", "Did you mean 'boar'?"),
        ("always: {chase: boar.helth < 1}", "helth", "Did you mean 'health'?"),
        ("always: {chase: boar.state == idel}", "idel", "Did you mean 'idle'?"),
        ("always: {chase: alive(bore) > 1}", "bore", "Did you mean 'boar'?"),
        ("always: {chase: hits / 0 > 1}", "0", "divides by zero"),
    ],
)
def test_mistakes(line, slip, says):
    write("config/it.yaml", VARS + line)
    (told,) = mistakes(load_level, write("a.yaml", LEVEL))
    assert told.startswith(f"config/it.yaml:2:{line.index(slip) + 1}:") and says in told


def warnings_of(*paths):
    checker = Checker(NO_OPTIONS)
    for path in checker.gather(paths):
        checker.check(path)
    assert not checker.errors.problems
    return [it.cause for it in checker.warnings.problems]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("always: {chase: hits > 2}", "'hits' is never set,"),
        ("on: {hit: {let: {hits: 1}}}", "'hits' is never read"),
        ("on: {hit: {sound: dide, if: hits}, died: {let: {hits: 1}}}", "Did you mean 'died'?"),
    ],
)
def test_warnings(text, says):
    write("config/it.yaml", VARS + text)
    (told,) = warnings_of("config/it.yaml", str(write("a.yaml", LEVEL)))
    assert says in told


def test_a_variable_may_be_set_in_one_file_and_read_in_another():
    write("game.yaml", "vars: {deaths: 0, spare: 0}")
    write("config/it.yaml", VARS + "on: {hit: {let: {game.deaths: hits}}}")
    write("config/rival.yaml", "on: {struck: {let: {hits: game.deaths}, to: other}}")
    write("levels/a.yaml", LEVEL.replace(".P.", ".PG"))
    assert warnings_of("config/it.yaml") == []
    assert warnings_of(".") == ["vars.spare: 'spare' is never set and never read"]
