"""Which of a map's pictures to draw, and where, for a level that was made from it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.content.tiled.assemble import coin_feet
from platformer.content.tiled.bare import Picture
from platformer.content.tiled.blocks import block_boxes
from platformer.content.tiled.document import Cell, Document, Layer, Thing
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.meanings import FLOORS, Interpreter, having
from platformer.content.tiled.platforms import moves
from platformer.content.tiled.vocabulary import TERRAIN, Role
from platformer.units import Box, Point
from platformer.world.level import Level

_DRAWN_BY_THE_GAME: Final = (
    Role.COIN,
    Role.ENEMY,
    Role.PLAYER,
    Role.CHECKPOINT,
    Role.SIGN,
    Role.SWITCH,
)


class Sheet(NamedTuple):
    """What there is to draw of one layer."""

    layer: Layer
    pictures: list[Picture]
    terrain: set[Thing]  # those of them that say that they collide or hurt
    in_front: bool  # of the characters


def sheets_of(document: Document, level: Level) -> list[Sheet]:
    """The visible layers, less what the game draws itself: characters, coins, platforms, ..."""
    interpreter = Interpreter(document, MapHints(), lambda _name: False)
    posts = {spawn.at for spawn in level.spawns}
    posts.update(level.goals, level.checkpoints, (sign.at for sign in level.signs))
    posts.update(switch.at for switch in level.switches)
    coins, blocks = set(level.coins), {block.box for block in level.blocks}
    sheets = []
    for layer in filter(lambda layer: layer.visible, document.layers):
        of_layer = interpreter.of_layer(layer)
        meanings = interpreter.of_things(layer, of_layer)
        pictures = [
            (thing, _left_to_draw(thing, meaning.role, posts, coins, blocks))
            for thing, meaning in meanings.items()
            if thing.tile and not moves(document, thing, meaning.role)
        ]
        terrain = set(having(meanings, *TERRAIN, *FLOORS))
        terrain.update(thing for thing in meanings if thing.tile and thing.tile.shapes)
        sheets.append(Sheet(layer, pictures, terrain, of_layer.role is Role.FOREGROUND))
    return sheets


def _left_to_draw(
    thing: Thing, role: Role | None, posts: set[Point], coins: set[Point], blocks: set[Box]
) -> Sequence[Cell]:
    """The level does not keep its file's hints, so what it took is known by where it stands."""
    if thing.object and (not thing.object.visible or role in (Role.PLAYER, Role.ENEMY)):
        return ()
    if blocks and all(box in blocks for box in block_boxes(thing)) and role is not Role.ART:
        return ()
    if role not in (*_DRAWN_BY_THE_GAME, Role.START, Role.RESPAWN) and not (
        role is None and thing.object
    ):
        return thing.cells
    copies = zip(thing.cells, thing.feet, coin_feet(thing), strict=True)
    return [cell for cell, foot, coin in copies if foot not in posts and coin not in coins]
