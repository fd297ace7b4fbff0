"""The real window, and real key presses sent through the X server."""

import subprocess
import sys
from pathlib import Path

from platformer.paths import recordings_folder
from platformer.ui.profile import ProfileFile
from platformer.units import TICK
from platformer.world.level import EMPTY, SOLID, SPIKES
from tests.cli.running import run
from tests.conftest import PATIENCE, until
from tests.ui.playing import screen

X_NAMES = {"Space": "space", "Enter": "Return", "X": "x", "Right": "Right"}


def next_keys(level, frame, held):
    """A plain player: run right, jump at walls, gaps and spikes, and fight whoever is ahead."""
    me, *enemies = frame.actors

    def cell(ahead, up):
        row = len(level.tiles) - 1 - int(me.y + up)
        return level.tiles[row][int(me.x + ahead)] if 0 <= row < len(level.tiles) else EMPTY

    near = [e.x - me.x for e in enemies if e.health and abs(e.y - me.y) < 4 and e.state != "idle"]
    if me.grounded and any(0 < offset < 1.9 for offset in near):
        return set() if "X" in held else {"X"}
    if me.grounded and me.x < 64 and any(0 < offset < 9 for offset in near):
        return set()  # let the lookout come over the gap
    if not me.grounded:
        return {"Right"} | (held & {"Space"} if me.vy > 0 else set())
    wall = cell(1.3, 0.5) == SOLID and cell(0.3, 0.5) in (EMPTY, SOLID)
    gap = all(cell(0.6, -depth) == EMPTY for depth in (0.5, 1.5, 2.5))
    danger = wall or gap or cell(1.5, 0.2) == SPIKES
    return {"Right", "Space"} if danger and "Space" not in held else {"Right"}


def test_from_the_title_through_the_first_level_to_the_results(window, xdotool):
    """The test is the clock, and waits for each key to arrive, so a slow machine plays alike."""
    from platformer.ui.flow import GameFlow

    def hold(keys):
        changes = [("keyup", key) for key in window.held - keys]
        changes += [("keydown", key) for key in keys - window.held]
        if changes:
            xdotool(*(word for verb, key in changes for word in (verb, "--delay", 0, X_NAMES[key])))
            until(lambda: window.held == keys, window.dispatch_events)

    window.activate()
    GameFlow(window).show_title()
    title = screen(window)
    hold({"Enter"})
    game, story = window.current_view, []
    while window.pages.top is None:
        assert game.session.frame.tick < 5000, game.session.frame.actors[0]
        hold(next_keys(game.session.run.level, game.session.frame, window.held))
        for _ in range(3):
            game.on_update(TICK)
            story += [(e.type, e.actor, e.x) for e in game.session.frame.events]
    hold(set())

    assert window.pages.top.title == "Level complete"
    assert screen(window) != title
    lookout = [(kind, x) for kind, actor, x in story if actor == "lookout" and kind != "entered"]
    assert lookout[0][0] == "alerted" and lookout[0][1] > 68  # beyond the gap
    assert any(kind == "landed" and x < 66.5 for kind, x in lookout)
    assert "died" in dict(lookout)
    assert ("died", "player") not in [event[:2] for event in story]
    best = ProfileFile(window.profile_file.path).profile.levels["meadow"]
    assert (best.ticks, best.coins) == (game.session.frame.tick, game.session.frame.coins)


def test_the_command_itself_plays_records_and_quits(window, xdotool, tmp_path):
    recording, root = tmp_path / "run.rec", Path(__file__).parents[2]
    command = [sys.executable, root / "run.py", "play", "--record", recording]
    ours = set(xdotool("search", "--name", "Sensor Platformer").split())
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as game:
        try:
            search = ("search", "--onlyvisible", "--name", "Sensor Platformer")
            (its,) = until(lambda: set(xdotool(*search).split()) - ours or game.poll())
            xdotool("windowfocus", "--sync", its)
            until(recording.exists, lambda: xdotool("key", "Return", "sleep", 0.2))
            xdotool("key", "period", "keydown", "Right", "key", *["period"] * 20, "keyup", "Right")
            xdotool("key", "F6")
            until(lambda: list(recordings_folder().glob("*.rec")))
            xdotool("key", "Escape", "Up", "Return", "Up", "Return")  # Main menu, then Quit
            assert (game.wait(PATIENCE), game.stderr.read()) == (0, "")
        finally:
            game.kill()
    assert run("verify", recording).status == 0
    assert run("export", recording, tmp_path / "keys.txt").status == 0
    assert "20 R" in (tmp_path / "keys.txt").read_text(encoding="utf-8")
