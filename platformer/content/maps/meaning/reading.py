"""A reading of a map: what each feature is taken to be, and what the user should hear of that."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from platformer.content.errors import Problem
from platformer.content.maps.document import Document, Feature, Layer
from platformer.content.maps.hints import MapHints
from platformer.content.maps.images import Images
from platformer.content.maps.meaning.vocabulary import Purpose


class Meaning(NamedTuple):
    purpose: Purpose | None  # None if nothing says what the feature is
    why: str  # what says so, in words for the user: 'layer "Terrain"' or 'property "collides"'
    kind: str = ""  # an enemy's archetype or a pickup's item, where that is known
    stated: bool = False  # the level file said so
    own: bool = True  # false if the feature has this meaning only because its layer does
    says_solid: bool = False  # the feature says that it collides, but its layer overrules that
    is_illustration: bool = False  # it shows ground that other features give
    is_overturned: bool = False  # the review found its words to be misleading
    is_hollow: bool = False  # only the edges of its shape collide

    @property
    def name(self) -> str:
        """The quoted part of `why`, by which a level file can mean the same features."""
        return self.why.partition('"')[2][:-1]

    @property
    def is_from_a_property(self) -> bool:
        return self.why.startswith("property")


class Doubt(NamedTuple):
    """A guess that may be wrong, and the other reading that a level file can choose."""

    taken: str  # what was assumed
    unless: str  # the other reading in words, to follow "If"
    other: Mapping[str, Purpose]  # the other reading, by names that a level file can use


class Reading(dict[Feature, Meaning]):
    """The meaning of each feature of a document. Every step revises it in place."""

    def __init__(self, document: Document, hints: MapHints, images: Images) -> None:
        super().__init__()
        self.document, self.hints, self.images = document, hints, images
        self.layers: dict[Layer, Meaning] = {}
        self.doubts: list[Doubt] = []
        self.notices: list[Problem] = []

    def draft(self) -> "Reading":
        """A copy of the features' meanings to try something on. Nobody hears of its doubts."""
        draft = Reading(self.document, self.hints, self.images)
        draft.update(self)
        return draft

    def having(
        self, *purposes: Purpose | None, among: Iterable[Feature] | None = None
    ) -> list[Feature]:
        """The features that have any of these purposes."""
        return [it for it in (self if among is None else among) if self[it].purpose in purposes]

    def recast(self, features: Iterable[Feature], purpose: Purpose | None, **changes: Any) -> None:
        """Give features another purpose, and change any other fields of their meanings."""
        for feature in features:
            self[feature] = self[feature]._replace(purpose=purpose, **changes)

    def doubt(self, taken: str, unless: str, other: Mapping[str, Purpose]) -> None:
        self.doubts.append(Doubt(taken, unless, other))

    def note(self, cause: str, feature: Feature) -> None:
        self.notices.append(self.document.problem(cause, feature))

    def warn(self, cause: str, feature: Feature) -> None:
        self.notices.append(self.document.problem(cause, feature).as_warning())


def quoted_names(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in dict.fromkeys(names))
