import pytest

from platformer.paths import SHIPPED_CONFIG
from tests.cli.running import run
from tests.content.typing_files import FLAT, in_empty_folder, write  # noqa: F401


def test_an_error_is_shown_with_its_line():
    result = run("check", write("a.yaml", "movement:\n  run_sped: 5\n"))
    assert (result.status, result.out) == (2, "")
    assert result.err.splitlines() == [
        "a.yaml:2:3: unknown key 'run_sped' in movement. Did you mean 'run_speed'?",
        "      run_sped: 5",
        "      ^",
        "Checked 1 archetype: 1 error.",
    ]


def test_a_file_is_called_what_the_user_typed():
    for path in write("a.yaml", "health: 0").resolve(), write("b.yaml", "grid: '?'").resolve():
        assert run("check", path).err.startswith(f"{path}:1:")


def test_a_folder_is_searched_and_a_shared_mistake_is_told_once():
    write("game/config/odd.yaml", "health: 0")
    write("game/.hidden/x.yaml", "?")
    for name in "ab":
        write(f"game/levels/deep/{name}.yml", FLAT + "enemies: [{archetype: odd, at: [5, 1]}]")
    write("game/levels/c.yaml", FLAT.replace("grid", "gird"))
    result = run("check", "game")
    assert "Did you mean 'grid'?" in result.err
    assert result.err.endswith("Checked 1 archetype and 3 levels: 2 errors.\n")


@pytest.mark.parametrize("path", ["gone.yaml", "gone", "x" * 300, "."])
def test_having_nothing_to_check_is_an_error(path):
    assert run("check", path).status == 2


def test_users_text_stays_text():
    result = run("check", write("a.yaml", '"[bold]\\e[2J": 1'))
    assert "[bold]" in result.err
    assert "\x1b" not in result.err


WALLED = "grid: |\n" + "  ...#...\n" * 8 + "  .P.#.G.\n  #######\n"


@pytest.mark.parametrize(
    ("typed", "place", "words"),
    [
        ("vision: {chase: {radius: 2}}", "1:26", "chase cone is smaller"),
        ("vision: {calm: {angle: 300}}", "1:24", "angle 240 against 300"),
        ("movement: {acceleration: 2}", "1:26", "less than the stopping distance of 1.54"),
        ("movement: {run_speed: 1}", "1:23", "patrols faster than it chases"),
        ("navigation: {kind: grid}", "1:20", "so it uses careful"),
        ("attack: {kind: ranged}\nbehaviour: {keep_distance: 6}", "2:28", "fires only within 1"),
        ("look: {sprite: zombi}", "1:16", "Did you mean 'zombie'?"),
        (FLAT + "theme: medow", "4:8", "Did you mean 'meadow'?"),
        (FLAT + "enemies: [{at: [5, 0], id: bob}]", "4:11", "bob is placed inside a wall"),
        (FLAT + "enemies: [{at: [500, 1], id: bob}]", "4:11", "bob is placed outside the level"),
        (FLAT + "signs: [{at: [500, 1], text: Hello}]", "4:14", "this is outside the level"),
        (FLAT + "enemies: [{at: [5, 1], set: {vision: {chase: {angle: 1}}}}]", "4:54", "cone"),
        (WALLED, "10:8", "found no way from the start to the goal"),
    ],
)
def test_a_warning_has_a_place_and_does_not_fail(typed, place, words):
    result = run("check", write("a.yaml", typed))
    assert result.status == 0
    assert result.err.startswith(f"a.yaml:{place}: warning: ")
    assert words in result.err
    assert result.err.endswith(": 1 warning.\n")


def test_a_goal_is_judged_in_the_players_body():
    write("a.yaml", WALLED)
    result = run("check", "a.yaml", "--set", "player:movement.jump_height=11")
    assert result.err == "Checked 1 level: all is well.\n"


def test_the_shipped_archetypes_are_sound():
    assert run("check", SHIPPED_CONFIG).err.endswith("archetypes: all is well.\n")
