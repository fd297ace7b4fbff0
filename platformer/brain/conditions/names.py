"""The built-in names that a condition can use. Importing this enters them in the registry."""

import math
from collections.abc import Callable
from typing import Literal

from platformer.brain.registry import CONDITIONS, ConditionKind, Reader, condition
from platformer.brain.view import View
from platformer.character.buttons import LEFT, RIGHT, WALK, towards
from platformer.sensors.gap import feel_gap
from platformer.sensors.wall import feel_wall
from platformer.spelling import quoted
from platformer.units import TICKS_PER_SECOND


def _taking(
    name: str,
    argument: Literal["attack", "odds", "id"],
    about: str,
    gives: Literal["truth", "number"] = "truth",
    otherwise: str = "",
) -> Callable[[Callable[[str], Reader]], None]:
    """Declare a name that takes one argument. The function makes a reader from it."""

    def declare(make: Callable[[str], Reader]) -> None:
        CONDITIONS[name] = ConditionKind(
            name, lambda given: make(*given), about, gives, argument, otherwise=otherwise
        )

    return declare


@condition("time", "Seconds in this state.", "number")
def _time(view: View) -> float:
    return (view.tick - view.visit.entered_at) / TICKS_PER_SECOND


condition("done", "Its action is done.", otherwise="its action goes on")(View.is_done)


@condition("sees", "It sees its target.", otherwise="it sees nobody")
def _sees(view: View) -> bool:
    return view.awareness.sees


@condition("knows", "It sees its target, or still remembers it.", otherwise="it has no target")
def _knows(view: View) -> bool:
    return view.awareness.tracking


@condition("hears", "It heard an opponent in the last tick.", otherwise="it heard nothing")
def _hears(view: View) -> bool:
    return view.awareness.heard_at == view.tick - 1


@condition(
    "notices",
    "It sees its target or an ally has just shouted, within `behaviour.leash`.",
    otherwise="it has noticed nobody",
)
def _notices(view: View) -> bool:
    awareness = view.awareness
    target = awareness.known if awareness.sees or awareness.told_at == view.tick else None
    return target is not None and view.is_within_leash(target.x, target.y)


@condition(
    "suspects", "It hears an opponent within `behaviour.leash`.", otherwise="it heard nothing"
)
def _suspects(view: View) -> bool:
    noise = view.awareness.noise
    return noise is not None and _hears(view) and view.is_within_leash(*noise)


@condition("searching", "It is looking about for someone.", otherwise="it is not looking about")
def _searching(view: View) -> bool:
    return view.searching


@condition("distance", "To its target, from feet to feet.", "number")
def _distance(view: View) -> float | None:
    target = view.target
    return math.hypot(target.x - view.body.x, target.y - view.body.y) if target else None


@condition("dx", "How far ahead of it its target is; negative behind.", "number")
def _dx(view: View) -> float | None:
    target = view.target
    return (target.x - view.body.x) * view.body.facing if target else None


@condition("dy", "How far above it its target is; negative below.", "number")
def _dy(view: View) -> float | None:
    target = view.target
    return target.y - view.body.y if target else None


@_taking("distance_to", "id", "To the character with that id, seen or not.", "number")
def _distance_to(id: str) -> Reader:
    def read(view: View) -> float | None:
        other = view.situation.teams.by_id.get(id)
        return math.hypot(other.body.x - view.body.x, other.body.y - view.body.y) if other else None

    return read


@condition("from_home", "How far it is from its home, or from its beat.", "number")
def _from_home(view: View) -> float:
    return view.from_home(view.body.x, view.body.y)


@condition(
    "health", "What it has left. Compare it with a number, or a share such as 30%.", "number"
)
def _health(view: View) -> int:
    return view.me.health


@condition("grounded", "It stands on something.", otherwise="it is off the ground")
def _grounded(view: View) -> bool:
    if view.controller.flying:
        return view.controller.is_resting(view.body.copy(), view.tick - 1)
    return view.body.ground is not None


def _feels_wall(view: View) -> bool:
    return feel_wall(view.probe, view.body.facing) is not None


def _feels_gap(view: View) -> bool:
    return view.body.ground is not None and feel_gap(view.probe, view.body.facing) != "floor"


condition("wall", "Its wall sensor fires.", otherwise="it feels no wall")(
    lambda view: view.once_a_tick("wall", _feels_wall)
)
condition(
    "gap", "It stands, and its gap sensor finds a gap or spikes.", otherwise="it feels no gap"
)(lambda view: view.once_a_tick("gap", _feels_gap))


@condition("bumped", "A wall stopped it in the last tick.", otherwise="no wall stopped it")
def _bumped(view: View) -> bool:
    body, controller, held = view.body, view.controller, view.me.buttons
    if body.vx:
        return False
    grip = controller.air_grip if body.ground is None else controller.grip
    if abs(view.felt.speed_before) > max(grip, controller.grip) + 1e-9:  # more than braking can do
        return True
    top_speed = controller.walk_speed if held & WALK else controller.run_speed
    pushes = held & (LEFT | RIGHT) == towards(body.facing) and top_speed > 0 and grip > 0
    return pushes and view.felt.speed_before * body.facing >= 0


@condition(
    "hit",
    "It was hurt since it last chose. It does not choose while it reels.",
    otherwise="it was not hurt",
)
def _hit(view: View) -> bool:
    return view.felt.hit


@condition("stomped", "It was landed on since it last chose.", otherwise="nobody landed on it")
def _stomped(view: View) -> bool:
    return view.felt.stomped


@_taking("ready", "attack", "That attack has cooled down.", otherwise="it is still cooling")
def _ready(name: str) -> Reader:
    return lambda view: view.me.attack.is_cool(name, view.tick)


class Chance:
    """Reads a draw that the brain makes for it, each time that a state is entered."""

    def __init__(self, typed: str) -> None:
        self.number = 0
        try:
            self.odds = float(typed.rstrip("% ")) / (100 if typed.endswith("%") else 1)
        except ValueError:
            self.odds = math.nan
        if not 0 <= self.odds <= 1:
            raise ValueError(f"the odds are a number from 0 to 1, not {quoted(typed)}")

    def __call__(self, view: View) -> bool:
        return view.visit.draws.get(self.number, 1.0) < self.odds


_taking(
    "chance",
    "odds",
    "A seeded draw, made once each time that the state is entered.",
    otherwise="the draw went against it",
)(Chance)


@condition(
    "from_own_state",
    "The state before this one is not a built-in one.",
    otherwise="it came from a built-in state",
)
def _from_own_state(view: View) -> bool:
    return view.visit.previous not in view.settings.built_in_states()
