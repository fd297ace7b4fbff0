import pytest

from platformer.character.buttons import ALL_BUTTONS, ATTACKS, DASH, JUMP, NONE, RIGHT, UP
from platformer.content.script import format_script, read_script
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401

CLEAN = "3 R      # run up à toute vitesse\n2 RJ\n\n10 -\n"
MEANT = [RIGHT] * 3 + [RIGHT | JUMP] * 2 + [NONE] * 10


def read(data):
    return list(read_script(write("in.txt", data)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\t\r\n"),
        (" ", "\t"),
        ("RJ", "j r"),
        ("10", "1e1"),
        ("-", "\u2013"),
        ("\n\n", "\n0 A\n"),
    ],
)
def test_a_script_as_people_type_it(encoding, clean, typed):
    assert read(CLEAN.replace(clean, typed).encode(encoding)) == MEANT


def test_the_count_comes_first_and_later_digits_are_attacks():
    assert read(b"1 R2\n2 8\n1 ux\n") == [RIGHT | ATTACKS[1], ATTACKS[7], ATTACKS[7], UP | DASH]


def test_what_is_written_reads_back():
    every = [*range(0, ALL_BUTTONS + 1, 151), *MEANT]
    assert read(format_script(every).encode()) == every
    assert format_script(MEANT) == "3 R\n2 RJ\n10 -\n"


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("R 30", 1, "A line looks like"),
        ("1.5 R", 1, "whole number"),
        ("0,5 R", 1, "whole number"),
        ("-3 R", 1, "negative"),
        ("1e12 R", 1, "too long"),
        ("30", 3, "write - for none"),
        ("30 RZ", 5, "'Z' is not a button"),
        ("30 R9", 5, "'9' is not a button"),
        ("30 R 5 J", 4, "one number of ticks"),
        ("30 dash", 6, "write X for dash"),
        ("30 Right", 5, "write R for Right"),
    ],
)
def test_a_mistake_is_named_where_it_stands(line, column, words):
    [found] = mistakes(read, f"1 R\n{line}\n".encode())
    assert found.startswith(f"in.txt:2:{column}: ")
    assert words in found
