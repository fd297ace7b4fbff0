"""Making actors from spawns, and changing their settings."""

from collections.abc import Iterable
from random import Random
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.knowledge.situation import Situation
from platformer.brain.machine import Machine
from platformer.brain.mind import BaseMind
from platformer.brain.settings.loadout import Loadout
from platformer.brain.skills.patrol import Patrol
from platformer.brain.view import View
from platformer.character.controller import Controller
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.kinds.registry import KINDS
from platformer.navigation.navigator import Navigator
from platformer.navigation.planning import Planning
from platformer.physics.terrain import Terrain
from platformer.sensors.probe import Probe
from platformer.state import Cache
from platformer.world.actor import Actor
from platformer.world.archetype import Archetype, Spawn
from platformer.world.things.locks import ThingLocks
from platformer.world.things.thing import Things

_CHANGE_FOOTING: Final = ("flying", "ghost", "clings")  # a body is placed anew if one changes


class _Machines(Cache):
    """Each archetype's compiled states. Settings cannot be hashed, so it goes by their identity."""

    def __init__(self) -> None:
        self.by_identity: dict[int, Machine] = {}  # each holds its settings, so no id is reused

    def copy(self) -> "_Machines":
        twin = _Machines()
        twin.by_identity = dict(self.by_identity)
        return twin


class Outfit:
    """Puts settings into force for one actor, and gives it a navigator that suits them."""

    def __init__(
        self, spawner: "Spawner", actor: Actor, rng: Random, planning: Planning | None = None
    ) -> None:
        """Without a `planning` of its own, its navigators share the enemies' budget."""
        self._spawner, self._actor, self._rng, self._planning = spawner, actor, rng, planning

    def fit(self, loadout: Loadout, old: Navigator | None) -> Navigator:
        self._dress(loadout)
        return self.navigator(loadout, old)

    def navigator(self, loadout: Loadout, old: Navigator | None) -> Navigator:
        """A navigator for the body that the actor has now: the old one, if that still suits."""
        actor, settings, kind = self._actor, loadout.settings, KINDS[loadout.settings.navigator]
        if old is not None and type(old) is kind and old.controller is actor.controller:
            feels_alike = old.probe.settings == settings.sensors
            if feels_alike and old.settings == settings.navigation:
                return old
        probe = Probe(actor.body, actor.controller, settings.sensors)
        planning = self._planning or self._spawner.planning
        navigator = kind(probe, settings.navigation, self._rng, planning)
        if settings.navigation.uses:
            navigator.locks = ThingLocks(self._spawner.things, actor, settings.navigation.uses)
        if old is not None:
            navigator.adopt(old)
        return navigator

    def _dress(self, loadout: Loadout) -> None:
        actor, spawner, settings = self._actor, self._spawner, loadout.settings
        body, before = actor.body, actor.controller.movement
        actor.wear(loadout, spawner.controller(settings.body, settings.movement))
        spawner.note_needs(loadout)
        after = actor.controller.movement
        if any(getattr(before, key) != getattr(after, key) for key in _CHANGE_FOOTING):
            body.throw(body.vx, body.vy)
            actor.controller.place(body, spawner.terrain.tick)


class Spawner:
    """Fits actors to one terrain. Those who move alike share a controller, and what it learns."""

    def __init__(self, things: Things, situation: Situation, seed: int) -> None:
        self.things, self.terrain = things, things.terrain
        self.planning = Planning()
        # Whether anyone has had these, in any state. A level without them pays nothing for them.
        self.has_stompables = self.has_listeners = self.has_polled_events = False
        self._situation, self._seed = situation, seed
        self._controllers: dict[tuple[BodySettings, MovementSettings], Controller] = {}
        self._machines = _Machines()
        self._brains = 0  # how many so far, which staggers their looks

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
        machine = self._machines.by_identity.get(id(settings))
        if machine is None:
            machine = Machine(settings)
            self._keep(settings, machine)
        return machine

    def borrow_machines(self, lender: "Spawner", spawns: Iterable[Spawn]) -> None:
        """Take those that another world has compiled for these spawns."""
        for spawn in spawns:
            machine = lender._machines.by_identity.get(id(spawn.settings))
            if machine is not None:
                self._keep(spawn.settings, machine)

    def _keep(self, settings: Archetype, machine: Machine) -> None:
        self._machines.by_identity[id(settings)] = machine
        self.has_polled_events |= machine.is_polled
        for loadout in (machine.base, *machine.variants):
            self.note_needs(loadout)

    def note_needs(self, loadout: Loadout) -> None:
        self.has_stompables |= loadout.settings.defence.stomp > 0
        self.has_listeners |= loadout.settings.hearing.radius > 0

    def create(self, spawn: Spawn, number: int, tick: int) -> tuple[Actor, bool]:
        """A new actor, and whether it had to be moved out of terrain."""
        settings = spawn.settings
        controller = self.controller(settings.body, settings.movement)
        actor = Actor(spawn, number, self.machine(settings).base, controller, self._seed)
        moved = controller.place(actor.body, tick)
        actor.last_y, actor.born_at = actor.body.y, tick
        self._give_mind(actor)
        return actor, moved

    def refit(self, actor: Actor, spawn: Spawn, tick: int) -> None:
        """Give an actor new settings, or this terrain. It keeps its place, state and wounds."""
        old, new = actor.spawn, spawn.settings
        machine = self.machine(new)
        actor.take_spawn(spawn)
        if actor.died_at is not None:
            actor.wear(machine.base, self.controller(new.body, new.movement))
            self.let_fall(actor)
            return
        actor.health = max(1, actor.health + new.health - old.settings.health)
        if old.patrol != spawn.patrol:
            actor.view.patrol.beat = spawn.patrol
        actor.mind.refit(machine)
        if not actor.is_player:
            actor.team = actor.settings.team
        actor.controller.place(actor.body, tick)

    def let_fall(self, corpse: Actor) -> None:
        """A dead flier falls. A dead ghost, which may be inside a wall, fades where it is."""
        controller = corpse.controller
        if controller.flying and not controller.movement.ghost:
            movement = controller.movement.model_copy(update={"flying": False})
            corpse.controller = self.controller(controller.size, movement)

    def drop_unused(self, actors: list[Actor]) -> None:
        """Forget controllers and machines that nobody uses. A dragged slider leaves one a tick."""
        in_use = {actor.controller for actor in actors}
        self._controllers = {k: kept for k, kept in self._controllers.items() if kept in in_use}
        self.planning.keep_only(in_use)
        worn = {id(actor.spawn.settings) for actor in actors}
        machines = self._machines
        machines.by_identity = {k: kept for k, kept in machines.by_identity.items() if k in worn}

    def _give_mind(self, actor: Actor) -> None:
        view = View(actor, self._situation, actor.rng, self._brains, Patrol(actor.spawn.patrol))
        machine, outfit = self.machine(actor.spawn.settings), Outfit(self, actor, actor.rng).fit
        due = self._situation.due
        before = len(due)
        if actor.is_player:
            actor.driver = actor.mind = BaseMind(view, machine, outfit)
        else:
            actor.driver = actor.mind = Brain(view, machine, outfit)
            actor.team = actor.settings.team  # which its first state may set
            self._brains += 1
        entering = due[before:]  # its first state's `enter`, which should follow `spawned`
        del due[before:]
        actor.notify("spawned", actor.owner)
        due.extend(entering)
