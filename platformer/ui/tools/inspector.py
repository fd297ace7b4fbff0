"""A panel that says what one actor senses, presses and intends, in the game and the viewer."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from platformer.character import buttons
from platformer.recording.comparing.comparison import thought
from platformer.recording.explaining.actor_details import details, kind_of
from platformer.recording.explaining.event_log import LogLine, Narrator, clock, one_line
from platformer.recording.session import Tick
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.ui.scene import Scene
from platformer.ui.tools.state_chart import StateChart
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.ui.widgets import Choice, Scroll, Widgets
from platformer.units import Box
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level
from platformer.world.simulation import Simulation
from platformer.world.watching.lookup import settings_of

_MARGIN, _WIDTH, _PAD = 12, 380, 12  # pixels
_CLEARANCE: Final = 30  # pixels between the panel and the character that it describes
_HUD_HEIGHT, _LEGEND_HEIGHT = 100, 70  # what it leaves free, above and below
_LEAST_HEIGHT: Final = 300
_FOOT_HEIGHT: Final = 20
_TOPIC_WIDTH: Final = 62
_TEXT_SIZE: Final = 10.5
_ROW_GAP: Final = 4
_REFRESH: Final = 6  # ticks; numbers that change on every tick can be neither read nor afforded
_MOST_LINES: Final = 30  # of the log
_LOG_LINES: Final = 500  # that the game keeps, for all actors
_LINES_WITH_DETAILS: Final = 2
_TABS: Final = ("Now", "States", "Log")
_TOPIC_COLOURS: Final = {"why": style.ACCENT, "ghost": style.SKY}
_UNLIT: Final = style.MUTED, style.faded(style.TRACK, 0.6)
_BUTTON_LABELS: Final = {
    buttons.LEFT: "◄",
    buttons.RIGHT: "►",
    buttons.UP: "▲",
    buttons.DOWN: "▼",
    buttons.JUMP: "Jump",
    buttons.DASH: "Dash",
    buttons.WALK: "Walk",
}


class _Row(NamedTuple):
    topic: str
    text: str
    colour: Colour = style.MUTED  # of the topic
    tick: int | None = None  # where a click on it leads


class _Inspected(NamedTuple):
    actor: str
    frame: Frame
    level: Level
    log: Sequence[LogLine]
    ghosts: Frame | None


class Inspector:
    def __init__(
        self, scene: Scene, hint: str = "", go_to: Callable[[int], None] | None = None
    ) -> None:
        """`hint` names its keys, along its foot. `go_to` is given the tick of a clicked line."""
        self._scene, self._hint, self._go_to = scene, hint, go_to
        self._head = 0.0  # the height that the panel last kept above
        self._left: float = _MARGIN  # of the panel, which changes sides to keep off its subject
        self._canvas, self._scroll = Widgets[Choice | int](), Scroll()
        self._shown: _Inspected | None = None
        self._tab = _TABS[0]
        self._focus: str | None = None  # the state whose exits are shown, if not the current one

    @property
    def _right(self) -> float:
        """The right edge of its contents."""
        return self._left + _WIDTH - _PAD

    def press(self, x: float, y: float) -> bool:
        """Take a click. Returns whether this pixel is on the panel."""
        match self._canvas.target_at(x, y):
            case Choice("tab", tab):
                self._tab, self._scroll = tab, Scroll()
            case Choice("state", state):
                self._focus = None if state == self._focus else state
            case int(tick) if self._go_to:
                self._go_to(tick)
        return self._canvas.covers(x, y)

    def scroll(self, x: float, y: float, amount: float) -> bool:
        if covered := self._canvas.covers(x, y):
            self._scroll.move(amount)
        return covered

    def make_room(self, frame: Frame | None) -> None:
        """Move the camera and the captions aside. `draw` does so too, but for the next picture."""
        scene, (width, height) = self._scene, self._canvas.begin()
        scene.overlay.panel, scene.left_inset = None, 0
        if frame and scene.overlay.selected:
            self._left = self._side(frame.actor(scene.overlay.selected), frame, width)
            scene.overlay.panel = self._in_pixels(0, height)
            if self._left == _MARGIN:
                scene.left_inset = scene.inset_for(frame, scene.overlay.panel[2], "left")

    def _side(self, actor: ActorFrame | None, frame: Frame, width: float) -> float:
        """Where its left edge goes. It crosses the window only when its subject comes under it."""
        scene, far = self._scene, width - _MARGIN - _WIDTH
        if actor is None:
            return min(self._left, far)
        is_tuning = scene.overlay.untagged is not None  # that panel has the right side
        if is_tuning or actor.id == (scene.follow or frame.controlled):  # the camera makes room
            return _MARGIN
        half = settings_of(scene.level, actor).body.width / 2
        left, right = (
            scene.camera.to_screen(x, actor.y)[0] / self._canvas.scale
            for x in (actor.x - half, actor.x + half)
        )
        is_under_near = right > 0 and left < _MARGIN + _WIDTH + _CLEARANCE
        is_under_far = right > far - _CLEARANCE and left < width
        if is_under_near == is_under_far:
            return _MARGIN if self._left == _MARGIN else far
        return far if is_under_near else _MARGIN

    def _in_pixels(self, bottom: float, top: float) -> Box:
        scale = self._canvas.scale
        return (
            (self._left - _MARGIN) * scale,
            bottom * scale,
            (self._left + _WIDTH) * scale,
            top * scale,
        )

    def draw(self, frame: Frame | None, log: Sequence[LogLine], *, moving: bool) -> None:
        """Show the scene's selected actor. `log` is its latest lines, oldest first."""
        scene, canvas = self._scene, self._canvas
        self.make_room(frame)
        if frame is None or scene.overlay.selected is None:
            return
        subject = _Inspected(scene.overlay.selected, frame, scene.level, log, scene.ghosts)
        if self._shown and self._shown.actor != subject.actor:
            self._focus, self._scroll = None, Scroll()
        if not (moving and self._shown and _is_fresh(self._shown, subject)):
            self._shown = subject
        top = canvas.size[1] - _HUD_HEIGHT
        floor = scene.bottom_inset / canvas.scale + _LEGEND_HEIGHT
        floor = max(floor, min(self._highest_head(subject), top - _LEAST_HEIGHT))
        foot = _FOOT_HEIGHT if self._hint else 0
        bottom = self._contents(self._shown, top - _PAD, floor + foot) - foot - 6
        if self._hint:
            self._foot(subject, bottom + foot + 2)
        scene.overlay.panel = self._in_pixels(bottom, top)
        canvas.draw_on_panel((self._left, bottom, self._left + _WIDTH, top))

    def _highest_head(self, subject: _Inspected) -> float:
        """The top of those behind the panel: the player, the subject and its trail's copies."""
        heads = [(head, True) for head in self._scene.trail_heads]
        for name in (subject.actor, PLAYER_ID):
            if actor := subject.frame.actor(name):
                height = settings_of(subject.level, actor).body.height
                heads.append(((actor.x, actor.y + height), actor.grounded))
        tops = [0.0]
        for head, is_still in heads:  # so that a jump does not make the panel twitch
            x, y = self._scene.camera.to_screen(*head)
            if -_CLEARANCE < x / self._canvas.scale - self._left < _WIDTH + _CLEARANCE:
                tops.append(y / self._canvas.scale + 12 if is_still else self._head)
        self._head = max(tops)
        return self._head

    def _contents(self, subject: _Inspected, y: float, floor: float) -> float:
        """Like each part, it lays itself out downwards from `y` and gives where it ended."""
        actor = subject.frame.actor(subject.actor)
        y = self._title(subject, actor, y)
        if actor is None:
            return self._rows([_Row("", "is not in the level now"), *self._log(subject)], y, floor)
        y = self._tabs(actor, self._buttons(actor, subject.level, y))
        if self._tab == "States" and actor.state:
            settings, palette = settings_of(subject.level, actor), self._scene.overlay.palette
            room = self._left + _PAD, floor, self._right, y
            chart = StateChart(settings, palette, actor, self._focus)
            return chart.draw(self._canvas, self._scroll, room)
        if self._tab == "Log" and actor.state:
            return self._rows([*self._log(subject)] or [_Row("", "Nothing lately.")], y, floor)
        latest = islice(self._log(subject), _LINES_WITH_DETAILS)
        return self._rows([*self._now(subject, actor), *latest], y, floor)

    def _title(self, subject: _Inspected, actor: ActorFrame | None, y: float) -> float:
        canvas, left, right = self._canvas, float(self._left + _PAD), float(self._right)
        if actor and actor.state:
            state = canvas.shortened(one_line(actor.state).upper(), 110, 9.5, True)
            right -= max(78, canvas.measure(state, 9.5, True)[0] + 16)
            colour = self._scene.overlay.palette.state(actor.state)
            canvas.button((right, y - 22, self._right, y), state, 9.5, style.INK, colour)
        left += canvas.text(one_line(subject.actor), left, y, 15, bold=True, room=170)[0] + 8
        if actor:
            kind = kind_of(actor, subject.level)
            canvas.text(kind, left, y - 5, _TEXT_SIZE, style.MUTED, room=right - left - 6)
        return y - 29

    def _foot(self, subject: _Inspected, y: float) -> None:
        """The keys, and the way to a subject that cannot be seen."""
        canvas, actor = self._canvas, subject.frame.actor(subject.actor)
        canvas.text(self._hint, self._right, y, 9.5, style.MUTED, anchor="right")
        left, bottom, right, top = self._scene.camera.around(1)
        if actor:
            ways = {"◄": actor.x < left, "►": actor.x > right, "▼": actor.y < bottom - 1}
            ways["▲"] = actor.y > top
            if arrows := " ".join(arrow for arrow, beyond in ways.items() if beyond):
                canvas.text(
                    f"Out of view  {arrows}", self._left + _PAD, y, 9.5, style.SKY, bold=True
                )

    def _buttons(self, actor: ActorFrame, level: Level, y: float) -> float:
        """The attack buttons share the last chip, which names the one that is held."""
        names = zip(buttons.ATTACKS, settings_of(level, actor).attacks, strict=False)
        attack = next((name for bit, name in names if actor.buttons & bit), "Attack")
        left: float = self._left + _PAD
        for bits, label in (_BUTTON_LABELS | {buttons.ANY_ATTACK: attack}).items():
            width = 26 if len(label) == 1 else 47
            right = self._right if bits == buttons.ANY_ATTACK else left + width
            colours = (style.INK, style.TEXT) if actor.buttons & bits else _UNLIT
            self._canvas.button((left, y - 20, right, y), label, 9.5, *colours)
            left = right + 4
        return y - 25

    def _tabs(self, actor: ActorFrame, y: float) -> float:
        if actor.state is None:
            return y - 4
        canvas, left = self._canvas, float(self._left + _PAD)
        canvas.line(left, y - 19, self._right, y - 19, style.TRACK, 1)
        for tab in _TABS:
            chosen = tab == self._tab
            ink = style.TEXT if chosen else style.MUTED
            right = left + canvas.text(tab, left + 8, y, 10, ink, bold=True)[0] + 16
            if chosen:
                canvas.line(left, y - 19, right, y - 19, style.ACCENT, 2)
            canvas.add_target((left, y - 22, right, y + 2), Choice("tab", tab))
            left = right
        return y - 25

    def _now(self, subject: _Inspected, actor: ActorFrame) -> list[_Row]:
        rows = [_Row(*detail) for detail in details(actor, subject.frame, subject.level)]
        if subject.ghosts and (ghost := subject.ghosts.actor(actor.id)) and ghost.mind:
            rows.insert(1, _Row("ghost", thought(ghost)))
        return rows

    def _log(self, subject: _Inspected) -> Iterator[_Row]:
        """The lines of the log, latest first."""
        for line in subject.log[: -_MOST_LINES - 1 : -1]:
            text = line.text if line.actor == subject.actor else f"{line.actor} {line.text}"
            colour = self._scene.overlay.palette.state(line.state)
            yield _Row(clock(line.tick), text, colour, line.tick)

    def _rows(self, rows: Sequence[_Row], top: float, floor: float) -> float:
        """Add as many rows as fit above `floor`, from the one that is scrolled to."""
        canvas, left, y = self._canvas, self._left + _PAD, top
        wrap = self._right - left - _TOPIC_WIDTH
        first = last = self._scroll.shown(rows, 1).start
        for row in rows[first:]:
            text = one_line(row.text)
            end = y - canvas.measure(text, _TEXT_SIZE, wrap=wrap)[1] - _ROW_GAP
            if end < floor and last > first:
                break
            canvas.text(row.topic, left, y - 1, 10, row.colour)
            colour = _TOPIC_COLOURS.get(row.topic, style.TEXT)
            canvas.text(text, left + _TOPIC_WIDTH, y, _TEXT_SIZE, colour, wrap=wrap)
            if row.tick is not None:
                canvas.add_target((self._left, end, self._left + _WIDTH, y), row.tick)
            y, last = end, last + 1
        y = y if last - first == len(rows) else min(y, floor)  # so that its foot does not twitch
        canvas.scroll_bar(range(first, last), len(rows), self._right + 6, top, y)
        return y


