"""Minds in other bodies: crawlers and ghosts. And whom they target."""

import pytest
import yaml

from platformer.world.archetype import Spawn
from platformer.world.commands import Hurt
from platformer.world.simulation import Simulation
from tests.brain.scenes import STURDY, said, scene, settings
from tests.helpers import changes, events, level, merged, run, track

AWARE = "vision: {always_aware: true}\nbehaviour: {alert_time: 0}\n"
SMALL = "body: {width: 0.8, height: 0.6}\nattack: {kind: contact}\n"
CRAWLER = SMALL + "movement: {clings: true, walk_speed: 3, run_speed: 5}\n"
GHOST = SMALL + "movement: {ghost: true}\n"
DUMMY = "health: 10\nstart: a\nstates: {a: {}}\n"


def first_hit(frames, victim="player"):
    return events(frames, "hit", victim)[0][0]


@pytest.mark.parametrize(
    ("top", "word"), [("..P......", "clockwise"), ("......P..", "anticlockwise")]
)
def test_a_crawler_chases_the_shorter_way_round(top, word):
    block = f"""
        {top}
        ..#####..
        ..#####..
        ....e....
        .........
        .........
    """
    frames = run(scene(block, e=AWARE + CRAWLER, player=STURDY), 120)
    assert first_hit(frames) < 90 and f"crawls {word}" in said(frames)[0]


def test_a_crawler_chases_over_slopes_walls_and_a_ceiling():
    cave = r"""
        ################
        #..............#
        #.P............#
        ####...........#
        #.......#......#
        #....../##\..E.#
        ################
    """
    assert first_hit(run(scene(cave, e=AWARE + CRAWLER, player=STURDY), 400)) < 330


def test_a_crawler_lets_go_of_a_block_that_does_not_lead_to_its_target():
    island = """
        ...e.....
        ..###....
        .........
        .........
        .......P.
        #########
    """
    frames = run(scene(island, e=AWARE + CRAWLER, player=STURDY), 200)
    assert first_hit(frames) and any("lets go" in it for it in said(frames))


def test_a_crawler_patrols_round_corners_and_stays_near_home():
    pillar = """
        ...e...#..
        ...#...#..
        ...#...#..
        ...#...#..
        ...#...#.P
        ##########
    """
    blind = "vision: {calm: {radius: 0}}\nbehaviour: {idle_time: [0, 0], patrol_time: [0.6, 1]}"
    steps = track(run(scene(pillar, e=CRAWLER + blind), 900))
    assert {round(it.x, 1) for it in steps if it.mode == "cling"} == {2.6, 4.4}
    assert min(it.y for it in steps) > 1


def test_a_walking_crawler_turns_back_at_spikes_and_at_the_edge_of_the_level():
    yard = """
        ...........P
        ....#.....##
        .e..#..^..##
        ############
    """
    frames = run(scene(yard, e=CRAWLER + "start: a\nstates: {a: {do: walk}}"), 600)
    turns = [it for it in said(frames) if it.startswith("turns")]
    assert "spikes" in turns[0] and "edge" in turns[1] and not events(frames, "hit")


def test_a_stunned_crawler_falls_even_if_it_is_anchored():
    world = scene(
        "#####\n..e..\n.....\nP....\n#####", e=CRAWLER + DUMMY + "defence: {anchored: on}"
    )
    assert track(run(world, 30))[-1].mode == "cling"
    world.step(0, [Hurt(actor="e1", damage=1)])
    assert track(run(world, 60))[-1].y == 1


@pytest.mark.parametrize("kind", ["direct", "grid"])
def test_a_ghost_sees_and_comes_through_rock_and_spikes(kind):
    crypt = """
        ....###.....
        .P^^###.E...
        ############
    """
    senses = "vision: {calm: {radius: 12}}\nbehaviour: {alert_time: 0}\n"
    frames = run(scene(crypt, e=GHOST + senses + f"navigation: {{kind: {kind}}}"), 150)
    assert first_hit(frames) and not events(frames, "hit", "e1")
    assert max(it.y for it in track(frames)) < 2.5


def test_a_ghost_patrols_through_a_wall_but_not_out_of_the_level():
    text = GHOST + "start: a\nstates: {a: {do: run}}"
    xs = [it.x for it in track(run(scene("P......\n#......\n#e.##..\n#######", e=text), 300))]
    assert (min(xs), max(xs)) == pytest.approx((0.4, 6.6), abs=0.5)


def test_a_ghost_that_turns_solid_inside_a_wall_comes_out_of_it():
    text = SMALL + "start: a\nstates: {a: {set: {movement: {ghost: true}}, do: {press: RW}, "
    text += "go: {b: time > 0.6}}, b: {}}"
    steps = track(run(scene("P.....\n#e##..\n######", e=text), 90))
    assert any(2.5 < it.x < 3.5 and it.y == 1 for it in steps) and steps[-1].y == 2


