"""All of `pack` but PyInstaller's own work, which takes a minute: `.ci/try-pack` covers that."""

import json
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

from platformer.cli.packed import self_test
from platformer.content.errors import BadInput, Problem
from platformer.content.plugins import load_plugins
from platformer.content.project import find_project
from platformer.packing import freezing
from platformer.packing.freezing import modules_imported_by
from tests.cli.running import run
from tests.content.assets.making import game, sheet
from tests.content.maps import ldtk
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="an .app has another layout")
needs_links = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links")
PROGRAM = Path("out", freezing.program_name("hollow"))


@pytest.fixture(autouse=True)
def frozen(monkeypatch):
    def freeze(scratch, project, shipped, plugins, tuning):
        shutil.copytree(project.folder, scratch / "dist/_internal/game" / project.folder.name)
        write(scratch / "dist/_internal" / ("sliders" if tuning else "library"), "")
        program = write(scratch / "dist/program", f"tuning={tuning}")
        return freezing.Frozen(program, [Path(yaml.__file__)])

    monkeypatch.setattr(freezing, "freeze", freeze)
    monkeypatch.setattr(freezing, "try_out", lambda program, scratch: None)
    monkeypatch.setattr(freezing, "find_spec", lambda it: it == "PyInstaller" or find_spec(it))


def packed():
    folder = Path("out/_internal/game/hollow")
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    return files - {"config/.keep"}


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_it_carries_what_the_game_reads_and_nothing_else():
    game("{sheet: ../art/elf.png}")
    for name in ("art/elf.png", "art/draft.png", "assets/.hidden.png"):
        sheet(f"hollow/{name}")
    for name in ("config/secrets.env", "config/goblin.yaml~", "assets/wip/a.psd", "config/b.yaml"):
        write(f"hollow/{name}", "health: 3")
    result = run("pack", "hollow", "out")
    assert result.status == 0
    assert [line.strip() for line in result.err.splitlines() if line.startswith("  ")] == [
        *("art/draft.png", "assets/.hidden.png", "assets/goblin.png", "assets/wip/"),
        *("config/b.yaml", "config/goblin.yaml~", "config/secrets.env"),
    ]
    assert PROGRAM.read_text(encoding="utf-8") == "tuning=False"
    assert packed() == {
        *("game.yaml", "config/goblin.yaml", "levels/cellar.yaml", "levels/rooftops.yaml"),
        *("assets/skins.yaml", "art/elf.png"),
    }


def test_it_carries_an_ldtk_project_with_its_rooms_and_art():
    game()
    hall = ldtk.room("Hall", ldtk.grid(autoLayerTiles=[ldtk.tile(0, 3)]))
    outline = hall | {"layerInstances": None, "externalRelPath": "world/Hall.ldtkl"}
    project = ldtk.project(outline, tileset={"relPath": "../art/tiles.png"})
    write("hollow/levels/world.ldtk", json.dumps(project))
    write("hollow/levels/world/Hall.ldtkl", json.dumps(hall))
    write("hollow/levels/world/backups/old.ldtk", json.dumps(project))
    write("hollow/game.yaml", "campaign: [world]")
    sheet("hollow/art/tiles.png")
    assert run("pack", "hollow", "out").status == 0
    assert {name for name in packed() if name.startswith(("levels", "art"))} == {
        *("levels/world.ldtk", "levels/world/Hall.ldtkl", "art/tiles.png")
    }


def test_a_folder_with_no_game_file_is_packed_under_its_own_name():
    game()
    Path("hollow/game.yaml").unlink()
    assert run("pack", "hollow", "out").status == 0
    found = find_project(Path("out/_internal/game/hollow")).game
    assert (found.title, found.campaign) == ("hollow", ("cellar", "rooftops"))


def test_it_carries_a_level_that_only_an_exit_leads_to_and_no_draft():
    game()
    room = "grid: |\n  P.E\n  ###\nlegend: {E: {exit: %s}}"
    write("hollow/levels/cellar.yaml", room % "secret")
    write("hollow/levels/secret.yaml", room % "cellar")
    write("hollow/levels/draft.yaml", room % "cellar")
    write("hollow/game.yaml", "campaign: [cellar]")
    assert run("pack", "hollow", "out").status == 0
    assert {name for name in packed() if "levels" in name} == {
        "levels/cellar.yaml",
        "levels/secret.yaml",
    }


def test_it_carries_the_levels_that_effects_lead_to():
    game()
    write("hollow/config/porter.yaml", "on: {died: {exit: by-rule}}")
    write(
        "hollow/levels/cellar.yaml",
        """
        grid: "P.d\\n###"
        legend: {d: {item: pass}}
        items: {pass: {take: {exit: by-item}}}
        triggers: [{when: time > 5, do: [{spawn: porter}, {exit: by-trigger}]}]
        """,
    )
    for name in "by-rule", "by-item", "by-trigger":
        write(f"hollow/levels/{name}.yaml", "grid: |\n  P.G\n  ###")
    write("hollow/game.yaml", "campaign: [cellar]")
    assert run("pack", "hollow", "out").status == 0
    assert packed() >= {"levels/by-rule.yaml", "levels/by-item.yaml", "levels/by-trigger.yaml"}


