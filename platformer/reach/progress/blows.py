"""The boxes of bodies, and what their blows can land on. It is arithmetic, and plays nothing."""

import math
from typing import Final

from platformer.brain.settings.character import CharacterSettings
from platformer.character.combat import exposed
from platformer.character.settings import AttackSettings, BodySettings
from platformer.physics.geometry import gap_between, grown, overlap
from platformer.physics.terrain import Terrain
from platformer.units import Box, Point, clamp

_HAIR: Final = 1e-6  # tiles; boxes that only touch do not overlap
_FURTHEST_SHOT: Final = 40.0  # tiles


def blows_of(settings: CharacterSettings) -> list[AttackSettings]:
    """The attacks that it can aim at something."""
    attacks = settings.named_attacks().values()
    return [it for it in attacks if it.damage and it.kind in ("melee", "ranged", "beam", "blast")]


def range_of(attack: AttackSettings) -> float:
    """A shot flies on, however near its owner comes to fire it."""
    return (
        min(attack.range or _FURTHEST_SHOT, _FURTHEST_SHOT)
        if attack.kind == "ranged"
        else attack.reach
    )


def can_hit(settings: CharacterSettings, own: Box, victim: Box, terrain: Terrain) -> bool:
    """From where it stands."""
    across, up = gap_between(own, victim)
    return any(
        (
            across < it.reach and up <= 0
            if it.kind == "melee"
            else math.hypot(across, up) < range_of(it)
        )
        for it in blows_of(settings)
    ) and exposed(terrain, own, victim)


def can_break(settings: CharacterSettings, feet: Point, block: Box, terrain: Terrain) -> bool:
    """From the floor or in a jump. Only a blast, or a shot that dips, breaks what is underfoot."""
    blows, (x, y), size = blows_of(settings), feet, settings.body
    if not blows:
        return False
    reach = max(it.reach for it in blows) + size.width / 2 + 0.5
    below = max(it.reach if it.kind == "blast" or it.angle or it.gravity else 0 for it in blows)
    top, block = y + size.height + settings.movement.jump_height, grown(block, 0.01)
    if not overlap(block, (x - reach, y + 0.05 - below, x + reach, top)):
        return False
    eye = y + size.height / 2
    aim = clamp(x, block[0], block[2]), clamp(eye, block[1], block[3])
    return terrain.clear(x, eye, *aim) or terrain.clear(x, max(eye, aim[1] + 0.05), *aim)


def body_box(size: BodySettings, feet: Point) -> Box:
    (x, y), half = feet, size.width / 2
    return grown((x - half, y, x + half, y + size.height), -_HAIR)


def feet_touching(size: BodySettings, box: Box) -> Box:
    """Where the feet must be for the body to touch a box."""
    (left, bottom, right, top), half = box, size.width / 2
    return grown((left - half, bottom - size.height, right + half, top), -_HAIR)
