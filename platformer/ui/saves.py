"""Best times and preferences, kept between runs. Needs no display."""

import json
from itertools import count
from pathlib import Path
from typing import Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from platformer.content.errors import BadInput, Problem
from platformer.content.files import read_text, write_atomically

VERSION: Final = 1
FULL_VOLUME: Final = 10


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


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


class Progress(_Stored):
    version: Literal[1]
    preferences: Preferences = Field(default_factory=Preferences)
    levels: dict[str, Best] = Field(default_factory=dict)

    def note(self, level: str, run: Best) -> None:
        best = self.levels.get(level, run)
        self.levels[level] = Best(
            ticks=min(best.ticks, run.ticks), coins=max(best.coins, run.coins)
        )


class SaveFile:
    """A file of progress. One that cannot be understood is never written over."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self._untouchable = False
        self.progress = self._read()

    def write(self) -> None:
        """Save, keeping what another copy of the game has saved meanwhile. Raises BadInput."""
        for level, best in self._read().levels.items():
            self.progress.note(level, best)
        if self._untouchable:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"cannot be made: {error.strerror}"
            raise BadInput(Problem(str(self.path.parent), cause)) from None
        write_atomically(self.path, self.progress.model_dump_json(indent=2).encode())

    def _read(self) -> Progress:
        try:
            if not self._untouchable and self.path.exists():
                return self._parse(json.loads(read_text(self.path).text))
        except (BadInput, ValueError, RecursionError):
            self._set_aside()
        except OSError as error:
            self._leave(f"cannot be read ({error.strerror})")
        return Progress(version=VERSION)

    def _parse(self, data: object) -> Progress:
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            self._leave("was saved by a newer release")
            return Progress(version=VERSION)
        return Progress.model_validate(data)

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
