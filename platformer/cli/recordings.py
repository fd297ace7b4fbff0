"""`replay`, `explain`, `verify`, `compare` and `export`: the commands that read a recording."""

import json
import re
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Final

import typer

from platformer.cli import options as flags
from platformer.cli.output import printable, progress, report, say
from platformer.content.errors import BadInput, Problem
from platformer.content.script import format_script
from platformer.recording import compare_report
from platformer.recording.compare import Comparison
from platformer.recording.current_settings import read_today
from platformer.recording.differences import Difference
from platformer.recording.event_log import one_line
from platformer.recording.explain import check_actor, explain_story, explain_tick
from platformer.recording.reader import Damaged, Recording
from platformer.recording.store import new_file
from platformer.recording.verify import verify as verify_ticks
from platformer.ui.display import open_window
from platformer.world.trace import trace_line

DIFFERENT: Final = 1  # exit status

_PICTURES: Final = (".png", ".gif", ".mp4")
_SIDES: Final = range(64, 4097)  # pixels

File = Annotated[Path, typer.Argument(metavar="FILE", help="A recording.")]
From = Annotated[int | None, typer.Option("--from", metavar="N", help="The first tick.")]
To = Annotated[int | None, typer.Option("--to", metavar="N", help="The last tick.")]
Hold = Annotated[bool, typer.Option("--hold", help="Hold the player to the recorded path.")]


def replay(
    file: File,
    tick: Annotated[int | None, typer.Option(metavar="N", help="Open paused on this tick.")] = None,
    actor: Annotated[str | None, typer.Option(metavar="ID", help="Select this actor.")] = None,
    ghosts: Annotated[
        bool, typer.Option("--compare", help="Show a run with today's settings, as ghosts.")
    ] = False,
    hold: Hold = False,
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
) -> None:
    """Open a recording in the viewer. Any flag that changes settings turns on --compare."""
    options = flags.gather(config, player, start, sets)
    ghosts = bool(ghosts or hold or config or player or start or sets)
    with open_recording(file) as recording:
        check_actor(recording, actor)
        if tick is not None:
            recording.require(tick)
        if ghosts:  # so that a mistyped flag is reported here, before a window opens
            read_today(recording.run(), recording.header.origin, options)
        window = open_window()
        from platformer.ui.replay.viewer import Viewer  # it needs the window's OpenGL

        viewer = Viewer(window, recording, options)
        window.show_view(viewer)
        viewer.begin(tick=tick, actor=actor, ghosts=ghosts, hold=hold)
        window.run()


def explain(
    file: File,
    actor: Annotated[str | None, typer.Option(metavar="ID", help="Only this actor.")] = None,
    tick: Annotated[
        int | None, typer.Option(metavar="N", help="Everything about this one tick.")
    ] = None,
    first: From = None,
    last: To = None,
) -> None:
    """Print each enemy's decisions and their reasons."""
    with open_recording(file) as recording:
        check_actor(recording, actor)
        if tick is None:
            _print(
                explain_story(recording, tick_range(recording, first, last), actor, warn_of_damage)
            )
        else:
            _print(explain_tick(recording, tick, actor))


def verify(file: File) -> None:
    """Simulate a recording again, and compare every tick. Exits with 1 on a difference."""
    with Recording(file) as recording:
        first, last = recording.first_tick, recording.last_tick
        reworded: list[Difference] = []
        ticks = progress(verify_ticks(recording, reworded), "Verifying", last)
        difference = next(filter(None, ticks), None)
        if difference:
            _print([f"Differs at {difference}."])
        if recording.damage:
            raise BadInput(recording.damage)
        if difference:
            raise typer.Exit(DIFFERENT)
        _print([f"Verified: ticks {first} to {last} go exactly as recorded."])
        for found in reworded:
            say(f"note: an earlier release made it, and reasons or rays now differ, from {found}")


def compare(
    file: File,
    hold: Hold = False,
    as_json: flags.Json = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="By default, as recorded.")] = None,
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
) -> None:
    """Play a recording's buttons against today's settings, and report what changed."""
    with open_recording(file) as recording:
        options = flags.gather(config, player, start, sets)
        today = read_today(recording.run(), recording.header.origin, options, seed)
        report(today.notices, "note")
        comparison = Comparison(recording, today.run, hold=hold)
        deque(progress(comparison.frames(), "Comparing", recording.last_tick + 1), maxlen=0)
        if as_json:
            print(json.dumps(compare_report.as_json(comparison, today), indent=2))
        else:
            _print(compare_report.as_text(comparison, today))


