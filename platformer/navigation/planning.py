"""What the navigators of one world share: what they have learnt, and the time to think.

Thinking is measured in work, not in seconds, so that it repeats exactly. One unit is a step of the
controller, or anything that takes about as long.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Container
from typing import Any, Final, TypeVar, cast

from platformer.character.controller import Controller

T = TypeVar("T")

WORK_PER_TICK: Final = 750
_WORK_PER_ENEMY: Final = 1.5  # added to the budget, or a crowd's jumps would queue up
_LONG_SHOT_SKIPS: Final = 10  # turns that a thought sits out after it gives way
_SLICE: Final = 150  # what one thought may spend before the next has its turn


class Thought(ABC):
    """Thinking that is spread over ticks.

    All its progress is in its fields, so a world can be copied or saved between any two steps.
    """

    def __init__(self, planning: "Planning") -> None:
        self.planning = planning
        self.done = False
        self.spent = 0  # work
        self.resting = False  # it has nothing to do until the next tick
        self.turns_to_skip = 0

    @abstractmethod
    def step(self) -> None:
        """Do the next small piece of the thinking, and charge the budget for it."""

    def advance(self, allowance: int) -> None:
        """Take steps until so much work has been spent, or there is no more to do."""
        planning, before = self.planning, self.planning.work_left
        while not (self.done or self.resting) and before - planning.work_left < allowance:
            left = planning.work_left
            self.step()
            if planning.work_left == left:  # no step is free, so this loop always ends
                planning.work_left -= 1
        self.spent += before - planning.work_left

    def give_way(self) -> None:
        """Let other thoughts go first for a while, since this one is trying what seldom pays."""
        self.turns_to_skip = _LONG_SHOT_SKIPS

    def stop(self) -> None:
        """End the thinking, since it has its answer or the answer is no longer wanted."""
        self.done = True


class Planning:
    """One world's budget of work for each tick, and the maps that its enemies make."""

    def __init__(self, work_per_tick: int = WORK_PER_TICK) -> None:
        self._work_per_tick = self.work_left = self._granted = work_per_tick
        self.work_done = 0  # in all the ticks that have ended
        self.may_improvise = True  # by a search of the buttons, where no guess leads on
        self._maps: dict[tuple[Controller, type], Any] = {}
        self.held: dict[tuple[int, int], object] = {}  # cells, and the grid flier in each
        self._thoughts: deque[Thought] = deque()

    def shared(self, controller: Controller, kind: type[T], make: Callable[[], T]) -> T:
        """The one map of its kind for all who move by a controller."""
        if (controller, kind) not in self._maps:
            self._maps[controller, kind] = make()
        return cast(T, self._maps[controller, kind])

    def spend(self, work: int) -> None:
        """Charge for work that has been done. An overdraft is paid out of later ticks."""
        self.work_left -= work

    def ponder(self, thought: Thought) -> None:
        """Queue a thought for whatever work is left at the end of each tick."""
        self._thoughts.append(thought)

    def keep_only(self, controllers: Container[Controller]) -> None:
        """Forget the maps of every other controller."""
        self._maps = {key: it for key, it in self._maps.items() if key[0] in controllers}

    @property
    def busy(self) -> bool:
        return any(not thought.done for thought in self._thoughts)

    def end_tick(self, enemies: int) -> None:
        """Share what is left of the budget among the thoughts, and grant the next tick's."""
        resting = []
        while self._thoughts and self.work_left > 0:
            thought = self._thoughts.popleft()
            if thought.turns_to_skip and not thought.done:
                thought.turns_to_skip -= 1
                self._thoughts.append(thought)
                continue
            thought.advance(min(self.work_left, _SLICE))
            if thought.resting:
                thought.resting = False
                resting.append(thought)
            elif not thought.done:
                self._thoughts.append(thought)
        self._thoughts += resting
        self.work_done += self._granted - self.work_left
        self.work_left = self._granted = (
            min(self.work_left, 0) + self._work_per_tick + int(enemies * _WORK_PER_ENEMY)
        )


def make_room(known: dict[Any, Any], most: int) -> None:
    """Drop the oldest entry of something that has been learnt, if it is full."""
    if len(known) >= most:
        del known[next(iter(known))]
