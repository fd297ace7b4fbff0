"""What the tuning tools share."""

from dataclasses import dataclass, field
from functools import partial, reduce
from weakref import WeakKeyDictionary

from platformer.content.errors import BadInput
from platformer.content.load import load_level
from platformer.recording.session import Session
from platformer.tuning.level_changes import commands
from platformer.tuning.live_edits import Drafts, LiveEdits
from platformer.ui.app.window import GameWindow
from platformer.ui.tools.tool import RunningGame
from platformer.ui.tuning.unsaved import ask_before_quitting
from platformer.world.commands import Command, Retune, level_after


@dataclass
class TuningState:
    """Lasts as long as the window, so that restarting a level loses no work."""

    drafts: Drafts = field(default_factory=dict)
    panel_open: bool = False
    page: str = "movement"
    to_spawn: str = "grunt"
    edits: WeakKeyDictionary[Session, LiveEdits | None] = field(default_factory=WeakKeyDictionary)


_states: WeakKeyDictionary[GameWindow, TuningState] = WeakKeyDictionary()


def state_of(game: RunningGame) -> TuningState:
    window = game.window
    if window not in _states:
        _states[window] = state = TuningState()
        window.quit_guards.append(partial(ask_before_quitting, window, state.drafts))
    return _states[window]


def edits_of(game: RunningGame) -> LiveEdits | None:
    """The live edits of this run. None if its level has no file that can be read."""
    state, session = state_of(game), game.session
    if session not in state.edits:
        state.edits[session] = _new_edits(session, state.drafts)
    return state.edits[session]


def _new_edits(session: Session, drafts: Drafts) -> LiveEdits | None:
    if session.loaded:
        return LiveEdits(session.loaded, session.origin.options, drafts)
    origin = session.origin
    if not origin.level:
        return None
    try:
        return LiveEdits(load_level(origin.level, origin.options), origin.options, drafts)
    except BadInput:
        return None


def apply(game: RunningGame, edits: LiveEdits) -> bool:
    """Have the next tick bring the world into line with the edits. False if it is already."""
    session = game.session
    if session.loaded:
        session.loaded = edits.loaded

    def needed() -> list[Command]:
        return commands(reduce(level_after, session.waiting, session.world.level), edits.level())

    if not needed():
        return False
    # A slider that is dragged while time is frozen leaves only its last value.
    session.waiting[:] = [it for it in session.waiting if not isinstance(it, Retune)]
    for command in needed():
        session.send(command)
    return True
