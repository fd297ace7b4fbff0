"""Keeps a running level in step with its files, and with changes that are not saved yet."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, Final

from platformer.content.assets.media import media_path
from platformer.content.characters.archetypes import ArchetypeReader, LoadedArchetype, check_mind
from platformer.content.documents.convert import convert
from platformer.content.documents.declared import value_at
from platformer.content.documents.tree import Location, Source, from_plain, merged, nested
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.levels.spawns import LoadedSpawn
from platformer.content.load import LoadedLevel, Options, load_level
from platformer.layers import step_start
from platformer.look.names import RESOURCE
from platformer.tuning.level_changes import with_settings
from platformer.tuning.watcher import Watcher
from platformer.tuning.write_back import Key, save
from platformer.units import Point
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.frame import ActorFrame
from platformer.world.level import Level

_SANDBOX: Final = Location(Source("sandbox"))
_KEPT: Final = 64


@dataclass
class Unsaved:
    """One archetype's unsaved changes."""

    values: dict[Key, Any]
    edits: "LiveEdits"  # of the last level that it was in, which can still save it


Drafts = dict[str, Unsaved]  # by archetype


class LiveEdits:
    """Holds the level as it should be. `level_changes` says how to bring a world there."""

    def __init__(self, loaded: LoadedLevel, options: Options, drafts: Drafts) -> None:
        self.loaded = loaded  # the last good reading
        self.problems: tuple[Problem, ...] = ()  # what is wrong with the files now
        self.drafts = drafts  # shared, so that they outlast a restart
        self._options = options
        self._extras: list[LoadedSpawn] = []  # enemies added in the sandbox
        self.members = _by_id(loaded.members)  # with those added
        self._summoned: dict[str, tuple[str, str]] = {}  # an actor's summoner, and its kind
        self._converted: dict[tuple[Any, ...], Archetype] = {}
        self._watcher = Watcher()
        self._watch(loaded.read_at)
        for resolved in self._everyone().values():
            if draft := drafts.get(resolved.reference):
                draft.edits = self

    def archetypes(self) -> ArchetypeReader:
        return ArchetypeReader(self.loaded.options.config, self.loaded.options.sets)

    def changed_files(self, seconds: float) -> set[Path]:
        return self._watcher.changed(seconds)

    def reload(self) -> list[str]:
        """Read the files again. Returns the unsaved settings that an edit has replaced."""
        before, started = self._everyone(), time.time_ns()
        try:
            loaded = load_level(shown(self.loaded.path), self._options, self.loaded.unsaved_text)
            archetypes = ArchetypeReader(loaded.options.config, loaded.options.sets)
            taken = {spawn.id for spawn in loaded.level.spawns}
            spawns = (extra.spawn for extra in self._extras if extra.spawn.id not in taken)
            self._extras = [_extra(spawn, archetypes) for spawn in spawns]
            self.loaded, self.problems = loaded, ()
            self._converted.clear()
            self.members = _by_id([*loaded.members, *self._extras])
        except BadInput as error:
            self.problems = error.problems
        self._watch(started)
        return self._drop_overtaken(before)

    def meet(self, actors: Iterable[ActorFrame], chosen: str | None) -> None:
        """Note where the chosen actor came from if it was summoned, so that it can be tuned."""
        for actor in actors:
            if actor.id == chosen and actor.summoned:
                self._summoned = {actor.id: (actor.summoner, actor.summoned)}

    def knows(self, actor: str) -> bool:
        summoner, kind = self._summoned.get(actor, ("", ""))
        root = self.members.get(summoner)
        return actor in self.members or (root is not None and kind in root.resolved.summoned)

    def resolved_of(self, actor: str) -> LoadedArchetype:
        if actor in self.members:
            return self.members[actor].resolved
        summoner, kind = self._summoned[actor]
        return self.members[summoner].resolved.summoned[kind]

    def change(self, actor: str, key: Key, value: Any) -> None:
        """Try a value on all of this actor's archetype. Raises BadInput if it makes no sense."""
        resolved, values = self.resolved_of(actor), dict(self.draft_of(actor))
        values.pop(key, None)
        if value != value_at(self._with_values(resolved, values), key):
            values[key] = value
            self._with_values(resolved, values)
        self.revert(actor)
        if values:
            self.drafts[resolved.reference] = Unsaved(values, self)

    def undo(self, actor: str, key: Key) -> None:
        values = self.draft_of(actor)
        values.pop(key, None)
        if not values:
            self.revert(actor)

    def draft_of(self, actor: str) -> dict[Key, Any]:
        return self._values(self.resolved_of(actor))

    def settings_of(self, actor: str) -> Archetype:
        """The same object for as long as nothing changes."""
        return self._tuned(self.resolved_of(actor))

    def hidden_by(self, actor: str, key: Key) -> str | None:
        """The level file or flag whose value wins over the archetype's, for this actor."""
        resolved = self.resolved_of(actor)
        place = resolved.place_of(*key)
        if place is None or place.source.path in resolved.files:
            return None
        return f"{place.source.name}:{place.line}" if place.line else place.source.name

    def hidden_changes(self, actors: Iterable[str]) -> dict[str, str]:
        """The unsaved settings that, once saved, would not reach everyone of their archetypes."""
        references = {self.resolved_of(actor).reference for actor in actors}
        kin = [name for name, it in self.members.items() if it.resolved.reference in references]
        pairs = ((key, self.hidden_by(name, key)) for name in kin for key in self.draft_of(name))
        return {".".join(key): place for key, place in pairs if place}

    def revert(self, actor: str) -> None:
        self.drafts.pop(self.resolved_of(actor).reference, None)

    def save(self, actor: str) -> Path:
        """Write the actor's unsaved changes to its archetype's file. Raises BadInput."""
        return self.save_archetype(self.resolved_of(actor).reference)

    def save_archetype(self, reference: str) -> Path:
        """All that belongs in the file is written, even if it then raises BadInput for the rest."""
        if self.problems:
            broken = self.problems[0].file
            raise BadInput(Problem(broken, "mend the broken file first"))
        as_read = {resolved.reference: resolved for resolved in self._everyone().values()}
        config, values = self.loaded.options.config, self.drafts[reference].values
        on_file = ArchetypeReader(config).resolve(reference, enemy=False)
        own = {key: value for key, value in values.items() if _has(on_file.settings, key)}
        if own:
            path = save(as_read.get(reference, on_file), own, config)
            for key in own:
                del values[key]
            self._watcher.forget(path)
            self.reload()
        for key in values:
            cause = f"{'.'.join(key[:2])} is not {on_file.name}'s own, but a level's or a flag's"
            raise BadInput(Problem("", f"{cause}: write {'.'.join(key)} there"))
        return path

    def add_enemy(self, name: str, at: Point, facing: int) -> str:
        """Returns its id. Raises BadInput if the archetype is broken."""
        ids = (f"{archetype_name(name)}-{n}" for n in count(1))
        free = next(candidate for candidate in ids if candidate not in self.members)
        spawn = Spawn(id=free, at=at, archetype=name, facing=-1 if facing < 0 else 1)
        started = time.time_ns()
        self._extras.append(_extra(spawn, self.archetypes()))
        self.members[free] = self._extras[-1]
        self._watch(started)
        return free

    def level(self) -> Level:
        """What the files, the unsaved changes and the sandbox add up to."""
        members = self.members.values()
        distinct = {id(member.resolved): member.resolved for member in members}
        settings = {key: self._drafted(resolved) for key, resolved in distinct.items()}
        player, *enemies = (with_settings(m.spawn, settings[id(m.resolved)]) for m in members)
        return self.loaded.level.model_copy(update={"player": player, "enemies": tuple(enemies)})

    def _values(self, resolved: LoadedArchetype) -> dict[Key, Any]:
        draft = self.drafts.get(resolved.reference)
        return draft.values if draft else {}

    def _drafted(self, resolved: LoadedArchetype) -> Archetype:
        """With its own unsaved changes, and those of all that it summons."""
        own = self._tuned(resolved)
        summoned = {name: self._tuned(it) for name, it in resolved.summoned.items()}
        return own.model_copy(update={"summoned": summoned}) if summoned else own

    def _tuned(self, resolved: LoadedArchetype) -> Archetype:
        """With its unsaved changes, unless a level's `set` makes nonsense of them."""
        try:
            return self._with_values(resolved, self._values(resolved))
        except BadInput:
            return resolved.settings

    def _with_values(self, resolved: LoadedArchetype, values: dict[Key, Any]) -> Archetype:
        """Raises BadInput. The latest few are kept, since the panel asks for every picture."""
        values = {key: value for key, value in values.items() if _has(resolved.settings, key)}
        if not values:
            return resolved.settings
        key = id(resolved), *values.items()
        if key not in self._converted:
            layers = (nested(path, from_plain(value, _SANDBOX)) for path, value in values.items())
            if len(self._converted) > _KEPT:
                self._converted.clear()
            tree = reduce(merged, layers, resolved.tree)
            check_mind(settings := convert(tree, Archetype), tree)
            self._converted[key] = settings
        return self._converted[key]

    def _everyone(self) -> dict[tuple[str, str], LoadedArchetype]:
        """By a member's id, and the name of a kind that it summons or else ""."""
        return {
            (actor, kind): resolved
            for actor, member in self.members.items()
            for kind, resolved in {"": member.resolved, **member.resolved.summoned}.items()
        }

    def _drop_overtaken(self, before: dict[tuple[str, str], LoadedArchetype]) -> list[str]:
        """Unsaved values give way to an edit of their key."""
        dropped = []
        for who, resolved in self._everyone().items():
            values, old = self._values(resolved), before.get(who, resolved).settings
            for key in [key for key in values if _is_overtaken(key, old, resolved.settings)]:
                del values[key]
                dropped.append(".".join(key))
        for name in [name for name, draft in self.drafts.items() if not draft.values]:
            del self.drafts[name]
        return dropped

    def _watch(self, read_at: int) -> None:
        """Folders too, where a new file could hide a shipped one or mend a broken name."""
        files = {
            *self.loaded.files,
            *(path for it in self._everyone().values() for path in it.files),
        }
        files |= {Path(problem.file).absolute() for problem in self.problems if problem.file}
        folders = {path.parent for path in files} if self.problems else set()
        folders |= {self.loaded.options.config} if self.loaded.options.config else set()
        stock = media_path(RESOURCE)  # arcade's pictures, which an installer may link elsewhere
        files = {path for path in files if not path.is_relative_to(stock)}
        self._watcher.watch(files | folders, read_at)


