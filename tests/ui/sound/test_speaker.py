import os
import shutil
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path

import pytest

from platformer.content.assets.catalogue import file_names, read_catalogue
from platformer.content.assets.media import RATE, decoded
from platformer.ui.profile import Preferences
from platformer.ui.sound.mixer import Mixer, Voice
from platformer.world.frame import FrameEvent
from tests.conftest import missing, until
from tests.content.assets.making import game, wav
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.helpers import level, play


@pytest.fixture
def mixer(display, monkeypatch):
    monkeypatch.setattr("platformer.ui.sound.speaker.sound_card", lambda: mixer)
    return (mixer := Mixer())


def speaker(folder=None, **preferences):
    from platformer.ui.assets import Assets
    from platformer.ui.sound.speaker import Speaker

    return Speaker(Preferences(**preferences), Assets(folder))


def ears(mixer, samples=RATE):
    both = array("h", mixer.mix(samples))
    return list(both[::2]), list(both[1::2])


def peaks(mixer, places, **preferences):
    """In each ear, of blows at these places."""
    events = tuple(FrameEvent("hit", f"e{x}", x, 0) for x in places)
    speaker(**preferences).hear(play("P\n#", 1)[0]._replace(events=events), (0, 0), level("P\n#"))
    return tuple(map(max, ears(mixer)))


def test_every_shipped_sound_can_be_played():
    [(sounds, _)] = read_catalogue(None).sounds
    assert all(any(next(decoded(name))) for name in {name for _, name in file_names(sounds)})


def test_a_crowd_is_heard_once_by_its_nearest_and_from_its_side(mixer):
    near, crowd, far, gone = (peaks(mixer, places) for places in ([2], [9, 2, 5], [-9], [100]))
    assert near == crowd
    assert near[1] > near[0] > far[0] > far[1] > 0 == max(gone)


def test_an_item_has_its_own_sound_or_the_usual_one_and_a_coin_is_heard_once(mixer):
    folder, frame = game(), play("P\n#", 1)[0]
    wav(folder / "assets/a.wav", array("h", [1000]).tobytes())
    write("hollow/assets/sounds.yaml", "anyone: {key: a.wav, coin: a.wav}")
    heard = {}
    for item, types in {"key": ["took"], "coin": ["coin", "took"], "heart": ["took"]}.items():
        events = tuple(FrameEvent(kind, "player", 0, 0, item=item) for kind in types)
        speaker(folder, volume=10).hear(frame._replace(events=events), (0, 0), level("P\n#"))
        heard[item] = max(ears(mixer)[0])
    assert heard["key"] == heard["coin"] == 1000 < heard["heart"]


def test_volume_and_mute(mixer):
    full, half = (peaks(mixer, [0], volume=volume)[0] for volume in (10, 5))
    assert half == pytest.approx(full / 2, abs=1)
    assert peaks(mixer, [0], muted=True) == (0, 0)


def test_sounds_add_up_and_clip_and_a_flood_of_them_leaves_the_music():
    mixer, loud = Mixer(), array("h", [20_000, -20_000]).tobytes()
    mixer.play(Voice(iter([loud * 3]), 0.5, is_music=True))
    for _ in range(100):
        mixer.play(Voice(iter([loud]), 1))
    assert ears(mixer, 4) == ([32767, 10_000, 10_000, 0], [-32768, -10_000, -10_000, 0])


@pytest.mark.parametrize("seconds", [0.1, 11])
def test_music_loops_without_a_gap_and_follows_the_volume(mixer, seconds):
    folder, length = game(), int(RATE * seconds)
    wav(folder / "assets/tune.wav", array("h", [1000] * (length - 1) + [2000]).tobytes())
    playing = speaker(folder, volume=10)
    playing.play_music("tune.wav")
    assert ears(mixer, length + 1)[0][-3:] == [1000, 2000, 1000]
    playing._preferences.volume = 5
    playing.update()
    assert ears(mixer, 1)[0] == [500]
    playing.stop_music()
    assert ears(mixer, 1)[0] == [0]


BLIPS = """
import time
from platformer.ui.sound.mixer import Voice, sound_card
mixer = sound_card()
for _ in range(500):
    mixer.play(Voice(iter([bytes(400)]), 1))
for level in (1, 2, 3):
    mixer.play(blip := Voice(iter([bytes([0, level]) * 882]), 1))
    while not blip.has_ended:
        time.sleep(0.01)
input()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="PulseAudio is Linux's")
def test_pulseaudio_plays_the_shortest_sounds_after_hundreds_of_others():
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        missing("pulseaudio and parec")
    with tempfile.TemporaryDirectory() as folder:  # pytest's paths are too long for a socket
        socket, heard = Path(folder, "socket"), Path(folder, "heard")
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), folder)
        private |= {"PULSE_SERVER": f"unix:{socket}", "PLATFORMER_SILENT": ""}
        private["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={folder}/no-bus"
        started = []

        def start(*command, **streams):
            started.append(subprocess.Popen(command, env=os.environ | private, **streams))

        try:
            start(
                *("pulseaudio", "-n", "--exit-idle-time=-1", "--log-level=0", "--disable-shm"),
                f"--load=module-null-sink rate={RATE} format=s16le norewinds=1",
                f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1",
            )
            until(socket.exists)
            with heard.open("wb") as file:
                start("parec", "--device=null.monitor", "--latency-msec=20", stdout=file)
            until(lambda: heard.stat().st_size)
            start(sys.executable, "-c", BLIPS, stdin=subprocess.PIPE)
            until(lambda: all(bytes([0, level]) * 400 in heard.read_bytes() for level in (1, 2, 3)))
        finally:
            for process in reversed(started):
                process.terminate()
                process.communicate()
