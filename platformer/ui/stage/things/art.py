"""A level's things, as a frame has them. There is one drawer for each kind."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Final

from platformer.look.themes import Theme
from platformer.physics.geometry import contains, overlap
from platformer.ui.draw.camera import Camera
from platformer.ui.stage.things import posts
from platformer.ui.stage.things.blocks import add_block
from platformer.ui.stage.things.doors import DoorArt
from platformer.ui.stage.things.items import ItemArt
from platformer.ui.stage.things.layers import ThingLayers
from platformer.ui.stage.tween import Tween
from platformer.units import Box
from platformer.world.frame import ThingFrame
from platformer.world.level import Level

_STRIP: Final = 8  # tiles; things are filed by the upright strips that they reach into
_USUAL: Final = ThingFrame(-1, "", "")  # the state of a thing that a frame does not list


def _strips(box: Box) -> range:
    return range(math.floor(box[0] / _STRIP), math.floor(box[2] / _STRIP) + 1)


class ThingArt:
    def __init__(self, level: Level, theme: Theme, items: ItemArt) -> None:
        self._things, self._layers = level.things, ThingLayers(theme.props, items)
        self._doors = DoorArt(level)
        self._drawers: dict[
            str, Callable[[ThingLayers, Any, ThingFrame], None]
        ] = {  # back to front
            "door": self._doors.add_door,
            "crumbling": add_block,
            "breakable": add_block,
            "switch": self._doors.add_switch,
            "sign": posts.add_sign,
            "goal": posts.add_goal,
            "checkpoint": posts.add_checkpoint,
            "item": posts.add_item,
        }
        depths = {kind: depth for depth, kind in enumerate(self._drawers)}
        self._in_strip: defaultdict[int, list[tuple[int, int, Box]]] = defaultdict(list)
        for number, thing in enumerate(level.things):
            if thing.kind in depths:
                for strip in _strips(box := thing.bounds()):
                    self._in_strip[strip].append((depths[thing.kind], number, box))

    def draw(self, camera: Camera, tween: Tween) -> None:
        layers, view = self._layers, camera.around(3)
        layers.view, layers.tick, layers.seconds = view, tween.tick, tween.seconds
        states = {state.number: state for state in tween.frame.things}
        self._doors.note_timers(tween.frame)
        near = {each for strip in _strips(view) for each in self._in_strip.get(strip, ())}
        for _, number, box in sorted(near):
            if overlap(box, view):
                thing = self._things[number]
                self._drawers[thing.kind](layers, thing, states.get(number, _USUAL))
        for state in tween.frame.things:
            if state.made and state.kind == "item" and contains(view, state.made.x, state.made.y):
                posts.add_item_at(layers, *state.made)
        layers.draw()
