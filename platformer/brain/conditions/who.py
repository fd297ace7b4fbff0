"""The words for a character, such as `target` or an id, and those for a place."""

import math
from collections.abc import Callable
from typing import Final

from platformer.brain.knowledge.events import EVENTS
from platformer.brain.knowledge.teams import PLAYER, ActorView
from platformer.brain.scope import Scope
from platformer.brain.view import View
from platformer.physics.geometry import nearest_in
from platformer.units import Point

Finder = Callable[[View], View | None]

SIDES: Final = ("allies", "opponents", "everyone", "corpses")
ROLES: Final[dict[str, Callable[[View], str | None]]] = {
    "self": lambda view: view.me.id,
    "target": lambda view: view.awareness.target_id or view.occasion.target,
    "other": lambda view: view.occasion.other,
    "owner": lambda view: view.me.owner,
    "each": lambda view: view.occasion.each,
    PLAYER: lambda _: PLAYER,
}


LANDMARKS: Final[dict[str, Callable[[View], Point | None]]] = {
    "home": lambda view: view.home and view.home[:2],
    "noise": lambda view: view.awareness.noise,
    "last_seen": lambda view: view.awareness.where_last_seen(),
    "goal": lambda view: view.situation.goal,
    "impact": lambda view: view.occasion.at,  # of a shot
}
# No mark can take these names, since the built-in states rely on them. It can take any other.
NOT_FOR_MARKS: Final = ("home", "noise", *ROLES)


def finder(who: str, scope: Scope, offset: int = 0, kind: str = "who") -> Finder:
    """Raises ValueError if there can be no such one here. An id is mentioned as `kind`."""
    role = who.lower()
    if role == "other" and not (scope.event in EVENTS and EVENTS[scope.event].other):
        where = f"the event {scope.event} has none" if scope.event else "only some events have one"
        events = ", ".join(name for name, it in EVENTS.items() if it.other)
        raise ValueError(f"there is no `other` here: {where}. Write target, or use one of {events}")
    if role == "each" and not scope.to_others:
        raise ValueError("there is no `each` here: it is the one that an effect's `to` names")
    if role == "self":
        return lambda view: view
    if role not in ROLES:
        scope.mention(kind, who, offset)
        return lambda view: view_of(view, who)
    id_of = ROLES[role]
    return lambda view: view_of(view, id_of(view))


def _character(view: View, id: str | None) -> ActorView | None:
    them: ActorView | None = view.situation.everyone.get(id or "")
    return view.occasion.them if them is None and id == view.occasion.other else them


def view_of(view: View, id: str | None) -> View | None:
    """The view of another character, for as long as even its corpse is there."""
    them = _character(view, id)
    found: View | None = None if them is None else them.view
    return found


def _nearest_item(view: View, name: str) -> Point | None:
    shunned = [at for at, until in view.given_up.items() if view.tick < until]
    return view.situation.nearest_item(name, view.body.x, view.body.y, shunned)


def named_place(view: View, name: str) -> tuple[Point, ActorView | None] | None:
    """Where a name is now, and who is there. A kind of item or of character means the nearest."""
    if name in LANDMARKS and (name in NOT_FOR_MARKS or name not in view.situation.marks):
        point = LANDMARKS[name](view)
        return None if point is None else (point, None)
    if name == "self":
        return (view.body.x, view.body.y), view.me
    them = _character(view, ROLES[name](view) if name in ROLES else name)
    if them is not None:
        return (them.body.x, them.body.y), them
    situation = view.situation
    here = view.body.x, view.body.y
    if point := situation.marks.get(name) or _nearest_item(view, name):
        return point, None
    kin = [] if name in ROLES else [it for it in situation.teams.named(name) if it is not view.me]
    them = min(kin, key=lambda it: math.dist(here, (it.body.x, it.body.y)), default=None)
    return None if them is None else ((them.body.x, them.body.y), them)


def those_within(
    view: View, side: str, radius: float, centre: Point | None = None
) -> list[ActorView]:
    """The others of a side, a group or an archetype, near a point or else near its feet."""
    me, situation, (x, y) = view.me, view.situation, centre or (view.body.x, view.body.y)
    if side == "corpses":
        near = [it for it in situation.everyone.values() if not it.health and it.id != PLAYER]
    else:
        near = situation.teams.everyone_between(x - radius, x + radius)
    if side in ("allies", "opponents"):
        near = [it for it in near if (it.team == me.team) == (side == "allies")]
    elif side not in SIDES:
        near = [it for it in near if side.lower() in it.names]
    places = (
        (it.body.x, it.body.y) if centre is None else nearest_in(it.box, centre) for it in near
    )
    pairs = zip(near, places, strict=True)
    return [it for it, at in pairs if it.id != me.id and math.dist(at, (x, y)) <= radius]