def export(
    file: File,
    out: Annotated[
        Path,
        typer.Argument(metavar="OUT", help="A .png, .gif, .mp4, trace (.jsonl) or script (.txt)."),
    ],
    first: From = None,
    last: To = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="In pixels. 1280x720, or 640x360 for a GIF.")
    ] = None,
    follow: Annotated[
        str | None, typer.Option(metavar="ID", help="Keep this actor in view, not the player.")
    ] = None,
    fit: Annotated[bool, typer.Option("--fit", help="Show the whole level.")] = False,
    still: Annotated[
        bool, typer.Option("--still", help="Keep the camera still, which makes a GIF far smaller.")
    ] = False,
    zoom: Annotated[float, typer.Option(metavar="X", min=0.1, max=8, help="Magnify.")] = 1,
    overlay: Annotated[bool, typer.Option(help="Draw sensors, states and reasons.")] = True,
    layers: Annotated[
        str, typer.Option(metavar="A,B", help="Only these layers, such as cones,rays,arcs.")
    ] = "",
    hud: Annotated[bool, typer.Option(help="Draw the health, the time and the legend.")] = True,
    inspect: Annotated[
        str | None, typer.Option(metavar="ID", help="Draw the inspector for this actor.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Write a picture, a film, a trace or an input script. It needs no display."""
    kind = out.suffix.lower()
    if kind not in (*_PICTURES, ".jsonl", ".txt"):
        raise BadInput(Problem(str(out), "the name must end in .png, .gif, .mp4, .jsonl or .txt"))
    with open_recording(file) as recording:
        if out.exists() and out.samefile(file):
            raise BadInput(Problem(str(out), "this is the recording itself: choose another name"))
        with new_file(out, force) as draft:
            if kind == ".txt":
                _write_script(recording, draft, first, last)
            elif kind == ".jsonl":
                _write_trace(recording, draft, tick_range(recording, first, last))
            else:
                for actor in (follow, inspect):
                    check_actor(recording, actor)
                ticks = tick_range(recording, first, last)
                if kind == ".png":  # one tick: the first if it is named, else the last
                    ticks = ticks[-1:] if first is None else ticks[:1]
                window = open_window(_size(size, kind), hidden=True)
                from platformer.ui.replay.export import Framing, Studio  # as for the viewer

                chosen = layers.lower().replace(",", " ").split()
                framing = Framing(follow, fit, still, zoom, overlay, chosen, hud, inspect)
                studio = Studio(window, recording, framing)
                report(studio.notices, "note")
                studio.write(draft, ticks, lambda moments: progress(moments, "Drawing"))
    say(f"Wrote {out}.")


def open_recording(file: Path) -> Recording:
    recording = Recording(file)
    report(filter(None, [recording.damage]), "warning")
    return recording


def warn_of_damage(damage: Damaged) -> None:
    report(damage.problems, "warning")


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(one_line(line)))


def tick_range(recording: Recording, first: int | None, last: int | None) -> range:
    """The stored ticks from `first` to `last`, of which there must be some."""
    if first is not None and last is not None and first > last:
        raise BadInput(Problem("", f"--from {first} comes after --to {last}"))
    start = recording.first_tick if first is None else first
    end = recording.last_tick if last is None else last
    if 0 <= start < recording.first_tick <= end:
        start = recording.first_tick
    recording.require(start)
    return range(start, recording.require(min(end, recording.last_tick)) + 1)


def _size(text: str | None, kind: str) -> tuple[int, int]:
    if text is None:
        return (640, 360) if kind == ".gif" else (1280, 720)
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX*,\u00d7]\s*(\d{1,9})\s*", text)
    if not found or not all(int(side) in _SIDES for side in found.groups()):
        cause = f"write a width and a height from {_SIDES[0]} to {_SIDES[-1]}, as in 800x450"
        raise BadInput(Problem(f"--size {text}", cause))
    width, height = map(int, found.groups())
    if kind == ".mp4" and (width % 2 or height % 2):
        raise BadInput(Problem(f"--size {text}", "an MP4's width and height must be even"))
    return width, height


def _write_trace(recording: Recording, path: Path, ticks: range) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as lines:
        for frame in progress(recording.frames(ticks, warn_of_damage), "Exporting", len(ticks)):
            print(trace_line(frame), file=lines)


def _write_script(recording: Recording, path: Path, first: int | None, last: int | None) -> None:
    """Even a clip has every button, so a script starts at tick 1 unless told otherwise."""
    start, end = first or 0, recording.last_tick if last is None else last
    if not 0 <= start <= min(end, recording.last_tick):
        cause = f"there are no buttons from {start} to {end}: it has {recording.last_tick} ticks"
        raise BadInput(Problem(str(recording.path), cause))
    run = recording.run()
    script = format_script(run.buttons[max(0, start - 1) : end])
    path.write_text(script, encoding="utf-8", newline="\n")
    if any(start <= tick <= end for tick in run.commands):
        say("note: a script holds only buttons, so what was tuned or spawned in play is left out")
