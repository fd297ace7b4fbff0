"""What a player has changed for good, found by letting a copy of the real world play each touch.

So nothing here knows what a key, a switch or a trigger does.
"""

from collections.abc import Hashable
from typing import Final, NamedTuple

from platformer import snapshots
from platformer.brain.settings.character import CharacterSettings
from platformer.character.buttons import NONE
from platformer.reach.moves.body_map import Gone
from platformer.reach.progress.relevant import Relevant
from platformer.units import Point, clamp
from platformer.world.commands import Cheat, Command, Hurt, Remove, Teleport
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import LiveBreakable
from platformer.world.things.door import LiveDoor, LiveSwitch
from platformer.world.things.item import LiveItem
from platformer.world.things.posts import GoalPost
from platformer.world.things.trigger import LiveTrigger

MOST_STATES: Final = 64  # beyond these, only the furthest line of play goes on
DEADLY: Final = 1_000_000  # damage
_DEEPEST: Final = 250  # changes in one line of play
_SPARE: Final = 8  # beyond the largest number in any rule, up to which counts are told apart
_QUIET: Final = 3  # ticks with no change, after which a touch has done all that it will
_LONGEST: Final = 120  # ticks, for a respawn or a chain of waves
_THROWN: Final = 1.0  # tiles in one tick; anything more is a teleport


class LevelProgress:
    """One state of a level's doors, keys, variables and guards. Equal ones are the same object."""

    def __init__(self, world: Simulation, relevant: Relevant, depth: int) -> None:
        things, player = world.things, world.player
        self.world = world
        self.depth = depth  # how many changes led to it when it was first found
        self.settings: CharacterSettings = player.settings
        self.won = world.won
        doors = list(things.of(LiveDoor))
        broken = (it.number for it in things.of(LiveBreakable) if it.is_gone)
        self.gone: Gone = frozenset([*(it.number for it in doors if it.should_be_open()), *broken])
        self.held_shut: Gone = frozenset(it.number for it in doors if it.ordered is False)
        taken = (it.number for it in things.of(LiveItem) if it.is_taken)
        self.taken = frozenset(relevant.things.intersection(taken))
        self.foes = tuple(id for id in relevant.foes if id in world.roster.living)
        self.values = _values(world, relevant)
        triggers = (it for it in things.of(LiveTrigger) if it.number in relevant.triggers)
        self.fired = frozenset((it.number, min(it.fired, it.spec.times)) for it in triggers)
        self.undoable = frozenset(relevant.triggers.intersection(world.triggers.undoable))

    def with_player_at(self, feet: Point) -> Simulation:
        world = snapshots.copy(self.world)
        world.obey(Teleport(to=feet))
        return world

    @property
    def key(self) -> Hashable:
        things = self.gone, self.held_shut, self.taken, self.fired, self.undoable
        body = self.settings.body, self.settings.movement
        return self.won or (things, self.foes, self.values, body)


def _values(world: Simulation, relevant: Relevant) -> frozenset[tuple[str, float]]:
    """The relevant variables and counts. One that is past all comparisons is held there."""
    values = dict(world.situation.vars)
    values |= {f"has {name}": count for name, count in world.player.items.items()}
    values |= {f"*.{name}": value for name, value in world.player.view.vars.items()}
    most = relevant.rules.largest_number + _SPARE
    return frozenset(
        (name, clamp(value, -most, most))
        for name, value in values.items()
        if name in relevant.facts
    )


class Aftermath(NamedTuple):
    progress: LevelProgress | None  # None if there are too many states to keep another
    moved_to: Point | None = None  # by a teleport or a respawn


