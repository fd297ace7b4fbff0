"""The viewer's timeline: transport buttons, a band of states for each enemy, and marks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final

from platformer.recording.explaining.event_log import clock, one_line
from platformer.recording.format import Mark, Outline, Span, second_of
from platformer.recording.playback import Playback
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour
from platformer.ui.replay.ghosts import Ghosts
from platformer.ui.scene import Scene
from platformer.ui.widgets import Choice, Scroll, Widgets
from platformer.units import TICKS_PER_SECOND, Box, clamp

_MARGIN, _NAMES_WIDTH = 12, 104  # pixels
_BAR_HEIGHT, _RULER_HEIGHT, _LANE_HEIGHT = 42, 20, 16
_MOST_LANES: Final = 7
_MOST_APART: Final = 2  # spawned characters of one archetype that get a lane each
_SPANS: Final = (1 * TICKS_PER_SECOND, 120 * TICKS_PER_SECOND)  # the least and most in view
_USUAL_SPAN: Final = 40 * TICKS_PER_SECOND
_RULER_STEPS: Final = (6, 15, 30, 60, 120, 300, 600, 900, 1800)  # ticks
_TRANSPORT: Final = ("previous_event", "step_back", "play_pause", "step_forward", "next_event")


class Timeline:
    """It shows at most two minutes at a time, so that any recording costs the same to draw."""

    def __init__(
        self, playback: Playback, act: Callable[[str], object], select: Callable[[str], None]
    ) -> None:
        """`act` gets the action of a clicked button, and `select` the actor of a clicked name."""
        self._playback, self._act, self._select = playback, act, select
        self._canvas, self._scroll = Widgets[Choice](), Scroll()
        self._first, self._last = playback.recording.first_tick, playback.recording.last_tick
        self._exact_span: float = max(1, min(_USUAL_SPAN, self._last - self._first))
        self._start = self._first
        self._ghosts: Ghosts | None = None
        self._lane_height = _LANE_HEIGHT
        self._lanes: list[str] = []
        self._shared: dict[str, str] = {}  # the lane of each actor who shares one
        self._hidden_lanes = 0
        self._selected: str | None = None
        self._held: Box | None = None  # the part that is being dragged
        self._overview: Box = (0, 0, 0, 0)
        self._track: Box = (0, 0, 1, 0)

    @property
    def height(self) -> float:
        """Its height in pixels."""
        return (self._track[3] + _BAR_HEIGHT) * self._canvas.scale

    @property
    def dragging(self) -> bool:
        return self._held is not None

    @property
    def ticks(self) -> range:
        """The ticks in view."""
        return range(self._start, min(self._start + self._span, self._last) + 1)

    def press(self, x: float, y: float) -> bool:
        """Take a click. Returns whether this pixel is on the timeline."""
        match self._canvas.target_at(x, y):
            case Choice("action", action):
                self._act(action)
            case Choice("lane", lane):
                self._select(self._actor_in(lane))
            case Choice("scrub", part):
                self._held = self._overview if part == "overview" else self._track
                self.drag(x)
        return y <= self.height

    def _actor_in(self, lane: str) -> str:
        """Of several who share a lane, it is one that is in the level now, if any is."""
        sharers = [actor for actor, its in self._shared.items() if its == lane]
        if not sharers:
            return lane
        present = {it.id for it in self._playback.recording.frame(self._playback.tick).actors}
        return next((actor for actor in sharers if actor in present), sharers[0])

    def drag(self, x: float) -> None:
        if self._held is None:
            return
        left, _, right, _ = self._held
        share = clamp((x / self._canvas.scale - left) / (right - left), 0, 1)
        self._playback.pause()
        if self._held == self._overview:
            self._playback.seek(self._first + share * (self._last - self._first))
            self._place(0.5)
        else:
            self._playback.seek(self._start + share * self._span)

    def release(self) -> None:
        self._held = None

    def scroll(self, x: float, amount: float) -> None:
        """Over the names it scrolls the lanes, and over the bands it zooms."""
        if x / self._canvas.scale < self._track[0]:
            self._scroll.move(amount)
            return
        share = (self._playback.tick - self._start) / self._span
        wanted = clamp(self._exact_span * 0.8**amount, *_SPANS)
        self._exact_span = max(1, min(wanted, self._last - self._first))
        self._place(share)

    def arrange(self, scene: Scene, ghosts: Ghosts | None) -> None:
        """Choose the lanes, and so the height. The summoned have one while they are in view."""
        outline = _outline(self._playback.outline, self._seconds())
        self._selected = selected = scene.overlay.selected
        placed = dict.fromkeys(spawn.id for spawn in scene.level.spawns)
        spans = sorted(outline.spans, key=lambda span: span.first)
        self._shared = _shared_lanes([it for it in spans if it.actor not in placed], selected)
        lanes = (self._lane_of(span.actor) for span in spans)
        player, *enemies = actors = placed | dict.fromkeys(lanes)
        self._palette = scene.overlay.palette
        room = _MOST_LANES - (3 if ghosts else 1)
        if len(enemies) > room:  # those who take part come first
            roused = {self._lane_of(mark.actor) for mark in outline.marks}
            enemies.sort(key=lambda enemy: enemy not in roused)
        self._lanes = [player, *(enemies[n] for n in self._scroll.shown(enemies, room, selected))]
        self._hidden_lanes = len(actors) - len(self._lanes)
        self._ghosts, self._lane_height = ghosts, _LANE_HEIGHT + (9 if ghosts else 0)
        top = (22 if ghosts else 8) + len(self._lanes) * self._lane_height + _RULER_HEIGHT
        self._track = _MARGIN + _NAMES_WIDTH, 0, self._canvas.begin()[0] - 2 * _MARGIN, top

    def draw(self, hints: Sequence[str]) -> None:
        canvas, width, top = self._canvas, self._canvas.size[0], self._track[3]
        if not self._start <= self._playback.tick <= self._start + self._span:
            self._place(0.05 if self._playback.playing else 0.5)
        canvas.rect((0, 0, width, top + _BAR_HEIGHT), style.INK)
        self._draw_bar(top + _BAR_HEIGHT / 2, hints)
        canvas.add_target(self._track, Choice("scrub", "track"))
        self._draw_ruler()
        self._draw_lanes()
        for index, (label, tick) in enumerate(self._ghosts.flags.items() if self._ghosts else ()):
            self._draw_flag(label, tick, leftwards=index == 0)
        x = self._x(self._playback.tick)
        canvas.line(x, 4, x, top - 2, style.INK, 4)
        canvas.line(x, 4, x, top - 2, style.WHITE, 2)
        canvas.polygon([(x - 6, top + 3), (x + 6, top + 3), (x, top - 6)], style.WHITE)
        canvas.draw()

    @property
    def _span(self) -> int:
        """How many ticks are in view."""
        return round(self._exact_span)

    def _place(self, share: float) -> None:
        """Move the view, so that the present tick is this far along it."""
        start = round(self._playback.tick - share * self._span)
        self._start = max(self._first, min(start, self._last - self._span))

    def _x(self, tick: float) -> float:
        left, _, right, _ = self._track
        return left + (right - left) * clamp((tick - self._start) / self._span, 0, 1)

    def _seconds(self) -> range:
        return range(second_of(self._start), second_of(self._start + self._span) + 1)

    def _in_view(self, tick: int) -> bool:
        return self._start <= tick <= self._start + self._span

    def _lane_of(self, actor: str) -> str:
        return self._shared.get(actor, actor)

    def _lane_y(self, actor: str) -> float:
        above = _RULER_HEIGHT + self._lanes.index(actor) * self._lane_height
        return self._track[3] - above - _LANE_HEIGHT / 2

    def _draw_bar(self, y: float, hints: Sequence[str]) -> None:
        canvas, playback = self._canvas, self._playback
        for index, action in enumerate(_TRANSPORT):
            x = _MARGIN + 14 + index * 31
            box = x - 14, y - 13, x + 14, y + 13
            canvas.add_target(box, Choice("action", action))
            canvas.rounded(box, 6, style.TRACK)
            draw_icon(canvas, action, x, y, playback.playing)
        canvas.text(clock(playback.tick), 252, y + 11, 14, bold=True, anchor="right")
        canvas.text(f"tick {playback.tick}", 262, y + 8, 11, style.MUTED)
        pace = style.MUTED if playback.speed == 1 else style.ACCENT
        canvas.text(f"{playback.speed:g}\u00d7", 368, y + 8, 11, pace, True, "center")
        right, zoomed = self._track[2], self._span < self._last - self._first
        for hint in reversed(hints):
            if right - canvas.measure(hint, 10)[0] > (680 if zoomed else 400):
                right -= canvas.text(hint, right, y + 7, 10, style.MUTED, anchor="right")[0] + 18
        if zoomed:
            self._overview = 404, y - 12, right - 64, y + 12
            canvas.add_target(self._overview, Choice("scrub", "overview"))
            self._draw_overview(y)

    def _draw_overview(self, y: float) -> None:
        """The whole recording, with the part that the bands show."""
        canvas, (left, _, right, _) = self._canvas, self._overview
        start, now, end = (
            left + (right - left) * (tick - self._first) / (self._last - self._first)
            for tick in (self._start, self._playback.tick, self._start + self._span)
        )
        canvas.rounded((left, y - 3, right, y + 3), 3, style.TRACK)
        canvas.rounded((start, y - 3, end, y + 3), 3, style.MUTED)
        canvas.disc(now, y, 7, style.WHITE)
        canvas.text(clock(self._last), right + 12, y + 7, 10, style.MUTED)

    def _draw_ruler(self) -> None:
        canvas, (left, _, right, top) = self._canvas, self._track
        roomy = (step for step in _RULER_STEPS if step / self._span * (right - left) >= 70)
        step = next(roomy, _RULER_STEPS[-1])
        for tick in range(self._start + -self._start % step, self._start + self._span + 1, step):
            x = self._x(tick)
            canvas.line(x, top - _RULER_HEIGHT, x, top - 6, style.TRACK, 1)
            if x < right - 30:
                canvas.text(clock(tick).removesuffix(".00"), x + 4, top - 3, 9, style.MUTED)
        if self._hidden_lanes:
            canvas.text(f"{self._hidden_lanes} more: scroll", _MARGIN, top - 3, 9, style.MUTED)

    def _draw_lanes(self) -> None:
        canvas, (left, _, right, _) = self._canvas, self._track
        for actor in self._lanes:
            y, chosen = self._lane_y(actor), actor == self._selected
            colour = style.ACCENT if chosen else style.TEXT
            canvas.text(one_line(actor), _MARGIN, y + 8, 10, colour, chosen, room=_NAMES_WIDTH - 8)
            canvas.add_target((0, y - 8, left, y + 8), Choice("lane", actor))
            canvas.rect((left, y - 6.5, right, y + 6.5), style.faded(style.TRACK, 0.45))
        seconds = self._seconds()
        if self._ghosts:
            done = self._ghosts.seconds_done
            ready = range(max(seconds.start, done.start), min(seconds.stop, done.stop))
            self._draw_bands(_outline(self._ghosts.outline, ready), ghostly=True)
        self._draw_bands(_outline(self._playback.outline, seconds), ghostly=False)

    def _draw_bands(self, outline: Outline, *, ghostly: bool) -> None:
        """The ghosts' bands are thin, and lie just below the recorded ones."""
        canvas = self._canvas
        drop, half, mark_size = (11, 2.5, 5) if ghostly else (0, 6.5, 8)
        heights = {actor: self._lane_y(actor) - drop for actor in self._lanes}
        for actor, state, first, last in outline.spans:
            left, right = self._x(first), self._x(last + 1)
            if right > left and (y := heights.get(self._lane_of(actor))):
                colour = style.mixed(self._palette.state(state), style.INK, 0.15)
                canvas.rect((left, y - half, right, y + half), colour)
                is_named = not ghostly and actor not in self._shared
                if is_named and right - left > 7 * len(state) + 10:
                    name, x = one_line(state), (left + right) / 2
                    canvas.text(name, x, y + 7, 8.5, style.INK, bold=True, anchor="center")
        for mark in outline.marks:
            if self._in_view(mark.tick) and (y := heights.get(self._lane_of(mark.actor))):
                draw_mark(canvas, mark, self._x(mark.tick), y, mark_size)

    def _draw_flag(self, label: str, tick: int, *, leftwards: bool) -> None:
        if self._in_view(tick):
            canvas, x = self._canvas, self._x(tick)
            width = canvas.measure(label, 9, True)[0] + 12
            left = x + 1 - width if leftwards else min(x - 1, self._track[2] + _MARGIN - width)
            canvas.line(x, 6, x, self._track[3] - _RULER_HEIGHT, style.SKY, 2)
            canvas.label(label, left, 4, 9, style.INK, style.SKY, padding=(6, 1))


