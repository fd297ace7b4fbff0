"""From a level's tiles, polygons and platforms to terrain, and a host's changes to that."""

import re
from collections.abc import Sequence
from typing import Final

from platformer.physics.geometry import (
    bounds,
    convex_parts,
    corners,
    hull,
    merge_runs,
    overlap,
    upper_edges,
)
from platformer.physics.movers import HostMover, Mover, PathMover
from platformer.physics.obstacles import SKIN
from platformer.physics.pieces import MATERIALS, Kind, Piece
from platformer.physics.terrain import Terrain
from platformer.units import Box
from platformer.world.commands import ChangeTerrain
from platformer.world.ground.spikes import UPWARDS, pointing, row_spikes
from platformer.world.level import ONE_WAY, SLOPE_DOWN, SLOPE_UP, Level, Platform, Polygon
from platformer.world.things.blocks import block_pieces

_LADDER_JOINT: Final = 0.1  # tiles; ladders drawn in an editor rarely meet exactly


def build_terrain(level: Level) -> Terrain:
    pieces = _tile_pieces(level.tiles[::-1])
    for polygon in level.polygons:
        pieces += polygon_pieces(polygon)
    movers = [_mover(platform) for platform in level.platforms]
    terrain = Terrain(level.width, level.height, pieces, movers, level.spring_height)
    for polygon in level.polygons:
        if MATERIALS[polygon.kind].hurts and (way := pointing(terrain, polygon.points)) != UPWARDS:
            upright = polygon_pieces(polygon)
            terrain.replace(upright, [piece._replace(pointing=way) for piece in upright])
    ladders = [piece for piece in pieces if MATERIALS[piece.kind].climbable]
    terrain.add(*ladder_tops(terrain, ladders), *block_pieces(level.things).values())
    return terrain


def _mover(platform: Platform) -> Mover:
    size, path, kind = platform.size, platform.path, platform.kind
    if platform.hosted:
        return HostMover(size, path[0], kind)
    return PathMover(size, path, platform.speed, platform.spin, kind, platform.phase)


def _runs(row: str, symbol: str) -> list[tuple[int, int]]:
    return [run.span() for run in re.finditer(f"{re.escape(symbol)}+", row)]


def _boxes(rows: Sequence[str], kind: Kind) -> list[Piece]:
    """The cells of a kind that fills its cell."""
    material = MATERIALS[kind]
    if not material.fills_cell:
        return []
    boxes = merge_runs([_runs(row, material.symbol) for row in rows])
    return [Piece(corners(box), kind) for box in boxes]


def _tile_pieces(rows: Sequence[str]) -> list[Piece]:
    """Rows go up from y = 0. Runs of tiles become single pieces: fewer make quicker queries."""
    pieces = [piece for kind in MATERIALS for piece in _boxes(rows, kind)]
    for y, row in enumerate(rows):
        for left, right in _runs(row, ONE_WAY):
            pieces.append(Piece(((left, y + 1), (right, y + 1)), "one_way"))
        pieces += row_spikes(rows, y)
        for symbol, peak in (SLOPE_UP, 1), (SLOPE_DOWN, 0):
            for x in [x for left, right in _runs(row, symbol) for x in range(left, right)]:
                pieces.append(Piece(((x, y), (x + 1, y), (x + peak, y + 1)), "solid"))
    # Whole numbers would show in traces as 5, where a compiled build writes 5.0.
    return [
        it._replace(points=tuple([(float(x), float(y)) for x, y in it.points])) for it in pieces
    ]


def polygon_pieces(polygon: Polygon) -> list[Piece]:
    if polygon.kind == "one_way":
        return [Piece(hull(edge), "one_way") for edge in upper_edges(polygon.points)]
    return [Piece(part, polygon.kind) for part in convex_parts(polygon.points) if len(part) > 1]


def ladder_tops(terrain: Terrain, ladders: Sequence[Piece]) -> list[Piece]:
    """One-way floors along the tops of ladders, except where another ladder carries on upwards."""
    tops = []
    for ladder in ladders:
        for (right, y), (left, other_y) in upper_edges(ladder.points):
            if abs(y - other_y) < SKIN:
                spans = _open_spans(terrain, left, right, y)
                tops += [Piece(((start, y), (end, y)), "one_way") for start, end in spans]
    return tops


def _open_spans(terrain: Terrain, left: float, right: float, y: float) -> list[tuple[float, float]]:
    """The parts of a level line that have no ladder just above them."""
    above = y + _LADDER_JOINT
    pieces = terrain.pieces_in((left, above, right, above))
    covers = sorted([bounds(it.points) for it in pieces if MATERIALS[it.kind].climbable])
    spans = []
    for cover_left, _, cover_right, _ in covers:
        spans.append((left, min(cover_left, right)))
        left = max(left, cover_right)
    return [(start, end) for start, end in (*spans, (left, right)) if end - start > _LADDER_JOINT]


def change_terrain(terrain: Terrain, change: ChangeTerrain) -> None:
    """It goes piece by piece, so that the cost does not depend on the level's size."""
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
