"""Enemies: their archetypes, ids and patrols, and the settings that their properties change."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final

from platformer.content.documents.convert import part_mistakes
from platformer.content.documents.declared import settings_of
from platformer.content.documents.tree import (
    Location,
    Scalar,
    Source,
    from_plain,
    nested,
    setting_name,
)
from platformer.content.errors import Problem
from platformer.content.files import shown
from platformer.content.layout import EnemyRequest, Placement
from platformer.content.maps.building.platforms import BOUNDARIES, span_of
from platformer.content.maps.document import Document, Feature
from platformer.content.maps.formats.files import locate
from platformer.content.maps.hints import MapContext
from platformer.content.maps.meaning.reading import Meaning, Reading
from platformer.content.maps.meaning.tracks import check_reference
from platformer.content.maps.meaning.vocabulary import Purpose, is_on
from platformer.physics.geometry import middle_of
from platformer.units import Box, Point
from platformer.wording import listed
from platformer.world.archetype import Archetype
from platformer.world.level import PLAYER_ID

DEFAULT_ENEMY: Final = "grunt"
_OWN_PROPERTIES: Final = {
    "archetype",
    "class",
    "type",
    "facing",
    "left",
    "right",
    "patrol",
    "guards_goal",
    *BOUNDARIES[0],
}
_SYNONYMS: Final = dict.fromkeys(("hp", "life", "hitpoints", "hit_points"), "health")
_MOST_HITS: Final = 20  # an unknown enemy's `hp` above this is in another game's units
_NEAR_FENCES: Final = 200  # how many are looked at on each side of an enemy
_BEAT_WIDTH: Final = 3  # tiles: a flat rectangle this wide is where an enemy walks


def faces_left(feature: Feature) -> bool:
    said = str(feature.get("facing", "")).strip().lower()
    if said in ("left", "right"):
        return said == "left"
    is_mirrored = feature.tile is not None and feature.frame.across[0] < 0
    return is_mirrored or is_on(feature.get("left", False))


def enemy_ids(reading: Reading, guards: Collection[Feature]) -> dict[Feature, str]:
    """The ids of the enemies that have a name of their own, or that a door refers to."""
    shapes = {
        feature: feature.object for feature in reading.having(Purpose.ENEMY) if feature.object
    }
    names = Counter(shape.name for shape in shapes.values())
    ids = {}
    for number, (feature, shape) in enumerate(shapes.items(), 1):
        common = ("", PLAYER_ID, reading[feature].kind)
        if names[shape.name] == 1 and shape.name.lower() not in common:
            ids[feature] = shape.name
        elif feature in guards:
            ids[feature] = f"guard-{shape.id or number}"
    return ids


def read_enemies(
    reading: Reading, ids: Mapping[Feature, str], context: MapContext, scaling: float
) -> tuple[list[EnemyRequest], list[Problem]]:
    """The enemies, and notices of what was taken for granted or left out."""
    document = reading.document
    enemies: list[EnemyRequest] = []
    unknown, unused = Counter[str](), dict[str, None]()
    fences = sorted(box for fence in reading.having(Purpose.FENCE) for box in fence.boxes)
    spawned_by = {name: key for key, name in reversed(reading.hints.spawns.items())}
    for feature in reading.having(Purpose.ENEMY):
        meaning = reading[feature]
        archetype = _archetype(document, meaning, context.is_archetype)
        if not archetype:
            unknown[meaning.kind or feature.label or feature.layer.name] += len(feature.cells)
        overrides, left_out = _overrides(feature, is_ours=bool(archetype) and not meaning.stated)
        unused |= dict.fromkeys(left_out)
        with document.blaming(feature):
            beat = _beat(document, feature, scaling)
        place = _place(document, feature)
        changes = from_plain(overrides, place) if overrides else None
        name = archetype or DEFAULT_ENEMY
        named = context.place_of("spawns", spawned_by[name]) if name in spawned_by else place
        for foot in feature.feet:
            placement = Placement.model_construct(
                id=ids.get(feature),
                facing="left" if faces_left(feature) else "right",
                patrol=beat or _between(fences, foot),
                guards_goal=is_on(feature.get("guards_goal", False)),
            )
            enemies.append(EnemyRequest(name, foot, placement, changes, place, named))
    return enemies, [document.problem(cause) for cause in _remarks(unknown, list(unused))]


def _place(document: Document, feature: Feature) -> Location:
    """Where an enemy's mistakes are blamed. JSON has no line to give, so the object is named."""
    file, (line, column) = shown(document.path), feature.position
    return Location(Source(file if line else f"{file}: {feature}"), line, column)


def _remarks(unknown: Counter[str], unused: list[str]) -> Iterator[str]:
    if unknown:
        names = listed((f'"{label}" ({count})' for label, count in unknown.most_common()), 12)
        yield (
            f"unknown enemy {names}: taken as the default, {DEFAULT_ENEMY}. A level file can "
            f"choose, with spawns: {{{unknown.most_common(1)[0][0]}: ARCHETYPE}}"
        )
    if unused:
        yield f"ignored: enemy properties that are not settings: {listed(unused, 12)}"


