"""A reading of a map: what each feature is taken to be, and what is doubtful in that."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from platformer.content.maps.document import Feature
from platformer.content.maps.meaning.vocabulary import Purpose


class Meaning(NamedTuple):
    purpose: Purpose | None  # None if nothing says what it is
    why: str  # such as 'layer "Terrain"', for the user
    kind: str = ""  # an enemy's archetype, or the item that a level file names; empty for a guess
    stated: bool = False  # whether the level file said so
    own: bool = True  # false if it has this meaning only because its layer does
    says_solid: bool = False  # it says that it collides, but its layer overrules that
    is_illustration: bool = False  # it shows ground that other features give
    is_overturned: bool = False  # the result showed its words to be misleading
    is_hollow: bool = False  # only the edges of its shape collide

    @property
    def name(self) -> str:
        """The quoted part of `why`, by which a level file can mean the same features."""
        return self.why.partition('"')[2][:-1]


Meanings = dict[Feature, Meaning]


def having(meanings: Meanings, *purposes: Purpose | None) -> Meanings:
    return {
        feature: meaning for feature, meaning in meanings.items() if meaning.purpose in purposes
    }


def recast(
    meanings: Meanings, features: Iterable[Feature], purpose: Purpose | None, why: str = ""
) -> None:
    for feature in features:
        meanings[feature] = meanings[feature]._replace(
            purpose=purpose, why=why or meanings[feature].why
        )


class Doubt(NamedTuple):
    taken: str  # what was assumed
    unless: str  # the other reading, to follow "If"
    other: Mapping[str, Purpose]  # that reading, by names that a level file can use


def quoted_names(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in dict.fromkeys(names))
