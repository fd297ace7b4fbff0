"""Effects on items, doors, speech and the end of the level."""

from typing import Annotated, Any, Final

from platformer.brain.conditions.registry import Reader, constant
from platformer.brain.rules.forms import Amount, Form, Hindrance, Named
from platformer.brain.rules.verbs import effect
from platformer.brain.scope import Scope
from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.units import Point
from platformer.world.effects.context import Context
from platformer.world.population.placing import free_spot
from platformer.world.things import item as items
from platformer.world.things.door import doors_called

MOST_LINES: Final = 32  # in one `say`
LONGEST_LINE: Final = 300  # characters
_MOST_APART: Final = 24  # items that one `drop` lets fall singly; the rest are in heaps
_SPACING: Final = 0.6  # tiles between items that appear together
_ABOVE: Final = 0.55  # tiles over the feet from which a floor is looked for: higher than spikes


class Lines(Form):
    written = tuple[str, ...] | str

    def compile(self, value: Any, scope: Scope) -> Reader:
        lines = (value,) if isinstance(value, str) else tuple(value)
        if not 0 < len(lines) <= MOST_LINES:
            scope.refuse(f"it needs from 1 to {MOST_LINES} lines")
        elif max(map(len, lines)) > LONGEST_LINE:
            scope.refuse(f"a line has at most {LONGEST_LINE} characters: make it a list of lines")
        return constant(lines)


@effect("say", on_the_dead=True)
def say(context: Context, lines: Annotated[tuple[str, ...], Lines()]) -> str:
    """Shows a line, or a list of them in turn, in a bubble over the speaker. Play goes on."""
    context.world.speech.begin(context.whom, lines)
    return ""  # its event says it all


@effect("give", on_the_dead=True)
def give(
    context: Context,
    name: Annotated[str, Named("given")],
    *,
    count: Annotated[int, Amount("", (-1e6, 1e6), (-5, 10), whole=True)] = 1,
) -> str:
    """Adds to what it carries, without the item's `take`. A negative `count` spends."""
    had = context.whom.items.get(name, 0)
    if not items.give(context.world.environment.things, context.whom, name, count):
        raise Hindrance(f"it has no {name}" if count < 0 else "that changes nothing")
    return f"{name} {had} to {context.whom.items.get(name, 0)}"


@effect("drop", on_the_dead=True)
def drop(context: Context, name: Annotated[str, Named("item")]) -> str:
    """Lets fall all that it carries of an item. It must step away before it can take them again."""
    things, whom = context.world.environment.things, context.whom
    count = whom.items.get(name, 0)
    if not count:
        raise Hindrance(f"it has no {name}")
    heaps = min(count, _MOST_APART)
    for index, at in enumerate(item_spots(context, heaps)):
        size = count // heaps + (index < count % heaps)
        items.make_item(things, name, at, whom.id, size).shunned_until = context.tick + 1
    items.give(things, whom, name, -count)
    return f"drop {count} {name}"


def item_spots(context: Context, count: int) -> list[Point]:
    """Places for new items. Raises Hindrance if the level has no room for so many more.

    One that is given an `at` hangs there. Any other lies on the floor below whoever it is for.
    """
    if context.world.environment.things.made + count > items.MOST_MADE:
        cause = f"{items.MOST_MADE:,} spawned items are in the level already, which is the limit"
        context.view.warn(cause)
        raise Hindrance(cause)
    places = [context.point(index + 1) for index in range(count)]
    return [_spot(context, at, places[:index].count(at)) for index, at in enumerate(places)]


def fanned_out(ordinal: int, spacing: float) -> float:
    """How far aside one of several at one place stands: they go to each side of it by turns."""
    return (ordinal + 1) // 2 * spacing * (1 if ordinal % 2 else -1)


def _spot(context: Context, wanted: Point, ordinal: int) -> Point:
    falls = context.effect.at is None
    body = context.world.roster.player.controller
    terrain, (x, y) = body.terrain, wanted
    if falls or not terrain.clear(x, y + _ABOVE, x, y + _ABOVE + 0.01):
        x, y = free_spot(body, wanted, context.tick) or wanted
    aside = x + fanned_out(ordinal, _SPACING)
    for at in (aside, x) if terrain.clear(x, y + _ABOVE, aside, y + _ABOVE) else (x,):
        floor = terrain.ray(at, y + _ABOVE, at, -1.0, FLOORS_AND_SPIKES) if falls else None
        if not falls or (floor is not None and not MATERIALS[floor.kind].hurts):
            return at, y if floor is None else floor.y
    if context.whom.controller.flying and y >= 0:
        return x, y
    return context.whom.spawn.at  # a key must not follow its carrier into a pit


def _order_door(context: Context, name: str, is_open: bool) -> str:
    doors = doors_called(context.world.environment.things, name)
    if not doors:
        raise Hindrance(f"there is no door called {name}")
    for door in doors:
        door.order(is_open, context.me.id)
    return f"{'open' if is_open else 'shut'} {name}"


@effect("open", on_the_dead=True)
def open_(context: Context, door: Annotated[str, Named("opened")]) -> str:
    """Holds a door open until the next `shut`."""
    return _order_door(context, door, is_open=True)


@effect("shut", on_the_dead=True)
def shut(context: Context, door: Annotated[str, Named("door")]) -> str:
    """Holds a door shut until the next `open`, whatever its switches, key and guards do. It waits
    for anyone who is in the way."""
    return _order_door(context, door, is_open=False)


@effect("win", on_the_dead=True)
def win(context: Context) -> str:
    """Wins the level."""
    context.world.environment.things.win()
    return "win"


@effect("exit", on_the_dead=True)
def exit_(context: Context, level: Annotated[str, Named("level")]) -> str:
    """Wins the level, and goes on to the one of that name."""
    context.world.environment.things.win(level)
    return f"exit to {level}"
