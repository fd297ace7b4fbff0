"""Triggers, the effects that tell a story, and what a respawn undoes."""

import pytest

from platformer import snapshots
from platformer.content.load import Options, load_level
from platformer.world.commands import Hurt, ReplaceLevel, Teleport
from tests.content.typing_files import mistakes, write
from tests.helpers import events, run, states
from tests.world.stories import story, story_file, texts


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


ARENA = """
    ...D............
    P..D.......a....
    ################
"""
WAVES = """
vars: {wave: 0}
triggers:
  - box: [6, 1, 7, 4]
    do: [{shut: gate}, {spawn: dummy, at: pen, count: 2, group: first}, {let: {level.wave: 1}},
         {give: key}, {spawn: coin, at: [7.5, 1]}, {spawn: coin, at: [14, 2]}]
  - {when: level.wave == 1 and alive(first) == 0, do: {open: gate}}
"""


def die(world):
    world.step(commands=[Teleport(to=(0.5, -5))])
    frames = run(world, 55)
    assert events(frames, "respawned")
    return frames[-1]


def is_open(frame):
    return [state for _, state, _ in states(frame, "door")] == ["gone"]


def test_a_wave_shuts_the_gate_until_it_is_beaten():
    world = story(ARENA, WAVES)
    frame = run(world, "55 R")[-1]
    assert [(it.team, it.facing) for it in frame.actors[1:]] == [("enemies", -1)] * 2
    assert [it.x for it in frame.actors[1:]] == pytest.approx([11.5, 12.4], abs=0.11)
    assert (is_open(frame), frame.vars) == (False, (("level.wave", 1),))
    assert [why for _, why in frame.unmet] == ["trigger 2 waits: alive(first) == 0, it is 2"]
    world.step(commands=[Hurt(actor=it.id, damage=1) for it in world.enemies])
    assert is_open(world.frame())


def test_a_respawn_undoes_a_wave_which_can_then_come_again():
    world = story(ARENA, WAVES)
    assert dict(run(world, "55 R")[-1].actors[0].items) == {"key": 1, "coin": 1}
    frame = die(world)
    assert (len(frame.actors), frame.actors[0].items, frame.vars) == (1, (), (("level.wave", 0),))
    assert is_open(frame) and not states(frame, "item", "trigger")
    frame = run(world, "55 R")[-1]
    assert (len(frame.actors), is_open(frame)) == (3, False)


def test_a_checkpoint_keeps_what_triggers_did_and_their_survivors_start_again():
    world = story(ARENA.replace("....a", "..C.a"), WAVES)
    run(world, "75 R")
    world.step(commands=[Hurt(actor="dummy#1", damage=1)])
    frame = die(world)
    assert [it.id for it in frame.actors if it.health] == ["player", "dummy#2"]
    assert (is_open(frame), frame.vars) == (False, (("level.wave", 1),))


@pytest.mark.parametrize(("row", "is_kept"), [("P......a", False), ("P..C...a", True)])
def test_effects_that_were_put_off_belong_to_their_trigger(row, is_kept):
    later = (
        "[{spawn: dummy, at: pen, after: 1}, {let: {level.n: level.n + 1}, after: 1, repeat: 3}]"
    )
    world = story(
        f"{row} ########", f"vars: {{n: 0}}\ntriggers: [{{box: [2, 1, 3, 2], do: {later}}}]"
    )
    run(world, "30 R, 50 -")
    die(world)
    frame = run(world, 120)[-1]
    assert (len(frame.actors), frame.vars) == (1 + is_kept, (("level.n", 3 * is_kept),))


@pytest.mark.parametrize(("times", "fired"), [("", 1), ("times: 2, ", 2), ("times: 0, ", 3)])
def test_it_fires_as_it_begins_to_hold_and_at_most_so_many_times(times, fired):
    world = story(".P...... ########", f"triggers: [{{{times}box: [4, 1, 8, 3], do: {{say: Hi}}}}]")
    frames = run(world, "50 R, 50 L, 50 R, 50 L, 50 R")
    assert (
        texts(frames, "triggered", "cause") == ["trigger 1 fires: the player is in its box"] * fired
    )


def test_an_edit_of_the_level_does_not_fire_a_trigger_again():
    world = story(".P. ###", "triggers: [{do: {give: coin}}]")
    run(world, 2)
    world.step(commands=[ReplaceLevel(level=world.level.model_copy(update={"name": "Other"}))])
    assert run(world, 2)[-1].coins == 1


def test_a_saved_world_goes_on_with_its_triggers_and_still_undoes_them():
    world = story(ARENA, WAVES)
    run(world, "55 R")
    for twin in snapshots.copy(world), snapshots.decode(snapshots.encode(world)):
        assert die(twin) == die(snapshots.copy(world))


