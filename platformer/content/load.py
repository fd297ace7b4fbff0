"""Levels and archetypes by name or path, with the command line's options applied."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from platformer.brain.scope import Mention
from platformer.content.characters.archetypes import NOWHERE, ArchetypeReader, LoadedArchetype
from platformer.content.characters.overrides import pinned
from platformer.content.documents.convert import sound_part
from platformer.content.documents.tree import Location, Node, Source, find, from_plain
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import shown
from platformer.content.folders import config_folder, find_level, is_yaml
from platformer.content.levels.faults import idle_doors, unknown_names
from platformer.content.levels.layout import LayoutReader
from platformer.content.levels.mentions import Written, read_scripts, unknown_mentions, written_in
from platformer.content.levels.spawns import LoadedSpawn, cast_enemies
from platformer.content.project import game_wide, item_names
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
    carried: tuple[tuple[str, float], ...] = ()  # likewise from the progress, so some may be gone
    tile_size: float | None = None  # a host game's pixels, in which arcade bounds a lift


NO_OPTIONS: Final = Options()


@dataclass(frozen=True)
class LoadedLevel:
    level: Level
    path: Path
    options: Options  # as they were used: they mean the same from any folder
    files: tuple[Path, ...]  # all that were read
    read_at: int  # the time.time_ns() before they were
    notices: tuple[Problem, ...]
    members: tuple[LoadedSpawn, ...]  # the player, then the enemies
    typed: tuple[Node, ...]  # where each of the level's things was written
    tree: Node | None  # of the level file; None for a bare map
    unsaved_text: str | None = None  # the editor's, if it was read in place of the file
    written: tuple[Written, ...] = ()  # all that its characters, triggers and items name

    @property
    def mentions(self) -> list[Mention]:
        return [it for each in self.written for it in each.mentions]

    @property
    def counters(self) -> set[str]:
        """The variables that a `let` works out from their own last values."""
        uses = {(it.kind, it.name, it.path) for it in self.mentions}
        return {name for kind, name, path in uses if kind == "set" and ("read", name, path) in uses}


def load_level(
    name_or_path: str | Path, options: Options = NO_OPTIONS, unsaved_text: str | None = None
) -> LoadedLevel:
    """Read a level file or a Tiled map. Raises BadInput with all of its mistakes."""
    read_at, path = time.time_ns(), find_level(name_or_path)
    config = config_folder(options.config, path)
    archetypes = ArchetypeReader(config, options.sets)
    reference = archetypes.reference(options.player or PLAYER_ID)
    problems: list[Problem] = []
    try:
        player = archetypes.resolve(reference, enemy=False)
    except BadInput as error:
        problems += error.problems
        player = LoadedArchetype(Archetype(), reference, (), from_plain({}, NOWHERE))
    size = player.settings.body.width, player.settings.body.height
    try:
        reader = LayoutReader(
            archetypes,
            lambda tree: game_wide(path, config, tree).game.items,
            size,
            options.start is None,
            options.tile_size,
        )
        name = str(path) if path == Path(name_or_path) else shown(path)
        layout = reader.read(path, name, unsaved_text)
        problems += layout.problems
        if (changes := find(layout.tree, "player", "set")) and not problems:
            player = archetypes.resolve(reference, changes, enemy=False)
        enemies = cast_enemies(layout.requests, archetypes)
        wide = game_wide(path, config, layout.tree)
        game_vars = {f"game.{name}": it for name, it in wide.game.vars.items()}
        known = {
            "enemies": tuple(member.spawn for member in enemies),
            "items": layout.level.items | wide.game.items,
            "vars": game_vars | layout.level.vars,
        }
        level = layout.level.model_copy(update=known)
        if not layout.problems:  # or a switch would be blamed for a door that has a mistake
            problems += unknown_names(level, layout.typed)
    except BadInput as error:
        problems += error.problems
    if problems:
        raise refusal(problems)

    start = options.start or layout.level.player.at
    overrides = sound_part(changes, Archetype) if changes else {}
    hero = layout.level.player.model_copy(
        update={"at": start, "archetype": reference, "overrides": overrides}
    )
    start_place = Location(Source("--start")) if options.start else layout.player_place
    cast = [member.resolved for member in enemies]
    named = written_in([player, *cast])
    scripts = read_scripts(level, layout.typed, player.settings, wide.tree, archetypes, named)
    player = archetypes.with_spawnable(player, scripts.spawnable)
    hero = hero.model_copy(update={"settings": player.settings})
    level = level.model_copy(update={"player": hero, "spawnable": scripts.spawnable})
    written = [*written_in([player, *cast]), *scripts.written]
    if problems := list(unknown_mentions(level, written, archetypes.names)):
        raise refusal(problems)
    unused = tuple(archetypes.unused_flags())  # now that all whom triggers spawn have been met
    mentions = [it for each in written for it in each.mentions]
    unwanted = {f"game.{name}" for name in wide.borrowed} - {it.name for it in mentions}
    level = level.model_copy(update={"vars": first_values(level.vars, unwanted, options)})
    return LoadedLevel(
        level=level,
        path=path.resolve(),
        options=options.model_copy(
            update={
                "config": config,
                "player": options.player and reference,
                "sets": tuple(map(pinned, options.sets)),
            }
        ),
        files=tuple(dict.fromkeys([path.resolve(), *layout.files, *wide.files, *archetypes.files])),
        read_at=read_at,
        notices=(
            *layout.notices,
            *dict.fromkeys(it.as_warning() for it in idle_doors(level, layout.typed, mentions)),
            *unused,
            *unknown_mentions(level, written, (), optional=True),
        ),
        members=(LoadedSpawn(hero, player, start_place), *enemies),
        typed=tuple(layout.typed),
        tree=layout.tree,
        unsaved_text=unsaved_text,
        written=tuple(written),
    )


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
    tuple(archetypes.unused_flags())  # those for other archetypes are still checked
    if any(it.kind == "spawn" for each in resolved.family() for it in each.mentions):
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
    tuple(archetypes.unused_flags())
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
