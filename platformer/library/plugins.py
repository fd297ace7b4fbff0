"""Actions, conditions and effects written in Python, which archetypes then use by name."""

import inspect
import math
import re
import traceback
from collections.abc import Callable, Mapping
from numbers import Real
from types import MappingProxyType
from typing import Any, Final, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

import platformer.brain.machine  # noqa: F401 - fills the registry with the built-in names
from platformer import reasons, snapshots
from platformer.brain.actions.base import Action, Plugged
from platformer.brain.conditions.registry import CONDITIONS, ConditionKind, Reader
from platformer.brain.rules.rule import Rule
from platformer.brain.rules.verbs import ACTIONS, EFFECTS, ActionKind, EffectKind, Option, register
from platformer.brain.view import View
from platformer.character.buttons import ALL_BUTTONS
from platformer.content.documents.convert import convert_effects
from platformer.content.documents.tree import Location, Source, from_plain
from platformer.content.errors import BadInput, Problem
from platformer.library.arguments import pair, refusal
from platformer.library.values import Buttons
from platformer.physics.terrain import FLOORS_AND_SPIKES, SOLIDS
from platformer.units import TICK, Point
from platformer.world.effects.context import Context

Setting = bool | int | float | str
_Act = TypeVar("_Act", bound="Callable[[Senses], Buttons | None]")
_Test = TypeVar("_Test", bound="Callable[[Senses], float | bool | None]")

_Give = TypeVar("_Give", bound="Callable[[Senses], object]")

_NAME: Final = re.compile("[a-z_][a-z0-9_]*")
_KEYWORDS: Final = ("and", "or", "not", "true", "false")
_LONGEST_REASON: Final = 200  # characters


class Target(NamedTuple):
    id: str
    position: Point  # its feet


snapshots.admit(Target, Buttons)  # which a plug-in may well remember


class Senses:
    """What a plug-in knows of its character. It cannot move anything.

    Lengths are tiles with y up, as in an archetype, so that one plug-in serves any game.
    """

    __slots__ = ("_explain", "_memory", "_settings", "_view")

    def __init__(
        self,
        view: View,
        settings: BaseModel,
        explain: Callable[[str], None],
        memory: dict[str, Any],
    ) -> None:
        self._view, self._settings, self._explain = view, settings, explain
        self._memory = memory

    @property
    def settings(self) -> Any:
        """The plug-in's own, as attributes."""
        return self._settings

    @property
    def numbers(self) -> Mapping[str, float]:
        """The archetype's."""
        return MappingProxyType(self._view.settings.numbers)

    @property
    def vars(self) -> Mapping[str, float]:
        """Its own variables, and the level's and the game's under names such as "level.wave"."""
        return MappingProxyType(self._view.situation.vars | self._view.vars)

    @property
    def other(self) -> Target | None:
        """In an effect, the other one of its event."""
        them = self._view.situation.everyone.get(self._view.occasion.other or "")
        return None if them is None else Target(them.id, (them.body.x, them.body.y))

    @property
    def memory(self) -> dict[str, Any]:
        """An action's own, empty each time that its state is entered."""
        return self._memory

    @property
    def id(self) -> str:
        return self._view.me.id

    @property
    def position(self) -> Point:
        """The middle of its feet."""
        return self._view.body.x, self._view.body.y

    @property
    def size(self) -> Point:
        return self._view.controller.width, self._view.controller.height

    @property
    def velocity(self) -> Point:
        return self._view.body.vx, self._view.body.vy

    @property
    def facing(self) -> int:
        return self._view.body.facing

    @property
    def grounded(self) -> bool:
        return self._view.body.ground is not None

    @property
    def health(self) -> int:
        return self._view.me.health

    @property
    def state(self) -> str:
        return self._view.visit.state

    @property
    def time(self) -> float:
        """Seconds in this state."""
        return (self._view.tick - self._view.visit.entered_at) * TICK

    @property
    def sees(self) -> bool:
        return self._view.awareness.sees

    @property
    def target(self) -> Target | None:
        """While it sees or still remembers one."""
        known, id = self._view.target, self._view.awareness.target_id
        return Target(id, (known.x, known.y)) if known and id else None

    def ray(self, start: Point, end: Point, *, floors: bool = False) -> Point | None:
        """Where it meets a solid, or with `floors` any floor or spikes. The overlay shows it."""
        mask = FLOORS_AND_SPIKES if floors else SOLIDS
        hit = self._view.probe.cast("plugin", *pair("start", start), *pair("end", end), mask)
        return (hit.x, hit.y) if hit else None

    def random(self) -> float:
        """From 0 to 1. Unlike Python's own, it is the same when a recording is run again."""
        return self._view.rng.random()

    def explain(self, reason: str) -> None:
        """Say why, for the overlay and for `platformer explain`."""
        self._explain(" ".join(str(reason).split())[:_LONGEST_REASON])


