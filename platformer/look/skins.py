"""What assets/skins.yaml can say about a character's pictures."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Final, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from platformer.look.names import BY_KEY, MOST_ENTRIES, File, Picture
from platformer.settings import Settings, named, number, option

IDLE: Final = "idle"  # the animation that stands in for any other
ANY_ATTACK: Final = "attack"  # the animation of an attack that has none by its own name
MOVES: Final = (
    "walk",
    "run",
    "jump",
    "air_jump",
    "wall_jump",
    "fall",
    "wall",
    "climb",
    "dash",
    "fly",
)
SOURCES: Final = ("sheet", "aseprite", "folder", "prefix")
LONGEST_ANIMATION: Final = 1000  # frames
TOO_LONG: Final = f"an animation is too long: the limit is {LONGEST_ANIMATION:,} frames"

_RANGE: Final = re.compile(r"(\d{1,18})\s*(?:-|\u2013|\.\.)\s*(\d{1,18})")


def expanded(frames: Sequence[int | str]) -> Iterator[int | str]:
    """These frames, with each range such as 2-5, or 5-2, written out."""
    for frame in frames:
        if isinstance(frame, str) and (ends := _RANGE.fullmatch(frame.strip())):
            first, last = map(int, ends.groups())
            step = 1 if last >= first else -1
            yield from range(first, last + step, step)
        else:
            yield frame


def _not_too_long(frames: tuple[int | str, ...]) -> tuple[int | str, ...]:
    if list(islice(expanded(frames), LONGEST_ANIMATION, LONGEST_ANIMATION + 1)):
        raise ValueError(TOO_LONG)
    return frames


Weapon = Literal["none", "sword", "club", "bow", "spear", "staff"]
Projectile = Literal["orb", "arrow", "rock"]
Frames = Annotated[
    tuple[int | str, ...], Field(max_length=LONGEST_ANIMATION), AfterValidator(_not_too_long)
]
Side = Annotated[int, Field(ge=1, le=100_000)]  # pixels
Pixel = Annotated[float, Field(ge=-100_000, le=100_000)]


class Animation(Settings):
    frames: Frames = option(
        (), "Frames by number, from 0, or as a range such as 2-5. With `prefix`, their names."
    )
    tag: str = option("", "In place of `frames`: an Aseprite tag, or an animation in the folder.")
    fps: float = number(
        0,
        "frames/s",
        "With 0, Aseprite's own timing; failing that, `walk`, `run` and `climb` keep pace with the "
        "body, and the rest run at 10.",
        limits=(0, 240),
    )
    loop: bool | None = option(
        None, "By default all loop but `jump`, `dash`, `hitstun`, `death` and their like."
    )
    strike: int | None = Field(
        default=None,
        ge=0,
        le=LONGEST_ANIMATION,
        description="For an attack: which of its frames, from 0, shows as the blow lands. "
        "By default the middle one.",
    )


class GearPicture(Settings):
    """A picture of a weapon, a shield or a projectile. It points to the right."""

    image: Picture = Field(description="The picture, pointing to the right.")
    length: float = number(
        0, "tiles", "From left to right. With 0, its pixels are the skin's size.", limits=(0, 50)
    )
    grip: tuple[Pixel, Pixel] | None = option(
        None, "The pixel that a weapon is held by. By default, near the middle of its left end."
    )
    spin: float = number(
        0, "degrees/s", "With 0, a projectile points the way that it flies.", limits=(-7200, 7200)
    )


class Skin(Settings):
    """Its frames come from one of `sheet`, `aseprite`, `folder` and `prefix`."""

    sheet: Picture | None = option(None, "A picture with frames in rows.")
    frame: tuple[Side, Side] | None = option(
        None,
        "The width and height of a frame, in pixels, in `sheet` or in the strips in `folder`. "
        "By default, the size in the file's name, as in `run (32x32).png`.",
    )
    margin: int = number(0, "pixels", "Round the edge of `sheet`.", limits=(0, 1000))
    spacing: int = number(0, "pixels", "Between the frames of `sheet`.", limits=(0, 1000))
    aseprite: File | None = option(
        None, "The JSON file of Aseprite's sheet export. Its tags are the animations."
    )
    folder: File | None = option(
        None,
        "A folder of frames, as `walk_0.png` or `walk/0.png`, or of strips, as `walk.png`. "
        "Their names are the animations.",
    )
    prefix: File | None = option(None, "Each frame's file is this, then its name, then `.png`.")
    animations: dict[str, Frames | Animation] = option(
        {}, "By the name of an attack, a state or a move. A list alone is the `frames`."
    )
    idle: str = option("", "With `prefix`: short for `animations: {idle: [...]}`.")
    walk: tuple[str, ...] = option((), "With `prefix`: short for `animations: {walk: [...]}`.")
    jump: str = option("", "With `prefix`: short for `animations: {jump: [...]}`.")
    fall: str = option("", "With `prefix`: short for `animations: {fall: [...]}`.")

    faces: Literal["left", "right"] = option("right", "The way the pictures look.")
    pixels_per_tile: float = number(
        0, "pixels", "With 0, the first idle frame is as tall as the body.", limits=(0, 4096)
    )
    feet: tuple[Pixel, Pixel] | None = option(
        None, "The pixel of a frame, from its top left, that stands at the body's feet."
    )
    overhang: float = number(
        0,
        "times",
        "It is stretched to the body's width, or squeezed to this many. 0 keeps its proportions.",
        limits=(0, 4),
    )
    pixelated: bool | None = option(None, "Sharp, square pixels. By default, for pixel art.")
    outline: bool = option(False, "Add a dark edge, so that it shows against any scenery.")
    gait: Literal["none", "stride", "bounce", "hover", "spin"] = option(
        "none", "Motion that is added. All but `none` also lean, squash and topple it."
    )
    weapon: Weapon | Picture | GearPicture = option(
        "none", "What it holds: none, sword, club, bow, spear, staff, or a picture."
    )
    weapons: dict[str, Weapon | Picture | GearPicture] = option(
        {}, "What it holds for a named attack."
    )
    projectile: Projectile | Picture | GearPicture | None = option(
        None, "What it fires: orb, arrow, rock, or a picture. By default, what suits the attack."
    )
    projectiles: dict[str, Projectile | Picture | GearPicture] = option(
        {}, "What it fires in a named attack."
    )
    shield: Literal["none", "plain"] | Picture | GearPicture = option(
        "plain", "What shows on the side that it blocks: none, plain, or a picture."
    )

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        given = [source for source in SOURCES if getattr(self, source)]
        if len(given) != 1:
            found = f"it has {' and '.join(given)}" if given else "it has no pictures"
            raise ValueError(f"{found}: give it one of {', '.join(SOURCES)}")
        return self

    def weapon_for(self, attack: str | None) -> str | GearPicture:
        return self.weapons.get(attack or "", self.weapon)

    def projectile_for(self, attack: str | None) -> str | GearPicture | None:
        return self.projectiles.get(attack or "", self.projectile)

    def all_animations(self) -> dict[str, Animation]:
        """The animations that the file describes, in either the short form or the long one."""
        short = {IDLE: self.idle, "walk": self.walk, "jump": self.jump, "fall": self.fall}
        typed = {name: v if isinstance(v, tuple) else (v,) for name, v in short.items() if v}
        return {
            name: value if isinstance(value, Animation) else Animation(frames=value)
            for name, value in {**typed, **self.animations}.items()
        }


class Skins(Settings):
    skins: Annotated[dict[str, Skin], BY_KEY] = named(
        "By the name that `look.sprite` gives.", MOST_ENTRIES
    )
