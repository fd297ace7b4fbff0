"""What a character holds and fires: one of the drawn weapons, or its skin's own picture."""

import math
from typing import Final, NamedTuple

from platformer.look.skins import GearPicture
from platformer.ui.draw import pictures
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.ui.stage.characters import weapons
from platformer.ui.stage.characters.figure import Figure, Stance
from platformer.units import TICK, Point
from platformer.world.frame import ActorFrame, Shot

_AT_REST, _RAISED, _STRUCK = 42, 135, -35  # a weapon's angles
_UPRIGHT: Final = 80  # a pole's, at rest
_SHOT_SIZE: Final = 0.5  # tiles: how wide a drawn shot is
_BOOMERANG_SPIN: Final = 22  # degrees a tick
_DRAWN_FOR: Final = 1.5  # tiles: the height of the figure that drawn weapons suit


class Grip(NamedTuple):
    """Where something is held, and how."""

    x: float
    y: float
    facing: int
    angle: float  # degrees up from straight ahead


class Gear:
    """Collects drawn things in `shapes`, and pictures in `sprites`."""

    def __init__(self, shapes: Shapes, sprites: pictures.Sprites) -> None:
        self._shapes, self._sprites = shapes, sprites

    def add_weapon(
        self, figure: Figure, actor: ActorFrame, stance: Stance, place: Point, colour: Colour
    ) -> None:
        weapon, kind = figure.weapon(actor.attack_name)
        windup = round(actor.progress, 2) if actor.attack_phase == "windup" else 0
        ahead, up, angle = _hold(figure, actor, kind, weapon)
        x, y = place[0] + actor.facing * (ahead + stance.forward), place[1] + figure.height * up
        if not isinstance(weapon, str):
            self._add_picture(figure, weapon, Grip(x, y, actor.facing, angle), held=True)
            return
        if weapon == "bow":
            drawing = weapons.bow(windup)
        elif weapon == "staff":
            drawing = weapons.staff(windup)
        elif kind == "melee" and weapon != "none":
            drawing = weapons.MELEE[weapon]()
        else:
            if kind in ("ranged", "summon", "beam") and windup:
                x = place[0] + actor.facing * figure.width * 0.55
                y = place[1] + figure.height * figure.attack(actor.attack_name).muzzle_height
                weapons.add_orb(self._shapes, x, y, 0.05 + 0.17 * windup, colour)
            return
        self._shapes.stamp(drawing, x, y, actor.facing, angle, figure.height / _DRAWN_FOR)

    def add_shield(
        self, figure: Figure, place: Point, side: int, lowered: bool, glow: float
    ) -> None:
        """Add a shield on the `side` that it guards. It is `lowered` while it blocks nothing."""
        reach, height = (0.2, 0.25) if lowered else (0.5, 0.45)
        x, y = place[0] + side * figure.width * reach, place[1] + figure.height * height
        size = figure.height / _DRAWN_FOR * (0.75 if lowered else 1)
        grip = Grip(x, y, side, -70 if lowered else 0)
        if not isinstance(figure.shield, str):
            self._add_picture(figure, figure.shield, grip, held=False)
        elif figure.shield == "plain":
            self._shapes.stamp(weapons.shield(round(glow, 1)), *grip, size)

    def add_shot(self, figure: Figure, shot: Shot, tick: float, colour: Colour) -> None:
        projectile = figure.projectile(shot.attack)
        if isinstance(projectile, str):
            heading = math.degrees(math.atan2(shot.vy, shot.vx))
            angle = -tick * _BOOMERANG_SPIN if projectile == "boomerang" else heading
            size = max(1, figure.attack(shot.attack).projectile_size / _SHOT_SIZE)
            self._shapes.stamp(
                weapons.projectile(projectile, colour), shot.x, shot.y, 1, angle, size
            )
        else:  # a picture is mirrored when it flies left, so that it is never upside down
            heading = math.degrees(math.atan2(shot.vy, abs(shot.vx)))
            angle = -projectile.spin * tick * TICK if projectile.spin else heading
            grip = Grip(shot.x, shot.y, 1 if shot.vx >= 0 else -1, angle)
            self._add_picture(figure, projectile, grip, held=False)

    def _add_picture(self, figure: Figure, item: GearPicture, grip: Grip, *, held: bool) -> None:
        """Add it at `grip`: by its handle if it is `held`, and otherwise by its middle."""
        width, height = pictures.image(item.image).size
        pixel = item.length / width if item.length else figure.pixel[1]
        x, y = item.grip or (width * (0.15 if held else 0.5), height / 2)
        offset = (width / 2 - x) * pixel * grip.facing, (y - height / 2) * pixel
        size = width * pixel * grip.facing, height * pixel
        picture, angle = pictures.texture(item.image), grip.angle * grip.facing
        self._sprites.add(picture, grip.x, grip.y, *size, angle=angle, offset=offset)


def _hold(
    figure: Figure, actor: ActorFrame, kind: str, weapon: str | GearPicture
) -> tuple[float, float, float]:
    """How far ahead a weapon is held in tiles, how high as a share of the figure, and its angle.

    A blade is raised and swung, a spear is drawn back and thrust, and a bow is levelled.
    """
    ready = min(1, actor.progress * 1.6) if actor.attack_phase == "windup" else 0
    spent = 1 - actor.progress**3 if actor.attack_phase == "recovery" else 0
    ahead = figure.width * 0.33
    if weapon == "spear" and kind == "melee":
        return ahead + 0.35 * (spent - ready), 0.3, _UPRIGHT * (1 - ready - spent)
    if weapon == "staff":
        return ahead, 0.3 + 0.3 * ready, _UPRIGHT - 50 * spent
    if weapon == "bow" or kind in ("ranged", "beam"):
        return ahead, 0.42, 0 if actor.attack_phase else -20
    angle = _AT_REST + (_RAISED - _AT_REST) * ready + (_STRUCK - _AT_REST) * spent
    return ahead - 0.2 * ready * figure.width, 0.3 + 0.6 * ready, angle
