"""Everything but buttons that can change a running world. Recordings store these as JSON."""

from typing import Annotated, Literal

from pydantic import Field

from platformer.settings import Settings
from platformer.units import Point
from platformer.world.archetype import Archetype
from platformer.world.level import Level, Spawn


class Retune(Settings):
    """Give actors new settings. They keep their place and state."""

    type: Literal["retune"] = "retune"
    actors: tuple[str, ...]
    settings: Archetype


class AddEnemy(Settings):
    """Add an enemy, under an id that no actor has."""

    type: Literal["add_enemy"] = "add_enemy"
    spawn: Spawn


class ReplaceLevel(Settings):
    """Swap in an edited level. Actors whose id and starting point are unchanged stay put."""

    type: Literal["replace_level"] = "replace_level"
    level: Level


class Teleport(Settings):
    """Move the player."""

    type: Literal["teleport"] = "teleport"
    to: Point


class Cheat(Settings):
    """Make the player invulnerable or unseen, or neither."""

    type: Literal["cheat"] = "cheat"
    invulnerable: bool = False
    unseen: bool = False


class TakeOver(Settings):
    """Send the buttons to this actor. The player's id hands them back."""

    type: Literal["take_over"] = "take_over"
    actor: str


Command = Annotated[
    Retune | AddEnemy | ReplaceLevel | Teleport | Cheat | TakeOver, Field(discriminator="type")
]


def level_after(level: Level, command: Command) -> Level:
    """The level as it stands after a command, so that a viewer can draw without simulating."""
    match command:
        case ReplaceLevel():
            return command.level
        case AddEnemy():
            return level.model_copy(update={"enemies": (*level.enemies, command.spawn)})
        case Retune():
            retuned = {"settings": command.settings}
            player, *enemies = (
                spawn.model_copy(update=retuned) if spawn.id in command.actors else spawn
                for spawn in level.spawns
            )
            return level.model_copy(update={"player": player, "enemies": tuple(enemies)})
    return level
