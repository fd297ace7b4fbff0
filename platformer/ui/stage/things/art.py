"""A level's things, as a frame has them. There is one drawer for each kind."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Final

from platformer.look.themes import Theme
from platformer.physics.geometry import contains, overlap
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.ui.stage import fixtures
from platformer.ui.stage.fixtures import BADGES, GUARDED, PLAIN, Badge, cells, inset
from platformer.ui.stage.things.items import ItemArt
from platformer.ui.stage.tween import Tween
from platformer.units import TICK, Box
from platformer.world.frame import ThingFrame
from platformer.world.level import Level
from platformer.world.things.blocks import Block, Crumbling
from platformer.world.things.checkpoint import Checkpoint
from platformer.world.things.door import Door
from platformer.world.things.goal import GoalPost
from platformer.world.things.item import Item
from platformer.world.things.sign import Sign
from platformer.world.things.switch import Switch

_SHIPPED: Final = Theme().props
_STRIP: Final = 8  # tiles; things are filed by the upright strips that they reach into
_SHAKE: Final = 0.06  # tiles, just before a block crumbles
_STUB: Final = 0.18  # tiles of an open door that still show
_ITEM_HEIGHT: Final = 0.62  # tiles
_GLINT: Final = style.faded(style.WHITE, 0.55)
_USUAL: Final = ThingFrame(-1, "", "")


def _strips(box: Box) -> range:
    return range(math.floor(box[0] / _STRIP), math.floor(box[2] / _STRIP) + 1)


def _absence(state: ThingFrame) -> float:
    """From 0 for a block that is all there, to 1 for one that is out of the way."""
    return {"gone": state.progress, "returning": 1 - state.progress}.get(state.state, 0)


class ThingArt:
    def __init__(self, level: Level, theme: Theme, items: ItemArt) -> None:
        self._things, self._props, self._items = level.things, theme.props, items
        self._drawers: dict[str, Callable[[Any, ThingFrame], None]] = {  # the hindmost first
            "door": self._add_door,
            "crumbling": self._add_block,
            "breakable": self._add_block,
            "switch": self._add_switch,
            "sign": self._add_sign,
            "goal": self._add_goal,
            "checkpoint": self._add_checkpoint,
            "item": self._add_item,
        }
        depths = {kind: depth for depth, kind in enumerate(self._drawers)}
        self._in_strip: defaultdict[int, list[tuple[int, int, Box]]] = defaultdict(list)
        for number, thing in enumerate(level.things):
            if thing.kind in depths:
                for strip in _strips(box := thing.bounds()):
                    self._in_strip[strip].append((depths[thing.kind], number, box))
        self._badges: dict[str, Badge] = {}  # by a door's id
        groups = dict.fromkeys(switch.opens for switch in level.having(Switch).values())
        for number, doors in enumerate(groups):
            for door in doors:
                self._badges.setdefault(door, BADGES[number % len(BADGES)])
        self._shapes, self._sprites = Shapes(), pictures.Sprites()
        self._meshes: dict[str, Mesh] = {}  # of this frame, by the theme's picture
        self._view: Box = (0, 0, 0, 0)
        self._tick = 0.0
        self._time_left: dict[str, float] = {}  # by a door's id: the share, while it is held open

    def draw(self, camera: Camera, tween: Tween) -> None:
        view = self._view = camera.around(3)
        self._tick = tween.tick
        states = {state.number: state for state in tween.frame.things}
        self._note_timers(tween.frame.things)
        near = {each for strip in _strips(view) for each in self._in_strip.get(strip, ())}
        for _, number, box in sorted(near):
            if overlap(box, view):
                thing = self._things[number]
                self._drawers[thing.kind](thing, states.get(number, _USUAL))
        for state in tween.frame.things:
            if state.made and state.kind == "item" and contains(view, state.made.x, state.made.y):
                self._show_item(state.made.name, state.made.x, state.made.y)
        while self._meshes:
            self._meshes.popitem()[1].draw()
        self._shapes.draw()
        self._sprites.draw()

    def _note_timers(self, states: tuple[ThingFrame, ...]) -> None:
        self._time_left = {}
        for state in states:
            if state.kind == "switch" and isinstance(switch := self._things[state.number], Switch):
                share = 1 - state.progress if switch.time else math.inf
                for door in switch.opens:
                    self._time_left[door] = max(share, self._time_left.get(door, 0))

    def _mesh(self, picture: str) -> Mesh:
        if picture not in self._meshes:
            self._meshes[picture] = Mesh(pictures.tiling(picture))
        return self._meshes[picture]

    def _add_door(self, door: Door, state: ThingFrame) -> None:
        """A tall one draws back into its top, and a wide one into its left end."""
        left, bottom, right, top = door.box
        opened = _absence(state)
        upright = top - bottom >= right - left
        if upright:
            bottom += opened * max(top - bottom - _STUB, 0)
        else:
            right -= opened * max(right - left - _STUB, 0)
        box = left, bottom, right, top
        badge = self._badges.get(door.id) or (GUARDED if door.guards else PLAIN)
        if door.key and badge is PLAIN:
            badge = PLAIN._replace(colour=self._items.picture(door.key, 0)[1])
        if opened:
            self._shapes.outline(door.box, style.faded(badge.colour, 0.3), 0.05)
            self._add_timer(door, badge.colour, upright)
        for cell in cells(box, self._view):
            if self._props.door:
                fixtures.add_picture(self._mesh(self._props.door), cell)
            else:
                fixtures.add_bars(self._shapes, cell, upright)
        if not self._props.door:
            fixtures.add_door_frame(self._shapes, box, badge)
        x, y = (left + right) / 2, (bottom + top) / 2
        if opened < 0.6 and door.key:
            self._shapes.disc(x, y, 0.46, style.INK)
            self._items.add(self._sprites, door.key, x, y, 0.56, self._tick * TICK)
        elif opened < 0.6 and badge is not PLAIN and not self._props.door:
            fixtures.add_badge(self._shapes, x, y, 0.34, badge)

    def _add_timer(self, door: Door, colour: Colour, upright: bool) -> None:
        """Show the time left as a pale door, which fills the opening just as the real one shuts."""
        share = self._time_left.get(door.id, math.inf)
        if share <= 1:
            left, bottom, right, top = door.box
            if upright:
                bottom += share * (top - bottom)
            else:
                right -= share * (right - left)
            self._shapes.rect((left, bottom, right, top), style.faded(colour, 0.4))

    def _add_block(self, block: Block, state: ThingFrame) -> None:
        crumbles, absence = block.kind == "crumbling", _absence(state)
        if absence and isinstance(block, Crumbling) and block.back_after:  # where it will be again
            self._shapes.rounded(inset(block.box, 0.06), 0.1, style.faded(style.WHITE, 0.35), 0.04)
        if absence == 1:
            return
        wear = {"gone": 1.0, "returning": 0.0}.get(state.state, state.progress)
        picture = self._props.crumbling if crumbles else self._props.breakable
        draw = fixtures.add_crumbling if crumbles else fixtures.add_crate
        for left, bottom, right, top in cells(block.box, self._view):
            seed, dx, dy = round(left * 7919 + bottom * 104729), 0.0, 0.0
            if state.state == "shaking":
                dx = _SHAKE * (0.4 + 0.6 * wear) * math.sin(self._tick * 1.7 + seed)
            elif state.state == "gone" and crumbles:
                dy = -0.7 * absence**2
            cell = inset((left + dx, bottom + dy, right + dx, top + dy), 0.3 * absence)
            if picture:
                fixtures.add_picture(self._mesh(picture), cell, 1 - absence)
            else:
                draw(self._shapes, cell, seed, wear, 1 - absence)

    def _add_switch(self, switch: Switch, state: ThingFrame) -> None:
        is_on, (x, y) = state.state == "on", switch.at
        if switch.height > 1:  # a beam, which shows that it cannot be jumped
            colour = style.faded(self._badges[switch.opens[0]].colour, 0.15 if is_on else 0.45)
            self._shapes.line(x, y + 0.5, x, y + switch.height, colour, 0.1)
        if self._props.switch:
            self._sprites.stand(pictures.texture(self._props.switch[is_on]), *switch.at, 1)
        else:
            fixtures.add_switch(self._shapes, *switch.at, is_on, self._badges[switch.opens[0]])

    def _add_sign(self, sign: Sign, state: ThingFrame) -> None:
        self._sprites.stand(pictures.texture(self._props.sign), *sign.at, 1.15)

    def _add_goal(self, goal: GoalPost, state: ThingFrame) -> None:
        name, shut, paint = self._props.goal, self._props.shut_goal, style.WHITE
        if state.state != "shut":
            self._add_glow(*goal.at)
        elif name == _SHIPPED.goal or shut != _SHIPPED.shut_goal:
            name = shut
        else:  # a theme that has only the one picture
            paint = style.TRACK
        self._sprites.stand(pictures.texture(name), *goal.at, 2.2, paint)

    def _add_checkpoint(self, checkpoint: Checkpoint, state: ThingFrame) -> None:
        (x, y), is_reached = checkpoint.at, state.state == "reached"
        name, waving = self._props.checkpoint, self._props.reached_checkpoint
        is_shipped = name == _SHIPPED.checkpoint
        if is_reached and (is_shipped or waving != _SHIPPED.reached_checkpoint):
            name = waving[int(self._tick * TICK * 4) % len(waving)]
        elif is_reached:  # a theme that has only the one picture
            self._add_glow(x, y)
        to_pole = 0.7 if is_shipped else 0  # the shipped flag's pole is at its left
        self._sprites.stand(pictures.texture(name), x + to_pole, y, 1.6)

    def _add_item(self, item: Item, state: ThingFrame) -> None:
        if state.state != "taken":
            self._show_item(item.item, *item.at)

    def _show_item(self, name: str, x: float, y: float) -> None:
        seconds = self._tick * TICK
        phase = seconds * 3 + x * 0.6
        y += 0.5 + 0.05 * math.sin(phase)
        if self._items.spins(name):
            coin, tint = self._items.picture(name, seconds)
            width = max(0.1, _ITEM_HEIGHT * abs(math.cos(phase))) * coin.width / coin.height
            self._sprites.add(coin, x, y, width, _ITEM_HEIGHT, tint)
        else:
            self._sprites.add(pictures.texture("drawn:glow"), x, y, 2, 2, _GLINT)
            self._items.add(self._sprites, name, x, y, _ITEM_HEIGHT * 1.15, seconds)

    def _add_glow(self, x: float, y: float) -> None:
        size, light = 4.6 + 0.3 * math.sin(self._tick * TICK * 2), style.faded(style.ACCENT, 0.75)
        self._sprites.add(pictures.texture("drawn:glow"), x, y + 1, size, size, light)
