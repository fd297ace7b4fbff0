"""A state graph as a column of states. Exits curve down on the left, and back up on the right."""

import math
from collections.abc import Mapping
from typing import Any, Final

from platformer.brain.settings.states import PREVIOUS
from platformer.tuning.state_graph import ANY, Transition, graph_of
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay.colours import Palette
from platformer.ui.widgets import Choice, Scroll, Widgets
from platformer.units import Box, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame

_ROW: Final = 31  # pixels, for each state
_NODE_WIDTH, _NODE_HEIGHT = 86, 21
_WIDEST_CURVE: Final = 36
_CURVE_POINTS: Final = 16
_TEXT_SIZE: Final = 9


class StateChart:
    """The actor's state is lit. Each exit of the state in `focus` is written by its target."""

    def __init__(
        self, settings: Archetype, palette: Palette, actor: ActorFrame | None, focus: str | None
    ) -> None:
        self._current, self._palette = actor.state if actor else None, palette
        self._graph = graph_of(settings, *filter(None, [self._current]))
        self.rows = (*self._graph.states, ANY)
        self.focus = focus if focus in self.rows else self._current
        closed = actor.mind.exits if actor and actor.mind and self.focus == self._current else ()
        self._why_not: Mapping[tuple[str, str], str] = {(e.to, e.condition): e.why for e in closed}

    def draw(self, canvas: Widgets[Any], scroll: Scroll, room: Box) -> float:
        """Add the rows that fit in `room`, each as a target. Gives the bottom of the last."""
        left, floor, right, top = room
        shown = scroll.shown(self.rows, max(1, int((top - floor) / _ROW)), self.focus)
        bottom = top - len(shown) * _ROW
        self._canvas, self._box = canvas, (left, bottom, right, top)
        self._left, self._top = left + _WIDEST_CURVE, top + shown.start * _ROW
        exits = [edge for edge in self._graph.edges if self._leaves_focus(edge)]
        for edge in self._graph.edges:
            if edge.source != ANY and edge not in exits:
                self._curve(edge, faded(style.MUTED, 0.5), 1.2)
        for edge in exits:
            self._curve(edge, style.ACCENT, 2)
        for state in self.rows[shown.start : shown.stop]:
            self._node(state)
            self._conditions([edge for edge in exits if self._end(edge) == state], right)
        canvas.scroll_bar(shown, len(self.rows), right + 6, top, bottom)
        return bottom

    def exits_to(self, state: str) -> list[str]:
        """The focus's exits that lead there, in full."""
        edges = (e for e in self._graph.edges if self._leaves_focus(e) and self._end(e) == state)
        return [f"to {edge.to}: {edge.condition}" for edge in edges]

    def _leaves_focus(self, edge: Transition) -> bool:
        """An exit of `always` that was just tried counts as the current state's."""
        return edge.source == self.focus or (edge.source == ANY and edge[1:] in self._why_not)

    def _end(self, edge: Transition) -> str:
        return ANY if edge.to == PREVIOUS else edge.to

    def _y(self, state: str) -> float:
        return self._top - (self.rows.index(state) + 0.5) * _ROW

    def _node(self, state: str) -> None:
        canvas, y, lit = self._canvas, self._y(state), state == self._current
        box = self._left, y - _NODE_HEIGHT / 2, self._left + _NODE_WIDTH, y + _NODE_HEIGHT / 2
        colour = style.MUTED if state == ANY else self._palette.state(state)
        canvas.rounded(box, 7, colour if lit else style.INK)
        if state == self.focus and not lit:
            canvas.rounded(box, 7, style.WHITE, stroke=2)
        elif state != ANY:
            canvas.rounded(box, 7, faded(colour, 0.7), stroke=1.2)
        if state == self._graph.states[0]:  # the dot that marks a start in any state diagram
            canvas.disc(box[0], box[3] - 2, 5, style.INK)
            canvas.disc(box[0], box[3] - 2, 3.5, style.WHITE)
        name, middle = state or "any state", self._left + _NODE_WIDTH / 2
        ink = style.INK if lit else colour
        canvas.text(name, middle, y + 8, 10, ink, lit, "center", room=_NODE_WIDTH - 12)
        canvas.add_target(
            (box[0], y - _ROW / 2, self._box[2], y + _ROW / 2), Choice("state", state)
        )

    def _curve(self, edge: Transition, colour: Colour, width: float) -> None:
        source = edge.source if self.focus is None or not self._leaves_focus(edge) else self.focus
        start, end = self._y(source), self._y(self._end(edge))
        side = -1 if end < start else 1
        x = self._left + (_NODE_WIDTH if side > 0 else 0)
        start, end = start + 4 * side, end - 4 * side  # so that arrivals and departures lie apart
        bulge = side * _WIDEST_CURVE * (1 - 0.6 / (1 + abs(end - start) / (4 * _ROW)) ** 2)
        turns = (math.pi * step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1))
        points: list[Point] = [
            (x + bulge * math.sin(turn), start + (end - start) * (1 - math.cos(turn)) / 2)
            for turn in turns
        ]
        self._canvas.path(
            [p for p in points if self._box[1] <= p[1] <= self._box[3]], colour, width
        )
        if self._box[1] <= end <= self._box[3]:
            back = x + side * 7
            self._canvas.polygon([(x, end), (back, end + 3.5), (back, end - 3.5)], colour)

    def _conditions(self, edges: list[Transition], right: float) -> None:
        """Two lines at most: the condition as typed, then what is wanting, if that is known."""
        if not edges:
            return
        canvas, left = self._canvas, self._left + _NODE_WIDTH + _WIDEST_CURVE + 2
        typed = " ".join(" or ".join(edge.condition for edge in edges).split())
        typed = f"back, if {typed}" if edges[0].to == PREVIOUS else typed
        why = self._why_not.get(edges[0][1:], "")
        if why.startswith(repeated := f"when {edges[0].condition} ("):
            why = why.removeprefix(repeated).removesuffix(")")
        y = self._y(self._end(edges[0])) + (14 if why else 7)
        for text, colour in (typed, style.ACCENT), (why, style.MUTED):
            canvas.text(text, left, y, _TEXT_SIZE, colour, room=right - left)
            y -= 13
