"""`trial`: see which courses an enemy can finish."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Final, NamedTuple

import typer

from platformer.batch.jobs import Job
from platformer.batch.trial import CourseResult, load_course, play_course, tally
from platformer.cli import batch
from platformer.cli import options as flags
from platformer.cli.output import print_table, printable
from platformer.content.load import NO_OPTIONS, Options
from platformer.recording.format import Origin

_WORTH_A_PROCESS: Final = 8  # courses; starting one takes about as long as these do
_FIGURES: Final = ("Courses", "Reached", "Died", "Timeout", "Median s")


class Course(NamedTuple):
    path: Path
    swept: batch.Swept


Results = dict[Course, CourseResult]


@flags.with_options(without=["variables"])
def trial(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Levels, or folders.")],
    seconds: Annotated[float, flags.number("S", "The time allowed for a course.", most=10**6)] = 60,
    archetype: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Put this archetype, always aware, in every enemy's place."
        ),
    ] = None,
    sweep: batch.Sweep = None,
    min_reached: Annotated[
        float | None, flags.number("PERCENT", "Exit with 1 if fewer are reached.", most=100)
    ] = None,
    max_died: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Exit with 1 if more end in death.")
    ] = None,
    record_failures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each course that is not reached.")
    ] = None,
    processes: batch.Processes = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    seed: flags.Seed = 0,
    options: Options = NO_OPTIONS,
) -> None:
    """Run levels with the player standing still, until an enemy hits, all die, or time is up."""
    values, levels = batch.parse_sweep(sweep), batch.find_levels(paths)
    courses = batch.read_all(
        [Course(path, swept) for swept in values for path in levels],
        lambda it: load_course(it.path, it.swept.laid_over(options), archetype),
    )
    batch.report_notices(it.notices for it in courses.values())
    jobs, play = {}, partial(play_course, seconds=seconds)
    for course, loaded in courses.items():
        # A stand-in is not in the level's file, so `compare` must not read its cast from there.
        origin = Origin(options=loaded.options) if archetype else Origin.of(loaded)
        name = course.path.stem, course.swept.value
        jobs[course] = [Job(name, loaded.level, seed, origin, play)]

    finished = batch.run_jobs(jobs, "Running", processes, _WORTH_A_PROCESS, record_failures, force)
    results = {course: run.result for course, (run,) in finished.items()}
    if as_json:
        listed = [
            {"level": str(path), **result._asdict(), **swept.as_json()}
            for (path, swept), result in results.items()
        ]
        print(json.dumps({"courses": listed}, indent=1))
    elif sweep:
        _print_tallies(values[0].key, {it.value: _with(it, results) for it in values})
    else:
        _print_tallies("Folder", _by_folder(results))
        for (path, _), result in results.items():
            if not result.passed:
                print(printable(f"{result.outcome:>7} at {result.seconds:5.1f} s  {path}"))
    batch.report_recordings(finished)
    batch.exit_if_missed(_missed_thresholds(results, values, min_reached, max_died))


def _with(swept: batch.Swept, results: Results) -> list[CourseResult]:
    return [result for course, result in results.items() if course.swept == swept]


def _by_folder(results: Results) -> dict[str, list[CourseResult]]:
    """Each folder is named from the last one that they all share. Several have a total too."""
    folders = [course.path.absolute().parent.parts for course in results]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))
    groups = defaultdict(list)
    for result, parts in zip(results.values(), folders, strict=True):
        groups["/".join(parts[max(0, shared - 1) :])].append(result)
    if len(groups) > 1:
        groups["All"] = list(results.values())
    return groups


def _print_tallies(heading: str, groups: dict[str, list[CourseResult]]) -> None:
    rows = []
    for name, results in groups.items():
        *counts, median = tally(results)
        rows.append([name, *map(str, counts), "-" if median is None else f"{median:.2f}"])
    print_table([heading, *_FIGURES], rows, _FIGURES)


def _missed_thresholds(
    results: Results, values: list[batch.Swept], min_reached: float | None, max_died: int | None
) -> Iterator[str]:
    for swept in values:
        total, case = tally(_with(swept, results)), swept.as_words()
        percent = 100 * total.reached / total.courses
        if min_reached is not None and percent < min_reached:
            yield f"{percent:.1f}% reached{case}, and --min-reached is {min_reached:g}."
        if max_died is not None and total.died > max_died:
            yield f"{total.died} died{case}, and --max-died is {max_died}."
