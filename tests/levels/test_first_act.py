"""The first act's signs make promises about their enemies. These play them out."""

import pytest

from platformer.character.buttons import DOWN, NONE, RIGHT, WALK
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.levels.pilot import Pilot
from tests.levels.scenes import enemy, first_life, is_hit_by, pilot_at, who
from tests.levels.shipped import shipped, starting_at


def hide_until_passed(pilot, x, sentry):
    """Follow a sentry to the hole at x, drop in, and wait until it has walked back over."""
    assert pilot.hold(until=lambda: sentry.vx > 0 and sentry.x > x)
    assert pilot.go((x, 3))
    assert pilot.hold(until=lambda: sentry.vx < 0 and sentry.x < x - 1.5)


def test_watch_can_be_won_unseen_by_doing_what_the_signs_say():
    pilot = Pilot(Simulation(shipped("watch")))
    world, body = pilot.world, pilot.player.body
    hall, cellar, rampart = (enemy(pilot, id).body for id in ("hall", "cellar", "rampart"))
    block = world.level.platforms[0]

    assert all(pilot.go(stop) for stop in [(24, 8), (36, 8), (53, 5)])
    hide_until_passed(pilot, 66, hall)

    assert pilot.go((103, 5))
    assert pilot.hold(until=lambda: world.frame().platforms[0].x < block.path[0][0] + 0.05)
    assert pilot.hold(RIGHT | WALK, until=lambda: body.x > 113)
    assert pilot.hold(DOWN, until=lambda: body.y == 2)

    assert pilot.go((136, 5))
    hide_until_passed(pilot, 149, cellar)
    assert pilot.go((172, 8))
    assert pilot.hold(until=lambda: rampart.vx < 0 and rampart.x < 168)
    assert pilot.go(world.level.goals[0], until=lambda: world.won)
    assert who(pilot, "alerted") == set()


def test_watch_sentry_sees_a_player_who_stays_out_of_the_hole():
    assert is_hit_by(pilot_at("watch", (66, 5), ["hall"]), "hall", seconds=12)


def test_watch_sentry_forgets_a_player_who_gets_out_of_sight():
    pilot = pilot_at("watch", (140, 5), ["cellar"])
    sentry = enemy(pilot, "cellar").brain
    assert pilot.hold(until=lambda: who(pilot, "alerted"))
    assert pilot.go((114, 2))
    assert pilot.hold(until=lambda: sentry.state == "return", seconds=10)
    assert who(pilot, "hit") == set()


def test_watch_tower_sees_a_player_who_lets_the_block_go_on_ahead():
    pilot = pilot_at("watch", (103, 5), ["tower"])
    pilot.hold(seconds=4)
    assert pilot.go((110, 5))
    assert pilot.hold(until=lambda: who(pilot, "alerted"), seconds=1)


def test_gulch_grunt_falls_into_the_gap_that_the_skitter_clears():
    pilot = pilot_at("gulch", (24.5, 4), ["leaper"])
    assert pilot.hold(until=lambda: who(pilot, "died", "pit") == {"leaper"}, seconds=5)
    assert is_hit_by(pilot_at("gulch", (51.5, 5), ["jumper"]), "jumper", seconds=5)


def test_gulch_wall_stops_the_grunt_and_not_the_skitter():
    pilot = pilot_at("gulch", (91, 3), ["walled", "climber"])
    assert pilot.hold(until=lambda: who(pilot, "alerted") == {"walled", "climber"})
    assert pilot.go((103, 6))
    assert is_hit_by(pilot, "climber", seconds=5)
    assert enemy(pilot, "walled").body.x < 100


def test_gulch_chasm_takes_the_grunt_while_the_skitter_waits():
    pilot = pilot_at("gulch", (125.5, 6), ["rash", "wary"])
    pilot.hold(seconds=10)
    assert who(pilot, "alerted") == {"rash", "wary"}
    assert who(pilot, "died") == who(pilot, "died", "pit") == {"rash"}


def test_gulch_gang_beats_a_player_who_stands_and_fights():
    assert first_life(starting_at("gulch", (186, 4)), "masher").deaths == 1


