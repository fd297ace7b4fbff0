"""Effects on variables, states and settings, and those that are heard."""

from typing import Annotated, Final

from pydantic import ValidationError

from platformer.brain.brain import Brain
from platformer.brain.conditions.terms import spelt
from platformer.brain.rules.forms import (
    Assignment,
    Assignments,
    Hindrance,
    Named,
    Radius,
    Seconds,
    SettingChanges,
    StateName,
    Weights,
)
from platformer.brain.rules.places import Place
from platformer.brain.rules.verbs import effect
from platformer.brain.settings.states import PREVIOUS
from platformer.sensors.perception import Sound
from platformer.units import ticks
from platformer.world.effects.context import Context
from platformer.world.frame import FrameEvent

_PLACES: Final = 9  # decimals that a variable keeps, so that ten times 0.1 is 1


@effect("let", on_the_dead=True)
def let(context: Context, assignments: Annotated[list[Assignment], Assignments()]) -> str:
    """Sets variables, in order: its own, `level.` and `game.` ones, or a WHO's."""
    view, told = context.view, []
    for label, holder, name, value in assignments:
        them = view if holder is None else holder(view)
        if them is None:
            raise Hindrance(f"there is no {label.rpartition('.')[0]}")
        variables = view.situation.vars if holder is None else them.vars
        if name not in variables:
            raise Hindrance(f"there is no variable {label}")
        before, variables[name] = variables[name], round(value(view), _PLACES) + 0.0
        told.append(f"{label} {spelt(before)} to {spelt(variables[name])}")
    return ", ".join(told)


@effect("go")
def go(context: Context, state: Annotated[str, StateName()]) -> str:
    """Enters a state, or begins the present one again."""
    return _enter(context, state, "")


@effect("choose")
def choose(
    context: Context, weights: Annotated[dict[str, float], Weights()], *, no_repeat: bool = False
) -> str:
    """Enters one of some states, by their weights. With `no_repeat: true` it does not pick the same
    one twice running, unless it has no other."""
    chosen, key = context.whom.mind.chosen, context.effect.path
    odds = {state: weight for state, weight in weights.items() if weight > 0}
    if no_repeat and len(odds) > 1:
        odds.pop(chosen.get(key, ""), None)
    if not odds:
        raise Hindrance("every weight is 0")
    (state,) = context.view.rng.choices(list(odds), list(odds.values()))
    chosen[key] = state
    how = f", by a weight of {spelt(odds[state])} in {spelt(sum(odds.values()))}"
    return _enter(context, state, how)


def _enter(context: Context, state: str, how: str) -> str:
    whom, brain = context.whom, context.whom.mind
    if not isinstance(brain, Brain) or not (state in brain.machine.states or state == PREVIOUS):
        raise Hindrance(f"it has no state called {state}")
    sender = "" if whom is context.me else f", from {context.me.id}"
    brain.go(state, f"{context.rule.label}{sender}{how}")
    return f"go to {state}{how}"


@effect("apply", settles=True)
def apply(context: Context, changes: Annotated[str, SettingChanges()], *, for_: Seconds = 0) -> str:
    """Changes settings `for` so many seconds, or else for the rest of its life. They win over those
    of states and phases. The same effect again starts the time anew, and does not add up."""
    source = ".".join(map(str, (context.me.archetype, *context.effect.path)))
    try:
        context.whom.mind.apply(source, changes, context.tick + ticks(for_) if for_ else None)
    except ValidationError:
        raise Hindrance("those settings do not suit it") from None
    return "apply " + changes.replace('"', "") + (f" for {spelt(for_)} s" if for_ else "")


@effect("stun", settles=True)
def stun(context: Context, seconds: Seconds) -> str:
    """Turns its buttons off for so many seconds, and drops its attack. It does no damage."""
    if context.whom.spared or context.whom.hosted:
        raise Hindrance("it cannot be stunned now")
    context.world.harm.stun(context.whom, context.me.id, seconds)
    return f"stun for {spelt(seconds)} s"


@effect("hunt", settles=True)
def hunt(context: Context, quarry: Place) -> str:
    """Gives it a target, as though it had just seen that one: a WHO, or the nearest of a group or
    an archetype. It must be one that its `target.among` allows."""
    them, brain = quarry.find(context.view).anchor, context.whom.mind
    if them is None or not isinstance(brain, Brain):
        raise Hindrance("that is no character" if them is None else "it has no brain")
    if not brain.awareness.turn_to(them):
        raise Hindrance(f"it cannot target {them.id}")
    return f"hunt {them.id}"


@effect("noise", on_the_dead=True)
def noise(context: Context, radius: Radius) -> str:
    """Makes a noise that carries so many tiles. Any other with a `hearing.radius` can hear it."""
    context.world.noises.add(Sound(context.whom.id, "", "effect", *context.point(), radius))
    return f"noise {spelt(radius)}"


@effect("sound", on_the_dead=True)
def sound(context: Context, name: Annotated[str, Named("sound")]) -> str:
    """Plays the sound of that name in `sounds.yaml`. Only the person who plays hears it."""
    event = FrameEvent("sounded", context.whom.id, *context.point(), text=name)
    context.world.journal.events.append(event)
    return f"sound {name}"
