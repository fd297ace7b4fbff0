"""Archetypes as people type and save them."""

import codecs

import pytest

from platformer.content import limits
from platformer.content.errors import MOST_PROBLEMS
from platformer.content.load import load_archetype
from platformer.world.archetype import Archetype
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401

CLEAN = """\
# Café guard
health: 10
movement:
  run_speed: 1000
  walk_speed: 0.5
behaviour: {idle_time: [0, 5]}
navigation: {kind: planner, seeking: false}
"""
MEANT = Archetype.model_validate(
    {
        "health": 10,
        "movement": {"run_speed": 1000, "walk_speed": 0.5},
        "behaviour": {"idle_time": (0, 5)},
        "navigation": {"kind": "planner", "seeking": False},
    }
)


def read(content):
    return load_archetype(write("a.yaml", content)).settings


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-32"),
        CLEAN.encode("cp1252"),
    ],
    ids=["bom", "utf-16", "utf-16-be", "utf-16 unmarked", "utf-32", "windows-1252"],
)
def test_any_usual_encoding_gives_the_same_settings(data):
    assert read(data) == MEANT


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\t\n"),
        ("\n", " \t \n\t\n"),
        ("\n", "\t# a note\n"),
        ("movement:\n", "movement:\n\t# a note\n"),
        (": ", ":\t"),
        ("  ", "\xa0\xa0"),
        ("1000", "1e3"),
        ("1000", "1_000"),
        ("1000", '"1000"'),
        ("1000", "+1000."),
        ("1000", "!!float 1000"),
        ("0.5", ".5"),
        ("10\n", "010\n"),
        ("10\n", "10.0\n"),
        ("[0, 5]", "[0,5]"),
        ("false", "No"),
        ("false", "off"),
        ("false", "'FALSE'"),
        ("planner", "Planner"),
        ("planner", "\u201cplanner\u201d"),
        ("run_speed", "Run-Speed"),
        ("health", "HEALTH"),
        ("0.5", "\uff10\uff0e\uff15"),
        ("behaviour", "behavior"),
        ("# Café guard", "---"),
        ("false}\n", "false}\n---\n"),
        ("false}\n", "false}\nvision:\n  # memory: 9\n"),
        ("movement:\n", "<<: {movement: {walk_speed: 9}}\nmovement:\n"),
    ],
)
def test_harmless_spellings_give_the_same_settings(clean, typed):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, typed).encode()) == MEANT


def test_an_empty_file_is_the_defaults():
    assert read("") == read("# nothing yet\n") == Archetype()


def test_a_merge_keeps_the_siblings_of_a_nested_key():
    vision = read("vision:\n  <<: {calm: {radius: 3, angle: 20}}\n  calm: {angle: 30}\n").vision
    assert (vision.calm.radius, vision.calm.angle) == (3, 30)


def test_a_word_that_yaml_would_convert_stays_a_word():
    assert read("look: {sprite: no}").look.sprite == "no"
    assert read("look: {sprite: 2026-13-01}").look.sprite == "2026-13-01"


@pytest.mark.parametrize(
    ("typed", "place", "words"),
    [
        ("health: 3\nhealth: 4", "2:1", "repeated: it is also on line 1"),
        ("behaviour: {}\nBehavior: {}", "2:1", "repeated"),
        ("extends: grunt\nextends: player", "2:1", "repeated"),
        ("body:\n  width: 0,5", "2:10", "use a point, as in 0.5"),
        ("body: {width: 0,5}", "1:15", "use a point, as in 0.5"),
        ("health: 1,000", "1:9", "write 1000"),
        ("behaviour: {idle_time: [0,5, 2]}", "1:24", "Decimals take a point"),
        ("vision:\n  memory: 1:30", "2:11", "write 90"),
        ("vision:\n  memory: 3s", "2:11", "no unit"),
        ("body: {width: .nan}", "1:15", "finite"),
        ("body: {width: 1e999}", "1:15", "finite"),
        ("body: {width: off}", "1:15", "must be a number"),
        ("health: 2026-13-01", "1:9", "must be a number"),
        ("health: 2.5", "1:9", "whole number"),
        ("health:", "1:8", "no value"),
        ("health:3", "1:1", "space after"),
        ("body: {width: -1}", "1:15", "from 0.1 to 16 tiles, not -1"),
        ("behaviour: {idle_time: [1, -2]}", "1:28", "from 0 to"),
        ("behaviour: {idle_time: [3, 1]}", "1:24", "write [1, 3]"),
        ("movement:\n\trun_speed: 3", "2:1", "use spaces"),
        ("movement:\n    run_speed: 3\n  walk_speed: 1", "3:3", "indentation"),
        ("movement: {run_speed: 3\nhealth: 2", "2:7", "{ on line 1"),
        ("movement: {flying: 2}", "1:20", "true or false"),
        ("movement: 5", "1:11", "'key: value' pairs"),
        ("look:\n  tint: #ff0000", "2:8", 'write "#ff0000"'),
        ("look: {tint: red}", "1:14", "a colour such as"),
        ("helth: 3", "1:1", "Did you mean 'health'?"),
        ("run_speed: 3", "1:1", "movement: {run_speed: ...}"),
        ("movement.run_speed: 3", "1:1", "movement: {run_speed: ...}"),
        ("navigation: {kind: planer}", "1:20", "Did you mean 'planner'?"),
        ("extends: grunnt", "1:10", "Did you mean 'grunt'?"),
        ("extends: a.yaml", "1:10", "cycle: a.yaml -> a.yaml"),
        ("health: 1\n---\nhealth: 2", "3:1", "second document"),
        ("```yaml\nhealth: 1\n```", "1:1", "remove this line"),
        ("- health: 1", "1:1", "not a list"),
        ("health: \x1b[31m", "1:9", "control character"),
        ("health: !!python/object/apply:os.getcwd []", "1:9", "tag"),
        ("body: &b {width: *b}", "1:18", "alias"),
    ],
)
def test_a_mistake_is_named_where_it_stands(typed, place, words):
    found = mistakes(read, typed.encode())
    assert any(each.startswith(f"a.yaml:{place}: ") and words in each for each in found), found


def test_all_mistakes_come_at_once_and_in_order():
    found = mistakes(read, "helth: 1\nbody: {width: 99}\nlook: {tint: red}\nextends: nobody\n")
    assert [each.split(":")[1] for each in found] == ["1", "2", "3", "4"]


BOMB = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25))
STAIRS = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("health: " + "[" * 100_000, "nested too deeply"),
        (STAIRS, "nested too deeply"),
        (BOMB, "too many values"),
        ("\n" * (limits.LINES + 1), "too many lines"),
        ("<<: [" + "{}, " * 100 + "]", "too many <<"),
        ("#" * (limits.FILE_BYTES + 1), "too large"),
    ],
    ids=["nesting", "nesting by aliases", "aliases", "lines", "merges", "size"],
)
def test_a_file_past_a_limit_is_refused(typed, words):
    [found] = mistakes(read, typed.encode())
    assert words in found


def test_a_flood_of_mistakes_is_cut_short():
    found = mistakes(read, "".join(f"key{n}: 1\n" for n in range(5000)))
    assert len(found) == MOST_PROBLEMS + 1
