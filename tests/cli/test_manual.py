"""The examples in the manual work as it says."""

import json
import re
from pathlib import Path

from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

DOCS = Path(__file__).resolve().parents[2] / "docs"


def first_example(page):
    return re.search(r"```yaml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_example_files_are_sound():
    paths = [
        write(f"{page}.yaml", first_example(f"{page}.md")) for page in ("archetypes", "levels")
    ]
    assert run("check", *paths).err == "Checked 1 archetype and 1 level: all is well.\n"


def test_the_tutorials_frog_gets_there_only_once_it_is_tuned(monkeypatch):
    run("init", "my-game")
    monkeypatch.chdir("my-game")
    write("config/frog.yaml", first_example("tutorial.md"))
    starter = Path("levels/starter.yaml")
    write(starter, starter.read_text(encoding="utf-8").replace("enemy: grunt", "enemy: frog"))

    def is_hit(*sets):
        flags = "--start", "19.5,6", "--trace", "-", "--set", "vision.always_aware=true"
        lines = map(json.loads, run("simulate", "starter", *flags, *sets).out.splitlines())
        return any(line["actors"][0]["health"] < 5 for line in lines)

    assert not is_hit()
    assert is_hit("--set", "movement.jump_height=4.5")
