"""Actions and conditions in Python."""

import pytest

import platformer
from platformer import BadInput, Buttons
from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.rules.verbs import ACTIONS, EFFECTS
from tests.cli.running import run
from tests.library.hosts import TILE, at, box, play, yard


@pytest.fixture(autouse=True)
def plugins():
    before = set(ACTIONS), set(CONDITIONS)

    @platformer.action("hop", hops=1)
    def hop(me):
        me.memory["made"] = me.memory.get("made", 0) + me.grounded
        me.explain(f"hop {me.memory['made']} of {me.settings.hops}")
        return Buttons.RIGHT | (me.time * 60 % 8 < 4 and Buttons.JUMP)

    @platformer.condition("room_ahead", reach=3)
    def room_ahead(me):
        x, y = me.position
        wall = me.ray((x, y + 0.5), (x + me.settings.reach, y + 0.5))
        return wall and wall[0] - x

    yield
    forget(before)


def forget(before):
    for table, names in zip((ACTIONS, CONDITIONS), before, strict=True):
        for name in table.keys() - names:
            del table[name]


@pytest.fixture
def effects():
    before = dict(EFFECTS)
    yield
    EFFECTS.clear()
    EFFECTS.update(before)


def ruled(world, rule):
    settings = {"health": 9, "vars": {"n": 3}, "on": {"spawned": rule}}
    return world.add_enemy("grunt", at(10, 1), settings=settings)


def test_an_effect_gives_effects_as_they_are_written_in_yaml(effects):
    @platformer.effect("brood", spare=0)
    def brood(me):
        count = me.vars["n"] - me.settings.spare
        return [{"spawn": "brute", "count": count}, {"damage": "n * 2"}]

    world = yard()
    mother = ruled(world, {"brood": {"spare": 1}, "if": "n > 0"})
    world.step()
    assert [it.id for it in world.enemies][1:] == ["brute#1", "brute#2"] and mother.health == 3


def test_an_effect_wins_over_a_built_in_one_and_can_use_it(effects):
    platformer.effect("damage")(lambda me: {"damage": 4})
    world = yard()
    enemy = ruled(world, "damage")
    world.step()
    assert enemy.health == 5


@pytest.mark.parametrize("declare", [platformer.effect, platformer.action])
@pytest.mark.parametrize("settings", [{}, {"amount": 2}])
def test_a_plug_in_called_heal_leaves_the_shipped_heart_working(effects, declare, settings):
    declare("heal", **settings)(lambda me: None)
    world = yard()
    ruled(world, [{"damage": 2, "to": "player"}, {"spawn": "heart", "at": "player"}])
    for _ in range(60):
        world.step()
    assert world.player.health == world.player.max_health - 1


def test_a_mistake_in_what_an_effect_gives_names_the_effect(effects):
    platformer.effect("mend")(lambda me: {"hael": 1})
    world = yard()
    ruled(world, "mend")
    with pytest.raises(BadInput, match=r"the effect 'mend'.*Did you mean 'heal'"):
        world.step()


def minded(world, do="hop", until="false"):
    states = {"mine": {"do": do, "go": {"halt": until}}, "halt": {"do": "wait"}}
    return world.add_enemy("grunt", at(10, 1), settings={"start": "mine", "states": states})


@pytest.mark.parametrize("until", ["room_ahead(5) < 4", "room_ahead(reach=4.5) < 4"])
def test_they_take_settings_give_reasons_and_cast_rays_that_show(until):
    world = yard(box(20, 1, 21, 9))
    enemy = minded(world, {"hop": {"hops": 7}}, until)
    world.overlay()
    world.step()
    assert enemy.reason == "hop 1 of 7"
    rays = [line.points for line in world.overlay().lines]
    assert any(ray[0] == pytest.approx(at(10, 1.5)) and ray[-1][0] > 14 * TILE for ray in rays)
    assert "jumped" in [event.type for event in play(world, 300)]
    assert (enemy.state, 16 * TILE < enemy.position[0] < 19 * TILE) == ("halt", True)


def test_an_action_that_gives_none_is_done():
    platformer.action("nothing")(lambda me: None)
    enemy = minded(world := yard(), "nothing", "done")
    play(world, 2)
    assert enemy.state == "halt"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda me: 1 / 0, "raised ZeroDivisionError"),
        (lambda me: setattr(me, "position", (0, 0)), "raised AttributeError"),
        (lambda me: "left", "gave 'left'"),
    ],
)
@pytest.mark.parametrize("kind", ["action", "condition"])
def test_a_failure_names_the_plug_in_and_the_state(kind, function, message):
    getattr(platformer, kind)("faulty")(function)
    world = yard()
    minded(world, **{"do" if kind == "action" else "until": "faulty"})
    with pytest.raises(BadInput, match=f"{kind} 'faulty', in state 'mine' of grunt-1, {message}"):
        world.step()
    with pytest.raises(BadInput, match="cannot go on"):
        world.step()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: platformer.action("chase"), "built in"),
        (lambda: platformer.condition("sees"), "built in"),
        (lambda: platformer.action(len), "name must be a word"),
        (lambda: platformer.action("orbit", around=[]), "around must be"),
        (lambda: minded(yard(), {"hop": {"hopz": 2}}), "hopz"),
        (lambda: minded(yard(), {"hop": {"hops": "many"}}), "hops"),
        (lambda: minded(yard(), until="room_ahead(1, 2) < 3"), r"room_ahead\(reach\)"),
        (lambda: minded(yard(), until="room_ahead(far) < 3"), "reach"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(BadInput, match=message):
        mistake()


def test_without_its_plug_in_a_recording_opens_and_a_save_says_what_is_missing(tmp_path):
    with yard() as world:
        minded(world)
        world.record(tmp_path / "a.rec")
        play(world, 30)
    assert run("verify", tmp_path / "a.rec").status == 0
    saved = world.save()
    del ACTIONS["hop"]
    assert "hop 1 of 1" in run("explain", tmp_path / "a.rec").out
    verdict = run("verify", tmp_path / "a.rec")
    assert (verdict.status, "hop" in verdict.err) == (2, True)
    with pytest.raises(BadInput, match="hop"):
        platformer.World.load(saved)
