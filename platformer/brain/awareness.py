"""What an enemy knows of the player: looks at an interval, then a fading memory."""

from platformer import reasons
from platformer.brain.kit import Kit, Situation
from platformer.reasons import Reason
from platformer.sensors.target import Target
from platformer.sensors.vision import look
from platformer.units import ticks


class Awareness:
    def __init__(self, kit: Kit, stagger: int) -> None:
        self._stagger = stagger  # so that enemies do not all look on the same tick
        self.sight: Reason = (reasons.NOT_LOOKED,)
        self.sees = False  # at the last look
        self.tracking = False  # `known` is where the player is now, by sight or by memory
        self.known: Target | None = None
        self._forget_at = -1
        self.equip(kit)

    def equip(self, kit: Kit) -> None:
        self._kit = kit
        self._interval = max(1, ticks(kit.vision.interval))
        self._memory = ticks(kit.vision.memory)
        self._delay = ticks(kit.behaviour.reaction_time)
        self._always = kit.vision.always_aware

    def player(self, situation: Situation) -> Target | None:
        """The player as of its reaction time ago."""
        trail = situation.trail
        return trail[-1 - self._delay] if self._delay < len(trail) else None

    def is_due(self, tick: int) -> bool:
        return (tick + self._stagger) % self._interval == 0

    def update(self, situation: Situation, chasing: bool) -> None:
        target = self.player(situation) if self._delay else situation.trail[-1]
        if target is None:
            self.sight, self.sees, self.tracking = (reasons.NO_PLAYER,), False, False
            return
        if self._always:
            self.sight, self.sees = (reasons.AWARE,), True
        elif self.is_due(situation.tick):
            self.sight = look(self._kit.probe, self._kit.vision, chasing, target)
            self.sees = self.sight[0] == reasons.SEEN
        if self.sees:
            self._forget_at = situation.tick + self._memory
        self.tracking = situation.tick <= self._forget_at
        if self.tracking:
            self.known = target

    def startle(self, situation: Situation, stunned_until: int) -> None:
        """A blow from the player gives them away, even from behind."""
        self.known = situation.trail[-1] or self.known
        self._forget_at = stunned_until + self._memory

    def forget(self) -> None:
        self.known, self.tracking, self._forget_at = None, False, -1
