"""Playing out a part of a shipped level."""

from platformer.playtest.bots import load_bot
from platformer.playtest.run import Playthrough
from platformer.recording.session import Session
from platformer.world.simulation import Simulation
from tests.levels.pilot import Pilot
from tests.levels.shipped import starting_at


def first_life(level, bot):
    return Playthrough(Session(level), load_bot(bot)).play(60, lives=1)


def pilot_at(name, at, enemies=None):
    return Pilot(Simulation(starting_at(name, at, enemies)))


def enemy(pilot, id):
    return next(enemy for enemy in pilot.world.enemies if enemy.id == id)


def who(pilot, kind, by=None):
    return {event.actor for event in pilot.events if event.type == kind and by in (None, event.by)}


def is_hit_by(pilot, id, seconds):
    return pilot.hold(until=lambda: "player" in who(pilot, "hit", id), seconds=seconds)
