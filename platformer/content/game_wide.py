"""What a level has from its game: kinds of item, and variables."""

from contextlib import suppress
from functools import cache, reduce
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import (
    Node,
    Scalar,
    Table,
    find,
    merged,
    nested,
    setting_name,
)
from platformer.content.errors import BadInput
from platformer.content.folders import LEVELS, is_yaml
from platformer.content.game_file import Game
from platformer.content.levels.kinds import levels_within
from platformer.content.project import game_files_for, project_folder
from platformer.paths import SHIPPED_ASSETS
from platformer.world.things.item import ItemKind

_SHARED: Final = ("items", "vars")  # a mistake in any other key of a game.yaml stops no level


class GameWide(NamedTuple):
    game: Game  # with only the shared keys filled in, and the level's items laid over its own
    tree: Node
    files: tuple[Path, ...]  # the user's
    borrowed: frozenset[str]  # the variables that only the demo campaign declares


def game_wide(level: Path, config: Path | None, level_tree: Node | None = None) -> GameWide:
    """Raises BadInput."""
    files = game_files_for(level, config)
    own = tuple(file for file in files if file.parent != SHIPPED_ASSETS)
    trees = [_only(parse_file(it) if it in own else _shipped(it), _SHARED) for it in files]
    shipped = len(files) - len(own)
    own_trees = trees[shipped:]
    if level_tree is not None:
        trees.append(_only(level_tree, ("items",)))
    kinds = [kind for it in trees[shipped:] for kind in _kinds(it)]
    # A shipped item can be adjusted, but one with its own `take` is another item by that name.
    # The demo's are not the user's to adjust, so any that is declared again starts afresh.
    trees[0] = _without(trees[0], [name.text for name, it in kinds if find(it, "take")])
    if shipped > 1 and not own:
        trees[1] = _without(trees[1], [name.text for name, _ in kinds])
    tree = reduce(merged, trees)
    game = convert(tree, Game)
    borrowed = (it for it in game.vars if not any(find(own, "vars", it) for own in own_trees))
    return GameWide(game, tree, own, frozenset(borrowed))


def shipped_items() -> dict[str, ItemKind]:
    return convert(_shipped(SHIPPED_ASSETS / "items.yaml"), Game).items


def item_names(near: Path, config: Path | None) -> list[str]:
    """Those that a game has, or that any of its levels adds. It reads every level."""
    names, folder = list(game_wide(near, config).game.items), project_folder(near, config)
    with suppress(BadInput):  # a broken level is reported when it is checked
        for path in filter(is_yaml, levels_within((folder or near.parent.parent) / LEVELS)):
            if isinstance(items := find(parse_file(path), "items"), Table):
                names += (key.text for key, _ in items.entries)
    return names


_shipped: Final = cache(parse_file)


def _only(tree: Node, keys: tuple[str, ...]) -> Node:
    entries = tree.entries if isinstance(tree, Table) else ()
    return Table(tree.place, tuple(it for it in entries if setting_name(it[0].text) in keys))


def _kinds(tree: Node | None) -> tuple[tuple[Scalar, Node], ...]:
    items = find(tree, "items")
    return items.entries if isinstance(items, Table) else ()


def _without(tree: Node, names: list[str]) -> Node:
    """The shared keys of a shipped file, less some kinds of item."""
    kept = Table(tree.place, tuple(it for it in _kinds(tree) if it[0].text not in names))
    return merged(_only(tree, ("vars",)), nested(["items"], kept))
