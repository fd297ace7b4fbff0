"""Copying and saving graphs, apart from any world."""

import json
import math
import random
import re
from collections import Counter, defaultdict, deque
from pathlib import Path

import pytest

import platformer
from platformer import snapshots
from platformer.character.body import Body
from platformer.character.settings import MovementSettings
from platformer.physics.pieces import Piece
from platformer.sensors.notes import Arc


def through_json(graph):
    return snapshots.decode(json.loads(json.dumps(snapshots.encode(graph))))


def stored(kind, node):
    return {"format": snapshots.FORMAT, "root": {"#": 0}, "kinds": [kind], "nodes": [node]}


both_ways = pytest.mark.parametrize("again", [snapshots.copy, through_json])


@both_ways
def test_values_come_back_as_they_were(again):
    values = [
        Counter("aab"), None, True, 3, -0.0, math.inf, 0.1 + 0.2, "#", (1, (2.0, "a")), {3},
        frozenset({(1, 2)}), {(1, 2): [3]}, deque([1], maxlen=4), b"\0\xff",
        defaultdict(list, a=[1]), Piece(((0.0, 0.0), (1.0, 0.0)), "one_way"),
        MovementSettings(run_speed=3),
    ]  # fmt: skip
    assert repr(again(values)) == repr(values)
    assert again(values[-1]) == values[-1]


@both_ways
def test_what_was_one_object_is_one_object_and_not_the_original(again):
    body = Body(1.0, 2.0)
    twin, (same,), keyed, throw = again([body, (body,), {body: 1}, body.throw])
    assert twin is same and keyed[twin] == 1
    throw(5.0, 6.0)
    assert (twin.x, twin.vx, body.vx) == (1, 5, 0)


@both_ways
def test_a_random_stream_goes_on_from_where_it_was(again):
    stream = random.Random(4)
    stream.gauss(0, 1)
    twin = again(stream)
    assert [twin.gauss(0, 1), twin.random()] == [stream.gauss(0, 1), stream.random()]


@pytest.mark.parametrize("again", [snapshots.copy, snapshots.encode])
@pytest.mark.parametrize("thing", [(n for n in ()), lambda: 0, iter([])])
def test_what_is_not_plain_is_refused_by_name(again, thing):
    with pytest.raises(snapshots.NotPlain, match=r"generator|closure|iterator"):
        again([thing])


@pytest.mark.parametrize(
    "name",
    ["os.system", "content.Source", "physics.deque", "physics.pymunk", "physics.bounds", "eval"],
)
@pytest.mark.parametrize("as_kind", [True, False])
def test_data_can_name_only_the_simulations_own_code(name, as_kind):
    kind, node = ([name], [0]) if as_kind else (["code"], [0, name])
    with pytest.raises(ValueError, match="has nothing called"):
        snapshots.decode(stored(kind, node))


def test_a_setting_or_a_row_that_has_gained_a_field_takes_its_default():
    older = stored(["character.MovementSettings", "run_speed"], [0, ["run_speed"], 3.0])
    assert snapshots.decode(older) == MovementSettings(run_speed=3)
    older = stored(["sensors.Arc", "points", "cause"], [0, [[1, 2]], "pit"])
    assert snapshots.decode(older) == Arc("pit", ((1, 2),), moves=())


@pytest.mark.parametrize("kind", ["character.MovementSettings", "sensors.Arc"])
def test_a_field_that_this_release_lacks_is_refused(kind):
    with pytest.raises(ValueError, match=r"other fields|novelty|zip"):
        snapshots.decode(stored([kind, "novelty"], [0, [], 1]))


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="later release"):
        snapshots.decode(snapshots.encode([1]) | {"format": snapshots.FORMAT + 1})


def test_no_package_has_two_classes_of_one_name():
    """A snapshot could not tell them apart."""
    root = Path(platformer.__file__).parent
    for package in ("physics", "character", "sensors", "navigation", "brain", "look", "world"):
        texts = (file.read_text(encoding="utf-8") for file in (root / package).rglob("*.py"))
        names = Counter(name for text in texts for name in re.findall(r"(?m)^class (\w+)", text))
        assert names and [name for name in names if names[name] > 1] == []