def _shared_lanes(spawned: list[Span], selected: str | None) -> dict[str, str]:
    """Many of one archetype share a lane, such as "rock \u00d712", but for the selected one."""
    by_kind: defaultdict[str, list[str]] = defaultdict(list)
    for actor in dict.fromkeys(span.actor for span in spawned):
        if actor != selected:
            by_kind[actor.rpartition("#")[0]].append(actor)
    crowds = {kind: ids for kind, ids in by_kind.items() if kind and len(ids) > _MOST_APART}
    return {id: f"{kind} \u00d7{len(ids)}" for kind, ids in crowds.items() for id in ids}


@lru_cache(maxsize=2)  # the recording's and the ghosts'
def _outline(read: Callable[[int], Outline], seconds: range) -> Outline:
    """Several seconds as one, with spans that continue each other joined."""
    outlines = list(map(read, seconds))
    spans = _joined([span for outline in outlines for span in outline.spans])
    return Outline(spans, [mark for outline in outlines for mark in outline.marks])


def _joined(spans: list[Span]) -> list[Span]:
    spans.sort(key=lambda span: (span.actor, span.first))
    joined = spans[:1]
    for before, span in pairwise(spans):
        if (span.actor, span.state, span.first) == (before.actor, before.state, before.last + 1):
            joined[-1] = joined[-1]._replace(last=span.last)
        else:
            joined.append(span)
    return joined


