"""Animations and sounds under names that nothing would ever ask for, which are likely typos."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import get_args

from platformer.brain.settings.states import Cue
from platformer.content.assets.animations import OTHER_NAMES, Animations
from platformer.content.assets.catalogue import Catalogue, everyone_in
from platformer.content.characters.archetypes import LoadedArchetype
from platformer.content.documents.tree import (
    Node,
    Scalar,
    entries_of,
    find,
)
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import CONFIG, LEVELS, files_within, is_yaml
from platformer.content.levels.kinds import levels_within
from platformer.content.load import LoadedLevel, load_archetype, load_level
from platformer.look.names import to_key
from platformer.look.sounds import DEFAULT_MUSIC, EVENTS, TITLE_MUSIC
from platformer.paths import SHIPPED_CONFIG, SHIPPED_LEVELS
from platformer.wording import did_you_mean, listed, quoted, sentences
from platformer.world.archetype import Archetype, archetype_name


class UnusedNames:
    """It reads a project's levels and archetypes only for a name that is not a built-in one."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._folder = catalogue, catalogue.folder or Path()

    def warnings(self, kind: str) -> list[Problem]:
        try:
            return list(self._in_skins() if kind == "skins" else self._in_sounds())
        except BadInput:  # a level or an archetype is broken, so what it names is not known
            return []

    def spare_animations(self, skin: str, animations: Animations) -> list[Problem]:
        """A notice of those in a skin's files that never show. Most art packs have some."""
        spare = [tag for tag in animations.unclaimed if tag not in _built_in_animations()]
        with suppress(BadInput):  # as in `warnings`
            if spare := [tag for tag in spare if tag not in self._behaviours]:
                cause = (
                    f"{quoted(skin)} never shows {listed(spare, 30)}. To use one, write "
                    f"`animations: {{NAME: {{tag: {spare[0]}}}}}`, "
                    "where NAME is an attack, a state or a move"
                )
                return [self._catalogue.typed["skins"][skin].place.problem(cause)]
        return []

    def _in_skins(self) -> Iterator[Problem]:
        usual = _built_in_animations().union(*OTHER_NAMES.values())
        for name in self._catalogue.own("skins"):
            skin = self._catalogue.typed["skins"][name]
            for group in ("animations", "weapons", "projectiles"):
                for key in _keys_not_in(usual, find(skin, group)):
                    yield from _unless_in(usual | self._behaviours, key, "attack, state or move")

    def _in_sounds(self) -> Iterator[Problem]:
        for _, tree in self._catalogue.sounds[:-1]:
            usual = {*EVENTS, *get_args(Cue)}
            groups = [find(tree, "anyone"), find(tree, "player")]
            for key, group in entries_of(find(tree, "archetypes")):
                yield from _unless_in(self._archetype_names, key, "archetype")
                groups.append(group)
            for key in (key for group in groups for key in _keys_not_in(usual, group)):
                known = usual | self._behaviours | self._played
                yield from _unless_in(known, key, "event, state, attack or item")
            usual = {TITLE_MUSIC, DEFAULT_MUSIC, *self._catalogue.themes}
            for key in _keys_not_in(usual, find(tree, "music")):
                yield from _unless_in(usual | self._level_names, key, "level or theme")

    @cached_property
    def _levels(self) -> list[LoadedLevel]:
        return [load_level(path) for path in levels_within(self._folder / LEVELS)]

    @cached_property
    def _archetypes(self) -> dict[str, LoadedArchetype]:
        files = (*SHIPPED_CONFIG.iterdir(), *files_within(self._folder / CONFIG))
        return {path.stem: load_archetype(path) for path in files if is_yaml(path)}

    @cached_property
    def _behaviours(self) -> set[str]:
        placed = (spawn.settings for loaded in self._levels for spawn in loaded.level.spawns)
        return _behaviours([*(it.settings for it in self._archetypes.values()), *placed])

    @cached_property
    def _played(self) -> set[str]:
        """The names that `sound` effects give, and those of items."""
        files: list[LoadedLevel | LoadedArchetype] = [*self._levels, *self._archetypes.values()]
        sounds = (it.name for file in files for it in file.mentions if it.kind == "sound")
        items = (name for loaded in self._levels for name in loaded.level.items)
        return set(map(to_key, [*items, *sounds]))

    @cached_property
    def _archetype_names(self) -> set[str]:
        placed = (spawn.archetype for loaded in self._levels for spawn in loaded.level.spawns)
        return {to_key(archetype_name(name)) for name in (*self._archetypes, *placed)}

    @cached_property
    def _level_names(self) -> set[str]:
        names = [name for loaded in self._levels for name in (loaded.path.stem, loaded.level.music)]
        return set(map(to_key, [*names, *(path.stem for path in SHIPPED_LEVELS.iterdir())]))


def _built_in_animations() -> set[str]:
    return {*OTHER_NAMES, *get_args(Cue), *_behaviours([Archetype()])}


def _behaviours(archetypes: Iterable[Archetype]) -> set[str]:
    """The names of all their states and attacks."""
    names: set[str] = set()
    for settings in everyone_in(archetypes):
        names.update(settings.built_in_states(), settings.states, settings.named_attacks())
        names.update(*(changes.get("attacks", ()) for _, changes in settings.changes()))
    return set(map(to_key, names))


def _keys_not_in(known: Collection[str], group: Node | None) -> list[Scalar]:
    return [key for key, _ in entries_of(group) if to_key(key.text) not in known]


def _unless_in(known: Collection[str], key: Scalar, kinds: str) -> Iterator[Problem]:
    if to_key(key.text) not in known:
        cause = f"no {kinds} is called {quoted(key.text)}, so it is not used"
        yield key.place.problem(sentences(cause, did_you_mean(key.text, known)))
