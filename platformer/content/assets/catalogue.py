"""The shipped skins.yaml, themes.yaml and sounds.yaml, with a project's own laid over them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from pathlib import Path
from typing import Final, NamedTuple

from pydantic import BaseModel

from platformer.content.assets.media import SOUND_SUFFIXES, own_files
from platformer.content.documents.ancestry import Ancestry
from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import (
    Node,
    Scalar,
    Table,
    Trail,
    find,
    merged,
)
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import is_file
from platformer.content.folders import YAML_SUFFIXES
from platformer.content.project import ASSETS, project_folder
from platformer.look.names import FileName, to_key
from platformer.look.settings import LookSettings
from platformer.look.skins import SOURCES, Skin, Skins
from platformer.look.sounds import Clip, Sounds, clips_named
from platformer.look.themes import Theme, Themes
from platformer.paths import SHIPPED_ASSETS
from platformer.wording import no_such, quoted, suggestion
from platformer.world.archetype import Archetype
from platformer.world.level import Level

KINDS: Final = ("skins", "themes", "sounds")  # each is a file in assets/
DEFAULT_SKIN: Final[str] = LookSettings.model_fields["sprite"].default
DEFAULT_THEME: Final[str] = Level.model_fields["theme"].default

_OF_ONE_SOURCE: Final = ("frame", "animations", "idle", "walk", "jump", "fall", "feet")


class _Entry(NamedTuple):
    """A skin or a theme, in the file that is being read or else in the shipped one."""

    name: str
    is_own: bool


@dataclass
class Catalogue:
    """Names are keys, as `to_key` spells them, and every file is named by its whole path."""

    folder: Path | None  # the project's folder
    skins: dict[str, Skin] = field(default_factory=dict)
    themes: dict[str, Theme] = field(default_factory=dict)
    sounds: list[tuple[Sounds, Node]] = field(default_factory=list)  # the project's first
    typed: dict[str, dict[str, Node]] = field(default_factory=dict)  # each skin and theme, by kind

    def own(self, kind: str) -> list[str]:
        """The skins or themes that the project's file adds or changes."""
        files = ((name, node.place.source.path) for name, node in self.typed[kind].items())
        return [name for name, file in files if file and file.parent != SHIPPED_ASSETS]

    def music(self, *names: str) -> Iterator[Clip]:
        """The music that has these names, the best first. A name may be a file in assets/."""
        for name in names:
            if self.folder and name.lower().endswith(SOUND_SUFFIXES):
                yield Clip(file=str(self.folder / ASSETS / name.replace("\\", "/")))
            for sounds, _ in self.sounds:
                yield from clips_named(sounds.music, [name])


def asset_files(folder: Path | None) -> list[tuple[str, Path]]:
    """The kind and path of each file that would be read, whether or not it exists."""
    own = [] if folder is None or folder / ASSETS == SHIPPED_ASSETS else [folder / ASSETS]
    return [
        (kind, assets / f"{kind}{suffix}")
        for assets in (SHIPPED_ASSETS, *own)
        for kind in KINDS
        for suffix in YAML_SUFFIXES
    ]


def read_catalogue(folder: Path | None) -> Catalogue:
    """`folder` is a project's. Raises BadInput with all the mistakes in its three files."""
    catalogue = Catalogue(folder)
    problems: list[Problem] = []
    for kind, path in asset_files(folder):
        try:
            if is_file(path):
                _add_file(catalogue, kind, parse_file(path))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise refusal(problems)
    return catalogue


def _add_file(catalogue: Catalogue, kind: str, tree: Node) -> None:
    if kind == "sounds":
        catalogue.sounds.insert(0, (convert(tree, Sounds), tree))
        return
    tree = _inherited(tree, kind, catalogue.typed.setdefault(kind, {}))
    if kind == "skins":
        catalogue.skins |= convert(tree, Skins).skins
    else:
        catalogue.themes |= convert(tree, Themes).themes


