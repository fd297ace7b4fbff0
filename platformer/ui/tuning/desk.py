"""What the tuning tools share."""

from dataclasses import dataclass, field
from functools import reduce
from weakref import WeakKeyDictionary

from platformer.content.errors import BadInput
from platformer.content.load import load_level
from platformer.tuning.workbench import Drafts, Workbench, commands
from platformer.ui.session import Session
from platformer.ui.tool import Host
from platformer.ui.window import GameWindow
from platformer.world.commands import level_after


@dataclass
class Desk:
    """Lasts as long as the window, so that restarting a level loses no work."""

    drafts: Drafts = field(default_factory=dict)
    panel_open: bool = False
    page: str = "movement"
    to_spawn: str = "grunt"
    benches: WeakKeyDictionary[Session, Workbench | None] = field(default_factory=WeakKeyDictionary)


_desks: WeakKeyDictionary[GameWindow, Desk] = WeakKeyDictionary()


def desk_of(game: Host) -> Desk:
    return _desks.setdefault(game.window, Desk())


def bench_of(game: Host) -> Workbench | None:
    """The workbench of this run. None if its level has no file that can be read."""
    desk, session = desk_of(game), game.session
    if session not in desk.benches:
        desk.benches[session] = _new_bench(session, desk.drafts)
    return desk.benches[session]


def _new_bench(session: Session, drafts: Drafts) -> Workbench | None:
    if session.loaded:
        return Workbench(session.loaded, session.options, drafts)
    if not (origin := session.origin) or not origin.level:
        return None
    try:
        return Workbench(load_level(origin.level, origin.options), origin.options, drafts)
    except BadInput:
        return None


def apply(game: Host, bench: Workbench) -> bool:
    """Have the next tick bring the world into line with the workbench. False if it is already."""
    session = game.session
    if session.loaded:
        session.loaded = bench.loaded
    needed = commands(reduce(level_after, session.waiting, session.world.level), bench.level())
    for command in needed:
        session.send(command)
    return bool(needed)
