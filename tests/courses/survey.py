"""How a navigator fares on generated courses: `uv run -m tests.courses.survey planner 100`.

After the kind and the count may come the first seed, and then families. `--par` adds the median
time against the blind solver's.
"""

import statistics
import sys
from collections import defaultdict

from platformer.batch.trial import run_course
from platformer.world.simulation import Simulation
from tests.courses import errands, generator, stunts, untidy
from tests.courses.solver import MOST_STEPS, is_solvable, solve

MAKERS = {
    **dict.fromkeys(generator.FAMILIES, generator.course),
    **dict.fromkeys(untidy.FAMILIES, untidy.untidy_course),
    **dict.fromkeys(stunts.FAMILIES, stunts.stunt_course),
    **dict.fromkeys(errands.FAMILIES, errands.errand_course),
}
BUILT_TO_FIT = ("movers", "relays", *errands.BUILT_TO_FIT)  # which the solver cannot judge


def any_course(family, number, kind="planner", body=None):
    return MAKERS[family](family, number, kind, body)


def outcome(family, number, kind, most_steps=MOST_STEPS):
    """reached, died, missed or unsolvable, and the seconds that the enemy took."""
    level = any_course(family, number, kind)
    is_long = family in ("marathons", "heists")
    result, seconds = run_course(Simulation(level), 120 if is_long else 60)
    if result != "timeout":
        return result, seconds
    judge = errands.is_crypt_solvable if family == "crypts" else is_solvable
    solvable = family in BUILT_TO_FIT or (family != "traps" and judge(level, most_steps))
    return "missed" if solvable else "unsolvable", seconds


def main(kind, count, first="0", *families, par=False):
    for family in families or MAKERS:
        numbers, shares = defaultdict(list), []
        for number in range(int(first), int(first) + int(count)):
            result, seconds = outcome(family, number, kind)
            numbers[result].append(number)
            if par and result == "reached" and (best := solve(any_course(family, number))):
                shares.append(seconds / best)
        counts = ", ".join(f"{len(found)} {name}" for name, found in sorted(numbers.items()))
        counts += f"; {statistics.median(shares):.2f} of par" if shares else ""
        failures = {name: numbers[name] for name in ("missed", "died") if name in numbers}
        print(
            f"{family:10} {counts}", failures if kind == "planner" and failures else "", flush=True
        )


if __name__ == "__main__":
    main(*[it for it in sys.argv[1:] if it != "--par"], par="--par" in sys.argv)
