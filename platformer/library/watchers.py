"""What follows a library world's ticks: its overlays and its recording."""

from collections.abc import Callable
from pathlib import Path
from typing import Final, Protocol, TypeVar, cast

from platformer.content.files import check_target
from platformer.recording.session import Session
from platformer.units import TICKS_PER_SECOND
from platformer.world.frame import Frame
from platformer.world.level import Level

_FORGET_AFTER: Final = TICKS_PER_SECOND  # ticks for which an overlay is kept up, unasked for


class KeptOverlay(Protocol):
    def show(self, level: Level, frame: Frame) -> None: ...


_Overlay = TypeVar("_Overlay", bound=KeptOverlay)


class Watchers:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._overlays: dict[object, tuple[KeptOverlay, int]] = {}  # with the tick of its last use
        self._record_to: Path | None = None  # until the recorder begins

    def overlay(self, make: Callable[..., _Overlay], *arguments: object) -> _Overlay:
        """The one of its class, made of the level, the frame and `arguments`. It sees each tick."""
        session, kept = self._session, self._overlays.get(make)
        if kept and session.tick:  # before the first tick, the level may still change
            overlay = kept[0]
        else:
            overlay = make(session.level, session.frame, *arguments)
        self._overlays[make] = overlay, session.tick
        return cast(_Overlay, overlay)

    def record(self, path: Path, overwrite: bool) -> None:
        """In mid-run it begins after the next tick, since the last was run with nobody watching."""
        self.stop_recording()
        check_target(path, overwrite)
        if self._session.has_begun:
            self._record_to = path
        else:
            self._session.watch("host", True)
            self._session.record(path)

    def stop_recording(self) -> None:
        self._record_to = None
        self._session.stop_recording()

    def before_tick(self) -> None:
        session, oldest = self._session, self._session.tick - _FORGET_AFTER
        self._overlays = {make: it for make, it in self._overlays.items() if it[1] >= oldest}
        session.watch("host", bool(self._overlays or session.recorder or self._record_to))

    def after_tick(self) -> None:
        session = self._session
        for overlay, _ in self._overlays.values():
            overlay.show(session.level, session.frame)
        if self._record_to:
            path, self._record_to = self._record_to, None
            session.record(path)
