"""What is kept for a player between runs: progress, preferences and keys. Needs no display."""

import json
from collections.abc import Container, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ConfigDict, Field

from platformer.content.documents.convert import read_settings
from platformer.content.errors import BadInput, Problem
from platformer.content.files import read_text, write_atomically
from platformer.look.bindings import Bindings, Keymap
from platformer.paths import SHIPPED_ASSETS, user_folder

VERSION: Final = 2  # version 1 has no `story`
FULL_VOLUME: Final = 10
_PLACES: Final = 9  # decimals that a variable keeps, as in play


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Preferences(_Stored):
    volume: int = Field(default=7, ge=0, le=FULL_VOLUME)
    muted: bool = False
    shake: bool = True
    flashes: bool = True
    fullscreen: bool = False


class Best(_Stored):
    """The least time and the most coins, which may come from different runs."""

    ticks: int = Field(ge=0, le=10**12)
    coins: int = Field(ge=0, le=10**12)


class Won(_Stored):
    """What the wins of one level have done to the game's variables."""

    added: dict[str, float] = {}  # what it added to the variables that it counts up or down
    set: dict[str, float] = {}  # the values that it gave the others


class Story(_Stored):
    """How far a player has come since the last new game. Variables are named as in `game.dash`."""

    next_level: str = ""  # where Continue leads, if that is known
    vars: dict[str, float] = {}  # the variables that play has changed
    won: dict[str, Won] = {}  # by level

    def vars_for(self, level: str) -> dict[str, float]:
        """The variables that a level starts with. A replay keeps unlocks, but counts anew."""
        added = self.won[level].added if level in self.won else {}
        return {name: round(it - added.get(name, 0), _PLACES) for name, it in self.vars.items()}

    def note(
        self,
        level: str,
        start: Mapping[str, float],
        end: Mapping[str, float],
        counters: Container[str],
    ) -> None:
        """Take in a win. Each level counts once, so that a replay neither doubles nor undoes.

        `counters` are the variables that the level works out from their own last values.
        """
        won = self.won.setdefault(level, Won())
        for name in [name for name in end if end[name] != start.get(name, end[name])]:
            if name in counters:
                before, change = won.added.get(name, 0), round(end[name] - start[name], _PLACES)
                kept = max(before, change) if max(before, change) > 0 else min(before, change)
                total = self.vars.get(name, start[name]) + kept - before
                won.added[name], self.vars[name] = kept, round(total, _PLACES)
            elif won.set.get(name) != end[name]:
                won.set[name] = self.vars[name] = end[name]


class Profile(_Stored):
    version: int = Field(ge=1, le=VERSION, strict=True)
    preferences: Preferences = Field(default_factory=Preferences)
    levels: dict[str, Best] = Field(default_factory=dict)
    story: Story = Field(default_factory=Story)

    def note(self, level: str, run: Best) -> None:
        best = self.levels.get(level, run)
        self.levels[level] = Best(
            ticks=min(best.ticks, run.ticks), coins=max(best.coins, run.coins)
        )


class ProfileFile:
    """The file that holds a profile. One that cannot be understood is never written over."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self._untouchable = False
        self.profile = self._read()
        self._story_as_read = self.profile.story.model_copy(deep=True)

    def write(self) -> None:
        """Save, keeping what another copy of the game has saved meanwhile. Raises BadInput."""
        profile, stored = self.profile, self._read()
        for level, best in stored.levels.items():
            profile.note(level, best)
        if self._untouchable:
            return
        if profile.story == self._story_as_read and "story" in stored.model_fields_set:
            profile.story = stored.story
        profile.version = VERSION
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"cannot be made: {error.strerror}"
            raise BadInput(Problem(str(self.path.parent), cause)) from None
        write_atomically(self.path, profile.model_dump_json(indent=2).encode())
        self._story_as_read = profile.story.model_copy(deep=True)

    def _read(self) -> Profile:
        try:
            if not self._untouchable and self.path.exists():
                return self._parse(json.loads(read_text(self.path).text))
        except (BadInput, ValueError, RecursionError):
            self._set_aside()
        except OSError as error:
            self._leave(f"cannot be read ({error.strerror})")
        return Profile(version=VERSION)

    def _parse(self, data: object) -> Profile:
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            self._leave("was saved by a newer release")
            return Profile(version=VERSION)
        profile = Profile.model_validate(data)
        if profile.version == 1:
            profile.story.won = {level: Won() for level in profile.levels}
        return profile

    def _leave(self, why: str) -> None:
        self._untouchable = True
        self.notices.append(f"{self.path} {why}. It is left as it is, so progress is not saved.")

    def _set_aside(self) -> None:
        names = (self.path.with_suffix(f".damaged-{n}{self.path.suffix}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError as error:
            self._leave(f"is damaged and cannot be moved ({error.strerror})")
        else:
            self.notices.append(f"Your saved progress was damaged. It is kept as {aside}")


@cache
def shipped_bindings() -> Bindings:
    return read_settings(SHIPPED_ASSETS / "bindings.yaml", Bindings)


def own_bindings_file() -> Path:
    return user_folder() / "bindings.yaml"


def read_keymap() -> Keymap:
    """The shipped bindings under the user's own. Raises BadInput if those are wrong."""
    own = own_bindings_file()
    return Keymap(shipped_bindings(), *([read_settings(own, Bindings)] if own.exists() else []))