def action(name: str, /, **settings: Setting) -> Callable[[_Act], _Act]:
    """Declare a function that gives the buttons for a tick, or None once it is done.

    `settings` are the defaults of what YAML may then write, as in `do: {name: {key: 3}}`.
    """
    model = _model(name, settings, name in ACTIONS and ACTIONS[name].built_in)

    def declare(function: _Act) -> _Act:
        plugin = _Plugin("action", name, function)

        def make(view: View, given: BaseModel | None = None) -> Action:
            return Plugged(view, name, dict(given or model()))

        def tick(view: View, given: dict[str, Any], memory: dict[str, Any]) -> int | None:
            return plugin.act(view, model.model_construct(**given), memory)

        options = _options(name, model)
        register(ActionKind(name, make, plugin.about, options, built_in=False, plugin=tick))
        return function

    return declare


def condition(name: str, /, **settings: Setting) -> Callable[[_Test], _Test]:
    """Declare a function that gives a bool or a number, or None for a number that it lacks.

    `settings` are the defaults of what YAML may write in brackets: `name(3)` or `name(key=3)`.
    """
    model = _model(name, settings, name in CONDITIONS and CONDITIONS[name].reserved)

    def declare(function: _Test) -> _Test:
        plugin = _Plugin("condition", name, function)

        def make(typed: tuple[str, ...]) -> Reader:
            given = _in_order(name, model, typed)
            return lambda view: view.once_a_tick((name, typed), lambda it: plugin.test(it, given))

        CONDITIONS[name] = ConditionKind(
            name, make, plugin.about, "either", "any", built_in=False, reserved=False
        )
        return function

    return declare


def effect(name: str, /, **settings: Setting) -> Callable[[_Give], _Give]:
    """Declare a function that gives effects, written as in YAML: one, a list of them, or None.

    `settings` are the defaults of what YAML may then write, as in `on: {hit: {name: {key: 3}}}`.
    With a `to`, the function is called for each of those, and its effects are still its own.
    """
    model = _model(name, settings, is_taken=False)
    taken = EFFECTS.get(name)
    hidden = taken if taken is None or taken.built_in else taken.hides

    def declare(function: _Give) -> _Give:
        plugin = _Plugin("effect", name, function)

        def run(context: Context, given: BaseModel | None = None) -> str:
            return plugin.give(context, given or model())

        options = _options(name, model)
        register(
            EffectKind(
                name, run, plugin.about, options, on_the_dead=True, built_in=False, hides=hidden
            )
        )
        return function

    return declare


def _model(name: object, settings: Mapping[str, Setting], is_taken: bool) -> type[BaseModel]:
    if not (isinstance(name, str) and _NAME.fullmatch(name) and name not in _KEYWORDS):
        raise refusal("a plug-in's name", 'a word in lower case, such as "near_lava"', name)
    if is_taken:
        raise BadInput(Problem("", f"{name!r} is built in: give the plug-in another name"))
    fields: dict[str, Any] = {}
    for key, default in settings.items():
        if not isinstance(default, Setting) or key.startswith("_") or hasattr(BaseModel, key):
            raise refusal(f"{name}: {key}", "a plain name for a number, a bool or text", default)
        # A default of 3 must not refuse 2.5.
        fields[key] = (type(default) if isinstance(default, bool | str) else int | float, default)
    rules = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)
    return create_model(name, __config__=rules, **fields)


