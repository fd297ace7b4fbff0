"""Enemies that chase together queue up, rather than stand in one spot."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from platformer.brain.brain import Brain

_LONGEST_QUEUE: Final = 12.0  # tiles; a bigger crowd stands closer
_TOGETHER: Final = 2.0  # tiles of open floor, beyond which the one behind starts a new queue


def assign_places(brains: Iterable[Brain]) -> None:
    """Tell each chaser how far back to stand. Its navigator keeps that place on safe ground."""
    lines: defaultdict[object, list[tuple[float, int, Brain]]] = defaultdict(list)
    for index, brain in enumerate(brains):
        view = brain.view
        if brain.action.present().queues and view.is_steady:
            offset = view.body.x - view.goal.x
            keeps_away = view.fighter.keeps_away  # archers block nobody
            whom = view.goal.target.id if view.goal.target else None
            lines[whom, offset > 0, round(view.body.y / 2), view.me.team, keeps_away].append(
                (abs(offset), index, brain)
            )
    for line in lines.values():
        line.sort()
        _space_out(line)


def _space_out(line: list[tuple[float, int, Brain]]) -> None:
    most = _LONGEST_QUEUE / len(line)
    place = last_half = 0.0
    last_distance = -1e9
    for distance, _, brain in line:
        half = brain.view.controller.width / 2
        room = last_half + half + brain.view.settings.behaviour.spacing
        place = place + min(room, most) if distance - last_distance < room + _TOGETHER else 0.0
        brain.view.goal.queue = place
        last_distance, last_half = distance, half
