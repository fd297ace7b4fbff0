"""What a level file can say about its map, in place of the guess."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from platformer.content.errors import BadInput, Problem
from platformer.settings import Settings, option

Names = Annotated[
    tuple[str, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]


class MapHints(Settings):
    """Each name is a layer, a group, a class, an object's name, or a property."""

    solid: Names | None = option(None, "What in the map is solid. Left out, it is guessed.")
    one_way: Names | None = option(None, "What in the map is one-way. Left out, it is guessed.")
    spikes: Names | None = option(None, "What in the map hurts. Left out, it is guessed.")
    ignore: Names = option((), "What in the map is only art, whatever it is called.")
    spawns: dict[str, str] = Field(
        default_factory=dict,
        description="What objects become: an archetype, player, coin, goal or checkpoint.",
    )


class UnknownName(BadInput):
    """A level file names something that its map does not have."""

    def __init__(self, problem: Problem, key: str = "", name: str = "") -> None:
        super().__init__(problem)
        self.key, self.name = key, name
