"""Small maps for tests, written as Tiled would write them. A tile is 16 pixels."""

from platformer.content.load import load_level

TILE = 16
FLOOR = """
    ........
    ........
    ........
    11111111
"""
PLAYER = '<object id="99" type="player" x="8" y="48"><point/></object>'


def gids(picture):
    return [[0 if cell == "." else int(cell) for cell in row] for row in picture.split()]


def tiles(name, picture=FLOOR, attributes="", inner=""):
    rows = gids(picture) if isinstance(picture, str) else picture
    data = ",\n".join(",".join(map(str, row)) for row in rows)
    return (
        f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {attributes}>{inner}'
        f'<data encoding="csv">\n{data}\n</data></layer>'
    )


def objects(name, *shapes, attributes=""):
    return f'<objectgroup name="{name}" {attributes}>\n{"".join(shapes)}\n</objectgroup>'


def properties(values):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{listed}</properties>" if values else ""


def box(left, top, width=1, height=1, attributes="", inner="", **values):
    """A rectangle, in tiles from the map's top left."""
    return (
        f'<object x="{left * TILE}" y="{top * TILE}" width="{width * TILE}" '
        f'height="{height * TILE}" {attributes}>{properties(values)}{inner}</object>'
    )


def tileset(inner="", attributes='firstgid="1"', size=TILE):
    return (
        f'<tileset {attributes} name="set" tilewidth="{size}" tileheight="{size}">'
        f'<image source="tiles.png"/>{inner}</tileset>'
    )


def tmx(*layers, sets=None, width=8, height=4, attributes='orientation="orthogonal"'):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map {attributes} width="{width}" height="{height}" tilewidth="16" tileheight="16">\n'
        + "\n".join((tileset() if sets is None else sets, *layers))
        + "\n</map>\n"
    )


def load(folder, text, name="map.tmx", hints=""):
    """Save a map and load it, through a level file if there are hints."""
    path = folder / name
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    if hints:
        path = folder / "level.yaml"
        path.write_text(f"map: {name}\n{hints}\n", encoding="utf-8")
    return load_level(path)


def picture(loaded):
    return " ".join(loaded.level.tiles)


def said(loaded):
    return "\n".join(notice.cause for notice in loaded.notices)


def shapes(loaded):
    return {(polygon.kind, frozenset(polygon.points)) for polygon in loaded.level.polygons}


def doubts(loaded):
    return [notice.cause for notice in loaded.notices if notice.cause.startswith("doubtful")]


def other_reading(folder, text, hints=""):
    (doubt,) = doubts(load(folder, text, hints=hints))
    (folder / "other.yaml").write_text(doubt.partition("\n")[2], encoding="utf-8")
    loaded = load_level(folder / "other.yaml")
    assert doubts(loaded) == []
    return loaded
