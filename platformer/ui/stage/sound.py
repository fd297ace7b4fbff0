"""A sound for each event."""

import math
from functools import cache
from typing import Final

import arcade
from pydantic import Field

from platformer.content.convert import read_settings
from platformer.paths import SHIPPED_ASSETS
from platformer.settings import Settings, number
from platformer.ui.draw.pictures import asset_path
from platformer.ui.saves import FULL_VOLUME, Preferences
from platformer.units import Point, clamp
from platformer.world.frame import Frame
from platformer.world.level import PLAYER_ID

_EARSHOT: Final = 22  # tiles


class Cue(Settings):
    file: str = Field(
        description="A WAV file: one of arcade's :resources:, or a path from assets/."
    )
    volume: float = number(1, "", "At the greatest volume setting.", limits=(0, 1))
    pitch: float = number(1, "times", "How fast it is played.", limits=(0.25, 4))


class Cues(Settings):
    anyone: dict[str, Cue]
    player: dict[str, Cue]


@cache
def cues() -> Cues:
    return read_settings(SHIPPED_ASSETS / "sounds.yaml", Cues)


@cache
def _sound(file: str) -> arcade.Sound:
    return arcade.load_sound(asset_path(file))


class Speaker:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._working = True

    def play(self, name: str) -> None:
        self._play(cues().anyone[name], 1, 0)

    def hear(self, frame: Frame, listener: Point) -> None:
        """Play a tick's events. A crowd that does one thing is heard once, by its nearest."""
        loudest: dict[Cue, tuple[float, float]] = {}
        for event in frame.events:
            own = event.actor == PLAYER_ID
            cue = (own and cues().player.get(event.type)) or cues().anyone.get(event.type)
            distance = 0 if own else math.dist((event.x, event.y), listener)
            if cue and distance < _EARSHOT:
                heard = 1 - distance / _EARSHOT, clamp((event.x - listener[0]) / _EARSHOT, -1, 1)
                loudest[cue] = max(heard, loudest.get(cue, heard))
        for cue, (nearness, pan) in loudest.items():
            self._play(cue, nearness, pan)

    def _play(self, cue: Cue, nearness: float, pan: float) -> None:
        volume = cue.volume * nearness * self._preferences.volume / FULL_VOLUME
        if not volume or self._preferences.muted or not self._working:
            return
        try:
            _sound(cue.file).play(volume, pan, speed=cue.pitch)
        except Exception:  # each audio driver fails in its own way; the game goes on in silence
            self._working = False
