"""`roam`: a flier that keeps going until it is blocked, then picks another way."""

from typing import Final

from platformer import reasons
from platformer.character.buttons import DOWN, JUMP, LEFT, NONE, RIGHT, WALK, Buttons
from platformer.navigation.kinds.direct import Direct
from platformer.navigation.navigator import Navigator
from platformer.sensors.feelers import HEADINGS, Heading, clearance
from platformer.units import TICK

_BUTTONS: Final = {(-1, 0): LEFT, (1, 0): RIGHT, (0, 1): JUMP, (0, -1): DOWN}
_STALL: Final = 10  # ticks without moving, after which something between its feelers must be there
_ROOM: Final = 0.65  # tiles beyond its feelers that make a direction worth taking


class Roam(Direct):
    """A brain calls `wander`, and `turn` on seeing a target. Given a goal, it flies as `direct`."""

    heading: Heading | None = None
    _stalled = 0

    def turn(self, heading: Heading) -> None:
        self.heading = heading

    def adopt(self, old: Navigator) -> None:
        if isinstance(old, Roam) and old.settings.direction == self.settings.direction:
            self.heading = old.heading
        super().adopt(old)

    def wander(self, stroll: bool) -> Buttons:
        body, controller = self.body, self.controller
        if self.heading is None:
            self.heading = HEADINGS.get(self.settings.direction) or self._choose(None)
        if self.heading is None:
            return self.wait((reasons.BOXED_IN,))
        self.status = "moving"
        self.reason = (reasons.ROAMING if stroll else reasons.SEEKING,)

        speed = max(0.0, body.vx * self.heading[0] + body.vy * self.heading[1])
        self._stalled = 0 if speed else self._stalled + 1
        # It brakes so as to stop close to the wall, where side passages line up with it.
        brake = min(controller.stopping_distance(speed, False), 50) + speed * TICK + self._berth()
        if self._stalled < _STALL and clearance(self.probe, self.heading, brake + 0.01) > brake:
            return _BUTTONS[self.heading] | (WALK if stroll else NONE)
        if speed:
            return NONE
        self._stalled = 0
        self.heading = self._choose(self.heading)
        return NONE

    def _berth(self) -> float:
        """How far from a wall it stops: so that it is in the middle of the last cell."""
        assert self.heading is not None
        size = self.controller.width if self.heading[0] else self.controller.height
        return min(self.probe.settings.feelers.length, -size % 1 / 2)

    def _choose(self, blocked: Heading | None) -> Heading | None:
        """Any free direction, but the way it came only if there is no other."""
        length = self.probe.settings.feelers.length + _ROOM
        room = {way: clearance(self.probe, way, length) for way in _BUTTONS if way != blocked}
        free = [way for way in room if room[way] >= length]
        self.probe.report((reasons.FEELERS, len(free)))
        onward = [way for way in free if blocked != (-way[0], -way[1])]
        cramped = [way for way in room if room[way] > self.probe.settings.feelers.length]
        choices = onward or free or cramped
        return self.rng.choice(choices) if choices else None
