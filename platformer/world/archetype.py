"""A character as a level gives it: every setting of its kind, and where it starts."""

from pathlib import PurePath
from typing import Any, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from platformer.brain.settings.character import CharacterSettings
from platformer.look.settings import LookSettings
from platformer.settings import Settings, option
from platformer.units import Point


class Archetype(CharacterSettings):
    look: LookSettings = option(LookSettings(), "How it is drawn.")
    # All that it summons and that those summon, by name. The loader fills it in: no file can.
    summoned: SkipJsonSchema[dict[str, "Archetype"]] = Field(
        default={}, json_schema_extra={"typed": False}
    )


class Spawn(Settings):
    """A character, where it starts, and where its settings came from."""

    id: str
    at: Point  # the middle of its feet
    settings: Archetype = Archetype()  # fully resolved
    archetype: str = ""  # a name, an absolute path, or empty for the defaults
    overrides: dict[str, Any] = {}  # noqa: RUF012 - the level's `set`; pydantic copies defaults
    facing: Literal[-1, 1] = 1
    patrol: tuple[float, float] | None = None  # the x of each end of its beat
    guards_goal: bool = False  # the goal stays shut while it lives
    group: str = ""  # a name that it shares with others, for `alive` and `to`
    # These two are only for a character that is made in play.
    owner: str = ""  # the id of its maker
    origin: str = ""  # the id of the level's own character from whom it came


def archetype_name(reference: str) -> str:
    """The short name for an archetype's name or path."""
    path = PurePath(reference)
    return path.stem if path.suffix.lower() in (".yaml", ".yml") else reference or "enemy"
