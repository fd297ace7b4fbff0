"""`replay`, `explain`, `verify` and `compare`: the commands that read a recording."""

import json
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from platformer.cli import options as flags
from platformer.cli.output import FAILED, printable, progress, report
from platformer.content.errors import BadInput, Problem
from platformer.content.load import NO_OPTIONS, Options
from platformer.content.project import Project, find_project
from platformer.recording.comparing import report as compare_report
from platformer.recording.comparing.comparison import RunComparison
from platformer.recording.comparing.current_settings import read_current
from platformer.recording.explaining.event_log import one_line
from platformer.recording.explaining.explain import check_actor, explain_log, explain_tick
from platformer.recording.reader import Damaged, Recording
from platformer.recording.rerunning import verify as verify_ticks
from platformer.ui.launch import open_window

File = Annotated[Path, typer.Argument(metavar="FILE", help="A recording.")]
From = Annotated[int | None, typer.Option("--from", metavar="N", help="The first tick.")]
To = Annotated[int | None, typer.Option("--to", metavar="N", help="The last tick.")]
Since = Annotated[
    int, typer.Option("--from", metavar="N", help="Today's settings take effect on this tick.")
]
Hold = Annotated[bool, typer.Option("--hold", help="Hold the player to the recorded path.")]


@flags.with_options()
def replay(
    file: File,
    tick: Annotated[int | None, typer.Option(metavar="N", help="Open paused on this tick.")] = None,
    actor: Annotated[str | None, typer.Option(metavar="ID", help="Select this actor.")] = None,
    ghosts: Annotated[
        bool, typer.Option("--compare", help="Show a run with today's settings, as ghosts.")
    ] = False,
    since: Since = 0,
    hold: Hold = False,
    options: Options = NO_OPTIONS,
) -> None:
    """Open a recording in the viewer. Any flag that changes settings turns on --compare."""
    ghosts = bool(ghosts or since or hold or options != NO_OPTIONS)
    with open_recording(file) as recording:
        check_actor(recording, actor)
        if tick is not None:
            recording.require(tick)
        if ghosts:  # so that a mistyped flag is reported here, before a window opens
            read_current(recording, options, since=since)
        window = open_window(project=project_of(recording))
        from platformer.ui.replay.view import ReplayView  # it needs the window's OpenGL

        viewer = ReplayView(window, recording, options)
        window.show_view(viewer)
        viewer.begin(tick=tick, actor=actor, ghosts=ghosts, hold=hold, since=since)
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
            ticks = tick_range(recording, first, last)
            _print(explain_log(recording, ticks, actor, warn_of_damage))
        else:
            _print(explain_tick(recording, tick, actor))


def verify(file: File, plugins: flags.Plugins = None) -> None:
    """Simulate a recording again, and compare every tick. Exits with 1 on a difference."""
    with Recording(file) as recording:
        first, last = recording.first_tick, recording.last_tick
        ticks = progress(verify_ticks(recording), "Verifying", last)
        difference = next(filter(None, ticks), None)
        if difference:
            _print([f"Differs at {difference}."])
        if difference and recording.is_foreign:
            made_by = f"It was recorded by release {recording.header.release}"
            _print([f"{made_by}, in format {recording.version}, and the game may have changed."])
        if recording.damage:
            raise BadInput(recording.damage)
        if difference:
            raise typer.Exit(FAILED)
        _print([f"Verified: ticks {first} to {last} go exactly as recorded."])


@flags.with_options()
def compare(
    file: File,
    since: Since = 0,
    last: To = None,
    hold: Hold = False,
    as_json: flags.Json = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="By default, as recorded.")] = None,
    options: Options = NO_OPTIONS,
) -> None:
    """Play a recording's buttons against today's settings, and report what changed."""
    with open_recording(file) as recording:
        current = read_current(recording, options, seed, since)
        report(current.notices, "note")
        if last is not None and last < since:
            raise BadInput(Problem("", f"--from {since} comes after --to {last}"))
        end = recording.last_tick if last is None else min(last, recording.last_tick)
        comparison = RunComparison(recording, current.run, hold=hold, ticks=range(since, end + 1))
        frames = filter(None, comparison.frames())
        deque(progress(frames, "Comparing", len(comparison.ticks)), maxlen=0)
        if as_json:
            print(json.dumps(compare_report.as_json(comparison, current), indent=2))
        else:
            _print(compare_report.as_text(comparison, current))


def open_recording(file: Path) -> Recording:
    recording = Recording(file)
    report(filter(None, [recording.damage]), "warning")
    return recording


def project_of(recording: Recording, config: Path | None = None) -> Project:
    """The game whose art it is drawn with."""
    origin = recording.header.origin
    level = Path(origin.level) if origin.level else None
    return find_project(recording.path, level, config or origin.options.config)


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
