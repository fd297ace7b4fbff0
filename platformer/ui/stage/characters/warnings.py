"""Where an attack will land, shown while it is wound up or in flight."""

import math

from platformer.character.combat import muzzle_of
from platformer.character.settings import AttackSettings
from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points, stamp
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.characters.figure import Figure
from platformer.ui.stage.characters.weapons import add_strokes
from platformer.ui.stage.teams import DANGER
from platformer.ui.stage.tween import body_box
from platformer.units import TICK, Box, Point
from platformer.world.frame import ActorFrame, Shot


def add_warning(
    shapes: Shapes, figure: Figure, actor: ActorFrame, place: Point, is_friendly: bool
) -> None:
    """For the attack that an actor is winding up. A friend's melee attack needs none."""
    attack, (x, y) = figure.attack(actor.attack_name), place
    muzzle = muzzle_of(body_box(figure.settings, x, y), attack)
    if attack.kind == "beam":
        _add_aim(shapes, muzzle, actor, attack)
    elif attack.kind == "blast":
        _add_blast(shapes, muzzle, attack.reach, actor.progress)
    elif attack.kind == "melee" and not is_friendly:
        shapes.stamp(_blow(figure.scan(actor.attack_name), actor.progress), x, y, actor.facing)


def _add_aim(shapes: Shapes, start: Point, actor: ActorFrame, attack: AttackSettings) -> None:
    """A beam's lines. They are faint while they follow their target, and bold once locked."""
    is_locked = attack.windup * (1 - actor.progress) <= attack.lock + TICK / 2
    for end in actor.beams:
        if attack.projectile_size:
            shapes.line(*start, *end, faded(DANGER, 0.15), attack.projectile_size)
        if is_locked:
            shapes.line(*start, *end, DANGER, 0.12)
            shapes.line(*start, *end, style.WHITE, 0.04)
        else:
            shapes.line(*start, *end, faded(DANGER, 0.45 + 0.4 * actor.progress), 0.05)
        shapes.disc(*end, 0.11, DANGER)


def _add_blast(shapes: Shapes, centre: Point, radius: float, progress: float) -> None:
    """How far a blast will reach. It fills as the blast comes."""
    shapes.disc(*centre, radius * progress, faded(DANGER, 0.25))
    rim = arc_points(*centre, radius, 0, 360, step=6)
    shapes.path(rim, faded(style.ACCENT, 0.4 + 0.6 * progress), 0.05)


@stamp
def _blow(shapes: Shapes, scan: Box, progress: float) -> None:
    """Where an opponent's blow will land. It fills as the blow comes."""
    left, bottom, right, top = scan
    shapes.rounded((left, bottom, left + (right - left) * progress, top), 0.15, faded(DANGER, 0.3))
    shapes.rounded(scan, 0.15, faded(style.ACCENT, 0.4 + 0.6 * progress), stroke=0.04)


def add_landing_mark(shapes: Shapes, shot: Shot, lands: Point, colour: Colour) -> None:
    """Where a lob will come down. Its ring closes as the lob nears."""
    x, y = lands
    far = min(1, math.dist((shot.x, shot.y), lands) / 8)
    half = 0.35 + 0.45 * far
    shapes.rounded((x - half, y - 0.11, x + half, y + 0.11), 1, faded(colour, 0.75 - 0.4 * far))
    shapes.rounded((x - half, y - 0.11, x + half, y + 0.11), 1, style.WHITE, stroke=0.035)
    tip = y + 0.2 + 0.3 * far
    add_strokes(shapes, ([(x - 0.17, tip + 0.2), (x, tip), (x + 0.17, tip + 0.2)], colour, 0.09))
