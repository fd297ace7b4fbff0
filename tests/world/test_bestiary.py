from platformer.content.load import load_archetype
from tests.world.soak import NINE, soak


def test_all_nine_fight_for_three_minutes_and_none_is_stuck():
    hits = soak(3)
    assert all(hits[name] for name in NINE)


def test_each_looks_different():
    assert len({load_archetype(name).settings.look for name in NINE}) == len(NINE)
