import json

from platformer import snapshots
from platformer.character.body import Body
from platformer.character.settings import MovementSettings
from platformer.recording.migration.graph import Graph, SavedNode
from platformer.world.simulation import Simulation
from tests.helpers import level


def graph_of(root):
    return Graph(json.loads(json.dumps(snapshots.encode(root))))


def decoded(graph):
    return snapshots.decode(graph.snapshot() | {"format": snapshots.FORMAT})


def test_a_graph_that_is_left_alone_gives_the_same_world():
    world = Simulation(level("P.o.G\n#####"))
    world.step(2)
    twin = decoded(graph_of(world))
    for each in world, twin:
        for _ in range(30):
            each.step(2)
    assert twin.frame() == world.frame()


def test_classes_and_fields_can_be_renamed_dropped_and_added():
    body = Body(1.0, 2.0)
    graph = graph_of([body, body, Body, MovementSettings(run_speed=3, jump_height=1)])
    graph.rename("character.Body", "character.Old")
    graph.rename_fields("character.Old", x="y", y="x")
    graph.drop_fields("character.MovementSettings", "jump_height")
    graph.add_fields("character.Old", vx=7.0)
    graph.rename("character.Old", "character.Body")
    graph.root.items.append(SavedNode("list", 1, (2, 3)))
    twin, same, kind, movement, added = decoded(graph)
    assert (twin.x, twin.y, twin.vx, kind, added) == (2, 1, 7, Body, [1, (2, 3)])
    assert twin is same
    assert (movement.run_speed, movement.jump_height) == (3, MovementSettings().jump_height)
