"""Which levels a game lists, the way through them, and what a run is worth. Needs no display."""

from dataclasses import replace
from pathlib import Path
from typing import Final

from platformer.content.folders import CONFIG
from platformer.content.load import NO_OPTIONS, LoadedLevel, Options
from platformer.content.project import Project, exit_level
from platformer.paths import SHIPPED_LEVELS
from platformer.recording.session import Session
from platformer.ui.profile import Profile, Story

_LASTING: Final = "game."  # begins the name of each variable that outlasts a level


def unlisted_levels(project: Project) -> list[Path]:
    """The user's own levels, less those that their game.yaml names."""
    files, game = project.levels(), project.game
    named = () if project.is_demo else (*game.campaign, *game.extras, game.title_level)
    listed = {files.get(name) for name in named}
    paths = dict.fromkeys(files.values())
    return [p for p in paths if p not in listed and not p.is_relative_to(SHIPPED_LEVELS)]


class Campaign:
    """A player's way through a game: the variables that they carry, and which level is next."""

    def __init__(self, project: Project, profile: Profile, options: Options) -> None:
        self.project, self._profile = project, profile
        # What `--var` gave goes from level to level too, but is never saved.
        self._given = {name: it for name, it in options.vars if name.startswith(_LASTING)}
        self._aside = Story()  # for levels that are no part of this game

    def listed_name(self, path: Path | None) -> str | None:
        """The name under which the game lists a level, if it does."""
        game, files = self.project.game, self.project.levels()
        names = (*game.campaign, *game.extras)
        return next((it for it in names if it in files and files[it].resolve() == path), None)

    @property
    def following(self) -> str:
        """The level that Continue leads to."""
        levels, profile = self.project.game.campaign, self._profile
        if profile.story.next_level in self.project.levels():
            return profile.story.next_level
        return next((name for name in levels if name not in profile.levels), levels[0])

    @property
    def has_begun(self) -> bool:
        return bool(self._profile.story.won)

    def begin_again(self) -> None:
        """Start a new game. Best times are kept."""
        self._profile.story = Story(next_level=self.project.game.campaign[0])

    def with_vars(self, loaded: LoadedLevel) -> LoadedLevel:
        """The level, starting with the game's variables as the player has them."""
        (story, name), declared = self._story_of(loaded.path), loaded.level.vars
        carried = {key: it for key, it in story.vars_for(name).items() if key in declared}
        given = {key: it for key, it in self._given.items() if key in declared}
        flags = given | dict(loaded.options.vars)
        if not (carried or flags):
            return loaded
        options = {"carried": tuple(carried.items()), "vars": tuple(flags.items())}
        return replace(
            loaded,
            level=loaded.level.model_copy(update={"vars": declared | carried | flags}),
            options=loaded.options.model_copy(update=options),
        )

    def note_win(self, loaded: LoadedLevel, session: Session) -> Path | None:
        """Take in the game's variables. Returns the level that comes next, if any does.

        Raises BadInput, once they are taken in, if an exit leads nowhere.
        """
        (story, name), following = self._story_of(loaded.path), self.following
        end = {key: it for key, it in session.frame.vars if key.startswith(_LASTING)}
        self._given = {key: end.get(key, it) for key, it in self._given.items()}
        earned = {key: it for key, it in end.items() if key not in self._given}
        story.note(name, session.run.level.vars, earned, loaded.counters)
        onward = self._after(loaded.path, session.world.things.exit)
        to = onward and self._own_name(onward.resolve())
        if name == following or (to and to not in story.won):
            story.next_level = to or self.project.game.campaign[0]
        return onward

    def _after(self, path: Path, exit: str) -> Path | None:
        """The level that follows one which was won, by this exit if one was taken."""
        if exit:
            return exit_level(self.project, exit, path)
        game, name, won = self.project.game, self._own_name(path), self._profile.story.won
        if name in game.campaign:
            name = game.after(name)
        elif name == self.following:  # a side level, which an exit led to
            name = next((it for it in game.campaign if it not in won), None)
        else:
            name = None
        return self.project.levels()[name] if name else None

    def _own_name(self, path: Path) -> str | None:
        """The name of a level that the game lists, or has in its folder."""
        project = self.project
        is_own = not (project.is_demo or path.is_relative_to(SHIPPED_LEVELS))
        names = (name for name, it in project.levels().items() if is_own and it.resolve() == path)
        return self.listed_name(path) or next(names, None)

    def _story_of(self, path: Path) -> tuple[Story, str]:
        name = self._own_name(path)
        return (self._profile.story, name) if name else (self._aside, str(path))


def is_fair(project: Project, session: Session) -> bool:
    """Whether a run was played by the game's own rules, so that its time can be a best."""
    loaded = session.loaded
    if loaded is None or loaded.unsaved_text or session.run.commands or session.slowed:
        return False
    if project.is_demo or project.folder is None:
        by_its_files = all(file.is_relative_to(SHIPPED_LEVELS.parent) for file in loaded.files)
    else:
        by_its_files = loaded.options.config in (None, (project.folder / CONFIG).resolve())
    return (
        by_its_files
        and loaded.options.model_copy(update={"config": None, "carried": ()}) == NO_OPTIONS
    )