def test_lines_are_said_in_turn_and_outlast_their_speaker():
    world = story(
        "P... ####",
        "enemies: [{archetype: dummy, id: elder, at: [3, 1]}]\n"
        "triggers: [{do: [{say: [Hello., Find the key.], to: elder}, {remove: , to: elder}]}]",
    )
    frames = run(world, 300)
    assert texts(frames, "said") == ["Hello.", "Find the key."]
    assert [it[:3] for it in frames[60].speech] == [("elder", "Hello.", 3)]
    assert frames[-1].speech == ()


@pytest.mark.parametrize(("effect", "leads_to"), [("win", ""), ("{exit: cave}", "cave")])
def test_an_effect_wins_the_level(effect, leads_to):
    world = story("P... ####", f"triggers: [{{when: x > 2, do: {effect}}}]")
    assert [run(world, script)[-1].won for script in ("5 R", "20 R")] == [False, True]
    assert world.things.exit == leads_to


def test_a_heart_heals_one_and_is_left_alone_at_full_health():
    hurt = "triggers: [{when: x > 5, do: [{damage: 1}, {teleport: [3, 1]}]}]"
    world = story("P.hh..... #########", hurt)
    frames = run(world, "60 R")
    assert len(texts(frames, "took")) == len(texts(frames, "healed")) == 1
    assert frames[-1].actors[0].health == 5


def test_an_item_unlocks_a_move_and_a_flag_starts_with_it_unlocked():
    write("game.yaml", "vars: {dash: 0}\nitems: {boots: {take: [{let: {game.dash: 1}}]}}")
    dasher = (
        "player: {set: {phases: {a: {when: game.dash, set: {movement: {dash: {distance: 4}}}}}}}"
    )

    def dashes(script, **options):
        return len(events(run(story("P.b...... #########", dasher, **options), script), "dashed"))

    assert (dashes("2 -, 1 X"), dashes("20 R, 1 X")) == (0, 1)
    assert dashes("2 -, 1 X", vars=(("game.dash", 1),)) == 1


def test_a_dropped_item_lies_on_the_floor_and_is_taken_again_only_after_a_step_away():
    world = story("..P.... #######", "triggers: [{do: [{give: key, count: 1}, {drop: key}]}]")
    frame = run(world, 20)[-1]
    assert ([it.made for it in frame.things if it.made], frame.actors[0].items) == (
        [("key", 2.5, 1)],
        (),
    )
    assert run(world, "20 R, 30 L")[-1].actors[0].items == (("key", 1),)


def test_the_key_of_one_who_dies_in_a_pit_is_left_where_it_began():
    jailer = "{on: {died: {spawn: key}}, states: {stand: {do: {press: R}}}}"
    world = story(
        "P....... #####...", f"enemies: [{{archetype: dummy, at: [3, 1], set: {jailer}}}]"
    )
    assert [it.made for it in run(world, 120)[-1].things] == [("key", 3, 1)]


def test_an_enemy_goes_for_the_nearest_item_and_is_self_in_its_take():
    thief = "{vars: {loot: 0}, states: {stand: {do: {go_to: boots}}}}"
    world = story(
        "P.b......b... #############",
        "items: {boots: {by: anyone, if: has(boots) < 1,"
        " take: [{let: {loot: 5}}, {spawn: walker}]}}\n"
        f"enemies: [{{archetype: dummy, at: [7, 1], set: {thief}}}]",
    )
    frames = run(world, 100)
    assert [(it.actor, it.x) for _, it in events(frames, "took")] == [("dummy-1", 9.5)]
    assert frames[-1].actors[1].vars == (("loot", 5),)
    assert [it.id for it in frames[-1].actors[2:]] == ["walker#1"]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("triggers: [{do: {open: gaet}}]", "12:24: triggers.do.open: there is no door called"),
        ("triggers: [{do: {spawn: grunt, at: pin}}]", "Did you mean 'pen'?"),
        ("triggers: [{do: {spawn: hart}}]", "no archetype or item called 'hart'"),
        ("triggers: [{when: has(gem), do: win}]", "there is no item called 'gem'"),
        ("triggers: [{when: level.wave > 1, do: win}]", "there is no variable called"),
        ("triggers: [{box: [3, 1, 2, 2], do: win}]", "a box is [left, bottom, right, top]"),
        ("triggers: [{do: {close: gate}}]", "Did you mean 'shut'?"),
        ("triggers: [{when: x > 1}]", "needs 'do'"),
        ("items: {heart: {take: {hael: 2}}}", "Did you mean 'heal'?"),
        ("items: {heart: {if: helth < 2}}", "12:21: items.heart.if: there is no name"),
    ],
)
def test_a_mistake_is_named_where_it_stands(more, words):
    [found] = mistakes(load_level, story_file("PhDa ####", more))
    assert words in found


def test_a_flag_reaches_those_whom_a_trigger_spawns():
    loaded = load_level(story_file(ARENA, WAVES), Options(sets=("dummy:health=7",)))
    assert (loaded.level.player.settings.summoned["dummy"].health, loaded.notices) == (7, ())


def test_an_item_that_is_not_in_a_level_may_name_the_doors_of_another():
    write("game.yaml", "items: {boots: {take: {open: vault}}}")
    assert "boots" in story("P. ##").level.items
