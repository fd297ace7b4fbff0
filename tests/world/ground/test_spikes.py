"""Spikes on floors, ceilings and walls."""

import pytest

from platformer.physics.geometry import bounds
from platformer.world.ground.building import build_terrain
from tests.helpers import AWARE, events, level, play, track


def spikes(grid, *boxes):
    polygons = [
        {"points": [(a, b), (c, b), (c, d), (a, d)], "kind": "spikes"} for a, b, c, d in boxes
    ]
    pieces = build_terrain(level(grid, start=(1, 9), polygons=polygons)).pieces
    return {bounds(piece.points): piece.pointing for piece in pieces if piece.kind == "spikes"}


def test_aimed_spikes_fill_the_half_of_their_cell_that_they_grow_from():
    assert spikes("vv.\n>.<") == {
        (0, 1.5, 2, 2): (0, -1),
        (0, 0, 0.5, 1): (1, 0),
        (2.5, 0, 3, 1): (-1, 0),
    }


def test_plain_spikes_keep_their_half_and_point_away_from_what_holds_them():
    grid = """
        ######
        #.^^.#
        #....#
        #^..^#
        #....#
        #^^..#
        #....#
        #.^..#
        ######
    """
    assert spikes(grid) == {
        (2, 7, 4, 7.5): (0, -1),
        (1, 5, 2, 5.5): (1, 0),
        (4, 5, 5, 5.5): (-1, 0),
        (1, 3, 3, 3.5): (0, 1),
        (2, 1, 3, 1.5): (0, 1),
    }


def test_so_do_polygons():
    room = "######\n" + "#....#\n" * 4 + "######"
    ways = {(2, 4.5, 4, 5): (0, -1), (1, 2, 1.5, 4): (1, 0), (2, 1, 4, 1.5): (0, 1)}
    assert spikes(room, *ways) == ways


@pytest.mark.parametrize("symbol", "v^")
def test_spikes_on_a_ceiling_throw_a_jumper_down(symbol):
    frames = play(f"#####\n.{symbol * 3}.\n.....\n.....\n..P..\n#####", "12 J, 28 -")
    [(tick, _)] = events(frames, "hit")
    assert track(frames, "player")[tick].vy < 0 and frames[-1].actors[0].grounded


def test_spikes_on_a_wall_throw_a_runner_back():
    frames = play(".....<#\n.P...<#\n#######", "34 R, 30 -")
    assert len(events(frames, "hit")) == 1 and frames[-1].actors[0].x < 5


def test_spikes_on_a_low_ceiling_throw_a_walker_out_from_under_them():
    grid = "#########\n...^^^...\n...P.....\n#########"
    frames = play(grid, "180 -")
    assert len(events(frames, "hit")) == 1 and frames[-1].actors[0].x < 3 - 0.375


@pytest.mark.parametrize("kind", ["careful", "planner"])
@pytest.mark.parametrize("path", [((9, 1.5), (9, 6)), ((7, 1.5), (12, 1.5))], ids=["up", "along"])
def test_a_chaser_gets_past_a_saw_unhurt(kind, path):
    saw = {"size": (1, 1), "path": path, "speed": 4, "kind": "spikes"}
    enemy = AWARE | {"navigation": {"kind": kind}}
    grid = "...................\n" * 5 + ".P...............E.\n###################"
    frames = play(grid, 420, enemy=enemy, platforms=[saw])
    assert events(frames, "hit")[0][1].by == "e1"
