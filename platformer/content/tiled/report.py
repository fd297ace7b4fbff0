"""Tells the user what was taken as what, since much of it is a guess."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from platformer.content.errors import Problem
from platformer.content.files import is_file, shown
from platformer.content.tiled.document import Document, Thing
from platformer.content.tiled.meanings import Meaning, Meanings
from platformer.content.tiled.vocabulary import Role

_HEADINGS: Final = {
    Role.SOLID: "solid",
    Role.ONE_WAY: "one-way",
    Role.SPIKES: "hazards",
    Role.LADDER: "ladders",
    Role.SPRING: "springs",
    Role.GATE: "doors",
    Role.SWITCH: "switches",
    Role.CRUMBLING: "crumbling",
    Role.BREAKABLE: "breakable",
    Role.MOVING_PLATFORM: "moving platforms",
    Role.ENEMY: "enemies",
    Role.COIN: "coins",
    Role.CHECKPOINT: "checkpoints",
    Role.GOAL: "goal",
}


def reading(document: Document, meanings: Meanings) -> Iterator[Problem]:
    for role, heading in _HEADINGS.items():
        taken = [(m.why, len(thing.cells)) for thing, m in meanings.items() if m.role is role]
        if taken or role is Role.ONE_WAY:
            yield document.problem(f"{heading}: {_listed(taken) or 'nothing'}")
    used = {thing.layer for thing, meaning in meanings.items() if meaning.role in _HEADINGS}
    left_out = [
        (_unused(thing, meaning), len(thing.cells))
        for thing, meaning in meanings.items()
        if meaning.role not in (*_HEADINGS, Role.PLAYER, Role.SIGN)
        and (meaning.role is not Role.ART or thing.layer not in used)
    ]
    if left_out:
        yield document.problem(f"ignored, or only drawn: {_listed(left_out, most=30)}")


def _unused(thing: Thing, meaning: Meaning) -> str:
    if meaning.role is None and thing.object and thing.labels:
        return f'"{thing.labels[0]}"'
    is_feature = meaning.role not in (None, Role.ART)
    return meaning.why if is_feature else f'layer "{thing.layer.name}"'


def _listed(counted: Iterable[tuple[str, int]], most: int = 12) -> str:
    totals = Counter[str]()
    for name, count in counted:
        totals[name] += count
    named = [f"{name} ({count:,})" for name, count in totals.most_common(most)]
    more = len(totals) - len(named)
    return ", ".join(named) + (f" and {more} more" if more else "")


def missing_art(document: Document) -> Iterator[Problem]:
    missing = [shown(image) for image in document.images if not is_file(image)]
    if missing:
        more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
        cause = f"missing image {', '.join(missing[:3])}{more}: plain tiles are drawn instead"
        yield document.problem(cause).as_warning()
    if stray := next((t for t in document.things() if t.tile and not t.tile.image), None):
        yield document.problem("no tileset has a picture for it", stray).as_warning()
