"""A character at one moment, as an opponent can know them."""

from typing import Final, NamedTuple

from platformer.character.body import CLING, HARMED, LADDER, Body, BodyView
from platformer.character.buttons import Buttons
from platformer.character.controller import Controller
from platformer.character.settings import AttackSettings
from platformer.physics.movers import Mover
from platformer.physics.terrain import FIXED_FLOORS
from platformer.sensors.probe import Probe
from platformer.units import Point

_LONGEST_FALL: Final = 150  # ticks
_CLEAR_OF_FLOOR: Final = 0.1  # tiles


class Spot(NamedTuple):
    """A place for the feet."""

    x: float
    y: float
    deck: Mover | None = None  # the moving platform that it is on


def floor_under(probe: Probe, x: float, y: float) -> Spot:
    """The fixed floor beneath a point, or the point itself if there is none."""
    hit = probe.cast("floor", x, y + _CLEAR_OF_FLOOR, x, -1.0, FIXED_FLOORS)
    return Spot(x, hit.y if hit and hit.normal_y else y)


class Windup(NamedTuple):
    """An attack that is about to strike."""

    attack: AttackSettings
    facing: int
    aim: Point | None  # of a shot or a beam, if it has been taken


class Target:
    __slots__ = (
        "_buttons", "_controller", "_deck", "_flight", "_landing", "_last_footing", "_tick", "box",
        "id", "is_ignored", "windup", "x", "y",
    )  # fmt: skip

    def __init__(
        self,
        body: BodyView,
        controller: Controller,
        buttons: Buttons,
        tick: int,
        last: "Target | None",
        id: str = "",
    ) -> None:
        self.id, self.x, self.y, self.box = id, body.x, body.y, controller.box(body)
        self._controller, self._buttons, self._tick = controller, buttons, tick
        self.is_ignored = False
        self.windup: Windup | None = None
        self._flight: Body | None = None  # a copy of the body, while it is in the air
        # A battle makes hundreds of targets in a tick, so spots are made only when asked for.
        self._landing: Spot | None = None
        self._last_footing: Spot | None = None
        ground = body.ground
        self._deck = ground.obstacle.mover if ground else None
        if ground is not None or controller.flying or body.mode in (LADDER, CLING):
            return
        self._flight = body.copy()
        self._last_footing = last._footing() if last else None
        # The same buttons in the same flight end in the same place, unless a blow changed it.
        if last and (before := last._flight) and last._buttons == buttons:
            undisturbed = abs(body.vx - before.vx) <= controller.air_grip + 1e-9
            if undisturbed and body.vy <= before.vy and abs(body.x - before.x) < 1:
                self._landing = last._landing

    def stands_as(self, body: BodyView, controller: Controller) -> bool:
        """Whether they stood just where this body does now, and on the same footing."""
        ground = body.ground
        if ground is None or body.x != self.x or body.y != self.y or self._flight is not None:
            return False
        return controller is self._controller and self._deck is ground.obstacle.mover

    def _footing(self) -> Spot:
        """Where they stand, or last stood."""
        return self._last_footing or Spot(self.x, self.y, self._deck)

    def landing(self) -> Spot:
        """Where they stand, or will if they keep their buttons. After a fatal fall, stood."""
        if self._landing is None:
            foreseen = self._end_of(self._flight.copy()) if self._flight else None
            self._landing = foreseen or self._footing()
        return self._landing

    def _end_of(self, ghost: Body) -> Spot | None:
        for tick in range(self._tick + 1, self._tick + _LONGEST_FALL):
            if self._controller.step(ghost, self._buttons, tick) & HARMED:
                break
            if ghost.ground is not None:
                return Spot(ghost.x, ghost.y, ghost.ground.obstacle.mover)
        return None
