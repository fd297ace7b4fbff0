"""Input scripts: a number of ticks and the held buttons on each line."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Final

from platformer.character.buttons import (
    BadLetter,
    Buttons,
    from_letters,
    letters_in,
    spell,
)
from platformer.content import limits
from platformer.content.documents.scalars import to_whole_number
from platformer.content.documents.tree import Scalar, Source, place_within
from platformer.content.errors import MOST_PROBLEMS, BadInput, Problem, refusal
from platformer.content.files import read_text, split_lines
from platformer.wording import quoted

_LINE: Final = re.compile(r"\s*(\S+)\s*(.*)")

_Blame = Callable[[str, int], Problem]  # takes a cause, and how far into the line it lies


def read_script(path: Path) -> Sequence[Buttons]:
    """The buttons held during each tick."""
    source = Source(str(path), path, split_lines(read_text(path).text, str(path)))

    def blame(number: int, cause: str, offset: int) -> Problem:
        return source.problem(cause, number, offset + 1)

    lines = enumerate(source.lines, 1)
    return _script((line.partition("#")[0], partial(blame, number)) for number, line in lines)


def script_in(node: Scalar) -> Sequence[Buttons]:
    """A script that is a value in a YAML file. A comma there does as well as a new line."""

    def blame(start: int, cause: str, offset: int) -> Problem:
        return place_within(node, start + offset).problem(cause)

    lines = re.finditer(r"#.*|([^,#\n]+)", node.text)
    return _script((line[1], partial(blame, line.start())) for line in lines if line[1])


def _script(lines: Iterable[tuple[str, _Blame]]) -> Sequence[Buttons]:
    script = array("H")
    problems: list[Problem] = []
    for line, blame in lines:
        found = _LINE.match(line.replace("\ufeff", " "))
        if found and len(problems) <= MOST_PROBLEMS:
            try:
                ticks = _ticks(found, blame, limits.SCRIPT_TICKS - len(script))
                script += array("H", [_buttons(found, blame)]) * ticks
            except BadInput as error:
                problems += error.problems
    if problems:
        raise refusal(problems)
    return script


def _ticks(line: re.Match[str], blame: _Blame, most: int) -> int:
    try:
        ticks = to_whole_number(line[1])
    except ValueError:
        cause = f"{quoted(line[1])} is not a whole number of ticks. A line looks like: 30 RJ"
    else:
        if 0 <= ticks <= most:
            return ticks
        too_long = f"the script is too long: the limit is {limits.SCRIPT_TICKS:,} ticks"
        cause = too_long if ticks > 0 else "the number of ticks cannot be negative"
    raise BadInput(blame(cause, line.start(1)))


def _buttons(line: re.Match[str], blame: _Blame) -> Buttons:
    held = line[2].rstrip()
    if not held:
        cause = "the buttons are missing: write - for none"
        raise BadInput(blame(cause, line.end(1)))
    if re.search(r"\s\d+\s", held):
        # "30 R 5 J" is two lines run together, and not Right with the fifth attack.
        cause = "a line has one number of ticks. Write an attack's digit without a space: 1 R2"
        raise BadInput(blame(cause, line.start(2)))
    try:
        return from_letters(letters_in(held, {}))
    except BadLetter as error:
        raise BadInput(blame(str(error), line.start(2) + error.offset)) from None


def format_script(script: Iterable[Buttons]) -> str:
    """The text that `read_script` reads back as these buttons."""
    return "".join(f"{sum(1 for _ in run)} {spell(held) or '-'}\n" for held, run in groupby(script))
