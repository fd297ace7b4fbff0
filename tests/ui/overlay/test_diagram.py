"""What the overlay would draw, with a pen that only takes notes."""

import math

import pytest

from platformer.sensors.notes import MoveMark
from platformer.ui.overlay import colours
from platformer.ui.overlay.diagram import Diagram
from platformer.world.frame import Cone, Noise, ThingFrame
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door, Switch
from tests.helpers import level

FIELD = """
    ........................................
    ..P.......e...................e.........
    ########################################
"""
VIEW = (0, 0, 22, 15)


class Pen:
    def __init__(self):
        self.paths, self.polygons, self.discs = [], [], []

    def line(self, x0, y0, x1, y1, colour, width):
        self.paths.append([(x0, y0), (x1, y1)])

    def path(self, points, colour, width):
        self.paths.append(list(points))

    def polygon(self, points, colour):
        self.polygons.append(list(points))

    def disc(self, x, y, radius, colour, stroke=0):
        self.discs.append((x, y, radius, colour[:3]))


def sketched(layer, *, start=None, selected=None, actor=None, frame=None, **mind):
    """Both enemies get these thoughts, or what a function makes of each one."""
    start, pen = start or level(FIELD), Pen()
    first = Simulation(start, watch=True).frame()

    def minded(enemy):
        own = {key: it(enemy) if callable(it) else it for key, it in mind.items()}
        return enemy._replace(mind=enemy.mind._replace(**own), **actor or {})

    sketch = Diagram(start, pen)
    sketch.layers, sketch.selected = {layer}, selected
    actors = (first.actors[0], *map(minded, first.actors[1:]))
    sketch.show(start, first._replace(actors=actors, **frame or {}))
    sketch.sketch(sketch.tween(), VIEW, pixel=0.02)
    return sketch, pen


def test_no_outline_of_a_far_or_large_cone_crosses_the_picture_unless_it_is_selected():
    def strays(selected):
        _, pen = sketched("cones", selected=selected, cone=lambda it: Cone(it.x, 2, 24, 240))
        points = (point for path in pen.paths for point in path)
        return any(min(math.dist(p, (x, 2)) for x in (10.5, 30.5)) > 3.01 for p in points)

    assert (strays(None), strays("e2")) == (False, True)


def test_a_noise_has_its_ring_and_a_line_to_whoever_heard_it():
    sketch, pen = sketched(
        "noises", frame={"noises": (Noise("player", "land", 2.5, 1, 9, ("e1",)),)}
    )
    green = [disc[:3] for disc in pen.discs if disc[3] == colours.NOISE[:3]]
    assert (2.5, 1, 9) in green
    assert max(x for x, _, _ in green) == pytest.approx(10.5)
    assert [note.text for note in sketch.notes] == ["land heard"]


def test_a_line_leads_to_where_the_target_is_believed_to_be():
    _, pen = sketched("routes", actor={"target": "player"}, target_at=(6, 1))
    assert min(x for x, *_ in pen.discs) == 6


def test_each_move_is_marked_and_named_on_the_arc():
    moves = MoveMark("jump", 11, 1), MoveMark("air_jump", 13, 4), MoveMark("dash", 15, 6)
    sketch, pen = sketched("arcs", path=((11, 1), (13, 4), (15, 6), (19, 1)), moves=moves)
    assert {mark[1:] for mark in moves} <= {disc[:2] for disc in pen.discs}
    assert {(note.text, note.at) for note in sketch.notes} == {
        ("air jump", (13, 4)),
        ("dash", (15, 6)),
    }


def test_a_switch_is_wired_to_its_door_which_is_no_shape_while_it_is_open():
    door = Door(id="gate", box=(14, 1, 15, 3))
    parts = {"things": (door, Switch(at=(5.5, 1), opens=("gate",)))}
    start = level(FIELD).model_copy(update=parts)
    assert (14.5, 2) in [disc[:2] for disc in sketched("routes", start=start)[1].discs]
    for blocks, is_there in ((), True), ((ThingFrame(0, "door", "gone", 1),), False):
        _, pen = sketched("shapes", start=start, frame={"things": blocks})
        assert any((14, 3) in polygon for polygon in pen.polygons) == is_there
