"""Live reload and saving, on a running world with no window."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from platformer import paths
from platformer.content import watcher
from platformer.content.characters import archetypes
from platformer.content.load import NO_OPTIONS, load_level
from platformer.tuning.controls import pages
from platformer.tuning.level_changes import commands
from platformer.tuning.live_edits import LiveEdits, describe_unsaved, save_all
from platformer.world.commands import ReplaceLevel, Retune
from platformer.world.simulation import Simulation
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401

LEVEL = """\
grid: |
  P.........k..k......
  ####################
legend: {k: {enemy: kid}}
enemies: [{archetype: kid, at: [18, 1], id: odd, set: {movement: {run_speed: 1}}}]
"""
KID = "extends: base  # mine\r\nhealth: 4\r\n"
SPEED = ("movement", "run_speed")


class Game:
    def __init__(self, level="a.yaml"):
        self.edits = LiveEdits(load_level(level), NO_OPTIONS, {})
        self.world = Simulation(self.edits.level())
        self.sent = []

    def wait(self, seconds):
        for _ in range(round(seconds * 60)):
            if self.edits.changed_files(1 / 60):
                self.edits.reload()
            needed = commands(self.world.level, self.edits.level())
            self.sent += needed
            self.world.step(commands=needed)

    def speeds(self):
        self.wait(1 / 60)
        return [enemy.spawn.settings.movement.run_speed for enemy in self.world.enemies]


@pytest.fixture
def game():
    write("config/base.yaml", "movement: {run_speed: 3}\nvision: {always_aware: true}\n")
    write("config/kid.yaml", KID.encode("utf-16"))
    write("a.yaml", LEVEL)
    return Game()


def test_a_saved_parent_shows_within_half_a_second_and_enemies_keep_their_place(game):
    game.wait(2)
    before = game.world.frame().actors[1]
    write("config/base.yaml", "movement: {run_speed: 0.25}\nvision: {always_aware: true}\n")
    game.wait(0.3)
    after = game.world.frame().actors[1]
    assert game.speeds() == [0.25, 0.25, 1]
    assert after.state == before.state == "chase"
    assert before.x - 1 < after.x < before.x < 9
    assert [type(command) for command in game.sent] == [Retune]


def test_an_edited_level_replaces_the_terrain(game):
    write("a.yaml", LEVEL.replace("P...", "P..#"))
    game.wait(0.3)
    assert game.world.level.tiles[0][3] == "#"
    assert [type(command) for command in game.sent] == [ReplaceLevel]


@pytest.mark.parametrize("first_step", ["empty", "rename", "half"])
def test_a_save_in_two_steps_is_seen_as_one(game, first_step):
    base, text = Path("config/base.yaml"), "health: 2\nmovement: {run_speed: 7}\n"
    if first_step == "rename":
        base.rename("config/base.yaml~")
    else:
        write(base, text[:10] if first_step == "half" else "")
    game.wait(0.1 if first_step == "half" else 0.6)
    assert not game.edits.problems
    write("draft", text).replace(base)
    game.wait(0.3)
    assert game.speeds() == [7, 7, 1]
    assert {command.settings.movement.run_speed for command in game.sent} == {7, 1}


def test_a_broken_file_is_reported_and_the_last_good_settings_stay(game):
    write("config/kid.yaml", "extends: ../new/body.yaml\n")
    game.wait(0.3)
    assert (game.edits.problems[0].line, game.sent) == (1, [])
    assert "mend" in mistakes(game.edits.save, "kid-1")[0]
    write("new/body.yaml", "movement: {run_speed: 9}")
    game.wait(1.5)
    assert (game.edits.problems, game.speeds()) == ((), [9, 9, 1])


def test_an_edit_made_while_the_game_was_starting_is_not_missed(game):
    loaded = load_level("a.yaml")
    write("config/base.yaml", "movement: {run_speed: 7}")
    game.edits = LiveEdits(loaded, NO_OPTIONS, {})
    game.wait(0.3)
    assert game.speeds() == [7, 7, 1]


def test_save_writes_only_the_change_and_only_to_its_own_file(game):
    base = Path("config/base.yaml").read_bytes()
    game.edits.change("kid-1", SPEED, 6.5)
    game.edits.change("kid-1", ("health",), 9)
    game.edits.change("kid-1", ("health",), 4)
    assert game.speeds() == [6.5, 6.5, 6.5]
    assert game.edits.hidden_changes(["kid-1"]) == {"movement.run_speed": "a.yaml:5"}
    saved = game.edits.save("kid-1")
    assert saved.read_bytes() == (KID + "movement: {run_speed: 6.5}\r\n").encode("utf-16")
    assert Path("config/base.yaml").read_bytes() == base
    assert (game.speeds(), game.edits.unsaved) == ([6.5, 6.5, 1], {})


def test_revert_undoes(game):
    game.edits.change("kid-2", SPEED, 6.5)
    game.wait(0.1)
    game.edits.revert("kid-1")
    assert game.speeds() == [3, 3, 1]


def test_save_never_overwrites_an_edit_made_meanwhile(game):
    game.edits.change("kid-1", SPEED, 6.5)
    game.edits.change("kid-1", ("health",), 9)
    kid = write("config/kid.yaml", "extends: base\nhealth: 20\n")
    assert "edited meanwhile" in mistakes(game.edits.save, "kid-1")[0]
    assert game.edits.reload() == ["health"]
    game.edits.save("kid-1")
    assert kid.read_bytes() == b"extends: base\nhealth: 20\nmovement: {run_speed: 6.5}\n"


def test_an_installed_archetype_is_copied_to_the_users_folder(monkeypatch):
    installed = Path("site/platformer/_data/config").resolve()
    shutil.copytree(paths.SHIPPED_CONFIG, installed)
    write(installed / "kid.yaml", b"# shipped\nhealth: 4\n")
    monkeypatch.setattr(paths, "INSTALLED", True)
    for module in paths, archetypes:
        monkeypatch.setattr(module, "SHIPPED_CONFIG", installed)
    game = Game(write("a.yaml", LEVEL))
    game.edits.change("kid-1", ("health",), 9)
    game.edits.save("kid-1")
    assert (installed / "kid.yaml").read_bytes() == b"# shipped\nhealth: 4\n"
    assert Path("config/kid.yaml").read_bytes() == b"# shipped\nhealth: 9\n"
    assert game.edits.settings_of("kid-2").health == 9


def test_a_spawned_enemy_follows_its_file_and_outlasts_a_reload(game):
    write("config/new.yaml", "movement: {run_speed: 2}")
    assert game.edits.add_enemy("new", (5, 1), -1) == "new-1"
    assert game.edits.add_enemy("kid", (6, 1), 1) == "kid-3"
    assert game.speeds() == [3, 3, 1, 2, 3]
    write("config/new.yaml", "movement: {run_speed: 2.5}")
    write("a.yaml", LEVEL + "name: Edited\n")
    game.wait(0.3)
    assert game.speeds() == [3, 3, 1, 2.5, 3]


def test_save_all_reaches_a_level_that_was_left_and_an_edit_made_meanwhile_wins(game):
    game.edits.change("kid-1", SPEED, 6)
    game.edits.change("kid-1", ("health",), 7)
    write("config/other.yaml", "# mine")
    write("b.yaml", "grid: |\n  P.k\n  ###\nlegend: {k: {enemy: other}}")
    drafts = game.edits.unsaved
    LiveEdits(load_level("b.yaml"), NO_OPTIONS, drafts).change("other-1", ("health",), 2)
    assert describe_unsaved(drafts) == ["kid: movement.run_speed, health", "other: health"]
    write("config/kid.yaml", "extends: base\nhealth: 5\n")
    saved, problems = save_all(drafts)
    assert [path.read_text(encoding="utf-8") for path in saved] == [
        "extends: base\nhealth: 5\nmovement: {run_speed: 6}\n",
        "# mine\nhealth: 2\n",
    ]
    assert (problems, drafts) == ([], {})


def test_a_folder_of_size_0_as_on_windows_is_not_a_half_saved_file(monkeypatch):
    def windows_stat(path, real=os.stat):
        found = real(path)
        times = {"st_mtime_ns": found.st_mtime_ns + len([*path.iterdir()]), "st_ctime_ns": 0}
        return SimpleNamespace(st_mode=found.st_mode, st_size=0, st_ino=0, **times)

    monkeypatch.setattr(watcher, "os", SimpleNamespace(stat=windows_stat))
    watching = watcher.Watcher()
    watching.watch([Path()], read_at=2**63)
    write("new.yaml", "health: 1")
    assert any(watching.changed(1 / 60) for _ in range(20))


WITCH = """\
vision: {always_aware: true}
behaviour: {alert_time: 0}
numbers: {wait: 5}
attacks:
  call: {kind: summon, summons: imp, reach: 20, most: 1}
  poke:
