"""Judges a reading by its flaws, and adopts another reading that has fewer.

No list of words knows every map. So each other way of reading one group of features is tried, and
the one that mends most is kept. Whatever is changed, or is still wrong, becomes a doubt.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from platformer.content.maps.document import Cell, Feature, Layer, cells_of, count_of
from platformer.content.maps.meaning.ground import thin_platforms
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.vocabulary import FLOORS, Purpose, names_a_lock, purpose_of
from platformer.content.maps.review.flaws import Flaw, GroundCheck, Occupant, Occupants
from platformer.physics.geometry import middle_of
from platformer.units import Box

_ROUNDS: Final = 3
_MOST_TRIES: Final = 24  # in a round
_MOST_WORK: Final = 1_500_000  # tiles checked in a round, so that a huge map tries fewer
_WORTHWHILE: Final = 1  # how much less bad another reading must be
_ZONE: Final = 3  # tiles: the least width and height of a zone
_POST: Final = (1.5, 4)  # tiles: the greatest width and height of a post that turns enemies
_UNUSED: Final = (None, Purpose.FOREGROUND, Purpose.ART)
_TOO_MUCH_ROCK: Final = {Flaw.START_IN_ROCK, Flaw.WALLED_IN, Flaw.MOSTLY_ROCK, Flaw.BURIED}


class _Alternative(NamedTuple):
    """Another reading of some features."""

    features: Sequence[Feature]
    name: str  # by which a level file means them
    purpose: Purpose
    before: Purpose  # what a level file must say of them to undo this
    hollows: bool = False  # only the edges of their shapes collide

    @property
    def adds_ground(self) -> bool:
        return self.purpose is Purpose.SOLID and not self.hollows

    def apply(self, reading: Reading) -> None:
        why = f'"{self.name}"'
        reading.recast(
            self.features, self.purpose, why=why, is_overturned=True, is_hollow=self.hollows
        )


class GroundReview:
    """Changes a reading in place, going by the terrain that it gives."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._document = reading, reading.document
        self._ledges = thin_platforms(reading)  # checked as one-way, since they shut nobody in
        self._occupants = Occupants(reading)

    def _check(self, change: _Alternative | None = None) -> GroundCheck:
        draft = self._reading.draft()
        draft.recast(draft.having(*FLOORS, among=self._ledges), Purpose.ONE_WAY)
        if change:
            change.apply(draft)
        return GroundCheck(draft, self._occupants)

    def reconsider(self) -> None:
        """Adopt the best alternative while there is a convincing one, for a few rounds."""
        self._set_aside_the_unseen()
        check = self._check()
        for rounds_left in reversed(range(_ROUNDS + 1)):
            tried = sorted(self._tries(check), key=lambda pair: pair[1].badness)
            if not (rounds_left and tried and self._is_convincing(check, tried)):
                break
            change, better = tried[0]
            self._adopt(change, _mended(check, better))
            check = better
        cures = [it for it, other in tried if other.badness < check.badness and not it.hollows]
        self._doubt(check, cures)

    def _tries(self, check: GroundCheck) -> Iterator[tuple[_Alternative, GroundCheck]]:
        """The other readings that bring no new kind of flaw."""
        size = self._document.width * self._document.height + count_of(self._reading)
        changes = [*self._less_terrain(check), *self._hollows(check), *self._more_ground(check)]
        for change in changes[: min(_MOST_TRIES, _MOST_WORK // size)]:
            if change.purpose is Purpose.SOLID or self._floors() - {*change.features}:
                other = self._check(change)
                if other.flaws.keys() - {Flaw.IN_THE_AIR} <= check.flaws.keys():
                    yield change, other

    def _floors(self) -> set[Feature]:
        return set(self._reading.having(*FLOORS, Purpose.ONE_WAY))

    def _is_convincing(
        self, check: GroundCheck, tried: Sequence[tuple[_Alternative, GroundCheck]]
    ) -> bool:
        change, best = tried[0]
        if check.badness - best.badness < _WORTHWHILE:
            return False
        if not change.adds_ground:
            return True
        # A lack of floor alone does not make ground of a background, or of one layer among equals.
        holds_someone_up = any(map(best.stands, self._in_the_air(check)))
        is_scenery = self._reading[change.features[0]].purpose is Purpose.ART
        is_alone = all(other.badness > best.badness for _, other in tried[1:])
        if not self._floors():
            return holds_someone_up and is_alone
        return holds_someone_up or (is_alone and not is_scenery)

    def _in_the_air(self, check: GroundCheck) -> list[Occupant]:
        return [each for each in self._occupants.standers if not check.stands(each)]

    def _adopt(self, change: _Alternative, reason: str) -> None:
        change.apply(self._reading)
        now = "is left out" if change.purpose is not Purpose.SOLID else "is taken as ground"
        now = "is hollow where it encloses the start" if change.hollows else now
        taken = f'"{change.name}" {now}, since {reason}'
        self._reading.doubt(taken, "that is wrong", {change.name: change.before})

    def _doubt(self, check: GroundCheck, better: Sequence[_Alternative]) -> None:
        """Say what is still wrong, with the likeliest cure."""
        flaws = " and ".join(flaw.words for flaw in check.flaws if flaw.words)
        if better:
            name, purpose = better[0].name, better[0].purpose
            taken = flaws or f'"{name}" is only drawn, though it looks like a floor'
            cure = f'"{name}" is ground' if purpose is Purpose.SOLID else f'"{name}" is only art'
            self._reading.doubt(taken, cure, {name: purpose})
        elif flaws:
            self._reading.doubt(flaws, "", {})

    def _groups(self, *purposes: Purpose) -> dict[tuple[str, Layer], list[Feature]]:
        """What was only guessed, by the name that singles it out and by its layer."""
        groups = defaultdict(list)
        for feature in self._reading.having(*purposes):
            if not (self._reading[feature].stated or self._reading[feature].is_overturned):
                groups[feature.own_label or feature.layer.name, feature.layer].append(feature)
        return groups

    def _is_outright(self, feature: Feature) -> bool:
        """Whether the map says outright what this is. An object's `collide` may mean anything."""
        meaning = self._reading[feature]
        if meaning.is_from_a_property:
            return feature.object is None
        if feature.object and feature.labels and not meaning.own:
            return False  # it follows its layer, but has a name of its own
        return purpose_of(meaning.name) is Purpose.SOLID or meaning.name.lower() == "spikes"

    def _less_terrain(self, check: GroundCheck) -> Iterator[_Alternative]:
        """Ground that buries things, or a hazard at the start, may be only art."""
        suspects = [Purpose.SPIKES] if Flaw.START_IN_HAZARD in check.flaws else []
        if check.flaws.keys() & {*_TOO_MUCH_ROCK, Flaw.GOAL_WALLED_OFF}:
            suspects += FLOORS
        for (name, _), features in self._groups(*suspects).items():
            hurts = self._reading[features[0]].purpose is Purpose.SPIKES
            before = Purpose.SPIKES if hurts else Purpose.SOLID
            if not all(map(self._is_outright, features)):
                yield _Alternative(features, name, Purpose.ART, before)
        if check.flaws.keys() & _TOO_MUCH_ROCK:
            for (_, layer), features in self._groups(*FLOORS).items():
                yield from self._tiles_of_air(layer, features, check)

    def _tiles_of_air(
        self, layer: Layer, features: Sequence[Feature], check: GroundCheck
    ) -> Iterator[_Alternative]:
        """Some maps paint their air too: with a sky, a blank, or a mark that means "empty"."""
        if layer.kind != "tiles":
            return
        placed = [*self._occupants.standers, *self._occupants.prizes]
        cells = {_cell(each.x, each.y + 0.5) for each in placed if check.is_buried(each)}
        if not cells and self._document.is_filled_by(layer):
            cells = {(x, self._document.height - 1) for x in range(self._document.width)}
        counts = {feature: len(cells & cells_of([feature])) for feature in features}
        likeliest = max(features, key=lambda feature: counts[feature])
        if counts[likeliest] and likeliest.tile and likeliest.tile.number is not None:
            same = [feature for feature in features if feature.tile is likeliest.tile]
            yield _Alternative(same, f"tile={likeliest.tile.number}", Purpose.ART, Purpose.SOLID)

    def _hollows(self, check: GroundCheck) -> Iterator[_Alternative]:
        """A shape that is drawn round most of the level may be its walls, and not a solid mass."""
        start, area = self._occupants.start, self._document.width * self._document.height
        if start is None or Flaw.START_IN_ROCK not in check.flaws:
            return
        for (name, _), features in self._groups(*FLOORS).items():
            for shape in (it for it in features if not it.tile):
                left, bottom, right, top = shape.box
                is_round_it = left < start.x < right and bottom - 0.5 < start.y < top
                if is_round_it and shape.width * shape.height > area / 3:
                    yield _Alternative([shape], name, Purpose.SOLID, Purpose.SOLID, hollows=True)

    def _more_ground(self, check: GroundCheck) -> Iterator[_Alternative]:
        """Where occupants hang in the air or floor is scarce, an unused layer may be ground."""
        lacks_floor = check.flaws.keys() & {Flaw.START_FALLS, Flaw.LITTLE_FLOOR}
        underfoot = {_cell(each.x, each.y - 0.5) for each in self._in_the_air(check)}
        for layer in self._document.layers:
            unused = [it for it in layer.features if self._could_be_ground(it)]
            if not unused or layer.has_parallax or self._document.is_filled_by(layer):
                continue
            if layer.has_tiles:
                cells = cells_of(unused)
                tops = {(x, y) for x, y in underfoot & cells if (x, y + 1) not in cells}
                is_wanted = bool(tops) or (layer.visible and bool(lacks_floor))
            else:
                is_wanted = Flaw.START_FALLS in check.flaws or len(underfoot) > 1
            if is_wanted:
                yield _Alternative(unused, layer.name, Purpose.SOLID, Purpose.ART)

    def _could_be_ground(self, feature: Feature) -> bool:
        meaning = self._reading[feature]
        if meaning.stated or meaning.own or meaning.is_overturned or feature.layer.kind == "auto":
            return False
        if feature.object:
            is_shape = not (feature.tile or feature.labels) and feature.width > 0
            return is_shape and meaning.purpose is None
        return meaning.purpose in _UNUSED and not meaning.is_illustration

    def _set_aside_the_unseen(self) -> None:
        """Where the ground has art, a solid thing that has none is usually meant for others."""
        groups = self._groups(*FLOORS)
        if len(groups) < 2:
            return
        art = self._art_of_ground()
        seen = {key: _share_on(art, features) for key, features in groups.items()}
        if max(seen.values()) < 0.5:
            return
        for (name, layer), features in groups.items():
            if seen[name, layer] >= 0.25:
                continue
            boxes = [box for feature in features for box in feature.boxes]
            is_marked = all(self._reading[it].is_from_a_property for it in features)
            if is_marked and not layer.has_tiles and any(map(_is_a_zone, boxes)):
                change = _Alternative(features, name, Purpose.UNSUPPORTED, Purpose.SOLID)
                self._adopt(change, "it is a large zone with no art, which no player would expect")
            elif self._pens_enemies(boxes):
                change = _Alternative(features, name, Purpose.FENCE, Purpose.SOLID)
                self._adopt(change, "it is unseen posts on both sides of enemies, to turn them")

    def _art_of_ground(self) -> set[Cell]:
        """The cells in which a player sees a tile that is not mere scenery."""
        document, reading = self._document, self._reading
        layers = (it for it in document.layers if it.visible and not document.is_filled_by(it))
        tiles = (feature for layer in layers for feature in layer.features if feature.tile)
        return cells_of(
            it
            for it in tiles
            if reading[it].purpose is not Purpose.ART or reading[it].is_illustration
        )

    def _pens_enemies(self, boxes: Sequence[Box]) -> bool:
        """Whether the boxes are all posts, and stand on both sides of many of the enemies."""
        width, enemies = self._document.width, self._occupants.enemies
        if len(boxes) > 2_000 or not all(_is_a_post(box, width) for box in boxes):
            return False
        sides = ({box[0] < it.x for box in boxes if box[1] - 1 < it.y < box[3]} for it in enemies)
        penned = sum(len(each) == 2 for each in sides)
        return penned >= max(1, len(enemies) / 3)

    def sort_doors(self) -> None:
        """A door that shuts a passage is in the way of the goal, and cannot be the goal itself."""
        doors = [door for door in self._reading.having(Purpose.DOOR) if _could_shut(door)]
        if doors:
            check = self._check()
            shutting = (door for door in doors if _fills_a_passage(door.box, check))
            self._reading.recast(shutting, Purpose.DOORWAY)


def _mended(before: GroundCheck, after: GroundCheck) -> str:
    """Why the later reading is better, in words for the user."""
    gone = [flaw for flaw in before.flaws if flaw not in after.flaws]
    if words := [flaw.words for flaw in gone if flaw.words]:
        return f"otherwise {words[0]}"
    if Flaw.LITTLE_FLOOR in gone:
        return "otherwise most of the level has no floor"
    return "what the map places stands better so"


def _cell(x: float, y: float) -> Cell:
    return math.floor(x), math.floor(y)


def _share_on(art: set[Cell], features: Iterable[Feature]) -> float:
    """How much of the features has art on it, going by a few points of each."""
    points = [
        _cell(left + (right - left) * across, bottom + (top - bottom) * up)
        for feature in features
        for left, bottom, right, top in feature.boxes[:200]
        for across in (0.2, 0.5, 0.8)
        for up in (0.2, 0.5, 0.8)
    ]
    return sum(point in art for point in points) / len(points)


def _is_a_zone(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) >= _ZONE


def _is_a_post(box: Box, map_width: int) -> bool:
    """Unseen walls at the map's ends are for the player."""
    is_small = box[2] - box[0] <= _POST[0] and box[3] - box[1] <= _POST[1]
    return is_small and box[0] > 0 and box[2] < map_width


def _could_shut(door: Feature) -> bool:
    has_a_lock = any(map(names_a_lock, door.properties))
    return door.object is not None and (door.is_edge_on or has_a_lock)


def _fills_a_passage(box: Box, check: GroundCheck) -> bool:
    """Whether a box reaches from rock to rock one way, and has air on both sides the other."""
    left, bottom, right, top = box
    x, y = middle_of(box)
    ends = [check.is_rock(point) for point in ((x, bottom - 0.4), (x, top + 0.4))]
    sides = [check.is_rock(point) for point in ((left - 0.4, y), (right + 0.4, y))]
    return (all(ends) and not any(sides)) or (all(sides) and not any(ends))
