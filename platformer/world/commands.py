"""Everything but buttons that can change a running world. Recordings store these as JSON."""

from typing import Annotated, Literal

from pydantic import Field

from platformer.settings import Settings
from platformer.units import Point
from platformer.world.archetype import Archetype, Spawn
from platformer.world.level import EMPTY, SOLID, Level, Polygon

Cells = tuple[int, int, int, int]  # a box of the grid's cells: left, bottom, right and top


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
    velocity: Point = (0, 0)  # tiles a second
    facing: Literal[-1, 1] | None = None  # without it, the player faces as before


class Cheat(Settings):
    """Make the player invulnerable or unseen, or neither."""

    type: Literal["cheat"] = "cheat"
    invulnerable: bool = False
    unseen: bool = False


class TakeOver(Settings):
    """Send the buttons to this actor. The player's id hands them back."""

    type: Literal["take_over"] = "take_over"
    actor: str


class Drive(Settings):
    """Put a bot at the player's buttons or, with no `mind`, hand them back."""

    type: Literal["drive"] = "drive"
    mind: Archetype | None = None
    name: str = ""  # the bot's, for reports
    seed: int = 0


class Hurt(Settings):
    """A blow from the player that a host program has judged."""

    type: Literal["hurt"] = "hurt"
    actor: str
    damage: int
    knockback: Point = (0, 0)  # tiles a second
    side: Literal[-1, 1] | None = None  # -1 if from the left; without it, no shield counts


class Remove(Settings):
    """Take an enemy out at once, with no corpse."""

    type: Literal["remove"] = "remove"
    actor: str


class SendTo(Settings):
    """Order an enemy to a place."""

    type: Literal["go_to"] = "go_to"
    actor: str
    to: Point


class Enter(Settings):
    """Order an enemy into one of its states."""

    type: Literal["enter"] = "enter"
    actor: str
    state: str


class MakeNoise(Settings):
    """A noise of the player's team, for opponents who can hear and are within `radius`."""

    type: Literal["noise"] = "noise"
    at: Point
    radius: float


class PlacePlayer(Settings):
    """Where the feet of the host's own player are at the end of this tick."""

    type: Literal["place"] = "place"
    to: Point
    velocity: Point | None = None  # tiles a second; without it, that since its last place
    facing: Literal[-1, 1] | None = None  # without it, the way that it moves


class GiveButtons(Settings):
    """The buttons of some enemies for this tick, in place of their brains'."""

    type: Literal["press"] = "press"
    buttons: dict[str, int]  # by id


class MovePlatforms(Settings):
    """Where the host's platforms are at the end of this tick. The others have not moved."""

    type: Literal["move_platforms"] = "move_platforms"
    centres: tuple[tuple[int, float, float], ...]  # the index of each in the level, x and y


class ChangeTerrain(Settings):
    """Take fixed terrain away, and then add some."""

    type: Literal["change_terrain"] = "change_terrain"
    add: tuple[Polygon, ...] = ()
    remove: tuple[Polygon, ...] = ()
    clear: tuple[Cells, ...] = ()  # solid cells of the grid that become empty
    fill: tuple[Cells, ...] = ()  # cells that become solid

    def applied_to(self, level: Level) -> Level:
        polygons, tiles = list(level.polygons), list(level.tiles)
        for gone in self.remove:
            alike = (n for n, it in enumerate(polygons) if it.points == gone.points and it == gone)
            if (index := next(alike, None)) is not None:
                del polygons[index]
        for symbol, boxes in ((EMPTY, self.clear), (SOLID, self.fill)):
            for left, bottom, right, top in boxes:
                for y in range(max(0, bottom), min(top, len(tiles))):
                    row = tiles[-1 - y]
                    tiles[-1 - y] = row[:left] + symbol * len(row[left:right]) + row[right:]
        return level.model_copy(update={"polygons": (*polygons, *self.add), "tiles": tuple(tiles)})


# A command for an actor who has gone is ignored.
Command = Annotated[
    Retune
    | AddEnemy
    | ReplaceLevel
    | Teleport
    | Cheat
    | TakeOver
    | Drive
    | Hurt
    | Remove
    | SendTo
    | Enter
    | MakeNoise
    | PlacePlayer
    | GiveButtons
    | MovePlatforms
    | ChangeTerrain,
    Field(discriminator="type"),
]


def level_after(level: Level, command: Command) -> Level:
    """The level as it stands after a command, so that a viewer can draw without simulating."""
    match command:
        case ReplaceLevel():
            return command.level
        case AddEnemy():
            return level.model_copy(update={"enemies": (*level.enemies, command.spawn)})
        case Remove() if any(spawn.id == command.actor for spawn in level.enemies):
            kept = tuple(spawn for spawn in level.enemies if spawn.id != command.actor)
            return level.model_copy(update={"enemies": kept})
        case ChangeTerrain():
            return command.applied_to(level)
        case Retune():
            retuned = {"settings": command.settings}
            player, *enemies = (
                spawn.model_copy(update=retuned) if spawn.id in command.actors else spawn
                for spawn in level.spawns
            )
            return level.model_copy(update={"player": player, "enemies": tuple(enemies)})
    return level
