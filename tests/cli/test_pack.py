"""All of `pack` but PyInstaller's own work, which takes a minute."""

import sys
from pathlib import Path

import pytest

from platformer.content.project import find_project
from platformer.packing import freezing
from tests.cli.running import run
from tests.content.assets.making import game, sheet
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

PROGRAM = Path("out", "hollow.exe" if sys.platform == "win32" else "hollow")


@pytest.fixture(autouse=True)
def frozen(monkeypatch):
    def freeze(scratch, game, plugins, tuning):
        write(scratch / "dist/game/_internal/library", "")
        return write(scratch / "dist/game/game", f"tuning={tuning}")

    monkeypatch.setattr(freezing, "freeze", freeze)
    monkeypatch.setattr(freezing, "find_spec", lambda name: name)


def packed():
    folder = Path("out/_internal/game/hollow")
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_it_carries_what_the_game_reads_and_nothing_else():
    game("{sheet: ../art/elf.png}")
    for name in ("art/elf.png", "art/draft.png", "assets/.hidden.png"):
        sheet(f"hollow/{name}")
    assert run("pack", "hollow", "out").status == 0
    assert PROGRAM.read_text(encoding="utf-8") == "tuning=False"
    assert packed() == {
        *("game.yaml", "config/goblin.yaml", "levels/cellar.yaml", "levels/rooftops.yaml"),
        *("assets/skins.yaml", "assets/goblin.png", "art/elf.png"),
    }


def test_a_folder_with_no_game_file_is_packed_under_its_own_name():
    game()
    Path("hollow/game.yaml").unlink()
    assert run("pack", "hollow", "out").status == 0
    found = find_project(Path("out/_internal/game/hollow")).game
    assert (found.title, found.campaign) == ("hollow", ("cellar", "rooftops"))


def test_only_force_replaces_and_then_only_the_packed_game():
    game()
    run("pack", "hollow", "out")
    notes, stale = write("out/notes.txt", "mine"), write("out/_internal/stale", "")
    assert run("pack", "hollow", "out", "--tuning").status == 2
    assert (PROGRAM.read_text(encoding="utf-8"), stale.exists()) == ("tuning=False", True)
    assert run("pack", "hollow", "out", "--tuning", "--force").status == 0
    assert (PROGRAM.read_text(encoding="utf-8"), stale.exists()) == ("tuning=True", False)
    assert notes.exists()


@pytest.mark.parametrize("out", [".", "hollow", "hollow/levels/out", "hollow/game.yaml"])
def test_it_never_writes_among_the_games_own_files(out):
    game()
    before = sorted(Path().rglob("*"))
    assert run("pack", "hollow", out, "--force").status == 2
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("skin", "goblin", "said"),
    [
        ("{sheet: goblin.png}", "helth: 3", "goblin.yaml:2:1: unknown key 'helth'"),
        ("{sheet: ../../elf.png}", "", "elf.png: the game uses this file, which is outside"),
        ("{sheet: 'HERE/hollow/assets/goblin.png'}", "", "by its whole path: use a relative one"),
    ],
)
def test_a_game_that_would_not_work_is_not_packed(skin, goblin, said):
    game(skin.replace("HERE", str(Path.cwd())), goblin)
    sheet("elf.png")
    result = run("pack", "hollow", "out")
    assert (result.status, said in result.err, Path("out").exists()) == (2, True, False)


def test_a_game_packed_into_its_own_folder_is_not_checked_twice():
    game()
    before = run("check", "hollow").err
    assert run("pack", "hollow", "hollow/dist").status == 0
    assert run("check", "hollow").err == before
