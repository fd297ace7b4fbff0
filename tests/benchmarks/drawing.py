"""What a frame costs to draw: with and without the overlay, and in a level ten times the size.

Run it with `python -m tests.benchmarks.drawing`. It needs OpenGL, but no display.
"""

import statistics
import time

from platformer.character.buttons import NONE
from platformer.content.load import Options, load_level
from platformer.ui.display import open_window
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation

ENEMIES = 50
WARM_UP, MEASURED = 40, 80  # frames
START = 72.0  # where the player stands in the first level


def crowded(spread):
    """The first level, with its enemies over `spread` tiles, all of them chasing."""
    chasing = ("behaviour.alert_time=0", "vision.memory=1000", "vision.calm.angle=360")
    sets = (*chasing, "vision.calm.radius=200", "navigation.kind=careful")
    level = load_level("meadow", Options(start=(START, 3), sets=sets)).level
    places = [START + spread * (n / ENEMIES - 0.5) for n in range(ENEMIES)]
    enemies = [
        level.enemies[-1].model_copy(update={"id": f"e{n}", "at": (x, 12), "patrol": None})
        for n, x in enumerate(places)
    ]
    return level.model_copy(update={"enemies": tuple(enemies)})


def repeated(level, times):
    coins = [(x + level.width * n, y) for n in range(times) for x, y in level.coins]
    tiles = tuple(row * times for row in level.tiles)
    return level.model_copy(update={"width": level.width * times, "tiles": tiles, "coins": coins})


def frame_costs(window, level):
    """Mean CPU seconds a frame: plain, with the overlay, and plain in the larger level.

    The three take turns on the same frames, so that the machine's load falls on all alike.
    """
    world = Simulation(level, watch=True)
    world.step(NONE, [Cheat(invulnerable=True)])
    scenes = [window.new_scene(each) for each in (level, level, repeated(level, 10))]
    scenes[1].overlay.visible = True
    costs = [[] for _ in scenes]
    for _ in range(WARM_UP + MEASURED):
        world.step(NONE)
        frame = world.frame()
        for scene, spent in zip(scenes, costs, strict=True):
            began = time.process_time()
            scene.show(frame)
            window.clear()
            scene.draw(0.5)
            scene.draw_hud()
            window.ctx.finish()
            spent.append(time.process_time() - began)
        window.ctx.gc()
    return [statistics.fmean(spent[WARM_UP:]) for spent in costs]


def main():
    window = open_window(hidden=True)
    print(f"1280 by 720, {ENEMIES} enemies, {window.ctx.info.RENDERER}")
    for name, spread in (("spread over the level", 130), ("all on screen", 22)):
        plain, overlaid, larger = frame_costs(window, crowded(spread))
        print(
            f"{name}: {plain * 1000:.1f} ms a frame; the overlay adds {overlaid / plain - 1:.0%}; "
            f"ten times the level costs {larger / plain:.2f} times as much"
        )
    window.close()


if __name__ == "__main__":
    main()
