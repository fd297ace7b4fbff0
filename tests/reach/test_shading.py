"""The shading that the overlay and the editor draw, and the answers to a pointed ledge."""

from platformer.reach.shading import LiveReach
from platformer.world.commands import Retune
from platformer.world.simulation import Simulation
from tests.helpers import archetype, level

GRID = """
    ====..........
    ..............
    ..............
    ..............
    P.e.........G.
    #####..###..##
    #####..###..##
    #####..###..##
    #####..###^^##
    ##############
"""


def searched(*arguments, **options):
    reach = LiveReach(Simulation(level(GRID, **options)), *arguments)
    reach.work()
    return reach


def shades(reach):
    """By the tile under the middle of each stretch."""
    middles = ((shade, points[len(points) // 2]) for shade, points in reach.stretches)
    return {(int(x), y): shade for shade, (x, y) in middles}


def answer(reach, point):
    reach.point_at(point)
    reach.work()
    return reach.answer and reach.answer.text


def test_the_players_floors_and_answers():
    reach = searched()
    assert shades(reach).items() >= {(2, 5): "reached", (8, 5): "reached", (6, 1): "trap"}.items()
    assert answer(reach, (2, 10.2)).endswith("is 5.0 high, movement.jump_height is 3.3")
    assert answer(reach, (6, 1.2)).startswith("No way back: the ledge at ")
    assert answer(reach, (2, 5.2)) is None
    assert not reach.has_left((8.2, 5))
    assert reach.has_left((6, 1))


def test_an_enemy_has_its_own_reach_and_no_traps():
    found = shades(searched("e1", enemy={"movement": {"jump_height": 5.2}}))
    assert found[2, 10] == found[6, 1] == "reached"
    assert shades(searched("e1"))[6, 1] == "no way back"


def test_edits_that_wait_for_the_next_tick_count():
    higher = Retune(actors=("player",), settings=archetype(movement={"jump_height": 5.2}))
    reach = searched("player", [higher])
    assert (shades(reach)[2, 10], reach.findings) == ("reached", [])
