"""An archetype's settings, from its parents, its own file, the level's `set` and `--set`."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import Final, NamedTuple, Self

from platformer.brain.machine import BadMind, Machine
from platformer.brain.rules.verbs import EFFECTS
from platformer.brain.scope import Mention
from platformer.content import limits
from platformer.content.characters.overrides import Override, parse_override
from platformer.content.documents.ancestry import Ancestry
from platformer.content.documents.convert import convert, part_mistakes
from platformer.content.documents.parse import parse_file
from platformer.content.documents.scalars import to_word
from platformer.content.documents.tree import (
    Location,
    Node,
    Scalar,
    Source,
    Table,
    Trail,
    find,
    merged,
    nearest,
    problem_at,
)
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import is_file, shown
from platformer.content.folders import is_yaml
from platformer.paths import SHIPPED_CONFIG, beside
from platformer.wording import no_such
from platformer.world.archetype import Archetype, archetype_name
from platformer.world.level import PLAYER_ID

NOWHERE: Final = Location(Source(""))  # where a name given on the command line was typed
# Compiling states and rules is slow, so it is skipped for an archetype with none of these keys.
_MIND_KEYS: Final = {"start", "states", "always", "phases", "numbers", "attacks", "vars", "on"}


_Use = tuple[str, bool, Node | None]  # a reference, whether it is an enemy's, and a level's `set`


class PlacedMention(NamedTuple):
    """A `Mention`, with the tree that its path leads through."""

    kind: str
    name: str
    path: Trail
    offset: int
    in_key: bool
    tree: Node

    @property
    def node(self) -> Node:
        return nearest(self.tree, *self.path)

    def problem(self, cause: str) -> Problem:
        return problem_at(self.tree, self.path, cause, self.offset, self.in_key)


def placed(mentions: Iterable[Mention], tree: Node) -> list[PlacedMention]:
    return [PlacedMention(*it, tree) for it in mentions]


@dataclass(frozen=True)
class LoadedArchetype:
    """Checked settings that remember where each value was typed."""

    settings: Archetype
    reference: str  # a name or an absolute path, as `Spawn.archetype` holds it
    files: tuple[Path, ...]  # its own file, then those that it extends
    tree: Node
    lines: Sequence[str] = ()  # of its own file, as it was read
    mentions: Sequence[PlacedMention] = ()  # all that its states and rules name
    summoned: Mapping[str, "LoadedArchetype"] = field(default_factory=dict)  # as in its settings
    on_offer: Set[str] = frozenset()  # those of `summoned` that only a plug-in might spawn

    @property
    def name(self) -> str:
        return archetype_name(self.reference)

    def place_of(self, *path: str) -> Location | None:
        """Where a setting got its value; None if it has its default."""
        node = find(self.tree, *path)
        return node.place if node else None

    def summoning(self, summoned: Mapping[str, Self], on_offer: Set[str]) -> Self:
        kinds = {name: it.settings for name, it in summoned.items()}
        settings = self.settings.model_copy(update={"summoned": kinds})
        return replace(self, settings=settings, summoned=summoned, on_offer=on_offer)


def with_summoned(*archetypes: LoadedArchetype) -> list[LoadedArchetype]:
    """These archetypes, and all that they summon or spawn, once each."""
    found: dict[int, LoadedArchetype] = {}
    for each in archetypes:
        named = (it for name, it in each.summoned.items() if name not in each.on_offer)
        found |= {id(it.tree): it for it in (each, *named)}
    return list(found.values())


def mentions_of(*archetypes: LoadedArchetype) -> list[PlacedMention]:
    """All that is named by these archetypes, and by any that they summon or spawn."""
    return [it for each in with_summoned(*archetypes) for it in each.mentions]


class ArchetypeReader:
    """Reads the archetypes for one load of a level, each file once."""

    def __init__(self, config: Path | None, sets: Iterable[str] = (), within: str = "") -> None:
        """Names are looked for first in the subfolder `within`, which is how bots are found."""
        self.config = config
        folders = [config, SHIPPED_CONFIG] if config else [SHIPPED_CONFIG]
        subfolders = [folder / within for folder in folders if within]
        self._named = [_archetypes_in(folder) for folder in (*subfolders, *folders)]
        self._overrides = [parse_override(flag) for flag in sets]
        self._unused = list(self._overrides)
        self._ancestry = Ancestry(
            self._read,
            self._parent,
            lambda path: path.name,
            lambda it: part_mistakes(it, Archetype),
        )
        self._resolved: dict[_Use, LoadedArchetype] = {}
        self._alone: dict[_Use, LoadedArchetype] = {}
        self._as_typed: dict[Path, str] = {}  # paths from the command line, for messages
        self.files: list[Path] = []  # all that were read, or tried

    @property
    def names(self) -> list[str]:
        return sorted({name for named in self._named for name in named})

    def has(self, name: str) -> bool:
        return any(name.lower() in named for named in self._named)

    def reference(self, typed: str, place: Location = NOWHERE) -> str:
        """What a name or path, typed at a place, means from anywhere."""
        typed = typed if self.has(typed) or is_yaml(typed) else to_word(typed)
        if is_yaml(typed):
            path = beside(place.source.path or Path(), typed)
            if is_file(path):
                if place is NOWHERE:
                    self._as_typed[path.resolve()] = typed
                return str(path.resolve())
            name = archetype_name(typed)
            hint = f". For the one in the config folder, write {name}" if self.has(name) else ""
            raise BadInput(place.problem(f"there is no archetype file {shown(path)}{hint}"))
        if not typed or self.has(typed):
            return typed.lower()
        is_path = "/" in typed or "\\" in typed
        known, cure = ([], "A path must end in .yaml") if is_path else (self.names, "")
        raise BadInput(place.problem(no_such("archetype", typed, known, cure)))

    def resolve(
        self, reference: str, changes: Node | None = None, *, enemy: bool
    ) -> LoadedArchetype:
        """`changes` is the level's `set`."""
        key = reference, enemy, changes
        if key not in self._resolved:
            alone = self._resolve_alone(*key)
            summoned = self._all_summoned_by(alone)
            offered = self._offered_to_plugins(alone, *summoned.values())
            self._resolved[key] = alone.summoning(offered | summoned, offered.keys() - summoned)
        return self._resolved[key]

    def _resolve_alone(
        self, reference: str, enemy: bool = True, changes: Node | None = None
    ) -> LoadedArchetype:
        """An archetype's own settings, without the archetypes that it summons."""
        key = reference, enemy, changes
        if key not in self._alone:
            layers = self._ancestry.layers(self.files_named(reference)[0]) if reference else {}
            files, trees = tuple(reversed(layers)), list(layers.values()) or [Table(NOWHERE)]
            flags = self._flags(files[:1], enemy)
            tree = reduce(merged, filter(None, [*trees, changes, *flags]))
            settings = convert(tree, Archetype)
            has_a_mind = settings.model_fields_set & _MIND_KEYS or settings.attack.on
            mentions = check_mind(settings, tree) if has_a_mind else []
            lines = trees[-1].place.source.lines
            self._alone[key] = LoadedArchetype(settings, reference, files, tree, lines, mentions)
        return self._alone[key]

    def _all_summoned_by(self, first: LoadedArchetype) -> dict[str, LoadedArchetype]:
        """All that it summons, and that those summon in turn. One may summon its own kind."""
        found: dict[str, LoadedArchetype] = {}
        to_read = [first]
        while to_read:
            maker = to_read.pop()
            for name, place in (*_summons_of(maker), *self.spawned_by(maker.mentions)):
                if len(found) >= limits.SUMMONED_KINDS:
                    cause = f"too many kinds are summoned: the limit is {limits.SUMMONED_KINDS}"
                    raise BadInput(place.problem(cause))
                if name not in found:
                    to_read.append(self._resolve_alone(self.reference(name, place)))
                    found[name] = to_read[-1]
        return found

    def spawned_by(self, mentions: Iterable[PlacedMention]) -> Iterator[tuple[str, Location]]:
        """Each archetype that some effects spawn, and where it is named. The rest are items."""
        for it in mentions:
            if it.kind == "spawn" and (self.has(it.name) or is_yaml(it.name)):
                yield it.name, it.node.place

    def with_spawnable(
        self, player: LoadedArchetype, spawnable: Mapping[str, str]
    ) -> LoadedArchetype:
        """The player, who is `self` in a level's triggers, with all that those spawn."""
        summoned = dict(player.summoned)
        for name, reference in spawnable.items():
            first = self._resolve_alone(reference)
            summoned |= {name: first, **self._all_summoned_by(first)}
        return player.summoning(summoned, player.on_offer - spawnable.keys())

    def require_spawnable(self, resolved: LoadedArchetype, items: Collection[str]) -> None:
        """Raises BadInput if it spawns what is neither an archetype nor one of these items."""
        for it in mentions_of(resolved):
            if it.kind == "spawn" and it.name not in (*resolved.summoned, *items):
                cause = no_such("archetype or item", it.name, [*self.names, *items])
                raise BadInput(it.problem(cause))

    def _offered_to_plugins(self, *makers: LoadedArchetype) -> dict[str, LoadedArchetype]:
        """Every archetype, if one of these has a plug-in's effect.

        What such an effect will spawn cannot be known, and no file is read during play.
        """
        found: dict[str, LoadedArchetype] = {}
        if any(it.kind == "plugin" and it.name in EFFECTS for it in mentions_of(*makers)):
            for name in self.names:
                with suppress(BadInput):  # a broken file is no fault of one that does not name it
                    found[name] = self._resolve_alone(name)
                    found |= self._all_summoned_by(found[name])
        return found

    def unused_flags(self) -> list[Problem]:
        """A notice for each `--set` that met nobody. Raises BadInput if it never could."""
        for archetype, tree in self._unused:
            self.reference(archetype, tree.place)
            if mistakes := part_mistakes(tree, Archetype):
                raise refusal(mistakes)
        return [
            tree.place.problem(f"this changes nothing: there is no {archetype or 'enemy'} here")
            for archetype, tree in self._unused
        ]

    def _flags(self, own: tuple[Path, ...], enemy: bool) -> list[Node]:
        """The `--set` flags for every enemy, then those for this archetype, which win."""
        general = [flag for flag in self._overrides if enemy and not flag.archetype]
        special = [flag for flag in self._overrides if _is_for(flag, own, enemy)]
        self._unused = [flag for flag in self._unused if flag not in general + special]
        return [flag.tree for flag in general + special]

    def files_named(self, reference: str) -> list[Path]:
        """The file that a reference means, then any of the same name that it hides."""
        if is_yaml(reference):
            return [Path(reference)]
        return [named[reference] for named in self._named if reference in named]

    def _read(self, path: Path) -> Node:
        self.files.append(path)
        tree = parse_file(path, self._as_typed.get(path, ""))
        if find(tree, "grid") or find(tree, "map"):
            raise BadInput(tree.place.problem("this is a level, not an archetype"))
        if not isinstance(tree, Table):
            convert(tree, Archetype)  # which says what is wrong with it
        return tree

    def _parent(self, name: Scalar, heir: Path) -> Path:
        siblings = {} if self.has(name.text) else _archetypes_in(heir.parent)
        if sibling := siblings.get(name.text.lower()):
            return sibling
        files = self.files_named(self.reference(name.text, name.place))
        return files[-1] if files[0] == heir else files[0]  # a grunt may extend the shipped grunt


