import pytest

from platformer.content.assets.catalogue import file_names, read_catalogue
from platformer.content.assets.wav import read_wav
from platformer.ui.saves import Preferences
from platformer.world.frame import FrameEvent
from tests.helpers import play


@pytest.fixture
def played(display, monkeypatch):
    volumes = []
    monkeypatch.setattr("arcade.Sound.play", lambda _, volume, *__, **___: volumes.append(volume))
    return volumes


def hear(distances, **preferences):
    from platformer.ui.stage.sound import Speaker

    events = tuple(FrameEvent("hit", f"e{x}", x, 0) for x in distances)
    Speaker(Preferences(**preferences)).hear(play("P\n#", 1)[0]._replace(events=events), (0, 0))


def test_every_shipped_sound_can_be_played():
    [(sounds, _)] = read_catalogue(None).sounds
    assert all(read_wav(name).samples for _, name in file_names(sounds))


def test_a_crowd_is_heard_once_by_its_nearest(played):
    for distances in ([2], [9, 2, 5], [9], [100]):
        hear(distances)
    assert len(played) == 3
    assert played[0] == played[1] > played[2]


def test_volume_and_mute(played):
    hear([0], volume=10)
    hear([0], volume=5)
    hear([0], muted=True)
    assert played == [played[0], played[0] / 2]


def test_a_failing_audio_device_is_tried_only_once(display, monkeypatch):
    from platformer.ui.stage.sound import Speaker

    tries = []

    def fail(*_, **__):
        tries.append(1)
        raise OSError("no device")

    monkeypatch.setattr("arcade.Sound.play", fail)
    speaker = Speaker(Preferences())
    speaker.play("coin")
    speaker.play("coin")
    assert tries == [1]
