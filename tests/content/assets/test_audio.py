import struct
from array import array

import pytest

from platformer.content.assets.media import RATE, decoded, media_path
from platformer.content.errors import BadInput
from tests.content.assets.making import wav
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

LEVELS = (0, 0.5, -0.5, -1)


def samples_of(name, pitch=1):
    """Those for the left ear."""
    return list(array("h", b"".join(decoded(str(name), pitch))))[::2]


def whole_numbers(width):
    top = 2 ** (8 * width - 1)
    return b"".join(int(level * top).to_bytes(width, "little", signed=True) for level in LEVELS)


@pytest.mark.parametrize("extensible", [False, True])
@pytest.mark.parametrize(
    ("samples", "bits", "tag"),
    [
        (bytes([128, 192, 64, 0]), 8, 1),
        *((whole_numbers(width), 8 * width, 1) for width in (2, 3, 4)),
        (struct.pack("<4f", 0, 0.5, -0.5, -3), 32, 3),
    ],
)
def test_every_usual_wav_gives_the_same_sound(samples, bits, tag, extensible):
    sound = samples_of(wav("a.wav", samples, bits, tag, extensible))
    assert sound == pytest.approx([0, 16384, -16384, -32768], abs=2)


def test_ogg_and_mp3_give_the_same_sound_whatever_the_file_is_called():
    files = (media_path(f":resources:sounds/laser1.{suffix}") for suffix in ("ogg", "mp3"))
    ogg, mp3 = (samples_of(write("épée 剣.wav", file.read_bytes())) for file in files)
    assert len(ogg) == pytest.approx(len(mp3), abs=RATE / 10)
    assert sum(map(abs, ogg)) == pytest.approx(sum(map(abs, mp3)), rel=0.1)
    assert max(ogg) > 1000


def test_a_higher_pitch_is_over_sooner():
    file = wav("a.wav", bytes(2000))
    assert len(samples_of(file, 2)) == pytest.approx(500, abs=2)


@pytest.mark.parametrize("suffix", ["wav", "ogg", "mp3"])
def test_a_file_cut_anywhere_is_played_or_refused_in_words(suffix):
    data, outcomes = media_path(f":resources:sounds/laser1.{suffix}").read_bytes(), set()
    for length in (*range(0, 60, 3), *range(60, len(data), len(data) // 15)):
        try:
            outcomes.add(bool(samples_of(write(f"cut.{suffix}", data[:length]))))
        except BadInput as error:
            outcomes.add(str(error).startswith(f"cut.{suffix}: it") and "refused")
    assert outcomes == {True, "refused"}
