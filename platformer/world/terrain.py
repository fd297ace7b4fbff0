"""From a level's tiles, polygons and platforms to terrain."""

import re

from platformer.physics.geometry import convex_parts, corners, hull, merge_runs, upper_edges
from platformer.physics.pieces import Mover, Piece
from platformer.physics.terrain import Terrain
from platformer.world.level import ONE_WAY, SLOPE_DOWN, SLOPE_UP, SOLID, SPIKES, Level, Polygon


def build_terrain(level: Level) -> Terrain:
    pieces = _tile_pieces(level.tiles[::-1])
    for polygon in level.polygons:
        pieces += _polygon_pieces(polygon)
    movers = [Mover(p.size, p.path, p.speed, p.spin, p.kind) for p in level.platforms]
    return Terrain(level.width, level.height, pieces, movers)


def _runs(row: str, symbol: str) -> list[tuple[int, int]]:
    return [run.span() for run in re.finditer(f"{re.escape(symbol)}+", row)]


def _tile_pieces(rows: tuple[str, ...]) -> list[Piece]:
    """Rows go up from y = 0. Runs of tiles become single pieces: fewer make quicker queries."""
    pieces = [Piece(corners(box), "solid") for box in merge_runs(_runs(r, SOLID) for r in rows)]
    for y, row in enumerate(rows):
        for left, right in _runs(row, ONE_WAY):
            pieces.append(Piece(((left, y + 1), (right, y + 1)), "one_way"))
        for left, right in _runs(row, SPIKES):
            pieces.append(Piece(corners((left, y, right, y + 0.5)), "spikes"))
        for symbol, peak in (SLOPE_UP, 1), (SLOPE_DOWN, 0):
            for x in (x for run in _runs(row, symbol) for x in range(*run)):
                pieces.append(Piece(((x, y), (x + 1, y), (x + peak, y + 1)), "solid"))
    return pieces


def _polygon_pieces(polygon: Polygon) -> list[Piece]:
    if polygon.kind == "one_way":
        return [Piece(hull(edge), "one_way") for edge in upper_edges(polygon.points)]
    return [Piece(part, polygon.kind) for part in convex_parts(polygon.points) if len(part) > 1]
