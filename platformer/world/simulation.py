"""A level in play. This only orders the tick: commands, think, move, fight, listen, rules."""

import math
from collections.abc import Iterable
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.crowd import assign_places
from platformer.character.body import EVENTS, HARMED, JUMPED, LANDED
from platformer.character.buttons import ANY_ATTACK, NONE, Buttons
from platformer.physics.terrain import Terrain
from platformer.world.actor import Actor
from platformer.world.command_handler import CommandHandler
from platformer.world.commands import Cheat, Command
from platformer.world.drivers.outside import Held
from platformer.world.effects.context import WorldParts
from platformer.world.effects.runner import EffectRunner
from platformer.world.effects.triggers import Triggers
from platformer.world.environment import Environment
from platformer.world.fighting.fight import Fight
from platformer.world.fighting.harm import Harm
from platformer.world.frame import ActorFrame, Frame, FrameEvent, Pose
from platformer.world.journal import Journal
from platformer.world.level import PLAYER_ID, Level
from platformer.world.population.noises import Noises
from platformer.world.population.placing import ground_near
from platformer.world.population.roster import Roster
from platformer.world.population.sleep import Sleep
from platformer.world.population.speech import Speech
from platformer.world.things.thing import Things
from platformer.world.watching.actor_frames import actor_frame

_RESPAWN_AFTER: Final = 50  # ticks
_REGROUP_EVERY: Final = 12  # ticks between sortings of the crowd