states: {lurk: {set: {movement: {run_speed: 1}}, go: {chase: time > wait}}}
start: lurk
"""


@pytest.fixture
def witch():
    write("config/witch.yaml", WITCH)
    write("config/imp.yaml", "movement: {run_speed: 0}  # lazy\n")
    write("a.yaml", "grid: |\n  P.........k\n  ###########\nlegend: {k: {enemy: witch}}")
    return Game()


def test_named_settings_are_tuned_in_the_game_and_saved_in_place(witch):
    witch.edits.change("witch-1", ("numbers", "wait"), 0.1)
    witch.edits.change("witch-1", ("attacks", "poke", "reach"), 2)
    witch.edits.change("witch-1", ("states", "lurk", "set", *SPEED), 3)
    witch.wait(0.2)
    assert witch.world.frame().actors[1].state == "chase"
    assert list(witch.edits.settings_of("witch-1").attacks) == ["call", "poke"]
    saved = WITCH.replace("5}", "0.1}").replace("poke:", "poke: {reach: 2}").replace("d: 1", "d: 3")
    assert witch.edits.save("witch-1").read_text(encoding="utf-8") == saved


def test_a_summoned_archetype_is_tuned_saved_and_reloaded(witch):
    witch.edits.change("witch-1", ("numbers", "wait"), 0)
    witch.wait(1)
    imp = witch.world.frame().actors[2]
    witch.edits.note_summoned([imp], imp.id)
    witch.edits.change(imp.id, SPEED, 2)
    witch.wait(0.8)
    assert witch.world.frame().actors[2].vx == -2
    assert (
        witch.edits.save(imp.id).read_text(encoding="utf-8") == "movement: {run_speed: 2}  # lazy\n"
    )
    write("config/imp.yaml", "movement: {run_speed: 1}\n")
    witch.wait(0.5)
    assert witch.world.frame().actors[2].vx == -1


def test_an_unsaved_value_goes_with_the_state_that_held_it(witch):
    witch.edits.change("witch-1", ("states", "lurk", "set", *SPEED), 8.5)
    write("config/witch.yaml", "movement: {run_speed: 1}")
    assert witch.edits.reload() == ["states.lurk.set.movement.run_speed"]
    witch.wait(0.1)
    assert witch.world.frame().actors[1].state == "idle"


def test_a_reload_follows_attacks_that_have_only_changed_places(witch):
    call, poke = WITCH.splitlines(keepends=True)[4:6]
    write("config/witch.yaml", WITCH.replace(call + poke, poke + call))
    witch.wait(0.3)
    assert list(witch.world.enemies[0].settings.attacks) == ["poke", "call"]


def test_what_only_the_level_gives_is_tuned_for_that_enemy_and_never_saved(game):
    own = "set: {phases: {mad: {when: health < 2, set: {movement: {run_speed: 1}}}}}"
    write("a.yaml", LEVEL.replace("set: {movement: {run_speed: 1}}", own))
    game.wait(0.3)
    key = ("phases", "mad", "set", *SPEED)
    game.edits.change("odd", key, 7)
    game.edits.change("odd", ("health",), 9)
    game.wait(0.1)
    kid, _, odd = (enemy.settings for enemy in game.world.level.enemies)
    assert (kid.phases, odd.phases["mad"].set) == ({}, {"movement": {"run_speed": 7}})
    assert "phases.mad is not kid's own" in mistakes(game.edits.save, "odd")[0]
    assert (
        Path("config/kid.yaml").read_text(encoding="utf-16") == "extends: base  # mine\nhealth: 9\n"
    )
    assert game.edits.unsaved_of("odd") == {key: 7}


RULES = """\
start: s
on: {died: [{spawn: grunt, count: 2}, {push: [1, 4]}]}  # two
attack: {on: {strike: {apply: {movement: {run_speed: 2}}, for: 3}}}
states:
  s:
    do:
      - face
      - {wait: 0.5}
"""


@pytest.mark.parametrize("file", ["kid", "base"])
def test_each_number_of_a_step_has_a_slider_and_is_saved(game, file):
    write(f"config/{file}.yaml", RULES)
    game.wait(1)
    controls = pages(game.edits.settings_of("kid-1"))["rules"][""]
    assert [(it.heading, it.label) for it in controls] == [
        ("on died", "spawn count"),
        ("on died", "push x"),
        ("on died", "push y"),
        ("in s", "wait"),
        ("on strike of attack", "apply run_speed"),
        ("on strike of attack", "apply for"),
    ]
    for control in controls:
        value = control.slid(game.edits.settings_of("kid-1"), 1)
        game.edits.change("kid-1", control.setting.path, value)
    tried = game.edits.settings_of("kid-1")
    game.edits.save("kid-1")
    game.wait(0.1)
    saved = game.world.enemies[0].settings
    assert [it.read(saved) for it in controls] == [it.span[1] for it in controls]
    assert (saved.on, saved.states) == (tried.on, tried.states) and saved.states["s"].do[
        0
    ] == "face"
    assert "# two" in Path(f"config/{file}.yaml").read_text(encoding="utf-8")
