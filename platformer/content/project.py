"""A user's own game: the folder that holds its game.yaml, assets/, config/ and levels/."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path
from typing import Final, NamedTuple

from platformer.brain.settings.character import Variables
from platformer.content import limits
from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_file, parse_text
from platformer.content.documents.tree import (
    Node,
    Scalar,
    Table,
    entries_of,
    find,
    merged,
    nearest,
    nested,
    setting_name,
)
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import is_file, shown
from platformer.content.folders import CONFIG, LEVELS, counting_order, is_yaml, level_files
from platformer.content.levels.kinds import levels_within
from platformer.paths import SHIPPED_ASSETS, SHIPPED_LEVELS, user_folder
from platformer.settings import Settings, named, option
from platformer.wording import quoted, suggestion
from platformer.world.things.item import ItemKind

GAME_FILE: Final = "game.yaml"
ASSETS: Final = "assets"
MOST_LEVELS: Final = 1000

_SHARED: Final = ("items", "vars")  # a mistake in any other key of a game.yaml stops no level


class Game(Settings):
    title: str = option("", "On the menu. By default, its folder's name.", most=80)
    subtitle: str = option("", "A line under the title.", most=200)
    campaign: tuple[str, ...] = option(
        (),
        "The levels in order, by their file names. By default, all in levels/.",
        most=MOST_LEVELS,
    )
    extras: tuple[str, ...] = option(
        (), "Levels that are listed after the campaign.", most=MOST_LEVELS
    )
    title_level: str = option("", "The level that plays behind the menu. By default the first.")
    ending: str = option("", "What is said when the last level is won.", most=1000)
    id: str = option("", "What progress is kept under, so that the title can change.")
    vars: Variables = named("Variables that last from level to level, read as `game.NAME`.")
    items: dict[str, ItemKind] = named("Kinds of item, for every level.", limits.ITEM_KINDS)

    def after(self, name: str) -> str | None:
        later = self.campaign[self.campaign.index(name) + 1 :] if name in self.campaign else ()
        return later[0] if later else None


@dataclass(frozen=True)
class Project:
    folder: Path | None  # None where the user has no files of their own
    game: Game  # with its defaults filled in
    is_demo: bool  # there is no game.yaml, so the title and the campaign are the shipped ones

    @property
    def progress_file(self) -> Path:
        if self.is_demo:
            return user_folder() / "progress.json"
        return user_folder() / "games" / self.key / "progress.json"

    @property
    def key(self) -> str:
        """A name that suits a folder on any system, and that no other game has."""
        name = self.game.id or self.game.title
        words = re.findall(r"[a-z0-9]+", name.lower()[:40])
        return "-".join([*words, hashlib.sha256(name.encode()).hexdigest()[:8]])

    def levels(self) -> dict[str, Path]:
        """Every level that has a name: its own, then the shipped ones."""
        return level_files(self.folder)


def is_game_file(path: Path) -> bool:
    """A level or an archetype may be called game.yaml too."""
    if path.name != GAME_FILE or path.resolve().parent.name == CONFIG or not is_file(path):
        return False
    with suppress(BadInput):
        tree = parse_file(path)
        return not (find(tree, "grid") or find(tree, "map"))
    return path.resolve().parent.name != LEVELS


def is_project(folder: Path) -> bool:
    if folder / ASSETS == SHIPPED_ASSETS:
        return False
    has_config, has_levels, has_assets = (
        os.path.isdir(folder / name)  # noqa: PTH112 - which, unlike pathlib, takes any name
        for name in (CONFIG, LEVELS, ASSETS)
    )
    return (has_config or has_levels) and (has_assets or is_game_file(folder / GAME_FILE))


def project_folder(*near: Path | None) -> Path | None:
    """The project that holds the first of these that is in one, or else the current folder."""
    for place in (*filter(None, near), Path()):
        with suppress(OSError, ValueError):  # a recording may name a place on another machine
            start = place.resolve()
            if start.is_relative_to(SHIPPED_LEVELS):  # which may be installed within any game
                continue
            if is_game_file(start) or is_game_file(start / GAME_FILE):
                return start if start.is_dir() else start.parent
            if found := next(filter(is_project, (start, *start.parents)), None):
                return found
    return None


def demo_project(folder: Path | None = None) -> Project:
    return Project(folder, convert(_shipped("campaign.yaml"), Game), is_demo=True)


def find_project(*near: Path | None) -> Project:
    """Raises BadInput with all the mistakes in its game.yaml."""
    folder = project_folder(*near)
    if folder is None or not is_game_file(folder / GAME_FILE):
        return demo_project(folder)
    return own_project(folder)


def own_project(folder: Path) -> Project:
    """The user's game in a folder. A missing game.yaml counts as an empty one."""
    file = folder / GAME_FILE
    tree = parse_file(file) if is_file(file) else parse_text("", shown(file))
    return Project(folder, _read_game(folder, tree), is_demo=False)


