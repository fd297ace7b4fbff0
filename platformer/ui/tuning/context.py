"""What the tuning tools share."""

from dataclasses import dataclass, field
from functools import reduce
from weakref import WeakKeyDictionary

from platformer.content.errors import BadInput
from platformer.content.load import load_level
from platformer.recording.session import Session
from platformer.tuning.live_edits import Drafts, LiveEdits, commands
from platformer.ui.app.tool import Host
from platformer.ui.app.window import GameWindow
from platformer.world.commands import level_after


@dataclass
class Desk:
    """Lasts as long as the window, so that restarting a level loses no work."""

    drafts: Drafts = field(default_factory=dict)
    panel_open: bool = False
    page: str = "movement"
    to_spawn: str = "grunt"
    benches: WeakKeyDictionary[Session, LiveEdits | None] = field(default_factory=WeakKeyDictionary)


_desks: WeakKeyDictionary[GameWindow, Desk] = WeakKeyDictionary()


def desk_of(game: Host) -> Desk:
    return _desks.setdefault(game.window, Desk())


def bench_of(game: Host) -> LiveEdits | None:
    """The workbench of this run. None if its level has no file that can be read."""
    desk, session = desk_of(game), game.session
    if session not in desk.benches:
        desk.benches[session] = _new_bench(session, desk.drafts)
    return desk.benches[session]


def _new_bench(session: Session, drafts: Drafts) -> LiveEdits | None:
    if session.loaded:
        return LiveEdits(session.loaded, session.options, drafts)
    if not (origin := session.origin) or not origin.level:
        return None
    try:
        return LiveEdits(load_level(origin.level, origin.options), origin.options, drafts)
    except BadInput:
        return None


def apply(game: Host, bench: LiveEdits) -> bool:
    """Have the next tick bring the world into line with the workbench. False if it is already."""
    session = game.session
    if session.loaded:
        session.loaded = bench.loaded
    needed = commands(reduce(level_after, session.waiting, session.world.level), bench.level())
    for command in needed:
        session.send(command)
    return bool(needed)
