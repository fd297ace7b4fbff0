"""Driving the window without a clock, and looking at what it drew."""

from PIL import ImageChops

from platformer.units import TICK
from platformer.world.simulation import Simulation
from tests.helpers import run


def tap(window, *keys):
    for key in keys:
        window.press(key)
        window.release(key)


def wait(window, ticks):
    for _ in range(ticks):
        window.current_view.on_update(TICK)


def choose(window, label):
    """Walk down the menu to an item, and choose it."""
    menu = window.pages.top
    place = next(n for n, item in enumerate(menu.items) if label in item.label)
    tap(window, *["Down"] * ((place - menu.index) % len(menu.items)), "Enter")


def toasts(window):
    return " ".join(text for text, _ in window.toasts.showing.values())


def grab():
    import arcade

    return arcade.get_image().convert("RGB")


def screen(window):
    window.current_view.on_draw()
    return grab()


def picture(window, scene, blend=1):
    window.clear()
    scene.draw(blend)
    return grab()


def staged(window, level, script=1):
    """A scene that has been shown a run of a level, and that run's frames."""
    world = Simulation(level, watch=True)
    frames = [world.frame(), *run(world, script)]
    scene = window.new_scene(level)
    for frame in frames:
        scene.show(frame)
    return scene, frames


def changed(scene, before, after):
    """The box, in tiles, round all that differs between two pictures; None if nothing does."""
    # When a new texture makes the atlas grow, samples of the old ones may round the other way.
    box = ImageChops.difference(before, after).point(lambda step: step > 1).getbbox()
    if box is None:
        return None
    left, top, right, bottom = box
    to_world = scene.camera.to_world
    return (*to_world(left, before.height - bottom), *to_world(right, before.height - top))


def colour_at(scene, image, x, y):
    px, py = scene.camera.to_screen(x, y)
    return image.getpixel((int(px), int(image.height - py)))
