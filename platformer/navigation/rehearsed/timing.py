"""Waiting for the moment to take a crossing, while that moment is worked out."""

from collections.abc import Sequence
from typing import Final

from platformer.navigation.navigator import Navigator
from platformer.navigation.rehearsed.crossing import Crossing, Passage
from platformer.navigation.rehearsed.links import Link
from platformer.navigation.rehearsed.nav_graph import NavGraph
from platformer.navigation.rehearsed.rehearsal import Rehearsal
from platformer.navigation.rehearsed.script import Script
from platformer.units import ticks

_FIRST_LEAD: Final = 6  # ticks ahead of now at which the search for a departure begins
_LONGEST_LEAD: Final = ticks(10)


class Timing:
    """The body must keep its `stance` meanwhile, as the rehearsal does."""

    def __init__(
        self, legs: Sequence[Link], graph: NavGraph, navigator: Navigator, tick: int
    ) -> None:
        self.legs = legs
        self._graph, self._probe, self._planning = graph, navigator.probe, navigator.planning
        self._max_drop = navigator.settings.max_drop
        self._tick, self._lead = tick, _FIRST_LEAD
        self._think()

    def _think(self) -> None:
        crossing = Crossing(self._graph, self._probe, self.legs, lambda: self._tick + self._lead)
        start = Rehearsal(self._graph.controller, self._probe.body, self._tick, self._max_drop)
        self._thought = self._planning.ponder(crossing.find(start))

    def passage(self, tick: int) -> Passage | None:
        """The answer, once there is one that still holds."""
        self._tick = tick
        passage = self._thought.answer
        if passage is None or passage.rehearsal is None:
            return passage
        if tick <= passage.departure and Script.of(passage.rehearsal).is_near(
            tick, self._probe.body
        ):
            return passage
        self._lead = min(self._lead * 3, _LONGEST_LEAD)  # the thinking outlasted the lead
        self._think()
        return None

    def abandon(self) -> None:
        self._thought.abandon()
