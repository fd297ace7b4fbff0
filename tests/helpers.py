"""Levels from a few rows of text, and buttons from a few words."""

from textwrap import dedent

from platformer.character.buttons import from_letters
from platformer.world.archetype import Archetype, Spawn
from platformer.world.level import Level, Platform, Polygon
from platformer.world.simulation import Simulation
from platformer.world.things.item import Item
from platformer.world.things.posts import Checkpoint, GoalPost

AWARE = {"vision": {"always_aware": True}, "behaviour": {"alert_time": 0}}


def merged(*layers):
    result = {}
    for layer in layers:
        for key, value in layer.items():
            result[key] = merged(result.get(key, {}), value) if isinstance(value, dict) else value
    return result


def archetype(*layers, **settings):
    return Archetype.model_validate(merged(*layers, settings))


def level(
    grid, *, enemy=None, player=None, enemies=(), polygons=(), platforms=(), things=(), start=None
):
    """In the grid `e` is an enemy that faces right, and `E` one that faces left."""
    rows = dedent(grid).strip("\n").splitlines()
    width = max(map(len, rows))

    def find(symbols):
        return [
            ((x + 0.5, float(len(rows) - 1 - top)), symbol)
            for top, row in enumerate(rows)
            for x, symbol in enumerate(row)
            if symbol in symbols
        ]

    def places(symbol):
        return tuple(at for at, _ in find(symbol))

    cast = [
        Spawn(id=f"e{n}", at=at, facing=1 if s == "e" else -1, settings=archetype(enemy or {}))
        for n, (at, s) in enumerate(find("eE"), 1)
    ]
    return Level(
        width=width,
        height=len(rows),
        tiles=tuple(
            "".join(c if c in "#/\\=^HSv<>" else "." for c in r.ljust(width)) for r in rows
        ),
        polygons=tuple(Polygon(**polygon) for polygon in polygons),
        platforms=tuple(Platform(**platform) for platform in platforms),
        player=Spawn(id="player", at=start or places("P")[0], settings=archetype(player or {})),
        enemies=(*cast, *enemies),
        things=(
            *(Item(at=at) for at in places("o")),
            *(Checkpoint(at=at) for at in places("C")),
            *(GoalPost(at=at) for at in places("G")),
            *things,
        ),
    )


def buttons(script):
    """ "30 R, 18 RJ, 20 -" as the buttons of each tick."""
    held = []
    for part in script.split(","):
        count, letters = part.split()
        held += [from_letters(letters.strip("-"))] * int(count)
    return held


def run(world, script):
    """Play a script, or a number of idle ticks. Returns the frame after each tick."""
    frames = []
    for held in [0] * script if isinstance(script, int) else buttons(script):
        world.step(held)
        frames.append(world.frame())
    return frames


def play(grid, script, *, seed=0, **options):
    return run(Simulation(level(grid, **options), seed, watch=True), script)


def events(frames, kind, actor=None):
    return [
        (frame.tick, event)
        for frame in frames
        for event in frame.events
        if event.type == kind and actor in (None, event.actor)
    ]


def track(frames, actor="e1"):
    """One actor's part of each frame that has it."""
    return [it for frame in frames for it in frame.actors if it.id == actor]


def changes(values):
    """The values with repeats taken out: the story of a state."""
    values = list(values)
    return [value for n, value in enumerate(values) if n == 0 or value != values[n - 1]]


def states(frame, *kinds):
    """The number, state and progress of each thing of those kinds that the frame mentions."""
    return [(it.number, it.state, it.progress) for it in frame.things if it.kind in kinds]


def placed(level, kind):
    """A level's things of one kind."""
    return tuple(level.having(kind).values())
