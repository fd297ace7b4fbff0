"""What states, defences, teams and moves look like."""

from itertools import combinations

import pytest

from platformer.world.frame import FrameEvent, Noise, Saying, Shot
from tests.helpers import level
from tests.ui.playing import changed, picture, staged

FIELD = """
    ...........................
    ..P.......e................
    ###########################
    ###########################
"""
STILL = {"start": "mine", "states": {"mine": {"do": "wait"}}}


def drawn(window, enemy=STILL, actor=None, later=0, **changes):
    """The field, `later` ticks after a frame with these changes."""
    scene, [*_, frame] = staged(window, level(FIELD, enemy=enemy))
    frame = frame._replace(actors=(frame.actors[0], frame.actors[1]._replace(**actor or {})))
    scene.show(frame._replace(**changes))
    for ticks in range(1, later + 1):
        scene.show(frame._replace(tick=frame.tick + ticks))
    return scene, picture(window, scene)


def difference(plain, other):
    return changed(plain[0], plain[1], other[1])


def in_state(**state):
    return {"start": "mine", "states": {"mine": {"do": "wait", **state}}}


def test_each_cue_a_tint_and_a_change_of_skin_look_different(window):
    states = [
        {"cue": cue} for cue in ("none", "alert", "search", "dazed", "sleep", "anger", "fear")
    ]
    states += [{"tint": "#ff0000"}, {"set": {"look": {"sprite": "frog"}}}]
    pictures = [drawn(window, in_state(**state)) for state in states]
    assert all(difference(*pair) for pair in combinations(pictures, 2))


@pytest.mark.parametrize(("block", "side"), [("front", 1), ("back", -1)])
def test_a_shield_is_on_the_side_that_blocks(window, block, side):
    left, _, right, _ = difference(
        drawn(window), drawn(window, STILL | {"defence": {"block": block}})
    )
    assert min((left - 10.5) * side, (right - 10.5) * side) > 0


def test_a_lob_marks_where_it_will_land(window):
    lob = Shot(1, "e1", 10, 60, 0, 0)
    unmarked, marked = (drawn(window, shots=(lob._replace(lands=at),)) for at in (None, (17, 2)))
    left, bottom, right, _ = difference(unmarked, marked)
    assert ((left + right) / 2, bottom) == pytest.approx((17, 2), abs=0.2)


def test_a_companion_wears_a_badge_and_a_lone_kind_of_opponent_does_not(window):
    usual = drawn(window)
    assert not difference(usual, drawn(window, STILL | {"team": "wolves"}))
    assert difference(usual, drawn(window, STILL | {"team": "player"}))[1] > 3.5


def test_only_the_players_own_noise_has_a_ring_and_it_is_as_wide_as_it_carries(window):
    quiet = drawn(window, later=30)
    own, other = (
        drawn(window, later=30, noises=(Noise(maker, "run", 12, 2, 5, ()),))
        for maker in ("player", "e1")
    )
    left, _, right, _ = difference(quiet, own)
    assert (left, right) == pytest.approx((7, 17), abs=0.2)
    assert not difference(quiet, other)


def test_each_move_looks_different(window):
    def after(event):
        happened = (FrameEvent(event, "e1", 10.5, 2),)
        return drawn(window, actor={"grounded": False, "vy": 5}, later=4, events=happened)

    pictures = [after(event) for event in ("jumped", "air_jumped", "bounced", "parried")]
    pictures += [drawn(window, actor={"mode": mode}) for mode in ("ladder", "wall", "dash")]
    assert all(difference(*pair) for pair in combinations(pictures, 2))


def test_speech_shows_in_a_replay_and_the_overlays_words_keep_off_it(window):
    scene, [*_, frame] = staged(window, level(FIELD, enemy=STILL))
    speaker = frame.actors[1]
    line = Saying(actor=speaker.id, x=speaker.x, y=speaker.y + 1.5, text="Halt! Who goes there?")
    scene.signs, scene.overlay.layers = False, {"labels", "reasons"}
    silent = picture(window, scene)
    scene.show(frame._replace(speech=(line,)))
    spoken = picture(window, scene)
    left, bottom, right, top = changed(scene, silent, spoken)
    assert left < speaker.x < right
    assert bottom > speaker.y + 1
    scene.overlay.visible, scene.overlay.legend = True, False
    *_, captions_top = changed(scene, spoken, picture(window, scene))
    assert captions_top > top + 0.6
