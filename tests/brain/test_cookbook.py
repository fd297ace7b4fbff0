"""The manual's enemies are the shipped ones, and its other examples do what it says."""

import re
from pathlib import Path

import pytest

from platformer.brain.machine import Machine
from platformer.checking.states import state_warnings
from tests.brain.scenes import STURDY, scene, settings, states
from tests.helpers import events, run

DOCS = Path(__file__).resolve().parents[2] / "docs"
YARD = "#..P....E.........#\n###################"


def examples(page):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)


NAMES = re.findall(r"^## (\w+)", (DOCS / "cookbook.md").read_text(encoding="utf-8"), re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "text"), list(zip(NAMES, examples("cookbook"), strict=True)), ids=NAMES
)
def test_a_recipe_is_the_shipped_file_and_is_short(name, text):
    assert settings(text) == settings(name.lower()) and len(text.splitlines()) <= 20
    assert run(scene(YARD, e=text), 120)[-1].actors[1].mind.reason


@pytest.mark.parametrize(
    "text", [it for page in ("states", "rules", "combat", "teams") for it in examples(page)]
)
def test_an_example_gives_no_warning_and_hurts_a_player_who_stands_still(text):
    assert not list(state_warnings(Machine(settings(text))))
    assert events(run(scene(YARD, e=text, player=STURDY), 300), "hit", "player")


def test_the_tutorials_frog_crouches_and_hops():
    frames = run(scene(YARD, e="".join(examples("tutorial"))), 600)
    assert "chase crouch hop chase" in " ".join(states(frames))
    assert frames[events(frames, "hit")[0][0] - 1].actors[1].state == "hop"