def unsaved(drafts: Drafts) -> list[str]:
    """A line for each archetype, such as "grunt: health, movement.run_speed"."""
    return [
        f"{archetype_name(reference)}: {', '.join(map('.'.join, draft.values))}"
        for reference, draft in drafts.items()
    ]


def save_all(drafts: Drafts) -> tuple[list[Path], list[Problem]]:
    """Save every archetype that can be saved, in this level or not. Says what became of them."""
    saved: list[Path] = []
    problems: list[Problem] = []
    for reference, draft in list(drafts.items()):
        edits = draft.edits
        edits.reload()  # an edit that was made in the file meanwhile wins
        try:
            if reference in drafts:
                saved.append(edits.save_archetype(reference))
        except BadInput as error:
            problems.append(error.problems[0])
    return saved, problems


def _is_overtaken(key: Key, old: Archetype, new: Archetype) -> bool:
    """Whether its value was edited, or the state or attack that held it has gone."""
    return _has(old, key) and (not _has(new, key) or value_at(old, key) != value_at(new, key))


def _has(settings: Archetype, key: Key) -> bool:
    """Whether it has the attack, number, state, phase or step that a key goes through."""
    if step_start(key) is not None:
        return isinstance(value_at(settings, key), int | float)
    return value_at(settings, key[:2]) is not None


def _by_id(members: Iterable[LoadedSpawn]) -> dict[str, LoadedSpawn]:
    return {member.spawn.id: member for member in members}


def _extra(spawn: Spawn, archetypes: ArchetypeReader) -> LoadedSpawn:
    resolved = archetypes.resolve(archetypes.reference(spawn.archetype), enemy=True)
    return LoadedSpawn(with_settings(spawn, resolved.settings), resolved, _SANDBOX)
