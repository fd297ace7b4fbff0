"""Random terrain, bodies and buttons, and what must hold in all of them.

`uv run -m tests.character.chaos 1000000` checks that many ticks.
"""

import math
import random
import sys

from platformer.character.body import CRUSHED, FELL
from platformer.character.buttons import DASH, LEFT, RIGHT, UP
from platformer.physics.geometry import bounds, corners, edges, hull
from platformer.physics.pieces import MATERIALS
from tests.character.rig import Rig, box, platform, polygon

TOLERANCE = 1e-5  # tiles


def scenario(rng, round_numbers, moving, moves=False, clings=False):
    """Keywords for a rig, and its buttons."""

    def number(low, high):
        value = rng.uniform(low, high)
        return max(round(value * 2) / 2, math.ceil(low * 2) / 2) if round_numbers else value

    def point():
        return number(12, 28), number(1, 12)

    shapes = [box(9, 0, 31, 1), box(9, 1, 10, 18), box(30, 1, 31, 18), box(9, 18, 31, 19)]
    for _ in range(rng.randint(3, 12)):
        (x, y), kind = point(), rng.choice(["solid", "solid", "solid", "one_way"])
        if rng.random() < 0.5:
            shapes.append(box(x, y, x + number(0.1, 5), y + number(0.1, 3), kind))
        else:
            points = hull((x + number(-3, 3), y + number(-2, 2)) for _ in range(rng.randint(3, 5)))
            shapes += [polygon(*points, kind=kind)] * (len(points) > 2)
    for _ in range(rng.randint(1, 3) * moving):
        size, kind = (number(1, 5), number(0.2, 1.5)), rng.choice(["solid", "one_way"])
        spin = rng.choice([0, 0, number(-90, 90)])
        shapes.append(platform(size, point(), point(), speed=number(0, 9), spin=spin, kind=kind))
    settings = {
        "shapes": shapes,
        "at": (number(12, 28), 14.5),
        "size": (number(0.3, 3), number(0.3, 3)),
        "run_speed": rng.choice([4, 8, 15, 60]),
        "acceleration": rng.choice([20, 60, 3000]),
        "jump_height": number(1, 6),
        "max_slope": rng.choice([30, 45, 50, 75]),
        "step_height": rng.choice([0, 0.25, 0.5, 1]),
        "flying": rng.random() < 0.15,
    }
    if moves:
        for kind in rng.choices(["ladder", "ladder", "ladder", "spring", "spikes"], k=7):
            (x, y), tall = point(), 9 if kind == "ladder" else 1
            shapes.append(box(x, y - 1, x + number(0.5, 3), y - 1 + number(0.5, tall), kind))
        settings |= {
            "air_jumps": rng.randint(0, 2),
            "wall_jump": {"height": rng.choice([0, 2, 5]), "push": rng.choice([0, 8, 60])},
            "wall_slide_speed": rng.choice([0, 2]),
            "dash": {"distance": rng.choice([0, 3, 12]), "time": rng.choice([0, 0.15, 0.5])},
            "climb_speed": rng.choice([0, 4, 4, 30]),
        }
    if clings:
        settings |= {"clings": True, "flying": False}
    held = []
    while len(held) < 300:
        buttons = rng.randrange(64) | (rng.choice([0, UP, UP, DASH, UP | DASH]) if moves else 0)
        if clings and rng.random() < 0.8:  # or it would seldom get round a corner
            buttons = rng.choice([LEFT, RIGHT])
        held += [buttons] * rng.randint(1, 30)
    return settings, held


def depth(outline, points):
    """How far two convex polygons overlap, by separating axes. Negative if they are apart."""
    least = math.inf
    for (x0, y0), (x1, y1) in (*edges(outline), *edges(points)):
        length = math.hypot(x1 - x0, y1 - y0)
        if length > 1e-9:
            nx, ny = (y1 - y0) / length, (x0 - x1) / length
            ours, theirs = ([nx * x + ny * y for x, y in shape] for shape in (outline, points))
            least = min(least, max(ours) - min(theirs), max(theirs) - min(ours))
    return least


def check(settings, held):
    """Play a scenario, asserting on every tick. Returns the ticks played."""
    rig = Rig(**settings)
    body, (width, height) = rig.body, settings["size"]
    fixed = [(piece, bounds(piece.points)) for piece in rig.terrain.pieces]
    for buttons in held:
        x, y = body.x, body.y
        state = rig.step(buttons)
        if state.happened & CRUSHED:
            assert rig.terrain.movers, "crushed by fixed terrain"
            break
        assert all(map(math.isfinite, state[:4])) and not state.happened & FELL
        assert 10 < body.x < 30 and 1 - TOLERANCE <= body.y < 18, "out of the room"
        left, right, top = body.x - width / 2, body.x + width / 2, body.y + height
        outline = corners((left, body.y, right, top))
        near = [
            piece
            for piece, (x0, y0, x1, y1) in fixed
            if x0 < right + 2 and x1 > left - 2 and y0 < top + 2 and y1 > body.y - 2
        ]
        pieces = near + [mover.piece(rig.tick) for mover in rig.terrain.movers]
        depths = [depth(outline, piece.points) for piece in pieces]
        for piece, overlap in zip(pieces, depths, strict=True):
            assert not MATERIALS[piece.kind].solid or overlap < TOLERANCE, "inside terrain"
        gaps = list(zip(pieces, depths, strict=True))
        touched = {MATERIALS[piece.kind] for piece, overlap in gaps if overlap > -2e-3}
        assert not state.grounded or any(it.floor for it in touched), "standing on nothing"
        if state.mode == "ladder":
            assert any(it.climbable for it in touched), "climbing nothing"
        elif state.mode == "cling":
            assert any(it.floor for it in touched), "clinging to nothing"
        elif state.mode == "wall":
            assert -state.vy <= settings["wall_slide_speed"], "sliding too fast"
        elif state.mode == "dash":
            assert state.vy == 0, "falling in a dash"
        elif not settings["flying"]:
            still = (x, y) == (body.x, body.y) and state.vy < -10
            assert state.grounded or not still, "hanging in mid-air"
        # A body may round a corner within a tick, so a straight line is not the only way there.
        ends = (x, y + height / 2), (body.x, body.y + height / 2)
        bends = (ends[0][0], ends[1][1]), (ends[1][0], ends[0][1])
        ways = [[ends]] + [[(ends[0], bend), (bend, ends[1])] for bend in bends]
        solids = [piece.points for piece in near if MATERIALS[piece.kind].solid]
        assert math.dist(*ends) < min(width, height) or any(
            all(depth(leg, solid) <= 0 for leg in way for solid in solids) for way in ways
        ), "through terrain"
    return rig.tick


def main(wanted):
    played = seed = 0
    failures = []
    while played < wanted:
        seed += 1
        try:
            played += check(
                *scenario(random.Random(seed), seed % 2, seed % 4 > 1, seed % 8 > 2, seed % 3 == 0)
            )
        except AssertionError as error:
            failures.append(seed)
            print(f"seed {seed}: {error}")
    print(f"{played} ticks in {seed} scenarios, {len(failures)} of which failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