def _archetype(document: Document, meaning: Meaning, is_archetype: Callable[[str], bool]) -> str:
    """The name or path of its archetype, or nothing if that is not known."""
    if meaning.stated:
        return meaning.kind
    if meaning.kind.lower().endswith((".yaml", ".yml")):
        return str(locate(meaning.kind, document.path.parent))
    return meaning.kind if meaning.kind and is_archetype(meaning.kind) else ""


def _beat(document: Document, feature: Feature, scaling: float) -> tuple[float, float] | None:
    """The ends of its patrol, from its `patrol`, its boundaries or its own wide rectangle."""
    for line in document.named(feature.get("patrol", "")):
        x, _ = middle_of(feature.box)
        return min(x, line.box[0]), max(x, line.box[2])
    check_reference(feature, "patrol")
    if any(feature.get(name) is not None for name in BOUNDARIES[0]):
        left, right = sorted(span_of(document, feature, 0, scaling))
        margin = min(0.5, (right - left) / 2)
        return left + margin, right - margin
    is_beat = not feature.tile and feature.width >= max(_BEAT_WIDTH, 2 * feature.height)
    return (feature.box[0] + 0.5, feature.box[2] - 0.5) if is_beat else None


def _between(fences: Sequence[Box], foot: Point) -> tuple[float, float] | None:
    """The stretch between the nearest fences at its height. They are sorted from left to right."""
    x, y = foot
    split = bisect_left(fences, (x,))
    near = (
        fences[max(0, split - _NEAR_FENCES) : split][::-1],
        fences[split : split + _NEAR_FENCES],
    )
    left, right = (next((it for it in side if it[1] - 1 < y < it[3]), None) for side in near)
    if left and right and right[0] - left[2] > 1:
        return left[2] + 0.5, right[0] - 0.5
    return None


def _overrides(feature: Feature, *, is_ours: bool) -> tuple[dict[str, Any], list[str]]:
    """The properties that are settings, nested, and the names of those that are not.

    Another game's property may share a setting's name by chance, so one that does not fit is left
    out. One that was plainly written for this game is passed on, to be refused with its cause.
    """
    overrides: dict[str, Any] = {}
    left_out = []
    for name, value in _flattened(feature.properties):
        text = _as_text(value)
        is_hits = name.lower() in _SYNONYMS and len(text) < 3 and text.isdecimal()
        path = _setting_path(name, is_ours or (is_hits and int(text) <= _MOST_HITS))
        is_meant = path is not None and ("." in name or (is_ours and name == path[-1]))
        if path and (is_meant or _fits(path, text)):
            group = overrides
            for key in path[:-1]:
                group = group.setdefault(key, {})
            group[path[-1]] = text
        elif path:
            left_out.append(f"{name}={text[:20]} (it does not fit {'.'.join(path)})")
        elif name.lower() not in _OWN_PROPERTIES:
            left_out.append(name)
    return overrides, left_out


@lru_cache(maxsize=1024)
def _fits(path: tuple[str, ...], text: str) -> bool:
    return not part_mistakes(nested(path, Scalar(Location(Source("")), text)), Archetype)


def _flattened(properties: Mapping[str, Any], depth: int = 4) -> Iterator[tuple[str, object]]:
    """A property of a custom class counts as its members, with dotted names."""
    for name, value in properties.items():
        if isinstance(value, dict) and depth:
            yield from ((f"{name}.{key}", inner) for key, inner in _flattened(value, depth - 1))
        else:
            yield name, value


@lru_cache(maxsize=1024)
def _setting_path(name: str, is_ours: bool) -> tuple[str, ...] | None:
    """`movement.run_speed` or just `run_speed`; but a bare `radius` or `kind` could be anything.

    LDtk allows no dots in a name, so `movement_run_speed` will do too. For an archetype of this
    game's, so will `runSpeed` and `hp`, which on a stranger's enemy may be in that game's units.
    A misspelt key within a real group is passed on, to be refused with a suggestion.
    """
    if is_ours:
        name = _SYNONYMS.get(name.lower()) or re.sub("(?<=[a-z])(?=[A-Z])", "_", name)
    keys = tuple(setting_name(key) for key in name.split("."))
    paths = [setting.path for setting in settings_of(Archetype)]
    if keys in paths:
        return keys
    if len(keys) > 1:
        is_group = any(path[: len(keys)] == keys for path in paths)
        in_a_group = any(path[:-1] == keys[:-1] for path in paths)
        return keys if in_a_group and not is_group else None
    if joined := [path for path in paths if "_".join(path) == keys[0].replace("__", "_")]:
        return joined[0]
    ending = [path for path in paths if path[-1] == keys[0]]
    is_plain = "_" in keys[0] or keys[0] in ("damage", "flying", "reach")
    return ending[0] if is_plain and len(ending) == 1 else None


def _as_text(value: object) -> str:
    """Tiled writes a colour with its alpha first, which settings do not take."""
    text = str(value)
    is_colour = text.startswith("#") and len(text) == len("#aarrggbb")
    return "#" + text[3:] if is_colour else text
