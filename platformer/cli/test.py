"""`test`: run a designer's test files."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import typer

from platformer.cli import options as flags
from platformer.cli.batch import Jobs, recording_paths
from platformer.cli.output import BAD_INPUT, printable, progress, report
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.load import Options
from platformer.content.project import project_folder
from platformer.content.test_file import TESTS
from platformer.testing.expectations import Failure
from platformer.testing.loading import Scenario, find_tests, load_test
from platformer.testing.running import Attempt, run_attempt
from platformer.trials.runner import in_parallel
from platformer.units import TICK, ticks
from platformer.wording import counted, listed

FAILED: Final = 1  # exit status
_WORTH_A_PROCESS: Final = ticks(60)  # of simulating; starting one takes about as long
_SEEDS_IN_FULL: Final = 3  # of those that fail one expectation; the others are only listed


class Result(NamedTuple):
    attempt: Attempt
    failures: list[Failure]


def test(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Test files, or folders. By default tests/."),
    ] = None,
    record_failures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each run that fails.")
    ] = None,
    jobs: Jobs = None,
    force: flags.Force = False,
    as_json: flags.Json = False,
    config: flags.Config = None,
    sets: flags.Sets = None,
    variables: flags.Vars = None,
    plugins: flags.Plugins = None,
) -> None:
    """Run test files with no display. Exits with 1 if any fails."""
    files = find_tests(paths or [_usual_folder()])
    scenarios, problems = _load(files, flags.gather(config, sets=sets, variables=variables))
    report(dict.fromkeys(notice for it in scenarios for notice in it.notices), "note")
    results = _run(scenarios, record_failures, force, jobs)
    by_test = [list(group) for _, group in groupby(results, lambda it: it.attempt.scenario.file)]
    failed = sum(any(it.failures for it in test) for test in by_test)
    if as_json:
        unread = [{"file": it.file, "line": it.line, "text": it.cause} for it in problems]
        print(json.dumps({"tests": list(map(_as_json, by_test)), "errors": unread}, indent=1))
    else:
        counts = {"passed": len(by_test) - failed, "failed": failed}
        counts["could not be read"] = len(files) - len(by_test)
        told = ", ".join(f"{number} {what}" for what, number in counts.items() if number)
        for line in (line for test in by_test for line in _as_text(test)):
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


def _load(files: list[Path], options: Options) -> tuple[list[Scenario], list[Problem]]:
    """A file with a mistake does not keep the others from running."""
    scenarios, problems = [], list[Problem]()
    for file in progress(files, "Reading"):
        try:
            scenarios.append(load_test(file, options))
        except BadInput as error:
            problems += error.problems
    return scenarios, list(dict.fromkeys(problems))


def _run(
    scenarios: list[Scenario], record_in: Path | None, force: bool, jobs: int | None
) -> list[Result]:
    attempts = [Attempt(it, seed) for it in scenarios for seed in it.seeds]
    if record_in is not None:
        names = [(Path(it.scenario.file).stem, str(it.seed)) for it in attempts]
        files = recording_paths(names, record_in, force)
        attempts = [it._replace(record_to=file) for it, file in zip(attempts, files, strict=True)]
    in_all = sum(it.scenario.last_tick for it in attempts)
    worth_a_pool = 1 + _WORTH_A_PROCESS * len(attempts) // (in_all + 1)
    verdicts = in_parallel(run_attempt, attempts, jobs, worth_a_pool)
    pairs = list(zip(attempts, progress(verdicts, "Testing", len(attempts)), strict=True))
    warnings = (Problem(it.scenario.file, text) for it, found in pairs for text in found.warnings)
    report(dict.fromkeys(warnings), "warning")
    return [Result(attempt, verdict.failures) for attempt, verdict in pairs]


def _as_text(results: Sequence[Result]) -> Iterator[str]:
    scenario, failed = results[0].attempt.scenario, [it for it in results if it.failures]
    title = scenario.file + (f": {scenario.name}" if scenario.name else "")
    share = f" ({len(failed)} of {len(results)} seeds)" if failed and len(results) > 1 else ""
    yield f"{'FAIL' if failed else 'ok  '} {title}{share}"
    for expectation in dict.fromkeys(scenario.expectations):
        found = [
            (it.attempt, f) for it in failed for f in it.failures if f.expectation == expectation
        ]
        if found:
            yield f"  line {expectation.line}, {expectation}"
        for attempt, (_, tick, cause, _) in found[:_SEEDS_IN_FULL]:
            yield f"    seed {attempt.seed}, tick {tick} ({tick * TICK:.2f} s): {cause}"
            if attempt.record_to:
                file = (
                    f'"{attempt.record_to}"' if " " in str(attempt.record_to) else attempt.record_to
                )
                yield f"      platformer replay {file} --tick {tick}"
        if others := [str(attempt.seed) for attempt, _ in found[_SEEDS_IN_FULL:]]:
            yield f"    also with seed {listed(others, 20)}"


def _as_json(results: Sequence[Result]) -> dict[str, Any]:
    scenario = results[0].attempt.scenario
    failures = [
        {
            "expectation": str(failure.expectation),
            "line": failure.expectation.line,
            "seed": attempt.seed,
            "tick": failure.tick,
            "text": failure.cause,
            "values": failure.values,
            "recording": attempt.record_to and str(attempt.record_to),
        }
        for attempt, found in results
        for failure in found
    ]
    return {
        "test": scenario.file,
        "name": scenario.name,
        "seeds": list(scenario.seeds),
        "passed": not failures,
        "failures": failures,
    }
