"""What is wrong with a file, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

MOST_PROBLEMS: Final = 100  # reported for one file


@dataclass(frozen=True)
class Problem:
    """One mistake, warning or notice. Lines and columns count from 1; 0 is unknown."""

    file: str
    cause: str
    line: int = 0
    column: int = 0
    excerpt: str = ""  # the line as it was typed
    is_warning: bool = False  # of a notice that is more than a remark

    def as_warning(self) -> "Problem":
        return replace(self, is_warning=True)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        return f"{place}: {self.cause}" if place else self.cause


class BadInput(Exception):
    """Input that cannot be used. The command line prints its problems and exits with 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(problems: Iterable[Problem]) -> BadInput:
    """The problems once each, in the order that they stand in their files."""
    ordered = sorted(set(problems), key=lambda p: (p.file, p.line, p.column, p.cause))
    if len(ordered) > MOST_PROBLEMS:
        ordered[MOST_PROBLEMS:] = [
            replace(ordered[MOST_PROBLEMS], cause="further mistakes are not shown")
        ]
    return BadInput(*ordered)
