"""Recordings made in memory, and tampered with."""

import json
import sqlite3
import zlib
from contextlib import closing

from platformer.recording.session import Session
from tests.helpers import AWARE, buttons, level

FIELD = """
    ....................
    ....................
    .P.......#......E...
    ####################
"""


def chase():
    return level(FIELD, enemy=AWARE, player={"health": 1000})


def record(path, script, *, start=None, commands=None, origin=None):
    """Returns the recorder, closed, and every frame from tick 0."""
    session = Session(start or chase(), 3, origin)
    session.watch("test", True)
    frames = [session.frame]
    with session.record(path) as recorder:
        for tick, held in enumerate(buttons(script), 1):
            session.step(held, (commands or {}).get(tick, ()))
            frames.append(session.frame)
    return recorder, frames


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def edit_header(path, change):
    header = json.loads(zlib.decompress(sql(path, "SELECT data FROM header")[0][0]))
    change(header)
    sql(path, "UPDATE header SET data = ?", zlib.compress(json.dumps(header).encode()))


def edit_frames(path, change):
    """Call `change` with each frame's row."""
    for second, data in sql(path, "SELECT second, data FROM frames"):
        lines = [json.loads(line) for line in zlib.decompress(data).splitlines()]
        for row, _ in lines:
            change(row)
        packed = zlib.compress("\n".join(map(json.dumps, lines)).encode())
        sql(path, "UPDATE frames SET data = ? WHERE second = ?", packed, second)
