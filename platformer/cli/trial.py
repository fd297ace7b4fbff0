"""`trial`: see which courses an enemy can finish."""

import json
from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from platformer.cli import options as flags
from platformer.cli.batch import Jobs, Sweep, parse_sweep, recording_paths, refuse_nan
from platformer.cli.output import console, printable, progress, report, say
from platformer.content.errors import BadInput, Problem
from platformer.content.load import Options
from platformer.recording.format import Origin
from platformer.trials.course import Result
from platformer.trials.entries import find_courses, load_course
from platformer.trials.report import tally
from platformer.trials.runner import Entry, run_entries


class Row(NamedTuple):
    value: str  # of the sweep, if there is one
    path: Path
    result: Result


def trial(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Levels, or folders.")],
    seconds: Annotated[
        float, typer.Option(metavar="S", min=0, max=10**6, help="The time allowed for a course.")
    ] = 60,
    archetype: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Put this archetype, always aware, in every enemy's place."
        ),
    ] = None,
    sweep: Sweep = None,
    min_reached: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", min=0, max=100, help="Exit with 1 if fewer are reached."),
    ] = None,
    max_died: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Exit with 1 if more end in death.")
    ] = None,
    record_failures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each course that is not reached.")
    ] = None,
    jobs: Jobs = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    seed: flags.Seed = 0,
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
    plugins: flags.Plugins = None,
) -> None:
    """Run levels with the player standing still, until an enemy hits, all die, or time is up."""
    refuse_nan({"--seconds": seconds, "--min-reached": min_reached})
    options = flags.gather(config, player, start, sets)
    key, values = parse_sweep(sweep)
    courses = find_courses(paths)
    runs = [(value, path) for value in values for path in courses]
    entries = _load(runs, key, options, archetype, seed, seconds)
    if record_failures is not None:
        files = recording_paths(
            [(path.stem, value) for value, path in runs], record_failures, force
        )
        entries = [it._replace(record_to=file) for it, file in zip(entries, files, strict=True)]

    results = list(progress(run_entries(entries, jobs), "Running", total=len(entries)))
    rows = [Row(*run, result) for run, result in zip(runs, results, strict=True)]
    if as_json:
        print(json.dumps({"courses": [_as_json(row, key) for row in rows]}, indent=1))
    else:
        _print_table(rows, key)
    for entry, result in zip(entries, results, strict=True):
        if entry.record_to and result.outcome != "reached":
            say(f"Recorded {entry.record_to}")
    if misses := _missed_thresholds(rows, key, min_reached, max_died):
        say("\n".join(misses))
        raise typer.Exit(1)


def _load(
    runs: list[tuple[str, Path]],
    key: str,
    options: Options,
    archetype: str | None,
    seed: int,
    seconds: float,
) -> list[Entry]:
    """Read every course before any is run, so that all mistakes are reported at once."""
    entries, problems, notices = [], list[Problem](), list[Problem]()
    for value, path in progress(runs, "Reading"):
        sets = (*options.sets, f"{key}={value}") if key else options.sets
        try:
            loaded = load_course(path, options.model_copy(update={"sets": sets}), archetype)
        except BadInput as error:
            problems += error.problems
            continue
        notices += loaded.notices
        # A stand-in is not in the level's file, so `compare` must not read its cast from there.
        origin = Origin(options=loaded.options) if archetype else Origin.of(loaded)
        entries.append(Entry(loaded.level, seed, seconds, origin))
    if problems:
        raise BadInput(*dict.fromkeys(problems))
    report(dict.fromkeys(notices), "note")
    return entries


def _as_json(row: Row, key: str) -> dict[str, Any]:
    swept = {"sweep": {key: row.value}} if key else {}
    return {"level": str(row.path), **row.result._asdict(), **swept}


def _by_value(rows: list[Row]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.value].append(row.result)
    return groups


def _by_folder(rows: list[Row]) -> dict[str, list[Result]]:
    """Each folder is named from the last one that they all share."""
    folders = [row.path.absolute().parent.parts for row in rows]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))
    groups = defaultdict(list)
    for row, parts in zip(rows, folders, strict=True):
        groups["/".join(parts[max(0, shared - 1) :])].append(row.result)
    return groups


def _print_table(rows: list[Row], key: str) -> None:
    from rich.table import Table  # slow to import

    groups = _by_value(rows) if key else _by_folder(rows)
    if not key and len(groups) > 1:
        groups["All"] = [row.result for row in rows]
    table = Table(box=None, pad_edge=False)
    table.add_column(printable(key) or "Folder", overflow="fold")
    for heading in "Courses", "Reached", "Died", "Timeout", "Median s":
        table.add_column(heading, justify="right", no_wrap=True)
    for name, results in groups.items():
        *counts, median = tally(results)
        table.add_row(
            printable(name), *map(str, counts), "-" if median is None else f"{median:.2f}"
        )
    console().print(table)
    for row in () if key else rows:
        if row.result.outcome != "reached":
            print(printable(f"{row.result.outcome:>7} at {row.result.seconds:5.1f} s  {row.path}"))


def _missed_thresholds(
    rows: list[Row], key: str, min_reached: float | None, max_died: int | None
) -> list[str]:
    misses = []
    for value, results in _by_value(rows).items():
        total, case = tally(results), f" with {key}={value}" if key else ""
        if min_reached is not None and total.percent_reached < min_reached:
            share = f"{total.percent_reached:.1f}%"
            misses.append(f"{share} reached{case}, and --min-reached is {min_reached:g}.")
        if max_died is not None and total.died > max_died:
            misses.append(f"{total.died} died{case}, and --max-died is {max_died}.")
    return misses
