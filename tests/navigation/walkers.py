"""Enemies for the tests of `careful` and `planner`, and what became of them."""

import pytest

from platformer.reasons import describe
from tests.helpers import AWARE, events, merged, track

BOTH = pytest.mark.parametrize("kind", ["careful", "planner"])


def walker(kind, **settings):
    return merged(AWARE, {"navigation": {"kind": kind}, "health": 1}, settings)


def reaches(frames):
    assert not events(frames, "died", "e1")
    return bool(events(frames, "hit", "player"))


def last_words(frames):
    return describe(track(frames)[-1].mind.reason)
