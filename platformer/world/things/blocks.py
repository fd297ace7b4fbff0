"""Solid boxes that can go: what they have in common, and those that crumble or break."""

from collections.abc import Container, Sequence
from typing import ClassVar, Final, Literal

from platformer.physics.geometry import around, corners, grown, middle_of, overlap
from platformer.physics.pieces import LEVEL_EDGE, Piece
from platformer.settings import number, seconds
from platformer.units import Box, clamp, ticks
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.things.thing import LiveThing, Thing, Things

SLIDE: Final = 10  # ticks for which a block is drawn going or coming; its terrain changes at once
TOUCH: Final = 1e-3  # tiles; boxes that overlap by less only touch
_TREAD: Final = 0.05  # tiles round a crumbling block within which feet may be on it


class Block(Thing):
    kind: str
    box: Box
    id: str = ""

    def bounds(self) -> Box:
        return self.box

    def piece(self, ordinal: int, taken: Container[str]) -> Piece:
        """Its terrain, under an id that is not `taken`. The level's first block has `ordinal` 1."""
        is_free = self.id not in ("", LEVEL_EDGE) and self.id not in taken
        name = self.id if is_free else f"{self.id or self.kind} #{ordinal}"
        return Piece(corners(self.box), "solid", name)


def block_pieces(things: Sequence[Thing]) -> dict[int, Piece]:
    """The terrain of each block, by its number. It is merged with nothing."""
    pieces: dict[int, Piece] = {}
    taken: set[str] = set()
    for index, thing in enumerate(things):
        if isinstance(thing, Block):
            pieces[index] = thing.piece(len(pieces) + 1, taken)
            taken.add(pieces[index].id)
    return pieces


class LiveBlock(LiveThing):
    is_early: ClassVar[bool] = True
    spec: Block
    piece: Piece

    def __init__(self, spec: Block, things: Things) -> None:
        super().__init__(spec, things)
        self.is_gone = False
        self.changed_at = -SLIDE  # the tick at which it last went or came back
        self.due_back: int | None = None  # the tick from which it comes back, when it has room
        self.cause = "player"  # who last set it going, for its events

    def join(self) -> None:
        """The level's terrain is built with every block in it."""
        pieces = self.things.pieces
        self.piece = self.spec.piece(len(pieces) + 1, pieces)
        pieces[self.piece.id] = self
        if self.is_gone:
            self.things.terrain.remove(self.piece)

    def tick(self) -> bool:
        now = self.things.tick
        if self.due_back is not None and self.due_back <= now and not self._is_occupied():
            self.come_back()
        if now <= self.changed_at + SLIDE:
            self.things.show(self)
        return self.due_back is not None or now < self.changed_at + SLIDE

    def _is_occupied(self) -> bool:
        inside, actors = grown(self.spec.box, -TOUCH), self.things.population.actors
        return any(actor.died_at is None and overlap(actor.box, inside) for actor in actors)

    def go(self) -> None:
        self.things.terrain.remove(self.piece)
        self._change(is_gone=True)

    def come_back(self) -> None:
        self.things.terrain.add(self.piece)
        self._change(is_gone=False)

    def _change(self, is_gone: bool) -> None:
        things = self.things
        self.is_gone, self.changed_at, self.due_back = is_gone, things.tick, None
        things.changed.append(grown(self.spec.box, 2 * TOUCH))
        things.wake(self)
        things.show(self)

    def report(self, kind: str, by: str = "") -> None:
        """An event at its middle. Without `by`, it is put down to whoever last set it going."""
        self.cause = by or self.cause
        x, y = middle_of(self.spec.box)
        self.things.report(FrameEvent(kind, self.cause, x, y, cause=self.piece.id))

    def frame(self) -> ThingFrame | None:
        slid = (self.things.tick - self.changed_at) / SLIDE
        if self.is_gone:
            return self.frame_in("gone", min(slid, 1.0))
        return self.frame_in("returning", slid) if slid < 1 else None