def test_a_ghost_holds_a_shot_that_a_wall_would_stop():
    text = AWARE + "movement: {ghost: true}\nattack: {kind: ranged, reach: 12}"
    frames = run(scene("...#.....\n.P.#...E.\n#########", e=text, player=STURDY), 200)
    assert first_hit(frames) and not events(frames, "blocked")


def test_nobody_targets_the_ignored_until_that_ends():
    shy = "team: red\nstart: a\n"
    shy += "states: {a: {set: {defence: {ignored: on}}, go: {b: time > 1}}, b: {}}"
    frames = run(scene("P........s.E\n############", s=shy, e=AWARE + DUMMY), 240)
    assert changes(it.target for it in track(frames)) == ["player", "s1"]
    frames = run(scene("P.E\n###", e=AWARE, player="defence: {ignored: true}"), 60)
    assert {it.target for it in track(frames)} == {None}


@pytest.mark.parametrize(("prefer", "targets"), [("nearest", ["a1"]), ("weakest", ["a1", "b1"])])
def test_it_can_target_allies_and_the_weakest_by_share_of_health(prefer, targets):
    medic = AWARE + DUMMY + f"target: {{among: allies, prefer: {prefer}}}"
    small = DUMMY.replace("10", "2")
    world = scene("Pe..a..b\n########", e=medic, a=small, b=DUMMY)
    frames = run(world, 5)
    world.step(0, [Hurt(actor="b1", damage=3)])
    assert changes(it.target for it in track(frames + run(world, 60))) == targets


HILL = {"points": ((5, 1), (11, 1), (12, 4), (9, 6.5), (4, 4))}  # it overhangs on both sides
FERRY = {"size": (4, 1), "path": ((5, 4.5), (12, 5.5)), "speed": 2}


@pytest.mark.parametrize(
    ("start", "at", "ground"),
    [
        ((14, 1), (2, 1), {"polygons": [HILL]}),
        ((6, 5), (5, 3.4), {"platforms": [FERRY]}),
        ((6, 5), (5, 3.4), {"platforms": [FERRY | {"spin": 5}]}),
    ],
    ids=["polygon", "platform", "turning platform"],
)
@pytest.mark.parametrize(
    "mind", [AWARE, "start: a\nstates: {a: {do: walk}}"], ids=["chase", "walk"]
)
def test_a_crawler_goes_over_a_polygon_and_round_a_moving_platform(start, at, ground, mind):
    crawler = Spawn(id="e1", at=at, settings=settings(CRAWLER + mind))
    hall = "................\n" * 9 + "################"
    frames = run(Simulation(level(hall, start=start, enemies=[crawler], **ground)), 420)
    before_the_hit = track(frames[: first_hit(frames)])
    assert {it.mode for it in before_the_hit} == {"cling", "ground"}


@pytest.mark.parametrize(
    "change",
    [
        "attack: {kind: beam}",
        "attack: {kind: blast}",
        "attack: {kind: none}",
        "attack: {hurts: everyone}",
        "attack: {lock: 0.5}",
        "attack: {range: 3}",
        "attack: {range: 3, returns: true}",
        "attack: {homing: 200}",
        "attack: {pierce: 1, hurts: everyone}",
        "attack: {bounces: 1, angle: -40}",
        "movement: {ghost: true}",
        "movement: {clings: true}",
        "defence: {invulnerable: true}",
        "defence: {ignored: true}",
        "target: {among: allies}",
    ],
)
def test_a_states_set_does_what_the_archetype_itself_would(change):
    yard = """
        #...........#
        #......#....#
        #P.a..E#....#
        #############
    """
    fighter = "{vision: {always_aware: true}, health: 9, start: s, "
    fighter += "states: {s: {do: [{attack: attack}, {press: 70 R}]}}, "
    fighter += (
        "attack: {kind: ranged, reach: 9, windup: 0.5, interruptible: false, count: 3, spread: 40}}"
    )
    archer = "attack: {kind: ranged, reach: 9, pierce: 1, windup: 0, knockback: 0}"

    def story(*changes):
        text = yaml.safe_dump(merged(*map(yaml.safe_load, (fighter, *changes))))
        world = scene(yard, e=text, a=DUMMY, player=archer)
        frames = run(world, "1 A, 14 -, 25 J, 80 -")
        return [([(it.x, it.y, it.health) for it in f.actors], f.shots) for f in frames]

    expected = story(change)
    assert story(f"states: {{s: {{set: {{{change}}}}}}}") == expected != story()
