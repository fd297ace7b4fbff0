"""Sound files, which miniaudio decodes: WAV, OGG Vorbis, MP3 and FLAC."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Final

import miniaudio

from platformer.content.assets.media import existing_file, unusable

SUFFIXES: Final = (".wav", ".ogg", ".mp3", ".flac")
RATE: Final = 44_100  # samples a second; each is 16 bits for the left ear and 16 for the right

_PIECE: Final = 16_384  # samples decoded at a time, which is the most that miniaudio allows


def decoded(name: str, pitch: float = 1) -> Iterator[bytes]:
    """A sound's samples, a piece at a time as they are asked for.

    `name` is a path, or one of arcade's `:resources:`. Raises BadInput at once if the sound cannot
    be started. One that is damaged further on ends there.
    """
    path = str(existing_file(name).absolute())
    try:
        stream = miniaudio.stream_file(path, sample_rate=round(RATE / pitch), frames_to_read=_PIECE)
        first = next(stream, None)
    except (miniaudio.MiniaudioError, OSError):
        raise unusable(name, "it is damaged, or not a WAV, OGG Vorbis, MP3 or FLAC file") from None
    if first is None:
        raise unusable(name, "it holds no sound")

    def pieces() -> Iterator[bytes]:
        with suppress(miniaudio.DecodeError):
            yield from map(bytes, chain([first], stream))

    return pieces()
