"""From a running world to its read-only frame."""

import math
from typing import TYPE_CHECKING

from platformer import reasons
from platformer.brain.brain import Brain
from platformer.brain.roamer import Roamer
from platformer.sensors.notes import Notes
from platformer.sensors.vision import eye
from platformer.world.actor import Actor
from platformer.world.frame import ActorFrame, Cone, Frame, Mind, Pose, Shot

if TYPE_CHECKING:
    from platformer.world.simulation import Simulation


def take_frame(world: "Simulation") -> Frame:
    tick, progress = world.tick, world.objectives
    return Frame(
        tick,
        tuple([_actor(world, actor) for actor in (world.player, *world.enemies)]),
        tuple(Pose(*m.centre(tick), math.degrees(m.angle(tick))) for m in world.terrain.movers),
        tuple(Shot(p.id, p.owner.id, p.x, p.y, p.vx, p.vy) for p in world.fight.projectiles),
        tuple(world.events),
        progress.coins,
        progress.checkpoint,
        progress.goal_open,
        progress.won,
        world.controlled,
        world.cheat.invulnerable,
        world.cheat.unseen,
    )


def _actor(world: "Simulation", actor: Actor) -> ActorFrame:
    tick, body, brain = world.tick, actor.body, actor.brain
    ground = body.ground
    on_fixed_ground = ground is not None and ground.obstacle.mover is None
    return ActorFrame(
        actor.id,
        body.x,
        body.y,
        body.vx if on_fixed_ground else body.vx + body.carry_x,
        body.carry_y if ground is not None and not on_fixed_ground else body.vy,
        body.facing,
        actor.controller.is_resting(body, tick),
        actor.health,
        actor.buttons,
        brain.state if brain else None,
        *actor.attack.phase(tick),
        tick <= actor.stunned_until,
        tick <= actor.invulnerable_until,
        brain is not None and brain.searching,
        actor.scan[1] if actor.scan and actor.scan[0] == tick else None,
        _mind(brain, actor.id == world.controlled) if brain and world.watch else None,
    )


def _mind(brain: Brain, taken_over: bool) -> Mind:
    kit = brain.kit
    notes = kit.probe.notes or Notes()
    cone = kit.vision.chase if brain.wary else kit.vision.calm
    roams = isinstance(brain, Roamer)
    blind = roams or brain.state == "death" or kit.vision.always_aware
    travelling = brain.state in ("chase", "return") and not roams
    return Mind(
        (reasons.TAKEN_OVER,) if taken_over else brain.reason,
        brain.awareness.sight,
        tuple(notes.readings),
        None if blind else Cone(*eye(kit.probe), cone.radius, cone.angle),
        tuple(notes.rays),
        tuple(notes.arcs),
        kit.navigator.path,
        kit.navigator.route,
        (brain.goal.x, brain.goal.y) if travelling else None,
    )
