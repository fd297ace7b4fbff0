"""The wording that messages share."""

import pytest

from platformer.wording import counted, figure, joined, no_such, quoted


@pytest.mark.parametrize(
    ("names", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")]
)
def test_names_are_joined_as_in_a_sentence(names, text):
    assert joined(names) == text


def test_numbers_read_as_a_person_writes_them():
    assert [figure(8.0), figure(0.1 + 0.2), figure(-0.001, 2)] == ["8", "0.3", "0"]
    assert [counted(1, "level"), counted(0, "level")] == ["1 level", "0 levels"]


def test_a_quotation_is_short_and_on_one_line():
    assert quoted("a\nb" + "c" * 100) == "'a b" + "c" * 57 + "...'"


@pytest.mark.parametrize(
    ("name", "otherwise", "ending"),
    [
        ("Coyn", "Declare it", "Did you mean 'coin'?"),
        ("boots", "Declare it", "Declare it"),
        ("boots", "", "Choose from: coin, key"),
    ],
)
def test_an_unknown_name_gets_the_best_hint(name, otherwise, ending):
    message = no_such("item", name, ["coin", "key"], otherwise)
    assert message == f"there is no item called '{name}'. {ending}"
