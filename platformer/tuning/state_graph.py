"""An archetype's states and exits as a graph: for the panel, the viewer and Mermaid."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from platformer.brain.knowledge.events import EVERY
from platformer.brain.machine import findings_of
from platformer.brain.settings.states import DEATH, HITSTUN, PREVIOUS, is_shut
from platformer.layers import step_start
from platformer.world.archetype import Archetype

ANY: Final = ""  # where the exits of `always`, and blows, come from

_MERMAID_WORDS: Final = frozenset(  # which cannot be a state's id there
    {"any", "state", "note", "class", "classdef", "style", "default", "direction", "scale"}
    | {"click", "href", "hide", "end", "as", "root", "acctitle", "accdescr", "statediagram"}
)


class Transition(NamedTuple):
    source: str
    to: str
    condition: str


class StateGraph(NamedTuple):
    states: tuple[str, ...]  # the start, then the others in the order that it can meet them
    edges: tuple[Transition, ...]  # those from one state are in the order tried


_latest: list[tuple[Archetype, list[Transition]]] = []  # a cache; panels ask on every frame


def graph_of(settings: Archetype, *also: str) -> StateGraph:
    """Built-in states that it can never be in are left out, unless they are named in `also`."""
    built_in = settings.built_in_states()
    general = [
        Transition(ANY, to, text) for to, text in settings.always.items() if not is_shut(text)
    ]
    by_rules = _rule_edges(settings)
    general += [edge for edge in by_rules if edge.source == ANY]
    own = [name for name in settings.states if name not in built_in]
    states = _reached(
        settings, by_rules, [settings.start, *(edge.to for edge in general), *own, *also]
    )
    after_blow = list(_exits(settings, by_rules, HITSTUN))
    # A stun's inherited exits go back to a state of its own, or on to a built-in one. Show only
    # those that this archetype can take.
    inherited = built_in[HITSTUN].go.items()
    if built_in.keys().isdisjoint(states):
        after_blow = [e for e in after_blow if e.to == PREVIOUS or e[1:] not in inherited]
    elif not own:
        after_blow = [e for e in after_blow if e.to != PREVIOUS or e[1:] not in inherited]
    states = [
        *_reached(settings, by_rules, [*states, *(edge.to for edge in after_blow)]),
        HITSTUN,
        DEATH,
    ]
    edges = [edge for state in states[:-2] for edge in _exits(settings, by_rules, state)]
    blows = Transition(ANY, HITSTUN, "a blow stuns it"), Transition(ANY, DEATH, "health is 0")
    return StateGraph(tuple(states), (*general, *edges, *after_blow, *blows))


def as_mermaid(graph: StateGraph) -> Iterator[str]:
    names = {state: state for state in graph.states} | {ANY: "any state"}
    if any(edge.to == PREVIOUS for edge in graph.edges):
        names[PREVIOUS] = "the state before"
    ids = {
        state: state if _is_id(state) else f"_{number}" if state else "any"
        for number, state in enumerate(names)
    }
    yield "stateDiagram-v2"
    for state, name in names.items():
        if ids[state] != name:
            yield f'    state "{_escaped(name)}" as {ids[state]}'
    yield f"    [*] --> {ids[graph.states[0]]}"
    for source, to, condition in graph.edges:
        yield f"    {ids[source]} --> {ids[to]}: {_escaped(condition)}"


def _rule_edges(settings: Archetype) -> list[Transition]:
    """Where its `go` and `choose` effects lead. Those of the last settings are kept."""
    if not _latest or _latest[0][0] is not settings:
        mentions = (it for it in findings_of(settings).mentions if it.kind == "goes")
        edges = [_rule_edge(it.name, tuple(map(str, it.path))) for it in mentions]
        _latest[:] = [(settings, list(dict.fromkeys(edges)))]
    return _latest[0][1]


def _rule_edge(to: str, path: tuple[str, ...]) -> Transition:
    source, at = path[1] if path[0] == "states" else ANY, step_start(path) or 0
    if path[at] == "do":
        return Transition(source, to, "by choice" if "choose" in path[at:] else "by its steps")
    event = path[at + 1]
    return Transition(source, to, event if event.startswith(EVERY) else f"on {event}")


def _exits(settings: Archetype, by_rules: list[Transition], state: str) -> Iterator[Transition]:
    for to, text in settings.state(state).go.items():
        never = is_shut(text) or (text.startswith("suspects") and not settings.hearing.radius)
        if not never:
            yield Transition(state, to, text)
    yield from (edge for edge in by_rules if edge.source == state)


def _reached(settings: Archetype, by_rules: list[Transition], roots: Iterable[str]) -> list[str]:
    """Depth first, so that a chain of states reads from top to bottom."""
    found: dict[str, None] = {}
    waiting = list(roots)[::-1]
    while waiting:
        state = waiting.pop()
        if state not in found and state not in (PREVIOUS, HITSTUN, DEATH):
            found[state] = None
            waiting += reversed([edge.to for edge in _exits(settings, by_rules, state)])
    return list(found)


def _is_id(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name.lower() not in _MERMAID_WORDS


def _escaped(text: str) -> str:
    """On one line, with a character code for anything that Mermaid would take as its own."""
    special = r'[":;#&{}]|%(?=%)|<(?=[A-Za-z/!])'
    return re.sub(special, lambda found: f"#{ord(found[0])};", " ".join(text.split()))
