"""Small projects for tests, written as LDtk would write them. A cell is 16 pixels."""

import json

from tests.content.maps.tiled import TILE, gids
from tests.content.maps.tiled import load as load_text

VALUES = {1: "walls", 3: "water", 2: "ladder", 4: "spikes", 5: "slope", 6: "one_way", 7: "moss"}
ROOM = "........ ........ ........ 11111111"


def layer(name, kind, uid, size=TILE, **more):
    return {
        "__identifier": name,
        "__type": kind,
        "layerDefUid": uid,
        "__gridSize": size,
        "__cWid": 0,
        "__cHei": 0,
        "__tilesetDefUid": 50,
        "intGridCsv": [],
    } | more


def grid(picture=ROOM, name="Collisions", size=TILE, **more):
    rows = gids(picture)
    cells = {"__cWid": len(rows[0]), "__cHei": len(rows)}
    values = [value for row in rows for value in row]
    return layer(name, "IntGrid", 1, size, intGridCsv=values, **cells, **more)


def tile(x, y, number=0, **more):
    """At this many cells from the top left."""
    return {"px": [x * TILE, y * TILE], "src": [number * TILE, 0], "t": number, "f": 0} | more


def ref(iid):
    return {"entityIid": iid, "layerIid": "?", "levelIid": "?", "worldIid": "?"}


def point(x, y):
    return {"cx": x, "cy": y}


def field(name, value):
    sample = value[0] if isinstance(value, list) and value else value
    kind = "String" if not isinstance(sample, dict) else "Point" if "cx" in sample else "EntityRef"
    kind = f"Array<{kind}>" if isinstance(value, list) else kind
    return {"__identifier": name, "__type": kind, "__value": value}


def entity(name, x, y=3, size=(TILE, TILE), pivot=(0.5, 1), iid=None, more=(), **fields):
    """With its pivot this many cells from the top left."""
    return {
        "__identifier": name,
        "iid": iid or f"{name}-{x}-{y}",
        "px": [x * TILE, y * TILE],
        "__pivot": pivot,
        "width": size[0],
        "height": size[1],
        "fieldInstances": [field(*pair) for pair in fields.items()],
    } | dict(more)


def entities(*placed, **more):
    return layer("Entities", "Entities", 2, entityInstances=placed, **more)


def room(name, *layers, at=(0, 0), size=(8, 4), **more):
    """The first layer is in front."""
    return {
        "identifier": name,
        "worldX": at[0] * TILE,
        "worldY": at[1] * TILE,
        "pxWid": round(size[0] * TILE),
        "pxHei": round(size[1] * TILE),
        "layerInstances": layers or [grid()],
    } | more


def project(*rooms, layout="Free", tileset=(), defs=(), **more):
    values = [{"value": value, "identifier": name} for value, name in VALUES.items()]
    sheet = {"uid": 50, "identifier": "Set", "relPath": "tiles.png", "tileGridSize": TILE}
    return {
        "jsonVersion": "1.5.3",
        "worldLayout": layout,
        "defs": {
            "layers": [{"uid": 1, "intGridValues": [*values, {"value": 8, "identifier": None}]}],
            "tilesets": [sheet | dict(tileset)],
        }
        | dict(defs),
        "levels": rooms,
    } | more


def load(folder, record, hints="", name="world.ldtk"):
    return load_text(folder, json.dumps(record, indent="\t"), name, hints)


def load_room(folder, *layers, hints="", **more):
    return load(folder, project(room("Hall", *layers, **more)), hints)
