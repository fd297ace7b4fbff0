"""What assets/themes.yaml can say about a level's ground, sky and scenery."""

from typing import Annotated, Final, Literal

from pydantic import Field

from platformer.look.names import BY_KEY, MOST_ENTRIES, Picture
from platformer.settings import HexColour, Settings, named, number, option

RidgeShape = Literal["mountains", "peaks", "hills", "woods", "pines", "mesas", "spires"]

_ITEMS: Final = ":resources:images/items/"


class Sun(Settings):
    colour: HexColour = Field(description="Of its disc and its halo.")
    at: tuple[float, float] = Field(description="As shares of the screen's width and height.")
    radius: float = number(0.07, "screens", "Against the screen's height.", limits=(0.01, 1))


class Ridge(Settings):
    """One layer of a backdrop that is drawn for you."""

    shape: RidgeShape = Field(description="Its outline.")
    colour: HexColour = Field(description="It is all one colour.")
    base: float = number(0.2, "screens", "Where its outline begins.", limits=(-1, 1))
    height: float = number(0.3, "screens", "How far its outline rises.", limits=(0.05, 1))
    drift: float = number(0.2, "times", "Its speed against the ground's.", limits=(0, 1))
    hangs: bool = option(False, "It hangs from the top of the screen.")


class BackdropPicture(Settings):
    """One picture of a backdrop."""

    image: Picture = Field(description="It repeats sideways.")
    base: float = number(0, "screens", "Where its lower edge is.", limits=(-1, 1))
    height: float = number(1, "screens", "How tall it is drawn.", limits=(0.01, 4))
    drift: float = number(0.2, "times", "Its speed against the ground's.", limits=(0, 1))


class Scenery(Settings):
    """Something that stands on the ground, and that nothing collides with."""

    image: Picture = Field(description="Its empty margins are cut off.")
    height: float = number(0.6, "tiles", "On average.", limits=(0.1, 8))
    chance: float = number(0.1, "", "Of standing on any one tile.", limits=(0, 1))
    tint: HexColour = option("#ffffff", "Multiplies the picture.")


class Props(Settings):
    coin: Picture = option(f"{_ITEMS}gold_1.png", "It is spun for you.")
    goal: Picture = option("drawn:open_door", "2.2 tiles tall.")
    shut_goal: Picture = option(
        "drawn:shut_door", "While its guards live. Your own `goal` alone is darkened."
    )
    checkpoint: Picture = option(f"{_ITEMS}flagYellow_down.png", "1.6 tiles tall.")
    reached_checkpoint: tuple[Picture, ...] = Field(
        default=(f"{_ITEMS}flagYellow1.png", f"{_ITEMS}flagYellow2.png"),
        min_length=1,
        description="One picture, or several in turn. Your own `checkpoint` alone glows.",
    )
    sign: Picture = option("drawn:sign", "1.15 tiles tall.")
    one_way: Picture = option("drawn:planks", "A strip that hangs from a one-way floor.")
    spikes: Picture = option("drawn:spikes", "A strip, about half a tile tall.")
    ladder: Picture | None = option(None, "One tile of a ladder.")
    spring: Picture | None = option(None, "One tile.")
    door: Picture | None = option(None, "One tile of a door.")
    crumbling: Picture | None = option(None, "One tile of a block that crumbles.")
    breakable: Picture | None = option(None, "One tile of a block that breaks.")
    switch: tuple[Picture, Picture] | None = option(None, "Off, and on. One tile tall.")


class Theme(Settings):
    sky: tuple[HexColour, HexColour] = option(
        ("#3a82d6", "#cdeaf2"), "At the top, and at the horizon."
    )
    sun: Sun | None = option(None, "A sun or a moon.")
    stars: bool = option(False, "Stars in the upper sky.")
    clouds: HexColour | None = option(None, "Their colour, if there are any.")
    backdrop: tuple[Picture | BackdropPicture, ...] = option(
        (), "Pictures before the sky, the farthest first.", most=16
    )
    ridges: tuple[Ridge, ...] = option(
        (), "Drawn layers before those, the farthest first.", most=16
    )
    ground: Picture = option(
        ":resources:images/tiles/grassCenter.png", "A picture that repeats inside terrain."
    )
    ground_size: float = number(1, "tiles", "How wide `ground` is drawn.", limits=(0.1, 64))
    ground_tint: HexColour = option("#ffffff", "Multiplies `ground`.")
    top: Picture | None = option(
        None, "A strip, one tile wide, that hangs from the top of terrain in place of `turf`."
    )
    turf: HexColour | None = option(None, "The colour of a drawn layer on top of terrain.")
    rim: HexColour | None = option(None, "The colour of a line round terrain.")
    liquid: HexColour | None = option(None, "The colour of what lies at the bottom of pits.")
    back_walls: bool = option(True, "Under a wide roof, a dark wall hides the backdrop.")
    scenery: tuple[Scenery, ...] = option((), "What grows or lies on the ground.")
    props: Props = option(Props(), "The pictures of what a level places.")
    motes: HexColour | None = option(None, "The colour of specks that drift in the air.")
    motes_fall: float = number(0, "tiles/s", "How fast they sink.", limits=(-10, 10))


class Themes(Settings):
    themes: Annotated[dict[str, Theme], BY_KEY] = named(
        "By the name that a level's `theme` gives.", MOST_ENTRIES
    )
