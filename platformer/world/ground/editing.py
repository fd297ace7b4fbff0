"""Changing fixed terrain piece by piece, at a cost that does not depend on the level's size."""

from platformer.physics.geometry import bounds, corners, overlap
from platformer.physics.materials import MATERIALS
from platformer.physics.pieces import Piece
from platformer.physics.terrain import Terrain
from platformer.units import Box
from platformer.world.ground.building import ladder_tops, polygon_pieces
from platformer.world.host_commands import ChangeTerrain


def change_terrain(terrain: Terrain, change: ChangeTerrain) -> None:
    for polygon in change.remove:
        _swap(terrain, polygon_pieces(polygon), [])
    for left, bottom, right, top in change.clear:
        _clear(terrain, (float(left), float(bottom), float(right), float(top)))
    for left, bottom, right, top in change.fill:
        terrain.add(_solid((float(left), float(bottom), float(right), float(top))))
    for polygon in change.add:
        _swap(terrain, [], polygon_pieces(polygon))


def _swap(terrain: Terrain, old: list[Piece], new: list[Piece]) -> None:
    """A ladder that comes or goes also changes which of the ladders round it have a top."""
    ladders = [piece for piece in (*old, *new) if MATERIALS[piece.kind].climbable]
    tops_before = _tops_near(terrain, ladders)
    terrain.replace(old, new)
    tops_after = _tops_near(terrain, ladders)
    if tops_before != tops_after:
        terrain.replace(tops_before, tops_after)


def _tops_near(terrain: Terrain, ladders: list[Piece]) -> list[Piece]:
    if not ladders:
        return []
    left, bottom, right, top = bounds([point for piece in ladders for point in piece.points])
    near = terrain.pieces_in((left, bottom - 1, right, top))
    return ladder_tops(terrain, [piece for piece in near if MATERIALS[piece.kind].climbable])


def _solid(box: Box) -> Piece:
    return Piece(corners(box), "solid")


def _clear(terrain: Terrain, hole: Box) -> None:
    """Cut cells out of the boxes that they were merged into."""
    old, new = [], []
    for piece in terrain.pieces_in(hole):
        box = left, bottom, right, top = bounds(piece.points)
        if piece == _solid(box) and overlap(box, hole) and all(it == round(it) for it in box):
            low, high = max(bottom, hole[1]), min(top, hole[3])
            rest = [
                (left, bottom, right, low),
                (left, low, hole[0], high),
                (hole[2], low, right, high),
                (left, high, right, top),
            ]
            old.append(piece)
            new += [_solid(it) for it in rest if it[0] < it[2] and it[1] < it[3]]
    terrain.replace(old, new, hole)
