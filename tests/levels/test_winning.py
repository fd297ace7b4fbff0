"""Every campaign level can be won, even when it is opened by name, with nothing unlocked."""

import pytest

from platformer.playtest.bots import load_bot
from platformer.playtest.run import Playthrough
from platformer.recording.session import Session
from tests.levels.shipped import CAMPAIGN, shipped


@pytest.mark.parametrize("name", CAMPAIGN)
def test_the_expert_wins(name):
    run = Playthrough(Session(shipped(name)), load_bot("expert"))
    outcome, body = run.play(seconds=180, lives=3), run.world.player.body
    assert outcome.won, f"it ended at {body.x:.0f},{body.y:.0f}, after {outcome.harms[-3:]}"
