"""What a blow can land on, and which foes the player can get at. No fight is played here."""

import math
from collections.abc import Container, Iterable, Iterator
from typing import Final

from platformer.brain.settings.character import CharacterSettings
from platformer.character.combat import exposed
from platformer.character.settings import AttackSettings
from platformer.navigation.places.nodes import Foothold
from platformer.physics.geometry import gap_between, grown, nearest_in, overlap
from platformer.physics.terrain import Terrain
from platformer.reach.boxes import BoxIndex, body_box
from platformer.reach.moves.ground import Ground
from platformer.units import Box, Point
from platformer.world.actor import Actor

_LEAP: Final = 3.0  # tiles that a jump adds to the reach of a blow
_FURTHEST_SHOT: Final = 40.0  # tiles


def blows_of(settings: CharacterSettings) -> list[AttackSettings]:
    """The attacks that it can aim at something."""
    attacks = settings.named_attacks().values()
    return [it for it in attacks if it.damage and it.kind in ("melee", "ranged", "beam", "blast")]


def range_of(attack: AttackSettings) -> float:
    """A shot flies on, however near its owner comes to fire it."""
    if attack.kind != "ranged":
        return attack.reach
    return min(attack.range or _FURTHEST_SHOT, _FURTHEST_SHOT)


def can_hit(settings: CharacterSettings, own: Box, victim: Box, terrain: Terrain) -> bool:
    """Whether a blow of its would land, from where it stands."""
    across, up = gap_between(own, victim)
    for blow in blows_of(settings):
        is_melee = blow.kind == "melee"
        if (
            (across < blow.reach and up <= 0)
            if is_melee
            else math.hypot(across, up) < range_of(blow)
        ):
            return exposed(terrain, own, victim)
    return False


def can_break(settings: CharacterSettings, feet: Point, block: Box, terrain: Terrain) -> bool:
    """From the floor or in a jump. Only a blast, or a shot that dips, breaks what is underfoot."""
    blows, (x, y), size = blows_of(settings), feet, settings.body
    if not blows:
        return False
    reach = max(it.reach for it in blows) + size.width / 2 + 0.5
    below = max(it.reach if it.kind == "blast" or it.angle or it.gravity else 0 for it in blows)
    top, block = y + size.height + settings.movement.jump_height, grown(block, 0.01)
    if not overlap(block, (x - reach, y + 0.05 - below, x + reach, top)):
        return False
    eye = y + size.height / 2
    aim = nearest_in(block, (x, eye))
    return terrain.clear(x, eye, *aim) or terrain.clear(x, max(eye, aim[1] + 0.05), *aim)


class Foes:
    """The characters whose deaths matter.

    Those who keep the same locks are one band, and fall together once each has been met. A band
    may also fall but for any one of them. That finds a guard who can be left behind, without a
    state for every order in which they might die.
    """

    def __init__(
        self,
        actors: Iterable[Actor] = (),
        bands: Iterable[tuple[str, ...]] = (),
        counted: Container[str] = (),
    ) -> None:
        """Of a band whose deaths are `counted`, those fall who have been met so far."""
        self._counted = counted
        self.actors = {it.id: it for it in actors}
        self.met: set[str] = set()
        self._bands = {id: band for band in bands for id in band}
        self._places: dict[str, BoxIndex] = {}
        self._reach: tuple[CharacterSettings, float] | None = None  # the player's, as last asked
        for id in self.actors:
            self.place(id, ())

    def place(self, id: str, points: Iterable[Point]) -> None:
        """Say where else it can be, besides where it is and the ends of its beat."""
        foe = self.actors[id]
        haunts = [(x, foe.body.y) for x in (foe.body.x, *(foe.spawn.patrol or ()))]
        boxes = (body_box(foe.settings.body, it) for it in (*haunts, *points))
        self._places[id] = BoxIndex(enumerate(boxes))

    def within_reach(
        self, alive: Iterable[str], feet: Point, settings: CharacterSettings, ground: Ground
    ) -> list[str]:
        """Those on whom a blow from here, or from a jump, could land."""
        if self._reach is None or self._reach[0] is not settings:
            self._reach = settings, max([1.0, *map(range_of, blows_of(settings))]) + _LEAP
        reach, rise, own = self._reach[1], ground.peak, body_box(settings.body, feet)
        around = grown((*own[:3], own[3] + rise), reach)
        near = [
            it for it in alive if it in self._places and overlap(self._places[it].bounds, around)
        ]
        if not near:
            return []
        terrain, (x, y) = ground.controller.whole_terrain, feet
        roof = terrain.ray(x, own[3], x, own[3] + rise)
        raised = body_box(settings.body, (x, y + (roof.y - own[3] if roof else rise)))
        return [
            id
            for id in near
            if any(
                exposed(terrain, box, self._places[id].boxes[number])
                for box in (own, raised)
                for number in self._places[id].within(grown(box, reach))
            )
        ]

    def fights(
        self, foe: str, alive: tuple[str, ...], floor: Foothold | None
    ) -> Iterator[tuple[str, ...]]:
        """Who may fall, in each way that a fight with one of them can go.

        One who shares the player's `floor` is not spared, since the way to it is plain.
        """
        band = tuple(it for it in self._bands[foe] if it in alive)
        if foe in self._counted:
            yield tuple(it for it in band if it in self.met)
        elif self.met.issuperset(band):
            yield band
            for spared in band:
                body = self.actors[spared].body
                if spared != foe and not (floor and floor.holds(body.x, body.y)):
                    yield tuple(it for it in band if it != spared)
