import pytest

from platformer.content.errors import BadInput
from platformer.look.bindings import SECTION_OF
from platformer.ui.profile import own_bindings_file, read_keymap


def keymap(text):
    own_bindings_file().write_text(text, encoding="utf-8")
    return read_keymap()


def test_every_action_ships_with_a_key_that_reaches_it():
    shipped = read_keymap()
    for action, section in SECTION_OF.items():
        assert shipped.keys[action], action
        assert action in {shipped.action(key, section) for key in shipped.keys[action]}


def test_an_action_left_blank_keeps_its_keys_and_is_remarked_on():
    own = keymap("game:\n  attack:\n  walk: []")
    assert (own.action("X", "game"), own.keys["walk"]) == ("attack", ())
    assert ["attack has no value" in notice for notice in own.notices] == [True]


def test_a_file_from_before_the_dash_keeps_the_keys_that_newer_actions_ship_with():
    own = keymap("game: {attack: [C, V], jump: [Up, K], left: W}")
    meanings = [own.action(key, "game") for key in ("C", "V", "Up", "K", "W")]
    assert meanings == ["attack", "attack", "jump", "jump", "left"]
    assert (own.keys["up"], own.keys["dash"]) == (("Up", "Pad Up"), ("Pad RB", "Pad RT"))


def test_a_key_means_what_the_section_in_force_says():
    shipped = read_keymap()
    meanings = [shipped.action("Space", section) for section in ("game", "viewer", "menu")]
    assert meanings == ["jump", "play_pause", "choose"]
    assert shipped.action("F1", "viewer") == "help"


def test_own_bindings_change_only_the_actions_that_they_name():
    own = keymap("game: {jump: [k, pad_y, ESCAPE], walk: []}")
    assert own.keys["jump"] == ("K", "Pad Y", "Esc")
    assert own.action("Space", "game") is None
    assert own.label("walk") == "(no key)"
    assert own.action("X", "game") == "attack"


def test_an_own_key_is_taken_from_the_action_that_had_it():
    own = keymap("game: {attack: M}")
    assert own.action("M", "game") == "attack"
    assert own.keys["mute"] == ()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("game:\n  jump: Spcae", r"bindings.yaml:2:9: .*did you mean Space"),
        ("game:\n  jump: [K, Spcae]", r"bindings.yaml:2:13: .*did you mean Space"),
        ("game:\n  jupm: K", r"bindings.yaml:2:3: .*'jump'"),
        (
            "game:\n  jump: K\n  attack: K",
            r"bindings.yaml:\d+:\d+: .*K is given to both attack and",
        ),
    ],
)
def test_a_mistake_is_placed_and_explained(text, said):
    with pytest.raises(BadInput, match=said):
        keymap(text)


def test_signs_name_the_keys_in_force_and_leave_other_braces():
    own = keymap("game: {jump: [K, Pad Y]}")
    assert own.fill("{jump} {0} {nothing} {jump.x} {") == "[K] {0} {nothing} {jump.x} {"
    own.gamepad = True
    assert own.fill("{jump} {record}") == "[Pad Y] [F5]"


def test_a_bracket_key_can_be_told_from_the_brackets_round_it():
    assert keymap("game: {jump: K}").fill("{next_event}").split() == ["[", "]", "]"]
