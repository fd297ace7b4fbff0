"""Adding up the results of a trial."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from platformer.trials.course import Result


class Tally(NamedTuple):
    courses: int
    reached: int
    died: int
    timeout: int
    median_seconds: float | None  # of those that reached

    @property
    def percent_reached(self) -> float:
        return 100 * self.reached / self.courses


def tally(results: Sequence[Result]) -> Tally:
    outcomes = [result.outcome for result in results]
    times = [result.seconds for result in results if result.outcome == "reached"]
    median = statistics.median(times) if times else None
    return Tally(
        len(results), len(times), outcomes.count("died"), outcomes.count("timeout"), median
    )
