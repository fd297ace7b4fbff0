"""Puts a level together from a map and what its features mean."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Final

from platformer.content import limits
from platformer.content.documents.scalars import to_number
from platformer.content.errors import BadInput, Problem
from platformer.content.maps.building.blocks import MapBlocks
from platformer.content.maps.building.enemies import enemy_ids, facing_of
from platformer.content.maps.building.items import MapItems
from platformer.content.maps.building.platforms import read_platform
from platformer.content.maps.building.standing import footing_in
from platformer.content.maps.building.terrain import terrain_of
from platformer.content.maps.document import Document, Feature, Several, count_of
from platformer.content.maps.images import Images
from platformer.content.maps.meaning.reading import Meanings, having, recast
from platformer.content.maps.meaning.start_and_goal import Landmarks
from platformer.content.maps.meaning.tracks import moves, way_of
from platformer.content.maps.meaning.vocabulary import PLACEABLE, Purpose, is_on
from platformer.physics.pieces import SPRING_HEIGHT
from platformer.physics.terrain import Terrain
from platformer.units import Point
from platformer.world.archetype import Spawn
from platformer.world.ground.building import build_terrain
from platformer.world.level import PLAYER_ID, Level, Platform
from platformer.world.things.checkpoint import Checkpoint
from platformer.world.things.goal import GoalPost
from platformer.world.things.sign import Sign

MAX_PLACED: Final = 50_000  # coins, enemies and the like
_HIGHEST_THROW: Final = 200  # tiles
_POSTS: Final = (Purpose.CHECKPOINT, Purpose.RESPAWN, Purpose.GOAL, Purpose.DOOR)
_PLACED: Final = (*PLACEABLE, *_POSTS, Purpose.ENEMY, Purpose.START, Purpose.SIGN, Purpose.SWITCH)


class Assembly:
    def __init__(
        self,
        document: Document,
        meanings: Meanings,
        scaling: float,
        images: Images,
        items: Collection[str],
    ) -> None:
        self.document, self.meanings, self._scaling = document, meanings, scaling
        self.notices: list[Problem] = []
        self._images = images
        self._drop_tracks()
        self.blocks = MapBlocks(document, meanings)
        self._drop_strays()
        self.items = MapItems(document, meanings, items)
        self.enemy_ids = enemy_ids(self.having(Purpose.ENEMY), self.blocks.guards())
        self.landmarks = Landmarks(meanings)

    def having(self, purpose: Purpose) -> Meanings:
        return having(self.meanings, purpose)

    def _recast(self, feature: Feature, purpose: Purpose) -> None:
        recast(self.meanings, [feature], purpose)

    def _drop_tracks(self) -> None:
        """Forget the lines that only show where a platform or an enemy goes."""
        document, meanings = self.document, self.meanings
        moving = [(t, m.purpose) for t, m in meanings.items() if moves(document, t, m.purpose)]
        if len(moving) > limits.PLATFORMS:
            cause = f"too many moving platforms: the limit is {limits.PLATFORMS:,}"
            raise BadInput(document.problem(cause))
        ways = {way_of(document, feature, purpose) for feature, purpose in moving}
        beats = {end for feature in meanings for end in document.named(feature.get("patrol", ""))}
        for line in filter(None, ways | beats):
            is_drawn_way = line in ways and line.route
            if is_drawn_way or not (line.tile or meanings[line].own) or "path" in line.labels:
                del meanings[line]

    def _drop_strays(self) -> None:
        """People park spare objects beside the map, where nobody could stand."""
        placed = having(self.meanings, *_PLACED)
        if count_of(placed) > MAX_PLACED:
            cause = f"the map places more than {MAX_PLACED:,} coins, enemies and the like"
            raise BadInput(self.document.problem(cause))
        for feature in placed:
            x, y = feature.feet[0]
            if _is_area(feature) and placed[feature].purpose in _POSTS:  # any part of it will do
                left, _, right, y = feature.box
                x = min(max(left, 0), right)
            if feature.object and not (
                0 <= x <= self.document.width and -1 < y <= limits.COORDINATE
            ):
                self._recast(feature, Purpose.ART)
                self.notices.append(
                    self.document.problem("ignored: it is outside the map", feature)
                )

    def level(self) -> Level:
        platforms = tuple(self._platforms())
        ground = terrain_of(self.document, self.meanings, self._images)
        player = Spawn(id=PLAYER_ID, at=(0, 0))
        if start := self.landmarks.player:
            player = Spawn(id=PLAYER_ID, at=start.feet[0], facing=facing_of(start))
        said = self.document.properties
        level = Level(
            name=str(said.get("name") or self.document.path.stem),
            width=self.document.width,
            height=self.document.height,
            tiles=ground.tiles(),
            polygons=ground.polygons(),
            platforms=platforms,
            player=player,
            spring_height=self._spring_height(),
            things=tuple(self.blocks.blocks(self.enemy_ids, self.items.keys)),
            items=self.items.new_kinds(),
            marks=self._marks(),
            map=str(self.document.path),
            rooms=self.document.rooms,
            theme=str(said.get("theme") or Level.model_fields["theme"].default),
        )
        terrain = cache(lambda: build_terrain(level))  # most maps never need it
        checkpoints, goals = (
            self._posts(purpose, terrain) for purpose in (Purpose.CHECKPOINT, Purpose.GOAL)
        )
        things = (
            *self.items.items(),
            *(Checkpoint(at=at) for at in checkpoints),
            *(GoalPost(at=at, exit=_exit_of(feature)) for at, feature in goals.items()),
            *level.things,
            *self.blocks.switches(),
            *self._signs(),
        )
        return level.model_copy(update={"things": things})

    def _spring_height(self) -> float:
        said = self.document.properties.get("spring_height", SPRING_HEIGHT)
        try:
            height = to_number(str(said))
        except ValueError as error:
            raise BadInput(self.document.problem(f"spring_height {error}")) from None
        if not 0 < height <= _HIGHEST_THROW:
            cause = f"spring_height must be above 0, and at most {_HIGHEST_THROW} tiles"
            raise BadInput(self.document.problem(cause))
        return height

    def _platforms(self) -> Iterator[Platform]:
        moving = {t: m for t, m in self.meanings.items() if moves(self.document, t, m.purpose)}
        for feature in self.having(Purpose.MOVING_PLATFORM).keys() - moving:
            self._recast(feature, Purpose.UNSUPPORTED)
        for feature, meaning in moving.items():
            try:
                platform = read_platform(
                    self.document, feature, meaning.purpose, self._scaling, self._images
                )
            except ValueError as error:
                raise BadInput(self.document.problem(str(error), feature)) from None
            if not (platform.speed or platform.spin):
                cause = "it stands still. To move it, give it the property dx, dy, path or spin"
                self.notices.append(self.document.problem(cause, feature))
            self._recast(feature, Purpose.MOVING_PLATFORM)
            yield platform

    def _posts(self, purpose: Purpose, terrain: Callable[[], Terrain]) -> dict[Point, Feature]:
        """Where goals or checkpoints stand. A stack of tiles is one of them."""
        posts: dict[Point, Feature] = {}
        for feature in self.having(purpose):
            feet = [footing_in(terrain(), feature.box)] if _is_area(feature) else feature.feet
            posts |= dict.fromkeys(feet, feature)
        return {(x, y): posts[x, y] for x, y in sorted(posts) if (x, y - 1) not in posts}

    def _marks(self) -> dict[str, Point]:
        marks: dict[str, Point] = {}
        for feature in self.having(Purpose.MARK):
            name = feature.object.name.strip() if feature.object else ""
            if name and name not in marks:
                marks[name] = feature.feet[0]
            else:
                self._recast(feature, Purpose.UNSUPPORTED)
                cause = "ignored: a mark needs a name that no other mark has"
                self.notices.append(self.document.problem(cause, feature).as_warning())
        return marks

    def _signs(self) -> Iterator[Sign]:
        for feature in self.having(Purpose.SIGN):
            if text := _sign_text(feature):
                yield from (Sign(at=foot, text=text) for foot in feature.feet)


def _is_area(feature: Feature) -> bool:
    """A shape that marks a region to enter, which may reach into the ground or past the edge."""
    return not feature.tile and feature.box[3] - feature.box[1] > 1


def _exit_of(goal: Feature) -> str:
    """The level that it leads to. Another game's `level` may be a number, or a file's path."""
    is_an_exit = any(label.lower() == "exit" for label in goal.labels)
    said = str(goal.get("exit", goal.get("level", "") if is_an_exit else "")).strip()
    is_a_name = re.fullmatch(r"(?!\d+$)[\w -]+(/[\w -]+)*", said) and said.lower() != "true"
    return said if is_a_name and is_on(said) else ""


def _sign_text(feature: Feature) -> str:
    written = feature.object.text if feature.object else None
    lines = feature.get("text", "")
    return written or ("\n".join(map(str, lines)) if type(lines) is Several else str(lines))
