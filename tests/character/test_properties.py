import random

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from platformer.character.body import Body
from platformer.snapshots.classes import fields_of
from tests.character.chaos import check, scenario
from tests.character.rig import Rig

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
RANDOM = st.randoms(use_true_random=True)
FIELDS = fields_of(Body).read(Body(0.0, 0.0))[0]  # a compiled class has no `__slots__`


@QUICK
@given(RANDOM, st.booleans(), st.booleans(), st.booleans(), st.booleans())
def test_never_inside_terrain_through_it_hanging_or_nan(rng, round_numbers, moving, moves, clings):
    assert check(*scenario(rng, round_numbers, moving, moves, clings)) > 0


@QUICK
@given(RANDOM, st.booleans(), st.booleans(), st.booleans())
def test_a_mirrored_level_and_buttons_give_a_mirrored_path(rng, moving, moves, clings):
    options, held = scenario(rng, False, moving, moves, clings)  # round numbers make ties
    plain, mirrored = (Rig(**options, way=way).run(held) for way in (1, -1))
    assert len(plain) == len(mirrored)
    for one, other in zip(plain, mirrored, strict=True):
        assert one[:2] == approx(other[:2], abs=1e-4)


def test_a_copy_is_whole_in_every_mode():
    modes = set()
    for seed in range(30):
        options, held = scenario(
            random.Random(seed), False, False, moves=True, clings=seed % 5 == 0
        )
        rig = Rig(**options)
        for buttons in held:
            modes.add(rig.step(buttons).mode)
            twin = rig.body.copy()
            assert all(getattr(twin, name) == getattr(rig.body, name) for name in FIELDS)
    assert modes == {"ground", "air", "wall", "ladder", "dash", "cling", "flight", "recoil"}


def test_a_key_holds_every_field_of_a_body():
    assert len(Body(1.0, 1.0).key()) == len(FIELDS)
