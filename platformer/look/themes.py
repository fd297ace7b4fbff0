"""What assets/themes.yaml can say about a level's ground, sky and scenery."""

from typing import Annotated, Literal

from pydantic import Field

from platformer.settings import Settings, number, option

Hex = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
RidgeShape = Literal["mountains", "peaks", "hills", "woods", "pines", "mesas", "spires"]


class Sun(Settings):
    colour: Hex
    at: tuple[float, float] = Field(description="As shares of the screen's width and height.")
    radius: float = number(0.07, "screens", "Against the screen's height.", limits=(0.01, 1))


class Ridge(Settings):
    """One layer of the backdrop."""

    shape: RidgeShape
    colour: Hex
    base: float = number(0.2, "screens", "Where its outline begins.", limits=(-1, 1))
    height: float = number(0.3, "screens", "How far its outline rises.", limits=(0.05, 1))
    drift: float = number(0.2, "times", "Its speed against the ground's.", limits=(0, 1))
    hangs: bool = option(False, "It hangs from the top of the screen.")


class Scenery(Settings):
    """Something that stands on the ground, and that nothing collides with."""

    image: str = Field(description="A resource, a path from assets/, or drawn:NAME.")
    height: float = number(0.6, "tiles", "On average.", limits=(0.1, 8))
    chance: float = number(0.1, "", "Of standing on any one tile.", limits=(0, 1))
    tint: Hex = "#ffffff"


class Theme(Settings):
    sky: tuple[Hex, Hex] = Field(description="At the top, and at the horizon.")
    sun: Sun | None = None
    stars: bool = False
    clouds: Hex | None = None
    ridges: tuple[Ridge, ...] = option((), "The farthest first.")
    ground: str = Field(description="A picture that repeats inside terrain.")
    ground_tint: Hex = "#ffffff"
    rim: Hex = Field(description="The line round terrain.")
    turf: Hex = Field(description="The layer on top of terrain.")
    liquid: Hex = Field(description="What lies at the bottom of pits.")
    back_walls: bool = option(True, "Under a wide roof, a dark wall hides the backdrop.")
    scenery: tuple[Scenery, ...] = ()
    motes: Hex | None = option(None, "Specks that drift in the air.")
    motes_fall: float = number(0, "tiles/s", "How fast they sink.", limits=(-10, 10))


class Themes(Settings):
    themes: dict[str, Theme]
