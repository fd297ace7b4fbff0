"""A frame as one line of the JSON trace."""

import json
import re
from typing import Any, Final

from platformer.character.buttons import spell
from platformer.reasons import describe
from platformer.world.frame import ActorFrame, Frame, FrameEvent, ThingFrame
from platformer.world.level import Level

_BLOCKS: Final = ("door", "crumbling", "breakable")
_START: Final = re.compile(rb'\{"tick": \d+, "actors": \[\{"id": ')


def is_trace(start: bytes) -> bool:
    """Whether a file that begins with these bytes was written by `trace_line`."""
    return _START.match(start) is not None


def trace_line(frame: Frame, level: Level) -> str:
    line = {
        "tick": frame.tick,
        "actors": [_actor(actor) for actor in frame.actors],
        "events": [_event(event) for event in frame.events],
        "platforms": [pose._asdict() for pose in frame.platforms],
        "projectiles": [shot._asdict() for shot in frame.shots],
        "noises": [noise._asdict() for noise in frame.noises],
        "blocks": [
            {"block": index, "state": block.state, "progress": block.progress}
            for index, block in _by_index(frame, level, _BLOCKS)
        ],
        "switches": [index for index, _ in _by_index(frame, level, ("switch",))],
        "vars": _numbers(frame.vars),
    }
    return json.dumps(line)


def _numbers(variables: tuple[tuple[str, float], ...]) -> dict[str, float]:
    """A whole number is written as 3, and not as 3.0."""
    return {name: int(value) if value == int(value) else value for name, value in variables}


def _by_index(frame: Frame, level: Level, kinds: tuple[str, ...]) -> list[tuple[int, ThingFrame]]:
    """The frame's things of those kinds, each with its index among the level's of those kinds."""
    shown = {thing.number: thing for thing in frame.things if thing.kind in kinds}
    if not shown:
        return []
    numbers = [number for number, thing in enumerate(level.things) if thing.kind in kinds]
    return [(index, shown[number]) for index, number in enumerate(numbers) if number in shown]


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
        "attack": actor.attack_phase or None,
        "attack_name": actor.attack_name,
        "team": actor.team,
        "target": actor.target,
        "mode": actor.mode,
        "phases": actor.phases,
        "items": dict(actor.items),
        "vars": _numbers(actor.vars),
    }
    if actor.beams:
        fields["beams"] = actor.beams
    if actor.hold is not None:
        fields["surface"] = actor.hold.normal_x, actor.hold.normal_y
    mind = actor.mind
    if mind is not None:
        fields["reason"] = describe(mind.reason)
        fields["sight"] = describe(mind.sight)
        fields["hearing"] = mind.hearing and describe(mind.hearing)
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
