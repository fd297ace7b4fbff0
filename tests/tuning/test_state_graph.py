import pytest

from platformer.tuning.state_graph import ANY, as_mermaid, graph_of
from platformer.world.archetype import Archetype
from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.helpers import archetype

CHARGER = """\
numbers: {paw_time: 0.6}
start: graze
states:
  dazed: {go: {graze: time > 1.5}}
  graze: {do: walk, go: {paw: sees, dazed: false}}
  paw: {do: face, go: {dazed: time > paw_time}}
  scram: {do: flee}
always: {scram: health < 30%}
"""


def test_inspect_prints_the_graph_as_mermaid():
    assert run("inspect", write("a.yaml", CHARGER), "--mermaid").out.splitlines() == [
        "stateDiagram-v2",
        '    state "any state" as any',
        '    state "the state before" as previous',
        "    [*] --> graze",
        "    any --> scram: health < 30%",
        "    graze --> paw: sees",
        "    paw --> dazed: time > paw_time",
        "    dazed --> graze: time > 1.5",
        "    hitstun --> previous: done and from_own_state",
        "    any --> hitstun: a blow stuns it",
        "    any --> death: health is 0",
    ]


def test_only_built_in_states_that_it_can_be_in_are_shown():
    usual = ("idle", "alert", "chase", "return", "patrol", "hitstun", "death")
    assert graph_of(archetype()).states == usual
    assert set(graph_of(archetype(hearing={"radius": 5})).states) == {*usual, "investigate"}
    vengeful = archetype(start="a", states={"a": {}, "hitstun": {"go": {"return": "done"}}})
    assert {"a", "return", "idle"} <= set(graph_of(vengeful).states)
    assert all(edge.source in (ANY, *usual) for edge in graph_of(archetype()).edges)


def test_names_and_conditions_stay_text_in_mermaid():
    states = {"note": {"go": {'a "b";\nc': "dx <dy"}}, 'a "b";\nc': {}}
    lines = list(as_mermaid(graph_of(archetype(start="note", states=states))))
    assert lines[1:3] == ['    state "note" as _0', '    state "a #34;b#34;#59; c" as _1']
    assert "    _0 --> _1: dx #60;dy" in lines


@pytest.mark.parametrize("name", ["accTitle", "accDescr", "stateDiagram", "state"])
def test_mermaids_own_words_are_never_ids(name):
    lines = list(as_mermaid(graph_of(archetype(start=name, states={name: {}}))))
    assert {f'    state "{name}" as _0', "    [*] --> _0"} <= set(lines)


def test_the_ways_that_rules_take_are_edges_too():
    states = {"pick": {"do": {"choose": ["a", "b"]}}, "a": {"on": {"hit": {"go": "b"}}}, "b": {}}
    settings = Archetype(start="pick", states=states, on={"every 2": {"go": "pick"}})
    assert graph_of(settings).edges[:4] == (
        ("", "pick", "every 2"),
        ("pick", "a", "by choice"),
        ("pick", "b", "by choice"),
        ("a", "b", "on hit"),
    )
