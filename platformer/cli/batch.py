"""What `trial`, `playtest`, `test` and `reach` share: many levels read, run and reported on."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final, Generic, NamedTuple, TypeVar

import typer

from platformer.batch.jobs import Job, Result, in_parallel
from platformer.cli.output import FAILED, progress, report, say
from platformer.content.errors import BadInput, Problem
from platformer.content.files import check_target, new_file
from platformer.content.folders import find_level
from platformer.content.levels.kinds import levels_within
from platformer.content.load import Options
from platformer.paths import SHIPPED_LEVELS
from platformer.recording.format import SUFFIX

if TYPE_CHECKING:
    from PIL.Image import Image

Key = TypeVar("Key")
Read = TypeVar("Read")

MOST_PLANS: Final = 100  # of levels, in one map

Levels = Annotated[list[str], typer.Argument(metavar="LEVEL", help="Levels, or folders.")]
Sweep = Annotated[
    str | None, typer.Option(metavar="KEY=A,B,C", help="Run everything once for each value.")
]
Processes = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, help="Processes. By default one for each core."),
]


class Swept(NamedTuple):
    """One of the values of `--sweep`. With no sweep, both fields are empty."""

    key: str = ""
    value: str = ""

    def laid_over(self, options: Options) -> Options:
        own = [f"{self.key}={self.value}"] if self.key else []
        return options.model_copy(update={"sets": (*options.sets, *own)})

    def as_json(self) -> dict[str, Any]:
        return {"sweep": {self.key: self.value}} if self.key else {}

    def as_words(self) -> str:
        return f" with {self.key}={self.value}" if self.key else ""


class Finished(NamedTuple, Generic[Result]):
    seed: int
    result: Result
    recording: Path | None  # if it failed, and one was asked for


# Reading


def find_levels(arguments: Iterable[str]) -> list[Path]:
    """Files, names, and the levels in folders and their subfolders. Shipped folders count too."""
    levels: list[Path] = []
    for argument in arguments:
        folder = Path(argument)
        if not folder.exists() and (SHIPPED_LEVELS / argument).is_dir():
            folder = SHIPPED_LEVELS / argument
        found = levels_within(folder) if argument and folder.is_dir() else [find_level(argument)]
        if not found:
            raise BadInput(Problem(argument, "there are no levels in this folder"))
        levels += found
    return list(dict.fromkeys(levels))


def parse_sweep(sweep: str | None) -> list[Swept]:
    if sweep is None:
        return [Swept()]
    key, _, listed = sweep.partition("=")
    values = [value.strip() for value in re.split(r",(?![^\[]*\])", listed)]  # not inside [1, 3]
    if not key.strip() or not all(values):
        cause = "write KEY=A,B,C, as in --sweep movement.run_speed=4,6,8"
        raise BadInput(Problem(f"--sweep {sweep}", cause))
    return [Swept(key.strip(), value) for value in dict.fromkeys(values)]


def read_each(
    keys: Sequence[Key], read: Callable[[Key], Read]
) -> tuple[dict[Key, Read], list[Problem]]:
    """What could be read, and the mistakes in the rest, once each."""
    found, problems = {}, list[Problem]()
    for key in progress(keys, "Reading"):
        try:
            found[key] = read(key)
        except BadInput as error:
            problems += error.problems
    return found, list(dict.fromkeys(problems))


def read_all(keys: Sequence[Key], read: Callable[[Key], Read]) -> dict[Key, Read]:
    """Read everything before anything is run, so that all mistakes are reported at once."""
    found, problems = read_each(keys, read)
    if problems:
        raise BadInput(*problems)
    return found


def report_notices(lists: Iterable[Iterable[Problem]]) -> None:
    """Levels that share an archetype have the same notices of it, which are printed once."""
    report(dict.fromkeys(notice for notices in lists for notice in notices), "note")


# Running


def run_jobs(
    cases: Mapping[Key, Sequence[Job[Result]]],
    doing: str,
    processes: int | None,
    worth_a_process: int,
    record_in: Path | None,
    force: bool,
) -> dict[Key, list[Finished[Result]]]:
    """Run the jobs of each case, with a progress bar that says what it is `doing`."""
    jobs = [job for its in cases.values() for job in its]
    if record_in is not None:
        files = recording_paths((job.name for job in jobs), record_in, force)
        jobs = [job._replace(record_to=file) for job, file in zip(jobs, files, strict=True)]
    results = list(progress(in_parallel(jobs, processes, worth_a_process), doing, len(jobs)))
    finished = (
        Finished(job.seed, result, None if result.passed else job.record_to)
        for job, result in zip(jobs, results, strict=True)
    )
    return {key: list(islice(finished, len(its))) for key, its in cases.items()}


def recording_paths(names: Iterable[Iterable[str]], folder: Path, force: bool) -> list[Path]:
    """A file of its own in the folder for each run, from the parts of the run's name."""
    folder.mkdir(parents=True, exist_ok=True)
    uses, paths = Counter[str](), []
    for parts in names:
        name = re.sub(r"[^\w.-]+", "_", "-".join(filter(None, parts)))
        uses[name.lower()] += 1
        again = f"~{uses[name.lower()]}" if uses[name.lower()] > 1 else ""
        paths.append(folder / f"{name}{again}{SUFFIX}")
        check_target(paths[-1], force)
    return paths


# Reporting


def report_recordings(cases: Mapping[Key, Iterable[Finished[Result]]]) -> None:
    for recording in filter(None, (run.recording for runs in cases.values() for run in runs)):
        say(f"Recorded {recording}")


def exit_if_missed(thresholds: Iterable[str]) -> None:
    """`thresholds` has a sentence for each limit, such as `--min-wins`, that was not met."""
    if sentences := "\n".join(thresholds):
        say(sentences)
        raise typer.Exit(FAILED)


def check_map(file: Path, force: bool) -> None:
    if file.suffix.lower() != ".png":
        raise BadInput(Problem(str(file), "a map is a picture: end its name with .png"))
    check_target(file, force)


def write_map(picture: "Image", file: Path, force: bool) -> None:
    with new_file(file, force) as draft:
        picture.save(draft, "PNG")
    say(f"Wrote {file}")
