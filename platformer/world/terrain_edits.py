"""Changing fixed terrain piece by piece, at a cost that does not depend on the level's size."""

from platformer.physics.geometry import bounds, corners
from platformer.physics.materials import MATERIALS
from platformer.physics.pieces import Piece
from platformer.physics.terrain import Terrain
from platformer.world.host_commands import ChangeTerrain
from platformer.world.terrain import ladder_tops, polygon_pieces


def change_terrain(terrain: Terrain, change: ChangeTerrain) -> None:
    for polygon in change.remove:
        _swap(terrain, polygon_pieces(polygon), [])
    for x, y in change.clear:
        _clear_cell(terrain, x, y)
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


def _clear_cell(terrain: Terrain, x: int, y: int) -> None:
    """Cut it out of the box that it was merged into. Those come before any polygon's pieces."""
    for piece in terrain.pieces_in((x + 0.5, y + 0.5, x + 0.5, y + 0.5)):
        left, bottom, right, top = bounds(piece.points)
        is_cells = all(side == round(side) for side in (left, bottom, right, top))
        if piece == Piece(corners((left, bottom, right, top)), "solid") and is_cells:
            rest = [
                (left, bottom, right, float(y)),
                (left, float(y), float(x), y + 1.0),
                (x + 1.0, float(y), right, y + 1.0),
                (left, y + 1.0, right, top),
            ]
            kept = [Piece(corners(it), "solid") for it in rest if it[0] < it[2] and it[1] < it[3]]
            terrain.replace([piece], kept, (float(x), float(y), x + 1.0, y + 1.0))
            return
