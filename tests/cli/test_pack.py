"""All of `pack` but PyInstaller's own work, which takes a minute."""

import sys
from pathlib import Path

import pytest

from platformer.tuning import packing
from tests.cli.running import run
from tests.content.assets.making import game, sheet
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

PROGRAM = Path("out", "hollow.exe" if sys.platform == "win32" else "hollow")


@pytest.fixture(autouse=True)
def frozen(monkeypatch):
    def freeze(scratch, plugins, tuning):
        write(scratch / "dist/game/_internal/library", "")
        return write(scratch / "dist/game/game", f"tuning={tuning}").parent

    monkeypatch.setattr(packing, "_freeze", freeze)
    monkeypatch.setattr(packing, "find_spec", lambda name: name)


def packed():
    folder = Path("out/_internal/game")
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
    ],
)
def test_a_game_that_would_not_work_is_not_packed(skin, goblin, said):
    game(skin, goblin)
    sheet("elf.png")
    result = run("pack", "hollow", "out")
    assert (result.status, said in result.err, Path("out").exists()) == (2, True, False)


def test_a_game_packed_into_its_own_folder_is_not_checked_twice():
    game()
    before = run("check", "hollow").err
    assert run("pack", "hollow", "hollow/dist").status == 0
    assert run("check", "hollow").err == before
