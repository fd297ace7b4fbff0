"""The ways in which a place is written, and finding it."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from pydantic import Field

from platformer.brain.conditions.registry import Reader
from platformer.brain.conditions.who import LANDMARKS, ROLES, finder, named_place
from platformer.brain.knowledge.teams import ActorView
from platformer.brain.rules.forms import Amount, Form, Hindrance, Number, Pair
from platformer.brain.scope import Findings, Scope
from platformer.brain.view import View
from platformer.settings import Settings
from platformer.state import Fixed
from platformer.units import Point

_COORDINATES: Final = Pair(Amount("tiles", (-100_000, 100_000)))
_OFFSET: Final = Pair(Amount("tiles", (-100_000, 100_000), (-12, 12)))


class Relative(Settings):
    from_: str = Field("self", alias="from", description="A WHO, a mark or such.")
    offset: tuple[Number, Number] = Field((0, 0), description="Forwards for that one, and up.")


class Site(NamedTuple):
    """A place that has been found."""

    x: float
    y: float
    origin: Point | None = None  # what it was measured from, if it is relative
    anchor: ActorView | None = None  # who was there, if anyone


class Locator(Fixed):
    """`[x, y]`, a name, or `{from: NAME, offset: [dx, dy]}`."""

    def __init__(self, written: Any, scope: Scope) -> None:
        self._recipe = written, scope.vocabulary
        drawn = scope.findings.drawn
        self.name = ""  # of what it is measured from; empty for the level's origin
        self.offset: Reader = lambda _: (0.0, 0.0)
        if isinstance(written, Mapping):
            self._measure_from(written.get("from", "self"), scope.at("from"))
            if "offset" in written:
                self.offset = _OFFSET.compile(written["offset"], scope.at("offset"))
        elif isinstance(written, str):
            self._measure_from(written, scope)
        else:
            self.offset = _COORDINATES.compile(written, scope)
        self.is_home = self.name == "home" and isinstance(written, str)
        self.is_drawn = scope.findings.drawn > drawn  # so it differs each time that it is found

    def _measure_from(self, typed: str, scope: Scope) -> None:
        usual = typed.lower().replace(" ", "_").replace("-", "_")
        self.name = usual if usual in LANDMARKS or usual in ROLES else typed
        try:
            if self.name not in LANDMARKS:
                finder(self.name, scope, kind="place")
        except ValueError as error:
            scope.refuse(str(error))

    def recipe(self) -> tuple[Any, ...]:
        return self._recipe

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Locator":
        written, vocabulary = arguments
        return cls(written, Scope(vocabulary, Findings()))

    def find(self, view: View, offset: Point | None = None) -> Site:
        """Raises Hindrance if it is not there. An `offset` takes the place of its own."""
        if not self.name:
            return Site(*offset or self.offset(view))
        found = named_place(view, self.name)
        if found is None:
            raise Hindrance(f"there is no {self.name}")
        ((x, y), anchor), (dx, dy) = found, offset or self.offset(view)
        return Site(x + dx * (anchor.body.facing if anchor else 1), y + dy, (x, y), anchor)


class Where(Form):
    written = tuple[Number, Number] | Relative | str

    def compile(self, value: Any, scope: Scope) -> Reader:
        place = Locator(value, scope)
        return lambda _: place
