"""Actions that go somewhere by the navigator."""

import math
from typing import Annotated, Final

from platformer import reasons
from platformer.brain import roaming
from platformer.brain.actions.base import Action, PatientAction
from platformer.brain.conditions.who import LANDMARKS, ROLES
from platformer.brain.knowledge.situation import Trail
from platformer.brain.knowledge.teams import PLAYER
from platformer.brain.rules.forms import Hindrance, Named
from platformer.brain.rules.places import Place
from platformer.brain.rules.verbs import action
from platformer.brain.settings.character import CharacterSettings
from platformer.brain.view import View
from platformer.character.buttons import Buttons
from platformer.sensors.target import Spot, floor_under
from platformer.units import TICKS_PER_SECOND, Point, clamp

_PATIENCE: Final = TICKS_PER_SECOND  # ticks stuck, before it gives up a place
_LOST_FOR: Final = 15 * TICKS_PER_SECOND  # ticks with no route and no progress, before it gives up
_PROGRESS: Final = 0.5  # tiles nearer than ever before, which count as progress
_NEW_PLACE: Final = 1.0  # tiles that a place must move before it heads for the new spot
_DRIFT: Final = 0.2  # tiles; the same, for a flier that keeps to a character or a mark
_CLOSE: Final = 1.5  # tiles to the side of its leader that a follower stops
_STRAYED: Final = 2.6  # tiles from its leader at which a follower sets off again
_ESCAPE: Final = 16.0  # tiles from its target that it makes for at a time
_TOUCH: Final = 0.1  # tiles by which it means to overlap an item
_SHUN_FOR: Final = 30 * TICKS_PER_SECOND  # ticks for which it ignores an item that it could not get
_CORNERED_AFTER: Final = 10  # ticks with no way on


class Trip:
    """Tells when the way to a goal is over, for better or for worse."""

    def __init__(self) -> None:
        self._stuck_for = 0
        self._best = math.inf  # the nearest that it has been to the goal
        self._progressed_at = 0  # the last tick in which it came nearer, or had a route

    def is_over(self, view: View) -> bool:
        """Whether it has reached its goal, or plainly never will."""
        navigator, goal = view.navigator, view.goal
        distance = math.hypot(goal.x - view.body.x, goal.y - view.body.y)
        if distance < self._best - _PROGRESS or (navigator.route and navigator.status == "moving"):
            self._best, self._progressed_at = min(distance, self._best), view.tick
        self._stuck_for = self._stuck_for + 1 if navigator.status == "stuck" else 0
        hopeless = self._stuck_for > _PATIENCE or view.tick - self._progressed_at > _LOST_FOR
        return not navigator.committed and (navigator.status == "arrived" or hopeless)


def _aim_for(view: View, spot: Spot, *, stroll: bool) -> None:
    goal = view.goal
    goal.x, goal.y, goal.home, goal.target, goal.stroll = spot.x, spot.y, spot, None, stroll
    goal.near = goal.queue = 0.0


@action("go_to", noun="trip")
class GoTo(Action):
    """Runs to a place, and follows it if it moves. It walks to `home` or a `noise`. Done when it
    arrives, or cannot. It jumps for an item, and ignores for 30 s one that it could not get."""

    travels = True

    def __init__(self, view: View, place: Place) -> None:
        super().__init__(view)
        self._place = place
        self._offset: Point | None = place.offset(view) if place.is_drawn else None
        self._trip = Trip()
        self._spot: Spot | None = None
        self._found_at: Point = 0.0, 0.0  # where the place was, when it took that spot for it
        self._hopped_for: Point | None = None  # the last item overhead that it jumped for
        if place.name == "target":
            view.awareness.make_do_with_noise()

    def tick(self) -> Buttons | None:
        view, name = self.view, self._place.name
        spot = self._locate()
        if spot is None:
            view.outcome = None if name == "home" else (reasons.NOWHERE, name or "place")
            return view.steer() if view.navigator.committed else None
        _aim_for(view, spot, stroll=name in ("home", "noise"))
        buttons = view.steer()
        if not self._trip.is_over(view):
            return buttons
        has_arrived = view.navigator.status == "arrived"
        if self._wants_item():
            if has_arrived and (jump := self._jump_for_item()) is not None:
                return jump
            view.given_up = {at: until for at, until in view.given_up.items() if view.tick < until}
            view.given_up[self._found_at] = view.tick + _SHUN_FOR
        view.outcome = None if has_arrived else view.reason
        if self._place.is_home and not has_arrived:
            view.patrol.home, view.patrol.beat, view.outcome = None, None, (reasons.ADOPTED,)
        return None

    def _wants_item(self) -> bool:
        """Whether its place is an item that it may take, and that still lies there."""
        situation, name = self.view.situation, self._place.name
        may_take = self.view.me.id == PLAYER or name in situation.items_for_anyone
        return may_take and self._found_at in situation.lying.get(name, ())

    def _jump_for_item(self) -> Buttons | None:
        """It jumps once for each item overhead. None if there is no more to try."""
        view, at = self.view, self._found_at
        rise = at[1] + _TOUCH - view.body.y - view.controller.height
        if rise <= 0 or self._hopped_for == at:
            return None
        self._hopped_for, buttons = at, view.navigator.hop(rise, view.tick)
        view.reason = view.navigator.reason
        return buttons if view.navigator.committed else None

    def _locate(self) -> Spot | None:
        view, place = self.view, self._place
        if place.is_home:  # which may be on a moving platform
            return view.home
        try:
            point = place.find(view, self._offset)[:2]
        except Hindrance:
            return self._spot if place.name in LANDMARKS else None
        slack = _NEW_PLACE if place.name in LANDMARKS or not view.controller.flying else _DRIFT
        if self._spot is None or math.dist(point, self._found_at) > slack:
            self._spot, self._trip, self._found_at = _footing(view, *point), Trip(), point
        return self._spot


