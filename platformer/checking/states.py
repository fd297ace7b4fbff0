"""Warnings about states that are valid, but cannot do what their author wants."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final

from platformer.brain.actions.press import lines_of
from platformer.brain.conditions.cases import Cases, TooManyCases
from platformer.brain.conditions.syntax import Call, Name, Part, names_in, parse, parts_of
from platformer.brain.machine import Exit, Machine, State
from platformer.brain.scope import Mistake
from platformer.brain.settings.loadout import Loadout
from platformer.brain.settings.states import DEATH, HITSTUN
from platformer.content.documents.tree import Trail
from platformer.graphs import breadth_first
from platformer.units import TICK
from platformer.wording import did_you_mean, quoted

# A tick of an action can change these, so two exits that wait for one need not both hold.
_FLEETING: Final = {
    "done",
    "grounded",
    "ready",
    "hit",
    "stomped",
    "bumped",
    "wall",
    "gap",
    "dx",
    "chance",
}
_NEEDS: Final = {"stomped": "stomp", "parried": "block", "deflected": "invulnerable"}
MOST_EXITS: Final = 400  # looked at closely, in one archetype


def state_warnings(machine: Machine) -> Iterator[Mistake]:
    yield from _unreached(machine)
    yield from _spoilt_built_ins(machine)
    yield from _dead_buttons(machine)
    yield from _dead_rules(machine)
    if sum(len(state.exits) for state in machine.states.values()) <= MOST_EXITS:
        yield from _never_taken(machine)
        yield from _phases_that_never_hold(machine)
        yield from _swaps(machine)
    else:
        cause = f"with over {MOST_EXITS} exits, it was not searched for any that can never be taken"
        yield Mistake(("states",), cause)


def _unreached(machine: Machine) -> Iterator[Mistake]:
    settings = machine.settings
    jumps = [it for it in machine.findings.mentions if it.kind in ("goes", "any_state")]

    def onwards(name: str) -> list[str]:
        state = machine.states.get(name)  # `previous` is none, nor is another character's
        by_effects = [it.name for it in jumps if it.path[:2] == ("states", name)]
        return [*(it.to for it in state.exits), *by_effects] if state else []

    from_anywhere = [it.name for it in jumps if it.path[0] != "states"]
    reached = set(breadth_first([settings.start, HITSTUN, *from_anywhere], onwards))
    for name in settings.states:
        if name not in reached and name not in settings.built_in_states():
            meant = did_you_mean(name, settings.built_in_states(), likeness=0.75)
            cure = meant or "Name it in `start`, or in an exit"
            yield Mistake(("states", name), f"nothing leads to this state. {cure}", in_key=True)


def _spoilt_built_ins(machine: Machine) -> Iterator[Mistake]:
    own, hitstun = machine.settings.states, machine.states[HITSTUN]
    if DEATH in own and own[DEATH].do:
        yield Mistake(("states", DEATH, "do"), "the dead do nothing")
    if HITSTUN in own and all(_why_never(machine, hitstun, it) for it in hitstun.exits):
        cause = "no exit can hold, so one blow keeps it here for good"
        yield Mistake(("states", HITSTUN), cause, in_key=True)


def _dead_buttons(machine: Machine) -> Iterator[Mistake]:
    """Warns of buttons that a state presses, and that do nothing in any of its phases."""
    for name in machine.settings.states:
        scripts = [it.written for it in machine.states[name].actions if it.name == "press"]
        letters = {letter for it in scripts for line in lines_of(it) for letter in line.letters}
        loadouts = _loadouts(machine, name)
        if "X" in letters and not any(it.settings.movement.dash.distance for it in loadouts):
            yield Mistake(("states", name, "do"), "X does nothing: movement.dash.distance is 0")
        attacks = max(len(it.moveset.attacks) for it in loadouts)
        for letter in sorted(it for it in letters if it.isdigit() and int(it) > attacks):
            yield Mistake(("states", name, "do"), f"{letter} does nothing: it has no such attack")


def _dead_rules(machine: Machine) -> Iterator[Mistake]:
    """Warns of rules for an event that needs a defence which the archetype never has."""
    needing = [event for event in _NEEDS if event in machine.events]
    if not needing or any(it[:2] == ("effect", "apply") for it in machine.findings.mentions):
        return
    defences = [it.settings.defence for name in machine.states for it in _loadouts(machine, name)]
    for event in needing:
        key = _NEEDS[event]
        if all(getattr(it, key) in (0, "none") for it in defences):
            rules = (book.on[event] for book in machine.rulebooks if event in book.on)
            cause = f"this never happens without defence.{key}"
            yield from (Mistake(it.path, cause, in_key=True) for it in rules if it.effects)


def _tree(exit: Exit) -> Part:
    return parse(exit.condition.text)


def _loadouts(machine: Machine, state: str) -> list[Loadout]:
    phases = tuple(machine.phases)
    mixes = dict.fromkeys([(), phases, *((name,) for name in phases)])
    return [machine.loadout((state,), mix) for mix in mixes]


def _fixed(state: State, loadout: Loadout) -> dict[str, Any]:
    """The names that can never hold in a state."""
    settings, never = loadout.settings, []
    if not settings.hearing.radius:
        never += ["hears", "suspects"]
    if not settings.defence.stomp:
        never.append("stomped")
    for kind, setting in ((it.kind, it.written) for it in state.actions if not it.condition):
        is_endless = not kind.ends and not (kind.name == "wait" and setting)
        is_held = kind.name == "press" and any(line.ticks is None for line in lines_of(setting))
        never_stops = kind.name in ("walk", "run") and "stop" not in (
            setting.at_gap,
            setting.at_wall,
        )
        if is_endless or is_held or never_stops:
            never.append("done")
    return dict.fromkeys(never, False)


def _why_never(machine: Machine, state: State, exit: Exit) -> str:
    """Why an exit is never taken. It is empty if it can be, or might be."""
    why = "it can never hold"
    index, trees = state.exits.index(exit), [_tree(it) for it in state.exits]
    for loadout in _loadouts(machine, state.name):
        fixed = _fixed(state, loadout)
        try:
            alone = Cases([trees[index]], loadout, fixed)
            if not any(alone.value(trees[index], case) for case in alone):
                why += "" if ":" in why else _hint(trees[index], fixed)
                continue
            cases = Cases(trees, loadout, fixed)
        except TooManyCases:
            return ""
        limit = _longest_stay(cases, trees)
        for case in cases:
            first = next((n for n, it in enumerate(trees) if cases.value(it, case)), None)
            if first == index and case.get("time", 0) <= limit:
                return ""
        why = "it can never be taken: another exit always comes first"
    return why


def _hint(tree: Part, fixed: dict[str, Any]) -> str:
    names = {it.name.lower() for it in names_in(tree)} & fixed.keys()
    if "done" in names:
        return ": this state's action is never done"
    if "stomped" in names:
        return ": defence.stomp is 0"
    return ": hearing.radius is 0" if names else ""


def _longest_stay(cases: Cases, trees: list[Part]) -> float:
    """The first time at which some exit holds whatever else is so."""
    must_leave: dict[float, bool] = {}
    for case in cases:
        time = case.get("time", 0)
        must_leave[time] = must_leave.get(time, True) and any(cases.value(it, case) for it in trees)
    return min((time for time, leaves in must_leave.items() if leaves), default=math.inf)


def _typed_exits(machine: Machine) -> Iterator[tuple[Trail, State, Exit]]:
    """Each exit that is not built in, for each state that has it, and where it was typed."""
    own = machine.settings.states
    for name, state in machine.states.items():
        for exit in state.exits:
            if exit in machine.always:
                yield ("always", exit.to), state, exit
            elif name in own and exit.to in own[name].go:
                yield ("states", name, "go", exit.to), state, exit


def _never_taken(machine: Machine) -> Iterator[Mistake]:
    """An exit of `always` is blamed only if no state can take it."""
    whys: dict[Trail, list[str]] = {}
    for trail, state, exit in _typed_exits(machine):
        why = "the dead take no exits" if state.name == DEATH else _why_never(machine, state, exit)
        whys.setdefault(trail, []).append(why)
    for trail in sorted(whys, key=lambda it: it[0] == "always"):
        if all(whys[trail]):
            yield Mistake(trail, whys[trail][0])


def _phases_that_never_hold(machine: Machine) -> Iterator[Mistake]:
    for name, phase in machine.phases.items():
        tree = parse(phase.when.text)
        with suppress(TooManyCases):
            every = [Cases([tree], it, {}) for it in (machine.base, *machine.variants)]
            if not any(cases.value(tree, case) for cases in every for case in cases):
                yield Mistake(("phases", name, "when"), "it can never hold")


def _swaps(machine: Machine) -> Iterator[Mistake]:
    warned = set()
    for trail, state, exit in _typed_exits(machine):
        other, pair = machine.states.get(exit.to), frozenset((state.name, exit.to))
        if other is None or other is state or pair in warned:
            continue
        exits_back = (it for it in other.exits if it.to == state.name)
        if any(_swap(machine, state, exit, other, back) for back in exits_back):
            warned.add(pair)
            yield Mistake(
                trail,
                f"{quoted(state.name)} and {quoted(exit.to)} can only swap every tick while this "
                "holds, since the exit back holds too. Make them exclude each other, or add "
                "`and time > 0.5`",
            )


def _swap(machine: Machine, one: State, there: Exit, other: State, back: Exit) -> bool:
    """Whether both exits hold on the first tick, for the same reasons."""
    trees = [_tree(there), _tree(back)]
    if any(it.rules.events or len(it.actions) < len(it.steps) for it in (one, other)):
        return False  # an effect may change what the exits read
    loadouts = [machine.loadout((state.name,), ()) for state in (one, other)]
    try:
        each = [Cases(trees, loadout, {"time": TICK}) for loadout in loadouts]
    except TooManyCases:
        return False
    read = [
        {it.name.lower() for it in parts_of(tree) if isinstance(it, Name | Call)} & _words(each[0])
        for tree in trees
    ]
    only_wait = all(step.name == "wait" for state in (one, other) for step in state.steps)
    fleeting = _FLEETING - {"grounded", "ready", "wall", "gap", "dx"} if only_wait else _FLEETING
    # Two exits of `always` are meant for different occasions, which may come together.
    are_linked = read[0] <= read[1] or read[1] <= read[0] or {there, back} <= set(machine.always)
    if (read[0] | read[1]) & fleeting or not are_linked:
        return False
    return any(each[0].value(trees[0], case) and each[1].value(trees[1], case) for case in each[0])


def _words(cases: Cases) -> set[str]:
    """The names that vary, without their arguments."""
    return {key.split("(")[0] for key in next(iter(cases), {})} - {"time"}
