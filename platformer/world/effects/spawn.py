"""The effect that brings others into the level."""

from typing import Annotated, Final, Literal

from platformer.brain.rules.forms import Amount, Hindrance, Named
from platformer.brain.rules.verbs import effect
from platformer.brain.settings.character import Team
from platformer.character.controller import Controller
from platformer.physics.geometry import middle_of
from platformer.units import Point
from platformer.wording import listed
from platformer.world.actor import Actor
from platformer.world.archetype import archetype_name
from platformer.world.effects.context import Context, is_of_a_trigger
from platformer.world.effects.story import fanned_out, item_spots
from platformer.world.frame import FrameEvent
from platformer.world.population.placing import beside, free_spot, is_over_ground, spot_on_this_side
from platformer.world.population.roster import MOST_SUMMONED
from platformer.world.things.item import LiveItem, make_item

Count = Annotated[int, Amount("", (0, MOST_SUMMONED), (0, 12), whole=True)]
Facing = Literal["forwards", "backwards", "away", "left", "right"]

_FULL: Final = f"{MOST_SUMMONED} spawned characters are in the level already, which is the limit"
_GAP: Final = 0.1  # tiles between those who are spawned at one place
_ABOVE: Final = 0.05  # tiles above a place that is on the floor, from where a line is tried


@effect("spawn", on_the_dead=True)
def spawn(
    context: Context,
    name: Annotated[str, Named("spawn")],
    *,
    count: Count = 1,
    most: Count = 0,
    group: Annotated[str, Named("group")] = "",
    team: Team = "",
    facing: Facing = "forwards",
) -> str:
    """Makes `count` of an archetype or an item, beside its maker or `at` a place, and never inside
    or beyond a wall. Characters take its `team` and its target, but a trigger's keep their own team
    and face the player. `most` caps those of its making that are still there. `facing` is
    `forwards`, `backwards` or `away` for the maker, or `left` or `right`."""
    world, maker = context.world, context.me
    settings = world.roster.spawnable(maker, name)
    if settings is None:
        return _spawn_items(context, name, count, most)
    team = team or (settings.team if is_of_a_trigger(context.rule) else maker.team)
    if most and (alive := _alive(context, name)) + count > most:
        count = most - alive
        if count <= 0:
            raise Hindrance(f"{alive} are alive, and `most` is {most}")
    if count > (room := MOST_SUMMONED - world.roster.summoned):
        context.view.warn(f"it could not spawn {name}: {_FULL}")
        count = room
        if count <= 0:
            raise Hindrance(_FULL)
    body, made = world.roster.spawner.controller(settings.body, settings.movement), []
    wanted: list[Point] = []
    for index in range(count):
        if (at := _spot(context, body, index)) is not None:
            wanted.append(at)
            at = _apart(body, at, wanted.count(at) - 1, context.tick) if context.effect.at else at
            way = _way(context, facing, at)
            made.append(world.roster.summon(maker, name, at, way, team, group))
            _introduce(context, made[-1])
    if not made:
        raise Hindrance("there is no room for one" if count else "the count is 0")
    return f"spawn {listed([it.id for it in made], 4)}"


def _spawn_items(context: Context, name: str, count: int, most: int) -> str:
    things, maker = context.world.environment.things, context.me
    if name not in things.item_kinds:
        raise Hindrance(f"there is no archetype or item called {name}")
    if most:
        own = (it for it in things.of(LiveItem) if (it.maker, it.spec.item) == (maker.id, name))
        lying = sum(not it.is_taken for it in own)
        count = min(count, most - lying)
        if count <= 0:
            raise Hindrance(f"{lying} are there, and `most` is {most}")
    for at in item_spots(context, count):
        make_item(things, name, at, maker.id)
        things.report(FrameEvent("spawned", maker.id, *at, maker.id, item=name))
    return f"spawn {count} {name}"


def _is_a_summoning(context: Context) -> bool:
    """Whether it is what an attack's `summons` is short for."""
    return not context.rule.label


def _alive(context: Context, name: str) -> int:
    """One that spawns its own kind counts its whole family, or `most` could not hold it."""
    maker = context.me
    if _is_a_summoning(context) or maker.archetype != archetype_name(name).lower():
        return maker.summoned_alive(name)
    family = (it for it in context.world.roster.living.values() if it.origin == maker.origin)
    return sum(it.archetype == maker.archetype for it in family)


def _spot(context: Context, body: Controller, index: int) -> Point | None:
    site, whom, tick = context.site(index + 1), context.whom, context.tick
    if site is None:
        return spot_on_this_side(body, beside(whom, body, index), middle_of(whom.box), tick)
    if site.origin is None or (
        site.anchor is None and site.origin == (site.x, site.y) and context.effect.at
    ):
        return free_spot(body, (site.x, site.y), tick)
    source = middle_of(site.anchor.box) if site.anchor else _in_the_open(body, site.origin)
    return spot_on_this_side(body, (site.x, site.y), source, tick)


def _apart(body: Controller, at: Point, ordinal: int, tick: int) -> Point:
    """Several in one place would move as one, so they stand to each side of it if they can."""
    x, y = at
    aside = x + fanned_out(ordinal, body.width + _GAP)
    spot = spot_on_this_side(body, (aside, y), (x, y + body.height / 2), tick) if ordinal else None
    return spot if spot and (is_over_ground(body, spot) or not is_over_ground(body, at)) else at


def _in_the_open(body: Controller, point: Point) -> Point:
    """A mark stands on the floor, and a shot ends on a wall. This is just off that surface."""
    x, y = point
    around = [(x + dx, y + dy) for dx, dy in ((0, _ABOVE), (-_ABOVE, 0), (_ABOVE, 0), (0, -_ABOVE))]
    return next(
        (it for it in around if body.terrain.clear(*it, it[0] + _ABOVE / 4, it[1] + _ABOVE / 4)),
        point,
    )


def _way(context: Context, facing: Facing, at: Point) -> int:
    """The way that one who is spawned there faces. By default, a trigger's face the player."""
    forwards, offset = context.me.body.facing, at[0] - context.me.body.x
    away = forwards if not offset else 1 if offset > 0 else -1
    usual = -away if is_of_a_trigger(context.rule) else forwards
    return {"forwards": usual, "backwards": -forwards, "away": away, "left": -1, "right": 1}[facing]


def _introduce(context: Context, made: Actor) -> None:
    maker, occasion = context.me, context.occasion
    if _is_a_summoning(context) and occasion.attack is not None:
        context.report("summoned", made, attack=occasion.attack.name)
    else:
        context.report("spawned", made)
    if target := maker.driver.target_id or occasion.target or occasion.other:
        made.brain.awareness.point_out(target)
