"""What every kind of thing has in common, and the list of a world's things.

A kind is two classes. Its `Thing` is what a level says about it, and never changes. Its `LiveThing`
holds its state in play, and says what a touch, a tick or a respawn does to it.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from platformer.physics.geometry import overlap, standing_box
from platformer.physics.terrain import Terrain
from platformer.settings import Position, Settings
from platformer.units import Box, Point
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.journal import Journal
from platformer.world.things.script import CompiledScripts


class Population(Protocol):
    """The roster, which cannot be imported here since it imports the things."""

    @property
    def player(self) -> Actor: ...

    @property
    def actors(self) -> Sequence[Actor]:
        """Everyone, with corpses and sleepers."""

    @property
    def living(self) -> Mapping[str, Actor]: ...


class Thing(Settings):
    """A thing as a level places it. Each kind has a `kind`, by which it is stored and drawn."""

    def bounds(self) -> Box:
        raise NotImplementedError

    def begin(self, things: "Things") -> "LiveThing":
        return LiveThing(self, things)


class Post(Thing):
    """A thing that is one tile wide, and stands on a point."""

    HEIGHT: ClassVar[float] = 1.0  # tiles

    at: Position

    def bounds(self) -> Box:
        return cell_box(self.at, self.HEIGHT)


def cell_box(foot: Point, height: float = 1) -> Box:
    """The one-tile-wide box that stands on a point."""
    return standing_box(foot[0], foot[1], 1, height)


class LiveThing:
    """A thing in play. This one does nothing: a kind overrides what it needs."""

    # Those that can change terrain act before sleepers wake and noises spread, and the rest after.
    is_early: ClassVar[bool] = False

    def __init__(self, spec: Any, things: "Things") -> None:
        self.spec, self.things = spec, things
        self.number = -1  # its index in the level, or a higher number if it was made in play
        self.box: Box = spec.bounds()  # within which it is touched
        self.touched_by = "nobody"  # or player, or anyone
        self.guards: tuple[str, ...] = ()  # the ids of those whose deaths it waits for

    def join(self) -> None:
        """It has been put into a level: when it begins, and again after each edit of the level."""

    def touch(self, actor: Actor) -> None:
        """Called on each tick that a living actor overlaps its box."""

    def tick(self) -> bool:
        """Called on each tick after `things.wake(self)`, until it returns False."""
        return False

    def guard_beaten(self, guard: str) -> None:
        """One of its `guards` has died or gone."""

    def respawn(self) -> None:
        """The player is about to start again."""

    def frame(self) -> ThingFrame | None:
        """None while there is nothing to say of it. Call `things.show(self)` when this changes."""
        return None

    def frame_in(self, state: str, progress: float = 0.0) -> ThingFrame:
        return ThingFrame(self.number, self.spec.kind, state, progress)


_Live = TypeVar("_Live", bound=LiveThing)


class _Columns:
    """Things that can be touched, by each column of tiles that they reach into."""

    def __init__(self) -> None:
        self.things: dict[int, list[LiveThing]] = {}
        self.are_for_anyone = False  # whether any but the player touches any of them

    def add(self, thing: LiveThing) -> None:
        self.are_for_anyone |= thing.touched_by == "anyone"
        for x in _columns(thing.box):
            self.things.setdefault(x, []).append(thing)

    def remove(self, thing: LiveThing) -> None:
        for x in _columns(thing.box):
            self.things[x].remove(thing)

    def touched_by(self, actor: Actor) -> list[LiveThing]:
        box = actor.box
        columns = _columns(box)
        if self.things.keys().isdisjoint(columns):
            return []
        touched = {
            thing.number: thing
            for x in columns
            for thing in self.things.get(x, ())
            if (actor.is_player or thing.touched_by == "anyone") and overlap(box, thing.box)
        }
        return [touched[number] for number in sorted(touched)]


def _columns(box: Box) -> range:
    return range(math.floor(box[0]), math.floor(box[2]) + 1)


class Things:
    """A world's things. A tick costs in proportion to the actors and to the things that change."""

    population: Population  # set by the roster, which is made once the doors are in place

    def __init__(self, terrain: Terrain, journal: Journal) -> None:
        self.terrain, self.journal = terrain, journal
        self.by_number: dict[int, LiveThing] = {}
        self.item_kinds: Mapping[str, Any] = {}  # an ItemKind for each name
        self.goal_guards: tuple[str, ...] = ()
        self.beaten: set[str] = set()  # the ids of the guards who have died or gone
        self.checkpoint: LiveThing | None = None  # the last that the player touched
        self.won = False
        self.exit = ""  # the level that the win leads to, if not the next in the campaign
        self.changed: list[Box] = []  # where terrain has come or gone in this tick
        self.pieces: dict[str, LiveThing] = {}  # those that are terrain, by their pieces' ids
        self.named: dict[str, list[LiveThing]] = {}  # by a door's id: its parts and its switches
        self.triggers: list[LiveThing] = []
        self.scripts = CompiledScripts()
        self.lying: dict[str, list[Point]] = {}  # by name: where items are, from left to right
        self._placed = 0  # how many are the level's own
        self.next_number = 0
        self._guarded: dict[str, list[LiveThing]] = {}  # by each guard who is not yet beaten
        self._met: set[str] = set()  # guards who have been in the world
        self._awake: dict[int, LiveThing] = {}  # those that are ticked
        self._early, self._late = _Columns(), _Columns()
        self._shown: dict[int, ThingFrame] = {}
        self._stale: dict[int, LiveThing] = {}  # those whose frames must be made again
        self._frames: tuple[ThingFrame, ...] = ()

    @property
    def tick(self) -> int:
        return self.journal.tick

    @property
    def made(self) -> int:
        """How many are in the level that were made in play."""
        return len(self.by_number) - self._placed

    def of(self, kind: type[_Live]) -> Iterator[_Live]:
        """All of a kind. It visits every thing, so it is not for each tick."""
        return (thing for thing in self.by_number.values() if isinstance(thing, kind))

    def place(self, specs: Sequence[Thing], cast: Iterable[str]) -> None:
        """Take up a level's things. After an edit, those that are unchanged keep their state.

        `cast` is the ids of the level's characters.
        """
        before, awake = list(self.by_number.values()), list(self._awake.values())
        made = [thing for thing in before if thing.number >= self._placed]
        unchanged: dict[str, list[LiveThing]] = {}
        for thing in before[: len(before) - len(made)]:
            unchanged.setdefault(repr(thing.spec), []).append(thing)
        self.by_number, self.pieces, self._guarded = {}, {}, {}
        self._early, self._late = _Columns(), _Columns()
        self.triggers, self.scripts = [], CompiledScripts()
        self.lying.clear()  # in place, since the situation holds the same dict
        self.named, self._shown, self._stale, self._awake, self._frames = {}, {}, {}, {}, ()
        self._placed, self.next_number, self._met, self.beaten = len(specs), 0, set(cast), set()
        for spec in specs:
            same = unchanged and unchanged.get(repr(spec))
            self._number(same.pop(0) if same else spec.begin(self))
        for thing in made:
            self._number(thing)
        for thing in list(self.by_number.values()):
            self._join(thing)
        self._awake |= {it.number: it for it in awake if self.has(it)}
        if self.checkpoint is not None and not self.has(self.checkpoint):
            self.checkpoint = None

    def add(self, thing: _Live) -> _Live:
        """Bring in a thing that was made in play."""
        self._number(thing)
        self._join(thing)
        return thing

    def remove(self, thing: LiveThing) -> None:
        """Take out a thing that was made in play."""
        if thing.touched_by != "nobody":
            (self._early if thing.is_early else self._late).remove(thing)
        del self.by_number[thing.number]
        self._awake.pop(thing.number, None)
        self._stale.pop(thing.number, None)
        if self._shown.pop(thing.number, None):
            self._frames = tuple(sorted(self._shown.values()))

    def has(self, thing: LiveThing) -> bool:
        return self.by_number.get(thing.number) is thing

    def _number(self, thing: LiveThing) -> None:
        thing.number = self.next_number
        self.by_number[thing.number] = thing
        self.next_number += 1

    def _join(self, thing: LiveThing) -> None:
        thing.join()
        self.show(thing)
        for guard in thing.guards:
            self._guarded.setdefault(guard, []).append(thing)
        if thing.touched_by != "nobody":
            (self._early if thing.is_early else self._late).add(thing)

    def wake(self, thing: LiveThing) -> None:
        """Have it ticked, until its `tick` returns False."""
        self._awake[thing.number] = thing

    def show(self, thing: LiveThing) -> None:
        """Have its frame made again."""
        self._stale[thing.number] = thing

    def report(self, event: FrameEvent) -> None:
        self.journal.events.append(event)

    def update(self, awake: Sequence[Actor], early: bool) -> None:
        """Run the early things, or the rest, once everyone has moved and fought."""
        if early and self._guarded:
            self.count_guards()
        columns = self._early if early else self._late
        if columns.things:
            for actor in awake if columns.are_for_anyone else (self.population.player,):
                if actor.died_at is None:
                    for thing in columns.touched_by(actor):
                        thing.touch(actor)
        if self._awake:
            for thing in [it for it in self._awake.values() if it.is_early == early]:
                if not thing.tick():
                    self._awake.pop(thing.number, None)
        self.follow_changes()

    def count_guards(self) -> None:
        living = self.population.living
        self._met.update([guard for guard in self._guarded if guard in living])
        for guard in [it for it in self._guarded if it in self._met and it not in living]:
            self.beaten.add(guard)
            for thing in self._guarded.pop(guard):
                thing.guard_beaten(guard)

    def follow_changes(self) -> None:
        """Tell the bodies that are where terrain has come or gone."""
        for box in self.changed:
            for actor in self.population.actors:
                if overlap(actor.box, box):
                    actor.controller.follow_change(actor.body, self.tick)
        self.changed = []

    def win(self, exit: str = "") -> None:
        if not self.won:
            self.won, self.exit, player = True, exit, self.population.player
            self.report(player.event("won", text=exit or None))

    def respawn(self) -> None:
        """Call it once the old player is gone, before placing the new."""
        for thing in list(self.by_number.values()):
            thing.respawn()

    def frames(self) -> tuple[ThingFrame, ...]:
        if self._stale:
            for number, thing in self._stale.items():
                frame = thing.frame()
                if frame is None:
                    self._shown.pop(number, None)
                else:
                    self._shown[number] = frame
            self._stale, self._frames = {}, tuple(sorted(self._shown.values()))
        return self._frames
