"""The action that presses buttons as they are written."""

import re
from functools import lru_cache
from typing import Annotated, Final, NamedTuple

from pydantic import AfterValidator, Field

from platformer import reasons
from platformer.brain.actions.base import OVERHEAD, PatientAction
from platformer.brain.rules.verbs import action
from platformer.brain.view import View
from platformer.character.buttons import (
    BY_LETTER,
    JUMP,
    NONE,
    UP,
    Buttons,
    from_letters,
    letters_in,
    towards,
)
from platformer.character.clinging import offset_along
from platformer.wording import quoted

_RELATIVE: Final = {"forward": "F", "back": "B", "toward": "T"}  # the last, towards its target
_LINE: Final = re.compile(r"([0-9]{1,7})\s+(\S.*)")


class _Line(NamedTuple):
    ticks: int | None  # None is for ever
    letters: str
    buttons: Buttons  # all but the relative ones


@lru_cache(maxsize=1024)
def lines_of(script: str) -> tuple[_Line, ...]:
    """`"20 TJ, 10 -"`, or just `"F"`. Raises ValueError with the cure."""
    parts = [part.strip() for part in re.split("[,\n]", script) if part.strip()]
    if not parts:
        raise ValueError("the buttons are missing: write - for none")
    if len(parts) == 1 and not _LINE.fullmatch(parts[0]):
        if re.match("[0-9]{2}|[019]", parts[0]):
            raise ValueError(f"{quoted(parts[0])} needs a space after its ticks, as in 20 TJ")
        return (_line(None, parts[0]),)
    lines = []
    for part in parts:
        found = _LINE.fullmatch(part)
        if found is None:
            raise ValueError(f"{quoted(part)} must be ticks, a space and buttons, as in 20 TJ")
        lines.append(_line(int(found[1]), found[2]))
    return tuple(line for line in lines if line.ticks)


def _line(ticks: int | None, typed: str) -> _Line:
    letters = letters_in(typed, _RELATIVE)
    return _Line(ticks, letters, from_letters("".join(it for it in letters if it in BY_LETTER)))


def _checked(script: str) -> str:
    lines_of(script)
    return script


Script = Annotated[str, Field(max_length=10_000), AfterValidator(_checked)]


@action("press", noun="script")
class Press(PatientAction):
    """Holds buttons: `F` is forwards, `B` backwards and `T` towards its target. Or plays an input
    script with commas for line ends, `"20 TJ, 10 -"`, and is done when that ends."""

    resumes = True

    def __init__(self, view: View, script: Script) -> None:
        super().__init__(view)
        self._lines = lines_of(script)
        self._line = self._held_for = 0

    def press(self) -> Buttons | None:
        view = self.view
        if self._line == len(self._lines):
            return None
        ticks, letters, buttons = self._lines[self._line]
        self._held_for += 1
        if self._held_for == ticks:
            self._line, self._held_for = self._line + 1, 0
        view.reason = reasons.PRESSING, letters or "nothing"
        if buttons & UP and view.controller.flying:  # whose way up is Jump
            buttons |= JUMP
        if "F" in letters:
            buttons |= towards(view.visit.forwards)
        if "B" in letters:
            buttons |= towards(-view.visit.forwards)
        if "T" in letters and (target := view.target):
            offset = offset_along(view.body, target.x - view.body.x, target.y - view.body.y)
            buttons |= towards(offset) if abs(offset) > OVERHEAD else NONE
        return buttons