def draw_mark(canvas: Canvas, mark: Mark, x: float, y: float, size: float) -> None:
    """A diamond for a hit, a ring for a parry, a cross for a death, a square for a block."""
    if mark.type == "hit":
        _draw_diamond(canvas, x, y, size, style.WHITE)
        _draw_diamond(canvas, x, y, size * 0.75, style.HEART)
    elif mark.type == "died":
        arm = size * 0.44
        canvas.disc(x, y, size, style.WHITE)
        canvas.line(x - arm, y - arm, x + arm, y + arm, style.INK, size * 0.3)
        canvas.line(x - arm, y + arm, x + arm, y - arm, style.INK, size * 0.3)
    elif mark.type == "parried":
        canvas.disc(x, y, size * 0.8, style.INK)
        canvas.disc(x, y, size * 0.8, style.WHITE, stroke=size * 0.25)
    elif mark.type in ("switched", "broke"):
        for half, colour in (size * 0.65, style.INK), (size * 0.45, style.ACCENT):
            canvas.rect((x - half, y - half, x + half, y + half), colour)
    elif mark.type not in ("alerted", "lost"):  # the bands of states show these already
        canvas.disc(x, y, size / 2, style.ACCENT)


def _draw_diamond(canvas: Canvas, x: float, y: float, size: float, colour: Colour) -> None:
    canvas.polygon([(x - size, y), (x, y + size), (x + size, y), (x, y - size)], colour)


def draw_icon(canvas: Canvas, action: str, x: float, y: float, playing: bool) -> None:
    way = -1 if action in ("previous_event", "step_back") else 1

    def arrow(back: float, tip: float, half: float) -> None:
        corners = [(x + way * back, y - half), (x + way * tip, y), (x + way * back, y + half)]
        canvas.polygon(corners, style.TEXT)

    def bar(offset: float, half: float, width: float) -> None:
        canvas.line(x + way * offset, y - half, x + way * offset, y + half, style.TEXT, width)

    if action == "play_pause" and playing:
        bar(-3.5, 5, 4)
        bar(3.5, 5, 4)
    elif action == "play_pause":
        arrow(-5, 7, 7.5)
    elif action.startswith("step"):
        bar(-4, 4, 2)
        arrow(-1, 6, 5)
    else:
        arrow(-9, -2, 5)
        _draw_diamond(canvas, x + way * 4, y, 5, style.TEXT)
