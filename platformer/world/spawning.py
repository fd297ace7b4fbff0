"""Making actors from spawns, and changing their settings."""

from platformer.brain.brain import Brain
from platformer.brain.kit import Kit
from platformer.brain.roamer import Roamer
from platformer.character.controller import Controller
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.kinds import KINDS
from platformer.navigation.planning import Planning
from platformer.physics.terrain import Terrain
from platformer.sensors.probe import Probe
from platformer.world.actor import Actor
from platformer.world.level import PLAYER_ID, Spawn


class Spawner:
    """Fits actors to one terrain. Those who move alike share a controller, and what it learns."""

    def __init__(self, terrain: Terrain, seed: int) -> None:
        self.terrain = terrain
        self.planning = Planning()
        self._seed = seed
        self._controllers: dict[tuple[BodySettings, MovementSettings], Controller] = {}
        self._made = 0

    def controller(self, size: BodySettings, movement: MovementSettings) -> Controller:
        controller = self._controllers.get((size, movement))
        if controller is None:
            controller = Controller(self.terrain, size, movement)
            self._controllers[size, movement] = controller
        return controller

    def create(self, spawn: Spawn, tick: int) -> tuple[Actor, bool]:
        """A new actor, and whether it had to be moved out of terrain."""
        settings = spawn.settings
        actor = Actor(spawn, self.controller(settings.body, settings.movement), self._seed)
        moved = actor.controller.place(actor.body, tick)
        if spawn.id != PLAYER_ID:
            self._give_brain(actor, tick)
        return actor, moved

    def refit(self, actor: Actor, spawn: Spawn, tick: int) -> None:
        """Give an actor new settings, or this terrain. It keeps its place, state and wounds."""
        old, new = actor.spawn, spawn.settings
        actor.spawn = spawn
        actor.attack.settings = new.attack
        actor.controller = self.controller(new.body, new.movement)
        if actor.died_at is not None:
            return
        actor.health = max(1, actor.health + new.health - old.settings.health)
        actor.controller.place(actor.body, tick)
        if actor.brain is None:
            return
        actor.brain.kit.navigator.retire()
        if (
            isinstance(actor.brain, Roamer) != (new.navigator == "roam")
            or old.patrol != spawn.patrol
        ):
            self._give_brain(actor, tick)
        else:
            actor.brain.equip(self._kit(actor))

    def drop_unused(self, actors: list[Actor]) -> None:
        """Forget controllers that nobody has, as a dragged slider leaves one behind each tick."""
        in_use = {actor.controller for actor in actors}
        self._controllers = {k: kept for k, kept in self._controllers.items() if kept in in_use}
        self.planning.keep_only(in_use)

    def _give_brain(self, actor: Actor, tick: int) -> None:
        kind = Roamer if actor.spawn.settings.navigator == "roam" else Brain
        actor.brain = kind(self._kit(actor), self._made, actor.spawn.patrol, tick)
        self._made += 1

    def _kit(self, actor: Actor) -> Kit:
        settings = actor.spawn.settings
        probe = Probe(actor.body, actor.controller, settings.sensors)
        navigator = KINDS[settings.navigator](probe, settings.navigation, actor.rng, self.planning)
        return Kit(probe, navigator, actor.attack, settings.vision, settings.behaviour, actor.rng)