def _footing(view: View, x: float, y: float) -> Spot:
    """A walker goes to the floor beneath a point in the air."""
    is_walker = not (view.controller.flying or view.controller.clings)
    return floor_under(view.probe, x, y) if is_walker else Spot(x, y)


@action("follow", ends=False, follows=True)
class Follow(Action):
    """Keeps within about 3 tiles of a WHO, such as `owner` or an id, wherever it is. Never done."""

    travels = queues = True

    def __init__(
        self, view: View, leader: Annotated[str, Named("optional_place")] = PLAYER
    ) -> None:
        super().__init__(view)
        if leader in ROLES and leader not in view.situation.everyone:
            leader = ROLES[leader](view) or leader
        self._trail: Trail = view.situation.watch(leader, 0)
        self._is_close = False

    def tick(self) -> Buttons:
        view, goal, leader = self.view, self.view.goal, self._trail.steps[-1]
        if leader is None:
            view.reason = reasons.NO_LEADER, self._trail.id
            return view.stand()
        view.patrol.home = None  # so that its home, and its leash, move along with it
        goal.x, goal.y, goal.target = leader.x, leader.y, leader
        goal.near, goal.stroll = _CLOSE, False
        footing = leader.landing()
        distance = math.hypot(leader.x - view.body.x, footing.y - view.body.y)
        self._is_close &= distance < _STRAYED + goal.queue and view.can_stop
        if self._is_close:
            view.reason = reasons.KEEPING_CLOSE, self._trail.id, distance
            return view.stand()
        buttons = view.steer()
        on_platform = view.body.ground and view.body.ground.obstacle.mover
        has_arrived = view.navigator.status == "arrived" and not view.navigator.committed
        self._is_close = has_arrived and not on_platform
        return buttons

    def leave(self) -> None:
        self.view.situation.let_go(self._trail)
        self.view.goal.target, self.view.goal.queue = None, 0.0


def _for_fleeing(settings: CharacterSettings) -> str:
    """Fleeing needs a navigator that minds its step, and that makes for a goal."""
    instead = {"reactive": "careful", roaming.NAVIGATOR: "direct"}
    return instead.get(settings.navigator, settings.navigator)


@action("flee", noun="flight", navigator=_for_fleeing)
class Flee(PatientAction):
    """Gets away from its target by safe moves. Done while it can get no further, or has none."""

    travels = needs_target = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._way = 0
        self._spot: Spot | None = None
        self._stopped_for = 0

    def press(self) -> Buttons | None:
        view, body, target = self.view, self.view.body, self.view.target
        navigator, who = view.navigator, view.awareness.who
        if target is None:
            view.outcome = (reasons.NO_TARGET,)
            return None
        offset = body.x - target.x
        way = (1 if offset > 0 else -1) if abs(offset) > 0.3 else self._way or -body.facing
        if way != self._way or self._spot is None or (self._spot.x - body.x) * way < _ESCAPE / 2:
            self._way, self._spot = way, self._refuge(way)
        _aim_for(view, self._spot, stroll=False)
        buttons = view.steer()
        self._stopped_for = 0 if navigator.status == "moving" else self._stopped_for + 1
        if self._stopped_for > _CORNERED_AFTER and not navigator.committed:
            view.outcome = (reasons.NO_ESCAPE, who)
            return None
        if not navigator.committed:
            view.reason = (reasons.FLEEING, math.hypot(offset, body.y - target.y), who)
        return buttons

    def _refuge(self, way: int) -> Spot:
        view, half = self.view, self.view.controller.width / 2
        x = clamp(view.body.x + way * _ESCAPE, half, view.probe.terrain.width - half)
        return Spot(x, view.body.y)
