"""`test`: run a designer's test files."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Final

import typer

from platformer.batch.jobs import Job
from platformer.cli import batch
from platformer.cli import options as flags
from platformer.cli.output import BAD_INPUT, FAILED, as_argument, printable, report
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.load import NO_OPTIONS, Options
from platformer.content.project import project_folder
from platformer.content.test_file import TESTS
from platformer.testing.loading import find_tests, load_test
from platformer.testing.running import Scenario, Verdict, play_test
from platformer.units import TICK, ticks
from platformer.wording import counted, listed

_WORTH_A_PROCESS: Final = ticks(60)  # of simulating; starting one takes about as long
_SEEDS_IN_FULL: Final = 3  # of those that fail one expectation; the others are only listed


Runs = Sequence[batch.Finished[Verdict]]  # of one test, with each of its seeds


@flags.with_options(without=["player", "start"])
def test(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Test files, or folders. By default tests/."),
    ] = None,
    record_failures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each run that fails.")
    ] = None,
    processes: batch.Processes = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    options: Options = NO_OPTIONS,
) -> None:
    """Run test files with no display. Exits with 1 if any fails."""
    files = find_tests(paths or [_usual_folder()])
    # A file with a mistake does not keep the others from running.
    scenarios, problems = batch.read_each(files, lambda file: load_test(file, options))
    batch.report_notices(it.notices for it in scenarios.values())
    by_test = _run(scenarios, processes, record_failures, force)
    failed = sum(any(run.result.failures for run in runs) for _, runs in by_test)
    if as_json:
        unread = [{"file": it.file, "line": it.line, "text": it.cause} for it in problems]
        print(json.dumps({"tests": [_as_json(*it) for it in by_test], "errors": unread}, indent=1))
    else:
        counts = {"passed": len(by_test) - failed, "failed": failed}
        counts["could not be read"] = len(files) - len(by_test)
        told = ", ".join(f"{number} {what}" for what, number in counts.items() if number)
        for line in (line for test in by_test for line in _as_text(*test)):
            print(printable(line))
        print(f"{counted(len(files), 'test')}: {told}.", flush=True)
    report(problems)
    if problems or failed:
        raise typer.Exit(BAD_INPUT if problems else FAILED)


def _usual_folder() -> Path:
    folder = Path(shown((project_folder() or Path()) / TESTS))
    if not folder.is_dir():
        raise BadInput(Problem("", f"there is no {TESTS}/ here: name a test file, or a folder"))
    return folder


def _run(
    scenarios: dict[Path, Scenario], processes: int | None, record_in: Path | None, force: bool
) -> list[tuple[Scenario, Runs]]:
    jobs = {
        file: [
            Job((file.stem, str(seed)), it.level, seed, it.origin, partial(play_test, scenario=it))
            for seed in it.seeds
        ]
        for file, it in scenarios.items()
    }
    lengths = [it.last_tick for it in scenarios.values() for _ in it.seeds]
    worth_a_process = 1 + _WORTH_A_PROCESS * len(lengths) // (sum(lengths) + 1)
    finished = batch.run_jobs(jobs, "Testing", processes, worth_a_process, record_in, force)
    for file, runs in finished.items():
        warnings = dict.fromkeys(text for run in runs for text in run.result.warnings)
        report((Problem(str(file), text) for text in warnings), "warning")
    return [(scenarios[file], runs) for file, runs in finished.items()]


def _as_text(scenario: Scenario, runs: Runs) -> Iterator[str]:
    failed = [run for run in runs if run.result.failures]
    title = scenario.file + (f": {scenario.name}" if scenario.name else "")
    share = f" ({len(failed)} of {len(runs)} seeds)" if failed and len(runs) > 1 else ""
    yield f"{'FAIL' if failed else 'ok  '} {title}{share}"
    for expectation in dict.fromkeys(scenario.expectations):
        found = [
            (run, it)
            for run in failed
            for it in run.result.failures
            if it.expectation == expectation
        ]
        if found:
            yield f"  line {expectation.line}, {expectation}"
        for run, (_, tick, cause, _) in found[:_SEEDS_IN_FULL]:
            yield f"    seed {run.seed}, tick {tick} ({tick * TICK:.2f} s): {cause}"
            if run.recording:
                yield f"      platformer replay {as_argument(run.recording)} --tick {tick}"
        if others := [str(run.seed) for run, _ in found[_SEEDS_IN_FULL:]]:
            yield f"    also with seed {listed(others, 20)}"


def _as_json(scenario: Scenario, runs: Runs) -> dict[str, Any]:
    failures = [
        {
            "expectation": str(failure.expectation),
            "line": failure.expectation.line,
            "seed": run.seed,
            "tick": failure.tick,
            "text": failure.cause,
            "values": failure.values,
            "recording": run.recording and str(run.recording),
        }
        for run in runs
        for failure in run.result.failures
    ]
    return {
        "test": scenario.file,
        "name": scenario.name,
        "seeds": list(scenario.seeds),
        "passed": not failures,
        "failures": failures,
    }
