import json
import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from jsonschema import Draft7Validator

from platformer.brain.settings.states import Cue
from platformer.content.assets.catalogue import read_catalogue
from platformer.content.project import demo_project, find_project
from platformer.content.schemas import schema_files
from platformer.look.sounds import EVENTS
from platformer.paths import SHIPPED_ASSETS
from tests.cli.running import run
from tests.content.assets.making import LEVEL, aseprite, game, wav
from tests.content.typing_files import FLAT, in_empty_folder, mistakes, write  # noqa: F401

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "own-game.md"


def test_a_game_is_found_from_a_file_in_it_or_from_within(monkeypatch):
    folder = game()
    assert find_project().is_demo
    assert find_project(Path("hollow/levels/cellar.yaml")).game.title == "Goblin Hollow"
    monkeypatch.chdir("hollow/assets")
    assert find_project().folder == folder


def test_a_level_may_be_called_game():
    write("game.yaml", FLAT)
    write("config/mine.yaml", "health: 1")
    assert find_project().is_demo
    assert run("check", ".").err == "Checked 1 archetype and 1 level: all is well.\n"


def test_an_empty_game_file_means_the_folders_name_and_all_of_its_levels():
    folder = game()
    write("hollow/game.yaml", "")
    for name in ("cave10", "cave2"):
        write(f"hollow/levels/{name}.yaml", LEVEL.format(name))
    found = find_project(folder).game
    assert (found.title, found.campaign) == ("hollow", ("cave2", "cave10", "cellar", "rooftops"))


def test_each_game_keeps_its_progress_apart():
    folder, files = game(), []
    for text in (
        "title: 洞窟",
        "title: 屋根",
        "title: ../..",
        "{title: A, id: x}",
        "{title: B, id: x}",
    ):
        write("hollow/game.yaml", text)
        files.append(find_project(folder).progress_file)
    assert len({*files, demo_project().progress_file}) == 5
    assert files[-1] == files[-2]
    assert all(file.resolve().parents[2] == demo_project().progress_file.parent for file in files)


def test_own_themes_and_skins_add_to_the_shipped_ones():
    folder = game("{extends: hero, sheet: art\\goblin.png}")
    write("hollow/assets/themes.yaml", "themes: {Meadow: {top: a.png}, fall: {extends: meadow}}")
    own, shipped = read_catalogue(folder), read_catalogue(None)
    assert own.skins["goblin"].sheet == str(folder / "assets/art/goblin.png")
    assert (own.skins["goblin"].weapon, own.skins["goblin"].animations) == ("sword", {})
    assert own.skins["hero"] == shipped.skins["hero"]
    changed = shipped.themes["meadow"].model_copy(update={"top": str(folder / "assets/a.png")})
    assert own.themes["fall"] == own.themes["meadow"] == changed


@pytest.mark.parametrize(
    ("file", "typed", "status", "said"),
    [
        ("game", "campaign: [celar]", 2, "1:12: there is no level called 'celar'. Did you mean"),
        ("game", "campaign: [cellar, levels/Cellar.yaml]", 2, "1:20: 'cellar' is in the campaign"),
        ("game", "titel: A", 2, "1:1: unknown key 'titel'. Did you mean 'title'?"),
        ("skins", "skins: {}", 2, "1:1: this is read only if it is assets/skins.yaml"),
        ("assets/skins", "skins: {goblin: {frame: [8, 8]}}", 2, "1:17: skins.goblin: it has no pi"),
        ("assets/skins", "skins: {a: {extends: b}, b: {extends: a}}", 2, "a cycle: a -> b -> a"),
        ("assets/skins", "skins: {a: {extends: heor}}", 2, "1:22: there is no skin called 'heor'"),
        ("assets/skins", "skins: {goblin: {sheet: no.png}}", 0, "1:25: warning: hollow"),
        ("assets/skins", "skins: {a: {extends: hero, weapon: swrod}}", 0, "Did you mean 'sword'"),
        ("assets/skins", "skins: {hero: {animations: {idle: [0-999999999]}}}", 2, "1,000 frames"),
        ("assets/themes", "themes: {a: {turf: green}}", 2, "1:20: themes.a.turf must be a colour"),
        ("assets/themes", "themes: {a: {backdrop: [no.png]}}", 0, "1:25: warning: hollow"),
        (
            "assets/sounds",
            "anyone: {hit: goblin.png}",
            0,
            "goblin.png: it is damaged, or not a WAV",
        ),
        ("assets/sounds", "music: {a: {file: a.wav, volume: 9}}", 2, "1:34: music.a.volume must"),
        ("assets/sounds", "anyone: {jumpd: a.wav}", 0, "1:10: warning: no event, state, attack"),
        ("assets/sounds", "archetypes: {gobiln: {}}", 0, "is not used. Did you mean 'goblin'?"),
        ("assets/skins", "skins: {hero: {animations: {wlak: [idle]}}}", 0, "1:29: warning: no att"),
        ("levels/cellar", FLAT, 0, "cellar.yaml: warning: it is in the campaign, but has no goal"),
        ("levels/cellar", FLAT + "music: drip", 0, "4:8: warning: there is no music called 'drip'"),
    ],
)
def test_check_says_where_a_mistake_is(file, typed, status, said):
    game()
    write(f"hollow/{file}.yaml", typed)
    result = run("check", "hollow")
    assert (result.status, said in result.err) == (status, True), result.err


