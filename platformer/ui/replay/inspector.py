"""A panel that says what one actor senses, presses and intends, in the game and the viewer."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.recording.actor_details import BUTTON_NAMES, Detail, details, kind_of
from platformer.recording.compare import thought
from platformer.recording.event_log import Line, clock
from platformer.ui.draw import style
from platformer.ui.draw.camera import within
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour
from platformer.ui.scene import Scene
from platformer.units import Box
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID, Level, Spawn

_LEFT, _WIDTH, _PAD = 12, 360, 12  # pixels
_HUD_HEIGHT, _LEGEND_HEIGHT = 100, 70  # what it leaves free, above and below
_LEAST_HEIGHT: Final = 280
_FOOT_HEIGHT: Final = 20
_TOPIC_WIDTH: Final = 64
_TEXT_SIZE: Final = 10.5
_ROW_GAP: Final = 5
_LEAST_DETAILS_HEIGHT: Final = 190  # so that the log below does not jump as readings come and go
_REFRESH: Final = 6  # ticks; numbers that change on every tick can be neither read nor afforded
_MOST_LINES: Final = 6
_TOPIC_COLOURS: Final = {"why": style.ACCENT, "ghost": style.SKY}


class _Subject(NamedTuple):
    actor: str
    frame: Frame
    level: Level
    log: Sequence[Line]
    ghosts: Frame | None


class Inspector:
    def __init__(self, scene: Scene, hint: str = "") -> None:
        """`hint` names its keys, along its foot."""
        self._scene, self._hint = scene, hint
        self._head = 0.0
        self._canvas = Canvas()
        self._shown: _Subject | None = None
        self._box: Box | None = None
        self._chips: list[tuple[Box, Colour]] = []
        self._log_rows: list[tuple[Box, int]] = []

    def covers(self, x: float, y: float) -> bool:
        """Is this pixel on the panel?"""
        scale = self._canvas.scale
        return self._box is not None and within(self._box, x / scale, y / scale)

    def tick_at(self, x: float, y: float) -> int | None:
        """The tick of the line of the log that is at this pixel."""
        scale = self._canvas.scale
        rows = self._log_rows
        return next((tick for box, tick in rows if within(box, x / scale, y / scale)), None)

    def draw(self, frame: Frame | None, log: Sequence[Line], *, moving: bool) -> None:
        """Show the scene's selected actor. `log` is its latest lines, oldest first."""
        self._box, self._chips, self._log_rows = None, [], []
        scene, canvas = self._scene, self._canvas
        scene.overlay.panel = None
        if frame is None or scene.overlay.selected is None:
            return
        subject = _Subject(scene.overlay.selected, frame, scene.level, log, scene.ghosts)
        if not (moving and self._shown and _is_fresh(self._shown, subject)):
            self._shown = subject
        top = canvas.fit(least=0.8)[1] - _HUD_HEIGHT
        floor = scene.bottom_inset / canvas.scale + _LEGEND_HEIGHT
        floor = max(floor, min(self._highest_head(subject), top - _LEAST_HEIGHT))
        foot = _FOOT_HEIGHT if self._hint else 0
        bottom = self._contents(self._shown, top - _PAD, floor + foot) - foot - 6
        if self._hint:
            self._foot(subject, bottom + foot + 2)
        self._box = _LEFT, bottom, _LEFT + _WIDTH, top
        scale = canvas.scale
        scene.overlay.panel = 0, bottom * scale, (_LEFT + _WIDTH) * scale, top * scale
        canvas.panel(self._box)
        for box, colour in self._chips:
            canvas.rounded(box, 5, colour)
        canvas.draw()

    def _highest_head(self, subject: _Subject) -> float:
        """Of the player and the subject, if behind the panel. A jump does not make it twitch."""
        heads = [0.0]
        for spawn in subject.level.spawns:
            if spawn.id in (subject.actor, PLAYER_ID) and (actor := _find(subject.frame, spawn.id)):
                x, y = self._scene.camera.to_screen(actor.x, actor.y + spawn.settings.body.height)
                if 0 < x / self._canvas.scale < _LEFT + _WIDTH + 30:
                    heads.append(y / self._canvas.scale + 12 if actor.grounded else self._head)
        self._head = max(heads)
        return self._head

    def _contents(self, subject: _Subject, y: float, floor: float) -> float:
        """Like each part, it lays itself out downwards from `y` and gives where it ended."""
        actor = _find(subject.frame, subject.actor)
        spawn = next((spawn for spawn in subject.level.spawns if spawn.id == subject.actor), None)
        y = self._title(subject.actor, actor, spawn, y)
        if actor is None or spawn is None:
            y = self._row(Detail("", "is not in the level now"), y, floor)
        else:
            y = start = self._buttons(actor, y)
            rows = details(actor, spawn, subject.frame, subject.level)
            if subject.ghosts and (ghost := _find(subject.ghosts, actor.id)) and ghost.mind:
                rows.insert(2, Detail("ghost", thought(ghost)))
            for detail in rows:
                y = self._row(detail, y, floor)
            if actor.mind and subject.log:
                y = max(min(y, start - _LEAST_DETAILS_HEIGHT), min(y, floor + 12))
        return self._log(subject, y, floor)

    def _title(self, name: str, actor: ActorFrame | None, spawn: Spawn | None, y: float) -> float:
        canvas, left, right = self._canvas, _LEFT + _PAD, _LEFT + _WIDTH - _PAD
        width, _ = canvas.text(canvas.shortened(name, 170, 15, True), left, y, 15, bold=True)
        if spawn:
            kind = canvas.shortened(kind_of(spawn), 245 - width, _TEXT_SIZE)
            canvas.text(kind, left + width + 8, y - 5, _TEXT_SIZE, style.MUTED)
        if actor and actor.state:
            colour = style.STATE_COLOURS.get(actor.state, style.MUTED)
            self._chip(actor.state.upper(), (right - 78, y - 22, right, y), colour, style.INK)
        return y - 32

    def _foot(self, subject: _Subject, y: float) -> None:
        """The keys, and the way to a subject that cannot be seen."""
        canvas, actor = self._canvas, _find(subject.frame, subject.actor)
        canvas.text(self._hint, _LEFT + _WIDTH - _PAD, y, 9.5, style.MUTED, anchor="right")
        left, bottom, right, top = self._scene.camera.around(1)
        if actor:
            ways = {"◄": actor.x < left, "►": actor.x > right, "▼": actor.y < bottom - 1}
            ways["▲"] = actor.y > top
            if arrows := " ".join(arrow for arrow, beyond in ways.items() if beyond):
                canvas.text(f"Out of view  {arrows}", _LEFT + _PAD, y, 9.5, style.SKY, bold=True)

    def _buttons(self, actor: ActorFrame, y: float) -> float:
        step = (_WIDTH - 2 * _PAD + 4) / 6
        for index, (bit, name) in enumerate(list(BUTTON_NAMES.items())[:6]):
            left = _LEFT + _PAD + index * step
            lit, dark = (style.TEXT, style.INK), (style.faded(style.TRACK, 0.6), style.MUTED)
            self._chip(
                name, (left, y - 20, left + step - 4, y), *(lit if actor.buttons & bit else dark)
            )
        return y - 30

    def _chip(self, text: str, box: Box, paper: Colour, ink: Colour) -> None:
        self._chips.append((box, paper))
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        self._canvas.text(text, x, y + 7.5, 9.5, ink, bold=True, anchor="center")

    def _log(self, subject: _Subject, y: float, floor: float) -> float:
        if not subject.log or y - 50 < floor:
            return y
        rule = _LEFT + _PAD, y - 4, _LEFT + _WIDTH - _PAD, y - 3
        self._chips.append((rule, style.TRACK))
        y -= 12
        for line in subject.log[: -_MOST_LINES - 1 : -1]:
            text = line.text if line.actor == subject.actor else f"{line.actor} {line.text}"
            colour = style.STATE_COLOURS.get(line.state, style.MUTED)
            end = self._row(Detail(clock(line.tick), text), y, floor, colour)
            if end == y:
                break
            self._log_rows.append(((_LEFT, end, _LEFT + _WIDTH, y), line.tick))
            y = end
        return y

    def _row(self, detail: Detail, y: float, floor: float, topic: Colour = style.MUTED) -> float:
        """A row is left out if it would go below `floor`."""
        canvas, left = self._canvas, _LEFT + _PAD
        wrap = _WIDTH - 2 * _PAD - _TOPIC_WIDTH
        end = y - canvas.measure(detail.text, _TEXT_SIZE, wrap=wrap)[1] - _ROW_GAP
        if end - 6 < floor:
            return y
        colour = _TOPIC_COLOURS.get(detail.topic, style.TEXT)
        canvas.text(detail.topic, left, y - 1, 10, topic)
        canvas.text(detail.text, left + _TOPIC_WIDTH, y, _TEXT_SIZE, colour, wrap=wrap)
        return end


def _find(frame: Frame, actor: str) -> ActorFrame | None:
    return next((each for each in frame.actors if each.id == actor), None)


def _is_fresh(shown: _Subject, now: _Subject) -> bool:
    return shown.actor == now.actor and 0 <= now.frame.tick - shown.frame.tick < _REFRESH
