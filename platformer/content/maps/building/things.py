"""The things that stand by themselves: checkpoints, goals, signs, marks and triggers."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Final

from platformer.content import limits
from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_text
from platformer.content.documents.tree import (
    Items,
    Location,
    Node,
    Scalar,
    Source,
    Table,
    from_plain,
)
from platformer.content.files import shown
from platformer.content.maps.building.standing import footing_in
from platformer.content.maps.document import Feature, count_of
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.vocabulary import PLACEABLE, Purpose, is_on
from platformer.units import Point, clamp
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.things.posts import Checkpoint, GoalPost, Sign
from platformer.world.things.thing import cell_box
from platformer.world.things.trigger import Trigger

_MOST_PLACED: Final = 50_000  # coins, enemies and the like
_POSTS: Final = (Purpose.CHECKPOINT, Purpose.RESPAWN, Purpose.GOAL, Purpose.DOOR)
_PLACED: Final = (*PLACEABLE, *_POSTS, Purpose.ENEMY, Purpose.START, Purpose.SIGN, Purpose.SWITCH)


def drop_strays(reading: Reading) -> None:
    """Ignore the spare objects that people park beside the map, where nobody could stand."""
    placed = reading.having(*_PLACED)
    if count_of(placed) > _MOST_PLACED:
        cause = f"the map places more than {_MOST_PLACED:,} coins, enemies and the like"
        raise reading.document.refusal(cause)
    for feature in placed:
        x, y = feature.feet[0]
        if _is_area(feature) and reading[feature].purpose in _POSTS:  # any part of it will do
            left, _, right, y = feature.box
            x = clamp(0, left, right)
        if feature.object and not (
            0 <= x <= reading.document.width and -1 < y <= limits.COORDINATE
        ):
            reading.recast([feature], Purpose.ART)
            reading.note("ignored: it is outside the map", feature)


def read_posts(reading: Reading, level: Level) -> Iterator[Checkpoint | GoalPost]:
    """The checkpoints and the goals, which stand on the terrain of `level`."""
    terrain = cache(lambda: build_terrain(level))  # most maps never need it

    def posts(purpose: Purpose) -> dict[Point, Feature]:
        """A stack of tiles is one post."""
        found: dict[Point, Feature] = {}
        for feature in reading.having(purpose):
            feet = [footing_in(terrain(), feature.box)] if _is_area(feature) else feature.feet
            found |= dict.fromkeys(feet, feature)
        return {(x, y): found[x, y] for x, y in sorted(found) if (x, y - 1) not in found}

    yield from (Checkpoint(at=at) for at in posts(Purpose.CHECKPOINT))
    yield from (GoalPost(at=at, exit=_exit_of(it)) for at, it in posts(Purpose.GOAL).items())


def _is_area(feature: Feature) -> bool:
    """Whether it marks a region to enter, which may reach into the ground or past the edge."""
    return not feature.tile and feature.height > 1


def _exit_of(goal: Feature) -> str:
    """The level that a goal leads to. Another game's `level` may be a number, or a file's path."""
    is_an_exit = any(label.lower() == "exit" for label in goal.labels)
    said = str(goal.get("exit", goal.get("level", "") if is_an_exit else "")).strip()
    is_a_name = re.fullmatch(r"(?!\d+$)[\w -]+(/[\w -]+)*", said) and said.lower() != "true"
    return said if is_a_name and is_on(said) else ""


def read_signs(reading: Reading) -> Iterator[Sign]:
    for feature in reading.having(Purpose.SIGN):
        written = feature.object.text if feature.object else None
        if text := written or "\n".join(feature.texts("text")):
            yield from (Sign(at=foot, text=text) for foot in feature.feet)


def read_marks(reading: Reading) -> dict[str, Point]:
    marks: dict[str, Point] = {}
    for feature in reading.having(Purpose.MARK):
        if feature.name and feature.name not in marks:
            marks[feature.name] = feature.feet[0]
        else:
            reading.recast([feature], Purpose.UNSUPPORTED)
            reading.warn("ignored: a mark needs a name that no other mark has", feature)
    return marks


def read_triggers(reading: Reading) -> list[tuple[Trigger, Node]]:
    """Each trigger, with the tree that its mistakes are blamed on. Raises BadInput.

    Its properties are the keys of a level file's trigger, in the same YAML.
    """
    document, found = reading.document, reading.having(Purpose.TRIGGER)
    document.check_count(len(found), limits.TRIGGERS, "triggers")
    trees = [_trigger_tree(f"{shown(document.path)}: {feature}", feature) for feature in found]
    return [(convert(tree, Trigger), tree) for tree in trees]


def _trigger_tree(name: str, feature: Feature) -> Table:
    """A point that has a `when` holds anywhere. One that has none is a tile wide."""
    place = Location(Source(name))
    given = {key: str(feature.get(key, "")).strip() for key in ("when", "times")}
    given["id"] = feature.name
    values = {key: from_plain(text, place) for key, text in given.items() if text}
    if not (feature.is_point and given["when"]):
        box = cell_box(feature.feet[0]) if feature.is_point else feature.box
        values["box"] = from_plain(box, place)
    effects = [parse_text(text, f"{name}: do") for text in feature.texts("do")]
    values["do"] = Items(place, tuple(effects)) if effects[1:] else effects[0]
    return Table(place, tuple((Scalar(place, key), value) for key, value in values.items()))
