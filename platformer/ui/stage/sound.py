"""A sound for each event, and a level's music."""

import io
import math
import wave
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Final

import arcade
from pyglet.media import Player, load

from platformer.content.assets.wav import read_wav
from platformer.content.characters.archetypes import archetype_name
from platformer.content.errors import BadInput
from platformer.look.sounds import DEFAULT_MUSIC, Clip
from platformer.ui.saves import FULL_VOLUME, Preferences
from platformer.ui.stage.footsteps import footsteps
from platformer.ui.stage.live_assets import Assets
from platformer.units import Point, clamp
from platformer.world.frame import Frame, FrameEvent
from platformer.world.level import PLAYER_ID, Level, Spawn
from platformer.world.watching.in_force import spawn_of

_EARSHOT: Final = 22  # tiles
_MOST_FOOTSTEPS: Final = 20  # that are listened to on one tick
# The events at which an attack's own sound plays.
_STRIKES: Final = ("swung", "fired", "beamed", "blasted", "summoned")


class _Sound(arcade.Sound):
    """Goes through `read_wav`, since arcade's own loader takes only some kinds of WAV."""

    def __init__(self, name: str) -> None:
        wav, plain = read_wav(name), io.BytesIO()
        with wave.open(plain, "wb") as writer:
            writer.setparams((wav.channels, 2, wav.rate, 0, "NONE", ""))
            writer.writeframes(wav.samples)
        plain.seek(0)
        self.file_name = name
        self.source = load("plain.wav", plain, streaming=False)


class Speaker:
    def __init__(self, preferences: Preferences, assets: Assets | None = None) -> None:
        self._preferences = preferences
        self._assets = assets or Assets()
        self._version = self._assets.version
        self._sounds: dict[str, _Sound | None] = {}  # None if it cannot be read
        self._working = True
        self._music_names: tuple[str, ...] = ()
        self._music: tuple[Clip, _Sound, Player] | None = None

    def play(self, name: str) -> None:
        if clip := self._clip_for([name], "", is_player=False):
            self._play(clip, 1, 0)

    def hear(self, frame: Frame, listener: Point, level: Level | None = None) -> None:
        """Play a tick's events. A crowd that does one thing is heard once, by its nearest."""
        x, y = listener
        earshot = x - _EARSHOT, y - _EARSHOT, x + _EARSHOT, y + _EARSHOT
        events = [*frame.events, *footsteps(frame, earshot, _MOST_FOOTSTEPS)]
        loudest: dict[Clip, tuple[float, float]] = {}
        actors = {actor.id: actor for actor in frame.actors} if events else {}
        for event in events:
            own = event.actor == PLAYER_ID
            distance = 0 if own else math.dist((event.x, event.y), listener)
            if distance >= _EARSHOT or event.is_harmless_hit:
                continue
            spawn = (
                spawn_of(level, actors[event.actor]) if level and event.actor in actors else None
            )
            archetype = archetype_name(spawn.archetype) if spawn else ""
            if clip := self._clip_for(_names(event, spawn), archetype, own):
                heard = 1 - distance / _EARSHOT, clamp((event.x - listener[0]) / _EARSHOT, -1, 1)
                loudest[clip] = max(heard, loudest.get(clip, heard))
        for clip, (nearness, pan) in loudest.items():
            self._play(clip, nearness, pan)

    def play_music(self, *names: str) -> None:
        """Loop the first of these that has any. Music that is already playing goes on."""
        self._music_names = names
        clip = self._first_readable(self._assets.catalogue.music(*names, DEFAULT_MUSIC))
        sound = self._sound(clip)
        if self._music and self._music[:2] == (clip, sound):
            return
        self.stop_music()
        if clip and sound and self._working:
            with self._device():
                self._music = clip, sound, sound.play(self._volume(clip), 0, True, clip.pitch)

    def stop_music(self) -> None:
        if self._music:
            (_, sound, player), self._music = self._music, None
            with self._device():
                sound.stop(player)

    def update(self) -> None:
        """Follow the volume setting, and files that have been saved."""
        if self._version != self._assets.version:
            self._version = self._assets.version
            self._sounds.clear()
            if self._music_names:
                self.play_music(*self._music_names)
        if self._music and (volume := self._volume(self._music[0])) != self._music[2].volume:
            self._music[2].volume = volume

    def _clip_for(self, names: list[str], archetype: str, is_player: bool) -> Clip | None:
        return self._first_readable(
            clip
            for sounds, _ in self._assets.catalogue.sounds
            for clip in sounds.for_actor(names, archetype, is_player)
        )

    def _first_readable(self, clips: Iterable[Clip]) -> Clip | None:
        """So a missing or damaged sound has the next best as its stand-in."""
        wanted = None  # one with no file of its own says only how to play the next
        for clip in clips:
            if clip.file is None:
                wanted = wanted or clip
            elif self._sound(clip):
                return wanted.model_copy(update={"file": clip.file}) if wanted else clip
        return None

    def _sound(self, clip: Clip | None) -> _Sound | None:
        if clip is None or clip.file is None:
            return None
        if clip.file not in self._sounds:
            try:
                self._sounds[clip.file] = _Sound(clip.file)
            except BadInput:  # the scene's notices say why
                self._sounds[clip.file] = None
        return self._sounds[clip.file]

    def _volume(self, clip: Clip) -> float:
        preferences = self._preferences
        return 0 if preferences.muted else clip.volume * preferences.volume / FULL_VOLUME

    def _play(self, clip: Clip, nearness: float, pan: float) -> None:
        volume, sound = self._volume(clip) * nearness, self._sound(clip)
        if sound and volume and self._working:
            with self._device():
                sound.play(volume, pan, speed=clip.pitch)

    @contextmanager
    def _device(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # each audio driver fails in its own way; the game goes on in silence
            self._working = False


def _names(event: FrameEvent, spawn: Spawn | None) -> list[str]:
    """What sounds.yaml may call an event, the most particular first."""
    attack = event.attack if event.type in _STRIKES else None
    cue = spawn.settings.state(event.state).cue if spawn and event.state else None
    return [name for name in (attack, event.state, cue, event.type) if name]
