"""An archetype's brain at the player's buttons."""

import random
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.driver import Driver
from platformer.brain.machine import Machine
from platformer.brain.patrol import Patrol
from platformer.brain.situation import Situation
from platformer.brain.view import View
from platformer.character.buttons import ATTACK, NONE, Buttons
from platformer.character.combat import scan_box
from platformer.navigation.planning import Planning
from platformer.physics.geometry import overlap
from platformer.units import ticks
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype
from platformer.world.drivers.goal_chooser import GLANCE, GoalChooser
from platformer.world.population.roster import Roster
from platformer.world.population.spawning import Outfit

_THINKING: Final = 3000  # work for each tick: four times what all the enemies get
_BEARINGS: Final = ticks(1.5)  # the longest that it looks about, at the start of a life
_OF_THE_BODY: Final = ("health", "body", "movement", "attack", "attacks", "defence")


class Bot(Driver):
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
        """Call it after an edit too, since nothing that it has learnt holds then."""
        self._goals = GoalChooser(self._roster)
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
        if tick % GLANCE == 0 or situation.goal is None:
            situation.goal = self._goals.point(self._is_stopped())
            self._planning.may_improvise = not self._goals.has_easier_ideas
        buttons = self.brain.press(tick)
        self._planning.end_tick(0)
        self._report()
        return buttons | self._hack()

    def _report(self) -> None:
        """Of its signals, only the states that it enters: the player is never `alerted`."""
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

    def _is_stopped(self) -> bool:
        navigator, is_on_its_way = self.brain.navigator, self.brain.view.goal.target is None
        return is_on_its_way and navigator.status != "moving" and not navigator.committed

    def _hack(self) -> Buttons:
        """Attack, at a block that is in the way."""
        block, player = self._goals.block_to_break(), self._player
        if block is None or player.attack.held:
            return NONE
        scan = scan_box(player.box, player.body.facing, player.attack.current.settings.reach)
        return ATTACK if overlap(scan, block) else NONE
