"""A character at one moment, as an opponent can know them."""

from typing import Final, NamedTuple

from platformer.character.body import LADDER, BodyView
from platformer.character.buttons import Buttons
from platformer.character.controller import Controller
from platformer.character.outcomes import HARMED
from platformer.physics.pieces import Mover
from platformer.physics.terrain import FIXED_FLOORS
from platformer.sensors.probe import Probe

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


class Target:
    __slots__ = (
        "_body",
        "_buttons",
        "_controller",
        "_fallback",
        "_landing",
        "_tick",
        "box",
        "id",
        "x",
        "y",
    )

    def __init__(
        self,
        body: BodyView,
        controller: Controller,
        buttons: Buttons,
        tick: int,
        last: "Target | None",
        id: str = "",
    ) -> None:
        self.id = id
        self._body, self._controller = body.copy(), controller
        self._buttons, self._tick = buttons, tick
        self.x, self.y, self.box = body.x, body.y, controller.box(body)
        here = Spot(body.x, body.y, body.ground.obstacle.mover if body.ground else None)
        settled = body.ground is not None or controller.flying or body.mode == LADDER
        self._fallback: Spot = here if settled or last is None else last._fallback
        self._landing: Spot | None = here if settled else None
        # The same buttons in the same flight end in the same place, unless a blow changed it.
        if not settled and last and last._body.ground is None and last._buttons == buttons:
            undisturbed = abs(body.vx - last._body.vx) <= controller.air_grip + 1e-9
            if undisturbed and body.vy <= last._body.vy and abs(body.x - last._body.x) < 1:
                self._landing = last._landing

    def landing(self) -> Spot:
        """Where they stand, or will if they keep their buttons. After a fatal fall, stood."""
        if self._landing is None:
            self._landing = self._fallback
            ghost = self._body.copy()
            for tick in range(self._tick + 1, self._tick + _LONGEST_FALL):
                if self._controller.step(ghost, self._buttons, tick) & HARMED:
                    break
                if ghost.ground is not None:
                    self._landing = Spot(ghost.x, ghost.y, ghost.ground.obstacle.mover)
                    break
        return self._landing
