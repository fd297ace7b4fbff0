"""Making actors from spawns, and changing their settings."""

from functools import partial
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.loadout import Loadout
from platformer.brain.machine import Machine
from platformer.brain.patrol import Patrol
from platformer.brain.situation import Situation
from platformer.brain.view import View
from platformer.character.controller import Controller
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.kinds import KINDS
from platformer.navigation.navigator import Navigator
from platformer.navigation.planning import Planning
from platformer.physics.terrain import Terrain
from platformer.sensors.probe import Probe
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype
from platformer.world.level import PLAYER_ID, Spawn

_CHANGE_FOOTING: Final = ("flying", "ghost", "clings")  # of a body whose movement changes them


class Spawner:
    """Fits actors to one terrain. Those who move alike share a controller, and what it learns."""

    def __init__(self, terrain: Terrain, situation: Situation, seed: int) -> None:
        self.terrain = terrain
        self.planning = Planning()
        self.has_stompables = self.has_listeners = False  # in any state; so others pay nothing
        self._situation, self._seed = situation, seed
        self._controllers: dict[tuple[BodySettings, MovementSettings], Controller] = {}
        self._machines: dict[int, Machine] = {}  # by the identity of the settings, which each holds
        self._brains = 0

    def move_to(self, terrain: Terrain) -> None:
        """Nothing learnt of the old terrain holds. Every actor must now be refitted."""
        self.terrain, self.planning, self._controllers = terrain, Planning(), {}

    def controller(self, size: BodySettings, movement: MovementSettings) -> Controller:
        controller = self._controllers.get((size, movement))
        if controller is None:
            controller = Controller(self.terrain, size, movement)
            self._controllers[size, movement] = controller
        return controller

    def machine(self, settings: Archetype) -> Machine:
        machine = self._machines.get(id(settings))
        if machine is None:
            machine = self._machines[id(settings)] = Machine(settings)
            for loadout in (machine.base, *machine.variants):
                self.has_stompables |= loadout.settings.defence.stomp > 0
                self.has_listeners |= loadout.settings.hearing.radius > 0
        return machine

    def create(self, spawn: Spawn, number: int, tick: int) -> tuple[Actor, bool]:
        """A new actor, and whether it had to be moved out of terrain."""
        settings = spawn.settings
        controller = self.controller(settings.body, settings.movement)
        actor = Actor(spawn, number, self.machine(settings).base, controller, self._seed)
        moved = controller.place(actor.body, tick)
        actor.last_y = actor.body.y
        if spawn.id != PLAYER_ID:
            self._give_brain(actor)
        return actor, moved

    def refit(self, actor: Actor, spawn: Spawn, tick: int) -> None:
        """Give an actor new settings, or this terrain. It keeps its place, state and wounds."""
        old, new = actor.spawn, spawn.settings
        actor.spawn, machine = spawn, self.machine(new)
        if actor.died_at is not None:
            actor.wear(machine.base, self.controller(new.body, new.movement))
            self.let_fall(actor)
            return
        actor.health = max(1, actor.health + new.health - old.settings.health)
        if actor.is_player:
            self._dress(actor, machine.base)
        else:
            if old.patrol != spawn.patrol:
                actor.brain.view.patrol.beat = spawn.patrol
            actor.brain.refit(machine)
            actor.team = actor.settings.team
        actor.controller.place(actor.body, tick)

    def let_fall(self, corpse: Actor) -> None:
        """A dead flier falls. A dead ghost, which may be inside a wall, fades where it is."""
        controller = corpse.controller
        if controller.flying and not controller.movement.ghost:
            movement = controller.movement.model_copy(update={"flying": False})
            corpse.controller = self.controller(controller.size, movement)

    def drop_unused(self, actors: list[Actor]) -> None:
        """Forget what nobody has, as a dragged slider leaves something behind each tick."""
        in_use = {actor.controller for actor in actors}
        self._controllers = {k: kept for k, kept in self._controllers.items() if kept in in_use}
        self.planning.keep_only(in_use)
        worn = {id(actor.spawn.settings) for actor in actors}
        self._machines = {key: kept for key, kept in self._machines.items() if key in worn}

    def _give_brain(self, actor: Actor) -> None:
        view = View(actor, self._situation, actor.rng, self._brains, Patrol(actor.spawn.patrol))
        machine = self.machine(actor.spawn.settings)
        actor.driver = Brain(view, machine, partial(self._outfit, actor))
        actor.team = actor.settings.team  # which its first state may set
        self._brains += 1

    def _dress(self, actor: Actor, loadout: Loadout) -> None:
        body, before = actor.body, actor.controller.movement
        actor.wear(loadout, self.controller(loadout.settings.body, loadout.settings.movement))
        after = actor.controller.movement
        if any(getattr(before, key) != getattr(after, key) for key in _CHANGE_FOOTING):
            body.throw(body.vx, body.vy)
            actor.controller.place(body, self.terrain.tick)

    def _outfit(self, actor: Actor, loadout: Loadout, old: Navigator | None) -> Navigator:
        self._dress(actor, loadout)
        settings, kind = loadout.settings, KINDS[loadout.settings.navigator]
        if old is not None and type(old) is kind and old.controller is actor.controller:
            feels_alike = old.probe.settings == settings.sensors
            if feels_alike and old.settings == settings.navigation:
                return old
        probe = Probe(actor.body, actor.controller, settings.sensors)
        navigator = kind(probe, settings.navigation, actor.rng, self.planning)
        if old is not None:
            navigator.adopt(old)
        return navigator
