"""A skin's animations as pictures and times. What cannot be read gets a stand-in."""

import re
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Final

from PIL import Image

from platformer.content.assets.frame_sources import (
    FileAnimation,
    FrameId,
    FrameSource,
    frame_source,
)
from platformer.content.assets.media import SKIN_PIXELS, is_pixel_art, stand_in
from platformer.content.errors import BadInput
from platformer.look.names import to_key, without_shared_words
from platformer.look.skins import (
    ANY_ATTACK,
    IDLE,
    LONGEST_ANIMATION,
    MOVES,
    SOURCES,
    TOO_LONG,
    Animation,
    Skin,
    expanded,
)
from platformer.wording import quoted, suggestion

_USUAL_FPS: Final = 10
_PACED: Final = ("walk", "run", "climb")
_PLAYED_ONCE: Final = ("jump", "air_jump", "wall_jump", "dash", "hitstun", "death")
# The animations that any character may show, and what artists call each, the likeliest first.
OTHER_NAMES: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(MOVES, ()),
    IDLE: ("stand", "default", "standing"),
    "walk": ("run", "walking", "running", "move"),
    "run": ("running", "sprint"),
    "jump": ("jumping", "jump_up"),
    "fall": ("falling", "jump_down"),
    "fly": ("flying", "flight"),
    "climb": ("climbing", "ladder"),
    "air_jump": ("double_jump",),
    "wall": ("wall_slide",),
    ANY_ATTACK: ("attacking", "atk", "slash", "melee", "shoot"),
    "hitstun": ("hurt", "hit", "take_hit", "get_hit", "stagger", "damage", "damaged", "stun"),
    "death": ("die", "dead", "dying"),
}
# What may follow such a name without making it another animation, as in "Attack 1".
_FILLER: Final = r"\d|side|short|long|light|basic|normal|loop|cycle|anim|animation|sheet"


@dataclass(frozen=True)
class Flipbook:
    """One animation. Its frames are indices into its skin's pictures."""

    frames: tuple[int, ...]
    seconds: tuple[float, ...]  # how long each frame shows
    loops: bool
    strike: int  # an index into `frames`: the frame that shows as a blow lands
    paced: bool  # it goes by distance covered, not by time

    @cached_property
    def _starts(self) -> list[float]:
        """When each frame begins, and then when the last ends."""
        return [0, *accumulate(self.seconds)]

    def after(self, seconds: float) -> int:
        return self._at(seconds % self._starts[-1] if self.loops else seconds)

    def part_way(self, share: float) -> int:
        return self._at(share * self._starts[-1])

    def winding_up(self, progress: float) -> int:
        """The frames before the strike share the wind-up, however long that is."""
        return self._at(min(progress, 0.999) * self._starts[self.strike])

    def recovering(self, progress: float) -> int:
        """The strike frame and the frames after it share the recovery."""
        start = self._starts[self.strike]
        return self._at(start + progress * (self._starts[-1] - start))

    def _at(self, seconds: float) -> int:
        return self.frames[bisect_right(self._starts, seconds, 1, len(self.frames)) - 1]


