"""Triggers, whose properties are the keys of a level file's trigger, in the same YAML."""

import re
from collections.abc import Iterator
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
from platformer.content.errors import BadInput
from platformer.content.files import shown
from platformer.content.maps.document import Document, Feature, Several
from platformer.content.maps.meaning.reading import Meanings, having
from platformer.content.maps.meaning.vocabulary import Purpose
from platformer.world.things.thing import cell_box
from platformer.world.things.trigger import Trigger

_DOOR_EFFECT: Final = re.compile(r"""\b(?:open|shut)\s*:\s*["']?([^,}\]"'\n]+)""")


def doors_named(meanings: Meanings) -> Iterator[str]:
    """The names that the triggers open or shut."""
    for trigger in having(meanings, Purpose.TRIGGER):
        yield from map(str.strip, _DOOR_EFFECT.findall(str(trigger.get("do"))))


def read_triggers(document: Document, meanings: Meanings) -> list[tuple[Trigger, Node]]:
    """Each with the tree that its mistakes are blamed on. Raises BadInput."""
    found = having(meanings, Purpose.TRIGGER)
    if len(found) > limits.TRIGGERS:
        raise BadInput(document.problem(f"too many triggers: the limit is {limits.TRIGGERS:,}"))
    trees = [_tree(f"{shown(document.path)}: {feature}", feature) for feature in found]
    return [(convert(tree, Trigger), tree) for tree in trees]


def _tree(name: str, feature: Feature) -> Table:
    """A point that has a `when` holds anywhere. One that has none is a tile wide."""
    place = Location(Source(name))
    given = {key: str(feature.get(key, "")).strip() for key in ("when", "times")}
    given["id"] = feature.object.name.strip() if feature.object else ""
    values = {key: from_plain(text, place) for key, text in given.items() if text}
    if not (feature.is_point and given["when"]):
        box = cell_box(feature.feet[0]) if feature.is_point else feature.box
        values["box"] = from_plain(box, place)
    do = feature.get("do")
    effects = [parse_text(str(it), f"{name}: do") for it in (do if type(do) is Several else [do])]
    values["do"] = Items(place, tuple(effects)) if effects[1:] else effects[0]
    return Table(place, tuple((Scalar(place, key), value) for key, value in values.items()))
