"""The built-in names that a condition can use. Importing this enters them in the registry."""

import math
from typing import Final

from platformer.brain.conditions.registry import (
    Gives,
    Reader,
    condition,
)
from platformer.brain.conditions.who import named_place
from platformer.brain.view import View
from platformer.character.buttons import JUMP, LEFT, RIGHT, UP, WALK, towards
from platformer.sensors.walking import feel_gap, feel_wall
from platformer.units import TICKS_PER_SECOND

_HAIR: Final = 1e-3  # tiles


@condition("time", "Seconds in this state.", "number")
def _time(view: View) -> float:
    return max(view.tick - view.visit.entered_at, 0) / TICKS_PER_SECOND


condition("done", "Its action is done.", otherwise="its action goes on")(View.is_done)


@condition("sees", "It sees its target.", words="it sees an opponent", otherwise="it sees nobody")
def _sees(view: View) -> bool:
    return view.awareness.sees


@condition(
    "knows",
    "It sees its target, or still remembers it.",
    words="it knows of an opponent",
    otherwise="it has no target",
)
def _knows(view: View) -> bool:
    return view.awareness.tracking


@condition(
    "hears",
    "It heard an opponent in the last tick.",
    words="it hears an opponent",
    otherwise="it hears nothing",
)
def _hears(view: View) -> bool:
    return view.awareness.heard_at == view.tick - 1


@condition(
    "notices",
    "It sees its target or an ally has just shouted, within `behaviour.leash`.",
    words="it sees an opponent",
    otherwise="it has noticed nobody",
)
def _notices(view: View) -> bool:
    awareness = view.awareness
    target = awareness.known if awareness.sees or awareness.told_at == view.tick else None
    return target is not None and view.is_within_leash(target.x, target.y)


@condition(
    "suspects",
    "It hears an opponent within `behaviour.leash`.",
    words="it hears a noise",
    otherwise="it hears nothing",
)
def _suspects(view: View) -> bool:
    noise = view.awareness.noise
    return noise is not None and _hears(view) and view.is_within_leash(*noise)


@condition(
    "searching",
    "It is looking about for someone.",
    words="it is looking about",
    otherwise="it is not looking about",
)
def _searching(view: View) -> bool:
    return view.searching


@condition("distance", "To its target, from feet to feet.", "number")
def _distance(view: View) -> float | None:
    target = view.target
    return math.hypot(target.x - view.body.x, target.y - view.body.y) if target else None


@condition("dx", "How far ahead of it its target is; negative behind.", "number")
def _dx(view: View) -> float | None:
    target = view.target
    return view.ahead(target.x) if target else None


@condition("dy", "How far above it its target is; negative below.", "number")
def _dy(view: View) -> float | None:
    target = view.target
    return target.y - view.body.y if target else None


@condition(
    "distance_to",
    "To a WHO, seen or not, or to any other place that has a name.",
    "number",
    argument="id",
)
def _distance_to(view: View, name: str) -> float | None:
    other = view.situation.teams.by_id.get(name)  # an id wins over a word such as `target`
    if other is not None:
        return math.hypot(other.body.x - view.body.x, other.body.y - view.body.y)
    found = named_place(view, name)
    if found is None or (found[1] is not None and found[1].id == name):  # which is a corpse
        return None
    return math.dist(found[0], (view.body.x, view.body.y))


@condition("from_home", "How far it is from its home, or from its beat.", "number")
def _from_home(view: View) -> float:
    return view.from_home(view.body.x, view.body.y)


@condition(
    "health", "What it has left. Compare it with a number, or a share such as 30%.", "number"
)
def _health(view: View) -> int:
    return view.me.health


@condition(
    "grounded", "It stands on something.", words="it is grounded", otherwise="it is off the ground"
)
def is_grounded(view: View) -> bool:
    if view.controller.flying:
        return view.controller.is_resting(view.body.copy(), view.tick - 1)
    return view.body.ground is not None


def _feels_wall(view: View) -> bool:
    return feel_wall(view.probe, view.body.facing) is not None


def _feels_gap(view: View) -> bool:
    return view.body.ground is not None and feel_gap(view.probe, view.body.facing) != "floor"


condition("wall", "Its wall sensor fires.", words="it feels a wall", otherwise="it feels no wall")(
    lambda view: view.once_a_tick("wall", _feels_wall)
)
condition(
    "gap",
    "It stands, and its gap sensor finds a gap or spikes.",
    words="it feels a gap",
    otherwise="it feels no gap",
)(lambda view: view.once_a_tick("gap", _feels_gap))


