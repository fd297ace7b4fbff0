"""The things that stand on a point and are only a picture: signs, goals, flags and items."""

import math
from typing import Final

from platformer.look.themes import Props
from platformer.ui.draw import pictures, style
from platformer.ui.draw.style import faded
from platformer.ui.stage.things.layers import ThingLayers
from platformer.world.frame import ThingFrame
from platformer.world.things.item import Item
from platformer.world.things.posts import Checkpoint, GoalPost, Sign

_SHIPPED: Final = Props()
_ITEM_HEIGHT: Final = 0.62  # tiles
_GLINT: Final = faded(style.WHITE, 0.55)


def add_sign(layers: ThingLayers, sign: Sign, state: ThingFrame) -> None:
    layers.stand(layers.props.sign, sign.at, 1.15)


def add_goal(layers: ThingLayers, goal: GoalPost, state: ThingFrame) -> None:
    name, shut, paint = layers.props.goal, layers.props.shut_goal, style.WHITE
    if state.state != "shut":
        _add_glow(layers, *goal.at)
    elif name == _SHIPPED.goal or shut != _SHIPPED.shut_goal:
        name = shut
    else:  # the theme has its own goal, but no shut one to match
        paint = style.TRACK
    layers.stand(name, goal.at, 2.2, paint)


def add_checkpoint(layers: ThingLayers, checkpoint: Checkpoint, state: ThingFrame) -> None:
    (x, y), is_reached = checkpoint.at, state.state == "reached"
    name, waving = layers.props.checkpoint, layers.props.reached_checkpoint
    is_shipped = name == _SHIPPED.checkpoint
    if is_reached and (is_shipped or waving != _SHIPPED.reached_checkpoint):
        name = waving[int(layers.seconds * 4) % len(waving)]
    elif is_reached:  # the theme has its own checkpoint, but no reached one to match
        _add_glow(layers, x, y)
    to_pole = 0.7 if is_shipped else 0  # the shipped flag's pole is at its left
    layers.stand(name, (x + to_pole, y), 1.6)


def add_item(layers: ThingLayers, item: Item, state: ThingFrame) -> None:
    if state.state != "taken":
        add_item_at(layers, item.item, *item.at)


def add_item_at(layers: ThingLayers, name: str, x: float, y: float) -> None:
    """It bobs above x, y. A coin spins, and anything else glints."""
    items, sprites, seconds = layers.items, layers.sprites, layers.seconds
    phase = seconds * 3 + x * 0.6
    y += 0.5 + 0.05 * math.sin(phase)
    if items.spins(name):
        coin, tint = items.picture(name, seconds)
        width = max(0.1, _ITEM_HEIGHT * abs(math.cos(phase))) * coin.width / coin.height
        sprites.add(coin, x, y, width, _ITEM_HEIGHT, tint)
    else:
        sprites.add(pictures.texture("drawn:glow"), x, y, 2, 2, _GLINT)
        items.add(sprites, name, x, y, _ITEM_HEIGHT * 1.15, seconds)


def _add_glow(layers: ThingLayers, x: float, y: float) -> None:
    size, light = 4.6 + 0.3 * math.sin(layers.seconds * 2), faded(style.ACCENT, 0.75)
    layers.sprites.add(pictures.texture("drawn:glow"), x, y + 1, size, size, light)