def test_with_tuning_it_carries_every_archetype_for_the_sandbox():
    game()
    write("hollow/config/spare.yaml", "health: 3")
    write("hollow/config/secrets.env", "KEY=1")
    assert run("pack", "hollow", "out", "--tuning").status == 0
    assert {name for name in packed() if "config" in name} == {
        "config/goblin.yaml",
        "config/spare.yaml",
    }


@needs_links
def test_a_link_is_followed_only_if_the_game_uses_it():
    game()
    Path("hollow/config/goblin.yaml").rename("goblin.yaml")
    Path("hollow/config/goblin.yaml").symlink_to(Path("goblin.yaml").resolve())
    Path("hollow/assets/notes.txt").symlink_to(write("private.txt", "mine").resolve())
    assert run("pack", "hollow", "out").status == 0
    assert ("config/goblin.yaml" in packed(), "assets/notes.txt" in packed()) == (True, False)


def test_licences_and_credits_go_beside_the_program():
    game()
    write("hollow/assets/License.txt", "Goblins by Ann, CC0")
    assert run("pack", "hollow", "out").status == 0
    texts = {path.stem: path.read_text(encoding="utf-8") for path in Path("out/licences").iterdir()}
    assert "Goblins by Ann" in texts["game"]
    assert "SIL OPEN FONT LICENSE" in texts["fonts"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["python"]
    assert "Permission is hereby granted" in texts[f"pyyaml-{yaml.__version__}"]
    assert not any(name.startswith("pytest") for name in texts)
    credits = Path("out/CREDITS.txt").read_text(encoding="utf-8")
    assert all(f"licences/{name}.txt" in credits for name in texts)


def test_only_force_replaces_and_then_only_what_pack_wrote():
    game()
    run("pack", "hollow", "out")
    mine = write("out/notes.txt", "mine"), write("out/_internal/notes.txt", "mine")
    earlier = Path("out/_internal/library")
    assert run("pack", "hollow", "out", "--tuning").status == 2
    assert (PROGRAM.read_text(encoding="utf-8"), earlier.exists()) == ("tuning=False", True)
    assert run("pack", "hollow", "out", "--tuning", "--force").status == 0
    assert (PROGRAM.read_text(encoding="utf-8"), earlier.exists()) == ("tuning=True", False)
    assert all(path.exists() for path in mine)


@pytest.mark.parametrize("name", ["_internal/thesis.txt", PROGRAM.name, "CREDITS.txt"])
def test_force_never_replaces_what_only_has_the_same_name(name):
    game()
    write(f"out/{name}", "mine")
    before = everything()
    result = run("pack", "hollow", "out", "--force")
    assert (result.status, "is in the way" in result.err, everything()) == (2, True, before)


def test_an_edited_list_of_packed_files_removes_nothing_outside():
    game()
    precious = write("precious.txt", "mine")
    write("out/.packed.json", json.dumps({"files": ["../precious.txt", str(precious.resolve())]}))
    assert run("pack", "hollow", "out", "--force").status == 0
    assert precious.exists()


def test_a_program_that_does_not_load_replaces_nothing(monkeypatch):
    def try_out(program, scratch):
        raise BadInput(Problem("", "the packed game does not load"))

    game()
    run("pack", "hollow", "out")
    before = everything()
    monkeypatch.setattr(freezing, "try_out", try_out)
    assert (run("pack", "hollow", "out", "--force", "--tuning").status, everything()) == (2, before)


def test_the_self_test_names_what_is_missing():
    game()
    folder = Path("hollow").resolve()
    assert self_test(folder, [], ["json"], tuning=False) == ""
    assert "No module named 'absent'" in self_test(folder, [], ["absent"], tuning=False)
    Path("hollow/config/goblin.yaml").unlink()
    assert "goblin" in self_test(folder, [], [], tuning=False)


def test_what_a_plugin_imports_only_when_called_is_found(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    plugin = write("mods/my-mod.py", "def later():\n    from mod_tools import sums").resolve()
    write("mods/mod_tools/__init__.py", "")
    write("mods/mod_tools/sums.py", "from . import more\nraise SystemExit('never run here')")
    write("mods/mod_tools/more.py", "import colorsys\nimport absent")
    load_plugins([plugin])
    found = modules_imported_by([plugin])
    assert found == ["mod_tools", "mod_tools.sums", "mod_tools.more", "colorsys"]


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