class Crumbling(Block):
    kind: Literal["crumbling"] = "crumbling"
    delay: float = seconds(0.5, "It crumbles this long after anyone stands on it.")
    back_after: float = seconds(3, "From crumbling to its return. 0 is never.")

    def piece(self, ordinal: int, taken: Container[str]) -> Piece:
        return super().piece(ordinal, taken)._replace(crumbles_after=ticks(self.delay))

    def begin(self, things: Things) -> "LiveCrumbling":
        return LiveCrumbling(self, things)


class LiveCrumbling(LiveBlock):
    spec: Crumbling

    def __init__(self, spec: Crumbling, things: Things) -> None:
        super().__init__(spec, things)
        self.box, self.touched_by = grown(spec.box, _TREAD), "anyone"
        self.crumbles_at: int | None = None  # a tick, while it shakes

    def join(self) -> None:
        super().join()
        self.shake_until(self.crumbles_at)

    def touch(self, actor: Actor) -> None:
        body = actor.body
        if self.crumbles_at is not None or self.is_gone or body.ground is None:
            return
        if any(it.piece.id == self.piece.id for it in actor.controller.underfoot(body.x, body.y)):
            self.shake_until(self.things.tick + ticks(self.spec.delay))
            self.report("shook", actor.id)

    def shake_until(self, tick: int | None) -> None:
        """Planners read from the terrain when it will go. None stops it shaking."""
        self.crumbles_at, terrain = tick, self.things.terrain
        if tick is None:
            terrain.crumbling_at.pop(self.piece.id, None)
        else:
            terrain.crumbling_at[self.piece.id] = tick
            self.things.wake(self)
        self.things.show(self)

    def tick(self) -> bool:
        if self.crumbles_at is not None and self.crumbles_at <= self.things.tick:
            self.shake_until(None)
            self.go()
            self.report("broke")
            if self.spec.back_after:
                self.due_back = self.things.tick + max(ticks(self.spec.back_after), 1)
        if self.crumbles_at is None:
            return super().tick()
        self.things.show(self)
        return True

    def respawn(self) -> None:
        self.shake_until(None)
        if self.is_gone:
            self.come_back()

    def frame(self) -> ThingFrame | None:
        if self.crumbles_at is None:
            return super().frame()
        left = (self.crumbles_at - self.things.tick) / max(ticks(self.spec.delay), 1)
        return self.frame_in("shaking", 1 - left)


class Breakable(Block):
    kind: Literal["breakable"] = "breakable"
    health: int = number(1, "health", "Of a breakable one.", limits=(1, 1_000_000))

    def begin(self, things: Things) -> "LiveBreakable":
        return LiveBreakable(self, things)


class LiveBreakable(LiveBlock):
    spec: Breakable

    def __init__(self, spec: Breakable, things: Things) -> None:
        super().__init__(spec, things)
        self.damage = 0

    def strike(self, by: str, damage: int) -> None:
        """A blow or a shot has reached it."""
        if not damage:
            return
        self.damage += damage
        self.things.show(self)
        if self.damage >= self.spec.health:
            self.go()
        self.report("broke" if self.is_gone else "cracked", by)

    def frame(self) -> ThingFrame | None:
        if self.damage and not self.is_gone:
            return self.frame_in("cracked", self.damage / self.spec.health)
        return super().frame()


def strike_blocks(things: Things, attacker: Actor, scan: Box, damage: int) -> None:
    """A melee blow harms every breakable block in its scan that no wall shields."""
    from_x, exposed = attacker.body.x, []
    for block in _breakables_in(things, grown(scan, -TOUCH)):
        left, bottom, right, top = block.spec.box
        y = (max(bottom, scan[1]) + min(top, scan[3])) / 2
        if things.terrain.clear(from_x, y, clamp(from_x, left - TOUCH, right + TOUCH), y):
            exposed.append(block)
    for block in exposed:
        block.strike(attacker.id, damage)


def shoot_block(things: Things, owner: str, x: float, y: float, damage: int) -> None:
    """A shot has met the terrain at a point."""
    for block in _breakables_in(things, around(x, y, TOUCH))[:1]:
        block.strike(owner, damage)


def _breakables_in(things: Things, box: Box) -> list[LiveBreakable]:
    pieces = things.terrain.pieces_in(box) if things.pieces else []
    found = [things.pieces.get(piece.id) for piece in pieces]
    return [thing for thing in found if isinstance(thing, LiveBreakable)]