class ProgressTracker:
    """Finds the progress that follows a touch, a fight or a respawn. Every fight is won."""

    def __init__(self, world: Simulation, relevant: Relevant) -> None:
        self.relevant = relevant
        self.is_full = False  # it has met more states than it keeps
        self._known: dict[Hashable, LevelProgress] = {}
        self._deepest = 0
        self._cast = {*relevant.foes, *relevant.bystanders}  # everyone else is left out
        self._outcomes: dict[tuple[LevelProgress, str, Hashable], Aftermath] = {}
        world = snapshots.copy(world)
        world.watch = False
        world.obey(Cheat(invulnerable=True, unseen=True))
        world.roster.remove([it for it in world.enemies if it.id not in self._cast])
        start, moved_to = self._settle(world, 0)
        assert start is not None
        self.start, self.start_moved_to = start, moved_to

    def touch(self, before: LevelProgress, number: int, at: Point) -> Aftermath:
        """The player's feet are `at` a place from which the thing with this number is touched."""
        if (key := (before, "touch", number)) not in self._outcomes:
            is_goal = isinstance(before.world.level.things[number], GoalPost)
            if self.is_full and before.depth < self._deepest and not is_goal:
                return Aftermath(None)
            world = before.with_player_at(at)
            if isinstance(thing := world.things.by_number[number], LiveTrigger):
                thing.held = False  # the player comes from outside it
            self._outcomes[key] = self._settle(world, before.depth + 1)
        return self._outcomes[key]

    def beat(self, before: LevelProgress, foes: tuple[str, ...], at: Point) -> Aftermath:
        if (key := (before, "beat", foes)) not in self._outcomes:
            self._outcomes[key] = self._settle(before.with_player_at(at), before.depth + 1, foes)
        return self._outcomes[key]

    def respawn(self, before: LevelProgress, checkpoint: int | None) -> Aftermath:
        if (key := (before, "respawn", checkpoint)) not in self._outcomes:
            world = snapshots.copy(before.world)
            world.harm.kill(world.player, None)
            for _ in range(_QUIET):  # for the rules of its death
                world.step()
            things = world.things
            things.checkpoint = None if checkpoint is None else things.by_number[checkpoint]
            world.respawn()
            at = world.player.body.x, world.player.body.y
            progress, moved_to = self._settle(world, before.depth)
            self._outcomes[key] = Aftermath(progress, moved_to or at)
        return self._outcomes[key]

    def _settle(self, world: Simulation, depth: int, beaten: tuple[str, ...] = ()) -> Aftermath:
        """Hold the player still until nothing more changes.

        Any character that is spawned meanwhile is struck down, and any item is picked up.
        """
        here = first = world.player.body.x, world.player.body.y
        spared, struck = self._cast - set(beaten), set[str]()
        key, quiet = None, 0
        for _ in range(_LONGEST):
            doomed = [it.id for it in world.enemies if it.died_at is None and it.id not in spared]
            commands: list[Command] = [
                Remove(actor=id) if id in struck else Hurt(actor=id, damage=DEADLY) for id in doomed
            ]
            struck.update(doomed)
            world.step(NONE, [Teleport(to=here), *commands])
            body = world.player.body
            if abs(body.x - here[0]) + abs(body.y - here[1]) > _THROWN:
                here = body.x, body.y
            for item in [it for it in world.things.of(LiveItem) if it.maker]:
                item.touch(world.player)
            for switch in world.things.of(LiveSwitch):
                if switch.spec.time:  # the search keeps the time of these
                    switch.on_until = None
            progress = LevelProgress(world, self.relevant, depth)
            is_still = progress.key == key and not doomed and world.player.died_at is None
            key, quiet = progress.key, quiet + 1 if is_still else 0
            if quiet == _QUIET or progress.won:
                break
        return Aftermath(self._kept(progress), None if here is first else here)

    def _kept(self, progress: LevelProgress) -> LevelProgress | None:
        """The one object for that state. None if it is new, and there is no room for it."""
        key = progress.key
        if key not in self._known:
            is_furthest = self._deepest < progress.depth < _DEEPEST
            if len(self._known) >= MOST_STATES and not (is_furthest or progress.won):
                self.is_full = True
                return None
            self._known[key] = progress
            if not progress.won:
                self._deepest = max(self._deepest, progress.depth)
        return self._known[key]
