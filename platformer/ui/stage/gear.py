"""What a character holds and fires: one of the drawn weapons, or its skin's own picture."""

import math
from typing import Final

from platformer.character.attack_settings import AttackSettings
from platformer.look.names import PictureName
from platformer.look.skins import Item
from platformer.ui.draw import pictures
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.ui.stage import weapons
from platformer.ui.stage.figure import Figure, Stance
from platformer.ui.stage.tween import between
from platformer.ui.stage.weapons import Grip
from platformer.units import TICK, Point
from platformer.world.frame import ActorFrame, Shot

_AT_REST, _RAISED, _STRUCK = 42, 135, -35  # a weapon's angles
_UPRIGHT: Final = 80  # a pole's, at rest
_DRAWN_FOR: Final = 1.5  # tiles: the height of the figure that drawn weapons suit


class Gear:
    """Collects drawn things in `shapes`, and pictures in `sprites`."""

    def __init__(self, shapes: Shapes, sprites: pictures.Sprites) -> None:
        self._shapes, self._sprites = shapes, sprites

    def add_weapon(
        self,
        figure: Figure,
        actor: ActorFrame,
        attack: AttackSettings,
        stance: Stance,
        place: Point,
        colour: Colour,
    ) -> None:
        weapon = figure.skin.weapon_for(actor.attack_name)
        windup = actor.progress if actor.phase == "windup" else 0
        grip = _grip(figure, actor, attack, weapon, stance, place)
        if isinstance(weapon, Item | PictureName):
            self._add_item(figure, weapon, grip, held=True)
        elif weapon == "bow":
            weapons.add_bow(self._shapes, grip, windup)
        elif weapon == "staff":
            weapons.add_staff(self._shapes, grip, windup)
        elif attack.kind in ("ranged", "summon") and windup:
            x, y = place[0] + actor.facing * figure.width * 0.55, place[1] + figure.height / 2
            weapons.add_orb(self._shapes, x, y, 0.05 + 0.17 * windup, colour)
        elif attack.kind == "melee" and weapon != "none":
            weapons.MELEE[weapon](self._shapes, grip)

    def add_shield(
        self, figure: Figure, place: Point, side: int, lowered: bool, glow: float
    ) -> None:
        """On the `side` that it blocks. It is `lowered` while it blocks nothing."""
        reach, height = (0.2, 0.25) if lowered else (0.5, 0.45)
        x, y = place[0] + side * figure.width * reach, place[1] + figure.height * height
        size = figure.height / _DRAWN_FOR * (0.75 if lowered else 1)
        grip, shield = Grip(x, y, side, -70 if lowered else 0, size), figure.skin.shield
        if isinstance(shield, Item | PictureName):
            self._add_item(figure, shield, grip, held=False)
        elif shield == "plain":
            weapons.add_shield(self._shapes, grip, glow)

    def add_shot(self, figure: Figure, shot: Shot, tick: float, colour: Colour) -> None:
        projectile = figure.skin.projectile_for(shot.attack)
        if projectile is None:
            has_bow = figure.skin.weapon_for(shot.attack) == "bow"
            is_lob = figure.attack(shot.attack).gravity > 0
            projectile = "arrow" if has_bow else "rock" if is_lob else "orb"
        if isinstance(projectile, Item | PictureName):
            spin = projectile.spin if isinstance(projectile, Item) else 0
            heading = math.degrees(math.atan2(shot.vy, abs(shot.vx)))
            angle = -spin * tick * TICK if spin else heading
            grip = Grip(shot.x, shot.y, 1 if shot.vx >= 0 else -1, angle, 1)
            self._add_item(figure, projectile, grip, held=False)
        else:
            weapons.add_shot(self._shapes, shot, projectile, colour)

    def _add_item(self, figure: Figure, item: Item | str, grip: Grip, *, held: bool) -> None:
        """With its own grip at that one if it is `held`, and otherwise its middle."""
        item = item if isinstance(item, Item) else Item(image=item)
        width, height = pictures.image(item.image).size
        pixel = item.length / width if item.length else figure.pixel[1]
        x, y = item.grip or (width * (0.15 if held else 0.5), height / 2)
        middle = grip._replace(size=pixel).at(width / 2 - x, y - height / 2)
        size = width * pixel * grip.facing, height * pixel
        picture = pictures.texture(item.image)
        self._sprites.add(picture, *middle, *size, angle=grip.angle * grip.facing)


def _grip(
    figure: Figure,
    actor: ActorFrame,
    attack: AttackSettings,
    weapon: object,
    stance: Stance,
    place: Point,
) -> Grip:
    """A blade is raised and swung, a spear is drawn back and thrust, and a bow is levelled."""
    ready = min(1, actor.progress * 1.6) if actor.phase == "windup" else 0
    spent = 1 - actor.progress**3 if actor.phase == "recovery" else 0
    ahead, up = figure.width * 0.33 + stance.forward, 0.3
    if weapon == "spear" and attack.kind == "melee":
        angle = _UPRIGHT * (1 - ready - spent)
        ahead += 0.35 * (spent - ready)
    elif weapon == "staff":
        angle, up = _UPRIGHT - 50 * spent, 0.3 + 0.3 * ready
    elif weapon == "bow" or attack.kind == "ranged":
        angle, up = (0 if actor.phase else -20), 0.42
    else:
        angle = between(between(_AT_REST, _RAISED, ready), _STRUCK, spent)
        ahead, up = ahead - 0.2 * ready * figure.width, 0.3 + 0.6 * ready
    x, y = place[0] + actor.facing * ahead, place[1] + figure.height * up
    return Grip(x, y, actor.facing, angle, figure.height / _DRAWN_FOR)
