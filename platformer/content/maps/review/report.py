"""Tells the user what was taken as what, and how a level file reverses a doubtful guess."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.layout import Layout
from platformer.content.maps.document import Document, Feature, Layer, count_of
from platformer.content.maps.meaning.interpreter import HINT_KEYS, idle_spawns
from platformer.content.maps.meaning.reading import Doubt, Meaning, Reading
from platformer.content.maps.meaning.vocabulary import Purpose
from platformer.paths import SHIPPED_LEVELS
from platformer.wording import counted, figure, listed

_COMMON: Final = ("coin", "heart", "key")  # items that have a line of their own
_HEADINGS: Final = {
    Purpose.SOLID: "solid",
    Purpose.ONE_WAY: "one-way",
    Purpose.SPIKES: "hazards",
    Purpose.LADDER: "ladders",
    Purpose.SPRING: "springs",
    Purpose.GATE: "doors",
    Purpose.SWITCH: "switches",
    Purpose.CRUMBLING: "crumbling",
    Purpose.BREAKABLE: "breakable",
    Purpose.MOVING_PLATFORM: "moving platforms",
    Purpose.FENCE: "walls for enemies alone",
    Purpose.ENEMY: "enemies",
    Purpose.ITEM: "items",
    Purpose.MARK: "marks",
    Purpose.TRIGGER: "triggers",
    Purpose.CHECKPOINT: "checkpoints",
    Purpose.GOAL: "goal",
}


def report(reading: Reading, layout: Layout, needs_start: bool) -> Iterator[Problem]:
    """All that the user is told of a map that could be read."""
    document, starts = reading.document, reading.having(Purpose.PLAYER)
    at = ",".join(figure(value, 2) for value in layout.level.player.at)
    if not document.path.is_relative_to(SHIPPED_LEVELS):  # players need not hear how it was read
        yield from _summary(reading)
        yield from layout.notices
        yield from (document.problem(f"spawn: {start}, at {at}") for start in starts)
        yield from reading.notices
        yield from idle_spawns(document, reading.hints)
        yield from (_worded(reading, doubt) for doubt in reading.doubts)
    yield from document.notices
    yield from _missing_art(document)
    if needs_start and not starts:
        yield document.problem(
            f"no spawn point, so the player starts on safe ground at {at}. "
            'To choose, add an object of class "player", or give --start X,Y'
        )


def _summary(reading: Reading) -> Iterator[Problem]:
    """A line for each purpose, with what was taken for it, and a line of what was left out."""
    document = reading.document
    for purpose, heading in _HEADINGS.items():
        lines: dict[str, Counter[str]] = defaultdict(Counter)
        for feature in reading.having(purpose):
            title, why, kind = heading, reading[feature].why, reading[feature].kind
            if purpose is Purpose.ITEM and kind in _COMMON:
                title = f"{kind}s"
            elif purpose is Purpose.ITEM:
                why += f" as {kind}"
            lines[title][why] += len(feature.cells)
        yield from (document.problem(f"{title}: {_listed(it)}") for title, it in lines.items())
        if purpose is Purpose.ONE_WAY and not lines:
            yield document.problem(f"{heading}: nothing")
    used = {feature.layer for feature in reading.having(*_HEADINGS)}
    left_out = Counter[str]()
    for feature, meaning in reading.items():
        is_used = meaning.purpose in (*_HEADINGS, Purpose.PLAYER, Purpose.SIGN)
        is_decoration = meaning.purpose is Purpose.ART and feature.layer in used
        if not (is_used or is_decoration or feature.layer.kind == "auto"):
            left_out[_unused(feature, meaning)] += len(feature.cells)
    if left_out:
        yield document.problem(f"ignored, or only drawn: {_listed(left_out, most=30)}")


def _unused(feature: Feature, meaning: Meaning) -> str:
    """What to call a feature that was left out."""
    if meaning.purpose is None and feature.own_label:
        return f'"{feature.own_label}"'
    is_recognised = meaning.purpose not in (None, Purpose.ART)
    return meaning.why if is_recognised else f'layer "{feature.layer.name}"'


def _listed(counts: Counter[str], most: int = 12) -> str:
    return listed((f"{name} ({count:,})" for name, count in counts.most_common()), most)


def _missing_art(document: Document) -> Iterator[Problem]:
    missing = [shown(image) for image in document.images if not is_file(image)]
    if missing:
        cause = f"missing image {listed(missing, 3)}: plain tiles are drawn instead"
        yield document.problem(cause).as_warning()
    stray = next((t for t in document.features() if _lacks_a_picture(t)), None)
    if stray and not any(notice.is_warning for notice in document.notices):
        yield document.problem("no tileset has a picture for it", stray).as_warning()


def _lacks_a_picture(feature: Feature) -> bool:
    return feature.layer.kind != "values" and feature.tile is not None and not feature.tile.picture


def _worded(reading: Reading, doubt: Doubt) -> Problem:
    """The doubt, with the lines of a level file that would give its other reading."""
    document, hints = reading.document, reading.hints
    if not doubt.other:
        return document.problem(
            f"doubtful: {doubt.taken}. `platformer export` draws what collides, and a level "
            "file's `solid` and `ignore` can correct it"
        )
    lines = [
        f"doubtful: {doubt.taken}. If {doubt.unless}, play a level file that says:",
        f"  map: {_as_yaml(document.path.name)}",
        *([f"  room: {_as_yaml(hints.room)}"] if hints.room else []),
        *(f"  {line}" for line in _lines(reading, doubt.other)),
    ]
    return document.problem("\n".join(lines))


def _lines(reading: Reading, other: Mapping[str, Purpose]) -> Iterator[str]:
    """A list in a level file stands for everything of its kind, so it repeats what stays."""
    for purpose, key in (*HINT_KEYS.items(), (Purpose.ART, "ignore")):
        joining = [name for name in other if other[name] is purpose]
        if purpose is Purpose.ART and Purpose.SOLID in other.values():
            # Naming what is solid ends the review that left these out.
            overturned = (m for m in reading.values() if m.is_overturned and m.name not in other)
            joining += (m.name for m in overturned if m.purpose is not Purpose.SOLID)
        if joining:
            guessed = (reading[it].name or it.layer.name for it in reading.having(purpose))
            before = reading.hints.ignore if purpose is Purpose.ART else guessed
            names = dict.fromkeys([*(name for name in before if name not in other), *joining])
            yield f"{key}: [{', '.join(map(_as_yaml, names))}]"
    placed = {
        name: purpose for name, purpose in other.items() if purpose not in (*HINT_KEYS, Purpose.ART)
    }
    if placed:
        pairs = (
            f"{_as_yaml(name)}: {what}" for name, what in (reading.hints.spawns | placed).items()
        )
        yield f"spawns: {{{', '.join(pairs)}}}"


def _as_yaml(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w .=-]+\w", name)
    is_keyword = name.lower() in ("yes", "off", "null", "true", "false")
    return name if is_plain and not is_keyword else json.dumps(name, ensure_ascii=False)


def no_ground(document: Document) -> BadInput:
    """The error for a map in which no ground was found, with a level file to start from."""
    filled = [layer for layer in document.layers if layer.features and layer.kind != "auto"]
    if not filled:
        cause = "the map has no ground: it holds no tiles or objects"
        return BadInput(document.problem(cause), *document.notices)
    likeliest = max(
        filled, key=lambda it: (it.has_tiles, not document.is_filled_by(it), count_of(it.features))
    )
    lines = [
        "cannot tell what is ground. The layers are:",
        *(f"  {_described(layer)}" for layer in document.layers if layer.kind != "auto"),
        f"Name the solid ones in a file beside the map, {document.path.stem}.yaml, and play that:",
        f"  map: {_as_yaml(document.path.name)}",
        f"  solid: [{_as_yaml(likeliest.name)}]",
        "  one_way: []",
    ]
    return BadInput(document.problem("\n".join(lines)), *document.notices)


def _described(layer: Layer) -> str:
    if layer.kind == "image":
        return f'"{layer.name}": an image'
    classes = list(dict.fromkeys(feature.label for feature in layer.features if feature.label))
    holds = counted(count_of(layer.features), "tile" if layer.has_tiles else "object")
    return f'"{layer.name}": {holds}' + (f" ({listed(classes)})" if classes else "")
