"""What a level has from its game: kinds of item, and variables."""

from functools import cache, reduce
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import Node, Table, merged, setting_name
from platformer.content.game_file import Game
from platformer.content.project import game_files_for
from platformer.paths import SHIPPED_ASSETS

_SHARED: Final = ("items", "vars")  # a mistake in any other key of a game.yaml stops no level


class GameWide(NamedTuple):
    game: Game  # with only the shared keys filled in, and the level's items laid over its own
    tree: Node
    files: tuple[Path, ...]  # the user's


def game_wide(level: Path, config: Path | None, level_tree: Node | None = None) -> GameWide:
    """Raises BadInput."""
    files = game_files_for(level, config)
    own = tuple(file for file in files if file.parent != SHIPPED_ASSETS)
    trees = [_only(parse_file(it) if it in own else _shipped(it), _SHARED) for it in files]
    if level_tree is not None:
        trees.append(_only(level_tree, ("items",)))
    tree = reduce(merged, trees)
    return GameWide(convert(tree, Game), tree, own)


_shipped: Final = cache(parse_file)


def _only(tree: Node, keys: tuple[str, ...]) -> Node:
    entries = tree.entries if isinstance(tree, Table) else ()
    return Table(tree.place, tuple(it for it in entries if setting_name(it[0].text) in keys))
