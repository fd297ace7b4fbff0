"""How the tuning panel looks, and what lies under the pointer."""

from collections.abc import Collection, Sequence, Sized
from itertools import groupby
from typing import Any, Final, Literal, NamedTuple

from platformer.content.documents.declared import spell_value
from platformer.physics.geometry import contains
from platformer.tuning.controls import Control
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour
from platformer.ui.tools import state_chart
from platformer.ui.tools.state_chart import StateChart
from platformer.units import Box, Point, clamp

_WIDTH: Final = 352  # pixels, with the margin
_MARGIN, _PAD, _ROW, _TAB, _FOOTER = 12, 12, 23, 22, 132
_LABEL, _TRACK = 132, 122
_STATUS_LINE: Final = 42  # pixels that the game's own hints take, beneath the panel
_TABS_ACROSS: Final = 4
_LIT: Final = {"page": style.ACCENT, "section": style.SKY}
_UNLIT: Final = style.faded(style.TRACK, 0.7)


class SettingRow(NamedTuple):
    control: Control
    value: Any
    saved: Any
    hidden_by: str | None  # what overrides the archetype's value


class Contents(NamedTuple):
    """All that the panel shows above its footer."""

    title: str
    subtitle: str
    tabs: dict[str, bool]  # each page, and whether it has unsaved changes
    page: str
    sections: dict[str, bool]  # of that page, likewise
    section: str
    rows: Sequence[SettingRow]
    chart: StateChart | None  # in place of the rows


class Footer(NamedTuple):
    notes: Sequence[tuple[str, Colour]]
    buttons: dict[str, str]  # the label of each action
    ready: Collection[str]  # the actions that have something to do


class FormButton(NamedTuple):
    kind: Literal["page", "section", "state", "action"]
    name: str


Target = SettingRow | FormButton


