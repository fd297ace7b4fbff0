"""What the navigators of one world share: what they have learnt, and the time to think."""

from collections import deque
from collections.abc import Callable, Container, Generator
from typing import Any, Final, Generic, TypeVar, cast

from platformer.character.controller import Controller

T = TypeVar("T")

# A thought is a generator that yields what each part of it cost, and returns its answer.
# The unit of work is one controller step, or anything that takes about as long.
Thinking = Generator[int, None, T]

# Yielded in place of work: it is trying what seldom pays, so other thoughts may go first.
LONG_SHOT: Final = -1
NEXT_TICK: Final = -2  # likewise: it has nothing to do until then

WORK_PER_TICK: Final = 750
_WORK_PER_ENEMY: Final = 1.5  # more for a crowd, whose jumps would otherwise queue up
_LONG_SHOT_SKIPS: Final = 10  # turns
_SHARED_SLICE: Final = 30
_SLICE: Final = 150  # what one thought may spend before the next has its turn


def at_once(thinking: Thinking[T]) -> tuple[T, int]:
    """The answer, and the work that it took."""
    spent = 0
    while True:
        try:
            spent += max(next(thinking), 0)
        except StopIteration as stop:
            answer: T = stop.value
            return answer, spent


class Thought(Generic[T]):
    """Thinking that is spread over ticks."""

    def __init__(self, thinking: Thinking[T]) -> None:
        self._thinking: Thinking[T] | None = thinking
        self.answer: T | None = None
        self.done = False
        self.resting = False  # for the rest of this tick
        self.turns_to_skip = 0  # so that a long shot does not hold up likelier thinking

    def advance(self, allowance: int) -> int:
        """Think until the allowance is used or the answer is found. Returns the work done."""
        spent = 0
        try:
            while self._thinking is not None and spent < allowance:
                work = next(self._thinking)
                if work == LONG_SHOT:
                    self.turns_to_skip = _LONG_SHOT_SKIPS
                elif work == NEXT_TICK:
                    self.resting = True
                    break
                else:
                    spent += work
        except StopIteration as stop:
            self.answer = stop.value
            self.abandon()
        return spent

    def join(self) -> Thinking[T]:
        """Help with a thought that several need, so that none of it is done twice."""
        while not self.done:
            yield self.advance(_SHARED_SLICE)
        return cast(T, self.answer)

    def abandon(self) -> None:
        self._thinking = None
        self.done = True


class Planning:
    """One world's budget of work for each tick, and the maps that its enemies make."""

    def __init__(self, work_per_tick: int = WORK_PER_TICK) -> None:
        self._work_per_tick = self.work_left = self._granted = work_per_tick
        self.work_done = 0  # in all the ticks that have ended
        self.may_improvise = True  # by a search of the buttons, where no guess leads on
        self._maps: dict[tuple[Controller, type], Any] = {}
        self.held: dict[tuple[int, int], object] = {}  # cells, and the grid flier in each
        self._thoughts: deque[Thought[Any]] = deque()

    def shared(self, controller: Controller, kind: type[T], make: Callable[[], T]) -> T:
        """The one map of its kind for all who move by a controller."""
        if (controller, kind) not in self._maps:
            self._maps[controller, kind] = make()
        return cast(T, self._maps[controller, kind])

    def ponder(self, thinking: Thinking[T]) -> Thought[T]:
        """Queue some thinking for whatever work is left at the end of each tick."""
        thought = Thought(thinking)
        self._thoughts.append(thought)
        return thought

    def finish(self, thinking: Thinking[T]) -> T:
        """Do a little thinking that cannot wait. It is paid for out of later ticks if need be."""
        answer, work = at_once(thinking)  # which may itself charge the budget
        self.work_left -= work
        return answer

    def keep_only(self, controllers: Container[Controller]) -> None:
        self._maps = {key: it for key, it in self._maps.items() if key[0] in controllers}

    @property
    def busy(self) -> bool:
        return any(not thought.done for thought in self._thoughts)

    def end_tick(self, enemies: int) -> None:
        resting = []
        while self._thoughts and self.work_left > 0:
            thought = self._thoughts.popleft()
            if thought.turns_to_skip and not thought.done:
                thought.turns_to_skip -= 1
                self._thoughts.append(thought)
                continue
            work = thought.advance(min(self.work_left, _SLICE))
            self.work_left -= work
            if thought.resting:
                thought.resting = False
                resting.append(thought)
            elif not thought.done:
                self._thoughts.append(thought)
        self._thoughts += resting
        self.work_done += self._granted - self.work_left
        # Work is charged after it is done, so an overdraft is carried into the next tick.
        self.work_left = self._granted = (
            min(self.work_left, 0) + self._work_per_tick + int(enemies * _WORK_PER_ENEMY)
        )