class InspectorTool(Tool):
    """The inspector in the running game, with a log of the latest ticks."""

    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._inspector = Inspector(
            game.scene, game.window.bindings.fill("{next_actor} Next    {back} Close")
        )
        self._narrator = Narrator()
        self._log: deque[LogLine] = deque(maxlen=_LOG_LINES)
        self._ticked = False

    def on_mouse_press(self, x: float, y: float, button: int) -> bool:
        return self._inspector.press(x, y)

    def on_mouse_scroll(self, x: float, y: float, amount: float) -> bool:
        return self._inspector.scroll(x, y, amount)

    def on_tick(self, tick: Tick) -> None:
        self._ticked = True
        if self.session.world.watch:
            self._log += self._narrator.tell(tick.frame)

    def on_rewind(self, world: Simulation) -> None:
        self._narrator = Narrator()
        self._narrator.tell(world.frame())  # so that what is already going on gets no line
        while self._log and self._log[-1].tick > world.tick:
            self._log.pop()

    def draw(self) -> None:
        frame, actor = self.scene.frame, self.scene.overlay.selected
        self.session.watch("inspector", actor is not None)
        lines = (line for line in self._log if line.tick <= frame.tick)
        log = [line for line in lines if line.concerns(actor)] if actor else ()
        self._inspector.draw(frame, log, moving=self._ticked)
        self._ticked = False


def _is_fresh(shown: _Inspected, now: _Inspected) -> bool:
    return shown.actor == now.actor and 0 <= now.frame.tick - shown.frame.tick < _REFRESH
