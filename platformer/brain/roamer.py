"""The brain of a `roam` flier: it has no home, and roams whenever it is not stunned."""

from platformer import reasons
from platformer.brain.brain import Brain
from platformer.brain.kit import Situation
from platformer.character.buttons import ATTACK, NONE, Buttons
from platformer.navigation.roam import Roam
from platformer.physics.geometry import overlap
from platformer.sensors.feelers import look_around


class Roamer(Brain):
    def think(self, situation: Situation) -> Buttons:
        navigator, awareness, tick = self.kit.navigator, self.awareness, situation.tick
        assert isinstance(navigator, Roam)
        if self.state == "hitstun" and tick <= self._until:
            return NONE
        target = awareness.player(situation)
        if target is None:
            awareness.sight, awareness.sees = (reasons.NO_PLAYER,), False
        elif awareness.is_due(tick):
            heading = look_around(self.kit.probe, self.kit.vision.calm.radius, target)
            awareness.sees = heading is not None
            distance = abs(target.x - self._body.x) + abs(target.y - self._body.y)
            awareness.sight = (reasons.SEEN, distance) if heading else (reasons.NOT_IN_LINE,)
            upon = overlap(self.kit.probe.controller.box(self._body), target.box)
            if heading and navigator.settings.seeking and not upon:
                navigator.turn(heading)

        seeking = awareness.sees and navigator.settings.seeking
        self.state, self.wary = "chase" if seeking else "patrol", seeking
        self.goal.stroll = not seeking
        buttons = navigator.steer(self.goal, tick)
        self.reason = navigator.reason
        if target is not None and (choice := self._fighter.engage(target, situation)):
            return buttons | choice[0] & ATTACK
        return buttons
