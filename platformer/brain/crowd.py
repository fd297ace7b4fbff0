"""Those who chase together spread out, rather than stand in one spot."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Final

from platformer.brain.brain import Brain
from platformer.brain.view import View

_LONGEST_QUEUE: Final = 12.0  # tiles; a bigger crowd stands closer
_TOGETHER: Final = 2.0  # tiles of open floor, beyond which the one behind starts a new queue
_WORTH_A_STEP: Final = 0.12  # tiles; a shooter that is nearer than this to its place stays put

# Each chaser with its distance across from the target, and an index that settles ties.
_Line = list[tuple[float, int, View]]


def assign_places(brains: Iterable[Brain]) -> None:
    """Tell each chaser how far back to stand. Its navigator keeps that place on safe ground."""
    lines: defaultdict[tuple[object, bool], _Line] = defaultdict(list)
    for index, brain in enumerate(brains):
        view = brain.view
        if brain.action.queues and view.can_stop:
            offset, whom = view.body.x - view.goal.x, view.goal.target
            where = whom.id if whom else None, view.me.team, offset > 0, round(view.body.y / 2)
            lines[where, view.fighter.keeps_away].append((abs(offset), index, view))
    for (_, keeps_away), line in lines.items():  # archers block nobody, so they stand apart
        line.sort()
        _queue_up(line)
        if keeps_away:
            _spread_shooters([entry for entry in line if entry[2].fighter.in_reach])


def _room_between(ahead: View, behind: View) -> float:
    touching = ahead.controller.width / 2 + behind.controller.width / 2
    return touching + behind.settings.behaviour.spacing


def _queue_up(line: _Line) -> None:
    most = _LONGEST_QUEUE / len(line)
    place, last_distance, ahead = 0.0, -math.inf, line[0][2]
    for distance, _, view in line:
        room = _room_between(ahead, view)
        place = place + min(room, most) if distance - last_distance < room + _TOGETHER else 0.0
        view.goal.queue = place
        last_distance, ahead = distance, view


def _spread_shooters(line: _Line) -> None:
    """Shooters stop wherever they have a shot, so a queue does not part them.

    Each gives way backwards to the one ahead, as far as its reach and those behind it allow.
    """
    views = [view for _, _, view in line]
    rooms = [_room_between(*pair) for pair in pairwise(views)]
    rooms = [min(room, _LONGEST_QUEUE / len(line)) for room in rooms] + [0.0]
    limits, limit = [0.0] * len(line), math.inf
    for index in reversed(range(len(line))):
        distance, _, view = line[index]
        view.fighter.footwork.rearmost = limit - rooms[index]
        own = distance if view.fighter.footwork.is_cornered else max(distance, view.fighter.longest)
        limit = limits[index] = min(own, limit - rooms[index])
    nearest = -math.inf
    for index, (distance, _, view) in enumerate(line):
        wanted = max(min(max(distance, nearest), limits[index]), 0.0)
        if abs(wanted - distance) > _WORTH_A_STEP:
            view.fighter.footwork.place = view.goal.x + math.copysign(
                wanted, view.body.x - view.goal.x
            )
        nearest = wanted + rooms[index]
