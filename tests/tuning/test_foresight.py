"""What a trail foretells is what then happens."""

from platformer.tuning.foresight import FORESEEN, Foresight
from platformer.world.commands import Retune
from platformer.world.simulation import Simulation
from tests.helpers import AWARE, archetype, buttons, level, run, track

GAP = """
    ..............................
    .P...........E..............e.
    ######...#########...#########
"""
HUNTER = AWARE | {"navigation": {"kind": "planner"}}
BYSTANDER = archetype(start="post", states={"post": {"do": "wait"}})


def chase():
    world = Simulation(level(GAP, enemy=HUNTER))
    world.obey(Retune(actors=("e2",), settings=BYSTANDER))
    return world


def foreseen(*arguments, subject="e1"):
    foresight = Foresight(*arguments)
    foresight.work()
    return foresight.trails(subject)


def test_a_trail_is_what_then_happens_and_looking_changes_nothing():
    world, unseen, script = chase(), chase(), "20 R, 10 J"
    trails = foreseen(world, (), buttons(script))
    frames = run(world, f"{script}, {FORESEEN - 30} -")
    assert frames == run(unseen, f"{script}, {FORESEEN - 30} -")
    for name, trail in trails.items():
        assert [*trail.feet.values()][1:] == [(it.x, it.y) for it in track(frames, name)]
    assert {"jump", "state"} <= {mark.kind for mark in trails["e1"].marks}
    assert "hit" in {mark.kind for mark in trails["player"].marks}


def test_only_those_that_it_meets_have_trails():
    assert [*foreseen(chase())] == ["e1", "player"]
    assert [*foreseen(chase(), subject="e2")] == ["e2"]
    assert foreseen(chase(), subject="nobody") == {}


def test_a_change_that_waits_bends_the_trail():
    weak = Retune(actors=("e1",), settings=archetype(HUNTER, movement={"jump_height": 0}))
    assert foreseen(chase())["e1"].feet[FORESEEN][0] < 6
    assert foreseen(chase(), [weak])["e1"].feet[FORESEEN][0] > 8
