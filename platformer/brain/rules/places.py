"""Where a step happens and whom it acts on: how each is written, and finding them."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, NamedTuple

from pydantic import Field

from platformer.brain.conditions.registry import Reader, constant
from platformer.brain.conditions.who import (
    LANDMARKS,
    ROLES,
    Finder,
    finder,
    named_place,
    those_within,
)
from platformer.brain.knowledge.teams import ActorView
from platformer.brain.rules.forms import RADIUS, Amount, Form, Hindrance, Number, Pair
from platformer.brain.scope import Findings, Scope
from platformer.brain.view import View
from platformer.settings import FURTHEST, Settings
from platformer.state import Fixed
from platformer.units import Point

_COORDINATES: Final = Pair(Amount("tiles", (-FURTHEST, FURTHEST)))
_OFFSET: Final = Pair(Amount("tiles", (-FURTHEST, FURTHEST), (-12, 12)))


_NOBODY: Final = {"allies": "no ally", "opponents": "no opponent", "corpses": "no corpse"}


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
        self.offset: Reader = constant((0.0, 0.0))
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
        return constant(Locator(value, scope))


class Within(Settings):
    allies: Number | None = Field(None, description="Its own team, within so many tiles.")
    opponents: Number | None = Field(None, description="Other teams, within so many tiles.")
    everyone: Number | None = Field(None, description="Any team, within so many tiles.")
    corpses: Number | None = Field(None, description="The dead, within so many tiles.")


class Whom:
    """Those whom an effect acts on. If it was written wrongly, it finds nobody."""

    written = str | Within

    def __init__(self, value: Any, scope: Scope) -> None:
        self._name = value if isinstance(value, str) else ""
        self._find: Finder = constant(None)
        self.has_radius, self._side = not self._name, ""
        self._radius: Reader = constant(0.0)
        if value in Within.model_fields if self._name else len(value) != 1:
            scope.refuse(
                "write allies, opponents, everyone or corpses with a radius, as in {allies: 5}"
            )
        elif self._name:
            try:
                self._find = finder(value, scope, kind="whom")
            except ValueError as error:
                scope.refuse(str(error))
        else:
            ((self._side, radius),) = value.items()
            self._radius = RADIUS.compile(radius or 0, scope.at(self._side))

    def find(self, view: View, centre: Point | None) -> list[ActorView]:
        """Raises Hindrance if there is nobody. `centre` is the middle of a radius."""
        if self.has_radius:
            radius = self._radius(view)
            if found := those_within(view, self._side, radius, centre):
                return found
            raise Hindrance(f"{_NOBODY.get(self._side, 'nobody')} is within {radius:.3g}")
        if self._name.lower() not in ROLES and (found := view.situation.teams.named(self._name)):
            return found
        if (one := self._find(view)) is None:
            raise Hindrance(f"there is no {self._name}")
        return [one.me]


Place = Annotated[Locator, Where()]
