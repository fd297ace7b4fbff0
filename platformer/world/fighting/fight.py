"""Stomps, swings, touches, shots, beams and blasts, between any two teams."""

import math
from typing import Final

from platformer.character.buttons import JUMP
from platformer.character.combat import (
    Attack,
    beam_ends,
    exposed,
    in_blast,
    muzzle_of,
    raised,
    scan_box,
)
from platformer.character.settings import AttackSettings
from platformer.physics.geometry import around, bounds, entry, middle_of, nearest_in, overlap
from platformer.physics.pieces import LEVEL_EDGE
from platformer.physics.terrain import Terrain
from platformer.units import Box, Point
from platformer.world.actor import Actor
from platformer.world.environment import Environment
from platformer.world.fighting.harm import Blow, Harm
from platformer.world.fighting.projectiles import Projectiles
from platformer.world.fighting.targeting import quarry, take_aim, victims_between
from platformer.world.frame import FrameEvent
from platformer.world.journal import Journal
from platformer.world.population.roster import Roster
from platformer.world.things.blocks import shoot_block, strike_blocks

MOST_FIRED: Final = 256  # shots, beams, blasts and swings that rules deliver in one tick
_HEAD: Final = 0.4  # the share of a body's height, from its top, that feet can come down on
_DEEPEST_HEAD: Final = 0.35  # tiles; the most that this comes to
_BOUNCE: Final = 1.5  # tiles; with Jump held it is a full jump, if that is more
_BOUNCE_GRACE: Final = 8  # ticks in which the feet clear the head
_BESIDE_BLOCK: Final = 1e-3  # tiles outside a block, to which a blast must have a clear line


