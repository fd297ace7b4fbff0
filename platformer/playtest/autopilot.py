"""An archetype's mind at the player's buttons."""

import random
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.loadout import Loadout
from platformer.brain.machine import Machine
from platformer.brain.patrol import Patrol
from platformer.brain.situation import Situation
from platformer.brain.view import View
from platformer.character.buttons import ATTACK, NONE, Buttons
from platformer.character.combat import scan_box
from platformer.navigation.kinds import KINDS
from platformer.navigation.navigator import Navigator
from platformer.navigation.planning import Planning
from platformer.physics.geometry import overlap
from platformer.playtest.goal_chooser import GLANCE, GoalChooser
from platformer.sensors.probe import Probe
from platformer.units import ticks
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype
from platformer.world.simulation import Simulation

_THINKING: Final = 3000  # work for each tick: four times what all the enemies get
_BEARINGS: Final = ticks(1.5)  # the longest that it looks about, at the start of a life
_OF_THE_BODY: Final = ("health", "body", "movement", "attack", "attacks", "defence")


class Autopilot:
    """Like a person at the keys, it only reads the world: its budget and dice are its own."""

    def __init__(self, world: Simulation, mind: Archetype, seed: int) -> None:
        self.goals = GoalChooser(world)
        self._world, self._rng = world, random.Random(f"{seed}:bot")
        own = world.level.player.settings
        self._machine = Machine(mind.model_copy(update={k: getattr(own, k) for k in _OF_THE_BODY}))
        self._planning = Planning(_THINKING)
        self._situation = Situation(world.situation.teams)
        self._situation.shots = world.situation.shots
        self._begin_life(world.player)

    def buttons(self) -> Buttons:
        """For the next tick. Call it once before each."""
        world, tick = self._world, self._world.tick + 1
        if world.player is not self._player:
            self.brain.retire()
            self._begin_life(world.player)
        self._situation.survey(tick)
        if not self._player.health:
            return NONE
        self._feel_blows()
        if tick < self._ready_at and not self.brain.awareness.tracking:
            self.brain.awareness.update(tick, wary=True)
            return NONE
        if tick % GLANCE == 0 or self._situation.goal is None:
            self._situation.goal = self.goals.point(self._is_stopped())
            self._planning.may_improvise = not self.goals.has_easier_ideas
        buttons = self.brain.press(tick)
        self.brain.signals.clear()
        self._planning.end_tick(0)
        return buttons | self._hack()

    def _begin_life(self, player: Actor) -> None:
        self._player = player
        self._situation.tick = self._world.tick
        self._ready_at = self._world.tick + self._rng.randrange(_BEARINGS)
        self._stunned_until = player.stunned_until
        view = View(player, self._situation, self._rng, 0, Patrol(None))
        self.brain = Brain(view, self._machine, self._outfit)

    def _outfit(self, loadout: Loadout, old: Navigator | None) -> Navigator:
        """A state's `set` can change how it finds its way, but not the player's body."""
        player, settings = self._player, loadout.settings
        if old is not None and old.settings == settings.navigation:
            return old
        probe = Probe(player.body, player.controller, settings.sensors)
        navigator = KINDS[settings.navigator](probe, settings.navigation, self._rng, self._planning)
        if old is not None:
            navigator.adopt(old)
        return navigator

    def _feel_blows(self) -> None:
        player, by = self._player, None
        for event in self._world.events:
            if event.type == "hit" and event.actor == player.id:
                by = event.by if event.by in self._situation.teams.by_id else None
                self.brain.feel_blow(by, hurt=True)
        if player.stunned_until != self._stunned_until:
            self._stunned_until = player.stunned_until
            self.brain.stun(by)

    def _is_stopped(self) -> bool:
        navigator, is_on_its_way = self.brain.navigator, self.brain.view.goal.target is None
        return is_on_its_way and navigator.status != "moving" and not navigator.committed

    def _hack(self) -> Buttons:
        """Attack, at a block that is in the way."""
        block, player = self.goals.block_to_break(), self._player
        if block is None or player.attack.held:
            return NONE
        scan = scan_box(player.box, player.body.facing, player.attack.current.settings.reach)
        return ATTACK if overlap(scan, block) else NONE
