"""What assets/skins.yaml can say about a character's pictures."""

from typing import Literal

from pydantic import Field

from platformer.settings import Settings, number, option


class Skin(Settings):
    """Each picture's file is `prefix`, then its name, then `.png`."""

    prefix: str = Field(description="One of arcade's :resources:, or a path from assets/.")
    idle: str = Field(description="Standing still. This picture is fitted to the body's box.")
    walk: tuple[str, ...] = option((), "One stride, in order.")
    jump: str = option("", "Rising.")
    fall: str = option("", "Falling.")
    faces: Literal["left", "right"] = option("right", "The way the pictures look.")
    gait: Literal["stride", "bounce", "hover", "spin"] = option("stride", "Motion that is added.")
    weapon: Literal["none", "sword", "club", "bow"] = option("none", "What it holds.")
    overhang: float = number(
        1.15, "times", "How much wider than the body it may be, unsqueezed.", limits=(1, 4)
    )


class Skins(Settings):
    skins: dict[str, Skin]