class Animations:
    """Reads every frame that a skin names. There is always an idle animation."""

    def __init__(self, skin: Skin) -> None:
        self.pictures: list[Image.Image] = []
        self.flipbooks: dict[str, Flipbook] = {}
        self.faults: list[tuple[tuple[str, ...], str]] = []  # the keys in the skin, and the cause
        self.files: list[Path] = []
        self.unclaimed: list[str] = []  # animations in the files that no other name stands for
        self._indices: dict[FrameId, int] = {}
        self._pixels_left = SKIN_PIXELS
        key = next(key for key in SOURCES if getattr(skin, key))
        try:
            self._read(skin, frame_source(skin, self.files), key)
        except BadInput as error:
            self.faults.append(((key,), str(error)))
        if not self.flipbooks:
            self.pictures, self.flipbooks = (
                [stand_in()],
                {IDLE: Flipbook((0,), (1,), True, 0, False)},
            )
        self.flipbooks.setdefault(IDLE, self._first_frame_held())
        self.pixelated = skin.pixelated
        if self.pixelated is None:
            self.pixelated = is_pixel_art(getattr(skin, key), self.at_rest)

    @property
    def at_rest(self) -> Image.Image:
        return self.pictures[self.flipbooks[IDLE].frames[0]]

    def _first_frame_held(self) -> Flipbook:
        """A skin with no idle animation plays its only other one, or else holds one frame."""
        first, *others = self.flipbooks.values()
        return Flipbook(first.frames[:1], (1,), True, 0, False) if others or first.paced else first

    def _read(self, skin: Skin, source: FrameSource, source_key: str) -> None:
        self.faults += (((source_key,), doubt) for doubt in source.doubts)
        wanted: dict[str, tuple[tuple[str, ...], Animation]] = {
            name: ((source_key,), Animation()) for name in source.runs
        }
        for typed, animation in skin.all_animations().items():
            wanted[to_key(typed)] = ("animations", typed), animation
        offered = list(wanted)
        for name in OTHER_NAMES:
            if name not in wanted and (other := _also_called(name, offered, skin.faces)):
                keys, animation = wanted[other]
                wanted[name] = keys, animation.model_copy(update={"tag": animation.tag or other})
        claimed = {to_key(animation.tag) for _, animation in wanted.values()}
        self.unclaimed = [tag for tag in source.runs if tag not in claimed]
        for name, (keys, animation) in wanted.items():
            tag = to_key(animation.tag) or name
            run = (
                FileAnimation([*expanded(animation.frames)])
                if animation.frames
                else source.runs.get(tag)
            )
            if run and run.frames:
                self.flipbooks[name] = self._flipbook(name, animation, run, source, keys)
            elif skin.sheet or skin.prefix:
                self.faults.append((keys, f"{quoted(name)} has no frames"))
            else:
                cause = f"there are no frames called {quoted(tag)} ({suggestion(tag, source.runs)})"
                self.faults.append((keys, cause))

    def _flipbook(
        self,
        name: str,
        animation: Animation,
        run: FileAnimation,
        source: FrameSource,
        keys: tuple[str, ...],
    ) -> Flipbook:
        frames = run.frames[:LONGEST_ANIMATION]
        if len(frames) < len(run.frames):
            self.faults.append((keys, f"{quoted(name)} is cut short, since {TOO_LONG}"))
        timed = [1 / animation.fps if animation.fps else source.seconds(frame) for frame in frames]
        strike = len(frames) // 2 if animation.strike is None else animation.strike
        if strike >= len(frames):
            cause = f"strike must be from 0 to {len(frames) - 1}: it counts this animation's frames"
            self.faults.append(((*keys, "strike"), cause))
        choices = animation.loop, run.loop, name not in _PLAYED_ONCE
        return Flipbook(
            frames=tuple(self._picture(frame, source, keys) for frame in frames),
            seconds=tuple(seconds or 1 / _USUAL_FPS for seconds in timed),
            loops=next(choice for choice in choices if choice is not None),
            strike=min(strike, len(frames) - 1),
            paced=name in _PACED and not any(timed),
        )

    def _picture(self, frame: FrameId, source: FrameSource, keys: tuple[str, ...]) -> int:
        if frame not in self._indices:
            picture, cause = None, f"its frames are too large: the limit is {SKIN_PIXELS:,} pixels"
            try:
                picture = source.picture(frame) if self._pixels_left > 0 else None
            except BadInput as error:
                cause = str(error)
            if picture is None:
                if all(keys != earlier for earlier, _ in self.faults):
                    self.faults.append((keys, cause))
                picture = stand_in()
            self._pixels_left -= picture.width * picture.height
            self._indices[frame] = len(self.pictures)
            self.pictures.append(picture)
        return self._indices[frame]


def _also_called(name: str, offered: Collection[str], side: str) -> str | None:
    """Which of the offered names means `name`: WalkRight means walk, for art that faces right."""
    plain = {
        key: [re.sub(r"[\W_]", "", spelling) for spelling in (key, short)]
        for key, short in without_shared_words(offered).items()
    }
    for word in (name, *OTHER_NAMES[name]):
        pattern = re.compile(f"{word.replace('_', '')}({_FILLER}|{side})*")
        if found := [key for key in offered if any(map(pattern.fullmatch, plain[key]))]:
            return min(found, key=len)
    return None