def test_checking_a_level_checks_the_art_that_it_uses():
    game()
    assert run("check", "hollow/levels/cellar.yaml").err.endswith("all is well.\n")
    write("hollow/assets/goblin.png", "")
    assert "goblin.png: it is damaged" in run("check", "hollow/levels/cellar.yaml").err


def test_names_that_a_level_or_an_archetype_gives_are_not_warned_of():
    listed = "{Slam: [0], paw: [0], hurt: [0], sleep: [0]}"
    game(f"{{sheet: goblin.png, animations: {listed}}}", "attacks: {slam: {}}")
    pawing = "{archetype: goblin, at: [5, 1], set: {start: paw, states: {paw: {do: wait}}}}"
    write("hollow/levels/cellar.yaml", f"{FLAT}enemies: [{pawing}]")
    write(
        "hollow/assets/sounds.yaml", "{archetypes: {goblin: {paw: a.wav}}, music: {cellar: a.wav}}"
    )
    wav("hollow/assets/a.wav")
    assert run("check", "hollow/assets").err == "Checked 2 asset lists: all is well.\n"


def test_check_lists_the_tags_that_never_show_wherever_it_is_run():
    placed = "enemies: [{archetype: grunt, at: [1, 1], set: {look: {sprite: goblin}}}]"
    game("{aseprite: goblin.json}", "attacks: {slam: {}}")
    write("hollow/levels/cellar.yaml", LEVEL.format("Cellar") + placed)
    names = "Idle", "Slam", "Attack 1", "Attack 2"
    tags = [{"name": name, "from": n, "to": n} for n, name in enumerate(names)]
    aseprite("hollow/assets/goblin.json", tags, image="goblin.png")
    said = run("check", "hollow").err
    assert "never shows attack_2. To use one, write `animations: {NAME: {tag: attack_2}}`" in said
    assert "warning" not in said


def test_every_shipped_sound_has_an_occasion():
    assert read_catalogue(None).sounds[0][0].anyone.keys() <= {*EVENTS, *get_args(Cue)}


def schema_accepts(kind, text):
    Draft7Validator(json.loads(schema_files()[f"assets/schemas/{kind}.json"])).validate(
        yaml.safe_load(text)
    )


def test_the_manuals_examples_load_and_fit_their_schemas():
    examples = re.findall(r"```yaml\n# (\S+)\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert len(examples) == 5
    for name, text in examples:
        folder = game()
        write(folder / name, text)
        schema_accepts(Path(name).stem, text)
        assert run("check", folder / name).status == 0


@pytest.mark.parametrize("kind", ["skins", "themes", "sounds"])
def test_the_shipped_lists_fit_their_schemas(kind):
    schema_accepts(kind, (SHIPPED_ASSETS / f"{kind}.yaml").read_text("utf-8"))
