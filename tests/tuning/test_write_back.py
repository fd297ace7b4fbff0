import pytest

from platformer.tuning.write_back import rewritten
from tests.content.typing_files import mistakes

SPEED = {("movement", "run_speed"): 6.5}
CONES = "vision:\n  calm: &c {radius: 5}\n  chase:"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# é😀\nmovement:\n  run_speed: 5   # ok\t\n",
            "# é😀\nmovement:\n  run_speed: 6.5   # ok\t\n",
        ),
        (
            "{look: {sprite: é😀}, Movement: {Run-Speed: '5'}}",
            "{look: {sprite: é😀}, Movement: {Run-Speed: 6.5}}",
        ),
        ("movement: {walk_speed: 1} # a\n", "movement: {walk_speed: 1, run_speed: 6.5} # a\n"),
        ("movement: {walk_speed: 1,}\n", "movement: {walk_speed: 1, run_speed: 6.5,}\n"),
        ("movement: {}\n", "movement: {run_speed: 6.5}\n"),
        ("movement:  # a\nhealth: 1\n", "movement: {run_speed: 6.5}  # a\nhealth: 1\n"),
        (
            "movement:\n    walk_speed: 1  # a\n\n# b\nhealth: 1\n",
            "movement:\n    walk_speed: 1  # a\n    run_speed: 6.5\n\n# b\nhealth: 1\n",
        ),
        ("\nextends: grunt", "\nextends: grunt\nmovement: {run_speed: 6.5}"),
        ("# only this\n", "# only this\nmovement: {run_speed: 6.5}\n"),
        ("---\nhealth: 1\n...\n", "---\nhealth: 1\nmovement: {run_speed: 6.5}\n...\n"),
        ("~\n", "movement: {run_speed: 6.5}\n"),
        ("# a\nnull  # b", "# a\nmovement: {run_speed: 6.5}  # b"),
        ("\n# a", "\n# a\nmovement: {run_speed: 6.5}\n"),
        ("---\n# a\n", "---\n# a\nmovement: {run_speed: 6.5}\n"),
        ("\n--- # a", "\n--- # a\nmovement: {run_speed: 6.5}\n"),
        ("# a\n---\n...\n", "# a\n---\nmovement: {run_speed: 6.5}\n...\n"),
        (CONES + "\n    <<: *c\n", CONES + "\n    <<: *c\nmovement: {run_speed: 6.5}\n"),
        (CONES + " *c", CONES + " *c\nmovement: {run_speed: 6.5}"),
        ("extends: >-\n  a\n\n", "extends: >-\n  a\nmovement: {run_speed: 6.5}\n\n"),
        ("movement: {run_speed: &v 3}", "movement: {run_speed: &v 6.5}"),
        (
            "movement: {walk_speed: &v 3, run_speed: *v}",
            "movement: {walk_speed: &v 3, run_speed: 6.5}",
        ),
    ],
)
def test_only_the_value_changes(before, after, end):
    assert rewritten(before.replace("\n", end), SPEED, "a") == after.replace("\n", end)


def test_several_kinds_of_value_at_once():
    changes = {
        ("behaviour", "idle_time"): (0.5, 2.0),
        ("vision", "calm", "angle"): 90.0,
        ("vision", "always_aware"): True,
        ("look", "tint"): "#ff0000",
    }
    assert rewritten("behavior:\n  idle_time:\n  - 1\n  - 3\n", changes, "a") == (
        "behavior:\n  idle_time:\n    [0.5, 2]\n"
        "vision: {calm: {angle: 90}, always_aware: true}\n"
        'look: {tint: "#ff0000"}\n'
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n    <<: *c  # a\n", "\n    <<: *c  # a\n    radius: 9\n"),
        (" {<<: *c}", " {<<: *c, radius: 9}"),
        (" *c", " {<<: *c, radius: 9}"),
    ],
)
def test_a_value_that_comes_by_an_alias_gets_one_of_its_own(before, after):
    assert rewritten(CONES + before, {("vision", "chase", "radius"): 9}, "a") == CONES + after


def test_a_value_that_another_setting_shares_is_not_touched():
    text = "movement: {run_speed: &v 3, walk_speed: *v}"
    assert "alias" in mistakes(rewritten, text, SPEED, "a")[0]
    assert "alias" in mistakes(rewritten, CONES + " *c", {("vision", "calm", "radius"): 9}, "a")[0]