class Fight:
    def __init__(
        self, environment: Environment, roster: Roster, harm: Harm, journal: Journal
    ) -> None:
        self._environment, self._roster = environment, roster
        self._teams, self._harm, self._journal = roster.teams, harm, journal
        self.projectiles = Projectiles(environment, roster, harm, journal)
        self._fired = 0, 0  # the last tick on which rules fired, and how much they fired then
        roster.situation.shots = self.projectiles.flying

    def resolve(self, fallers: list[Actor], strikers: list[Actor]) -> None:
        """Run this tick's fighting. `strikers` wind up, strike now, or hurt to touch."""
        for actor in fallers:
            if actor.died_at is None:
                self._land_on_heads(actor)
        # The player strikes first, which can cut an attack short. The others all strike at once.
        if strikers and strikers[0].is_player:
            self._trade_blows(strikers[:1])
            strikers = strikers[1:]
        if strikers:
            self._trade_blows(strikers)
        if self.projectiles.flying:
            self.projectiles.fly()

    def _trade_blows(self, strikers: list[Actor]) -> None:
        tick = self._journal.tick
        for actor in strikers:
            if tick <= actor.attack.strike_at:
                self._follow_aim(actor)
        due = {it for it in strikers if it.attack.strike_at == tick}
        for actor in strikers:
            if actor.died_at is None and actor.attack.moveset.touch is not None:
                self._touch(actor)
            if actor in due:
                self._strike(actor)

    def _follow_aim(self, actor: Actor) -> None:
        """A shot is aimed once, at its lock. A beam follows its target until then."""
        tick, timer = self._journal.tick, actor.attack
        attack, timer.beams = timer.current.settings, ()
        if attack.kind == "ranged" and tick == timer.locks_at:
            timer.aim = self._aim(actor, attack, _muzzle(actor, attack))
        elif attack.kind == "beam":
            start, beyond = _muzzle(actor, attack), actor.controller.width / 2
            if tick <= timer.locks_at:
                timer.aim = self._aim(actor, attack, start)
            if timer.aim is not None:
                terrain = self._environment.terrain
                timer.beams = tuple(beam_ends(terrain, attack, start, timer.aim, beyond))

    def _aim(self, actor: Actor, attack: AttackSettings, at: Point, any_way: bool = False) -> Point:
        aim = take_aim(self._roster, self._environment.terrain, actor, attack, at, any_way)
        return aim or _ahead(actor, attack)

    def _strike(self, actor: Actor) -> None:
        attack = actor.attack.current
        actor.stuns = 0
        if attack.settings.lunge:
            actor.body.vx = actor.body.facing * attack.settings.lunge
        actor.notify("strike", attack=attack)
        self._deliver(actor, attack, _muzzle(actor, attack.settings), actor.attack.aim)

    def fire(self, actor: Actor, attack: Attack, at: Point | None, angle: float) -> bool:
        """Deliver an attack at once, from a place or else its muzzle. False past the limit."""
        tick, (then, fired) = self._journal.tick, self._fired
        self._fired = tick, attack.settings.count + (fired if then == tick else 0)
        if self._fired[1] > MOST_FIRED:
            return False
        at = at or _muzzle(actor, attack.settings)
        aim = raised(self._aim(actor, attack.settings, at, any_way=True), angle)
        self._deliver(actor, attack, at, aim)
        return True

    def _deliver(self, actor: Actor, attack: Attack, at: Point, aim: Point | None) -> None:
        kind, aim = attack.settings.kind, aim or _ahead(actor, attack.settings)
        if kind == "melee":
            self._swing(actor, attack)
        elif kind == "ranged":
            hunted = quarry(self._roster, actor) if attack.settings.homing else []
            self.projectiles.fire(actor, attack, at, aim, hunted[0].id if hunted else "")
        elif kind == "beam":
            self._beam(actor, attack, at, aim)
        elif kind == "blast":
            self._blast(actor, attack, at)

    def _victims(self, actor: Actor, attack: Attack, left: float, right: float) -> list[Actor]:
        return victims_between(self._teams, actor.id, actor.team, attack.settings, left, right)

    def _swing(self, actor: Actor, attack: Attack) -> None:
        terrain = self._environment.terrain
        own, facing = actor.box, actor.body.facing
        scan = scan_box(own, facing, attack.settings.reach)
        actor.attack.scan = self._journal.tick, scan
        self._journal.events.append(actor.event("swung", attack=attack.name))
        for victim in self._victims(actor, attack, scan[0], scan[2]):
            if overlap(scan, victim.box) and exposed(terrain, own, victim.box):
                side = actor.body.x - victim.body.x or -facing
                self._harm.strike(victim, Blow(actor.id, attack, facing, side, actor))
        strike_blocks(self._environment.things, actor, scan, attack.settings.damage)

    def _beam(self, actor: Actor, attack: Attack, start: Point, aim: Point) -> None:
        """It hits everyone on its line. One who is on several lines of a fan is hit once."""
        settings, terrain = attack.settings, self._environment.terrain
        ends = beam_ends(terrain, settings, start, aim, actor.controller.width / 2)
        size = settings.projectile_size
        beamed = FrameEvent(
            "beamed", actor.id, *start, None, attack.name, settings.damage, radius=size / 2
        )
        for end in ends:
            self._journal.events.append(beamed._replace(to=end))
        xs = [x for x, _ in (start, *ends)]
        for victim in self._victims(actor, attack, min(xs) - size, max(xs) + size):
            if any(entry(victim.box, start, end, size) <= 1 for end in ends):
                self._strike_from(start, victim, actor, attack)
        for x, y in ends:
            shoot_block(self._environment.things, actor.id, x, y, settings.damage)

    def _blast(self, actor: Actor, attack: Attack, centre: Point) -> None:
        terrain, radius = self._environment.terrain, attack.settings.reach
        x, y = centre
        self._journal.events.append(
            FrameEvent("blasted", actor.id, x, y, attack=attack.name, radius=radius)
        )
        for victim in self._victims(actor, attack, x - radius, x + radius):
            if in_blast(terrain, centre, radius, victim.box):
                self._strike_from(centre, victim, actor, attack)
        # All are chosen before any breaks, so one block shields those behind it.
        pieces = terrain.pieces_in(around(x, y, radius))
        blocks = [bounds(piece.points) for piece in pieces if piece.id not in ("", LEVEL_EDGE)]
        for box in [it for it in blocks if _is_blasted(terrain, centre, radius, it)]:
            shoot_block(self._environment.things, actor.id, *middle_of(box), attack.settings.damage)

    def _strike_from(self, source: Point, victim: Actor, actor: Actor, attack: Attack) -> None:
        away = victim.body.x - source[0]
        self._harm.strike(victim, Blow(actor.id, attack, away, -away, actor))

    def _touch(self, actor: Actor) -> None:
        """Its touch cools for each victim apart, so a rolling body can fell a whole row."""
        tick, timer, attack = self._journal.tick, actor.attack, actor.attack.moveset.touch
        if attack is None or tick <= actor.stunned_until:
            return
        own = actor.box
        for victim in self._victims(actor, attack, own[0], own[2]):
            is_safe = tick <= max(victim.invulnerable_until, victim.bouncing_until)
            if is_safe or tick < timer.touched.get(victim.id, 0) or not overlap(own, victim.box):
                continue
            timer.cool(attack, tick)
            timer.touched = {id: until for id, until in timer.touched.items() if tick < until}
            timer.touched[victim.id], actor.stuns = timer.cooled_at[attack.name], 0
            actor.notify("strike", attack=attack)
            self._strike_from((actor.body.x, actor.body.y), victim, actor, attack)

    def _land_on_heads(self, actor: Actor) -> None:
        left, _, right, _ = actor.box
        near = self._teams.opponents_between(actor.team, left, right)
        under = [it for it in near if it.defence.stomp and _comes_down_on(actor, it)]
        for victim in under:
            self._harm.stomp(victim, actor.id)
        if under:
            actor.bouncing_until = self._journal.tick + _BOUNCE_GRACE
        if under and not actor.hosted:
            controller, body = actor.controller, actor.body
            full = controller.movement.jump_height if actor.buttons & JUMP else 0.0
            body.throw(body.vx, controller.launch_speed(max(_BOUNCE, full)))
            body.refresh()


def _muzzle(actor: Actor, attack: AttackSettings) -> Point:
    return actor.body.x, muzzle_of(actor.box, attack)[1]


def _ahead(actor: Actor, attack: AttackSettings) -> Point:
    return actor.body.facing * attack.projectile_speed, 0.0


def _is_blasted(terrain: Terrain, centre: Point, radius: float, block: Box) -> bool:
    x, y = nearest_in(block, centre, -_BESIDE_BLOCK)
    return math.dist(centre, (x, y)) <= radius and terrain.clear(centre[0], centre[1], x, y)


def _comes_down_on(actor: Actor, victim: Actor) -> bool:
    if victim.defence.ignored:
        return False
    (left, feet, right, _), under = actor.box, victim.box
    height = victim.controller.height
    was_above = actor.last_y >= victim.last_y + height - min(height * _HEAD, _DEEPEST_HEAD)
    return was_above and feet < under[3] and left < under[2] and right > under[0]