def _options(name: str, model: type[BaseModel]) -> dict[str, Option]:
    return {name: Option("given", model, None, model())} if model.model_fields else {}


def _in_order(name: str, model: type[BaseModel], typed: tuple[str, ...]) -> BaseModel:
    """Raises ValueError with the cure."""
    keys = list(model.model_fields)
    usage = f"write {name}({', '.join(keys)})" if keys else f"write just {name}"
    if len(typed) > len(keys):
        raise ValueError(f"too many values: {usage}")
    try:
        return model(**dict(map(_keyed, keys, typed)))
    except ValidationError as failure:
        error = failure.errors()[-1]
        raise ValueError(f"{error['loc'][0]}: {error['msg'].lower()}: {usage}") from None


def _keyed(key: str, typed: str) -> tuple[str, str]:
    """`3`, for the key in its place, or `radius=3`."""
    named, is_named, value = typed.partition("=")
    return (named.strip(), value.strip()) if is_named else (key, typed)


class _Plugin:
    def __init__(self, kind: str, name: str, function: Callable[[Senses], object]) -> None:
        if not callable(function):
            raise refusal(f"the {kind} {name!r}", "a function", function)
        self.kind, self.name, self._function = kind, name, function
        self.about = inspect.getdoc(function) or ""

    def call(self, senses: Senses) -> object:
        try:
            return self._function(senses)
        except Exception as error:
            steps = traceback.extract_tb(error.__traceback__)
            own = steps[1] if len(steps) > 1 else steps[0]
            cause = self.failure(senses, f"raised {type(error).__name__}: {error}")
            raise BadInput(Problem(own.filename, cause, own.lineno or 0, 1)) from error

    def failure(self, senses: Senses, what: str) -> str:
        return f"the {self.kind} {self.name!r}, in state {senses.state!r} of {senses.id}, {what}"

    def test(self, view: View, settings: BaseModel) -> float | bool | None:
        senses = Senses(view, settings, lambda text: view.probe.report((reasons.SAID, text)), {})
        answer = self.call(senses)
        if answer is None or isinstance(answer, bool):
            return answer
        if isinstance(answer, Real) and not math.isnan(answer):
            return float(answer)
        raise BadInput(
            Problem("", self.failure(senses, f"gave {answer!r:.60}: not a number or a bool"))
        )

    def give(self, context: Context, settings: BaseModel) -> str:
        said: list[str] = []
        senses = Senses(context.view, settings, said.append, {})
        given = self.call(senses)
        if given is None:
            return "".join(said[-1:])
        place = Location(Source(self.failure(senses, f"gave {given!r:.200}")))
        scope = context.me.mind.machine.scope().at(*context.effect.path, self.name)
        scope = scope._replace(
            event=context.rule.event, giver=self.name, to_others=context.effect.whom is not None
        )
        label = ", ".join([context.rule.label, self.name, *said[-1:]])
        rule = Rule(convert_effects(from_plain(given, place), self.name), scope, label)
        if scope.findings.mistakes:
            raise BadInput(*(place.problem(it.cause) for it in scope.findings.mistakes))
        context.carry_out(context.me, rule, context.view.occasion)
        return ""

    def act(self, view: View, settings: BaseModel, memory: dict[str, Any]) -> int | None:
        def explain(text: str) -> None:
            view.reason = reasons.SAID, text

        senses = Senses(view, settings, explain, memory)
        explain(f"does {self.name}")
        pressed = self.call(senses)
        if pressed is None:
            return None
        if isinstance(pressed, int) and not isinstance(pressed, bool) and pressed >= 0:
            return int(pressed) & ALL_BUTTONS
        cause = self.failure(senses, f"gave {pressed!r:.60}: not Buttons or None")
        raise BadInput(Problem("", cause))
