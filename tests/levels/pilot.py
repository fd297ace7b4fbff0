"""The enemies' planner, at the player's buttons."""

from array import array

from platformer.character.buttons import NONE
from platformer.navigation.kinds.planner import Planner
from platformer.navigation.navigator import Goal
from platformer.navigation.planning import Planning
from platformer.navigation.settings import NavigationSettings
from platformer.sensors.probe import Probe
from platformer.units import ticks

THINKING = 20_000  # work for each tick: nobody is watching the frame rate


class Pilot:
    """Steers one life of the player. It leaves the world alone, so its buttons can be replayed."""

    def __init__(self, world):
        self.world, self.player = world, world.player
        self.planning = Planning(THINKING)
        self.pressed = array("H")
        self.events = []
        player = self.player
        player.mind.attend(world.tick)  # so that its phases give it their moves
        probe = Probe(player.body, player.controller, player.spawn.settings.sensors)
        self.planner = Planner(probe, NavigationSettings(), player.rng, self.planning)
        self._goal = Goal()

    @property
    def alive(self):
        return self.player.died_at is None

    def steer(self, point):
        """This tick's buttons for getting to a point on the ground."""
        if point != (self._goal.x, self._goal.y):
            self._goal = Goal(*point)
        buttons = self.planner.steer(self._goal, self.world.tick + 1)
        self.planning.end_tick(0)
        return buttons

    def press(self, buttons):
        self.world.step(buttons)
        self.pressed.append(buttons)
        self.events += self.world.events
        if self.player.stunned_until >= self.world.tick:
            self.planner.reset()

    def go(self, point, until=lambda: False, seconds=90):
        """Returns whether the player got there, or `until` came true on the way."""
        self.planner.reset()
        stuck = 0
        for _ in range(ticks(seconds)):
            self.press(self.steer(point))
            stuck = stuck + 1 if self.planner.status == "stuck" else 0
            if not self.alive or stuck > ticks(1):
                return False
            if until() or self.planner.status == "arrived":
                return True
        return False

    def hold(self, buttons=NONE, until=lambda: False, seconds=30):
        """Returns whether `until` came true in time."""
        for _ in range(ticks(seconds)):
            if until():
                return True
            self.press(buttons)
        return False
