"""A frame as one line of the JSON trace."""

import json
from typing import Any

from platformer.character.buttons import spell
from platformer.reasons import describe
from platformer.world.frame import ActorFrame, Frame, FrameEvent


def trace_line(frame: Frame) -> str:
    line = {
        "tick": frame.tick,
        "actors": [_actor(actor) for actor in frame.actors],
        "events": [_event(event) for event in frame.events],
        "platforms": [pose._asdict() for pose in frame.platforms],
        "projectiles": [shot._asdict() for shot in frame.shots],
    }
    return json.dumps(line)


def _actor(actor: ActorFrame) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "id": actor.id,
        "x": actor.x,
        "y": actor.y,
        "vx": actor.vx,
        "vy": actor.vy,
        "facing": actor.facing,
        "grounded": actor.grounded,
        "health": actor.health,
        "buttons": spell(actor.buttons),
        "state": actor.state,
        "attack": actor.phase or None,
    }
    mind = actor.mind
    if mind is not None:
        fields["reason"] = describe(mind.reason)
        fields["sight"] = describe(mind.sight)
        fields["sensors"] = [
            {"sensor": ray.sensor, "from": ray[1:3], "to": ray[3:5], "hit": ray.hit}
            for ray in mind.rays
        ]
        fields["rehearsals"] = [
            {"rejected": arc.cause or None, "points": arc.points} for arc in mind.arcs
        ]
        fields["route"] = mind.route
    return fields


def _event(event: FrameEvent) -> dict[str, Any]:
    return {key: value for key, value in event._asdict().items() if value is not None}
