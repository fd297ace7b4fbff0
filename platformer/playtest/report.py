"""Adding up a bot's runs of a level."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.playtest.run import Injury, PlayResult

_Z: Final = 1.96  # standard deviations, for 95% confidence


class Scorecard(NamedTuple):
    runs: int
    wins: int
    deaths: float  # a run, as is the next
    damage: float
    seconds: float | None  # the median of the wins
    harms: list[tuple[str, float]]  # each cause with its share of the health lost, worst first

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval for the chance of a win. Unlike the usual one, it holds at 0 and 1."""
        middle = (self.wins + _Z**2 / 2) / (self.runs + _Z**2)
        spread = math.sqrt(self.wins * (self.runs - self.wins) / self.runs + _Z**2 / 4)
        half = _Z * spread / (self.runs + _Z**2)
        return max(0.0, middle - half), min(1.0, middle + half)


def tally(outcomes: Sequence[PlayResult]) -> Scorecard:
    times = [outcome.seconds for outcome in outcomes if outcome.won]
    lost = Counter[str]()
    for outcome in outcomes:
        for harm in outcome.harms:
            lost[_cause(harm)] += harm.lost
    return Scorecard(
        runs=len(outcomes),
        wins=len(times),
        deaths=statistics.fmean(outcome.deaths for outcome in outcomes),
        damage=statistics.fmean(outcome.damage for outcome in outcomes),
        seconds=statistics.median(times) if times else None,
        harms=[(cause, health / lost.total()) for cause, health in lost.most_common() if health],
    )


def _cause(harm: Injury) -> str:
    """An archetype's only attack is called "attack", which adds nothing."""
    who = " ".join(harm.name.split()) or harm.archetype or harm.by
    return who if harm.attack in ("", "attack") else f"{who}'s {harm.attack}"
