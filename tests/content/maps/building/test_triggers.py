"""Triggers and exits, placed in a map by class and properties."""

import pytest

from platformer.character.buttons import RIGHT
from platformer.content.errors import BadInput
from platformer.world.simulation import Simulation
from platformer.world.things.posts import GoalPost
from platformer.world.things.trigger import Trigger
from tests.content.maps import ldtk
from tests.content.maps.building.test_items import TUNNEL, furnished
from tests.content.maps.tiled import box, said
from tests.helpers import placed

PEN = box(7, 2, attributes='type="mark" name="pen"')
GATE = box(5, 1, 1, 2, 'type="door" name="gate"', open="true")
AMBUSH = ["shut: gate", "{spawn: grunt, at: pen, count: 2, group: wave}"]


def trigger(width=1, height=2, **values):
    return box(2, 1, width, height, 'id="7" type="trigger"', **values)


def in_tiled(folder):
    return furnished(folder, PEN, GATE, trigger(do="&#10;".join(f"- {it}" for it in AMBUSH)))


def in_ldtk(folder):
    cast = ldtk.entities(
        ldtk.entity("Player", 0.5),
        ldtk.entity("Mark", 7.5, id="pen"),
        ldtk.entity("Door", 5.5, size=(16, 32), id="gate", open=True),
        ldtk.entity("Trigger", 2.5, size=(16, 32), do=AMBUSH),
    )
    return ldtk.load_room(folder, cast, ldtk.grid(TUNNEL))


@pytest.mark.parametrize("make", [in_tiled, in_ldtk])
def test_a_trigger_shuts_a_door_and_spawns_at_a_mark(tmp_path, make):
    world = Simulation(make(tmp_path).level)
    for _ in range(60):
        world.step(RIGHT)
    assert [enemy.body.x > 6 for enemy in world.enemies] == [True, True]
    assert (4 < world.player.body.x < 5, world.level.goals) == (True, ())


def test_a_point_with_a_condition_holds_anywhere_and_reads_the_level_files_variables(tmp_path):
    point = trigger(0, 0, when="level.wave == 0", do="let: {level.wave: 1}", times=0)
    level = furnished(tmp_path, point, hints="vars: {wave: 0}").level
    assert [(it.box, it.times) for it in placed(level, Trigger)] == [(None, 0)]
    world = Simulation(level)
    world.step()
    assert world.frame().vars == (("level.wave", 1),)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"do": "opn: gate"}, "Did you mean 'open'"),
        ({"do": "open: gaet"}, "Did you mean 'gate'"),
        ({"do": "{spawn: grunt, at: pne}"}, "Did you mean 'pen'"),
        ({"do": "[win"}, "do:"),
        ({"do": "win", "when": "helth > 1"}, "Did you mean 'health'"),
        ({"do": "win", "times": "often"}, "times"),
    ],
)
def test_a_mistake_names_its_object(tmp_path, values, cause):
    other = box(3, 1, 1, 2, 'type="trigger"', do="shut: gate")
    with pytest.raises(BadInput, match=cause) as refusal:
        furnished(tmp_path, PEN, GATE, other, trigger(**values))
    assert 'map.tmx: object 7 "trigger"' in str(refusal.value)


def test_another_games_trigger_is_only_listed(tmp_path):
    loaded = furnished(tmp_path, trigger(event="level", to="map2"))
    assert (placed(loaded.level, Trigger), '"trigger" (1)' in said(loaded)) == ((), True)


@pytest.mark.parametrize(
    ("kind", "values", "leads_to"),
    [
        ("exit", {"level": "cellar"}, "cellar"),
        ("goal", {"exit": "secret/cellar"}, "secret/cellar"),
        ("door", {"exit": "cellar"}, "cellar"),
        ("door", {"exit": "true"}, ""),
        ("door", {"Level": "cellar"}, ""),
        ("exit", {"level": "2"}, ""),
        ("exit", {"level": "../maps/two.tmx"}, ""),
    ],
)
def test_an_exit_leads_to_the_level_that_it_names(tmp_path, kind, values, leads_to):
    level = furnished(tmp_path, box(6, 2, attributes=f'type="{kind}"', **values)).level
    assert placed(level, GoalPost) == (GoalPost(at=(6.5, 1), exit=leads_to),)