def _inherited(tree: Node, kind: str, known: dict[str, Node]) -> Node:
    """The file with each `extends` written out. Adds its entries to `known`."""
    group = find(tree, kind)
    if not isinstance(tree, Table) or not isinstance(group, Table):
        return tree
    own: dict[str, Node] = {}
    for key, node in group.entries:
        if to_key(key.text) in own:
            raise BadInput(key.place.problem(f"{quoted(key.text)} is repeated. Keep only one"))
        own[to_key(key.text)] = node

    def parent(name: Scalar, heir: _Entry) -> _Entry:
        key = to_key(name.text)
        if key in own and key != heir.name:
            return _Entry(key, is_own=True)
        if key in known:  # so a skin may extend the shipped one of its own name
            return _Entry(key, is_own=False)
        others = [other for other in known | own if other != heir.name]
        raise BadInput(name.place.problem(no_such(kind[:-1], name.text, others)))

    def read(entry: _Entry) -> Node:
        """An entry with a shipped name, and no parents or pictures, changes the shipped one."""
        node = (own if entry.is_own else known)[entry.name]
        is_new = entry.name not in known or any(find(node, it) for it in ("extends", *SOURCES))
        return merged(known[entry.name], node) if entry.is_own and not is_new else node

    ancestry = Ancestry(read, parent, lambda entry: entry.name)
    entries = tuple(
        (key, reduce(_extended, ancestry.layers(_Entry(to_key(key.text), is_own=True)).values()))
        for key, _ in group.entries
    )
    known |= {to_key(key.text): node for key, node in entries}
    written_out = group._replace(entries=entries)
    return tree._replace(
        entries=tuple((k, written_out if v is group else v) for k, v in tree.entries)
    )


def _extended(base: Node, over: Node) -> Node:
    """Merge key by key. A skin with another kind of source drops its parent's frames."""
    source = next((key for key in SOURCES if find(over, key)), None)
    if source and isinstance(base, Table) and not find(base, source):
        base = reduce(Table.without, (*SOURCES, *_OF_ONE_SOURCE), base)
    return merged(base, over)


def file_names(value: object, trail: Trail = ()) -> Iterator[tuple[Trail, FileName]]:
    """Each file that some settings name, and the keys that lead to it."""
    if isinstance(value, FileName):
        yield trail, value
    elif isinstance(value, tuple | dict | BaseModel):
        for step, part in enumerate(value) if isinstance(value, tuple) else dict(value).items():
            yield from file_names(part, (*trail, step))


def own_files_in(settings: object) -> list[Path]:
    """The files that some settings name, less arcade's resources and the drawings."""
    return own_files(name for _, name in file_names(settings))


def catalogue_near(*near: Path | None) -> Catalogue:
    """The catalogue of the project that holds these files or the current folder, as last saved.

    If its lists have mistakes, which `check` and the window report, it is the shipped catalogue.
    """
    folder = project_folder(*near)
    stats = (path.stat() for _, path in asset_files(folder) if is_file(path))
    return _catalogue(folder, tuple((stat.st_mtime_ns, stat.st_size) for stat in stats))


def everyone_in(archetypes: Iterable[Archetype]) -> list[Archetype]:
    """These archetypes and all that they can summon, each once."""
    found = {id(it): it for one in archetypes for it in (one, *one.summoned.values())}
    return list(found.values())


def skins_of(archetypes: Iterable[Archetype]) -> list[str]:
    """Each skin that these, or those that they summon, may wear in any state or phase."""
    names = []
    for settings in everyone_in(archetypes):
        names.append(settings.look.sprite)
        names += (changes.get("look", {}).get("sprite") for _, changes in settings.changes())
    return list(dict.fromkeys(filter(None, names)))


def skins_in(level: Level) -> list[str]:
    of_items = [kind.sprite for kind in level.items.values() if kind.sprite]
    return [*skins_of(spawn.settings for spawn in level.spawns), *of_items]


def unknown_looks(level: Level, catalogue: Catalogue) -> list[Problem]:
    """A notice for each skin or theme that the level names and that does not exist."""
    wanted: list[tuple[str, str, Collection[str], str]] = [
        ("theme", level.theme, catalogue.themes, DEFAULT_THEME),
        *(("skin", name, catalogue.skins, DEFAULT_SKIN) for name in skins_in(level)),
    ]
    return [
        Problem(
            "",
            f"there is no {kind} called {quoted(name)}, so {default} is drawn. "
            + suggestion(name, known),
        )
        for kind, name, known, default in wanted
        if to_key(name) not in known
    ]


@lru_cache(maxsize=4)
def _catalogue(folder: Path | None, _version: object) -> Catalogue:
    try:
        return read_catalogue(folder)
    except BadInput:
        return read_catalogue(None)
