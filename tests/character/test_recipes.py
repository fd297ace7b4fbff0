"""What docs/architecture.md promises of a new move and a new kind of terrain."""

import pytest

from platformer.character import controller, mode
from platformer.character.buttons import LEFT, RIGHT, UP
from platformer.character.running import in_air, steer
from platformer.content.levels.grid import SYMBOLS
from platformer.physics.pieces import MATERIALS
from platformer.units import TICK
from tests.helpers import AWARE, play, track
from tests.reach.auditing import found


class Glide(mode.Mode if mode.__file__.endswith(".py") else object):
    name = "glide"
    begun_by = UP

    def outdoes_jumps(self, handling):
        return True

    def worth_trying(self, handling, body):
        return [(UP | LEFT, 0), (UP | RIGHT, 0)] if body.vy < 0 else []

    def choose(self, handling, body, buttons, tick):
        if body.special in ("", self.name):
            body.special = self.name if buttons & UP and body.vy < 0 else ""
        return 0

    def reach(self, handling, body):
        return (abs(body.vx) + abs(body.vy) + handling.air_grip) * TICK

    def move(self, handling, body, buttons, near):
        steer(handling, body, buttons)
        body.vy = max(body.vy, -1.5)
        return in_air(handling, body, buttons, near)


unless_compiled = pytest.mark.skipif(
    not issubclass(Glide, mode.Mode), reason="a compiled class has no subclasses"
)


@unless_compiled
def test_a_planner_uses_a_new_mode_to_cross_a_gap_that_no_jump_does(monkeypatch):
    monkeypatch.setitem(controller.MODES, "glide", Glide())
    grid = """
        ..e...................P.
        ######............######
    """
    path = track(play(grid, 200, enemy=AWARE | {"navigation": {"kind": "planner"}}))
    assert "glide" in {it.mode for it in path}
    assert path[-1].x > 18 and path[-1].y == 1


@unless_compiled
def test_reach_uses_a_new_mode_to_cross_a_gap_that_no_jump_does(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    grid = """
        .P..................G.
        #####............#####
    """
    assert len(found(grid)) == 1
    monkeypatch.setitem(controller.MODES, "glide", Glide())
    assert found(grid) == []


def test_each_kind_of_terrain_has_a_symbol_of_its_own():
    assert [SYMBOLS[it.symbol] for it in MATERIALS.values()] == list(MATERIALS)