class TuningForm:
    def __init__(self) -> None:
        self._canvas = Canvas()
        self._box: Box = (0, 0, 0, 0)
        self._targets: list[tuple[Box, Target]] = []
        self._focus: str | None = None  # of the chart, when it was last drawn
        self.scroll = 0.0  # rows above the first one shown; a trackpad sends fractions

    @property
    def pixels_wide(self) -> float:
        return _WIDTH * self._canvas.scale

    def covers(self, x: float, y: float) -> bool:
        return contains(self._box, *self._point(x, y))

    def target_at(self, x: float, y: float) -> Target | None:
        return next((it for box, it in self._targets if contains(box, *self._point(x, y))), None)

    def share_at(self, x: float) -> float:
        """How far along the sliders a pixel is: below 0 over the labels."""
        return (x / self._canvas.scale - self._left - _LABEL) / _TRACK

    def draw(self, contents: Contents, footer: Footer, pointed: Target | None) -> None:
        canvas = self._canvas
        width, height = canvas.fit(least=0.8)
        top, self._targets = height - _MARGIN, []
        self._left, self._right = width - _WIDTH + _PAD, width - _MARGIN - _PAD
        sections = contents.sections if len(contents.sections) > 1 else {}
        sections_top = top - 55 - _height_of(contents.tabs)
        rows_top = sections_top - _height_of(sections) - 5
        chart, lines = contents.chart, _with_headings(contents.rows)
        count, each = (len(chart.rows), state_chart.ROW) if chart else (len(lines), _ROW)
        room = min(count, max(1, int((rows_top - _FOOTER - _STATUS_LINE) / each)))
        rows_bottom = rows_top - room * each
        self._box = width - _WIDTH, rows_bottom - _FOOTER, width - _MARGIN, top
        canvas.rounded(self._box, 10, style.INK)  # opaque: labels in the level would show through
        canvas.panel(self._box)
        inner = self._right - self._left
        canvas.text(
            canvas.shortened(contents.title, inner, 15, True), self._left, top - 8, 15, bold=True
        )
        canvas.text(
            canvas.shortened(contents.subtitle, inner, 10), self._left, top - 33, 10, style.MUTED
        )
        self._tabs("page", contents.tabs, contents.page, top - 55)
        self._tabs("section", sections, contents.section, sections_top)
        self.scroll = clamp(self.scroll, 0, count - room)
        if chart and chart.focus != self._focus:
            self.scroll = chart.scrolled_to_focus(self.scroll, room)
        self._focus = chart.focus if chart else None
        first = round(self.scroll)
        if chart:
            places = chart.draw(canvas, (self._left, rows_bottom, self._right, rows_top), first)
            self._targets += [(box, FormButton("state", name)) for name, box in places.items()]
        self._rows(lines[first : first + room], rows_top, pointed)
        if count > room:
            step, x = room * each / count, self._right + 8
            canvas.line(
                x, rows_top - first * step, x, rows_top - (first + room) * step, style.MUTED, 3
            )
        self._footer(footer, rows_bottom - 6)
        canvas.draw()

    def _point(self, x: float, y: float) -> Point:
        return x / self._canvas.scale, y / self._canvas.scale

    def _button(self, button: FormButton, label: str, box: Box, paper: Colour, ink: Colour) -> None:
        canvas, lit = self._canvas, paper in _LIT.values()
        canvas.rounded(box, 6, paper)
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2 + 8
        label = canvas.shortened(label, box[2] - box[0] - 4, 10, lit)
        canvas.text(label, x, y, 10, style.INK if lit else ink, bold=lit, anchor="center")
        self._targets.append((box, button))

    def _tabs(
        self, kind: Literal["page", "section"], tabs: dict[str, bool], chosen: str, top: float
    ) -> None:
        step = (self._right - self._left + 4) / _TABS_ACROSS
        for index, (name, unsaved) in enumerate(tabs.items()):
            down, across = divmod(index, _TABS_ACROSS)
            x, y = self._left + across * step, top - down * (_TAB + 4)
            paper = _LIT[kind] if name == chosen else _UNLIT
            ink = style.ACCENT if unsaved else style.TEXT if kind == "page" else style.SKY
            self._button(FormButton(kind, name), name, (x, y - _TAB, x + step - 4, y), paper, ink)
            if unsaved:
                self._canvas.disc(x + step - 7, y - 2, 5, style.INK)
                self._canvas.disc(x + step - 7, y - 2, 3.5, style.ACCENT)

    def _rows(self, lines: Sequence[SettingRow | str], top: float, pointed: Target | None) -> None:
        canvas = self._canvas
        for index, row in enumerate(lines):
            y = top - index * _ROW
            if isinstance(row, str):
                heading = canvas.shortened(row, self._right - self._left, 10, True)
                canvas.text(heading, self._left, y - 7, 10, style.SKY, bold=True)
                continue
            box = self._left - 6, y - _ROW, self._right + 6, y
            self._targets.append((box, row))
            if isinstance(pointed, SettingRow) and pointed.control == row.control:
                canvas.rounded(box, 5, style.faded(style.WHITE, 0.08))
            self._row(row, y - _ROW / 2)

    def _row(self, row: SettingRow, y: float) -> None:
        canvas, left = self._canvas, self._left + _LABEL
        colour = style.TEXT if row.value == row.saved else style.ACCENT
        label = canvas.shortened(row.control.label, _LABEL - 8, 10.5) + " !" * bool(row.hidden_by)
        canvas.text(label, self._left, y + 8, 10.5, style.WARNING if row.hidden_by else colour)
        text = spell_value(row.value).strip('"')
        if row.control.span is None:
            canvas.rounded((left - 6, y - 10, left + _TRACK + 6, y + 10), 6, style.TRACK)
            middle, name = left + _TRACK / 2, canvas.shortened(text, _TRACK - 20, 10.5)
            canvas.text(name, middle, y + 8, 10.5, colour, anchor="center")
            for tip, base in (left, left + 6), (left + _TRACK, left + _TRACK - 6):
                canvas.polygon([(tip, y), (base, y + 5), (base, y - 5)], style.MUTED)
            return
        knob, saved = (left + _TRACK * row.control.share(value) for value in (row.value, row.saved))
        canvas.line(left, y, left + _TRACK, y, style.TRACK, 5)
        canvas.line(left, y, knob, y, style.SKY if colour is style.TEXT else colour, 5)
        canvas.line(saved, y - 6, saved, y + 6, style.MUTED, 2)
        canvas.disc(knob, y, 6.5, colour)
        canvas.text(f"{row.value:.4g}", self._right, y + 8, 10.5, colour, anchor="right")

    def _footer(self, footer: Footer, y: float) -> None:
        canvas, bottom = self._canvas, self._box[1] + _PAD
        canvas.line(self._left, y, self._right, y, style.TRACK, 1)
        wrap, y = self._right - self._left, y - 7
        for text, colour in footer.notes:
            if y - canvas.measure(text, 10, wrap=wrap)[1] > bottom + 30:
                y -= canvas.text(text, self._left, y, 10, colour, wrap=wrap)[1] + 4
        step = (wrap + 8) / max(1, len(footer.buttons))
        for index, (action, label) in enumerate(footer.buttons.items()):
            box = (
                self._left + index * step,
                bottom,
                self._left + (index + 1) * step - 8,
                bottom + 28,
            )
            ready = action in footer.ready
            paper = style.ACCENT if ready and not index else _UNLIT
            ink = style.TEXT if ready else style.MUTED
            self._button(FormButton("action", action), label, box, paper, ink)


def _height_of(tabs: Sized) -> float:
    return -(-len(tabs) // _TABS_ACROSS) * (_TAB + 4)


def _with_headings(rows: Sequence[SettingRow]) -> list[SettingRow | str]:
    lines: list[SettingRow | str] = []
    for heading, group in groupby(rows, key=lambda row: row.control.heading):
        lines += [heading] if heading else []
        lines += group
    return lines
