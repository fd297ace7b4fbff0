"""A sound for each event, and a level's music."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Final

from platformer.content.assets.media import decoded
from platformer.content.errors import BadInput
from platformer.look.sounds import DEFAULT_MUSIC, Clip
from platformer.physics.geometry import around
from platformer.ui.assets import Assets
from platformer.ui.profile import FULL_VOLUME, Preferences
from platformer.ui.sound.mixer import Voice, sound_card
from platformer.ui.stage.tween import footsteps
from platformer.units import Point, clamp
from platformer.world.archetype import Spawn, archetype_name
from platformer.world.frame import Frame, FrameEvent
from platformer.world.level import PLAYER_ID, Level
from platformer.world.watching.lookup import spawn_of

_EARSHOT: Final = 22  # tiles
_MOST_FOOTSTEPS: Final = 20  # that are listened to on one tick
_PIECES_KEPT: Final = 27  # about ten seconds; a longer sound is decoded as it plays
# The events at which an attack's own sound plays.
_STRIKES: Final = ("swung", "fired", "beamed", "blasted", "summoned")


class _Samples:
    """A file at one pitch. Making one raises BadInput if it cannot be played."""

    def __init__(self, file: str, pitch: float) -> None:
        self._file, self._pitch = file, pitch
        start = list(islice(decoded(file, pitch), _PIECES_KEPT + 1))
        self._whole = start if len(start) <= _PIECES_KEPT else None

    def once(self) -> Iterator[bytes]:
        with suppress(BadInput):  # the file has gone since
            yield from self._whole or decoded(self._file, self._pitch)

    def looped(self) -> Iterator[bytes]:
        while first := next(pieces := self.once(), None):
            yield first
            yield from pieces


def _read(file: str, pitch: float) -> _Samples | None:
    try:
        return _Samples(file, pitch)
    except BadInput:  # the scene's notices say why
        return None


class Speaker:
    def __init__(self, preferences: Preferences, assets: Assets) -> None:
        self._preferences, self._assets = preferences, assets
        self._version = self._assets.version
        self._read = cache(_read)
        self._music_names: tuple[str, ...] = ()
        self._music: tuple[Clip, _Samples, Voice] | None = None

    def play(self, name: str) -> None:
        if clip := self._clip_for([name], "", is_player=False):
            self._play(clip, 1, 0)

    def hear(self, frame: Frame, listener: Point, level: Level) -> None:
        """Play a tick's events. A crowd that does one thing is heard once, by its nearest."""
        events = [*frame.events, *footsteps(frame, around(*listener, _EARSHOT), _MOST_FOOTSTEPS)]
        loudest: dict[Clip, tuple[float, float]] = {}
        actors = {actor.id: actor for actor in frame.actors} if events else {}
        for event in events:
            own = event.actor == PLAYER_ID
            distance = 0 if own else math.dist((event.x, event.y), listener)
            if distance >= _EARSHOT or event.is_harmless_hit:
                continue
            spawn = spawn_of(level, actors[event.actor]) if event.actor in actors else None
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
        if clip and sound and (mixer := sound_card()):
            self._music = clip, sound, Voice(sound.looped(), self._volume(clip), is_music=True)
            mixer.play(self._music[2])

    def stop_music(self) -> None:
        if self._music:
            self._music[2].stop()
            self._music = None

    def update(self) -> None:
        """Follow the volume setting, and files that have been saved."""
        if self._version != self._assets.version:
            self._version = self._assets.version
            self._read.cache_clear()
            if self._music_names:
                self.play_music(*self._music_names)
        if self._music:
            clip, _, voice = self._music
            voice.volume = self._volume(clip)

    def _clip_for(self, names: list[str], archetype: str, is_player: bool) -> Clip | None:
        return self._first_readable(
            clip
            for sounds, _ in self._assets.catalogue.sounds
            for clip in sounds.for_actor(names, archetype, is_player)
        )

    def _first_readable(self, clips: Iterable[Clip]) -> Clip | None:
        """The first clip that can be played, so a missing or damaged one gives way to the next."""
        wanted = None  # a clip with no file gives its volume and pitch to the next
        for clip in clips:
            if clip.file is None:
                wanted = wanted or clip
            elif self._sound(clip):
                return wanted.model_copy(update={"file": clip.file}) if wanted else clip
        return None

    def _sound(self, clip: Clip | None) -> _Samples | None:
        return self._read(clip.file, clip.pitch) if clip and clip.file is not None else None

    def _volume(self, clip: Clip) -> float:
        preferences = self._preferences
        return 0 if preferences.muted else clip.volume * preferences.volume / FULL_VOLUME

    def _play(self, clip: Clip, nearness: float, pan: float) -> None:
        volume, sound = self._volume(clip) * nearness, self._sound(clip)
        if sound and volume and (mixer := sound_card()):
            mixer.play(Voice(sound.once(), volume, pan))


def _names(event: FrameEvent, spawn: Spawn | None) -> list[str]:
    """What sounds.yaml may call an event, the most particular first."""
    if event.type == "sounded":
        return [event.text or ""]
    attack = event.attack if event.type in _STRIKES else None
    item = event.item if event.type == "took" else None
    cue = spawn.settings.state(event.state).cue if spawn and event.state else None
    return [name for name in (attack, item, event.state, cue, event.type) if name]
