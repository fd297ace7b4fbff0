from platformer.look.drawings import CREATURES, DRAWINGS, ITEMS, PEOPLE, SCENERY


def test_no_drawing_hides_another_of_the_same_name():
    assert sorted([*SCENERY, *PEOPLE, *CREATURES, *ITEMS]) == sorted(DRAWINGS)
