import gc
import weakref

from platformer.ui.overlay.afterimages import Afterimages
from platformer.world.frame import Noise
from platformer.world.simulation import Simulation
from tests.helpers import level


class Id(str):
    """A string that can be weakly referred to."""


def test_nothing_is_kept_of_an_actor_who_has_gone():
    frame = Simulation(level("P..E\n####"), watch=True).frame()
    images, id = Afterimages(), Id("gone")
    enemy = frame.actors[1]._replace(id=id, scan=(0, 0, 1, 1))
    images.add(frame._replace(tick=1, actors=(enemy,), noises=(Noise(id, "run", 0, 0, 1, ()),)))
    images.catch_up()
    assert list(images.scans()) == [(1, (0, 0, 1, 1))]
    held = weakref.ref(id)
    del id, enemy
    for tick in range(2, 100):
        images.add(frame._replace(tick=tick))
        images.catch_up()
    gc.collect()
    assert held() is None
