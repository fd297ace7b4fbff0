"""Which levels a game lists, and what a run of one is worth. Needs no display."""

from pathlib import Path

from platformer.content.folders import CONFIG
from platformer.content.load import NO_OPTIONS
from platformer.content.project import Project
from platformer.paths import SHIPPED_LEVELS
from platformer.recording.session import Session


def unlisted_levels(project: Project) -> list[Path]:
    """The user's own levels, less those that their game.yaml names."""
    files, game = project.levels(), project.game
    named = () if project.is_demo else (*game.campaign, *game.extras, game.title_level)
    listed = {files.get(name) for name in named}
    paths = dict.fromkeys(files.values())
    return [p for p in paths if p not in listed and not p.is_relative_to(SHIPPED_LEVELS)]


def listed_name(project: Project, session: Session) -> str | None:
    """The name under which the game lists the level that is being played, if it does."""
    names, files = (*project.game.campaign, *project.game.extras), project.levels()
    path = session.loaded and session.loaded.path
    return next((name for name in names if name in files and files[name].resolve() == path), None)


def is_fair(project: Project, session: Session) -> bool:
    """Whether a run was played by the game's own rules, so that its time can be a best."""
    loaded = session.loaded
    if loaded is None or loaded.unsaved_text or session.run.commands or session.slowed:
        return False
    if project.is_demo or project.folder is None:
        by_its_files = all(file.is_relative_to(SHIPPED_LEVELS.parent) for file in loaded.files)
    else:
        by_its_files = loaded.options.config in (None, (project.folder / CONFIG).resolve())
    return by_its_files and loaded.options.model_copy(update={"config": None}) == NO_OPTIONS
