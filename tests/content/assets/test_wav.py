import struct

import pytest

from platformer.content.assets.wav import read_wav
from tests.content.assets.making import wav
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401

LEVELS = (0, 0.5, -0.5, -1)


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
    sound = read_wav(str(wav("a.wav", samples, bits, tag, extensible)))
    assert struct.unpack("<4h", sound.samples) == pytest.approx([0, 16384, -16384, -32768], abs=1)


def test_a_file_cut_anywhere_is_played_or_refused_in_words():
    data = wav("a.wav", whole_numbers(3), 24).read_bytes()
    first_sample = len(data) - 9
    for length in range(first_sample):
        assert mistakes(read_wav, str(write("cut.wav", data[:length])))[0].startswith("cut.wav: it")
    assert read_wav(str(write("cut.wav", data[: first_sample + 1]))).samples == b"\0\0"


def test_a_compressed_wav_is_refused_with_the_cure():
    assert "save it as PCM" in mistakes(read_wav, str(wav("a.wav", tag=2, bits=4)))[0]