def test_gulch_gang_can_be_drowned_without_a_blow():
    gang = [enemy.id for enemy in shipped("gulch").enemies if enemy.guards_goal]
    pilot = pilot_at("gulch", (168.5, 4), gang)
    pilot.hold(seconds=3)
    assert who(pilot, "alerted") == set()
    assert pilot.go((186, 4), until=lambda: len(who(pilot, "alerted")) == len(gang))
    assert pilot.go((168.5, 4))
    assert pilot.hold(until=lambda: pilot.world.frame().goal_open, seconds=8)
    assert who(pilot, "died", "pit") == set(gang)
    assert "player" not in who(pilot, "hit")


def test_tower_archer_hits_in_the_open_and_not_behind_stone():
    pilot = pilot_at("tower", (19.5, 3), ["hall"])
    assert pilot.hold(until=lambda: who(pilot, "alerted"), seconds=1)
    assert pilot.go((16.5, 3))
    assert not is_hit_by(pilot, "hall", seconds=2)
    assert is_hit_by(pilot_at("tower", (19.5, 3), ["hall"]), "hall", seconds=4)


def test_tower_lift_is_under_fire_from_both_sides():
    pilot = pilot_at("tower", (20, 41))
    pilot.hold(seconds=3.5)
    assert who(pilot, "fired") >= {"shaft-1", "shaft-2"}


def test_ferries_carry_an_enemy_after_the_player():
    skitter = min(shipped("ferries").enemies, key=lambda enemy: enemy.at)
    pilot = pilot_at("ferries", (skitter.at[0] - 4, skitter.at[1]), [skitter.id])
    chaser = enemy(pilot, skitter.id).body
    assert pilot.hold(until=lambda: who(pilot, "alerted"))
    far_shore = shipped("ferries").checkpoints[1]
    assert far_shore[0] - chaser.x > 20
    pilot.world.step(NONE, [Cheat(invulnerable=True)])
    assert pilot.go(far_shore)
    assert pilot.hold(until=lambda: abs(chaser.x - far_shore[0]) < 2)


def test_hive_pistons_keep_to_their_grooves():
    pilot = Pilot(Simulation(shipped("hive")))
    pistons = [enemy for enemy in pilot.world.enemies if enemy.id.startswith("piston")]
    heights = {piston: set() for piston in pistons}
    for _ in range(15 * 60):
        pilot.press(NONE)
        for piston in pistons:
            assert piston.body.x == pytest.approx(piston.spawn.at[0])
            heights[piston].add(round(piston.body.y))
    assert all(seen >= {4, 8} for seen in heights.values())


def test_hive_wasp_flies_away_round_the_rock_to_reach_the_player():
    pilot = pilot_at("hive", (94, 13), ["scout"])
    wasp = enemy(pilot, "scout").body
    assert pilot.hold(until=lambda: wasp.x > 102, seconds=5)
    assert is_hit_by(pilot, "scout", seconds=6)


def test_hunted_cellar_hunter_runs_away_from_the_player_to_get_to_them():
    pilot = pilot_at("hunted", (33, 8), ["cellar"])
    hunter = enemy(pilot, "cellar").body
    assert pilot.hold(until=lambda: hunter.x < 22, seconds=5)
    assert is_hit_by(pilot, "cellar", seconds=6)


def test_hunted_gate_hunter_can_be_lured_over_the_hill_and_left_behind():
    pilot = pilot_at("hunted", (183, 8), ["gate"])
    hunter = enemy(pilot, "gate").body
    assert pilot.hold(until=lambda: hunter.y >= 16, seconds=6)
    assert pilot.hold(until=lambda: hunter.x < 181, seconds=6)
    assert pilot.go(pilot.world.level.goals[0], until=lambda: pilot.world.won)
    assert who(pilot, "hit") == set()


@pytest.mark.parametrize(
    ("name", "at", "id"),
    [("arena", (18, 5), "doorman"), ("throne", (30, 5), "doorman"), ("lair", (76, 6), "queen")],
)
def test_the_brute_the_knight_and_the_boss_beat_a_masher_and_lose_to_an_expert(name, at, id):
    duel = starting_at(name, at, [id]).model_copy(update={"things": ()})
    masher, expert = first_life(duel, "masher"), first_life(duel, "expert")
    assert (masher.won, masher.deaths, masher.harms[-1].by) == (False, 1, id)
    assert expert.won
