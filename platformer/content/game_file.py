"""What game.yaml can say."""

from typing import Final

from pydantic import Field

from platformer.brain.character_settings import Variables
from platformer.brain.state_settings import named
from platformer.content import limits
from platformer.settings import Settings, option
from platformer.world.things.item import ItemKind

MOST_LEVELS: Final = 1000


class Game(Settings):
    title: str = Field(
        default="",
        max_length=80,
        description="On the menu. By default, its folder's name.",
    )
    subtitle: str = Field(default="", max_length=200, description="A line under the title.")
    campaign: tuple[str, ...] = Field(
        default=(),
        max_length=MOST_LEVELS,
        description="The levels in order, by their file names. By default, all in levels/.",
    )
    extras: tuple[str, ...] = Field(
        default=(), max_length=MOST_LEVELS, description="Levels that are listed after the campaign."
    )
    title_level: str = option("", "The level that plays behind the menu. By default the first.")
    ending: str = Field(
        default="", max_length=1000, description="What is said when the last level is won."
    )
    id: str = option("", "What progress is kept under, so that the title can change.")
    vars: Variables = named("Variables that last from level to level, read as `game.NAME`.")
    items: dict[str, ItemKind] = Field(
        default={}, description="Kinds of item, for every level.", max_length=limits.ITEM_KINDS
    )

    def after(self, name: str) -> str | None:
        later = self.campaign[self.campaign.index(name) + 1 :] if name in self.campaign else ()
        return later[0] if later else None
