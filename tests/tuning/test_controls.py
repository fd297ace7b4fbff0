from platformer.content.documents.convert import convert
from platformer.content.documents.declared import settings_of
from platformer.content.documents.parse import parse_text
from platformer.tuning.controls import pages
from platformer.tuning.write_back import rewritten
from platformer.world.archetype import Archetype

TEXT = """\
numbers: {paw_time: 0.6, lean: -2}
attacks:
  slam: {reach: 2}
  rock:
states:
  rush: {tags: [wary], set: {movement: {dash: {distance: 3}}, behaviour: {idle_time: [1, 2]}}}
phases:
  enraged: {when: health < 50%, set: {numbers: {paw_time: 0.2}, attacks: {slam: {aim: ahead}}}}
"""


def read(text):
    return convert(parse_text(text, "a"), Archetype)


def controls(settings):
    return [it for page in pages(settings).values() for group in page.values() for it in group]


def test_every_setting_but_a_text_has_a_control():
    declared = {each.key for each in settings_of(Archetype) if not each.is_named_group}
    lacking = declared - {control.setting.key for control in controls(Archetype())}
    assert lacking - {"on", "attack.on", "navigation.uses", "behaviour.companion"} == {
        each.key for each in settings_of(Archetype) if each.field.annotation is str
    } - {
        "look.sprite",
        "look.tint",
    }


def test_names_get_their_pages_and_headings():
    found = pages(read(TEXT))
    assert list(found["attack"]) == ["slam", "rock", "(defaults)"]
    assert [(control.heading, control.label) for control in found["numbers"][""]] == [
        ("", "paw_time"),
        ("", "lean"),
        ("while in rush", "dash.distance"),
        ("while in rush", "idle_time from"),
        ("while in rush", "idle_time to"),
        ("while enraged", "slam.aim"),
        ("while enraged", "paw_time"),
    ]


def test_whatever_a_control_gives_can_be_saved_and_read_back():
    settings = read(TEXT)
    for control in controls(settings):
        if control.span:
            values = [control.slid(settings, share) for share in (-1, 1 / 3, 2)]
        else:
            values = [control.stepped(settings, direction) for direction in (-1, 1)]
        for value in values:
            start = TEXT if control.heading or "rock" in control.setting.path else ""
            found = control.read(read(rewritten(start, {control.setting.path: value}, "a")))
            assert found == (value if control.end is None else value[control.end])
            assert len(str(found)) <= 6 or not control.span, "a slider gives round numbers"