class Simulation:
    """A function of the level, the seed, the buttons and the commands, and of nothing else."""

    def __init__(
        self,
        level: Level,
        seed: int = 0,
        watch: bool = False,
        like: "Simulation | None" = None,
        terrain: Terrain | None = None,
    ) -> None:
        """`like` and `terrain` change no result, and only make it quicker to start.

        `like` is a world of the same level, which lends its compiled archetypes. `terrain` is the
        level's terrain, before any play.
        """
        self.first_level, self.seed = level, seed  # `level` is what commands have made of it
        self.watch = watch  # keep rays, arcs and readings for the frame
        self.journal = Journal()
        self.environment = Environment(level, self.journal, terrain)
        self.roster: Roster = Roster(
            level, self.things, self.journal, seed, like.roster if like else None
        )
        self.things.population = self.roster
        self.situation = self.roster.situation
        self.situation.lying = self.things.lying
        self.harm = Harm(self.roster, self.journal)
        self.fight = Fight(self.environment, self.roster, self.harm, self.journal)
        self.noises = Noises(self.roster, self.journal)
        self.sleep = Sleep(self.roster)
        self.handler = CommandHandler(self.environment, self.roster, self.harm, self.noises)
        self.speech = Speech(self.journal)
        parts = WorldParts(
            self.journal,
            self.environment,
            self.roster,
            self.harm,
            self.fight,
            self.noises,
            self.speech,
        )
        self.rules = EffectRunner(parts)
        self.triggers = Triggers(parts, self.rules)
        self.pressed = NONE  # what was held at the keys in the last tick
        self._is_open = False  # whether the next tick has begun to take commands
        self._hand_over_player()

    @property
    def level(self) -> Level:
        return self.environment.level

    @property
    def terrain(self) -> Terrain:
        return self.environment.terrain

    @property
    def things(self) -> Things:
        return self.environment.things

    @property
    def cheat(self) -> Cheat:
        return self.handler.cheat

    @property
    def controlled(self) -> str:
        return self.handler.controlled()

    @property
    def tick(self) -> int:
        return self.journal.tick

    @property
    def events(self) -> list[FrameEvent]:
        """What happened in the last tick."""
        return self.journal.events

    @property
    def player(self) -> Actor:
        return self.roster.player

    @property
    def enemies(self) -> list[Actor]:
        return self.roster.enemies

    @property
    def actors(self) -> list[Actor]:
        return self.roster.actors

    @property
    def warnings(self) -> list[str]:
        return self.situation.warnings

    @property
    def won(self) -> bool:
        return self.things.won

    def hold_player(self, recorded: ActorFrame) -> None:
        """Make the player end the next tick as a recording has them, whatever hits them."""
        if not self.player.hosted:  # a host's player follows its recorded places already
            self.player.outside = Held(recorded, self.harm)

    def _hand_over_player(self) -> None:
        self.player.outside = self.handler.own_player if self.level.own_player else None

    def _correct_player(self) -> None:
        player = self.player
        if player.outside is not None:
            player.outside.correct(player, self.tick)
            self.roster.teams.have_moved()

    def open_tick(self) -> None:
        """Forget what happened in the last tick. What commands now cause belongs to the next."""
        if not self._is_open:
            self.journal.events, self.noises.made, self.handler.others = [], [], {}
            self._is_open = True

    def step(self, buttons: Buttons = NONE, commands: Iterable[Command] = ()) -> None:
        self.open_tick()
        for command in commands:
            self.obey(command)
        self._is_open = False
        self.journal.tick += 1
        version = self.terrain.version
        self._begin_tick()
        self._think(buttons)
        fallers, strikers = self._move()
        self.terrain.pose(self.tick)
        self._correct_player()
        self.fight.resolve(fallers, strikers)
        self._correct_player()
        self.things.update(self.roster.active, early=True)
        if self.terrain.version != version:
            self._wake_by_changes(version)
        self._pass_on_signals()
        if self.roster.spawner.has_listeners:
            self.noises.spread()
        self.things.update(self.roster.active, early=False)
        self._run_rules()
        self._hand_over_player()

    def _run_rules(self) -> None:
        """This comes last. Effects and a respawn may move doors, so bodies follow them again."""
        self.situation.won, version = self.won, self.terrain.version
        self.speech.update()
        self.rules.run()
        if self.things.triggers:
            self.triggers.run()
        self._pass_on_signals()
        self._clear_the_dead()
        if self.terrain.version != version:
            self.things.follow_changes()
            self._wake_by_changes(version)

    def obey(self, command: Command) -> None:
        """Carry out a command now. Ahead of a `step`, call `open_tick` first to keep its events."""
        terrain, version = self.terrain, self.terrain.version
        self.handler.apply(command, self.tick)
        if terrain.version != version:
            self._wake_by_changes(version)
            for actor in self.roster.active:
                actor.controller.follow_change(actor.body, self.tick)

    def _wake_by_changes(self, since: int) -> None:
        for change in self.terrain.changes_since(since):
            self.sleep.wake_those_by(change.box)

    def _begin_tick(self) -> None:
        """Note what is the same for every brain."""
        tick, player, situation = self.tick, self.player, self.situation
        player.unseen = self.cheat.unseen or self.won
        player.spared = self.cheat.invulnerable or self.won
        self.sleep.wake_those_approached()
        situation.watched, situation.goal = self.watch, self.environment.first_goal
        situation.survey(tick)
        if tick % _REGROUP_EVERY == 0:
            drivers = (actor.driver for actor in self.roster.active if not actor.asleep)
            assign_places(driver for driver in drivers if isinstance(driver, Brain))

    def _obeying(self) -> str:
        """The id of the actor who takes the given buttons. It is empty while a bot plays."""
        controlled = self.controlled
        return "" if controlled == PLAYER_ID and self.handler.bot is not None else controlled

    def _think(self, given: Buttons) -> None:
        tick, controlled, self.pressed = self.tick, self._obeying(), given
        others = self.handler.others
        for actor in self.roster.active:
            if actor.died_at is not None:
                buttons = NONE
            elif others and actor.id in others and not actor.is_player:
                buttons = others[actor.id]
                actor.brain.look_on(tick)
                self.roster.signalling.append(actor)
            elif actor.id == controlled:
                buttons = given
                actor.mind.attend(tick)
                if actor.driver.signals:
                    self.roster.signalling.append(actor)
            elif actor.sleep_beyond and not actor.is_player and self.sleep.holds(actor, tick):
                buttons = NONE
            else:
                buttons = actor.driver.press(tick)
                if actor.driver.signals:
                    self.roster.signalling.append(actor)
                is_attacking = buttons & ANY_ATTACK and actor.attack.begun_by(buttons, tick)
                if is_attacking and not actor.is_player:
                    self.situation.count_attack(actor, actor.driver.target_id or "")
            actor.buttons = buttons if tick > actor.stunned_until else NONE
        if not controlled:
            self.pressed = self.player.buttons
        self._pass_on_signals()
        self.sleep.settle()
        self.roster.spawner.planning.end_tick(len(self.roster.active) - 1)

    def _pass_on_signals(self) -> None:
        signalling, self.roster.signalling = self.roster.signalling, []
        for actor in signalling:
            for signal in actor.driver.signals:
                self.events.append(actor.event(signal.kind, state=signal.state, cause=signal.cause))
                if signal.kind == "shouted":
                    self.noises.shout(actor, signal)
                elif signal.kind == "changed_team":
                    self.roster.change_team(actor)
            actor.driver.signals.clear()

    def _move(self) -> tuple[list[Actor], list[Actor]]:
        """Put everyone's buttons through the controller. Returns who may stomp, and who may hit."""
        tick, events = self.tick, self.events
        stomps_matter = self.roster.spawner.has_stompables
        fallers, strikers = [], []
        for actor in self.roster.active:
            if actor.still:
                continue
            body, buttons, attack = actor.body, actor.buttons, actor.attack
            actor.last_y = body.y
            if actor.outside is None:
                happened = actor.controller.step(body, buttons, tick)
            else:
                happened = actor.outside.step(actor, tick)
            if (buttons & ANY_ATTACK or attack.held) and attack.press(buttons, tick):
                events.append(actor.event("windup", attack=attack.current.name))
            if attack.strike_at >= tick or attack.moveset.touch is not None:
                strikers.append(actor)
            if stomps_matter and body.y < actor.last_y and (not body.ground or happened & LANDED):
                fallers.append(actor)
            if happened:
                events += [actor.event(name) for bit, name in EVENTS.items() if happened & bit]
                if happened & LANDED:
                    actor.notify("landed")
                if happened & JUMPED:
                    actor.notify("jumped")
                if happened & HARMED:
                    self.harm.meet_hazard(actor, happened)
        self.roster.teams.have_moved()
        return fallers, strikers

    def _clear_the_dead(self) -> None:
        self.roster.clear_corpses()
        died_at = self.player.died_at
        if died_at is not None and self.tick >= died_at + _RESPAWN_AFTER:
            self.respawn()

    def respawn(self) -> None:
        """Start the dead player again at once."""
        lasting = self.triggers.undo()
        self.things.respawn()
        self.speech.hush()
        self.fight.projectiles.flying.clear()
        start, checkpoint = self.level.player, self.things.checkpoint
        controller = self.roster.spawner.controller(start.settings.body, start.settings.movement)
        at = ground_near(controller, checkpoint.spec.at) if checkpoint else None
        self.roster.respawn(self.level, at or start.at)
        self.triggers.go_on(lasting)
        self.handler.begin_life()

    def frame(self) -> Frame:
        tick, movers = self.tick, self.terrain.movers
        obeying = {self._obeying(), *self.handler.others}
        return Frame(
            tick,
            tuple([actor_frame(it, tick, self.watch, it.id in obeying) for it in self.actors]),
            tuple([Pose(*it.centre(tick), math.degrees(it.angle(tick))) for it in movers]),
            self.fight.projectiles.frames(),
            tuple(self.events),
            self.things.frames(),
            self.won,
            self.controlled,
            self.cheat.invulnerable,
            self.cheat.unseen,
            tuple(self.noises.made),
            tuple(self.situation.vars.items()),
            self.speech.frames(),
            self.triggers.reasons() if self.watch else (),
        )
