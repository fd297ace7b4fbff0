"""Enemies that chase together queue up, rather than stand in one spot."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from platformer.brain.brain import Brain

_LONGEST_QUEUE: Final = 12.0  # tiles; a bigger crowd stands closer
_TOGETHER: Final = 2.0  # tiles of open floor, beyond which the one behind starts a new queue


def assign_places(brains: Iterable[Brain]) -> None:
    """Tell each chaser how far back to stand. Its navigator keeps that place on safe ground."""
    lines: defaultdict[tuple[bool, int, bool], list[tuple[float, int, Brain]]] = defaultdict(list)
    for index, brain in enumerate(brains):
        body = brain.kit.probe.body
        if brain.state == "chase" and (
            body.ground is not None or brain.kit.probe.controller.flying
        ):
            offset = body.x - brain.goal.x
            ranged = brain.kit.attack.settings.kind == "ranged"  # archers block nobody
            lines[offset > 0, round(body.y / 2), ranged].append((abs(offset), index, brain))
    for line in lines.values():
        line.sort()
        _space_out(line)


def _space_out(line: list[tuple[float, int, Brain]]) -> None:
    most = _LONGEST_QUEUE / len(line)
    place = last_half = 0.0
    last_distance = -1e9
    for distance, _, brain in line:
        half = brain.kit.probe.controller.width / 2
        room = last_half + half + brain.kit.behaviour.spacing
        place = place + min(room, most) if distance - last_distance < room + _TOGETHER else 0.0
        brain.goal.queue = place
        last_distance, last_half = distance, half
