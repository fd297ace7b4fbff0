"""How the tuning panel looks, and what lies under the pointer."""

import math
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any, Final, NamedTuple

from platformer.content.documents.declared import spell_value
from platformer.tuning.controls import Control
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.ui.tools.state_chart import StateChart
from platformer.ui.widgets import Choice, Note, Scroll, Widgets
from platformer.units import Box

_WIDTH: Final = 352  # pixels, with the margin
_MARGIN, _PAD, _ROW, _TAB, _FOOTER = 12, 12, 23, 22, 132
_LABEL, _TRACK = 132, 122
_STATUS_LINE: Final = 32  # pixels that the game's status line takes, beneath the panel
_TABS_ACROSS: Final = 4
_LIT: Final = {"page": style.ACCENT, "section": style.SKY}
_UNLIT: Final = style.faded(style.TRACK, 0.7)


class SettingRow(NamedTuple):
    control: Control
    value: Any
    saved: Any
    hidden_by: str | None  # what overrides the archetype's value


class FormContents(NamedTuple):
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
    notes: Sequence[Note]
    buttons: dict[str, str]  # the label of each action
    ready: Collection[str]  # the actions that have something to do


FormTarget = SettingRow | Choice  # a choice is a page, a section, a state or an action


class TuningForm:
    def __init__(self) -> None:
        self.canvas, self.scroll = Widgets[FormTarget](), Scroll()

    @property
    def pixels_wide(self) -> float:
        return _WIDTH * self.canvas.scale

    def share_at(self, x: float) -> float:
        """How far along the sliders a pixel is: below 0 over the labels."""
        return (x / self.canvas.scale - self._left - _LABEL) / _TRACK

    def draw(
        self,
        contents: FormContents,
        footer: Footer,
        pointed: FormTarget | None,
        status_bottom: float,
    ) -> None:
        canvas = self.canvas
        width, height = canvas.begin()
        self._left, self._right = left, right = width - _WIDTH + _PAD, width - _MARGIN - _PAD
        top, floor = height - _MARGIN, status_bottom + _STATUS_LINE + _FOOTER
        canvas.text(contents.title, left, top - 8, 15, bold=True, room=right - left)
        canvas.text(contents.subtitle, left, top - 33, 10, style.MUTED, room=right - left)
        y = self._tabs("page", contents.tabs, contents.page, top - 55)
        if len(contents.sections) > 1:
            y = self._tabs("section", contents.sections, contents.section, y)
        if contents.chart:
            y = contents.chart.draw(canvas, self.scroll, (left, floor, right, y - 5))
        else:
            y = self._rows(contents.rows, y - 5, floor, pointed)
        self._footer(footer, y - 6, y - _FOOTER + _PAD)
        canvas.draw_on_panel((width - _WIDTH, y - _FOOTER, width - _MARGIN, top))

    def _button(self, choice: Choice, label: str, box: Box, paper: Colour, ink: Colour) -> None:
        is_lit = paper != _UNLIT
        self.canvas.button(box, label, 10, style.INK if is_lit else ink, paper, bold=is_lit)
        self.canvas.add_target(box, choice)

    def _tabs(self, kind: str, tabs: dict[str, bool], chosen: str, top: float) -> float:
        """Like the rows, it lays itself out downwards from `top` and gives where it ended."""
        step = (self._right - self._left + 4) / _TABS_ACROSS
        for index, (name, unsaved) in enumerate(tabs.items()):
            down, across = divmod(index, _TABS_ACROSS)
            x, y = self._left + across * step, top - down * (_TAB + 4)
            paper = _LIT[kind] if name == chosen else _UNLIT
            ink = style.ACCENT if unsaved else style.TEXT if kind == "page" else style.SKY
            self._button(Choice(kind, name), name, (x, y - _TAB, x + step - 4, y), paper, ink)
            if unsaved:
                self.canvas.disc(x + step - 7, y - 2, 5, style.INK)
                self.canvas.disc(x + step - 7, y - 2, 3.5, style.ACCENT)
        return top - math.ceil(len(tabs) / _TABS_ACROSS) * (_TAB + 4)

    def _rows(
        self, rows: Sequence[SettingRow], top: float, floor: float, pointed: FormTarget | None
    ) -> float:
        canvas, lines = self.canvas, _with_headings(rows)
        shown = self.scroll.shown(lines, max(1, int((top - floor) / _ROW)))
        for index, row in enumerate(lines[shown.start : shown.stop]):
            y = top - index * _ROW
            if isinstance(row, str):
                canvas.text(
                    row, self._left, y - 7, 10, style.SKY, bold=True, room=self._right - self._left
                )
                continue
            box = self._left - 6, y - _ROW, self._right + 6, y
            canvas.add_target(box, row)
            if isinstance(pointed, SettingRow) and pointed.control == row.control:
                canvas.rounded(box, 5, style.faded(style.WHITE, 0.08))
            self._row(row, y - _ROW / 2)
        bottom = top - len(shown) * _ROW
        canvas.scroll_bar(shown, len(lines), self._right + 8, top, bottom)
        return bottom

    def _row(self, row: SettingRow, y: float) -> None:
        canvas, left = self.canvas, self._left + _LABEL
        colour = style.TEXT if row.value == row.saved else style.ACCENT
        label = canvas.shortened(row.control.label, _LABEL - 8, 10.5) + " !" * bool(row.hidden_by)
        canvas.text(label, self._left, y + 8, 10.5, style.WARNING if row.hidden_by else colour)
        if row.control.span is None:
            canvas.rounded((left - 6, y - 10, left + _TRACK + 6, y + 10), 6, style.TRACK)
            middle, name = left + _TRACK / 2, spell_value(row.value).strip('"')
            canvas.text(name, middle, y + 8, 10.5, colour, anchor="center", room=_TRACK - 20)
            for tip, base in (left, left + 6), (left + _TRACK, left + _TRACK - 6):
                canvas.polygon([(tip, y), (base, y + 5), (base, y - 5)], style.MUTED)
            return
        knob, saved = (left + _TRACK * row.control.share(value) for value in (row.value, row.saved))
        canvas.line(left, y, left + _TRACK, y, style.TRACK, 5)
        canvas.line(left, y, knob, y, style.SKY if colour is style.TEXT else colour, 5)
        canvas.line(saved, y - 6, saved, y + 6, style.MUTED, 2)
        canvas.disc(knob, y, 6.5, colour)
        canvas.text(f"{row.value:.4g}", self._right, y + 8, 10.5, colour, anchor="right")

    def _footer(self, footer: Footer, y: float, bottom: float) -> None:
        canvas = self.canvas
        canvas.line(self._left, y, self._right, y, style.TRACK, 1)
        wrap, y = self._right - self._left, y - 7
        for text, colour in footer.notes:
            if y - canvas.measure(text, 10, wrap=wrap)[1] > bottom + 30:
                y -= canvas.text(text, self._left, y, 10, colour, wrap=wrap)[1] + 4
        step = (wrap + 8) / len(footer.buttons)
        for index, (action, label) in enumerate(footer.buttons.items()):
            left = self._left + index * step
            box = left, bottom, left + step - 8, bottom + 28
            ready = action in footer.ready
            paper = style.ACCENT if ready and not index else _UNLIT
            ink = style.TEXT if ready else style.MUTED
            self._button(Choice("action", action), label, box, paper, ink)


def _with_headings(rows: Sequence[SettingRow]) -> list[SettingRow | str]:
    lines: list[SettingRow | str] = []
    for heading, group in groupby(rows, key=lambda row: row.control.heading):
        lines += [heading] if heading else []
        lines += group
    return lines
