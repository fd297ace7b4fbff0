"""The player at one moment, as an enemy can know them."""

from typing import Final, NamedTuple

from platformer.character.body import Body
from platformer.character.buttons import Buttons
from platformer.character.controller import HARMED, Controller
from platformer.physics.pieces import Mover

_LONGEST_FALL: Final = 150  # ticks


class Spot(NamedTuple):
    """A place for the feet."""

    x: float
    y: float
    deck: Mover | None = None  # the moving platform that it is on


class Target:
    __slots__ = (
        "_body",
        "_buttons",
        "_controller",
        "_fallback",
        "_landing",
        "_tick",
        "box",
        "x",
        "y",
    )

    def __init__(
        self, body: Body, controller: Controller, buttons: Buttons, tick: int, last: "Target | None"
    ) -> None:
        self._body, self._controller = body.copy(), controller
        self._buttons, self._tick = buttons, tick
        self.x, self.y, self.box = body.x, body.y, controller.box(body)
        here = Spot(body.x, body.y, body.ground.obstacle.mover if body.ground else None)
        settled = body.ground is not None or controller.flying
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
