"""Runs of levels with no display, made on all cores and recorded if they fail."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from typing import Final, Generic, NamedTuple, Protocol, TypeVar

from platformer.content.errors import BadInput, Problem
from platformer.content.plugins import load_plugins, loaded_plugins
from platformer.recording.format import Origin
from platformer.recording.session import Session
from platformer.world.level import Level

_MOST_WORKERS: Final = 61  # Windows' limit


class PassOrFail(Protocol):
    @property
    def passed(self) -> bool: ...


Result = TypeVar("Result", bound=PassOrFail)


class Job(NamedTuple, Generic[Result]):
    """One run to make. It is pickled for another process, so `play` cannot be a closure."""

    name: tuple[str, ...]  # the parts of its recording's name
    level: Level
    seed: int
    origin: Origin  # where its recording says that the settings came from
    play: Callable[[Session], Result]
    record_to: Path | None = None  # if it fails

    def run(self) -> Result:
        """Watching slows a run, so only one that has failed is played again for its recording."""
        result = self.play(Session(self.level, self.seed))
        if self.record_to and not result.passed:
            with recorded_session(self.level, self.seed, self.origin, self.record_to) as session:
                self.play(session)
        return result


@contextmanager
def recorded_session(level: Level, seed: int, origin: Origin, path: Path) -> Iterator[Session]:
    session = Session(level, seed, origin)
    session.watch("recorder", True)
    with session.record(path):
        yield session


def in_parallel(
    jobs: Sequence[Job[Result]], processes: int | None, worth_a_process: int
) -> Iterator[Result]:
    """The results, in order. Starting a process takes as long as `worth_a_process` jobs do."""
    workers = min(processes or os.cpu_count() or 1, len(jobs) // worth_a_process, _MOST_WORKERS)
    if workers <= 1:
        yield from map(Job.run, jobs)
        return
    context = multiprocessing.get_context("spawn")  # alike on every system
    others = set(multiprocessing.active_children())
    # multiprocessing.Pool would stop its own workers, but it waits for ever if one is killed.
    pool = ProcessPoolExecutor(workers, context, _prepare_worker, (loaded_plugins(),))
    try:
        with _interrupts_held():
            futures = [pool.submit(job.run) for job in jobs]
        for future in futures:
            yield future.result()
    except BrokenProcessPool:
        cause = "a worker process was killed or crashed, perhaps for want of memory"
        raise BadInput(Problem("", f"{cause}: --jobs 1 runs everything in this one")) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # rather than wait for the job that it is on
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
