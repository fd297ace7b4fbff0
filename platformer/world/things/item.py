"""Items, which a character takes by touching them, and then carries."""

from typing import Final, Literal

from platformer.look.themes import Hex
from platformer.settings import Settings, option
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.thing import Character, LiveThing, Post, Things

COIN: Final = "coin"
_MOST_CARRIED: Final = 1_000_000_000  # of one item


class ItemKind(Settings):
    """What all the items of one name have in common."""

    by: Literal["player", "anyone"] = option("player", "Who can take it.")
    sprite: str = option("", "A skin. By default the one of its own name, or else a drawing.")
    tint: Hex | None = option(None, 'A colour that multiplies its picture, in quotes: "#ff8800".')
    hud: bool = option(True, "The HUD shows how many the player carries.")


class Item(Post):
    kind: Literal["item"] = "item"
    item: str = COIN  # the name of its kind

    def begin(self, things: Things) -> "LiveItem":
        return LiveItem(self, things)


class LiveItem(LiveThing):
    spec: Item
    kind: ItemKind

    def __init__(self, spec: Item, things: Things) -> None:
        super().__init__(spec, things)
        self.is_taken = False
        self.carrier = ""  # the id of an enemy who took it, and has not used or dropped it

    def join(self) -> None:
        self.kind = self.things.item_kinds.get(self.spec.item) or ItemKind()
        self.touched_by = self.kind.by

    def can_be_taken_by(self, actor: Character) -> bool:
        return not self.is_taken and (actor.is_player or self.kind.by == "anyone")

    def touch(self, actor: Character) -> None:
        things, name = self.things, self.spec.item
        if things.won or not self.can_be_taken_by(actor):
            return
        self.is_taken, self.carrier = True, "" if actor.is_player else actor.id
        give(things, actor, name, 1)
        things.show(self)
        if name == COIN:
            things.report(FrameEvent(COIN, actor.id, *self.spec.at))
        things.report(FrameEvent("took", actor.id, *self.spec.at, item=name))

    def respawn(self) -> None:
        """Enemies start again with empty hands, so a key that one ran off with is put back."""
        if self.carrier:
            self.is_taken, self.carrier = False, ""
            self.things.show(self)

    def frame(self) -> ThingFrame | None:
        return self.state("taken") if self.is_taken else None


def give(things: Things, actor: Character, name: str, count: int) -> int:
    """A negative count spends, down to none. Returns the change in how many it carries."""
    had = actor.items.get(name, 0)
    has = actor.items[name] = min(max(0, had + count), _MOST_CARRIED)
    if not has:
        del actor.items[name]
    if has < had and not actor.is_player:
        taken = [it for it in things.of(LiveItem) if (it.carrier, it.spec.item) == (actor.id, name)]
        for item in taken[has:]:
            item.carrier = ""
    return has - had
