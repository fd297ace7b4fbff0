"""What holds for every level that the game lists."""

import re

import pytest

from platformer.checking.checker import Checker
from platformer.content.folders import level_files
from platformer.content.load import NO_OPTIONS
from platformer.paths import SHIPPED_LEVELS
from platformer.world.simulation import Simulation
from platformer.world.things.posts import Sign
from tests.helpers import events, placed, run
from tests.levels.shipped import CAMPAIGN, LISTED, shipped, starting_at

READABLE_WINDUP = 0.35  # seconds: a quarter to react, and the rest to move
every_level = pytest.mark.parametrize("name", LISTED)


def test_every_shipped_level_is_listed():
    files = {path for path in level_files().values() if path.parent == SHIPPED_LEVELS}
    assert sorted(path.stem for path in files) == sorted(LISTED)


@every_level
def test_check_and_reach_find_nothing(name):
    """Reach would note a coin that costs health, and anything that it could not settle."""
    checker = Checker(NO_OPTIONS)
    checker.check(level_files()[name])
    assert checker.counts == {"level": 1}
    assert checker.errors.problems + checker.warnings.problems == []
    assert not any(re.search("no way|the search", it.cause) for it in checker.notices.problems)


@pytest.mark.parametrize("name", CAMPAIGN)
def test_it_has_all_that_a_level_needs(name):
    level = shipped(name)
    assert all((level.name, placed(level, Sign), level.coins, level.checkpoints, level.goals))


@every_level
def test_every_attack_is_telegraphed(name):
    cast = shipped(name).spawns
    everyone = [
        (one.id, it) for one in cast for it in (one.settings, *one.settings.summoned.values())
    ]
    minds = [(id, it) for id, it in everyone[1:] if it.team != "player"]
    sudden = [
        (id, key)
        for id, settings in minds
        if not any("attack" in state.set for state in settings.states.values())  # as a charge does
        for key, it in settings.named_attacks().items()
        if it.kind != "contact" and it.windup < READABLE_WINDUP
    ]
    assert sudden == []


@every_level
def test_nothing_hits_a_player_who_stands_two_seconds_at_the_start_or_a_checkpoint(name):
    """A respawn puts enemies back as they began, and this allows no invulnerable moment either."""
    for at in (shipped(name).player.at, *shipped(name).checkpoints):
        frames = run(Simulation(starting_at(name, at)), 120)
        assert events(frames, "hit", "player") + events(frames, "died", "player") == [], at


@every_level
def test_enemies_left_in_peace_do_not_hurt_themselves(name):
    world = Simulation(shipped(name))
    for _ in range(15 * 60):
        world.step()
        harms = [event for event in world.events if event.type in ("hit", "died")]
        assert [event for event in harms if event.by in ("spikes", "pit", "crushed")] == []