def _summons_of(resolved: LoadedArchetype) -> Iterator[tuple[str, Location]]:
    """Each archetype that it names in `summons`, in any state or phase, and where."""
    own = resolved.settings
    variants = [((), own), *((path, own.changed(changes)) for path, changes in own.changes())]
    for above, settings in variants:
        for name, attack in settings.named_attacks().items():
            groups = [
                (*at, *group) for at in (above, ()) for group in (("attacks", name), ("attack",))
            ]
            key = "summons" if attack.summons else "kind"
            nodes = (find(resolved.tree, *group, key) for group in groups)
            place = next((node.place for node in nodes if node), resolved.tree.place)
            if attack.kind == "summon" and not attack.summons:
                raise BadInput(place.problem("kind is summon, so `summons` must name an archetype"))
            if attack.summons:
                yield attack.summons, place


def _archetypes_in(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("[!.]*"), reverse=True)  # so that .yaml wins over .yml
    return {path.stem.lower(): path.resolve() for path in paths if is_yaml(path)}


def _is_for(flag: Override, own: tuple[Path, ...], enemy: bool) -> bool:
    if is_yaml(flag.archetype):
        return is_file(Path(flag.archetype)) and Path(flag.archetype).resolve() in own
    name = flag.archetype.lower()
    return name in (path.stem.lower() for path in own) or (name == PLAYER_ID and not enemy)


def check_mind(settings: Archetype, tree: Node) -> list[PlacedMention]:
    """All that an archetype's states and rules name. Raises BadInput with their mistakes."""
    try:
        return placed(Machine(settings).findings.mentions, tree)
    except BadMind as error:
        raise refusal(problem_at(tree, *it) for it in error.mistakes) from None
