"""Many courses, on all cores."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

from platformer.character.buttons import NONE
from platformer.content.plugins import load_plugins, loaded_plugins
from platformer.recording.format import Origin
from platformer.recording.writer import Recorder
from platformer.trials.course import Result, run_course
from platformer.world.level import Level
from platformer.world.simulation import Simulation

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_MOST_WORKERS: Final = 61  # Windows' limit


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
    return in_parallel(run_entry, entries, jobs)


def in_parallel(
    function: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int | None = None,
    worth_a_pool: int = 8,
) -> Iterator[Answer]:
    """The answers, in order. Starting a process takes as long as `worth_a_pool` items do."""
    workers = min(jobs or os.cpu_count() or 1, len(items) // worth_a_pool, _MOST_WORKERS)
    if workers <= 1:
        yield from map(function, items)
        return
    context = multiprocessing.get_context("spawn")  # alike on every system
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, context, _prepare_worker, (loaded_plugins(),))
    try:
        with _interrupts_held():
            futures = [pool.submit(function, item) for item in items]
        for future in futures:
            yield future.result()
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # rather than wait for the course that it is on
        pool.shutdown()


def _prepare_worker(plugins: Sequence[Path]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    load_plugins(plugins)
    gc.freeze()
    gc.set_threshold(20_000)  # nobody watches a worker, so it may pause longer and less often


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot catch one that is still importing."""
    if sys.platform == "win32":
        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
