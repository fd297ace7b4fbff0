"""Many courses, on all cores."""

import multiprocessing
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Final, NamedTuple

from platformer.character.buttons import NONE
from platformer.recording.format import Origin
from platformer.recording.writer import Recorder
from platformer.trials.course import Result, run_course
from platformer.world.level import Level
from platformer.world.simulation import Simulation

_WORTH_A_POOL: Final = 8  # courses; starting a process takes as long as running about this many


class Entry(NamedTuple):
    """One run to make."""

    level: Level
    seed: int
    seconds: float
    origin: Origin  # where its recording says that the settings came from
    record_to: Path | None = None  # if it fails


def run_entry(entry: Entry) -> Result:
    result = run_course(Simulation(entry.level, entry.seed), entry.seconds)
    if entry.record_to is not None and result.outcome != "reached":
        world = Simulation(entry.level, entry.seed, watch=True)
        with Recorder(world, entry.record_to, origin=entry.origin, overwrite=True) as recorder:
            run_course(world, entry.seconds, lambda: recorder.add(NONE, (), world.frame()))
    return result


def run_entries(entries: Sequence[Entry], jobs: int | None = None) -> Iterator[Result]:
    """The results, in the order of the entries."""
    workers = min(jobs or os.cpu_count() or 1, len(entries) // _WORTH_A_POOL, 61)  # Windows' limit
    if workers <= 1:
        yield from map(run_entry, entries)
        return
    context = multiprocessing.get_context("spawn")  # alike on every system
    pool = ProcessPoolExecutor(workers, context)
    try:
        yield from pool.map(run_entry, entries, chunksize=2)
    finally:
        pool.shutdown(cancel_futures=True)
