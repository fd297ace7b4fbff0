"""Items, which a character takes by touching them, and then carries."""

from typing import Final, Literal

from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.thing import Character, LiveThing, Post, Things

COIN: Final = "coin"


class Item(Post):
    kind: Literal["item"] = "item"
    item: str = COIN  # its name

    def begin(self, things: Things) -> "LiveItem":
        return LiveItem(self, things)


class LiveItem(LiveThing):
    spec: Item

    def __init__(self, spec: Item, things: Things) -> None:
        super().__init__(spec, things)
        self.touched_by = "player"
        self.is_taken = False

    def touch(self, actor: Character) -> None:
        if self.is_taken or self.things.won:
            return
        name, self.is_taken = self.spec.item, True
        actor.items[name] = actor.items.get(name, 0) + 1
        self.things.show(self)
        self.things.report(FrameEvent(COIN, actor.id, *self.spec.at))

    def frame(self) -> ThingFrame | None:
        return self.state("taken") if self.is_taken else None
