"""What a frame costs the main thread to draw, in P: alone, in crowds and with the overlay.

Run it with `python -m tests.benchmarks.drawing`. It needs OpenGL, but no display. Rasterising is
discarded, since a graphics card would do that. What is left is Python, the driver and, with
software OpenGL, the vertex shaders.
"""

import statistics
import time

from platformer.character.buttons import JUMP, NONE, RIGHT
from platformer.content.load import Options, load_level
from platformer.physics.geometry import overlap
from platformer.ui.launch import open_window
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.benchmarks.tables import table

WARM_UP, MEASURED = 60, 180  # frames
START = 72.0  # where the player stands in a crowd


def crowded(enemies):
    """The first level, with a crowd round the player, all of them chasing."""
    chasing = ("behaviour.alert_time=0", "vision.memory=1000", "vision.calm.angle=360")
    sets = (*chasing, "vision.calm.radius=200", "navigation.kind=careful")
    level = load_level("meadow", Options(start=(START, 3), sets=sets)).level
    places = [START + 22 * (n / enemies - 0.5) for n in range(enemies)]
    crowd = [
        level.enemies[-1].model_copy(update={"id": f"e{n}", "at": (x, 12), "patrol": None})
        for n, x in enumerate(places)
    ]
    return level.model_copy(update={"enemies": tuple(crowd)})


def repeated(level, times):
    tiles = tuple(row * times for row in level.tiles)
    return level.model_copy(update={"width": level.width * times, "tiles": tiles})


def played(level, runs=False, watch=False):
    """The frames of a player who stands still, or who `runs` to the right and jumps."""
    world = Simulation(level, watch=watch)
    world.step(NONE, [Cheat(invulnerable=True)])
    frames = []
    for tick in range(WARM_UP + MEASURED):
        world.step(RIGHT | JUMP * (tick % 50 < 25) if runs else NONE)
        frames.append(world.frame())
    return frames


def draw_frame(window, scene, frame):
    """All that the game does with a frame."""
    scene.show(frame)
    scene.draw(0.5)
    scene.draw_hud()
    window.ctx.gc()


def frame_costs(window, level, frames, overlay=False):
    """Each frame's cost in P, P in seconds, and how many enemies were in view.

    P is measured between the frames, so that the machine's load falls on both alike.
    """
    from tests.benchmarks.yardstick import running_yardstick

    scene, yardstick = window.new_scene(level), running_yardstick()
    scene.overlay.visible = overlay
    seconds, units, in_view = [], [], []
    for number, frame in enumerate(frames):
        began = time.thread_time()
        draw_frame(window, scene, frame)
        window.ctx.finish()
        if number < WARM_UP:
            continue
        seconds.append(time.thread_time() - began)
        view = scene.camera.box
        in_view.append(sum(overlap(view, (it.x, it.y, it.x, it.y)) for it in frame.actors[1:]))
        if number % 10 == 0:
            units.append(yardstick(ticks=4))
    unit = statistics.fmean(units)
    return [each / unit for each in seconds], unit, statistics.fmean(in_view)


def cases():
    """Each one's name, level and frames, and whether the overlay is on."""
    meadow = load_level("meadow").level
    run = played(meadow, runs=True)
    yield "`meadow`", meadow, run, False
    yield "`meadow`, ten times as long", repeated(meadow, 10), run, False
    crowd = crowded(50)
    frames = played(crowd, watch=True)
    yield "A crowd", crowd, frames, False
    yield "A crowd, with the overlay", crowd, frames, True
    crowd = crowded(500)
    yield "A horde", crowd, played(crowd), False


def main():
    window = open_window(hidden=True)
    from pyglet import gl  # not before the window has chosen how OpenGL is loaded

    gl.glEnable(gl.GL_RASTERIZER_DISCARD)
    rows = []
    for name, level, frames, overlay in cases():
        costs, _, in_view = frame_costs(window, level, frames, overlay)
        mean, slow = statistics.fmean(costs), statistics.quantiles(costs, n=20)[-1]
        rows.append((name, f"{in_view:.0f}", f"{mean:.0f} P", f"{slow:.0f} P"))
    table(("", "Enemies in view", "Mean", "95th percentile"), *rows)
    window.close()


if __name__ == "__main__":
    main()
