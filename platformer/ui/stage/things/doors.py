"""Doors, the switches that open them, and the badges that show which belong together."""

import math
from collections.abc import Iterator
from itertools import cycle
from typing import Final, NamedTuple

from platformer.physics.geometry import middle_of
from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.fixtures import DARK_STEEL, EDGE, STEEL, cells, inset
from platformer.ui.stage.things.blocks import absence_of
from platformer.ui.stage.things.layers import ThingLayers
from platformer.units import Box
from platformer.world.frame import Frame, ThingFrame
from platformer.world.level import Level
from platformer.world.things.door import Door, Switch

_STUB: Final = 0.18  # tiles of an open door that still show
_ROUND: Final = 360  # corners


class Badge(NamedTuple):
    """The sign that a door shares with its switches. Its shape repeats what its colour says."""

    colour: Colour
    corners: int  # of a regular polygon; 0 is the cross of a door that has guards


_BADGES: Final = (
    Badge(style.ACCENT, _ROUND),
    Badge(style.SKY, 3),
    Badge(style.PINK, 4),
    Badge((126, 226, 150, 255), 5),
)
GUARDED: Final = Badge(style.HEART, 0)
_PLAIN: Final = Badge(STEEL, _ROUND)


def switches_on(level: Level, frame: Frame) -> Iterator[tuple[Switch, float]]:
    """Each comes with the share of its time that is left, which is infinite if it has no timer."""
    for state in frame.things:
        if state.kind == "switch" and isinstance(switch := level.things[state.number], Switch):
            yield switch, 1 - state.progress if switch.time else math.inf


def is_upright(door: Door) -> bool:
    """One that is wider than it is tall is a trapdoor."""
    left, bottom, right, top = door.box
    return top - bottom >= right - left


def _slid(door: Door, share: float, stub: float = 0) -> Box:
    """An upright door slides up, and a trapdoor to the left. It always leaves `stub` tiles."""
    left, bottom, right, top = door.box
    if is_upright(door):
        return left, bottom + share * max(top - bottom - stub, 0), right, top
    return left, bottom, right - share * max(right - left - stub, 0), top


class DoorArt:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._badges: dict[str, Badge] = {}  # by a door's id
        groups = dict.fromkeys(switch.opens for switch in level.having(Switch).values())
        for doors, badge in zip(groups, cycle(_BADGES), strict=False):
            for door in doors:
                self._badges.setdefault(door, badge)
        self._time_left: dict[str, float] = {}  # by a door's id: the share, while it is held open

    def note_timers(self, frame: Frame) -> None:
        """Call this before adding a frame's doors. A door stays open for its longest timer."""
        shortest_first = sorted(switches_on(self._level, frame), key=lambda it: it[1])
        self._time_left = {door: left for switch, left in shortest_first for door in switch.opens}

    def add_door(self, layers: ThingLayers, door: Door, state: ThingFrame) -> None:
        shapes, picture, opened = layers.shapes, layers.props.door, absence_of(state)
        box = _slid(door, opened, _STUB)
        badge = self._badges.get(door.id) or (GUARDED if door.guards else _PLAIN)
        if door.key and badge is _PLAIN:
            badge = _PLAIN._replace(colour=layers.items.picture(door.key, 0)[1])
        if opened:
            shapes.outline(door.box, faded(badge.colour, 0.3), 0.05)
            # The time left shows as a pale door, which fills the opening as the real one shuts.
            if (time_left := self._time_left.get(door.id, math.inf)) <= 1:
                shapes.rect(_slid(door, time_left), faded(badge.colour, 0.4))
        for cell in cells(box, layers.view):
            if picture:
                layers.tiles.add(picture, cell)
            else:
                _add_bars(shapes, cell, is_upright(door))
        if not picture:
            shapes.outline(inset(box, 0.03), badge.colour, 0.09)
            shapes.outline(inset(box, -0.03), EDGE, 0.07)
        x, y = middle_of(box)
        if opened < 0.6 and door.key:
            shapes.disc(x, y, 0.46, style.INK)
            layers.items.add(layers.sprites, door.key, x, y, 0.56, layers.seconds)
        elif opened < 0.6 and badge is not _PLAIN and not picture:
            add_badge(shapes, x, y, 0.34, badge)

    def add_switch(self, layers: ThingLayers, switch: Switch, state: ThingFrame) -> None:
        is_on, (x, y), badge = state.state == "on", switch.at, self._badges[switch.opens[0]]
        if switch.height > 1:  # a beam, which shows that it cannot be jumped
            colour = faded(badge.colour, 0.15 if is_on else 0.45)
            layers.shapes.line(x, y + 0.5, x, y + switch.height, colour, 0.1)
        if layers.props.switch:
            layers.stand(layers.props.switch[is_on], switch.at, 1)
        else:
            _add_lever(layers.shapes, x, y, is_on, badge)


def _add_bars(shapes: Shapes, cell: Box, upright: bool) -> None:
    """One cell of a door, whose bars run the way that it slides."""
    left, bottom, right, top = cell
    shapes.rect((left - 0.01, bottom - 0.01, right + 0.01, top + 0.01), DARK_STEEL)
    for share in (0.27, 0.5, 0.73):
        x, y = left + (right - left) * share, bottom + (top - bottom) * share
        half = 0.06 * (right - left if upright else top - bottom)
        if upright:
            shapes.rect((x - half, bottom - 0.02, x + half, top + 0.02), STEEL)
        else:
            shapes.rect((left - 0.02, y - half, right + 0.02, y + half), STEEL)


def add_badge(shapes: Shapes, x: float, y: float, radius: float, badge: Badge) -> None:
    shapes.disc(x, y, radius, EDGE)
    size = radius * 0.72
    if badge.corners == _ROUND:
        shapes.disc(x, y, size, badge.colour)
    elif badge.corners:
        turn = 360 / badge.corners
        shapes.polygon(arc_points(x, y, size, 270, 360, turn)[:-1], badge.colour)
    else:
        arm = size * 0.6
        shapes.line(x - arm, y - arm, x + arm, y + arm, badge.colour, size * 0.45)
        shapes.line(x - arm, y + arm, x + arm, y - arm, badge.colour, size * 0.45)


def _add_lever(shapes: Shapes, x: float, y: float, is_on: bool, badge: Badge) -> None:
    """It leans right and glows when it is on."""
    knob = x + (0.3 if is_on else -0.3), y + 0.72
    if is_on:
        shapes.disc(*knob, 0.36, faded(badge.colour, 0.35))
    shapes.line(x, y + 0.15, *knob, EDGE, 0.14)
    shapes.line(x, y + 0.15, *knob, STEEL, 0.07)
    add_badge(shapes, *knob, 0.24, badge)
    base = x - 0.38, y - 0.02, x + 0.38, y + 0.27
    shapes.rounded(base, 0.1, EDGE)
    shapes.rounded(inset(base, 0.045), 0.07, badge.colour if is_on else DARK_STEEL)
