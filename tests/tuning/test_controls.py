from platformer.content.convert import convert
from platformer.content.declared import settings_of
from platformer.content.parse import parse_text
from platformer.tuning.controls import pages
from platformer.tuning.rewrite import rewritten
from platformer.world.archetype import Archetype

DIALS = [dial for page in pages().values() for dial in page]


def test_every_setting_has_a_dial():
    assert {dial.setting.key for dial in DIALS} == {each.key for each in settings_of(Archetype)}


def test_whatever_a_dial_gives_can_be_saved_and_read_back():
    for dial in DIALS:
        if dial.span:
            values = [dial.slid(Archetype(), share) for share in (-1, 1 / 3, 2)]
        else:
            values = [dial.stepped(Archetype(), direction) for direction in (-1, 1)]
        for value in values:
            text = rewritten("", {dial.setting.path: value}, "a")
            found = dial.read(convert(parse_text(text, "a"), Archetype))
            assert found == (value if dial.end is None else value[dial.end])
            assert len(str(found)) <= 6 or not dial.span, "a slider gives round numbers"
