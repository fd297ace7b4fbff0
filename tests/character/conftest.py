from functools import partial

import pytest

from tests.character.rig import Rig

BUILDS = {
    "usual": {"size": (0.75, 1.5), "run_speed": 8},
    "small and slow": {"size": (0.3, 0.3), "run_speed": 3},
    "large and fast": {"size": (3, 3), "run_speed": 30, "acceleration": 300},
}


@pytest.fixture(params=[1, -1], ids=["rightwards", "leftwards"])
def way(request):
    return request.param


@pytest.fixture(params=BUILDS.values(), ids=BUILDS)
def build(request):
    return request.param


@pytest.fixture
def rig(way, build):
    """Makes rigs, for each direction and build."""
    return partial(Rig, way=way, **build)


@pytest.fixture
def half(build):
    return build["size"][0] / 2
