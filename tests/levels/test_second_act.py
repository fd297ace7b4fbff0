"""The second act's signs make promises too."""

import pytest

from platformer.character.buttons import DOWN, JUMP, LEFT, NONE, RIGHT, WALK
from platformer.navigation.query import RouteFinder
from platformer.world.simulation import Simulation
from tests.levels.pilot import Pilot
from tests.levels.scenes import enemy, first_life, is_hit_by, pilot_at, who
from tests.levels.shipped import shipped, starting_at


def test_kennel_dog_crosses_the_ferry_after_the_player():
    pilot = Pilot(Simulation(starting_at("kennel", (3.5, 3), ["dog"])))
    assert pilot.go((52, 4))
    assert pilot.hold(until=lambda: enemy(pilot, "dog").body.x > 48, seconds=10)
    assert who(pilot, "died") == set()


def test_kennel_dog_gets_the_rabbit_while_the_player_waits_at_the_sign():
    level = starting_at("kennel", (187.5, 5), ["dog", "rabbit"])
    dog = level.enemies[0].model_copy(update={"at": (182, 5)})
    pilot = Pilot(Simulation(level.model_copy(update={"enemies": (dog, level.enemies[1])})))
    assert pilot.hold(until=lambda: who(pilot, "died", "dog") == {"rabbit"}, seconds=10)


def test_peaks_ninja_dashes_over_a_gap_to_reach_the_player():
    pilot = pilot_at("peaks", (132, 7), ["first"])
    assert is_hit_by(pilot, "first", seconds=6)
    assert who(pilot, "dashed") == {"first"}


def test_shaft_rival_who_wins_fights_and_one_who_loses_does_not():
    slow = pilot_at("shaft", (58, 12), ["first"])
    assert slow.hold(until=lambda: enemy(slow, "first").brain.state == "won", seconds=10)
    assert slow.hold(until=lambda: "I win!" in slow.world.frame().speech[0].text, seconds=0.1)
    assert slow.go((65, 32))
    assert is_hit_by(slow, "first", seconds=3)

    quick = pilot_at("shaft", (50, 12), ["first"])
    assert quick.go((58, 32))
    assert quick.hold(until=lambda: enemy(quick, "first").brain.state == "lost", seconds=5)
    assert not is_hit_by(quick, "first", seconds=2)


def test_manor_porter_sleeps_through_a_walk_and_wakes_at_a_run():
    for buttons, woken in (RIGHT | WALK, set()), (RIGHT, {"porter"}):
        pilot = pilot_at("manor", (18, 4), ["porter"])
        assert pilot.hold(buttons, until=lambda pilot=pilot: pilot.player.body.x > 42)
        assert who(pilot, "heard") == woken


def test_manor_keeper_leaves_the_switch_for_a_noise_upstairs():
    pilot = pilot_at("manor", (190.5, 10), ["keeper"])
    pilot.hold(JUMP, seconds=0.5)
    assert pilot.hold(until=lambda: who(pilot, "heard") == {"keeper"}, seconds=2)
    body = pilot.player.body
    assert pilot.hold(LEFT | WALK, until=lambda: body.x < 183.6)
    assert pilot.hold(DOWN, until=lambda: body.y == 4)
    assert pilot.hold(RIGHT | WALK, until=lambda: who(pilot, "switched"))
    assert who(pilot, "alerted") == set()


def test_feud_first_skirmish_is_won_by_the_blue_alone():
    pilot = pilot_at("feud", (28, 8))
    assert pilot.hold(until=lambda: who(pilot, "died") >= {"scout-1", "scout-2"}, seconds=20)
    assert "player" not in who(pilot, "hit")


def test_feud_second_battle_is_lost_unless_the_cell_is_opened():
    line = {f"line-{number}" for number in range(1, 5)}
    captives = [f"captive-{number}" for number in range(1, 4)]

    def fallen(opens):
        pilot = pilot_at("feud", (86.5, 11), ["blue-4", *sorted(line), *(captives * opens)])
        pilot.hold(seconds=30)
        return who(pilot, "died") & line

    assert len(fallen(opens=False)) <= 1
    assert fallen(opens=True) == line


