"""Items, which a character takes by touching them, and then carries."""

from bisect import bisect_left, insort
from typing import Final, Literal

from pydantic import ConfigDict, Field

from platformer.brain.settings.states import ConditionText
from platformer.settings import HexColour, Settings, option
from platformer.units import Point
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, Made, ThingFrame
from platformer.world.things.script import Compiled, EffectList, WrittenRule
from platformer.world.things.thing import LiveThing, Post, Things

COIN: Final = "coin"
MOST_CARRIED: Final = 1_000_000_000  # of one item
MOST_MADE: Final = 2000  # items that effects have put into a level, and that are still there


class ItemKind(Settings):
    """What all the items of one name have in common."""

    model_config = ConfigDict(populate_by_name=True)

    take: EffectList = option([], "An effect or a list of them, with the taker as `self`.")
    if_: ConditionText = Field(
        default="", alias="if", description="It can be taken only while this holds for the taker."
    )
    by: Literal["player", "anyone"] = option("player", "Who can take it.")
    sprite: str = option("", "A skin. By default the one of its own name, or else a drawing.")
    tint: HexColour | None = option(
        None, 'A colour that multiplies its picture, in quotes: "#ff8800".'
    )
    hud: bool = option(True, "The HUD shows how many the player carries.")

    def script(self, name: str) -> WrittenRule:
        return WrittenRule(
            ("items", name), f"on taking {name}", ("if", "take"), self.if_, self.take
        )


class Item(Post):
    kind: Literal["item"] = "item"
    item: str = COIN  # the name of its kind

    def begin(self, things: Things) -> "LiveItem":
        return LiveItem(self, things)


class LiveItem(LiveThing):
    spec: Item
    kind: ItemKind

    def __init__(self, spec: Item, things: Things, maker: str = "", count: int = 1) -> None:
        super().__init__(spec, things)
        self.maker = maker  # the id of whoever spawned or dropped it; empty for the level's own
        self.count = count  # more than one for a heap
        self.is_taken = self.taken_by_player = False
        self.carrier = ""  # the id of an enemy who took it, and has not used or dropped it
        self.shunned_until = -1  # a tick; whoever dropped it must step away before taking it again

    def join(self) -> None:
        self.kind = self.things.item_kinds.get(self.spec.item) or ItemKind()
        self.touched_by = self.kind.by
        if not self.is_taken:
            insort(self.things.lying.setdefault(self.spec.item, []), self.spec.at)

    def can_be_taken_by(self, actor: Actor) -> bool:
        """Planners ask this, so it draws no `chance`: such an `if` is taken to hold."""
        if self.is_taken or not (actor.is_player or self.kind.by == "anyone"):
            return False
        if not self.kind.if_:
            return True
        condition = self._compiled(actor).condition
        return condition is not None and bool(condition.draws or condition.holds(actor.view))

    def touch(self, actor: Actor) -> None:
        things, name = self.things, self.spec.item
        if actor.id == self.maker and things.tick <= self.shunned_until:
            self.shunned_until = things.tick + 1
        elif not things.won and self.can_be_taken_by(actor) and self._queue_effects(actor):
            self.taken_by_player = actor.is_player
            self.carrier = "" if actor.is_player else actor.id
            self.vanish()
            give(things, actor, name, self.count)
            if name == COIN:
                things.report(FrameEvent(COIN, actor.id, *self.spec.at))
            things.report(FrameEvent("took", actor.id, *self.spec.at, item=name))

    def _compiled(self, actor: Actor) -> Compiled:
        return self.things.scripts.of(self.kind.script(self.spec.item), actor.mind.machine)

    def _queue_effects(self, actor: Actor) -> bool:
        """Returns False if it cannot be taken on this tick after all."""
        if not (self.kind.if_ or self.kind.take):
            return True
        (condition, rule, findings), view = self._compiled(actor), actor.view
        if findings.mistakes:  # such as a variable that this taker lacks
            view.warn(f"{rule.label}: {findings.mistakes[0].cause}")
        if condition is not None:
            # What it has just taken may change the answer: two hearts must not heal one wound.
            is_pending = any(it.actor is view.me and it.rule is rule for it in view.situation.due)
            if is_pending or not condition.holds(view):
                return False
        view.queue(rule)
        return True

    def vanish(self) -> None:
        """It no longer lies in the level."""
        things = self.things
        if not self.is_taken:
            places = things.lying[self.spec.item]
            del places[bisect_left(places, self.spec.at)]
        self.is_taken = True
        things.show(self)
        if self.maker and not self.carrier:
            things.remove(self)

    def respawn(self) -> None:
        """Enemies start again with empty hands, so a key that one ran off with is put back."""
        if self.carrier:
            self.is_taken, self.carrier = False, ""
            self.join()
            self.things.show(self)

    def frame(self) -> ThingFrame | None:
        if self.maker and not self.is_taken:
            return self.frame_in("")._replace(made=Made(self.spec.item, *self.spec.at))
        return self.frame_in("taken") if self.is_taken and not self.maker else None


def make_item(things: Things, name: str, at: Point, maker: str, count: int = 1) -> LiveItem:
    return things.add(LiveItem(Item(at=at, item=name), things, maker, count))


def give(things: Things, actor: Actor, name: str, count: int) -> int:
    """A negative count spends, down to none. Returns the change in how many it carries."""
    had = actor.items.get(name, 0)
    has = actor.items[name] = min(max(0, had + count), MOST_CARRIED)
    if not has:
        del actor.items[name]
    if has < had and not actor.is_player:
        taken = [it for it in things.of(LiveItem) if (it.carrier, it.spec.item) == (actor.id, name)]
        for item in taken[has:]:
            item.carrier = ""
            item.vanish()
    return has - had
