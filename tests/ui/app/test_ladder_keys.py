"""Up is a key for climbing and for jumping."""

import pytest

from platformer.content.load import Options, load_level
from platformer.recording.session import Session
from tests.ui.playing import tap, wait

LADDER = "grid: |\n" + "  ..H..\n" * 5 + "  P.H..\n  #####"


@pytest.fixture
def start(window, tmp_path):
    from platformer.ui.game import GameView

    def start_at(x):
        (tmp_path / "ladder.yaml").write_text(LADDER, encoding="utf-8")
        session = Session(load_level(tmp_path / "ladder.yaml", Options(start=(x, 1))).level)
        window.show_view(GameView(window, session))
        wait(window, 2)
        return lambda: session.world.player.body

    return start_at


def test_away_from_a_ladder_up_jumps(window, start):
    player = start(0.5)
    window.press("Up")
    wait(window, 10)
    assert (player().mode, player().y > 2) == ("air", True)


def test_at_a_ladder_up_climbs_and_space_still_jumps_off(window, start):
    player = start(2.5)
    window.press("Up")
    wait(window, 10)
    assert (player().mode, player().vy) == ("ladder", 4)
    window.press("Right")
    tap(window, "Space")
    wait(window, 1)
    assert player().mode == "air"
