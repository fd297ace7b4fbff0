"""A condition or a number, compiled from its text."""

from typing import Any

from platformer.brain.conditions.compiler import Compiler
from platformer.brain.conditions.registry import Reader
from platformer.brain.conditions.syntax import BadCondition, Name, parse, parts_of
from platformer.brain.conditions.wording import Wording
from platformer.brain.scope import Findings, Scope
from platformer.brain.view import View
from platformer.state import Fixed


class Expression(Fixed):
    """Raises BadCondition if the text is not one."""

    def __init__(self, text: str, scope: Scope, is_number: bool = False) -> None:
        self.text = " ".join(text.split())
        self._vocabulary, self._is_number = scope.vocabulary, is_number
        self._root, compiler = parse(text), Compiler(text, scope)
        self._read = compiler.number(self._root) if is_number else compiler.truth(self._root)
        self._compiled = compiler
        self.draws, self.reads_each = tuple(compiler.draws), compiler.reads_each
        self.acts = any(it.name == "done" for it in compiler.kinds.values())  # it runs the action
        # Its value, or None if it has none: with nobody there, or after a division by zero.
        self.value: Reader = self._drawn_afresh if self.draws and scope.afresh else self._read
        self.holds = self.value

    def recipe(self) -> tuple[Any, ...]:
        """For one that stands alone. Those of states and rules are saved with them."""
        return self.text, self._vocabulary, self._is_number

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Expression":
        text, vocabulary, is_number = arguments
        return cls(text, Scope(vocabulary, Findings()), is_number)

    def _drawn_afresh(self, view: View) -> Any:
        view.draws = [view.rng.random() for _ in self.draws]
        return self._read(view)

    def readings(self, view: View) -> dict[str, Any]:
        """The value of each name in it, but for a word like `dazed` that stands for itself."""
        text_of, readers = self._compiled.text_of, self._compiled.readers
        names = (part for part in parts_of(self._root) if isinstance(part, Name))
        values = {text_of(part): readers[part](view) for part in names if part in readers}
        return {text: value for text, value in values.items() if value != text}

    # Call these straight after `holds`.

    def cause(self, view: View) -> str:
        """Why it holds: "time > paw_time (0.62 > 0.6)"."""
        return Wording(self._compiled, view).cause(self._root) or self.text

    def failure(self, view: View) -> str:
        """Why it does not: "distance < 3, it is 5.2"."""
        return Wording(self._compiled, view).failure(self._root)

    def wanting(self, view: View) -> str:
        """When it will: "when it sees an opponent"."""
        return Wording(self._compiled, view).wanting(self._root)

    def lost_draws(self, view: View) -> list[str]:
        return Wording(self._compiled, view).lost_draws(self._root) if self.draws else []


def compiled(text: str, scope: Scope, is_number: bool = False) -> Expression | None:
    """None if it has a mistake, which is then among the scope's findings."""
    try:
        return Expression(text, scope, is_number)
    except BadCondition as error:
        scope.refuse(str(error), error.offset)
        return None
