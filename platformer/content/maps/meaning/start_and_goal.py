"""Settles which object is the start and which the goal, where the names leave that open."""

import math
from typing import Final

from platformer.content.maps.document import Feature
from platformer.content.maps.meaning.reading import Meaning, Reading
from platformer.content.maps.meaning.vocabulary import (
    Purpose,
    names_a_product,
    names_an_entrance,
    purpose_of,
)
from platformer.units import Point

_WAY_IN: Final = 3  # tiles: a door this near the start is how the player came
_ZONE_WIDTH: Final = 2  # tiles: the least width of a "respawn" zone


def choose_start_and_goal(reading: Reading) -> Feature | None:
    """Recast the starts, doors and respawn marks as what they are here. Returns the start."""
    _sort_respawns(reading)
    start = _choose_start(reading)
    _choose_goal(reading, start.feet[0] if start else (0, 0))
    return start


def _sort_respawns(reading: Reading) -> None:
    """A "respawn" is a place to come back to, or a zone that sends the player back."""
    for feature in reading.having(Purpose.RESPAWN):
        is_flat = feature.width >= max(_ZONE_WIDTH, 1.5 * feature.height)
        is_zone = not feature.tile and feature.width > 0 and (is_flat or feature.box[1] <= 0)
        reading.recast([feature], Purpose.SPIKES if is_zone else Purpose.CHECKPOINT)
        if is_zone:
            taken = f"{reading[feature].why} is taken as a zone that hurts"
            reading.doubt(taken, "it is a checkpoint", {reading[feature].name: Purpose.CHECKPOINT})


def _choose_start(reading: Reading) -> Feature | None:
    marked = reading.having(Purpose.PLAYER, Purpose.START)
    candidates = [it for it in marked if _could_be_the_start(it, reading[it])]
    candidates += filter(_is_entrance, reading.having(Purpose.DOOR))
    candidates.sort(key=lambda it: _rank(it, reading[it]))
    start = next(iter(candidates), None)
    if start and reading[start].purpose is not Purpose.PLAYER:
        rivals = (name for name in map(_name, candidates) if name != _name(start))
        if rival := next(filter(None, rivals), None):
            taken = f"the player starts at {start}"
            reading.doubt(taken, f'the start is "{rival}"', {rival: Purpose.PLAYER})
    for feature in marked:
        reading.recast([feature], Purpose.UNSUPPORTED if reading[feature].own else None)
    reading.recast(candidates[:1], Purpose.PLAYER)
    return start


def _could_be_the_start(feature: Feature, meaning: Meaning) -> bool:
    """A "spawn" may be that of an enemy or an item, or have a name that says something else."""
    if meaning.purpose is Purpose.PLAYER:
        return True
    said = [*feature.labels, *feature.properties, *map(str, feature.properties.values())]
    others = (Purpose.ENEMY, Purpose.ITEM)
    spawns_others = any(names_a_product(words) or purpose_of(words) in others for words in said)
    return (meaning.own or not feature.labels) and not spawns_others


def _rank(feature: Feature, meaning: Meaning) -> tuple[bool, ...]:
    """The likeliest start sorts first.

    That is a "player", then a bare "spawn", then anything in a layer of spawns, then an entrance,
    and last a spawn that has a name of its own.
    """
    is_a_spawn = meaning.purpose is Purpose.START
    is_named = is_a_spawn and not all(map(purpose_of, feature.labels)) and not _is_entrance(feature)
    is_a_door = meaning.purpose is Purpose.DOOR
    return not meaning.stated, is_named, is_a_door, not meaning.own, is_a_spawn


def _choose_goal(reading: Reading, start: Point) -> None:
    """With nothing called a goal, the door or flag furthest from the start is one."""
    doors = [
        door
        for door in reading.having(Purpose.DOOR)
        if math.dist(door.feet[0], start) > _WAY_IN and not _is_entrance(door)
    ]
    if not doors or reading.having(Purpose.GOAL):
        return
    furthest = max(doors, key=lambda door: abs(door.feet[0][0] - start[0]))
    parts = [door for door in doors if math.dist(door.feet[0], furthest.feet[0]) <= 1]
    reading.recast(parts, Purpose.GOAL)
    if rival := next((n for n in map(_name, doors) if n and n not in map(_name, parts)), None):
        taken = f"the goal is the furthest door, {furthest}"
        reading.doubt(taken, f'it is "{rival}"', {rival: Purpose.GOAL})


def _name(feature: Feature) -> str:
    """The label that singles the feature out best in a level file."""
    return feature.labels[-1] if feature.labels else ""


def _is_entrance(feature: Feature) -> bool:
    return any(map(names_an_entrance, feature.labels))
