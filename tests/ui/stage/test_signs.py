"""A shut door says why, and the way to what opens it."""

import pytest

from platformer.world.archetype import Spawn
from platformer.world.commands import Teleport
from platformer.world.simulation import Simulation
from platformer.world.things.posts import GoalPost
from tests.helpers import archetype, level
from tests.ui.playing import changed, grab, picture, staged

FIELD = "..P" + "." * 27 + "\n" + "#" * 30
DOOR = {"kind": "door", "id": "gate", "box": (10, 1, 11, 9)}
BLIND = archetype({"vision": {"calm": {"radius": 0}}, "behaviour": {"idle_time": (99, 99)}})


def field(enemies=(), **more):
    plain = level(FIELD, enemies=enemies)
    return type(plain).model_validate({**dict(plain), **more})


def guard(id, x, **more):
    return Spawn(id=id, at=(x, 1), settings=BLIND, **more)


def words(course, at):
    from platformer.ui.stage.signs import Signs

    world = Simulation(course)
    world.step(0, [Teleport(to=at)])
    notice = Signs(course).read(world.frame(), at)
    return notice and notice.text


@pytest.mark.parametrize(
    ("at", "said"), [((9, 1), "Locked. Beat its 2 guards  ◄"), ((5, 1), None), ((10.5, 9), None)]
)
def test_a_guarded_door_counts_its_guards_to_whoever_is_at_it(window, at, said):
    door = DOOR | {"guards": ("a", "b")}
    assert words(field(things=[door], enemies=[guard("a", 4), guard("b", 25)]), at) == said


def test_a_door_points_to_its_switch_until_it_opens(window):
    def with_switch_at(x):
        return field(things=[DOOR, {"kind": "switch", "at": (x, 1), "opens": ("gate",)}])

    assert words(with_switch_at(20), (9, 1)) == "Locked. Find its switch  ►"
    assert words(with_switch_at(9), (9, 1)) is None


def test_the_goal_speaks_only_while_it_is_shut(window):
    guarded = field(things=[GoalPost(at=(9, 1))], enemies=[guard("a", 25, guards_goal=True)])
    assert words(guarded, (9, 1)) == "Locked. Beat its guard  ►"
    assert words(field(things=[GoalPost(at=(9, 1))]), (7.5, 1)) is None


def test_a_guard_wears_its_doors_mark(window):
    plain, guarded = (
        staged(
            window, field(things=[GoalPost(at=(29, 1))], enemies=[guard("a", 8, guards_goal=it)])
        )[0]
        for it in (False, True)
    )
    left, bottom, right, _ = changed(plain, picture(window, plain), picture(window, guarded))
    assert 7 < left < right < 8 and bottom > 2


def test_the_bar_stays_up_between_two_fights_and_then_points_to_the_goal(window):
    guards = [guard("a", 8, guards_goal=True), guard("b", 20, guards_goal=True)]
    scene, (*_, frame) = staged(window, field(things=[GoalPost(at=(29, 1))], enemies=guards))

    def banner(frame):
        window.clear()
        scene.draw_hud(frame)
        return grab().crop((480, 0, 800, 80))

    one_left = banner(frame._replace(actors=frame.actors[:2]))
    none_left = banner(frame._replace(actors=frame.actors[:1], things=()))
    assert len(banner(frame).getcolors(1 << 16)) == 1
    assert len(one_left.getcolors(1 << 16)) > 1 < len(none_left.getcolors(1 << 16))
    assert one_left != none_left
