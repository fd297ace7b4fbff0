"""Signs. They do nothing in play: the window shows their text."""

from typing import Literal

from pydantic import Field

from platformer.settings import Position, untyped
from platformer.world.things.thing import Post


class Sign(Post):
    kind: Literal["sign"] = untyped("sign")
    at: Position = Field(description="The foot of the post.")
    text: str = Field(description="What it says.")
