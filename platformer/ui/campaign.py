"""The game's levels in order, and what a run of one is worth. Needs no display."""

from functools import cache
from pathlib import Path

from platformer.content.convert import read_settings
from platformer.content.folders import level_files
from platformer.content.load import NO_OPTIONS
from platformer.paths import SHIPPED_ASSETS, SHIPPED_LEVELS
from platformer.recording.session import Session
from platformer.settings import Settings, option


class Campaign(Settings):
    campaign: tuple[str, ...] = option((), "The levels of the game, in order.")
    extras: tuple[str, ...] = option((), "Listed after them.")

    def after(self, name: str) -> str | None:
        later = self.campaign[self.campaign.index(name) + 1 :] if name in self.campaign else ()
        return later[0] if later else None


@cache
def campaign() -> Campaign:
    return read_settings(SHIPPED_ASSETS / "campaign.yaml", Campaign)


def own_levels() -> list[Path]:
    """The user's, in ./levels."""
    paths = dict.fromkeys(level_files().values())
    return [path for path in paths if not path.is_relative_to(SHIPPED_LEVELS)]


def listed_name(session: Session) -> str | None:
    """The name under which the campaign lists the level that is being played, if it does."""
    names, files = (*campaign().campaign, *campaign().extras), level_files()
    path = session.loaded and session.loaded.path
    return next((name for name in names if name in files and files[name].resolve() == path), None)


def is_fair(session: Session) -> bool:
    """Whether a run was played by the shipped rules, so that its time can be a best."""
    if session.loaded is None or session.commands or session.slowed:
        return False
    shipped = all(file.is_relative_to(SHIPPED_LEVELS.parent) for file in session.loaded.files)
    return shipped and session.loaded.options.model_copy(update={"config": None}) == NO_OPTIONS
