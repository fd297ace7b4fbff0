"""What the tuning panel shows of one character: its pages, rows and notes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Final

from platformer.checking.archetypes import clashes
from platformer.content.documents.declared import spell_value
from platformer.content.files import shown
from platformer.recording.explaining.event_log import one_line
from platformer.tuning.abilities import measure
from platformer.tuning.controls import STATES_PAGE, Control, pages
from platformer.tuning.live_edits import LiveEdits
from platformer.ui.draw import style
from platformer.ui.overlay.colours import Palette
from platformer.ui.tools.state_chart import StateChart
from platformer.ui.tuning.form import FormContents, FormTarget, SettingRow
from platformer.ui.widgets import Choice, Note
from platformer.wording import listed
from platformer.world.archetype import Archetype, archetype_name
from platformer.world.frame import ActorFrame
from platformer.world.level import PLAYER_ID

_MINDS_PAGES: Final = ("vision", "hearing", "sensors", "target", "navigation", STATES_PAGE)
_MEASURED_PAGES: Final = ("body", "movement", "sensors", "navigation")
_HINT: Final = "Click a character to tune it. Right-click a setting to undo it. Scroll to zoom."


class TunedCharacter:
    """One character as it is being tuned. It is made anew when its saved settings change."""

    def __init__(self, edits: LiveEdits, actor: str) -> None:
        self.actor = actor
        self.resolved = edits.resolved_of(actor)
        self.section = ""  # of the page, if it has several
        self.state: str | None = None  # whose exits the graph spells out; None for the current one
        self._edits = edits
        self._pages = pages(self.resolved.settings, self.resolved.files)
        for name in _MINDS_PAGES if actor == PLAYER_ID else ():
            self._pages.pop(name, None)
        self._examined: Archetype | None = None  # the settings that `_findings` are about
        self._findings: tuple[list[str], str] = [], ""  # warnings, and a line of abilities

    def contents(self, page: str, now: ActorFrame | None, palette: Palette) -> FormContents:
        page = page if page in self._pages else "movement"
        sections, settings = self._pages[page], self._edits.settings_of(self.actor)
        section = self.section if self.section in sections else next(iter(sections))
        chart = StateChart(settings, palette, now, self.state) if page == STATES_PAGE else None
        files = self.resolved.files
        return FormContents(
            title=one_line(self.actor),
            subtitle=_short_name(files[0]) if files else "no archetype file",
            tabs={name: any(map(self._unsaved, it.values())) for name, it in self._pages.items()},
            page=page,
            sections={name: self._unsaved(controls) for name, controls in sections.items()},
            section=section,
            rows=[self._row(control, settings) for control in sections[section]],
            chart=chart,
        )

    def notes(
        self, contents: FormContents, pointed: FormTarget | None, dragging: bool
    ) -> Iterator[Note]:
        """The footer's notes, most pressing first, since the form leaves out what does not fit."""
        settings = self._edits.settings_of(self.actor)
        if contents.chart:
            yield from _state_notes(settings, contents.chart, pointed)
            return
        if isinstance(pointed, SettingRow):
            yield from _row_notes(pointed)
        if settings is not self._examined and not dragging:  # too slow for every step of a drag
            causes = [] if self.actor == PLAYER_ID else [it.cause for it in clashes(settings)]
            self._examined, self._findings = settings, (causes[:1], _abilities(settings))
        warnings, abilities = self._findings
        yield from ((f"Warning: {cause}.", style.WARNING) for cause in warnings)
        others = [archetype_name(it) for it in self._edits.unsaved if it != self.resolved.reference]
        if others:
            yield f"Also unsaved: {listed(others)}", style.ACCENT
        if contents.page in _MEASURED_PAGES:
            yield abilities, style.MUTED if dragging else style.SKY
        if not isinstance(pointed, SettingRow):
            yield _HINT, style.MUTED

    def _unsaved(self, controls: Iterable[Control]) -> bool:
        changed = self._edits.unsaved_of(self.actor)
        return any(control.setting.path in changed for control in controls)

    def _row(self, control: Control, settings: Archetype) -> SettingRow:
        saved: Any = control.read(self.resolved.settings)
        hidden_by = self._edits.hidden_by(self.actor, control.setting.path)
        fitted = control.widened(saved) if control.span else control
        return SettingRow(fitted, control.read(settings), saved, hidden_by)


def _row_notes(row: SettingRow) -> Iterator[Note]:
    setting = row.control.setting
    unit = f" ({setting.unit})" if setting.unit else ""
    yield f"{setting.key}: {setting.field.description}{unit}", style.TEXT
    if row.hidden_by:
        yield f"{row.hidden_by} sets this, which hides a saved value.", style.WARNING


def _state_notes(
    settings: Archetype, chart: StateChart, pointed: FormTarget | None
) -> Iterator[Note]:
    if isinstance(pointed, Choice) and pointed.kind == "state":
        yield from ((text, style.ACCENT) for text in chart.exits_to(pointed.name))
    if chart.focus:
        state = settings.state(chart.focus)
        sets = f", and sets {spell_value(state.set)}" if state.set else ""
        yield f"{chart.focus} does {spell_value(state.do or 'wait')}{sets}", style.TEXT
    yield "Click a state to see its exits, and again to follow the character.", style.MUTED


def _short_name(path: Path) -> str:
    name = shown(path)
    return name if len(name) < 48 else f"…{name[-46:]}"


def _abilities(settings: Archetype) -> str:
    found = measure(settings, settings)
    figures = {
        "Longest gap": found.longest_gap,
        "Highest wall": found.highest_wall,
        "Stops in": found.stopping_distance,
    }
    told = [f"{name} {value:.1f}" for name, value in figures.items() if value is not None]
    return "   ".join(told + ["Climbs any wall"] * found.climbs_any_wall)
