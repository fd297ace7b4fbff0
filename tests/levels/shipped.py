"""The levels that the game lists, and their winning scripts."""

from functools import cache

from platformer.content.load import load_level
from platformer.content.project import demo_project
from platformer.paths import SHIPPED_LEVELS

CAMPAIGN = demo_project().game.campaign
LISTED = (*CAMPAIGN, *demo_project().game.extras)
RENEW = "uv run python -m tests.levels.renew"


@cache
def shipped(name):
    return load_level(name).level


def script_path(name):
    return SHIPPED_LEVELS / "scripts" / f"{name}.txt"


def starting_at(name, at, enemies=None):
    """A level with the player somewhere else, and with only the enemies named, if any are."""
    level = shipped(name)
    by_id = {enemy.id: enemy for enemy in level.enemies}
    cast = level.enemies if enemies is None else tuple(by_id[id] for id in enemies)
    player = level.player.model_copy(update={"at": at})
    return level.model_copy(update={"player": player, "enemies": cast})
