"""What holds for every level that the game lists."""

import pytest

from platformer.checking.checker import Checker
from platformer.content.folders import level_files
from platformer.content.load import NO_OPTIONS
from platformer.paths import SHIPPED_LEVELS
from platformer.world.simulation import Simulation
from platformer.world.things.sign import Sign
from tests.helpers import events, level, placed, run
from tests.levels.shipped import CAMPAIGN, LISTED, shipped, starting_at
from tests.levels.tour import Collector, Floor, dead_ends

READABLE_WINDUP = 0.35  # seconds: a quarter to react, and the rest to move
every_level = pytest.mark.parametrize("name", LISTED)


def test_every_shipped_level_is_listed():
    files = {path for path in level_files().values() if path.parent == SHIPPED_LEVELS}
    assert sorted(path.stem for path in files) == sorted(LISTED)


@every_level
def test_check_finds_no_error_and_no_warning(name):
    checker = Checker(NO_OPTIONS)
    checker.check(level_files()[name])
    assert checker.counts == {"level": 1}
    assert checker.errors.problems + checker.warnings.problems == []


@pytest.mark.parametrize("name", CAMPAIGN)
def test_it_has_all_that_a_level_needs(name):
    level = shipped(name)
    assert all((level.name, placed(level, Sign), level.coins, level.checkpoints, level.goals))


@every_level
def test_every_coin_can_be_collected_in_one_life(name):
    assert Collector(shipped(name)).collect() == set()


def test_the_collector_misses_a_coin_that_is_too_high_or_costs_a_life():
    grid = """
        .o..............
        ................
        ...o............
        ................
        ................
        P...............
        ######..........
        ######.o........
    """
    assert Collector(level(grid)).collect() == {(1.5, 7), (7.5, 0)}


@every_level
def test_every_floor_has_a_way_on(name):
    assert dead_ends(shipped(name)) == []


def test_a_well_too_deep_to_leave_is_a_dead_end():
    grid = """
        ........
        P......G
        ###..###
        ###..###
        ###..###
        ###..###
        ########
    """
    assert dead_ends(level(grid)) == [Floor(3, 5, 1)]


@every_level
def test_every_attack_is_telegraphed(name):
    foes = [enemy for enemy in shipped(name).enemies if enemy.settings.team != "player"]
    minds = [(foe.id, it) for foe in foes for it in (foe.settings, *foe.settings.summoned.values())]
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
