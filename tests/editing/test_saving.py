"""Nobody's work is lost: not the editor's, and not what was typed into the file meanwhile."""

import pytest

from platformer.content.errors import BadInput
from platformer.content.load import NO_OPTIONS, load_level
from platformer.editing.draft import ChangedMeanwhile, Draft
from platformer.paths import SHIPPED_LEVELS
from tests.editing.drawing import drag, opened

LEVEL = "name: Old\ngrid: |\n  ......\n  ......\n  P....G\n  ######\n"


def retype(draft, old, new):
    draft.path.write_bytes(draft.path.read_bytes().replace(old.encode(), new.encode()))


def test_an_edit_to_the_file_is_kept_by_a_save_and_by_undo(tmp_path):
    draft = opened(tmp_path, LEVEL)
    drag(draft, "coin", (1.5, 1.5))
    drag(draft, "grunt", (3.5, 1.5))
    retype(draft, "Old", "New")
    retype(draft, "..G", ".^G")
    theirs = draft.path.read_text()
    level = load_level(draft.save()).level
    assert (level.name, len(level.enemies)) == ("New", 1)
    assert "  Po..^G\n" in draft.path.read_text()
    draft.undo()
    draft.undo()
    assert draft.save().read_text() == theirs


@pytest.mark.parametrize("typed", ["P^...G", "P....G\nname: [broken"])
def test_an_edit_that_clashes_is_never_written_over(tmp_path, typed):
    draft = opened(tmp_path, LEVEL)
    drag(draft, "coin", (1.5, 1.5))
    retype(draft, "P....G", typed)
    with pytest.raises(ChangedMeanwhile):
        draft.save()
    assert draft.save_copy().name == "level-2.yaml"
    assert "Po...G" in draft.path.read_text()
    assert typed in (tmp_path / "level.yaml").read_text()


def test_a_shipped_level_is_copied(tmp_path):
    shipped = SHIPPED_LEVELS / "meadow.yaml"
    before, draft = shipped.read_bytes(), Draft(shipped, NO_OPTIONS, tmp_path)
    for x in (1.5, 2.5):
        drag(draft, "ladder", (x, 9.5))
        assert draft.save() == tmp_path / "levels" / "meadow.yaml"
    assert shipped.read_bytes() == before


def test_a_new_level_is_written_only_when_it_is_saved_and_never_over_another(tmp_path):
    draft = Draft(tmp_path / "levels" / "new.yaml", NO_OPTIONS)
    assert draft.loaded.level.goals and not draft.path.exists()
    drag(draft, "solid", (5.5, 5.5))
    draft.path.parent.mkdir()
    draft.path.write_text(LEVEL)
    with pytest.raises(ChangedMeanwhile):
        draft.save()
    assert draft.path.read_text() == LEVEL


def test_a_map_says_where_to_edit_it():
    with pytest.raises(BadInput, match=r"ferries\.tmx: this level is drawn in Tiled"):
        Draft(SHIPPED_LEVELS / "ferries.tmx", NO_OPTIONS)
