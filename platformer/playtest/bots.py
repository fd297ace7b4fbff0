"""Finding bots: archetypes that are kept apart, in config/bots/."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.characters.overrides import parse_override
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import files_within, is_yaml
from platformer.navigation.settings import USES
from platformer.paths import SHIPPED_CONFIG
from platformer.recording.session import Session
from platformer.wording import no_such
from platformer.world.archetype import Archetype
from platformer.world.commands import Drive

_FOLDER: Final = "bots"


class BotProfile(NamedTuple):
    name: str
    mind: Archetype  # its body, movement and attacks go unused: those are the player's

    def take_over(self, session: Session) -> None:
        """Put it at the player's buttons, from the next tick on."""
        session.send(Drive(mind=self.mind, name=self.name, seed=session.run.seed))


def _bot_files(config: Path | None) -> dict[str, Path]:
    """By name. The user's own hide the shipped ones."""
    folders = [folder / _FOLDER for folder in (SHIPPED_CONFIG, config) if folder]
    return {p.stem.lower(): p for folder in folders for p in files_within(folder) if is_yaml(p)}


def load_bot(typed: str, config: Path | None = None, sets: Iterable[str] = ()) -> BotProfile:
    """`typed` is a name or a path. Of `sets`, those apply that name this bot."""
    files = _bot_files(config)
    if not is_yaml(typed) and typed.lower() not in files:
        raise BadInput(Problem("--bot", no_such("bot", typed, sorted(files))))
    path = Path(typed) if is_yaml(typed) else files[typed.lower()]
    own = [flag for flag in sets if _is_for_bot(flag, [typed])]
    archetypes = ArchetypeReader(config, own, within=_FOLDER)
    mind = archetypes.resolve(archetypes.reference(str(path)), enemy=False).settings
    if "uses" not in mind.navigation.model_fields_set:  # as a person would, unless it says not to
        mind = mind.changed({"navigation": {"uses": USES}})
    return BotProfile(path.stem, mind)


def sets_for_level(sets: Iterable[str], bots: Collection[str]) -> tuple[str, ...]:
    """The `--set` flags that name none of these bots."""
    return tuple(flag for flag in sets if not _is_for_bot(flag, bots))


def _is_for_bot(flag: str, bots: Iterable[str]) -> bool:
    """Whether a `--set` begins with the name of one of these bots."""
    return parse_override(flag).archetype.lower() in (Path(bot).stem.lower() for bot in bots)
