"""Ladders, springs, hanging spikes, blocks and switches are drawn where they are."""

import pytest

from platformer.world.frame import ThingFrame
from tests.helpers import level
from tests.ui.playing import changed, picture, staged

BARE = level("P" + "." * 26 + "\n" + "#" * 27, start=(3, 1))
BOX = (18, 8, 20, 11)
OUTLINE = [(18, 8), (20, 8), (20, 11), (18, 11)]


def built(**terrain):
    return type(BARE).model_validate({**BARE.model_dump(), **terrain})


def with_cells(symbols):
    return {"tiles": (symbols.rjust(20, ".").ljust(27, "."), *["." * 27] * 8, "#" * 27)}


@pytest.mark.parametrize(
    ("terrain", "box"),
    [
        (with_cells("HH"), (18, 9, 20, 10)),
        (with_cells("SS"), (18, 9, 20, 10)),
        (with_cells("vv"), (18, 9.5, 20, 10)),
        (with_cells("<"), (19.5, 9, 20, 10)),
        ({"polygons": [{"points": OUTLINE, "kind": "ladder"}]}, BOX),
        ({"things": [{"kind": "door", "box": BOX}]}, BOX),
        ({"things": [{"kind": "crumbling", "box": BOX}]}, BOX),
        ({"things": [{"kind": "breakable", "box": BOX}]}, BOX),
    ],
)
def test_each_fills_its_box(window, terrain, box):
    scene, _ = staged(window, BARE)
    before = picture(window, scene)
    after = picture(window, staged(window, built(**terrain))[0])
    assert changed(scene, before, after) == pytest.approx(box, abs=0.2)


def test_a_broken_block_leaves_nothing_and_a_switch_shows_that_it_is_on(window):
    switch = {"kind": "switch", "at": (10, 8), "opens": ["gate"]}
    scene, frames = staged(window, built(things=[{"kind": "breakable", "box": BOX}, switch]))

    def showing(**state):
        scene.show(frames[-1]._replace(**state))
        return picture(window, scene)

    intact = showing()
    broken = showing(things=(ThingFrame(0, "breakable", "gone", 1),))
    assert changed(scene, intact, broken) == pytest.approx(BOX, abs=0.2)
    assert changed(
        scene, intact, showing(things=(ThingFrame(1, "switch", "on"),))
    ) == pytest.approx((9.5, 8, 10.6, 9), abs=0.2)
