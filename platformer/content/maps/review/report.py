"""Tells the user what was taken as what, and how a level file reverses a doubtful guess."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.maps.document import Document, Feature, Layer, count_of
from platformer.content.maps.hints import MapHints
from platformer.content.maps.meaning.interpreter import HINT_KEYS
from platformer.content.maps.meaning.reading import Doubt, Meaning, Meanings, having
from platformer.content.maps.meaning.vocabulary import Purpose
from platformer.wording import counted, listed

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


def summary(
    document: Document, meanings: Meanings, items: Mapping[Feature, str]
) -> Iterator[Problem]:
    """`items` says which item each pickup is."""
    for purpose, heading in _HEADINGS.items():
        lines: dict[str, list[tuple[str, int]]] = (
            {heading: []} if purpose is Purpose.ONE_WAY else {}
        )
        for feature, meaning in having(meanings, purpose).items():
            title = f"{items[feature]}s" if items.get(feature) in _COMMON else heading
            why = f"{meaning.why} as {items[feature]}" if title == "items" else meaning.why
            lines.setdefault(title, []).append((why, len(feature.cells)))
        for title, taken in lines.items():
            yield document.problem(f"{title}: {_listed(taken) or 'nothing'}")
    used = {feature.layer for feature, meaning in meanings.items() if meaning.purpose in _HEADINGS}
    left_out = [
        (_unused(feature, meaning), len(feature.cells))
        for feature, meaning in meanings.items()
        if meaning.purpose not in (*_HEADINGS, Purpose.PLAYER, Purpose.SIGN)
        and (meaning.purpose is not Purpose.ART or feature.layer not in used)
        and feature.layer.kind != "auto"
    ]
    if left_out:
        yield document.problem(f"ignored, or only drawn: {_listed(left_out, most=30)}")


def _unused(feature: Feature, meaning: Meaning) -> str:
    if (
        meaning.purpose is None
        and feature.labels
        and (feature.object or feature.layer.kind == "values")
    ):
        return f'"{feature.labels[0]}"'
    is_feature = meaning.purpose not in (None, Purpose.ART)
    return meaning.why if is_feature else f'layer "{feature.layer.name}"'


def _listed(counted: Iterable[tuple[str, int]], most: int = 12) -> str:
    totals = Counter[str]()
    for name, count in counted:
        totals[name] += count
    return listed((f"{name} ({count:,})" for name, count in totals.most_common()), most)


def missing_art(document: Document) -> Iterator[Problem]:
    missing = [shown(image) for image in document.images if not is_file(image)]
    if missing:
        cause = f"missing image {listed(missing, 3)}: plain tiles are drawn instead"
        yield document.problem(cause).as_warning()
    stray = next((t for t in document.features() if _lacks_a_picture(t)), None)
    if stray and not any(notice.is_warning for notice in document.notices):
        yield document.problem("no tileset has a picture for it", stray).as_warning()


def _lacks_a_picture(feature: Feature) -> bool:
    return feature.layer.kind != "values" and feature.tile is not None and not feature.tile.picture


def worded(doubt: Doubt, document: Document, meanings: Meanings, hints: MapHints) -> Problem:
    if not doubt.other:
        return document.problem(
            f"doubtful: {doubt.taken}. `platformer export` draws what collides, and a level "
            "file's `solid` and `ignore` can correct it"
        )
    lines = [
        f"doubtful: {doubt.taken}. If {doubt.unless}, play a level file that says:",
        f"  map: {as_yaml(document.path.name)}",
        *([f"  room: {as_yaml(hints.room)}"] if hints.room else []),
        *(f"  {line}" for line in _lines(doubt.other, meanings, hints)),
    ]
    return document.problem("\n".join(lines))


def _lines(other: Mapping[str, Purpose], meanings: Meanings, hints: MapHints) -> Iterator[str]:
    """A list in a level file stands for everything of its kind, so it repeats what stays."""
    for purpose, key in (*HINT_KEYS.items(), (Purpose.ART, "ignore")):
        joining = [name for name in other if other[name] is purpose]
        if purpose is Purpose.ART and Purpose.SOLID in other.values():
            # Naming what is solid ends the judging that left these out.
            overturned = (m for m in meanings.values() if m.is_overturned and m.name not in other)
            joining += (m.name for m in overturned if m.purpose is not Purpose.SOLID)
        if joining:
            guessed = (m.name or t.layer.name for t, m in meanings.items() if m.purpose is purpose)
            before = hints.ignore if purpose is Purpose.ART else guessed
            names = dict.fromkeys([*(name for name in before if name not in other), *joining])
            yield f"{key}: [{', '.join(map(as_yaml, names))}]"
    placed = {
        name: purpose for name, purpose in other.items() if purpose not in (*HINT_KEYS, Purpose.ART)
    }
    if placed:
        pairs = (f"{as_yaml(name)}: {what}" for name, what in (hints.spawns | placed).items())
        yield f"spawns: {{{', '.join(pairs)}}}"


def as_yaml(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w .=-]+\w", name)
    is_keyword = name.lower() in ("yes", "off", "null", "true", "false")
    return name if is_plain and not is_keyword else json.dumps(name, ensure_ascii=False)


def no_ground(document: Document) -> BadInput:
    filled = [layer for layer in document.layers if layer.features and layer.kind != "auto"]
    if not filled:
        return BadInput(
            document.problem("the map has no ground: it holds no tiles or objects"),
            *document.notices,
        )
    likeliest = max(
        filled, key=lambda it: (it.has_tiles, not document.is_filled_by(it), count_of(it.features))
    )
    lines = [
        "cannot tell what is ground. The layers are:",
        *(f"  {_described(layer)}" for layer in document.layers if layer.kind != "auto"),
        f"Name the solid ones in a file beside the map, {document.path.stem}.yaml, and play that:",
        f"  map: {as_yaml(document.path.name)}",
        f"  solid: [{as_yaml(likeliest.name)}]",
        "  one_way: []",
    ]
    return BadInput(document.problem("\n".join(lines)), *document.notices)


def _described(layer: Layer) -> str:
    if layer.kind == "image":
        return f'"{layer.name}": an image'
    classes = list(dict.fromkeys(feature.labels[0] for feature in layer.features if feature.labels))
    holds = counted(count_of(layer.features), "tile" if layer.has_tiles else "object")
    return f'"{layer.name}": {holds}' + (f" ({listed(classes)})" if classes else "")
