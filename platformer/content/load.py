"""Levels and archetypes by name or path, with the command line's options applied."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from platformer.content.characters.archetypes import (
    NOWHERE,
    ArchetypeReader,
    LoadedArchetype,
    PlacedMention,
    mentions_of,
    with_summoned,
)
from platformer.content.characters.overrides import pinned
from platformer.content.documents.convert import valid_part
from platformer.content.documents.tree import Location, Node, Source, Table, find, from_plain
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import shown
from platformer.content.folders import config_folder, find_level, is_yaml
from platformer.content.layout import Layout
from platformer.content.levels.faults import idle_doors, unknown_names
from platformer.content.levels.mentions import (
    check_mentions,
    read_scripts,
)
from platformer.content.levels.reader import LayoutReader
from platformer.content.levels.spawns import LoadedSpawn, cast_enemies
from platformer.content.project import GameWide, game_wide, item_names
from platformer.settings import Position, Settings
from platformer.wording import no_such
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.level import PLAYER_ID, Level


class Options(Settings):
    """What the command line can change about a level."""

    config: Path | None = None
    player: str | None = None
    start: Position | None = None
    sets: tuple[str, ...] = ()
    vars: tuple[tuple[str, float], ...] = ()  # first values, by names such as "game.dash"
    carried: tuple[tuple[str, float], ...] = ()  # from saved progress, so some may be gone
    tile_size: float | None = None  # pixels of a map to one tile, in a host's game


NO_OPTIONS: Final = Options()


@dataclass(frozen=True)
class LoadedLevel:
    """A checked level that remembers its files, and where each part of it was typed."""

    level: Level
    path: Path
    options: Options  # with whole paths, so that they mean the same from any folder
    files: tuple[Path, ...]  # all that were read
    read_at: int  # the time.time_ns() before they were
    notices: tuple[Problem, ...]
    members: tuple[LoadedSpawn, ...]  # the player, then the enemies
    typed: tuple[Node, ...]  # where each of the level's things was written
    tree: Node | None  # of the level file; None for a bare map
    unsaved_text: str | None  # the editor's, if it was read in place of the file
    mentions: Sequence[PlacedMention]  # all that its characters, triggers and items name

    @property
    def archetypes(self) -> list[LoadedArchetype]:
        """The archetypes of everyone who can turn up in the level, once each."""
        return with_summoned(*(it.resolved for it in self.members))

    @property
    def counters(self) -> set[str]:
        """The variables that a `let` works out from their own last values."""
        uses = {(it.kind, it.name, it.path) for it in self.mentions}
        return {name for kind, name, path in uses if kind == "set" and ("read", name, path) in uses}


def load_level(
    name_or_path: str | Path, options: Options = NO_OPTIONS, unsaved_text: str | None = None
) -> LoadedLevel:
    """Read a level file or a map. Raises BadInput with all of its mistakes."""
    read_at, path = time.time_ns(), find_level(name_or_path)
    name = str(path) if path == Path(name_or_path) else shown(path)
    archetypes = ArchetypeReader(config_folder(options.config, path), options.sets)
    options = _pinned(options, archetypes)
    layout, player, enemies, shared = _read_parts(path, name, unsaved_text, options, archetypes)

    others = [it.resolved for it in enemies]
    named = mentions_of(player, *others)
    scripts = read_scripts(
        layout.level, layout.typed, player.settings, shared.tree, archetypes, named
    )
    player = archetypes.with_spawnable(player, scripts.spawnable)
    hero = _player_spawn(layout, player, options.start)
    level = layout.level.model_copy(update={"player": hero.spawn, "spawnable": scripts.spawnable})

    mentions = [*mentions_of(player, *others), *scripts.mentions]
    missing_places = check_mentions(level, mentions, archetypes.names)
    unused_flags = archetypes.unused_flags()  # now that all whom triggers spawn have been met
    doors = dict.fromkeys(it.as_warning() for it in idle_doors(level, layout.typed, mentions))
    unwanted = {f"game.{name}" for name in shared.borrowed} - {it.name for it in mentions}
    files = [path.resolve(), *layout.files, *shared.files, *archetypes.files]
    return LoadedLevel(
        level=level.model_copy(update={"vars": first_values(level.vars, unwanted, options)}),
        path=path.resolve(),
        options=options,
        files=tuple(dict.fromkeys(files)),
        read_at=read_at,
        notices=(*layout.notices, *doors, *unused_flags, *missing_places),
        members=(hero, *enemies),
        typed=tuple(layout.typed),
        tree=layout.tree,
        unsaved_text=unsaved_text,
        mentions=mentions,
    )


def _pinned(options: Options, archetypes: ArchetypeReader) -> Options:
    """The same options, with every path made absolute."""
    player = options.player and archetypes.reference(options.player)
    sets = tuple(map(pinned, options.sets))
    return options.model_copy(update={"config": archetypes.config, "player": player, "sets": sets})


def _read_parts(
    path: Path, name: str, text: str | None, options: Options, archetypes: ArchetypeReader
) -> tuple[Layout, LoadedArchetype, list[LoadedSpawn], GameWide]:
    """The layout, with its enemies and what it has from its game, and where those came from.

    It reads on after a mistake where it can, so that one BadInput tells of them all.
    """
    reference, problems = options.player or PLAYER_ID, list[Problem]()
    try:
        player = archetypes.resolve(reference, enemy=False)
    except BadInput as error:
        problems += error.problems
        player = LoadedArchetype(Archetype(), reference, (), Table(NOWHERE))
    reader = LayoutReader(
        archetypes,
        lambda tree: game_wide(path, options.config, tree).game.items,
        (player.settings.body.width, player.settings.body.height),
        options.start is None,
        options.tile_size,
    )
    try:
        layout = reader.read(path, name, text)
        problems += layout.problems
        if (changes := find(layout.tree, "player", "set")) and not problems:
            player = archetypes.resolve(reference, changes, enemy=False)
        enemies = cast_enemies(layout.requests, archetypes)
        shared = game_wide(path, options.config, layout.tree)
    except BadInput as error:
        raise refusal([*problems, *error.problems]) from None
    known = {
        "enemies": tuple(it.spawn for it in enemies),
        "items": layout.level.items | shared.game.items,
        "vars": {f"game.{name}": it for name, it in shared.game.vars.items()} | layout.level.vars,
    }
    layout.level = layout.level.model_copy(update=known)
    if not layout.problems:  # or a switch would be blamed for a door that has a mistake
        problems += unknown_names(layout.level, layout.typed)
    if problems:
        raise refusal(problems)
    return layout, player, enemies, shared


def _player_spawn(layout: Layout, player: LoadedArchetype, start: Position | None) -> LoadedSpawn:
    known = {
        "at": start or layout.level.player.at,
        "archetype": player.reference,
        "settings": player.settings,
        "overrides": valid_part(find(layout.tree, "player", "set"), Archetype),
    }
    place = Location(Source("--start")) if start else layout.player_place
    return LoadedSpawn(layout.level.player.model_copy(update=known), player, place)


def first_values(
    declared: dict[str, float], unwanted: set[str], options: Options
) -> dict[str, float]:
    """Raises BadInput if `--var` names one that is not declared."""
    for name, _ in options.vars:
        if name not in declared:
            meant = next((it for it in declared if it.partition(".")[2] == name), None)
            cause = no_such("variable", name, [meant] if meant else declared)
            raise BadInput(Problem(f"--var {name}", cause))
    carried = dict(options.carried)
    kept = {name: carried.get(name, it) for name, it in declared.items() if name not in unwanted}
    return kept | dict(options.vars)


def load_archetype(name_or_path: str | Path, options: Options = NO_OPTIONS) -> LoadedArchetype:
    """Read one archetype. A `--set` that names no archetype applies to it, as to an enemy."""
    file = Path(name_or_path) if is_yaml(name_or_path) else None
    is_bot = file is not None and file.resolve().parent.name == "bots"  # bots extend bots
    config = config_folder(options.config, file)
    archetypes = ArchetypeReader(config, options.sets, "bots" if is_bot else "")
    resolved = archetypes.resolve(archetypes.reference(str(name_or_path)), enemy=True)
    archetypes.unused_flags()  # those for other archetypes are still checked
    if any(it.kind == "spawn" for it in mentions_of(resolved)):
        archetypes.require_spawnable(resolved, item_names(resolved.files[0], config))
    return resolved


def load_player(options: Options = NO_OPTIONS, beside: Path | None = None) -> LoadedArchetype:
    """The player that would be met by the archetype or level in the file `beside`."""
    archetypes = ArchetypeReader(config_folder(options.config, beside), options.sets)
    return archetypes.resolve(archetypes.reference(options.player or PLAYER_ID), enemy=False)


def resolve_again(level: Level, options: Options) -> Level:
    """The level with everyone's settings read anew, given the `options` of its `LoadedLevel`."""
    archetypes = ArchetypeReader(options.config, options.sets)
    player, *enemies = (_anew(spawn, level, archetypes, options) for spawn in level.spawns)
    archetypes.unused_flags()  # for the mistakes in them
    return level.model_copy(update={"player": player, "enemies": tuple(enemies)})


def _anew(spawn: Spawn, level: Level, archetypes: ArchetypeReader, options: Options) -> Spawn:
    enemy = spawn.id != PLAYER_ID
    place = Location(Source(f"{spawn.id} ({archetype_name(spawn.archetype)})"))
    typed = spawn.archetype if enemy else options.player or spawn.archetype
    changes = from_plain(spawn.overrides, place) if spawn.overrides else None
    resolved = archetypes.resolve(archetypes.reference(typed, place), changes, enemy=enemy)
    if not enemy:
        resolved = archetypes.with_spawnable(resolved, level.spawnable)
    return spawn.model_copy(update={"settings": resolved.settings, "archetype": resolved.reference})
