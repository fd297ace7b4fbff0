"""Going back through a run, with no display."""

import random

import pytest

from platformer.recording import history
from platformer.recording.history import Rewind, Still
from platformer.recording.session import Session
from platformer.world.commands import Teleport
from tests.helpers import AWARE, level

YARD = """
    ..........====......
    .P....#.........E...
    ########..##########
"""


def played(ticks):
    """A session of random play, its history, and every frame."""
    hunter = AWARE | {"navigation": {"kind": "planner"}}
    session, draw = Session(level(YARD, enemy=hunter)), random.Random(3)
    session.watch("test", True)
    past, frames, held = session.keep_history(), [session.world.frame()], 0
    for tick in range(ticks):
        held = draw.randrange(16) if tick % 15 == 0 else held
        if tick % 200 == 70:
            session.send(Teleport(to=(draw.uniform(1, 19), 3)))
        session.step(held)
        frames.append(session.frame)
    return session, past, frames


def rewind_of(session, past):
    return Rewind(past, session.run, Still(session.world.level, session.frame))


def test_each_tick_is_shown_again_as_it_was_with_its_minds():
    session, past, frames = played(1000)
    rewind = rewind_of(session, past)
    for frame in frames[-2::-1]:
        rewind.go_back(1, seconds=60)
        assert rewind.picture.frame == frame
    assert rewind.is_at_earliest


@pytest.mark.parametrize("back", [1, 59, 60, 333])
def test_the_same_buttons_from_there_give_the_same_run(back):
    session, past, frames = played(400)
    rewind = rewind_of(session, past)
    rewind.go_back(back, seconds=60)
    world = rewind.world()
    assert world.frame() == frames[400 - back]
    while world.tick < 400:
        world.step(*session.run.input(world.tick + 1))
    assert world.frame() == frames[400]


def test_it_reaches_as_far_as_it_says_and_keeps_little_more(monkeypatch):
    monkeypatch.setattr(history, "LONGEST_REWIND", 15)
    _, past, _ = played(60 * 30)
    assert 60 * 9 <= past.earliest <= 60 * 15