def test_feud_beast_falls_on_the_fort():
    pilot = pilot_at("feud", (207.5, 10), ["beast", "fort-1", "fort-2", "fort-3", "fort-4"])
    assert pilot.hold(until=lambda: len(who(pilot, "died", "beast")) >= 2, seconds=20)


def test_vault_gate_shuts_on_the_hunter():
    pilot = pilot_at("vault", (50, 8), ["first"])
    assert pilot.go((75.5, 8))
    assert pilot.hold(RIGHT, until=lambda: pilot.player.body.x > 88, seconds=3)
    assert not is_hit_by(pilot, "first", seconds=4)
    assert 70 < enemy(pilot, "first").body.x < 84


def test_vault_levers_cannot_be_jumped():
    pilot = pilot_at("vault", (54, 8), [])
    pilot.hold(RIGHT | JUMP, seconds=0.7)
    assert [it.x for it in pilot.events if it.type == "switched"] == [57.5]


def test_vault_third_hunter_opens_the_door_that_was_shut_on_it():
    level = starting_at("vault", (212, 8), ["third"])
    hunter = level.enemies[0].model_copy(update={"at": (207.5, 8)})
    pilot = Pilot(Simulation(level.model_copy(update={"enemies": (hunter,)})))
    pilot.world.enemies[0].brain.awareness.point_out("player")
    assert is_hit_by(pilot, "third", seconds=6)
    assert who(pilot, "switched") == {"third"}


@pytest.mark.parametrize(("name", "beyond"), [("kennel", (114, 6)), ("feud", (58, 6))])
def test_the_gloves_lead_over_no_locked_door(name, beyond):
    level = shipped(name)
    settings = level.player.settings.in_force([], ["gloves"])
    finder = RouteFinder(Simulation(level).terrain, settings.body, settings.movement)
    assert not finder.find((beyond[0] - 10, 8), beyond).reached


@pytest.mark.parametrize(
    ("name", "found"), [("shaft", "wall_jump"), ("peaks", "dash"), ("throne", "dash")]
)
def test_a_move_is_found_at_the_start_of_each_level_that_needs_it(name, found):
    pilot = Pilot(Simulation(shipped(name)))
    pilot.hold(RIGHT, seconds=1)
    assert pilot.world.situation.vars[f"game.{found}"] == 1


def test_peaks_has_more_boots_for_one_who_comes_to_its_first_checkpoint_without():
    level = shipped("peaks")
    player = level.player.model_copy(update={"at": (53.5, 6)})
    pilot = Pilot(Simulation(level.model_copy(update={"player": player})))
    pilot.hold(RIGHT, seconds=0.7)
    assert pilot.world.situation.vars["game.dash"] == 1


def test_vault_last_hunter_falls_through_the_trapdoor():
    pilot = pilot_at("vault", (260, 8), ["last"])
    hunter = enemy(pilot, "last").body
    assert pilot.hold(until=lambda: hunter.x < 270, seconds=5)
    pilot.hold(LEFT, seconds=0.2)
    assert pilot.hold(NONE, until=lambda: who(pilot, "died", "pit") == {"last"}, seconds=3)


def test_throne_queen_calls_no_brood_while_she_is_whole_and_can_be_beaten():
    calm = pilot_at("throne", (165, 5), ["queen"])
    calm.hold(seconds=6)
    assert who(calm, "summoned") == set()
    assert first_life(starting_at("throne", (165, 5), ["queen"]), "expert").won


def test_skirmish_goes_on_with_losses_on_both_sides_and_none_for_the_watcher():
    pilot = Pilot(Simulation(shipped("skirmish")))
    pilot.hold(seconds=40)
    assert {id.partition("#")[0] for id in who(pilot, "died")} == {"soldier", "bluecoat"}
    assert "player" not in who(pilot, "hit")
