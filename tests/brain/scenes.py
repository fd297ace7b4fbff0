"""A picture of a level, with letters for archetypes that are written in YAML or shipped."""

import json
import tempfile
from functools import cache
from pathlib import Path
from textwrap import dedent

from platformer.content.load import Options, load_archetype, load_level, load_player
from platformer.reasons import describe
from platformer.world.archetype import Spawn
from platformer.world.simulation import Simulation
from tests.helpers import changes, level, track

# A player who can stand about for as long as a test needs.
STURDY = "{extends: player, health: 99, defence: {anchored: true}}"


@cache
def settings(text):
    """A shipped archetype's name, or the text of a file."""
    if text.isidentifier():
        return load_player().settings if text == "player" else load_archetype(text).settings
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "test.yaml")
        path.write_text(dedent(text), encoding="utf-8")
        return load_archetype(path).settings


def scene(grid, *, player="player", seed=0, level_has=None, **legend):
    """A lower-case letter faces right and its capital left. Ids are e1, e2 and so on, by letter."""
    rows = dedent(grid).strip("\n").splitlines()
    enemies, counts = [], dict.fromkeys(legend, 0)
    for top, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if (letter := symbol.lower()) in legend:
                counts[letter] += 1
                spawn = {"id": f"{letter}{counts[letter]}", "at": (x + 0.5, len(rows) - 1 - top)}
                facing = 1 if symbol == letter else -1
                enemies.append(Spawn(**spawn, facing=facing, settings=settings(legend[letter])))
    letters = "".join(legend)
    blank = str.maketrans(letters + letters.upper(), "." * 2 * len(letters))
    built = level("\n".join(rows).translate(blank), enemies=enemies)
    hero = built.player.model_copy(update={"settings": settings(player)})
    return Simulation(built.model_copy(update={"player": hero, **(level_has or {})}), seed, True)


def game(folder, grid, *, seed=0, level="", **files):
    """As `scene`, but from files, so that archetypes can name each other and ids are checked."""
    (folder / "config").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / "config" / f"{name}.yaml").write_text(dedent(text), encoding="utf-8")
    legend = {name: {"enemy": name} for name in files if len(name) == 1}
    legend |= {name.upper(): {"enemy": name, "facing": "left"} for name in legend}
    text = f"grid: {json.dumps(dedent(grid).strip())}\nlegend: {json.dumps(legend)}\n"
    (folder / "level.yaml").write_text(text + dedent(level), encoding="utf-8")
    loaded = load_level(folder / "level.yaml", Options(config=folder / "config"))
    return Simulation(loaded.level, seed, True)


def states(frames, actor="e1"):
    return changes(it.state for it in track(frames, actor))


def turns(frames, actor="e1"):
    return len(changes(it.facing for it in track(frames, actor))) - 1


def said(frames, actor="e1"):
    """Its reasons, in words."""
    return changes(describe(it.mind.reason) for it in track(frames, actor))
