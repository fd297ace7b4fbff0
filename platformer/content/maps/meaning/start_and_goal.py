"""Settles which object is the start and which the goal, where the names leave that open."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.content.maps.document import Feature
from platformer.content.maps.meaning.reading import Doubt, Meanings, having, recast
from platformer.content.maps.meaning.vocabulary import (
    Purpose,
    names_an_entrance,
    names_an_item,
    purpose_of,
)

_WAY_IN: Final = 3  # tiles: a door this near the start is how the player came
_ZONE_WIDTH: Final = 2  # tiles


class Landmarks:
    """Recasts the starts, doors and respawn marks among `meanings` as what they are here."""

    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self.doubts: list[Doubt] = []
        self._sort_respawns()
        self.player = self._choose_player()
        self._choose_goal()

    def _sort_respawns(self) -> None:
        """A "respawn" is a place to come back to, or a zone that sends the player back."""
        for feature, meaning in having(self._meanings, Purpose.RESPAWN).items():
            left, bottom, right, top = feature.box
            is_flat = right - left >= max(_ZONE_WIDTH, 1.5 * (top - bottom))
            is_zone = not feature.tile and right > left and (is_flat or bottom <= 0)
            recast(self._meanings, [feature], Purpose.SPIKES if is_zone else Purpose.CHECKPOINT)
            if is_zone:
                taken = f"{meaning.why} is taken as a zone that hurts"
                self.doubts.append(
                    Doubt(taken, "it is a checkpoint", {meaning.name: Purpose.CHECKPOINT})
                )

    def _choose_player(self) -> Feature | None:
        meanings = self._meanings
        marked = having(meanings, Purpose.PLAYER, Purpose.START)
        candidates = sorted(self._starts(marked), key=self._rank)
        player = next(iter(candidates), None)
        for feature, meaning in marked.items():
            recast(meanings, [feature], Purpose.UNSUPPORTED if meaning.own else None)
        if player is None:
            return None
        is_plain = player in marked and marked[player].purpose is Purpose.PLAYER
        rivals = (_name(feature) for feature in candidates if _name(feature) != _name(player))
        if not is_plain and (rival := next(filter(None, rivals), None)):
            taken = f"the player starts at {player}"
            self.doubts.append(Doubt(taken, f'the start is "{rival}"', {rival: Purpose.PLAYER}))
        recast(meanings, [player], Purpose.PLAYER)
        return player

    def _starts(self, marked: Meanings) -> Iterator[Feature]:
        for feature, meaning in marked.items():
            if meaning.purpose is Purpose.PLAYER or (
                (meaning.own or not feature.labels) and not _spawns_something_else(feature)
            ):
                yield feature
        yield from filter(_is_entrance, having(self._meanings, Purpose.DOOR))

    def _rank(self, feature: Feature) -> tuple[bool, ...]:
        """The likeliest start sorts first.

        That is a "player", then a bare "spawn", then anything in a layer of spawns, then an
        entrance, and last a spawn that has a name of its own.
        """
        meaning = self._meanings[feature]
        is_odd = meaning.purpose is Purpose.START and not all(map(purpose_of, feature.labels))
        is_door = meaning.purpose is Purpose.DOOR
        is_named = is_odd and not _is_entrance(feature)
        return (
            not meaning.stated,
            is_named,
            is_door,
            not meaning.own,
            meaning.purpose is Purpose.START,
        )

    def _choose_goal(self) -> None:
        """With nothing called a goal, the door or flag furthest from the start is one."""
        start = self.player.feet[0] if self.player else (0, 0)
        doors = [
            door
            for door in having(self._meanings, Purpose.DOOR)
            if math.dist(door.feet[0], start) > _WAY_IN and not _is_entrance(door)
        ]
        if not doors or having(self._meanings, Purpose.GOAL):
            return
        furthest = max(doors, key=lambda door: abs(door.feet[0][0] - start[0]))
        parts = [door for door in doors if math.dist(door.feet[0], furthest.feet[0]) <= 1]
        recast(self._meanings, parts, Purpose.GOAL)
        if rival := next((n for n in map(_name, doors) if n and n not in map(_name, parts)), None):
            taken = f"the goal is the furthest door, {furthest}"
            self.doubts.append(Doubt(taken, f'it is "{rival}"', {rival: Purpose.GOAL}))


def _name(feature: Feature) -> str:
    """What singles it out best in a level file."""
    return feature.labels[-1] if feature.labels else ""


def _is_entrance(feature: Feature) -> bool:
    return any(map(names_an_entrance, feature.labels))


def _spawns_something_else(feature: Feature) -> bool:
    said = [*feature.labels, *feature.properties, *map(str, feature.properties.values())]
    others = (Purpose.ENEMY, Purpose.ITEM)
    return any(names_an_item(words) or purpose_of(words) in others for words in said)
