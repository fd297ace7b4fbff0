"""The bots' footwork, in an enemy's head."""

from platformer.world.simulation import Simulation
from tests.helpers import events, level, run

FLOOR = """
    ............
    ............
    ............
    ............
    ....PE......
    ############
"""
SLOW_SWING = {"attack": {"windup": 0.5, "reach": 1.3}}


def doing(action, when="true"):
    states = {"ready": {"go": {"act": when}}, "act": {"do": action}}
    return {"vision": {"always_aware": True}, "start": "ready", "states": states}


def play(grid, enemy, player, script):
    return run(Simulation(level(grid, enemy=enemy, player=player), watch=True), script)


def test_an_enemy_steps_out_of_a_swing_unless_it_reacts_too_late():
    nimble = doing("dodge", "in_danger")
    frames = play(FLOOR, nimble, SLOW_SWING, "5 -, 1 A, 50 -")
    assert events(frames, "hit", "e1") == []
    assert ("sidestepping", "player's attack") in [frame.actors[1].mind.reason for frame in frames]
    late = nimble | {"behaviour": {"reaction_time": 0.5}}
    assert len(events(play(FLOOR, late, SLOW_SWING, "5 -, 1 A, 50 -"), "hit", "e1")) == 1


def test_it_does_not_dodge_into_a_pit():
    brink = FLOOR.replace("############", "######......")
    frames = play(brink, doing("dodge", "in_danger"), SLOW_SWING, "5 -, 1 A, 120 -")
    assert events(frames, "hit", "e1") + events(frames, "died", "e1") == []


def test_it_pounces_on_one_who_can_be_stomped():
    frames = play(FLOOR.replace("PE...", "P...E"), doing("pounce"), {"defence": {"stomp": 1}}, 50)
    assert len(events(frames, "stomped", "player")) == 1


def test_it_flanks_a_shield():
    frames = play(FLOOR, doing("flank", "target_blocks"), {"defence": {"block": "front"}}, 60)
    player, enemy = frames[-1].actors
    assert player.x - 2.5 < enemy.x < player.x - 0.5
