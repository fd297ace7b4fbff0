"""The sample is never made again: every release must open it whole, whatever its AI now does."""

from pathlib import Path

from platformer.reasons import describe
from platformer.recording.reader import Recording
from platformer.world.things.blocks import Block
from tests.cli.running import run
from tests.helpers import buttons, placed

SAMPLE = Path(__file__).parent / "samples" / "version-2.rec"


def total(rows, *parts):
    return [sum(len(getattr(row, part)) for row in rows) for part in parts]


def test_every_frame_opens_whole():
    with Recording(SAMPLE) as recording:
        frames = list(recording.frames())
    actors = [actor for frame in frames for actor in frame.actors]
    minds = [actor.mind for actor in actors if actor.mind]
    assert (len(frames), len(actors)) == (181, 1261)
    of_frames = total(frames, "events", "shots", "noises")
    kinds = [thing.kind for frame in frames for thing in frame.things]
    of_frames += [sum(map(kinds.count, ("door", "crumbling", "breakable"))), kinds.count("switch")]
    of_minds = total(minds, "rays", "arcs", "path", "route", "exits", "moves")
    assert (of_frames, of_minds) == ([54, 35, 48, 503, 170], [403, 22, 2109, 1146, 1184, 200])
    assert {actor.mode for actor in actors} == {"ground", "dash", "air", "flight", "ladder"}
    assert {actor.attack_name for actor in actors} == {None, "attack", "call", "hex"}
    assert {(actor.summoner, actor.summoned) for actor in actors} == {("", ""), ("witch", "minion")}
    assert frames[100].actors[0][:3] == ("player", 3.4999999999999996, 3.7333333333333387)
    reasons = {it for mind in minds for it in (mind.reason, mind.sight, mind.hearing) if it}
    for reason in reasons:
        assert describe(reason) != " ".join(map(str, reason))  # as a forgotten code would be


def test_its_level_and_inputs_open_whole():
    with Recording(SAMPLE) as recording:
        played = recording.run()
        assert recording.header.plugins == ("lucky",)
        assert [len(recording.level_at(tick).polygons) for tick in (139, 140)] == [0, 1]
        assert [len(recording.level_at(tick).enemies) for tick in (169, 170)] == [5, 4]
    boar, _, witch, *_ = (enemy.settings for enemy in played.level.enemies)
    assert boar.in_force(["rush"], ("hurt",)).movement.run_speed == 13
    assert (list(witch.summoned), len(placed(played.level, Block))) == (["minion"], 3)
    assert list(played.buttons) == buttons("20 R, 2 A, 25 -, 2 LX, 30 LU, 20 U, 2 8, 79 -")
    kinds = [command.type for commands in played.commands.values() for command in commands]
    assert kinds == ["hurt", "noise", "enter", "go_to", "change_terrain", "remove"]


def test_it_is_explained_without_its_plug_in():
    result = run("explain", SAMPLE)
    assert (result.status, result.err) == (0, "")
    assert "enters rush: time > paw_time (0.22 > 0.2)" in result.out
    assert "minion#2 (minion" in run("explain", SAMPLE, "--tick", 100).out


def test_one_of_a_loaded_world_begins_from_that_world():
    with Recording(SAMPLE.with_name("version-2-loaded.rec")) as recording:
        frames, world = list(recording.frames()), recording.run().first_world()

    def places(frame):
        return [(it.id, it.x, it.y, it.vx, it.health, it.state) for it in frame.actors]

    assert len(frames) == 91 and "grunt#1" in [actor.id for actor in world.actors]
    assert places(world.frame()) == places(frames[0])
