"""Settles which object is the start and which the goal, where the names leave that open."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.content.tiled.document import Thing
from platformer.content.tiled.doubts import Doubt
from platformer.content.tiled.meanings import Meanings, having, recast
from platformer.content.tiled.vocabulary import Role, names_an_entrance, names_an_item, role_of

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
        for thing, meaning in having(self._meanings, Role.RESPAWN).items():
            left, bottom, right, top = thing.box
            is_flat = right - left >= max(_ZONE_WIDTH, 1.5 * (top - bottom))
            is_zone = not thing.tile and right > left and (is_flat or bottom <= 0)
            recast(self._meanings, [thing], Role.SPIKES if is_zone else Role.CHECKPOINT)
            if is_zone:
                taken = f"{meaning.why} is taken as a zone that hurts"
                self.doubts.append(
                    Doubt(taken, "it is a checkpoint", {meaning.name: Role.CHECKPOINT})
                )

    def _choose_player(self) -> Thing | None:
        meanings = self._meanings
        marked = having(meanings, Role.PLAYER, Role.START)
        candidates = sorted(self._starts(marked), key=self._rank)
        player = next(iter(candidates), None)
        for thing, meaning in marked.items():
            recast(meanings, [thing], Role.UNSUPPORTED if meaning.own else None)
        if player is None:
            return None
        is_plain = player in marked and marked[player].role is Role.PLAYER
        rivals = (_name(thing) for thing in candidates if _name(thing) != _name(player))
        if not is_plain and (rival := next(filter(None, rivals), None)):
            taken = f"the player starts at {player}"
            self.doubts.append(Doubt(taken, f'the start is "{rival}"', {rival: Role.PLAYER}))
        recast(meanings, [player], Role.PLAYER)
        return player

    def _starts(self, marked: Meanings) -> Iterator[Thing]:
        for thing, meaning in marked.items():
            if meaning.role is Role.PLAYER or (
                (meaning.own or not thing.labels) and not _spawns_something_else(thing)
            ):
                yield thing
        yield from filter(_is_entrance, having(self._meanings, Role.DOOR))

    def _rank(self, thing: Thing) -> tuple[bool, ...]:
        """A "player", a bare "spawn", one in such a layer, an entrance, a spawn with a name."""
        meaning = self._meanings[thing]
        is_odd = meaning.role is Role.START and not all(map(role_of, thing.labels))
        is_door = meaning.role is Role.DOOR
        is_named = is_odd and not _is_entrance(thing)
        return not meaning.stated, is_named, is_door, not meaning.own, meaning.role is Role.START

    def _choose_goal(self) -> None:
        """With nothing called a goal, the door or flag furthest from the start is one."""
        start = self.player.feet[0] if self.player else (0, 0)
        doors = [
            door
            for door in having(self._meanings, Role.DOOR)
            if math.dist(door.feet[0], start) > _WAY_IN and not _is_entrance(door)
        ]
        if not doors or having(self._meanings, Role.GOAL):
            return
        furthest = max(doors, key=lambda door: abs(door.feet[0][0] - start[0]))
        parts = [door for door in doors if math.dist(door.feet[0], furthest.feet[0]) <= 1]
        recast(self._meanings, parts, Role.GOAL)
        if rival := next((n for n in map(_name, doors) if n and n not in map(_name, parts)), None):
            taken = f"the goal is the furthest door, {furthest}"
            self.doubts.append(Doubt(taken, f'it is "{rival}"', {rival: Role.GOAL}))


def _name(thing: Thing) -> str:
    """What singles it out best in a level file."""
    return thing.labels[-1] if thing.labels else ""


def _is_entrance(thing: Thing) -> bool:
    return any(map(names_an_entrance, thing.labels))


def _spawns_something_else(thing: Thing) -> bool:
    said = [*thing.labels, *thing.properties, *map(str, thing.properties.values())]
    others = (Role.ENEMY, Role.COIN)
    return any(names_an_item(words) or role_of(words) in others for words in said)
