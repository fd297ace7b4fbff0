"""What `check` says of doors, keys, triggers and exits, and what `explain` says of triggers."""

import pytest

from platformer.checking.checker import Checker
from platformer.content.load import NO_OPTIONS, load_level
from platformer.recording.explaining.explain import explain_log, explain_tick
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.session import Session
from tests.content.typing_files import write
from tests.helpers import buttons
from tests.world.stories import story_file

OPENS = "blocks: [{kind: door, id: a, box: [3, 1, 4, 3]}]\ntriggers: [{when: x > 1, do: {open: a}}]"
CHAIN = "vars: {n: 0}\ntriggers: [{when: level.n == %d, do: {let: {level.n: 1}}}, %s]"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("row", "more", "found"),
    [
        ("P.k.L.", "", []),
        ("P...L.", "", ["its key is nowhere"]),
        ("P...L.", "triggers: [{do: {give: key}}]", []),
        ("P.....", OPENS, []),
        ("P.....", OPENS.replace("open:", "shut:"), ["nothing opens this door"]),
        ("P.....", CHAIN % (0, "{when: level.n == 1, do: cancel}"), []),
        ("P.....", CHAIN % (0, "{when: level.n > 1 and x > 1, do: cancel}"), ["is only ever 0, 1"]),
        ("P.....", CHAIN % (5, "{when: level.n, do: cancel}"), ["only ever 0", "only ever 0"]),
        ("P.....", "triggers: [{when: has(key), do: cancel}]", ["no key is placed"]),
        ("P.....", "triggers: [{box: [1, 0, 3, 1], do: cancel}]", ["inside solid ground"]),
        ("P.....", "triggers: [{box: [8, 1, 9, 3], do: cancel}]", ["outside the level"]),
        (
            "P.....",
            "triggers: [{when: x>2, do: {spawn: dummy, group: w}}, {when: alive(w)<1, do: cancel}]",
            ["fires as the level begins"],
        ),
        ("P.....", "triggers: [{do: {exit: cave}}]", []),
        ("P.....", "triggers: [{do: {exit: cvae}}]", ["no level called 'cvae'. Did you mean"]),
    ],
)
def test_check(row, more, found):
    write("cave.yaml", "grid: P")
    checker = Checker(NO_OPTIONS)
    checker.check(story_file(f"{row} ######", more))
    causes = [it.cause for it in (*checker.errors.problems, *checker.warnings.problems)]
    assert len(causes) == len(found), causes
    assert all(words in cause for words, cause in zip(found, causes, strict=True)), causes


def test_explain_says_why_a_trigger_did_or_did_not_fire(tmp_path):
    trigger = "triggers: [{id: toll, box: [2, 1, 9, 3], when: has(key), do: {say: Pass.}}]"
    session = Session.of(load_level(story_file("P....k... #########", trigger)))
    session.watch("test", True)
    with session.record(tmp_path / "a.rec"):
        for held in buttons("60 R"):
            session.step(held)
    with Recording(tmp_path / "a.rec") as recording:
        assert [list(explain_tick(recording, it, None))[-1] for it in (1, 20, 60)] == [
            "trigger toll waits: the player is outside its box",
            "trigger toll waits: has(key) is 0",
            "trigger toll has fired once, and times is 1",
        ]
        log = [it.split("  ")[-1].strip() for it in explain_log(recording, range(61), None, print)][
            2:
        ]
        assert log == [
            "trigger toll waits: has(key) is 0",
            "takes the key at (5.5, 1.0)",
            "trigger toll fires: the player is in its box and has(key) is 1",
            'says "Pass."',
        ]
        assert not any(verify(recording))
