"""Doors, switches, and blocks that crumble or break, as a frame has them."""

import math
from collections import defaultdict
from typing import Final

from platformer.look.themes import Theme
from platformer.physics.geometry import overlap
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.shapes import Shapes
from platformer.ui.stage import fixtures
from platformer.ui.stage.fixtures import BADGES, GUARDED, PLAIN, Badge, cells, inset
from platformer.ui.stage.props import Places
from platformer.ui.stage.tween import Moment
from platformer.units import Box
from platformer.world.frame import BlockFrame
from platformer.world.level import Block, Level

_STRIP: Final = 16  # tiles; blocks are filed by the upright strips that they reach into
_SHAKE: Final = 0.06  # tiles, just before it crumbles
_STUB: Final = 0.18  # tiles of an open door that still show
_INTACT: Final = BlockFrame(-1, "", 0.0)


def _strips(box: Box) -> range:
    return range(math.floor(box[0] / _STRIP), math.floor(box[2] / _STRIP) + 1)


def _absence(state: BlockFrame) -> float:
    """From 0 for a block that is all there, to 1 for one that is out of the way."""
    return {"gone": state.progress, "returning": 1 - state.progress}.get(state.state, 0)


class BlockArt:
    def __init__(self, level: Level, theme: Theme) -> None:
        self._level, self._props = level, theme.props
        self._blocks_in: defaultdict[int, list[int]] = defaultdict(list)
        for index, block in enumerate(level.blocks):
            for strip in _strips(block.box):
                self._blocks_in[strip].append(index)
        self._switches = Places(switch.at for switch in level.switches)
        self._badges: dict[str, Badge] = {}  # by a door's id
        groups = dict.fromkeys(switch.opens for switch in level.switches)
        for number, doors in enumerate(groups):
            for door in doors:
                self._badges.setdefault(door, BADGES[number % len(BADGES)])
        self._shapes, self._sprites = Shapes(), pictures.Sprites()
        self._meshes: dict[str, Mesh] = {}  # of this frame, by the theme's picture

    def draw(self, camera: Camera, moment: Moment) -> None:
        view = camera.around(1)
        near = {index for strip in _strips(view) for index in self._blocks_in.get(strip, ())}
        states = {state.block: state for state in moment.frame.blocks} if near else {}
        for index in sorted(near):
            block, state = self._level.blocks[index], states.get(index, _INTACT)
            if not overlap(block.box, view):
                continue
            if block.kind == "door":
                self._add_door(block, _absence(state), view)
            else:
                self._add_block(block, state, view, moment.tick)
        for x, y, index in self._switches.within(view):
            self._add_switch(x, y, index, index in moment.frame.switches)
        while self._meshes:
            self._meshes.popitem()[1].draw()
        self._shapes.draw()
        self._sprites.draw()

    def _mesh(self, picture: str) -> Mesh:
        if picture not in self._meshes:
            self._meshes[picture] = Mesh(pictures.tiling(picture))
        return self._meshes[picture]

    def _add_door(self, door: Block, opened: float, view: Box) -> None:
        """A tall one draws back into its top, and a wide one into its left end."""
        left, bottom, right, top = door.box
        upright = top - bottom >= right - left
        if upright:
            bottom += opened * max(top - bottom - _STUB, 0)
        else:
            right -= opened * max(right - left - _STUB, 0)
        box = left, bottom, right, top
        badge = self._badges.get(door.id) or (GUARDED if door.guards else PLAIN)
        if opened:
            self._shapes.outline(door.box, style.faded(badge.colour, 0.3), 0.05)
        for cell in cells(box, view):
            if self._props.door:
                fixtures.add_picture(self._mesh(self._props.door), cell)
            else:
                fixtures.add_bars(self._shapes, cell, upright)
        if not self._props.door:
            fixtures.add_door_frame(self._shapes, box, badge)
            if opened < 0.6 and badge is not PLAIN:
                middle = (left + right) / 2, (bottom + top) / 2
                fixtures.add_badge(self._shapes, *middle, 0.34, badge)

    def _add_block(self, block: Block, state: BlockFrame, view: Box, tick: float) -> None:
        crumbles, absence = block.kind == "crumbling", _absence(state)
        if absence and crumbles and block.back_after:  # where it will be again
            self._shapes.rounded(inset(block.box, 0.06), 0.1, style.faded(style.WHITE, 0.35), 0.04)
        if absence == 1:
            return
        wear = {"gone": 1.0, "returning": 0.0}.get(state.state, state.progress)
        picture = self._props.crumbling if crumbles else self._props.breakable
        draw = fixtures.add_crumbling if crumbles else fixtures.add_crate
        for left, bottom, right, top in cells(block.box, view):
            seed, dx, dy = round(left * 7919 + bottom * 104729), 0.0, 0.0
            if state.state == "shaking":
                dx = _SHAKE * (0.4 + 0.6 * wear) * math.sin(tick * 1.7 + seed)
            elif state.state == "gone" and crumbles:
                dy = -0.7 * absence**2
            cell = inset((left + dx, bottom + dy, right + dx, top + dy), 0.3 * absence)
            if picture:
                fixtures.add_picture(self._mesh(picture), cell, 1 - absence)
            else:
                draw(self._shapes, cell, seed, wear, 1 - absence)

    def _add_switch(self, x: float, y: float, index: int, is_on: bool) -> None:
        if self._props.switch:
            self._sprites.stand(pictures.texture(self._props.switch[is_on]), x, y, 1)
        else:
            doors = self._level.switches[index].opens
            badge = self._badges[doors[0]] if doors else PLAIN
            fixtures.add_switch(self._shapes, x, y, is_on, badge)
