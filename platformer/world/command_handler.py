"""Carries out commands, and holds what they leave in force: cheats, a bot, a host's buttons."""

from platformer.brain.settings.states import DEATH, HITSTUN
from platformer.sensors.perception import Sound
from platformer.world.actor import Actor
from platformer.world.commands import (
    AddEnemy,
    ChangeTerrain,
    Cheat,
    Command,
    Drive,
    Enter,
    GiveButtons,
    Hurt,
    MakeNoise,
    MovePlatforms,
    PlacePlayer,
    Remove,
    ReplaceLevel,
    Retune,
    SendTo,
    TakeOver,
    Teleport,
    level_after,
)
from platformer.world.drivers.bot import BotDriver
from platformer.world.drivers.outside import OwnPlayer
from platformer.world.environment import Environment
from platformer.world.fighting.harm import Harm
from platformer.world.ground.building import change_terrain
from platformer.world.level import PLAYER_ID
from platformer.world.population.noises import Noises
from platformer.world.population.roster import Roster


class CommandHandler:
    def __init__(
        self, environment: Environment, roster: Roster, harm: Harm, noises: Noises
    ) -> None:
        self._environment, self._roster = environment, roster
        self._harm, self._noises = harm, noises
        self.cheat = Cheat()
        self.own_player = OwnPlayer()
        self.bot: BotDriver | None = None
        self.others: dict[str, int] = {}  # the buttons that a host gives enemies in this tick
        self._taken_over = PLAYER_ID

    def begin_life(self) -> None:
        """Call it when the player has started again."""
        if self.bot is not None:
            self.bot.take_body(self._roster.player)

    def controlled(self) -> str:
        """The id of the actor that gets the buttons. They go back to the player when it dies."""
        if self._taken_over not in self._roster.living:
            self._taken_over = PLAYER_ID
        return self._taken_over

    def apply(self, command: Command, tick: int) -> None:
        """`tick` is the one that has just been run."""
        environment, roster, before = self._environment, self._roster, self._environment.level
        if isinstance(command, AddEnemy) and any(s.id == command.spawn.id for s in before.spawns):
            raise ValueError(f"there is already an actor called {command.spawn.id!r}")
        level = environment.level = level_after(before, command)
        match command:
            case Retune():
                roster.retune(level, command.actors)
            case AddEnemy():
                roster.add(command.spawn)
            case ReplaceLevel():
                environment.rebuild(tick)
                roster.replace_level(before, level, environment.terrain)
                environment.settle_doors()
                if self.bot is not None:
                    self.bot.take_up_level()
                    self.bot.take_body(roster.player)
            case Remove():
                roster.remove_family(command.actor)
            case Teleport():
                player = roster.player
                player.body.facing = command.facing or player.body.facing
                player.controller.teleport(player.body, command.to, command.velocity, tick)
            case Drive():
                roster.player.driver = roster.player.mind
                self.bot = BotDriver(roster, command.mind, command.seed) if command.mind else None
            case Cheat():
                self.cheat = command
            case MakeNoise():
                noise = Sound(PLAYER_ID, roster.player.team, "host", *command.at, command.radius)
                self._noises.add_from_host(noise)
            case PlacePlayer():
                self.own_player.next_place = command
            case GiveButtons():
                self.others = self.others | command.buttons
                for actor in filter(None, map(roster.living.get, command.buttons)):
                    roster.wake(actor)
            case MovePlatforms():
                for index, x, y in command.centres:
                    if 0 <= index < len(level.platforms) and level.platforms[index].hosted:
                        environment.terrain.observe(index, tick + 1, (x, y))
            case ChangeTerrain():
                change_terrain(environment.terrain, command)
            case _:
                self._order(roster.living.get(command.actor), command, tick)
        roster.teams.have_moved()

    def _order(
        self, actor: Actor | None, order: TakeOver | Hurt | SendTo | Enter, tick: int
    ) -> None:
        if isinstance(order, TakeOver):
            self._taken_over = order.actor
        if actor is None or actor.is_player:
            return
        self._roster.wake(actor)
        self._roster.signalling.append(actor)
        brain = actor.brain
        brain.view.tick = tick
        match order:
            case TakeOver():
                brain.navigator.reset()
            case Hurt():
                self._harm.hurt(actor, order.damage, order.knockback, order.side)
            case SendTo():
                brain.order(order.to)
            case Enter() if order.state in brain.machine.states.keys() - {HITSTUN, DEATH}:
                brain.enter(order.state, "it was ordered to")
