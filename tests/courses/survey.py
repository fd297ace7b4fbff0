"""How a navigator fares on generated courses: `uv run -m tests.courses.survey planner 100`."""

import sys
from collections import defaultdict

from platformer.trials.course import run_course
from platformer.world.simulation import Simulation
from tests.courses.generator import FAMILIES, course
from tests.courses.solver import is_solvable


def outcome(family, number, kind):
    """reached, died, missed, or unsolvable. A course with platforms is taken to be solvable."""
    level = course(family, number, kind)
    result = run_course(Simulation(level), 120 if family == "marathons" else 60).outcome
    if result != "timeout":
        return result
    solvable = family != "traps" and (level.platforms or is_solvable(level))
    return "missed" if solvable else "unsolvable"


def main(kind, count, first="0", *families):
    for family in families or FAMILIES:
        numbers = defaultdict(list)
        for number in range(int(first), int(first) + int(count)):
            numbers[outcome(family, number, kind)].append(number)
        counts = ", ".join(f"{len(found)} {name}" for name, found in sorted(numbers.items()))
        failures = {name: numbers[name] for name in ("missed", "died") if name in numbers}
        print(f"{family:10} {counts}", failures or "", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
