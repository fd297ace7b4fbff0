"""Which of a map's pictures to draw, and where, for a level that was made from it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from platformer.content.tiled.assemble import coin_feet
from platformer.content.tiled.document import Cell, Document, Layer, Thing
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.meanings import Interpreter
from platformer.content.tiled.platforms import moves
from platformer.content.tiled.vocabulary import Role
from platformer.physics.geometry import bounds
from platformer.units import Point
from platformer.world.level import EMPTY, Level


class Sheet(NamedTuple):
    """What there is to draw of one layer."""

    layer: Layer
    pictures: list[tuple[Thing, Sequence[Cell]]]  # a tile, and how far each copy of it is moved
    in_front: bool  # of the characters


def sheets_of(document: Document, level: Level) -> list[Sheet]:
    """The visible layers, less what the game draws itself: characters, coins, platforms, ..."""
    interpreter = Interpreter(document, MapHints(), lambda _name: False)
    posts = {spawn.at for spawn in level.spawns}
    posts.update(level.goals, level.checkpoints, (sign.at for sign in level.signs))
    coins = set(level.coins)
    sheets = []
    for layer in filter(lambda layer: layer.visible, document.layers):
        of_layer = interpreter.of_layer(layer)
        pictures = [
            (thing, _left_to_draw(thing, meaning.role, posts, coins))
            for thing, meaning in interpreter.of_things(layer, of_layer).items()
            if thing.tile and not moves(document, thing, meaning.role)
        ]
        sheets.append(Sheet(layer, pictures, of_layer.role is Role.FOREGROUND))
    return sheets


def _left_to_draw(
    thing: Thing, role: Role | None, posts: set[Point], coins: set[Point]
) -> Sequence[Cell]:
    """The level does not keep its file's hints, so what it took is known by where it stands."""
    if thing.object and (not thing.object.visible or role in (Role.PLAYER, Role.ENEMY)):
        return ()
    could_be_taken = (Role.COIN, Role.ENEMY, Role.PLAYER, Role.START, Role.CHECKPOINT, Role.SIGN)
    if role not in could_be_taken and not (role is None and thing.object):
        return thing.cells
    copies = zip(thing.cells, thing.feet, coin_feet(thing), strict=True)
    return [cell for cell, foot, coin in copies if foot not in posts and coin not in coins]


def share_covered(level: Level, pictures: Iterable[tuple[Thing, Sequence[Cell]]]) -> float:
    """How much of the level's ground, from 0 to 1, lies under these pictures."""
    width, height = int(level.width), int(level.height)
    covered = [bytearray(width) for _ in range(height)]
    for thing, cells in pictures:
        left, bottom = math.floor(thing.box[0]), math.floor(thing.box[1])
        right, top = math.ceil(thing.box[2]), math.ceil(thing.box[3])
        for x, y in cells:
            start, end = max(0, left + x), max(0, min(width, right + x))
            for row in covered[max(0, bottom + y) : max(0, top + y)]:
                row[start:end] = b"\1" * (end - start)
    ground = [covered[y][x] for x, y in _ground_cells(level) if 0 <= x < width and 0 <= y < height]
    return sum(ground) / len(ground) if ground else 0


def _ground_cells(level: Level) -> Iterable[Cell]:
    for y, row in enumerate(reversed(level.tiles)):
        yield from ((x, y) for x, symbol in enumerate(row) if symbol != EMPTY)
    for polygon in level.polygons:
        left, bottom, right, top = bounds(polygon.points)
        y = math.floor(max(top - 0.5, (bottom + top) / 2 - 0.01))
        yield from ((x, y) for x in range(max(0, round(left)), round(min(right, level.width))))
