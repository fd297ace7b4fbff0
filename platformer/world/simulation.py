"""A level in play. Each tick: commands, sense and think, move, fight."""

from collections.abc import Iterable
from typing import Final

from platformer.brain.crowd import assign_places
from platformer.brain.kit import Situation
from platformer.character.buttons import ATTACK, NONE, Buttons
from platformer.character.controller import HARMED, JUMPED, LANDED, PIT_DEPTH
from platformer.sensors.notes import Notes
from platformer.sensors.target import Target
from platformer.units import ticks
from platformer.world import edits, harm
from platformer.world.actor import Actor
from platformer.world.commands import Cheat, Command
from platformer.world.fight import Fight
from platformer.world.frame import ActorFrame, Frame, FrameEvent
from platformer.world.level import PLAYER_ID, Level, Spawn
from platformer.world.objectives import Objectives
from platformer.world.snapshot import take_frame
from platformer.world.spawning import Spawner
from platformer.world.terrain import build_terrain

_RESPAWN_AFTER: Final = 50  # ticks
_REGROUP_EVERY: Final = 12  # ticks between sortings of the crowd
_TRAIL: Final = ticks(5) + 1  # enough for the longest behaviour.reaction_time


class Simulation:
    """A function of the level, the seed, the buttons and the commands, and of nothing else."""

    def __init__(self, level: Level, seed: int = 0, watch: bool = False) -> None:
        self.level = level
        self.seed = seed
        self.watch = watch  # keep rays, arcs and readings for the frame
        self.tick = 0
        self.events: list[FrameEvent] = []  # of the last tick
        self.warnings: list[str] = []
        self.cheat = Cheat()
        self.controlled = PLAYER_ID
        self.situation = Situation()
        self.terrain = build_terrain(level)
        self.spawner = Spawner(self.terrain, seed)
        self.objectives = Objectives(level)
        self.fight = Fight(self)
        self.recoils: dict[str, harm.Recoil] = {}  # by actor
        self.player = self.create(level.player)
        self.enemies = [self.create(spawn) for spawn in level.enemies]
        self._held: ActorFrame | None = None

    @property
    def actors(self) -> list[Actor]:
        return [self.player, *self.enemies]

    @property
    def won(self) -> bool:
        return self.objectives.won

    def frame(self) -> Frame:
        return take_frame(self)

    def step(self, buttons: Buttons = NONE, commands: Iterable[Command] = ()) -> None:
        self.events = []
        for command in commands:
            edits.apply(self, command)
        self.tick += 1
        self._think(buttons)
        harm.carry_on_recoils(self)
        strikers = self._move()
        self.terrain.pose(self.tick)
        self._follow_hold()
        self.fight.resolve(strikers)
        self._follow_hold()
        self._held = None
        self.objectives.update(self.player, self.enemies, self.events)
        self._clear_the_dead()

    def create(self, spawn: Spawn) -> Actor:
        actor, moved = self.spawner.create(spawn, self.tick)
        x, y = spawn.at
        placed, warning = f"{spawn.id} is placed at ({x:g}, {y:g})", None
        if moved:
            self.events.append(actor.event("moved"))
            where = "inside terrain" if 0 <= x <= self.level.width else "outside the level"
            warning = f"{placed}, {where}, so it was moved to ({actor.body.x:g}, {actor.body.y:g})"
        elif y < PIT_DEPTH:
            warning = f"{placed}, below the level, where it dies at once"
        if warning and warning not in self.warnings:
            self.warnings.append(warning)
        return actor

    def hold_player(self, recorded: ActorFrame) -> None:
        """Make the player end the next tick as a recording has them, whatever hits them."""
        self._held = recorded

    def holds(self, actor: Actor) -> bool:
        return self._held is not None and actor is self.player

    def _think(self, buttons: Buttons) -> None:
        tick, situation, player = self.tick, self.situation, self.player
        self._survey()
        able = player.died_at is None and tick > player.stunned_until
        player.buttons = buttons if able and self.controlled == PLAYER_ID else NONE
        for enemy in self.enemies:
            brain = enemy.brain
            assert brain is not None
            brain.kit.probe.notes = Notes() if self.watch else None
            if enemy.died_at is not None:
                enemy.buttons = NONE
            elif enemy.id == self.controlled:
                enemy.buttons = buttons if tick > enemy.stunned_until else NONE
            else:
                state, searching = brain.state, brain.searching
                enemy.buttons = brain.think(situation)
                if (
                    brain.state is not state
                    and brain.wary
                    and state in ("idle", "patrol", "return")
                ):
                    self.events.append(enemy.event("alerted"))
                elif brain.searching and not searching:
                    self.events.append(enemy.event("lost"))
        self.spawner.planning.end_tick(len(self.enemies))

    def _survey(self) -> None:
        """Note what is the same for every brain."""
        tick, situation, player = self.tick, self.situation, self.player
        situation.tick = tick
        target = None
        if player.died_at is None and not (self.cheat.unseen or self.won):
            last = situation.trail[-1]
            target = Target(player.body, player.controller, player.buttons, tick - 1, last)
        situation.trail.append(target)
        del situation.trail[:-_TRAIL]
        situation.attackers = sum([tick <= enemy.attack.recovered_at for enemy in self.enemies])
        if tick % _REGROUP_EVERY == 0:
            assign_places(enemy.brain for enemy in self.enemies if enemy.brain)

    def _move(self) -> list[Actor]:
        """Put everyone's buttons through the controller. Returns those who may hurt this tick."""
        tick, events, strikers = self.tick, self.events, []
        for actor in self.actors:
            if actor.still:
                continue
            buttons, attack = actor.buttons, actor.attack
            happened = actor.controller.step(actor.body, buttons, tick)
            if (buttons & ATTACK or attack.held) and attack.press(buttons & ATTACK != 0, tick):
                events.append(actor.event("windup"))
            if attack.strike_at == tick or attack.settings.kind == "contact":
                strikers.append(actor)
            if happened:
                if happened & JUMPED:
                    events.append(actor.event("jumped"))
                if happened & LANDED:
                    events.append(actor.event("landed"))
                if happened & HARMED:
                    harm.meet_hazard(self, actor, happened)
        return strikers

    def _follow_hold(self) -> None:
        held, player = self._held, self.player
        if held is None or player.died_at is not None:
            return
        body = player.body
        body.x, body.y, body.facing = held.x, held.y, held.facing
        if (
            player.controller.is_resting(body, self.tick) != held.grounded
            or player.stunned_until >= self.tick
        ):
            body.vx, body.vy = held.vx, 0.0 if held.grounded else held.vy
        player.controller.place(body, self.tick)
        player.stunned_until, player.still = self.tick if held.stunned else -1, False
        player.health = held.health
        if not held.health:
            harm.kill(self, player, None)

    def _clear_the_dead(self) -> None:
        if any(enemy.died_at is not None for enemy in self.enemies):
            self.enemies = [enemy for enemy in self.enemies if not self._has_gone(enemy)]
            if not any(e.id == self.controlled and e.died_at is None for e in self.enemies):
                self.controlled = PLAYER_ID
        died_at = self.player.died_at
        if died_at is not None and self.tick >= died_at + _RESPAWN_AFTER:
            self._respawn()

    def _has_gone(self, enemy: Actor) -> bool:
        corpse_time = enemy.spawn.settings.behaviour.corpse_time
        return enemy.died_at is not None and self.tick > enemy.died_at + ticks(corpse_time)

    def _respawn(self) -> None:
        """Start the player at the last checkpoint, and the living enemies as they began."""
        spawn = self.level.player
        self.player = self.create(spawn.model_copy(update={"at": self.objectives.restart}))
        self.player.spawn = spawn
        self.player.invulnerable_until = self.tick + ticks(
            spawn.settings.behaviour.invulnerable_time
        )
        self.events.append(self.player.event("respawned"))
        self.fight.projectiles, self.recoils = [], {}
        self.situation.trail = [None]
        for enemy in self.enemies:
            if enemy.brain is not None:
                enemy.brain.kit.navigator.retire()
        self.enemies = [e if e.died_at is not None else self.create(e.spawn) for e in self.enemies]
