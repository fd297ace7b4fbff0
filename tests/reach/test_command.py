"""The `reach` command, its recordings, and what `check` makes of the same findings."""

import json
import math
from pathlib import Path

import pytest
from PIL import Image

from platformer.paths import SHIPPED_LEVELS
from platformer.recording.reader import Recording
from tests.cli.running import run
from tests.content.typing_files import write
from tests.reach.auditing import typed
from tests.reach.test_locks import GUARD, HALL, PERCH, SEALED, SWITCH

WELL = """
    #################
    ....K............
    P.k.K..........G.
    #########..######
    #########..######
    #########..######
    #########..######
    #################
"""


def test_a_sound_level_exits_with_0():
    result = run("reach", write("a.yaml", typed(HALL, SWITCH.format([3, 1], 0))), "--json")
    assert result.status == 0
    assert json.loads(result.out)["levels"] == [{"level": "a.yaml", "findings": [], "notes": []}]


def test_findings_are_printed_drawn_and_exit_with_1():
    result = run("reach", write("a.yaml", typed(HALL)), "--map", "a.png")
    assert result.status == 1
    assert result.out.startswith("a.yaml: goal: found no way from the start to the goal at 20.5,1")
    colours = {colour for _, colour in Image.open("a.png").getcolors(1 << 24)}
    assert {(40, 130, 235), (210, 30, 40)} <= colours
    assert run("reach", "a.yaml", "--map", "a.png").status == 2


def test_a_shipped_levels_map_does_not_say_where_it_is_installed():
    name = next(SHIPPED_LEVELS.glob("courses/*/*.yaml")).relative_to(SHIPPED_LEVELS)
    run("reach", name.with_suffix(""), "--map", "shipped.png")
    run("reach", write(name, (SHIPPED_LEVELS / name).read_text()), "--map", "copied.png")
    assert Image.open("shipped.png").tobytes() == Image.open("copied.png").tobytes()


def test_another_player_has_another_reach():
    write("config/ghost.yaml", "movement: {ghost: true}")
    assert run("reach", write("a.yaml", typed(HALL)), "--player", "ghost").status == 0


def walk_into(text, *flags):
    result = run("reach", write("a.yaml", text), "--record", "walks", "--json", *flags)
    assert "teleport" not in result.err
    (finding,) = json.loads(result.out)["levels"][0]["findings"]
    assert run("verify", finding["recording"]).status == 0
    with Recording(Path(finding["recording"])) as recording:
        return finding, list(recording.frames())


def test_a_recording_fetches_the_key_and_walks_into_the_trap():
    finding, frames = walk_into(typed(WELL))
    player = frames[-1].actors[0]
    assert finding["kind"] == "trap"
    assert math.dist(finding["at"], (player.x, player.y)) < 2


def test_a_recording_dies_and_starts_again_behind_the_doors():
    _, frames = walk_into(typed(SEALED, SWITCH.format([4.5, 1], 2)))
    events = [it.type for frame in frames for it in frame.events]
    story = [it for it in events if it in ("switched", "checkpoint", "died", "respawned", "won")]
    assert story == ["switched", "checkpoint", "died", "respawned"]
    assert 7 < frames[-1].actors[0].x < 15


def test_a_recording_shoots_the_guard_from_the_safe_spot():
    rest = GUARD % ("brute", "{vision: {always_aware: true}, movement: {jump_height: 1}}")
    _, frames = walk_into(typed(PERCH, rest), "--player", "archer")
    assert {it.actor for frame in frames for it in frame.events if it.type == "hit"} == {"bob"}


def test_check_warns_at_the_cell_and_once_for_coins_behind_one_door():
    write("a.yaml", typed(WELL))
    assert run("check", "a.yaml").err.startswith(
        "a.yaml:8:12: warning: the player can be trapped at 9."
    )
    write("b.yaml", typed(HALL.replace("....G.", "ooo...")))
    result = run("check", "b.yaml")
    assert "That keeps the player from 2 more" in result.err
    assert result.err.count("no way to the coin") == 1


def test_check_does_not_vouch_for_a_level_whose_search_stopped(monkeypatch):
    write("a.yaml", "grid: |\n  .P....G.\n  ########\n")
    assert run("check", "a.yaml").err == "Checked 1 level: all is well.\n"
    monkeypatch.setattr("platformer.checking.levels._LONGEST", -1)
    result = run("check", "a.yaml")
    assert "the search stopped at its limit" in result.err
    assert result.err.endswith("no mistakes found, but a.yaml could not be checked in full.\n")


@pytest.mark.parametrize(
    ("campaign", "flags", "status", "note"),
    [
        ("[boots, gap]", (), 0, "it takes game.dash to be 1, as boots leaves it"),
        ("[boots, gap]", ("--var", "game.dash=0"), 1, ""),
        ("[gap, boots]", (), 0, "But the level boots can change game.dash"),
        ("[gap]", (), 1, ""),
    ],
)
def test_a_move_may_be_unlocked_in_another_level(campaign, flags, status, note):
    kinds = "items: {boots: {take: {let: {game.dash: 1}}}}"
    write("game.yaml", f"campaign: {campaign}\nvars: {{dash: 0}}\n{kinds}")
    dasher = "{when: game.dash, set: {movement: {dash: {distance: 6}}}}"
    write("config/player.yaml", f"phases: {{dasher: {dasher}}}")
    write("levels/boots.yaml", typed("P.b.G\n#####", "  b: {item: boots}"))
    write("levels/gap.yaml", typed("P............G\n###.........##"))
    result = run("reach", "levels/gap.yaml", *flags)
    assert result.status == status
    assert note in result.err
