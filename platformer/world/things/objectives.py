"""Coins, checkpoints and the goal: what makes a world a level to win."""

from collections import defaultdict
from collections.abc import Container
from typing import Final

from platformer.physics.geometry import overlap
from platformer.units import Box, Point
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent
from platformer.world.level import Level, cell_box

_FLAG_HEIGHT: Final = 3.0  # tiles; a checkpoint is hard to jump over by accident
DOOR_HEIGHT: Final = 1.5


class _Things:
    """One kind of thing to touch, by column."""

    def __init__(self, feet: tuple[Point, ...], height: float) -> None:
        self._boxes = [cell_box(foot, height) for foot in feet]
        self._columns: defaultdict[int, list[int]] = defaultdict(list)
        for index, (x, _) in enumerate(feet):
            self._columns[int(x)].append(index)

    def touching(self, box: Box, columns: range) -> list[int]:
        if self._columns.keys().isdisjoint(columns):
            return []
        near = [index for column in columns for index in self._columns.get(column, ())]
        return [index for index in near if overlap(box, self._boxes[index])]


class Objectives:
    def __init__(self, level: Level, earlier: "Objectives | None" = None) -> None:
        """`earlier` is the progress in the level before it was edited."""
        self._level = level
        self._coins = _Things(level.coins, 1)
        self._checkpoints = _Things(level.checkpoints, _FLAG_HEIGHT)
        self._goals = _Things(level.goals, DOOR_HEIGHT)
        self.coins: tuple[int, ...] = ()
        self.checkpoint: int | None = None
        self._guards = [enemy.id for enemy in level.enemies if enemy.guards_goal]
        self.won: bool = earlier is not None and earlier.won
        self.goal_open = self.won or not self._guards
        if earlier is not None:
            taken = {earlier._level.coins[index] for index in earlier.coins}
            self.coins = tuple(index for index, at in enumerate(level.coins) if at in taken)
            if earlier.checkpoint is not None and earlier.restart in level.checkpoints:
                self.checkpoint = level.checkpoints.index(earlier.restart)

    @property
    def restart(self) -> Point:
        """Where a dead player starts again."""
        level = self._level
        return level.player.at if self.checkpoint is None else level.checkpoints[self.checkpoint]

    def update(self, player: Actor, living: Container[str], events: list[FrameEvent]) -> None:
        if not self.goal_open and not any(guard in living for guard in self._guards):
            self.goal_open = True
            events += [FrameEvent("opened", player.id, *goal) for goal in self._level.goals[:1]]
        if player.died_at is not None or self.won:
            return
        box = player.box
        columns = range(int(box[0] - 0.5), int(box[2] + 0.5) + 1)
        for index in self._coins.touching(box, columns):
            if index not in self.coins:
                self.coins += (index,)
                events.append(FrameEvent("coin", player.id, *self._level.coins[index]))
        touched = self._checkpoints.touching(box, columns)
        if touched and self.checkpoint not in touched:
            self.checkpoint = touched[0]
            events.append(FrameEvent("checkpoint", player.id, *self.restart))
        if self.goal_open and self._goals.touching(box, columns):
            self.won = True
            events.append(player.event("won"))
