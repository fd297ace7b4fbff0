from platformer.content.convert import convert
from platformer.content.declared import settings_of
from platformer.content.parse import parse_text
from platformer.tuning.controls import pages
from platformer.tuning.rewrite import rewritten
from platformer.world.archetype import Archetype

CONTROLS = [control for page in pages().values() for control in page]


def test_every_setting_has_a_dial():
    assert {control.setting.key for control in CONTROLS} == {
        each.key for each in settings_of(Archetype)
    }


def test_whatever_a_dial_gives_can_be_saved_and_read_back():
    for control in CONTROLS:
        if control.span:
            values = [control.slid(Archetype(), share) for share in (-1, 1 / 3, 2)]
        else:
            values = [control.stepped(Archetype(), direction) for direction in (-1, 1)]
        for value in values:
            text = rewritten("", {control.setting.path: value}, "a")
            found = control.read(convert(parse_text(text, "a"), Archetype))
            assert found == (value if control.end is None else value[control.end])
            assert len(str(found)) <= 6 or not control.span, "a slider gives round numbers"
