"""Keeps a running level in step with its files, and with changes that are not saved yet."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, Final, Self

from platformer.content.assets.media import media_path
from platformer.content.characters.archetypes import ArchetypeReader, LoadedArchetype, check_mind
from platformer.content.documents.convert import convert
from platformer.content.documents.declared import value_at
from platformer.content.documents.tree import Location, Source, from_plain, merged, nested
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.levels.spawns import LoadedSpawn
from platformer.content.load import LoadedLevel, Options, load_level
from platformer.content.watcher import Watcher
from platformer.layers import step_start
from platformer.look.names import RESOURCE
from platformer.recording.session import Session
from platformer.tuning.level_changes import catch_up, with_settings
from platformer.tuning.write_back import Key, save
from platformer.units import Point
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.frame import ActorFrame
from platformer.world.level import Level

_SANDBOX: Final = Location(Source("sandbox"))
_KEPT: Final = 64  # sets of unsaved values whose settings are cached


@dataclass
class UnsavedValues:
    """One archetype's unsaved changes."""

    values: dict[Key, Any]
    edits: "LiveEdits"  # those of the last level that the archetype was in, which can save it


UnsavedTuning = dict[str, UnsavedValues]  # by archetype


class LiveEdits:
    """A level as its files, the unsaved changes and the sandbox now have it."""

    def __init__(self, loaded: LoadedLevel, options: Options, unsaved: UnsavedTuning) -> None:
        self.loaded = loaded  # the last good reading
        self.problems: tuple[Problem, ...] = ()  # what is wrong with the files now
        self.unsaved = unsaved  # shared, so that they outlast a restart
        self._options = options
        self.members = _by_id(loaded.members)  # the level's characters, then the sandbox's
        self._summoned: dict[str, tuple[str, str]] = {}  # an actor's summoner, and its kind
        self._converted: dict[tuple[Any, ...], Archetype] = {}
        self._watcher = Watcher()
        self._watch(loaded.read_at)
        for resolved in self._everyone().values():
            if changes := unsaved.get(resolved.reference):
                changes.edits = self

    @classmethod
    def of(cls, session: Session, unsaved: UnsavedTuning) -> Self | None:
        """None if the run's level has no file that can be read."""
        loaded, origin = session.loaded, session.origin
        if loaded is None and origin.level:  # the run was taken over from a recording
            with suppress(BadInput):
                loaded = load_level(origin.level, origin.options)
        return cls(loaded, origin.options, unsaved) if loaded else None

    def apply_to(self, session: Session) -> bool:
        """Have the next tick bring the run into line with the edits. False if it is already."""
        if session.loaded:
            session.loaded = self.loaded
        return catch_up(session, self.level())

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
            members = _by_id(loaded.members)
            for name, member in self.members.items():
                if member.place is _SANDBOX and name not in members:
                    members[name] = _extra(member.spawn, archetypes)
            self.loaded, self.members, self.problems = loaded, members, ()
            self._converted.clear()
        except BadInput as error:
            self.problems = error.problems
        self._watch(started)
        return self._drop_overtaken(before)

    def note_summoned(self, actors: Iterable[ActorFrame], chosen: str | None) -> None:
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
        resolved, values = self.resolved_of(actor), dict(self.unsaved_of(actor))
        values.pop(key, None)
        if value != value_at(self._with_values(resolved, values), key):
            values[key] = value
            self._with_values(resolved, values)
        self.revert(actor)
        if values:
            self.unsaved[resolved.reference] = UnsavedValues(values, self)

    def undo(self, actor: str, key: Key) -> None:
        values = self.unsaved_of(actor)
        values.pop(key, None)
        if not values:
            self.revert(actor)

    def unsaved_of(self, actor: str) -> dict[Key, Any]:
        return self._values(self.resolved_of(actor))

    def settings_of(self, actor: str) -> Archetype:
        """Its settings with the unsaved changes: the same object until something changes."""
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
        pairs = ((key, self.hidden_by(name, key)) for name in kin for key in self.unsaved_of(name))
        return {".".join(key): place for key, place in pairs if place}

    def revert(self, actor: str) -> None:
        self.unsaved.pop(self.resolved_of(actor).reference, None)

    def save(self, actor: str) -> Path:
        """Write the actor's unsaved changes to its archetype's file. Raises BadInput."""
        return self.save_archetype(self.resolved_of(actor).reference)

    def save_archetype(self, reference: str) -> Path:
        """All that belongs in the file is written, even if it then raises BadInput for the rest."""
        if self.problems:
            broken = self.problems[0].file
            raise BadInput(Problem(broken, "mend the broken file first"))
        as_read = {resolved.reference: resolved for resolved in self._everyone().values()}
        config, values = self.loaded.options.config, self.unsaved[reference].values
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
        """Add an enemy of an archetype, and give its id. Raises BadInput if that is broken."""
        ids = (f"{archetype_name(name)}-{n}" for n in count(1))
        free = next(candidate for candidate in ids if candidate not in self.members)
        spawn = Spawn(id=free, at=at, archetype=name, facing=-1 if facing < 0 else 1)
        started = time.time_ns()
        self.members[free] = _extra(spawn, self.archetypes())
        self._watch(started)
        return free

    def level(self) -> Level:
        """What the files, the unsaved changes and the sandbox add up to."""
        members = self.members.values()
        distinct = {id(member.resolved): member.resolved for member in members}
        settings = {key: self._tuned_with_summoned(resolved) for key, resolved in distinct.items()}
        player, *enemies = (with_settings(m.spawn, settings[id(m.resolved)]) for m in members)
        return self.loaded.level.model_copy(update={"player": player, "enemies": tuple(enemies)})

    def _values(self, resolved: LoadedArchetype) -> dict[Key, Any]:
        changes = self.unsaved.get(resolved.reference)
        return changes.values if changes else {}

    def _tuned_with_summoned(self, resolved: LoadedArchetype) -> Archetype:
        """Its settings with its own unsaved changes, and those of all that it summons."""
        own = self._tuned(resolved)
        summoned = {name: self._tuned(it) for name, it in resolved.summoned.items()}
        return own.model_copy(update={"summoned": summoned}) if summoned else own

    def _tuned(self, resolved: LoadedArchetype) -> Archetype:
        """Its settings with the unsaved changes, unless a level's `set` makes those invalid."""
        try:
            return self._with_values(resolved, self._values(resolved))
        except BadInput:
            return resolved.settings

    def _with_values(self, resolved: LoadedArchetype, values: dict[Key, Any]) -> Archetype:
        """Raises BadInput. The latest results are cached, since the panel asks on every frame."""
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
        """Each archetype, by a member's id and the kind that it summons ("" for its own)."""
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
        for name in [name for name, changes in self.unsaved.items() if not changes.values]:
            del self.unsaved[name]
        return dropped

    def _watch(self, read_at: int) -> None:
        """Folders are watched too, since a new file could hide a shipped one or mend a name."""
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


def describe_unsaved(unsaved: UnsavedTuning) -> list[str]:
    """A line for each archetype, such as "grunt: health, movement.run_speed"."""
    return [
        f"{archetype_name(reference)}: {', '.join(map('.'.join, changes.values))}"
        for reference, changes in unsaved.items()
    ]


def save_all(unsaved: UnsavedTuning) -> tuple[list[Path], list[Problem]]:
    """Save every archetype that can be saved, in this level or not. Says what became of them."""
    saved: list[Path] = []
    problems: list[Problem] = []
    for reference, changes in list(unsaved.items()):
        edits = changes.edits
        edits.reload()  # an edit that was made in the file meanwhile wins
        try:
            if reference in unsaved:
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
