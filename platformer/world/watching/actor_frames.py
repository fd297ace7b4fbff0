"""From a running actor to its read-only frame."""

from typing import Final

from platformer import reasons
from platformer.brain.brain import Brain
from platformer.sensors.notes import Notes
from platformer.sensors.perception import eye
from platformer.world.actor import Actor
from platformer.world.drivers.bot import BotDriver
from platformer.world.frame import ActorFrame, ClosedExit, Cone, Mind

_NO_NOTES: Final = Notes()


def actor_frame(actor: Actor, tick: int, watched: bool, taken_over: bool) -> ActorFrame:
    body, driver, scan = actor.body, actor.driver, actor.attack.scan
    brain = driver if isinstance(driver, Brain) else None
    thinker = driver.brain if isinstance(driver, BotDriver) else brain
    mind, (vx, vy) = actor.mind, actor.velocity
    phase, progress = actor.attack.phase(tick)
    return ActorFrame(
        actor.id,
        body.x,
        body.y,
        vx,
        vy,
        body.facing,
        actor.controller.is_resting(body, tick),
        actor.health,
        actor.buttons,
        driver.state,
        phase,
        progress,
        tick <= actor.stunned_until,
        tick <= actor.invulnerable_until,
        brain is not None and brain.view.searching,
        scan[1] if scan and scan[0] == tick else None,
        _mind(actor, thinker, tick, taken_over) if thinker and watched else None,
        actor.team,
        driver.target_id,
        actor.attack.current.name if phase else None,
        body.mode,
        driver.wary,
        mind.phases,
        actor.spawn.archetype if actor.owner else "",
        actor.spawn.origin,
        actor.asleep,
        actor.attack.beams if phase == "windup" else (),
        body.hold,
        tuple(actor.items.items()) if actor.items else (),
        tuple(mind.view.vars.items()) if mind.view.vars else (),
        mind.applied,
        actor.spawn.group,
    )


def _mind(actor: Actor, brain: Brain, tick: int, taken_over: bool) -> Mind:
    view, awareness, navigator = brain.view, brain.awareness, brain.navigator
    has_thought = view.tick == tick and not taken_over
    notes = (view.probe.notes if has_thought else None) or _NO_NOTES
    vision = view.settings.vision
    cone = vision.chase if brain.wary else vision.calm
    is_blind = not awareness.eyes.has_cone or actor.died_at is not None or actor.asleep
    reason = (reasons.ASLEEP, actor.sleep_beyond) if actor.asleep else view.reason
    target = view.target
    return Mind(
        (reasons.TAKEN_OVER,) if taken_over else reason,
        awareness.sight,
        tuple(notes.readings),
        None if is_blind else Cone(*eye(view.probe), cone.radius, cone.angle),
        tuple(notes.rays),
        tuple(notes.arcs),
        navigator.path,
        navigator.route,
        (view.goal.x, view.goal.y) if brain.action.travels else None,
        brain.cause,
        tuple([ClosedExit(*it) for it in brain.closed_exits]) if has_thought else (),
        awareness.hearing if awareness.radius else None,
        (target.x, target.y) if target else None,
        navigator.moves,
    )
