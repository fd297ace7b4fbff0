"""Opens an LDtk project, and chooses the rooms that make the level."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Final

from platformer.content.documents.tree import Location
from platformer.content.errors import BadInput
from platformer.content.files import bad_file
from platformer.content.maps.formats.files import (
    Record,
    locate,
    read_json_as,
    require_file,
    validated,
)
from platformer.content.maps.formats.ldtk import schema
from platformer.content.maps.hints import RoomChoice
from platformer.content.maps.shapes import clear_runs
from platformer.physics.geometry import merge_runs
from platformer.units import Box
from platformer.wording import quoted, suggestion

OLDEST: Final = (0, 9)
MAX_ROOMS: Final = 2_000
MAX_ROOM_BYTES: Final = 200_000_000  # in all the room files that are read


def is_ldtk(record: Record) -> bool:
    """Whether this is a project, or one of its rooms."""
    return "layerInstances" in record or "jsonVersion" in record or {"defs", "levels"} <= {*record}


class Rooms:
    """A project's rooms by name. With several worlds, a name is `World/Room`."""

    def __init__(self, path: Path, record: Record) -> None:
        self.path = path
        self._check_kind(record)
        self.project = validated(schema.Project, record, path)
        self.files: list[Path] = []  # those of single rooms that have been read
        self._bytes_left = MAX_ROOM_BYTES
        self._worlds: dict[str, schema.World] = {}
        self.by_name: dict[str, schema.Room] = {}  # some may still lack their layers
        worlds = self.project.worlds or [self.project]
        for world in worlds:
            for room in world.levels:
                name = f"{world.identifier}/{room.identifier}" if worlds[1:] else room.identifier
                if name in self.by_name:
                    raise bad_file(self.path, f"two rooms are called {quoted(name)}: rename one")
                self.by_name[name], self._worlds[name] = room, world
        if not self.by_name:
            raise bad_file(self.path, "the project has no rooms")
        if len(self.by_name) > MAX_ROOMS:
            raise bad_file(self.path, f"too many rooms: the limit is {MAX_ROOMS:,}")

    def _check_kind(self, record: Record) -> None:
        if "layerInstances" in record:
            raise bad_file(
                self.path, "this is one room of an LDtk project: open the project's .ldtk"
            )
        version = re.match(r"(\d{1,6})\.(\d{1,6})[\w.-]*", str(record.get("jsonVersion")))
        if not is_ldtk(record):
            raise bad_file(self.path, "not an LDtk project")
        if not version or (int(version[1]), int(version[2])) < OLDEST:
            saved_by = f"LDtk {version[0]}" if version else "a very early LDtk"
            raise bad_file(
                self.path,
                f"this project was saved by {saved_by}, and the oldest that can be read is "
                f"{OLDEST[0]}.{OLDEST[1]}: open it in a newer LDtk and save it",
            )

    def _room(self, name: str) -> schema.Room:
        """The room with its layers, which may have to be read from its own file."""
        room = self.by_name[name]
        if room.layer_instances is not None:
            return room
        path = locate(room.external_rel_path, self.path.parent)
        if not room.external_rel_path:
            raise bad_file(
                self.path, f"room {quoted(name)} has no layers, and names no file for them"
            )
        require_file(path, f"the file of room {quoted(name)}", self.path)
        self._bytes_left -= path.stat().st_size
        if self._bytes_left < 0:
            raise bad_file(
                self.path, f"the rooms' files hold more than {MAX_ROOM_BYTES:,} bytes in all"
            )
        whole = read_json_as(schema.Room, path)
        self.files.append(path)
        self.by_name[name] = whole.model_copy(
            update={"layer_instances": whole.layer_instances or []}
        )
        return self.by_name[name]

    def _find(self, typed: str, place: Location) -> str:
        """The name of the room that a level file means, in any case. Raises BadInput."""
        for spelling in (str, str.lower, lambda name: name.lower().rpartition("/")[2]):
            found = [name for name in self.by_name if spelling(name) in (typed, typed.lower())]
            if found:
                return typed if typed in found else found[0]
        cause = f"room: {self.path.name} has no room {quoted(typed)}. "
        raise BadInput(place.problem(cause + suggestion(typed, self.by_name)))

    def chosen(self, choice: RoomChoice) -> dict[str, schema.Room]:
        """The rooms that are played together, beginning with the one that holds the start."""
        names = [self._find(name, choice.place) for name in choice.names]
        return {
            name: self._room(name) for name in names or self._round_the_start(choice.start_rank)
        }

    def _round_the_start(self, start_rank: Callable[[str], int]) -> list[str]:
        """The room with the likeliest start, then the others of its world that lie at its depth."""
        candidates = [name for name in self.by_name if self._may_start(name)]

        def rank(name: str) -> int:
            entities = (it for layer in self._room(name).layers for it in layer.entity_instances)
            return max((start_rank(entity.identifier) for entity in entities), default=0)

        first = max(candidates, key=rank)
        world, depth = self._worlds[first], self.by_name[first].world_depth
        others = (name for name in candidates if name != first and self._worlds[name] is world)
        return [first, *(name for name in others if self.by_name[name].world_depth == depth)]

    def _may_start(self, name: str) -> bool:
        """Of a linear world, only the first room is played."""
        world = self._worlds[name]
        is_first = world.levels[0].identifier == self.by_name[name].identifier
        return is_first or not world.world_layout.startswith("Linear")


def gaps(boxes: Sequence[Box], whole: Box) -> list[Box]:
    """Boxes that cover the part of `whole` which none of `boxes` covers."""
    xs = sorted({side for box in (*boxes, whole) for side in box[::2]})
    ys = sorted({side for box in (*boxes, whole) for side in box[1::2]})
    column = {x: index for index, x in enumerate(xs)}
    bands = []
    for low, high in pairwise(ys):
        covered = bytearray(len(xs) - 1)
        for left, bottom, right, top in boxes:
            if bottom <= low and high <= top:
                covered[column[left] : column[right]] = b"\1" * (column[right] - column[left])
        bands.append(clear_runs(covered))
    return [(xs[int(a)], ys[int(b)], xs[int(c)], ys[int(d)]) for a, b, c, d in merge_runs(bands)]
