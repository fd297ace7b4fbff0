"""The campaign's Tiled level does what its signs promise."""

import pytest

from platformer.content.load import Options, load_level
from platformer.world.simulation import Simulation


def test_all_of_it_is_understood():
    loaded = load_level("ferries")
    assert {enemy.archetype for enemy in loaded.level.enemies} == {"skitter", "hunter"}
    assert loaded.notices == ()
    assert Simulation(loaded.level).warnings == []


@pytest.mark.parametrize(
    ("enemy", "player_at"),
    [("skitter-1", (84.5, 4)), ("hunter-1", (134.5, 13)), ("skitter-2", (183.5, 9))],
    ids=["two ferries", "the planks", "the last ferry"],
)
def test_an_enemy_follows_the_player_across(enemy, player_at):
    options = Options(start=player_at, sets=("vision.always_aware=true",))
    level = load_level("ferries", options).level
    alone = tuple(spawn for spawn in level.enemies if spawn.id == enemy)
    world = Simulation(level.model_copy(update={"enemies": alone}))
    while world.tick < 60 * 60 and not any(event.type == "hit" for event in world.events):
        world.step(0)
    assert [(event.actor, event.by) for event in world.events if event.type == "hit"] == [
        ("player", enemy)
    ]
