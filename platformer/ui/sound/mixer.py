"""Adds up all that is sounding into one stream for the sound card.

pyglet opens a stream for each sound. PulseAudio never starts one that is shorter than its buffer,
and opening one stalls a frame. One stream that never stops has neither fault, on any system.
"""

import atexit
import os
import sys
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Final

import miniaudio

from platformer.content.assets.media import RATE

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    import audioop  # from Python 3.13 on, the package audioop-lts supplies it

SILENT: Final = "PLATFORMER_SILENT"  # if this variable is set, no sound card is opened

_WIDTH: Final = 2  # bytes, for one ear
_PERIOD: Final = 20  # milliseconds mixed at a time, well over the 5 that the GIL may hold it up
_MOST_VOICES: Final = 32  # beyond that, the oldest effect gives way


class Voice:
    """One sound as it plays. Its `volume` may be changed meanwhile."""

    def __init__(
        self, pieces: Iterator[bytes], volume: float, pan: float = 0, *, is_music: bool = False
    ) -> None:
        """`pan` is from -1, for the left ear alone, to 1."""
        self.volume, self.is_music, self.has_ended = volume, is_music, False
        self._pieces, self._pan = pieces, pan
        self._waiting = bytearray()

    def stop(self) -> None:
        self.has_ended = True

    def take(self, size: int) -> bytes:
        """Its next `size` bytes, with silence after its end."""
        while len(self._waiting) < size and not self.has_ended:
            piece = next(self._pieces, b"")
            self._waiting += piece
            if not piece:
                self.stop()
        samples = bytes(self._waiting[:size]).ljust(size, b"\0")
        del self._waiting[:size]
        if not self._pan:
            return audioop.mul(samples, _WIDTH, self.volume)
        mono = audioop.tomono(samples, _WIDTH, self.volume / 2, self.volume / 2)
        return audioop.tostereo(mono, _WIDTH, min(1, 1 - self._pan), min(1, 1 + self._pan))


class Mixer:
    """`play` is called by the game, and `mix` by the sound card's thread."""

    def __init__(self) -> None:
        self._voices: list[Voice] = []  # replaced and never changed, so neither needs a lock

    def play(self, voice: Voice) -> None:
        voices = [each for each in self._voices if not each.has_ended]
        if len(voices) >= _MOST_VOICES:
            voices.remove(next(each for each in voices if not each.is_music))
        self._voices = [*voices, voice]

    def mix(self, samples: int) -> bytes:
        """A sum that is too loud is clipped."""
        total = bytes(samples * 2 * _WIDTH)
        for voice in self._voices:
            if not voice.has_ended:
                total = audioop.add(total, voice.take(len(total)), _WIDTH)
        return total


@cache
def sound_card() -> Mixer | None:
    """The mixer that is heard. None on a machine with no sound, where the game is silent."""
    if os.environ.get(SILENT):
        return None
    mixer = Mixer()

    def feed() -> Generator[bytes, int, None]:
        wanted = yield b""
        while True:
            wanted = yield mixer.mix(wanted)

    real = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
    with suppress(miniaudio.MiniaudioError), _no_complaints():
        device = miniaudio.PlaybackDevice(
            sample_rate=RATE, buffersize_msec=_PERIOD, backends=real, app_name="platformer"
        )
        atexit.register(device.close)
        next(stream := feed())
        device.start(stream)
        return mixer
    return None


@contextmanager
def _no_complaints() -> Iterator[None]:
    """With no sound card, ALSA writes a page of errors straight to the process's stderr."""
    if sys.platform != "linux":
        yield
        return
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
