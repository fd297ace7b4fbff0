"""Small worlds, as a game would make them."""

from types import SimpleNamespace

from platformer import Buttons, World

TILE = 40
AWARE = {"vision": {"always_aware": True}}
BLIND = {"vision": {"calm": {"radius": 0}}, "behaviour": {"idle_time": [99, 99]}}


def block(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def box(left, bottom, right, top):
    """In tiles, as a rectangle of pixels."""
    sides = {"left": left, "bottom": bottom, "right": right, "top": top}
    return SimpleNamespace(**{name: side * TILE for name, side in sides.items()})


def at(x, y):
    return x * TILE, y * TILE


def flat(**options):
    """A floor whose top is at y = -100, off the grid and left of the origin."""
    options = {"tile_size": TILE, "start": (0, -100), **options}
    return World.from_sprites([block(-510, -150, 510, -100)], **options)


def yard(*solid, start=(2, 1), **options):
    """A floor of 30 tiles, whose top is at 1, and more ground."""
    floor = [box(x, 0, x + 1, 1) for x in range(30)]
    return World.from_sprites([*floor, *solid], tile_size=TILE, start=at(*start), **options)


def play(world, ticks, buttons=Buttons.NONE):
    return [event for _ in range(ticks) for event in world.step(buttons)]


def hits(events, actor="player"):
    return [event for event in events if (event.type, event.actor) == ("hit", actor)]


def raise_by(thing, pixels):
    thing.bottom += pixels
    thing.top += pixels
