"""A navigator that is copied or saved in mid-thought goes on exactly as the original does."""

import json
import random

import pytest

from platformer import snapshots
from platformer.character.body import Body
from platformer.navigation.guessing.links import Exits, Link
from platformer.navigation.kinds.registry import KINDS
from platformer.navigation.navigator import Goal
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.move import steering_for
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.sensors.probe import Probe
from platformer.snapshots.classes import fields_of
from platformer.world.simulation import Simulation
from tests.courses.survey import any_course
from tests.navigation.untidy_ticks import untidy_level


def ghost_of_the_enemy(level):
    """A navigator with a body of its own, and so small a budget that it is often in mid-thought."""
    enemy = Simulation(level).enemies[0]
    settings, body = level.enemies[0].settings, Body(enemy.body.x, enemy.body.y)
    enemy.controller.place(body, 0)
    probe = Probe(body, enemy.controller, settings.sensors)
    return KINDS[settings.navigator](probe, settings.navigation, random.Random(0), Planning(120))


def advance(navigator, goal, tick):
    buttons = navigator.steer(goal, tick)
    navigator.planning.end_tick(0)
    navigator.controller.step(navigator.body, buttons, tick)
    return (
        buttons,
        navigator.body.x,
        navigator.body.y,
        navigator.reason,
        navigator.planning.work_done,
    )


def saved_and_loaded(navigator):
    return snapshots.decode(json.loads(json.dumps(snapshots.encode(navigator))))


def goes_on_alike(level, ticks=150):
    original, twin, goal = (
        ghost_of_the_enemy(level),
        ghost_of_the_enemy(level),
        Goal(*level.player.at),
    )
    thinking = 0
    for tick in range(1, ticks):
        assert advance(twin, goal, tick) == advance(original, goal, tick)
        thinking += twin.planning.busy
        if tick % 67 == 9:
            twin = saved_and_loaded(twin)
        elif tick % 11 == 2:
            twin = snapshots.copy(twin)
    assert thinking


@pytest.mark.parametrize("family", ["caves", "movers", "pistons", "medleys", "springs"])
def test_on_a_course(family):
    goes_on_alike(any_course(family, 1))


def test_while_it_improvises(monkeypatch):
    monkeypatch.setattr(NavGraph, "moves", lambda *_: iter(()))
    goes_on_alike(any_course("gaps", 1))


@pytest.mark.parametrize("seed", [1, 3], ids=["careful", "grid"])
def test_another_kind(seed):
    goes_on_alike(untidy_level(seed))


def fields(link):
    values = dict(zip(*fields_of(Link).read(link), strict=True))
    return values | {"exits": None, "source": None, "onto": None, "node": link.node[1:]}


def test_a_packed_link_keeps_every_field():
    lift = Simulation(any_course("movers", 1)).terrain.movers[0]
    link, exits = Link("leap", lift, (1.0, 2.0), lift, (3.0, 4.0)), Exits((), (0, 0, 9, 9))
    for number, (name, value) in enumerate(fields(link).items(), 2):
        if isinstance(value, bool):
            setattr(link, name, True)
        elif isinstance(value, int | float):
            setattr(link, name, type(value)(number))
    link.move, link.candidates, link.doubted = steering_for(5.0), (steering_for(6.0),), False
    exits.add([link])
    for again in snapshots.copy, saved_and_loaded:
        twin, its_exits = again([link, exits])
        assert fields(twin) == fields(link) and twin is not link and its_exits.links == [twin]
        assert twin.source is twin.onto and twin.source is not lift


@pytest.mark.parametrize("family", ["pistons", "medleys"])
def test_copies_share_the_links_until_one_changes(family):
    level = any_course(family, 1)
    navigator, goal, shared = ghost_of_the_enemy(level), Goal(*level.player.at), 0
    for tick in range(1, 200):
        before = {exits: exits.recipe()[2] for exits in navigator.graph._exits.values()}
        advance(navigator, goal, tick)
        for exits, packed in before.items():
            assert exits.recipe()[2] == tuple(it for link in exits.links for it in link.pack())
            shared += exits.recipe()[2] is packed
    assert shared > 100
