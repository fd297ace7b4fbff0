"""An archetype's brain at the player's buttons."""

import math
import random
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.knowledge.situation import Situation
from platformer.brain.machine import Machine
from platformer.brain.mind import Driver
from platformer.brain.skills.patrol import Patrol
from platformer.brain.view import View
from platformer.character.buttons import NONE, Buttons
from platformer.navigation.planning import Planning
from platformer.physics.geometry import middle_of
from platformer.units import Point, ticks
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype
from platformer.world.population.roster import Roster
from platformer.world.population.spawning import Outfit
from platformer.world.things.locks import BESIDE, hunches
from platformer.world.things.posts import LiveGoal

Aim = int | str | None  # the number of a thing, or the id of a character

_THINKING: Final = 3000  # work for each tick: four times what all the enemies get
_BEARINGS: Final = ticks(1.5)  # the longest that it looks about, at the start of a life
_GLANCE: Final = ticks(0.1)  # between looks at the level
_PATIENCE: Final = ticks(0.5)  # with no way on, before it tries another aim
# The settings that a bot takes from the player, whatever its own archetype says.
_OF_THE_BODY: Final = ("health", "body", "movement", "attack", "attacks", "defence")


class BotDriver(Driver):
    """Like a person at the keys, it changes the world only by its buttons.

    So it has a budget, a random stream and a situation of its own, and its effects are not carried
    out. The player's own mind still runs the player's rules and phases.
    """

    def __init__(self, roster: Roster, mind: Archetype, seed: int) -> None:
        super().__init__()
        self._roster, self._mind, self._rng = roster, mind, random.Random(f"{seed}:bot")
        self._situation = Situation(roster.teams)
        self.take_up_level()
        self.take_body(roster.player)

    def take_up_level(self) -> None:
        """Start afresh in the level. After an edit, nothing that it has learnt holds."""
        self._goals = list(self._roster.spawner.things.of(LiveGoal))
        self._aim: Aim = None
        self._tried: list[Aim] = []
        self._stopped_for = 0  # ticks
        self._planning = Planning(_THINKING)

    def take_body(self, player: Actor) -> None:
        """Call it for each new life."""
        self._player, self._body, player.driver = player, player.view.loadout, self
        self._situation.tick = now = self._roster.situation.tick
        self._ready_at = now + self._rng.randrange(_BEARINGS)
        view = View(player, self._situation, self._rng, 0, Patrol(None))
        outfit = Outfit(self._roster.spawner, player, self._rng, self._planning)
        self.brain = Brain(view, self._machine(), outfit.navigator)
        self.state = self.brain.state

    def _machine(self) -> Machine:
        own = self._player.settings
        return Machine(self._mind.model_copy(update={k: getattr(own, k) for k in _OF_THE_BODY}))

    def press(self, tick: int) -> Buttons:
        player, situation = self._player, self._situation
        player.mind.attend(tick)
        if player.view.loadout is not self._body:  # a phase or an effect has changed its body
            self._body = player.view.loadout
            self.brain.refit(self._machine())
        situation.follow(self._roster.situation)
        situation.survey(tick)
        if tick < self._ready_at and not self.brain.awareness.tracking:
            self.brain.awareness.update(tick, wary=True)
            return NONE
        if tick % _GLANCE == 0 or situation.goal is None:
            self._look_for_goal()
        buttons = self.brain.press(tick)
        self._planning.end_tick(0)
        self._report()
        return buttons

    def _report(self) -> None:
        """Pass on only the states that its brain enters, since the player is never `alerted`."""
        self.signals += [it for it in self.brain.signals if it.kind == "entered"]
        self.brain.signals.clear()
        self.state = self.brain.state

    def feel_blow(self, by: str | None, *, hurt: bool, stomped: bool = False) -> None:
        for mind in self._player.mind, self.brain:
            mind.feel_blow(by, hurt=hurt, stomped=stomped)

    def stun(self, by: str | None) -> None:
        self._player.mind.stun(by)
        self.brain.stun(by)
        self._report()

    def die(self, by: str | None) -> None:
        self._player.mind.die(by)
        self.brain.die(by)
        self._report()

    def retire(self) -> None:
        self._player.mind.retire()
        self.brain.retire()

    def _look_for_goal(self) -> None:
        """It keeps to one aim until that has gone, or it has come as near as it can."""
        aims, body, navigator = self._aims(), self._player.body, self.brain.navigator
        view = self.brain.view
        is_stopped = navigator.status != "moving" and not navigator.committed
        self._stopped_for += _GLANCE
        if not is_stopped or view.goal.target is not None or self._aim not in aims:
            self._stopped_for = 0
        if self._stopped_for > _PATIENCE:
            self._tried.append(self._aim)
        if self._stopped_for > _PATIENCE or self._aim not in aims:
            if all(it in self._tried for it in aims):
                self._tried = []
            untried = [it for it in aims if it not in self._tried]
            here, self._stopped_for = (body.x, body.y), 0
            self._aim = min(untried, key=lambda it: math.dist(aims[it], here), default=None)
        self._situation.goal = aims.get(self._aim)

    def _aims(self) -> dict[Aim, Point]:
        """What `goal` may mean: the goals or, until those are open, whoever has to be beaten."""
        goals, player = self._goals, self._player
        if goals and goals[0].is_open:
            return {goal.number: goal.spec.at for goal in goals}
        foes = [it for it in self._roster.enemies if it.health and it.team != player.team]
        aims: dict[Aim, Point] = {
            it.id: (it.body.x, it.body.y) for it in foes if not goals or it.id in goals[0].guards
        }
        return aims or {
            it.number: (middle_of(it.box)[0], max(it.box[1], it.box[3] - BESIDE))
            for it in hunches(self._roster.spawner.things, player)
        }
