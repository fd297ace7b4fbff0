"""The levels that the game lists."""

from functools import cache

from platformer.content.load import load_level
from platformer.content.project import demo_project

CAMPAIGN = demo_project().game.campaign
LISTED = (*CAMPAIGN, *demo_project().game.extras)


@cache
def shipped(name):
    return load_level(name).level


def unlocked(name):
    """A level whose player has the gloves or the boots that it offers."""
    gives = {"shaft": "game.wall_jump", "peaks": "game.dash", "throne": "game.dash"}.get(name)
    level = shipped(name)
    return level.model_copy(update={"vars": level.vars | {gives: 1.0}}) if gives else level


def starting_at(name, at, enemies=None):
    """A level with the player somewhere else, and with only the enemies named, if any are.

    The player has the moves that lie on the way there.
    """
    level = unlocked(name)
    by_id = {enemy.id: enemy for enemy in level.enemies}
    cast = level.enemies if enemies is None else tuple(by_id[id] for id in enemies)
    player = level.player.model_copy(update={"at": at})
    return level.model_copy(update={"player": player, "enemies": cast})
