"""The examples in the manual work as it says."""

import re
from pathlib import Path

from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

DOCS = Path(__file__).resolve().parents[2] / "docs"


def first_example(page):
    return re.search(r"```yaml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_example_files_are_sound():
    paths = [
        write(f"{page}.yaml", first_example(f"{page}.md"))
        for page in ("archetypes", "rules", "levels", "items")
    ]
    assert run("check", *paths).err == "Checked 2 archetypes and 2 levels: all is well.\n"


def test_the_tutorials_frog_gets_there_only_once_it_is_tuned(monkeypatch):
    run("init", "my-game")
    monkeypatch.chdir("my-game")
    write("config/frog.yaml", first_example("tutorial.md"))
    starter = Path("levels/starter.yaml")
    write(starter, starter.read_text(encoding="utf-8").replace("enemy: grunt", "enemy: frog"))

    def comes_to(condition, *sets):
        return run("simulate", "starter", "--until", condition, *sets).status == 0

    assert comes_to("alive(frog) == 0")
    assert comes_to("health < 5", "--set", "frog:movement.run_speed=4.5")


def test_the_page_on_recordings_quotes_what_its_commands_print():
    level, script = (DOCS / "examples" / f"paddock.{suffix}" for suffix in ("yaml", "txt"))
    run("simulate", level, "--inputs", script, "--record", "fight.rec")
    printed = run("explain", "fight.rec").out + run("explain", "fight.rec", "--tick", "70").out
    printed += run("compare", "fight.rec", "--set", "charger:numbers.paw_time=1").out
    page = (DOCS / "recordings.md").read_text(encoding="utf-8")
    _, *excerpts = [
        text for kind, text in re.findall(r"```(\w*)\n(.*?)```", page, re.S) if not kind
    ]
    assert len(excerpts) == 3
    assert set("".join(excerpts).splitlines()) <= set(printed.splitlines())


def test_every_link_leads_somewhere_and_every_picture_is_shown():
    linked = set()
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked.add(target := (page.parent / name).resolve() if name else page)
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]
                assert anchor in anchors, f"{page.name}: {name}#{anchor}"
    assert set((DOCS / "images").iterdir()) <= linked


def test_nothing_sends_anyone_to_an_index_for_this_project_which_is_on_none():
    root = DOCS.parent
    for file in [root / "README.md", *DOCS.glob("*.md"), *root.glob("platformer/**/*.py")]:
        found = re.search(r"(install|uv add|uvx) \W?sensor-platformer", file.read_text("utf-8"))
        assert not found, file
