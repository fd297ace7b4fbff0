import shutil
from pathlib import Path

import pytest

from platformer.content.errors import BadInput
from platformer.ui.profile import Best, ProfileFile, Story

SAMPLE = Path(__file__).with_name("samples") / "progress-1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


def test_version_1_opens(path):
    shutil.copy(SAMPLE, path)
    saves = ProfileFile(path)
    assert saves.profile.levels == {"meadow": Best(ticks=1830, coins=12)}
    assert (saves.profile.preferences.volume, saves.notices) == (3, [])


def test_version_2_opens(path):
    shutil.copy(SAMPLE.with_name("progress-2.json"), path)
    saves = ProfileFile(path)
    story = saves.profile.story
    assert (story.next_level, saves.profile.levels["cave"].ticks, saves.notices) == (
        "pit",
        900,
        [],
    )
    assert story.vars_for("pit") == {"game.dash": 1, "game.gems": 3}
    assert story.vars_for("cave") == {"game.dash": 1, "game.gems": 0}


@pytest.mark.parametrize(
    ("wins", "kept"),
    [
        ("a+3 b+2", 5),
        ("a+3 b+2 a+3 a+3", 5),  # never doubled
        ("a+3 b+2 a+1 a+0", 5),  # never lost
        ("a+3 b+2 a+4", 6),
        ("a+9 b-4 b-4 b+0", 5),  # a price is paid once
        ("a=1 b=2 a=1", 2),  # the first level does not set the story back
        ("a=1 b=2 a=0", 0),  # unless something new happens in it
    ],
)
def test_each_level_counts_once_towards_a_variable(wins, kept):
    story = Story()
    for level, *change in wins.split():
        start, counts = {"n": 0} | story.vars_for(level), change[0] != "="
        end = start["n"] + int("".join(change)) if counts else int(change[1])
        story.note(level, start, {"n": end}, ["n"] * counts)
    assert story.vars == {"n": kept}


def test_a_copy_of_the_game_that_has_won_nothing_keeps_the_others_story(path):
    playing, idle = ProfileFile(path), ProfileFile(path)
    playing.profile.story.note("a", {"n": 0}, {"n": 1}, [])
    playing.write()
    idle.write()
    assert ProfileFile(path).profile.story.vars == {"n": 1}


def test_the_best_time_and_the_most_coins_are_kept_apart(tmp_path):
    saves = ProfileFile(tmp_path / "new" / "progress.json")
    saves.profile.note("a", Best(ticks=100, coins=1))
    saves.profile.note("a", Best(ticks=200, coins=5))
    saves.write()
    assert ProfileFile(saves.path).profile.levels == {"a": Best(ticks=100, coins=5)}


def test_two_copies_of_the_game_keep_each_others_progress(path):
    first, second = ProfileFile(path), ProfileFile(path)
    for saves, level in ((first, "a"), (second, "b")):
        saves.profile.note(level, Best(ticks=1, coins=1))
        saves.write()
    assert set(ProfileFile(path).profile.levels) == {"a", "b"}


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b'{"version": 1, "lev',
        b"\x81\x00\xff",
        b"[]",
        b"[" * 9999,
        b'{"version": 1, "levels": 3}',
    ],
    ids=["empty", "cut off", "binary", "foreign", "deep", "wrong"],
)
def test_a_damaged_save_is_set_aside_each_time(path, data):
    for _ in range(2):
        path.write_bytes(data)
        saves = ProfileFile(path)
        saves.write()
    aside = sorted(path.parent.glob("*damaged*"))
    assert [file.read_bytes() for file in aside] == [data, data]
    assert str(aside[1]) in saves.notices[0]
    assert ProfileFile(path).notices == []


def test_a_newer_releases_save_is_left_alone(path):
    path.write_text('{"version": 3}', encoding="utf-8")
    saves = ProfileFile(path)
    saves.write()
    assert path.read_text(encoding="utf-8") == '{"version": 3}'
    assert "newer release" in saves.notices[0]


def test_a_folder_that_cannot_be_made_is_named(path):
    path.write_bytes(b"")
    with pytest.raises(BadInput, match="cannot be made"):
        ProfileFile(path / "progress.json").write()