def _read_game(folder: Path, tree: Node) -> Game:
    game, known = convert(tree, Game), level_files(folder)
    own_levels = cache(lambda: _own_levels(folder))  # it reads every one
    problems: list[Problem] = []

    def level(typed: str, *trail: str | int) -> str:
        name = level_name(typed)
        if name not in known:
            hint = suggestion(name, own_levels() or known)
            cause = f"there is no level called {quoted(typed)}. {hint}"
            problems.append(nearest(tree, *trail).place.problem(cause))
        return name

    campaign = [level(name, "campaign", i) for i, name in enumerate(game.campaign)]
    extras = [level(name, "extras", i) for i, name in enumerate(game.extras)]
    title_level = game.title_level and level(game.title_level, "title_level")
    problems += _campaign_repeats(campaign, tree)
    campaign = campaign or [n for n in own_levels() if n not in (*extras, title_level)]
    if not campaign:
        problems.append(tree.place.problem(f"the game has no levels: put one in {LEVELS}/"))
    if problems:
        raise refusal(problems)
    filled = {
        "title": " ".join(game.title.split()) or folder.name,
        "campaign": tuple(campaign),
        "extras": tuple(extras),
        "title_level": title_level or campaign[0],
    }
    return game.model_copy(update=filled)


def level_name(typed: str) -> str:
    """`levels/Cellar.yaml` is cellar."""
    name = typed.strip().lower().replace("\\", "/").removeprefix(f"{LEVELS}/")
    return re.sub(r"\.(ya?ml|tmx|tmj|ldtk|json)$", "", name)


def exit_level(project: Project, typed: str, here: Path) -> Path:
    """Where an exit in the level `here` leads: to a named level, or to a file beside that one.

    Raises BadInput, with no place, if there is no such level.
    """
    name, levels = level_name(typed), project.levels()
    beside = {path.stem.lower(): path for path in sorted(here.parent.glob("*.y*ml"))}
    is_own = name in levels and not levels[name].is_relative_to(SHIPPED_LEVELS)
    if path := levels.get(name) if is_own else beside.get(name) or levels.get(name):
        return path
    cause = f"there is no level called {quoted(typed)}. {suggestion(name, [*beside, *levels])}"
    raise BadInput(Problem("", cause))


def _own_levels(folder: Path) -> list[str]:
    paths = levels_within(folder / LEVELS)
    names = {level_name(path.relative_to(folder / LEVELS).as_posix()) for path in paths}
    return sorted(names, key=counting_order)


def _campaign_repeats(campaign: list[str], tree: Node) -> list[Problem]:
    """Progress is kept by a level's name, so a campaign with one twice would never end."""
    return [
        nearest(tree, "campaign", index).place.problem(f"{quoted(name)} is in the campaign twice")
        for index, name in enumerate(campaign)
        if campaign.index(name) < index
    ]


class GameWide(NamedTuple):
    """What a level has from its game: kinds of item, and variables."""

    game: Game  # with only the shared keys filled in, and the level's items laid over its own
    tree: Node
    files: tuple[Path, ...]  # the user's
    borrowed: frozenset[str]  # the variables that only the demo campaign declares


def game_wide(level: Path, config: Path | None, level_tree: Node | None = None) -> GameWide:
    """The shipped items, the demo's if it is no game of the user's, game.yaml's, and the level's.

    Each is laid over those before. Raises BadInput.
    """
    folder = project_folder(level, config)
    files = (folder / GAME_FILE,) if folder and is_game_file(folder / GAME_FILE) else ()
    own = [_only(parse_file(it), _SHARED) for it in files]
    typed = [*own, _only(level_tree, ("items",))] if level_tree else own
    kinds = [(name.text, kind) for tree in typed for name, kind in _kinds(tree)]
    # A shipped item can be adjusted, but one with its own `take` is another item by that name.
    shipped = [_without(_shipped("items.yaml"), [name for name, it in kinds if find(it, "take")])]
    if not own:  # the demo's are not the user's to adjust, so one declared again starts afresh
        shipped.append(_without(_shipped("campaign.yaml"), [name for name, _ in kinds]))
    elif level.resolve().is_relative_to(SHIPPED_LEVELS):
        shipped.append(_only(_shipped("campaign.yaml"), _SHARED))
    tree = reduce(merged, [*shipped, *typed])
    game = convert(tree, Game)
    borrowed = (name for name in game.vars if not any(find(it, "vars", name) for it in own))
    return GameWide(game, tree, files, frozenset(borrowed))


def shipped_items() -> dict[str, ItemKind]:
    return convert(_shipped("items.yaml"), Game).items


def item_names(near: Path, config: Path | None) -> list[str]:
    """The items that a game has, or that any of its levels adds. It reads every level."""
    names, folder = list(game_wide(near, config).game.items), project_folder(near, config)
    with suppress(BadInput):  # a broken level is reported when it is checked
        for path in filter(is_yaml, levels_within((folder or near.parent.parent) / LEVELS)):
            names += (name.text for name, _ in _kinds(parse_file(path)))
    return names


@cache
def _shipped(name: str) -> Node:
    return parse_file(SHIPPED_ASSETS / name)


def _kinds(tree: Node) -> tuple[tuple[Scalar, Node], ...]:
    return entries_of(find(tree, "items"))


def _only(tree: Node, keys: tuple[str, ...]) -> Node:
    kept = (it for it in entries_of(tree) if setting_name(it[0].text) in keys)
    return Table(tree.place, tuple(kept))


def _without(tree: Node, names: list[str]) -> Node:
    """The shared keys of a shipped file, less some kinds of item."""
    kept = Table(tree.place, tuple(it for it in _kinds(tree) if it[0].text not in names))
    return merged(_only(tree, ("vars",)), nested(["items"], kept))