@condition(
    "bumped",
    "A wall stopped it in the last tick.",
    words="it has bumped into a wall",
    otherwise="no wall stopped it",
)
def has_bumped(view: View) -> bool:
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
    words="it is hit",
    otherwise="it was not hurt",
)
def _hit(view: View) -> bool:
    return view.felt.hit


@condition(
    "stomped",
    "It was landed on since it last chose.",
    words="it is stomped",
    otherwise="nobody landed on it",
)
def _stomped(view: View) -> bool:
    return view.felt.stomped


@condition(
    "ready",
    "That attack has cooled down.",
    argument="attack",
    words="{} is ready",
    otherwise="it is still cooling",
)
def _ready(view: View, name: str) -> bool:
    return view.me.attack.is_cool(name, view.tick)


@condition(
    "from_own_state",
    "The state before this one is not a built-in one.",
    words=None,
    otherwise="it came from a built-in state",
)
def _from_own_state(view: View) -> bool:
    return view.visit.previous not in view.settings.built_in_states()


# A designer's own number, variable or plug-in wins over any of the names from here on.


def _plain(name: str, about: str, read: Reader, gives: Gives = "number") -> None:
    condition(name, about, gives, reserved=False)(read)


_plain("x", "The middle of its feet, from the left.", lambda view: view.body.x)
_plain("y", "Its feet, from the bottom.", lambda view: view.body.y)
_plain("vx", "Its speed to the right.", lambda view: view.me.velocity[0])
_plain("vy", "Its speed upwards.", lambda view: view.me.velocity[1])
_plain("facing", "1 to the right, and -1 to the left.", lambda view: view.body.facing)
_plain("max_health", "Its full health.", lambda view: view.settings.health)
_plain(
    "age",
    "Seconds since it came into the level.",
    lambda view: (view.situation.tick - view.me.born_at) / TICKS_PER_SECOND,
)
_plain(
    "damage", "In `hit` and `struck`, the health that was lost.", lambda view: view.occasion.damage
)
_plain(
    "nth",
    "Which of an effect's `count` or `repeat` this is, from 1.",
    lambda view: view.occasion.nth,
)
_plain(
    "blow",
    "In `hit`, `struck`, `parried` and `deflected`, the attack's kind, as in `blow == ranged`.",
    lambda view: view.occasion.attack and view.occasion.attack.settings.kind,
    "word",
)
_plain(
    "blow_name",
    "Likewise, the attack's name.",
    lambda view: view.occasion.attack and view.occasion.attack.name,
    "word",
)
_plain("state", "As in `state == dazed`.", lambda view: view.visit.state or None, "word")
_plain("team", "As in `other.team == team`.", lambda view: view.me.team, "word")
_plain("archetype", "As in `other.archetype == grunt`.", lambda view: view.me.archetype, "word")


@condition(
    "watched",
    "Its target faces it.",
    words="it is watched",
    otherwise="it is not watched",
    reserved=False,
)
def _watched(view: View) -> bool:
    them = view.awareness.opponent
    return them is not None and (view.body.x - them.body.x) * them.body.facing >= 0


@condition(
    "ceiling",
    "A ceiling stopped it in the last tick.",
    words="it has met a ceiling",
    otherwise="no ceiling stopped it",
    reserved=False,
)
def _ceiling(view: View) -> bool:
    body, me = view.body, view.me
    if body.vy > 0 or not (
        body.y > me.last_y or (me.buttons & (JUMP | UP) and body.ground is None)
    ):
        return False
    left, _, right, top = me.box
    rays = max(2, math.ceil(right - left) + 1)
    xs = (left + _HAIR + (right - left - 2 * _HAIR) * n / (rays - 1) for n in range(rays))
    return not all(view.controller.terrain.clear(x, top - _HAIR, x, top + _HAIR) for x in xs)


@condition(
    "stunned",
    "A blow has its buttons off.",
    words="it is stunned",
    otherwise="it is not stunned",
    reserved=False,
)
def _stunned(view: View) -> bool:
    return view.situation.tick <= view.me.stunned_until


@condition(
    "attacking",
    "It is winding up or recovering.",
    words="it is attacking",
    otherwise="it is not attacking",
    reserved=False,
)
def _attacking(view: View) -> bool:
    return view.me.attack.under_way(view.situation.tick)


@condition(
    "won",
    "The level is won.",
    words="the level is won",
    otherwise="the level is not won",
    reserved=False,
)
def _won(view: View) -> bool:
    return view.situation.won


@condition(
    "alive",
    "How many live characters have that id, group or archetype.",
    "either",
    argument="name",
    reserved=False,
)
def _alive(view: View, name: str) -> int:
    return view.situation.teams.count(name)


@condition("has", "How many of that item it carries.", "either", argument="item", reserved=False)
def _has(view: View, name: str) -> int:
    return view.me.items.get(name, 0)
