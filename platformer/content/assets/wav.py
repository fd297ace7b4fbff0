"""WAV files as sound editors save them, turned into the 16 bits that every driver plays.

The standard library reads only whole-number samples, and before 3.12 only the oldest header.
"""

import struct
from typing import Final, NamedTuple

from PIL import Image

from platformer.content.assets.media import existing_file, unusable

_WHOLE_NUMBERS, _FLOATS, _EXTENSIBLE = 1, 3, 0xFFFE  # the format tags
_MOST_CHUNKS: Final = 1000
_RATES: Final = range(1000, 384_001)
_FLIP_SIGN: Final = bytes(byte ^ 0x80 for byte in range(256))


class Wav(NamedTuple):
    channels: int
    rate: int  # samples a second
    samples: bytes  # signed, 16 bits each, little end first


def read_wav(name: str) -> Wav:
    """A path, or one of arcade's `:resources:`. Raises BadInput."""
    try:
        data = existing_file(name).read_bytes()
    except OSError as error:
        raise unusable(name, f"it cannot be read ({error.strerror})") from None
    if data[:4] != b"RIFF" or data[8:12] != b"WAVE":
        raise unusable(name, "it is not a WAV file")
    chunks = _chunks(memoryview(data))
    header, body = chunks.get(b"fmt ", b""), chunks.get(b"data", b"")
    if len(header) < 16:
        raise unusable(name, "it is damaged")
    tag, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", header)
    if tag == _EXTENSIBLE:
        tag = int.from_bytes(header[24:26], "little")
    is_known = bits in {_WHOLE_NUMBERS: (8, 16, 24, 32), _FLOATS: (32,)}.get(tag, ())
    if not is_known or channels not in (1, 2) or rate not in _RATES:
        raise unusable(name, "this kind of WAV cannot be played (save it as PCM, mono or stereo)")
    width = bits // 8
    samples = bytes(body[: len(body) - len(body) % (width * channels)])
    if not samples:
        raise unusable(name, "it holds no sound")
    return Wav(channels, rate, _of_floats(samples) if tag == _FLOATS else _resized(samples, width))


def _chunks(data: memoryview) -> dict[bytes, memoryview]:
    """One that claims more than is there, as a streamed recording's does, runs to the end."""
    chunks: dict[bytes, memoryview] = {}
    start = 12
    for _ in range(_MOST_CHUNKS):
        if start + 8 > len(data):
            break
        kind, size = struct.unpack_from("<4sI", data, start)
        chunks.setdefault(kind, data[start + 8 : start + 8 + size])
        start += 8 + size + size % 2
    return chunks


def _resized(samples: bytes, width: int) -> bytes:
    result = bytearray(len(samples) // width * 2)
    if width == 1:  # these alone have no sign
        result[1::2] = samples.translate(_FLIP_SIGN)
    else:
        result[0::2], result[1::2] = samples[width - 2 :: width], samples[width - 1 :: width]
    return bytes(result)


def _of_floats(samples: bytes) -> bytes:
    """Pillow does the sums, as a row of grey pixels: a loop would take seconds over a song."""
    row = Image.frombytes("F", (len(samples) // 4, 1), samples, "raw", "F;32F")
    unsigned = row.point(lambda value: value * 32767 + 32768).convert("I").convert("I;16")
    result = bytearray(unsigned.tobytes())
    result[1::2] = result[1::2].translate(_FLIP_SIGN)
    return bytes(result)
